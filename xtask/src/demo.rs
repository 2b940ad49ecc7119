//! Runs examples/demo as root, on the host or in a guest.

use std::io;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::build::Build;
use crate::folders::Folders;
use crate::guest::{Flavour, Guest};
use crate::job::Job;
use crate::process::Run;
use crate::root::Root;
use crate::setup::{apt, nats, python};

const TIMEOUT: Duration = Duration::from_secs(600);

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Story {
    /// A tainted tool call is stopped by the kernel
    #[default]
    Call,
    /// Three hosts share a limit, a finding and the kill switch
    Fleet,
}

pub fn run(folders: &Folders, build: &Build, story: Story, in_guest: bool) -> Result<()> {
    apt::provide(&[("curl", "curl")])?;
    let (script, job) = match story {
        Story::Call => ("examples/demo/demo.py", Job::new(&folders.root, ["python3"])),
        Story::Fleet => ("examples/demo/fleet.py", nats::equip(folders, Job::new(&folders.root, ["python3"]))?),
    };
    let mut job = job.with("SINKWATCH_BIN", build.binary("sinkwatch")?).with("PYTHONUNBUFFERED", "1");
    job.words.push(script.into());
    let job = python::equip(folders, job)?;

    if !in_guest {
        if let Some(root) = Root::find() {
            let status = job.as_root(root, TIMEOUT).finish()?;
            ensure!(status.success(), "{script} failed ({status})");
            return Ok(());
        }
        eprintln!("xtask: there is no root here, so the demo runs in a guest");
    }
    let status = Guest::prepare(folders, Flavour::Recent)?.run(&job, TIMEOUT, io::stdout(), io::stderr())?;
    ensure!(status == 0, "{script} failed in the guest (exit status: {status})");
    Ok(())
}
