//! The project's development commands. Each one installs what it lacks, and says so.

#![forbid(unsafe_code)]

mod arch;
mod bench;
mod build;
mod demo;
mod eval;
mod folders;
mod fuzz;
mod guest;
mod job;
mod package;
mod probes;
mod process;
mod root;
mod setup;
mod stress;
mod test;

use std::process::ExitCode;
use std::time::Duration;
use std::{env, io};

use anyhow::{Context, Result};
use clap::Parser;

use crate::build::Build;
use crate::folders::Folders;
use crate::guest::{Flavour, Guest};
use crate::job::Job;

/// Development commands. Each one installs what it lacks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Show a tainted tool call being stopped by the kernel, or a fleet
    Demo {
        /// What to show
        #[arg(value_enum, default_value_t)]
        story: demo::Story,
        /// Run in a QEMU guest. This is the default where there is no root
        #[arg(long)]
        guest: bool,
    },
    /// Run every lint and test, on this kernel and in guests
    Test(test::Selection),
    /// Measure what sinkwatch costs, on this kernel and in guests
    Bench(bench::Options),
    /// Crash, flood, starve and churn a private daemon, for about 20 minutes
    Stress(stress::Options),
    /// Score cross-session detection on the scenarios in tests/eval
    Eval,
    /// Run the fuzzer on each parser
    Fuzz(fuzz::Options),
    /// Build a .deb, an .rpm, a tarball and a container image in target/dist
    Package(package::Options),
    /// Compile the probes into agent/kernel/probes
    BuildEbpf {
        /// Write nothing, and fail unless the object in agent/kernel/probes is what the sources compile to
        #[arg(long)]
        check: bool,
    },
    /// Run a command as root in a QEMU guest that sees this machine's files, read-only
    Guest {
        #[arg(long, default_value = "6.12")]
        kernel: Flavour,
        /// Stop the guest after this long, and exit with 124
        #[arg(long, value_name = "SECONDS", default_value_t = 1200)]
        timeout: u64,
        /// Advance the clock by a nanosecond for each instruction, as the benchmark does. This needs emulation
        #[arg(long)]
        count_instructions: bool,
        #[arg(last = true, required = true)]
        command: Vec<String>,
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
            Self::Demo { story, guest } => demo::run(&folders, &Build::agent(&folders)?, story, guest)?,
            Self::Test(selection) => return Ok(test::run(&folders, &selection)),
            Self::Bench(options) => bench::run(&folders, &options)?,
            Self::Stress(options) => stress::run(&folders, &options)?,
            Self::Eval => eval::run(&folders)?,
            Self::Fuzz(options) => fuzz::run(&folders, &options)?,
            Self::Package(options) => return package::run(&folders, &options),
            Self::BuildEbpf { check: false } => probes::build(&folders)?,
            Self::BuildEbpf { check: true } => probes::check(&folders)?,
            Self::Guest { kernel, timeout, count_instructions, command } => {
                let job = Job::new(env::current_dir().context("cannot find the working directory")?, command);
                let mut guest = Guest::prepare(&folders, kernel)?;
                anyhow::ensure!(
                    !count_instructions || guest.count_instructions(),
                    "with KVM, instructions cannot be counted"
                );
                return guest.run(&job, Duration::from_secs(timeout), io::stdout(), io::stderr()).map(ExitCode::from);
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
