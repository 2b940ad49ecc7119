//! The record of what the committed probe object was built from.
//!
//! agent/build.rs includes this file, so it uses nothing but the standard library and sha2.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use sha2::{Digest, Sha256};

// All paths are relative to the top of the checkout.
pub const OBJECT: &str = "agent/kernel/probes/sinkwatch.bpf.o";
pub const STAMP: &str = "agent/kernel/probes/stamp";
pub const SOURCES: [&str; 5] = ["common/Cargo.toml", "common/src", "ebpf/Cargo.lock", "ebpf/Cargo.toml", "ebpf/src"];

#[derive(Debug, PartialEq)]
pub struct Stamp {
    /// The hash of `SOURCES`.
    pub sources: String,
    /// The hash of `OBJECT`.
    pub object: String,
    pub rustc: String,
    pub bpf_linker: String,
}

impl Stamp {
    /// Reads the stamp, and fails unless both the sources and the object are the ones it names.
    pub fn verified(root: &Path) -> io::Result<Self> {
        let stamp = Self::parse(&String::from_utf8_lossy(&read(&root.join(STAMP))?))
            .ok_or_else(|| io::Error::other(format!("{STAMP} is malformed")))?;
        if stamp.sources != hash_sources(root)? {
            return Err(io::Error::other(format!("ebpf/ or common/ has changed since {OBJECT} was built")));
        }
        if stamp.object != hash(&read(&root.join(OBJECT))?) {
            return Err(io::Error::other(format!("{OBJECT} is not the object that {STAMP} describes")));
        }
        Ok(stamp)
    }

    fn parse(text: &str) -> Option<Self> {
        let field = |name| text.lines().find_map(|line| line.strip_prefix(name)).map(str::to_owned);
        Some(Self {
            sources: field("sources: ")?,
            object: field("object: ")?,
            rustc: field("rustc: ")?,
            bpf_linker: field("bpf-linker: ")?,
        })
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { sources, object, rustc, bpf_linker } = self;
        writeln!(f, "sources: {sources}\nobject: {object}\nrustc: {rustc}\nbpf-linker: {bpf_linker}")
    }
}

/// SHA-256, in hexadecimal.
pub fn hash(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Hashes the names and contents of the probes' sources.
pub fn hash_sources(root: &Path) -> io::Result<String> {
    let mut files = Vec::new();
    for source in SOURCES {
        collect(root, source.into(), &mut files)?;
    }
    files.sort();
    let mut listing = String::new();
    for file in files {
        listing += &format!("{}  {}\n", hash(&read(&root.join(&file))?), file.display());
    }
    Ok(hash(listing.as_bytes()))
}

fn collect(root: &Path, source: PathBuf, files: &mut Vec<PathBuf>) -> io::Result<()> {
    let path = root.join(&source);
    if !path.is_dir() {
        files.push(source);
        return Ok(());
    }
    for entry in fs::read_dir(&path).map_err(|error| unreadable(&path, &error))? {
        let entry = entry?;
        // An editor's swap and backup files must not make the object look stale.
        if entry.path().is_dir() || entry.path().extension().is_some_and(|extension| extension == "rs") {
            collect(root, source.join(entry.file_name()), files)?;
        }
    }
    Ok(())
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    fs::read(path).map_err(|error| unreadable(path, &error))
}

fn unreadable(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display()))
}
