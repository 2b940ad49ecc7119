//! Where the checkout, its build output and the downloaded tools are.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::process::{Run, cargo};

pub struct Folders {
    /// The top of the checkout.
    pub root: PathBuf,
    /// Cargo's target folder.
    pub target: PathBuf,
    /// Tools and kernels, shared by all of this user's checkouts.
    pub cache: PathBuf,
}

impl Folders {
    pub fn find() -> Result<Self> {
        let root = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
        let metadata = cargo(root).args(["metadata", "--no-deps", "--format-version=1"]).read()?;
        let metadata: Value = serde_json::from_str(&metadata).context("cannot parse the output of `cargo metadata`")?;
        let folder =
            |key| metadata[key].as_str().map(PathBuf::from).with_context(|| format!("`cargo metadata` gave no {key}"));
        let caches = env::var_os("XDG_CACHE_HOME")
            .map(PathBuf::from)
            .filter(|folder| folder.is_absolute())
            .or_else(|| Some(env::home_dir()?.join(".cache")))
            .context("there is no folder to keep tools in: set HOME or XDG_CACHE_HOME")?;
        Ok(Self {
            root: folder("workspace_root")?,
            target: folder("target_directory")?,
            cache: caches.join("sinkwatch-xtask"),
        })
    }

    /// Returns the cache folder `name`, and has `fill` make it anew unless it already holds `proof`.
    ///
    /// `fill` must create `proof` last, so that an interrupted installation is not taken for a whole one.
    pub fn cached(&self, name: &str, proof: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let folder = self.cache.join(name);
        if folder.join(proof).exists() {
            return Ok(folder);
        }
        create(&self.cache)?;
        let lock = self.cache.join(format!("{name}.lock"));
        let _held = File::create(&lock)
            .and_then(|file| file.lock().map(|()| file))
            .with_context(|| format!("cannot lock {}", lock.display()))?;
        if !folder.join(proof).exists() {
            remove(&folder)?;
            fill(&folder)?;
        }
        Ok(folder)
    }
}

pub fn create(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))
}

pub fn remove(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder).with_context(|| format!("cannot remove {}", folder.display()))?;
    }
    Ok(())
}

pub fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| format!("cannot read {}", file.display()))
}

pub fn write(file: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    fs::write(file, contents).with_context(|| format!("cannot write {}", file.display()))
}
