//! A random key in a file that only its owner can read.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::error::{Error, Result};

pub fn load(path: &Path) -> Result<[u8; 32]> {
    let load = || hex::FromHex::from_hex(fs::read(path)?.trim_ascii()).map_err(io::Error::other);
    load().map_err(|cause| Error::Key { action: "read", path: path.to_owned(), cause })
}

pub fn load_or_create(path: &Path) -> Result<[u8; 32]> {
    let create = || {
        let mut seed = [0; 32];
        // Up to 256 bytes always come whole.
        rustix::rand::getrandom(&mut seed, rustix::rand::GetRandomFlags::empty())?;
        // It is made with mode 0600, and has its name only once it is whole.
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
        writeln!(file, "{}", hex::encode(seed))?;
        file.as_file().sync_all()?;
        Ok(file.persist_noclobber(path).map(drop)?)
    };
    if fs::symlink_metadata(path).is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        create().map_err(|cause| Error::Key { action: "create", path: path.to_owned(), cause })?;
    }
    load(path)
}
