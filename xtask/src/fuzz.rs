//! Runs the targets in fuzz/ under cargo-fuzz, one after another.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::folders::Folders;
use crate::process::Run;
use crate::setup::{apt, rust};

/// Longer inputs slow the search. The `growth` target makes long ones of short ones.
const LIMITS: [&str; 2] = ["-max_len=4096", "-rss_limit_mb=1024"];

#[derive(clap::Args)]
pub struct Options {
    /// The targets in fuzz/targets to run [default: all]
    #[arg(value_name = "TARGET")]
    targets: Vec<String>,
    /// How long to run each
    #[arg(long, default_value_t = 180, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
}

pub fn run(folders: &Folders, Options { targets, seconds }: &Options) -> Result<()> {
    apt::provide(&[("c++", "build-essential")])?;
    let program = rust::cargo_fuzz(folders)?;
    let cargo_fuzz = |subcommand| {
        let mut command = Command::new(&program);
        command.arg(subcommand).current_dir(&folders.root);
        command
    };
    let known = cargo_fuzz("list").read()?;
    let known: Vec<_> = known.lines().map(str::to_owned).collect();
    for target in targets {
        ensure!(known.contains(target), "there is no target `{target}`; choose from {}", known.join(", "));
    }

    let mut failed = Vec::new();
    for target in if targets.is_empty() { &known } else { targets } {
        println!("\n== {target}");
        // The parsers are safe Rust, so a sanitizer would only cost time, and a nightly compiler.
        let status = cargo_fuzz("run")
            .args(["--sanitizer=none", "--codegen-units=16", "--target-dir"])
            .arg(folders.target.join("fuzz"))
            .args([target, "--", &format!("-max_total_time={seconds}"), "-verbosity=0", "-print_final_stats=1"])
            .args(LIMITS)
            .finish()?;
        failed.extend((!status.success()).then_some(target.as_str()));
    }
    ensure!(failed.is_empty(), "{} failed; an input that fails is kept in fuzz/artifacts", failed.join(", "));
    Ok(())
}
