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
use crate::setup::{apt, python};

const SCRIPT: &str = "examples/demo/demo.py";
const TIMEOUT: Duration = Duration::from_secs(600);

pub fn run(folders: &Folders, build: &Build, in_guest: bool) -> Result<()> {
    apt::provide(&[("curl", "curl")])?;
    let job = Job::new(&folders.root, ["python3", SCRIPT])
        .with("SINKWATCH_BIN", build.binary("sinkwatch")?)
        .with("PYTHONUNBUFFERED", "1");
    let job = python::equip(folders, job)?;

    if !in_guest {
        if let Some(root) = Root::find() {
            let status = job.as_root(root, TIMEOUT).finish()?;
            ensure!(status.success(), "{SCRIPT} failed ({status})");
            return Ok(());
        }
        eprintln!("xtask: there is no root here, so the demo runs in a guest");
    }
    let status = Guest::prepare(folders, Flavour::Recent)?.run(&job, TIMEOUT, io::stdout(), io::stderr())?;
    ensure!(status == 0, "{SCRIPT} failed in the guest (exit status: {status})");
    Ok(())
}
