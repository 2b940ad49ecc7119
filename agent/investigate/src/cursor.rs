//! The file in which `events --cursor-file` keeps its place.

use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Cursor {
    version: u32,
    pub after: i64,
    /// In a fleet, where `after` counts batches: when that one was stored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<Timestamp>,
}

/// None if there is no file yet. `last` is the id of the newest event.
pub fn load(path: &Path, last: i64) -> Result<Option<Cursor>> {
    let load = || {
        let cursor @ Cursor { version, after, .. } = match std::fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            bytes => serde_json::from_slice(&bytes?)?,
        };
        ensure!(version == 1, "this sinkwatch reads only version 1");
        ensure!(after <= last, "it is at event {after}, but the log ends at {last}, so it was replaced or cut short");
        Ok(Some(cursor))
    };
    load().with_context(|| format!("cannot go on from {} (delete it to start over)", path.display()))
}

pub fn save(path: &Path, after: i64, time: Option<Timestamp>) -> Result<()> {
    let save = || {
        let path = std::path::absolute(path)?;
        let mut file = tempfile::NamedTempFile::new_in(path.parent().context("it is not a file")?)?;
        writeln!(file, "{}", serde_json::to_string(&Cursor { version: 1, after, time })?)?;
        // Or a power cut could leave it empty.
        file.as_file().sync_data()?;
        file.persist(path)?;
        anyhow::Ok(())
    };
    save().with_context(|| format!("cannot write {}", path.display()))
}
