//! Where an instance keeps its socket, state and pins.

mod discovery;

use std::fs::{self, DirBuilder, File, Permissions, TryLockError};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

pub const VARIABLE: &str = "SINKWATCH_HOME";

#[derive(Clone)]
pub struct Home {
    private: Option<PathBuf>,
}

impl Home {
    pub fn from_environment() -> Result<Self> {
        let private = std::env::var_os(VARIABLE).filter(|value| !value.is_empty()).map(std::path::absolute);
        Ok(Self { private: private.transpose().with_context(|| format!("cannot make sense of {VARIABLE}"))? })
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

    /// Makes the folders. The state folder must be ours alone, as the log holds commands and observed text.
    pub fn prepare(&self) -> Result<()> {
        let hint = || format!("run as root, or set {VARIABLE} to a folder of your own");
        for (folder, mode) in [(self.runtime(), 0o755), (&self.state(), 0o700)] {
            if fs::symlink_metadata(folder).is_err() {
                DirBuilder::new()
                    .recursive(true)
                    .mode(0o755)
                    .create(folder)
                    .and_then(|()| fs::set_permissions(folder, Permissions::from_mode(mode)))
                    .with_context(|| format!("cannot create {}; {}", folder.display(), hint()))?;
            }
        }
        let state = self.state();
        let found = fs::symlink_metadata(&state).with_context(|| format!("cannot read {}", state.display()))?;
        let ours = found.is_dir() && found.uid() == rustix::process::geteuid().as_raw();
        ensure!(ours, "{} is not a folder that belongs to this user; {}", state.display(), hint());
        fs::set_permissions(&state, Permissions::from_mode(0o700))
            .with_context(|| format!("cannot make {} private", state.display()))
    }

    /// Held by whoever may attach or detach probes, until the file is dropped.
    pub fn lock(&self) -> Result<File> {
        let path = self.state().join("lock");
        let file = File::options()
            .create(true)
            .append(true)
            .mode(0o600)
            .open(&path)
            .with_context(|| format!("cannot open {}", path.display()))?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => bail!("a daemon is already running in {}", self.runtime().display()),
            Err(TryLockError::Error(error)) => Err(error).with_context(|| format!("cannot lock {}", path.display())),
        }
    }
}
