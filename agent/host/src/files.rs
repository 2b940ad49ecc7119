//! Looks at files, also at those that only root can see.
//!
//! The daemon's worker has no privileges, but must resolve the policy's paths and look at other users' processes. What
//! the kernel refuses it goes to its [delegate], the privileged process. Any other process simply gets the refusal.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

/// For the files of /proc and of cgroups.
const MAX_BYTES: u64 = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Query {
    /// Up to so many bytes. Unless it `may_wait`, a pipe or a device is an error.
    Read {
        limit: u64,
        may_wait: bool,
    },
    ReadLink,
    Canonicalize,
    Metadata {
        follow: bool,
    },
    /// The folders in a folder.
    Folders,
    /// Where the symlinks in a folder lead.
    Links,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Metadata {
    pub uid: u32,
    pub mode: u32,
    pub device: u64,
    pub inode: u64,
    pub len: u64,
}

impl Metadata {
    pub fn is_dir(&self) -> bool {
        self.mode & libc::S_IFMT == libc::S_IFDIR
    }
}

/// Each query fills in one part.
#[derive(Default, Serialize, Deserialize)]
pub struct Answer {
    bytes: Vec<u8>,
    paths: Vec<OsString>,
    metadata: Metadata,
}

type Delegate = Box<dyn Fn(Query, &Path) -> io::Result<Answer> + Send + Sync>;

static DELEGATE: OnceLock<Delegate> = OnceLock::new();

/// Only the first one counts.
pub fn delegate(to: Delegate) {
    DELEGATE.get_or_init(|| to);
}

impl Query {
    /// With this process's own rights.
    pub fn run(self, path: &Path) -> io::Result<Answer> {
        let (mut answer, entries) = (Answer::default(), || fs::read_dir(path).map(Iterator::flatten));
        match self {
            Self::Read { limit, may_wait } => {
                let file =
                    File::options().read(true).custom_flags(if may_wait { 0 } else { libc::O_NONBLOCK }).open(path)?;
                if !may_wait && !file.metadata()?.is_file() {
                    return Err(io::Error::other("it is not a regular file"));
                }
                // Files in /proc claim to be empty, so without room they would be read a few bytes at a time.
                answer.bytes.reserve(4096);
                file.take(limit).read_to_end(&mut answer.bytes)?;
            }
            Self::ReadLink => answer.paths.push(fs::read_link(path)?.into()),
            Self::Canonicalize => answer.paths.push(path.canonicalize()?.into()),
            Self::Metadata { follow } => {
                let it = if follow { path.metadata() } else { path.symlink_metadata() }?;
                answer.metadata =
                    Metadata { uid: it.uid(), mode: it.mode(), device: it.dev(), inode: it.ino(), len: it.len() };
            }
            Self::Folders => {
                let folders = entries()?.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
                answer.paths.extend(folders.map(|entry| entry.path().into()));
            }
            Self::Links => {
                let targets = entries()?.map(|entry| fs::read_link(entry.path()));
                let is_gone =
                    |target: &io::Result<_>| target.as_ref().is_err_and(|it| it.kind() == ErrorKind::NotFound);
                answer.paths =
                    targets.filter(|it| !is_gone(it)).map(|it| it.map(Into::into)).collect::<io::Result<_>>()?;
            }
        }
        Ok(answer)
    }

    pub fn ask(self, path: impl AsRef<Path>) -> io::Result<Answer> {
        let path = path.as_ref();
        self.run(path).or_else(|error| {
            // With `hidepid`, other users' processes seem not to exist.
            let is_hidden = error.kind() == ErrorKind::NotFound && path.starts_with("/proc");
            let delegate = DELEGATE.get().filter(|_| is_hidden || error.kind() == ErrorKind::PermissionDenied);
            delegate.map_or(Err(error), |delegate| delegate(self, path))
        })
    }

    fn paths(self, path: impl AsRef<Path>) -> io::Result<Vec<PathBuf>> {
        Ok(self.ask(path)?.paths.into_iter().map(Into::into).collect())
    }
}

pub fn read_up_to(path: impl AsRef<Path>, limit: u64, may_wait: bool) -> io::Result<Vec<u8>> {
    Ok(Query::Read { limit, may_wait }.ask(path)?.bytes)
}

/// A file that the kernel writes.
pub fn read(path: impl AsRef<Path>) -> io::Result<String> {
    Ok(String::from_utf8_lossy(&read_up_to(path, MAX_BYTES, true)?).into_owned())
}

pub fn read_link(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    Ok(Query::ReadLink.paths(path)?.pop().unwrap_or_default())
}

pub fn canonicalize(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    Ok(Query::Canonicalize.paths(path)?.pop().unwrap_or_default())
}

pub fn metadata(path: impl AsRef<Path>) -> io::Result<Metadata> {
    Ok(Query::Metadata { follow: true }.ask(path)?.metadata)
}

pub fn symlink_metadata(path: impl AsRef<Path>) -> io::Result<Metadata> {
    Ok(Query::Metadata { follow: false }.ask(path)?.metadata)
}

/// None if `path` cannot be listed.
pub fn folders_in(path: impl AsRef<Path>) -> Vec<PathBuf> {
    Query::Folders.paths(path).unwrap_or_default()
}

/// Likewise.
pub fn links_in(path: impl AsRef<Path>) -> Vec<PathBuf> {
    Query::Links.paths(path).unwrap_or_default()
}
