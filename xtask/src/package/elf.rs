//! Asks `readelf` how a program is linked. It reads those of any architecture.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::Run;

fn read(option: &str, program: &Path) -> Result<String> {
    Command::new("readelf").env("LC_ALL", "C").args(["--wide", option]).arg(program).read()
}

pub fn libraries(program: &Path) -> Result<Vec<String>> {
    let name = |line: &str| Some(line.split_once("Shared library: [")?.1.strip_suffix(']')?.to_owned());
    Ok(read("--dynamic", program)?.lines().filter_map(name).collect())
}

/// Whether it needs neither a loader nor a library.
pub fn is_static(program: &Path) -> Result<bool> {
    Ok(!read("--segments", program)?.contains("INTERP") && libraries(program)?.is_empty())
}

pub fn is_position_independent(program: &Path) -> Result<bool> {
    Ok(read("--segments", program)?.contains("Elf file type is DYN"))
}

/// The N of the oldest glibc 2.N that has every symbol it uses.
pub fn glibc_minor_version(program: &Path) -> Result<u32> {
    let versions = read("--version-info", program)?;
    let minor = |rest: &str| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    versions.split("GLIBC_2.").skip(1).filter_map(minor).max().context("the binary does not link to glibc")
}
