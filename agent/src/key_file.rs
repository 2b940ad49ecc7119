//! A random key in a file that only its owner can read.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

pub fn load(path: &Path) -> Result<[u8; 32]> {
    let load = || anyhow::Ok(hex::FromHex::from_hex(fs::read(path)?.trim_ascii())?);
    load().with_context(|| format!("cannot read the key {}", path.display()))
}

pub fn load_or_create(path: &Path) -> Result<[u8; 32]> {
    let create = || {
        let mut seed = [0; 32];
        ensure!(rustix::rand::getrandom(&mut seed, rustix::rand::GetRandomFlags::empty())? == seed.len());
        // It is made with mode 0600, and has its name only once it is whole.
        let mut file = tempfile::NamedTempFile::new_in(path.parent().context("it has no folder")?)?;
        writeln!(file, "{}", hex::encode(seed))?;
        file.as_file().sync_all()?;
        Ok(file.persist_noclobber(path).map(drop)?)
    };
    if fs::symlink_metadata(path).is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        create().with_context(|| format!("cannot create the key {}", path.display()))?;
    }
    load(path)
}
