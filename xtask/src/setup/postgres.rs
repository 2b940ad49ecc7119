//! Finds PostgreSQL, or unpacks Debian's. Installing that package would make a cluster, and start it at each boot.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::apt::{self, Archive};
use crate::folders::{self, Folders};
use crate::job::Job;

/// The folder of its programs, in a tree that is laid out as Debian has it.
fn programs(root: &Path) -> Option<PathBuf> {
    let versions = fs::read_dir(root.join("usr/lib/postgresql")).ok()?;
    versions.filter_map(|version| Some(version.ok()?.path().join("bin"))).find(|bin| bin.join("initdb").exists())
}

/// Lets `job` find `initdb` and `postgres`.
pub fn equip(folders: &Folders, job: Job) -> Result<Job> {
    if let Some(installed) = programs(Path::new("/")) {
        return Ok(job.preferring(&installed));
    }
    let folder = folders.cached("postgresql", "complete", |folder| {
        eprintln!("xtask: unpacking PostgreSQL into {}", folder.display());
        let scratch = folder.join("scratch");
        let archive = Archive::open(&scratch)?;
        let server = archive.dependencies(&["postgresql"])?.into_iter().next().context("there is no such package")?;
        let lacking = archive.lacking(&[&server])?;
        // LLVM is only for compiling queries.
        let is_needed =
            |name: &&str| name.starts_with("lib") && !["llvm", "z3", "perl"].iter().any(|it| name.contains(it));
        let libraries: Vec<_> = lacking.iter().map(String::as_str).filter(is_needed).collect();
        if !libraries.is_empty() {
            apt::install(&libraries)?;
        }
        archive.unpack(&[&server], folder)?;
        folders::remove(&scratch)?;
        folders::write(&folder.join("complete"), "")
    });
    let unpacked = programs(&folder.context("cannot get PostgreSQL: install Debian's `postgresql`")?);
    Ok(job.preferring(&unpacked.context("Debian's PostgreSQL has no initdb")?))
}
