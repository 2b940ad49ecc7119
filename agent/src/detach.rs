//! `sinkwatch detach`: takes everything of an instance out of the kernel.

use anyhow::{Context, Result};
use sinkwatch_api::terminal::say;
use sinkwatch_daemon::detach::{Detached, detach};
use sinkwatch_host::home::Home;

#[derive(clap::Args)]
pub struct Options {
    /// Kill the agents, instead of letting them run on unguarded
    #[arg(long)]
    kill: bool,
}

pub fn run(home: &Home, &Options { kill }: &Options) -> Result<()> {
    let Some(Detached { agents, noted }) = detach(home, kill)? else { return Ok(say("nothing is attached")?) };
    say(&format!("detached; {agents} agents {}", if kill { "killed" } else { "released" }))?;
    noted.context("that is done, but the store did not take note of it")
}
