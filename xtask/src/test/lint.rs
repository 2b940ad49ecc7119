//! Runs the formatters, linters and the type checker over the Rust and Python sources.

use std::process::Command;

use anyhow::Result;

use super::tally::Tally;
use crate::folders::Folders;
use crate::probes;
use crate::process::{Run, cargo};
use crate::setup::{apt, python, rust};

const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];

/// Each tool that objects counts as one failure.
pub fn run(folders: &Folders) -> Result<Tally> {
    apt::provide(&[("cc", "build-essential")])?;
    rust::provide("fmt", "rustfmt")?;
    rust::provide("clippy", "clippy")?;
    let tools = python::tools(folders)?;
    let python_tool = |name| {
        let mut tool = Command::new(tools.join(name));
        tool.current_dir(&folders.root);
        tool
    };
    // With the release profile clippy shares build scripts and procedural macros with the tests' build.
    let clippy = ["clippy", "--release", "--locked", "--workspace", "--all-targets"];
    Ok([
        check(cargo(&folders.root).args(["fmt", "--all", "--check"])),
        check(cargo(folders.root.join("ebpf")).args(["fmt", "--check"])),
        check(python_tool("ruff").args(["format", "--check"])),
        check(python_tool("ruff").arg("check")),
        check(python_tool("mypy").args(["--strict", "sdk/python/src", "examples"])),
        check(cargo(&folders.root).args(clippy).args(DENY_WARNINGS)),
        check(probes::cargo_for_bpf(folders, "clippy")?.arg("--locked").args(DENY_WARNINGS)),
    ]
    .into_iter()
    .sum())
}

fn check(tool: &mut Command) -> Tally {
    Tally::of_step(tool.run().map(|()| Tally::default()))
}
