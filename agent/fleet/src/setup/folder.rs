//! The folder that holds a fleet's files.

use std::fs::{DirBuilder, File};
use std::io::Write;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::error::{Error, Result};

pub const REGISTRY: &str = "authority.toml";
pub const ACCOUNTS: &str = "accounts.conf";

/// While it is open, no other command changes it.
pub struct Folder {
    path: PathBuf,
    _lock: File,
}

pub fn toml_file(comment: &str, content: &impl Serialize) -> Result<String> {
    let text = toml::to_string(content).map_err(|error| Error::Keys(error.to_string()))?;
    Ok(format!("# {comment}\n\n{text}"))
}

impl Folder {
    pub fn create(path: &Path) -> Result<Self> {
        let made = DirBuilder::new().recursive(true).mode(0o700).create(path);
        made.map_err(|cause| Error::Write { path: path.to_owned(), cause }).and_then(|()| Self::open(path))
    }

    pub fn open(path: &Path) -> Result<Self> {
        let lock = File::open(path).and_then(|file| file.lock().map(|()| file));
        let lock = lock.map_err(|cause| Error::Read { path: path.to_owned(), cause: cause.to_string() })?;
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub fn check_new<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Result<()> {
        let taken = names.into_iter().map(|name| self.path(name)).find(|path| path.symlink_metadata().is_ok());
        taken.map_or(Ok(()), |path| Err(Error::Exists(path)))
    }

    /// Whole or not at all. A new file is for its owner alone, and one that is replaced keeps its owner and mode.
    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.path(name);
        let write = || {
            let mut file = tempfile::NamedTempFile::new_in(&self.path)?;
            if let Ok(old) = path.metadata() {
                use std::os::unix::fs::{MetadataExt, fchown};
                fchown(&file, Some(old.uid()), Some(old.gid()))?;
                file.as_file().set_permissions(old.permissions())?;
            }
            file.write_all(text.as_bytes())?;
            file.as_file().sync_data()?;
            Ok(file.persist(&path).map(drop)?)
        };
        write().map_err(|cause| Error::Write { path: self.path(name), cause })
    }
}
