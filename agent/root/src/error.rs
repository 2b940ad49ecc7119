//! Why a request to the privileged process failed.

use std::io;
use std::path::PathBuf;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It is not one that the worker may make.
    #[error("the privileged process refuses: {0}")]
    Refused(String),
    /// What the other side said, with its causes.
    #[error("{0}")]
    Failed(String),
    #[error("the daemon's two processes cannot talk to each other")]
    Channel(#[source] io::Error),
    #[error("cannot start {what}")]
    Start { what: &'static str, source: io::Error },
    #[error("cannot listen on {} (such a path may have at most 107 bytes)", path.display())]
    Listen { path: PathBuf, source: io::Error },
    #[error("cannot take the seccomp listener from process {pid}")]
    Listener { pid: u32, source: io::Error },
    #[error("cannot notify systemd")]
    Systemd(#[from] libsystemd::errors::SdError),
    #[error(transparent)]
    File(#[from] io::Error),
    #[error(transparent)]
    Kernel(#[from] sinkwatch_kernel::Error),
    #[error(transparent)]
    Host(#[from] sinkwatch_host::Error),
}

impl Error {
    pub(crate) fn with_causes(&self) -> String {
        let chain = std::iter::successors(Some(self as &dyn std::error::Error), |it| it.source());
        chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
    }
}

pub(crate) fn check(is_allowed: bool, otherwise: impl ToString) -> Result<()> {
    if is_allowed { Ok(()) } else { Err(Error::Refused(otherwise.to_string())) }
}
