//! Finds nats-server, or unpacks Debian's. Installing that package would start a server and enable it at boot.

use anyhow::{Context, Result};

use super::apt::Archive;
use crate::folders::{self, Folders};
use crate::job::Job;
use crate::process::which;

/// Lets `job` find `nats-server`.
pub fn equip(folders: &Folders, job: Job) -> Result<Job> {
    if let Some(folder) = which("nats-server").as_deref().and_then(|program| program.parent()) {
        return Ok(job.preferring(folder));
    }
    let folder = folders.cached("nats-server", "complete", |folder| {
        eprintln!("xtask: unpacking nats-server into {}", folder.display());
        let scratch = folder.join("scratch");
        Archive::open(&scratch)?.unpack(&["nats-server"], folder)?;
        folders::remove(&scratch)?;
        folders::write(&folder.join("complete"), "")
    });
    Ok(job.preferring(&folder.context("cannot get nats-server: put it in PATH")?.join("usr/sbin")))
}
