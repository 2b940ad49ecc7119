//! The project's development commands. Each one installs what it lacks, and says so.

#![forbid(unsafe_code)]

mod folders;
mod probes;
mod process;
mod setup;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::folders::Folders;

/// Development commands. Each one installs what it lacks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Compile the probes into agent/probes
    BuildEbpf {
        /// Write nothing, and fail unless the object in agent/probes is what the sources compile to
        #[arg(long)]
        check: bool,
    },
}

fn main() -> ExitCode {
    let outcome = if probes::wrapper::is_called() { probes::wrapper::run_rustc() } else { Task::parse().run() };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

impl Task {
    fn run(self) -> Result<ExitCode> {
        let folders = Folders::find()?;
        match self {
            Self::BuildEbpf { check: false } => probes::build(&folders)?,
            Self::BuildEbpf { check: true } => probes::check(&folders)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
