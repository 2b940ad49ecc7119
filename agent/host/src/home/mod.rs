//! Where an instance keeps its socket, state and pins.

mod discovery;

use std::fs::{self, DirBuilder, File, Permissions, TryLockError};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, cannot};

pub const VARIABLE: &str = "SINKWATCH_HOME";

#[derive(Clone)]
pub struct Home {
    private: Option<PathBuf>,
    /// Files outside the state folder that hold the daemon's keys.
    pub key_files: Vec<PathBuf>,
}

impl Home {
    pub fn from_environment() -> Result<Self> {
        let private = std::env::var_os(VARIABLE).filter(|value| !value.is_empty()).map(std::path::absolute);
        Ok(Self { private: private.transpose().map_err(cannot("make sense of", VARIABLE))?, key_files: Vec::new() })
    }

    pub fn private(&self) -> Option<&Path> {
        self.private.as_deref()
    }

    pub fn runtime(&self) -> &Path {
        self.private().unwrap_or(Path::new("/run/sinkwatch"))
    }

    pub fn socket(&self) -> PathBuf {
        self.runtime().join("sinkwatch.sock")
    }

    pub fn state(&self) -> PathBuf {
        self.private().map_or_else(|| "/var/lib/sinkwatch".into(), |home| home.join("state"))
    }

    pub fn database(&self) -> PathBuf {
        self.state().join("sinkwatch.db")
    }

    pub fn audit_key(&self) -> PathBuf {
        self.state().join("audit.key")
    }

    fn monitoring_note(&self) -> PathBuf {
        self.runtime().join("monitoring")
    }

    /// Whether the last daemon refused nothing, so that an agent may go on without one. The SDKs look for this file too.
    pub fn only_monitors(&self) -> bool {
        self.monitoring_note().exists()
    }

    /// A reboot empties the runtime folder, so the state folder has the note too. packaging/tmpfiles.conf copies it back.
    pub fn note_monitoring(&self, only: bool) -> Result<()> {
        let set = |note: PathBuf| match (only, fs::symlink_metadata(&note).is_ok()) {
            (true, false) => File::create_new(&note).map(drop).map_err(cannot("create", &note)),
            (false, true) => fs::remove_file(&note).map_err(cannot("remove", &note)),
            _ => Ok(()),
        };
        set(self.state().join("monitoring")).and(set(self.monitoring_note()))
    }

    /// Where the daemon says which containers it guards. Anyone may read the first, and the second outlasts a reboot.
    pub fn container_notes(&self) -> [PathBuf; 2] {
        [self.runtime(), &self.state()].map(|folder| folder.join("containers.json"))
    }

    pub fn note_containers(&self, selectors: Option<&str>) -> Result<()> {
        let set = |note: &PathBuf| match selectors {
            // A runtime may be reading it.
            Some(text) => {
                let new = note.with_extension("new");
                fs::write(&new, text)
                    .and_then(|()| fs::set_permissions(&new, Permissions::from_mode(0o644)))
                    .and_then(|()| fs::rename(&new, note))
            }
            None if note.exists() => fs::remove_file(note),
            None => Ok(()),
        };
        self.container_notes().iter().try_for_each(|note| set(note).map_err(cannot("write", note)))
    }

    /// Makes the folders. The state folder must be ours alone, as the log holds commands and observed text.
    pub fn prepare(&self) -> Result<()> {
        for (folder, mode) in [(self.runtime(), 0o755), (&self.state(), 0o700)] {
            if fs::symlink_metadata(folder).is_err() {
                DirBuilder::new()
                    .recursive(true)
                    .mode(0o755)
                    .create(folder)
                    .and_then(|()| fs::set_permissions(folder, Permissions::from_mode(mode)))
                    .map_err(|cause| Error::NoFolder { path: folder.to_owned(), cause })?;
            }
        }
        let state = self.state();
        let found = fs::symlink_metadata(&state).map_err(cannot("read", &state))?;
        let ours = found.is_dir() && found.uid() == rustix::process::geteuid().as_raw();
        if !ours {
            return Err(Error::ForeignFolder(state));
        }
        fs::set_permissions(&state, Permissions::from_mode(0o700)).map_err(cannot("set the mode of", &state))
    }

    fn lock_file(&self, name: &str) -> Result<File> {
        let path = self.state().join(name);
        File::options().create(true).append(true).mode(0o600).open(&path).map_err(cannot("open", path))
    }

    /// Held by whoever may attach or detach probes, until the file is dropped.
    pub fn lock(&self) -> Result<File> {
        let file = self.lock_file("lock")?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => Err(Error::Running(self.runtime().to_owned())),
            Err(TryLockError::Error(error)) => Err(cannot("lock", self.state())(error)),
        }
    }

    /// Likewise, but waits until the daemon that has it stops.
    pub fn wait_for_lock(&self) -> Result<File> {
        let file = self.lock_file("lock")?;
        file.lock().map(|()| file).map_err(cannot("lock", self.state()))
    }

    /// Held by the daemon's worker. It waits, since the worker of a killed daemon takes a moment to end.
    pub fn worker_lock(&self) -> Result<File> {
        let file = self.lock_file("worker.lock")?;
        file.lock().map(|()| file).map_err(cannot("lock", self.state()))
    }

    /// The folder that keeps the probes alive, and whether it is a mount of our own.
    pub fn pins(&self) -> (PathBuf, bool) {
        let (own, shared) = (self.runtime().join("bpf"), Path::new("/sys/fs/bpf"));
        let is_shared = self.private.is_none() && !is_bpffs(&own) && is_bpffs(shared);
        if is_shared { (shared.join("sinkwatch"), false) } else { (own, true) }
    }
}

pub fn is_bpffs(path: &Path) -> bool {
    const BPF_FS_MAGIC: i128 = 0xcafe_4a11;
    rustix::fs::statfs(path).is_ok_and(|found| i128::from(found.f_type) == BPF_FS_MAGIC)
}
