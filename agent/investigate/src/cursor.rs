//! The file in which `events --cursor-file` keeps its place.

use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Cursor {
    version: u32,
    after: i64,
}

/// None if there is no file yet. `last` is the id of the newest event.
pub fn load(path: &Path, last: i64) -> Result<Option<i64>> {
    let load = || {
        let Cursor { version, after } = match std::fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            bytes => serde_json::from_slice(&bytes?)?,
        };
        ensure!(version == 1, "this sinkwatch reads only version 1");
        ensure!(after <= last, "it is at event {after}, but the log ends at {last}, so it was replaced or cut short");
        Ok(Some(after))
    };
    load().with_context(|| format!("cannot go on from {} (delete it to start over)", path.display()))
}

pub fn save(path: &Path, after: i64) -> Result<()> {
    let save = || {
        let path = std::path::absolute(path)?;
        let mut file = tempfile::NamedTempFile::new_in(path.parent().context("it is not a file")?)?;
        writeln!(file, "{}", serde_json::to_string(&Cursor { version: 1, after })?)?;
        // Or a power cut could leave it empty.
        file.as_file().sync_data()?;
        file.persist(path)?;
        anyhow::Ok(())
    };
    save().with_context(|| format!("cannot write {}", path.display()))
}
