//! What can go wrong in looking at this machine.

use std::io;
use std::path::{Path, PathBuf};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot {action} {}: {cause}", path.display())]
    File { action: &'static str, path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is not UTF-8 text, but perhaps UTF-16 or Latin-1; save it as UTF-8")]
    NotText,
    #[error("there is no process {0}")]
    NoProcess(u32),
    #[error("cannot open process {pid}: {cause}")]
    Process { pid: u32, cause: rustix::io::Errno },
    #[error(
        "cgroup v2 is not mounted, and v1 alone will not do: boot with systemd.unified_cgroup_hierarchy=1, or \
         `mount -t cgroup2 none /sys/fs/cgroup/unified`"
    )]
    NoCgroups,
    #[error("cannot create {}: {cause}; run as root, or set SINKWATCH_HOME to a folder of your own", path.display())]
    NoFolder { path: PathBuf, cause: io::Error },
    #[error(
        "{} is not a folder that belongs to this user; run as root, or set SINKWATCH_HOME to a folder of your own",
        .0.display()
    )]
    ForeignFolder(PathBuf),
    #[error("a daemon is already running in {}; stop it, or set SINKWATCH_HOME for a second instance", .0.display())]
    Running(PathBuf),
    #[error("there is no user `{0}`")]
    NoUser(String),
    #[error("cannot look up the user `{user}`: {cause}")]
    Lookup { user: String, cause: nix::Error },
    #[error("only root can run an agent as another user: use sudo")]
    NotRoot,
    #[error("cannot become user {uid}: {cause}")]
    Become { uid: u32, cause: io::Error },
}

/// For `map_err`.
pub(crate) fn cannot<E: Into<io::Error>>(action: &'static str, path: impl AsRef<Path>) -> impl FnOnce(E) -> Error {
    move |cause| Error::File { action, path: path.as_ref().to_owned(), cause: cause.into() }
}
