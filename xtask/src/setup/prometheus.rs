//! Finds Prometheus, or unpacks Debian's. Installing that package would start a server and enable it at boot.

use anyhow::{Context, Result};

use super::apt::Archive;
use crate::folders::{self, Folders};
use crate::job::Job;
use crate::process::which;

/// Lets `job` find `prometheus` and `promtool`.
pub fn equip(folders: &Folders, job: Job) -> Result<Job> {
    if which("prometheus").and(which("promtool")).is_some() {
        return Ok(job);
    }
    let folder = folders.cached("prometheus", "complete", |folder| {
        eprintln!("xtask: unpacking prometheus into {}", folder.display());
        let scratch = folder.join("scratch");
        let archive = Archive::open(&scratch)?;
        // Later releases of Debian keep promtool in a package of its own.
        let dependencies = archive.dependencies(&["prometheus"])?;
        let promtool = dependencies.iter().map(String::as_str).filter(|&package| package == "promtool");
        archive.unpack(&promtool.chain(["prometheus"]).collect::<Vec<_>>(), folder)?;
        folders::remove(&scratch)?;
        folders::write(&folder.join("complete"), "")
    });
    Ok(job.preferring(&folder.context("cannot get prometheus and promtool: put both in PATH")?.join("usr/bin")))
}
