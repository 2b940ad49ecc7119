//! Scores cross-session detection. The scoring is a test of the engine, so the full run keeps the figures from falling.

use anyhow::{Result, ensure};

use crate::folders::Folders;
use crate::process::{Run, cargo};
use crate::setup::apt;

pub fn run(folders: &Folders) -> Result<()> {
    apt::provide(&[("cc", "build-essential")])?;
    let status = cargo(&folders.root)
        .args(["test", "--release", "--locked", "--workspace", "--test", "engine", "--quiet"])
        .args(["--", "eval::", "--nocapture", "--test-threads=1"])
        .finish()?;
    ensure!(status.success(), "the figures have fallen, or a scenario is malformed ({status})");
    Ok(())
}
