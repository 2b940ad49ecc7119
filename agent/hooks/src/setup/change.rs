//! One change to one file: shown as a diff, and made in one step.

use std::fs::{self, Metadata};
use std::io::{ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use similar::TextDiff;
use sinkwatch_api::terminal::say;
use sinkwatch_host::paths::resolve;

pub struct Change {
    pub path: PathBuf,
    /// Empty if there is no such file.
    pub old: String,
    pub new: String,
    found: Option<Metadata>,
    /// For a file that is sinkwatch's alone: how many of the folders above it are too. They go when it is emptied.
    own_folders: Option<usize>,
}

impl Change {
    /// It changes nothing until `new` is set.
    pub fn of(path: PathBuf) -> Result<Self> {
        let read = || {
            let found = match fs::metadata(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok((String::new(), None)),
                found => found?,
            };
            ensure!(found.is_file(), "it is not a file");
            Ok((fs::read_to_string(&path)?, Some(found)))
        };
        let (old, found) = read().with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { path, new: old.clone(), old, found, own_folders: None })
    }

    /// Gives a file of sinkwatch's own the content `new`, or deletes it if that is empty.
    pub fn of_own_file(path: PathBuf, own_folders: usize, new: String) -> Result<Self> {
        Ok(Self { new, own_folders: Some(own_folders), ..Self::of(path)? })
    }

    pub fn is_needed(&self) -> bool {
        self.new != self.old
    }

    pub fn show(&self) -> Result<()> {
        let name = self.path.display().to_string();
        // No line of context: the lines around ours may hold a key.
        let diff = TextDiff::from_lines(&self.old, &self.new);
        let diff = diff.unified_diff().context_radius(0).header(&name, &name).to_string();
        Ok(diff.lines().try_for_each(|line| say(&line.replace('\t', "    ")))?)
    }

    pub fn make(&self) -> Result<()> {
        let made = match self.own_folders.filter(|_| self.new.is_empty()) {
            Some(folders) => self.delete(folders),
            None => self.write(),
        };
        made.with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn delete(&self, folders: usize) -> Result<()> {
        fs::remove_file(&self.path)?;
        // One that still holds something stays.
        let _ = self.path.ancestors().skip(1).take(folders).try_for_each(fs::remove_dir);
        Ok(())
    }

    /// A link to the file stays a link, and it keeps its owner and mode.
    fn write(&self) -> Result<()> {
        let path = resolve(&self.path);
        let folder = path.parent().context("it is not a file")?;
        fs::create_dir_all(folder)?;
        let mut new = tempfile::NamedTempFile::new_in(folder)?;
        new.write_all(self.new.as_bytes())?;
        if let Some(old) = &self.found {
            fchown(&new, Some(old.uid()), Some(old.gid()))?;
            new.as_file().set_permissions(old.permissions())?;
        }
        new.as_file().sync_all()?;
        new.persist(&path).map_err(|failure| failure.error)?;
        Ok(())
    }
}
