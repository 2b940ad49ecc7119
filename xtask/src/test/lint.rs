//! Runs the formatters, linters and the type checker over the Rust, Python and TypeScript sources.

use std::process::Command;

use anyhow::Result;

use super::parallel::side_by_side;
use super::tally::Tally;
use crate::build::FOR_TESTS;
use crate::folders::Folders;
use crate::probes;
use crate::process::{Run, cargo};
use crate::setup::{apt, environment, node, python, rust};

const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];

/// CrewAI cannot share an environment with the other frameworks.
const CREWAI_SOURCES: [&str; 3] = [
    "sdk/python/src/sinkwatch/adapters/crewai.py",
    "examples/frameworks/with_crewai.py",
    "examples/frameworks/story.py",
];

/// Each tool that objects counts as one failure.
pub fn run(folders: &Folders) -> Result<Tally> {
    apt::provide(&[("cc", "build-essential")])?;
    rust::provide("fmt", "rustfmt")?;
    rust::provide("clippy", "clippy")?;
    let languages: Vec<fn(&Folders) -> Result<Tally>> = vec![rust, typescript, python];
    Ok(side_by_side(languages, |lint| lint(folders)))
}

fn rust(folders: &Folders) -> Result<Tally> {
    // With the release profile clippy shares build scripts and procedural macros with the tests' build.
    let clippy = ["clippy", "--release", "--locked", "--workspace", "--all-targets"];
    // Advisories change from day to day, and need the network.
    let deny = ["--locked", "--workspace", "check", "licenses", "sources", "bans"];
    Ok([
        check(cargo(&folders.root).args(["fmt", "--all", "--check"])),
        check(cargo(folders.root.join("ebpf")).args(["fmt", "--check"])),
        check(cargo(folders.root.join("fuzz")).args(["fmt", "--check"])),
        check(Command::new(rust::cargo_deny(folders)?).current_dir(&folders.root).args(deny)),
        check(cargo(&folders.root).args(clippy).args(FOR_TESTS).args(DENY_WARNINGS)),
        check(probes::cargo_for_bpf(folders, "clippy")?.arg("--locked").args(DENY_WARNINGS)),
    ]
    .into_iter()
    .sum())
}

fn python(folders: &Folders) -> Result<Tally> {
    let tools = python::tools(folders)?;
    let python_tool = |name| {
        let mut tool = Command::new(tools.join(name));
        tool.current_dir(&folders.root);
        tool
    };
    // Each environment has a cache of its own, or they would empty each other's.
    let mypy = |name| -> Result<Command> {
        let mut mypy = python_tool("mypy");
        mypy.args(["--strict", "--python-executable"]).arg(environment::provide(folders, name)?.join("python"));
        mypy.arg("--cache-dir").arg(folders.target.join("mypy").join(name));
        Ok(mypy)
    };
    Ok([
        check(python_tool("ruff").args(["format", "--check"])),
        check(python_tool("ruff").arg("check")),
        check(mypy("frameworks")?.args(["sdk/python/src", "examples", "--exclude", "crewai"])),
        check(mypy("crewai")?.args(CREWAI_SOURCES).env("MYPYPATH", "sdk/python/src")),
    ]
    .into_iter()
    .sum())
}

fn typescript(folders: &Folders) -> Result<Tally> {
    let tools = node::tools(folders)?;
    let sources = ["sdk/**/*.{ts,mts}", "examples/**/*.mts", "tests/**/*.mts"];
    let run = |name, options: &[&str], files: &[&str]| {
        let mut tool = node::command(folders, tools.join(name))?;
        Ok(check(tool.current_dir(&folders.root).args(options).args(files)))
    };
    [
        run("eslint", &["--config", "sdk/typescript/eslint.config.js"], &sources),
        run("prettier", &["--check", "--print-width=100"], &sources),
        run("tsc", &["--project", "sdk/typescript"], &[]),
    ]
    .into_iter()
    .sum()
}

fn check(tool: &mut Command) -> Tally {
    Tally::of_step(tool.run().map(|()| Tally::default()))
}
