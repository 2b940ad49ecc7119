//! What can go wrong between us and the kernel.

use std::io;
use std::path::PathBuf;

pub type Result<T, E = Error> = std::result::Result<T, E>;
type Cause = Box<dyn std::error::Error + Send + Sync>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// What this machine lacks, and how to get it.
    #[error("{0}")]
    Unsupported(String),
    #[error("cannot {action} the probe `{name}`")]
    Probe { action: &'static str, name: String, source: Cause },
    #[error("cannot {action} the kernel table {name}")]
    Table { action: &'static str, name: &'static str, source: Cause },
    #[error("the kernel table {0} is full; end some calls or agents")]
    Full(&'static str),
    #[error("there is no room for the labels of another file; raise --max-labelled-files")]
    NoRoomForLabels,
    #[error("cannot {action} {}", path.display())]
    File { action: &'static str, path: PathBuf, source: io::Error },
    #[error("cannot open the pinned {}; `sinkwatch detach` removes the pins", path.display())]
    Pin { path: PathBuf, source: io::Error },
    #[error("cannot load the probes")]
    Load(#[source] Cause),
    #[error("the supervisor of a seccomp filter failed")]
    Supervisor(#[source] io::Error),
    #[error(transparent)]
    Host(#[from] sinkwatch_host::Error),
}

/// For `map_err`.
impl Error {
    pub(crate) fn probe<E: Into<Cause>>(action: &'static str, name: &str) -> impl FnOnce(E) -> Self {
        move |source| Self::Probe { action, name: name.to_owned(), source: source.into() }
    }

    pub(crate) fn table<E: Into<Cause>>(action: &'static str, name: &'static str) -> impl FnOnce(E) -> Self {
        move |source| Self::Table { action, name, source: source.into() }
    }

    pub(crate) fn file<E: Into<io::Error>>(action: &'static str, path: impl Into<PathBuf>) -> impl FnOnce(E) -> Self {
        move |source| Self::File { action, path: path.into(), source: source.into() }
    }

    pub(crate) fn load(source: impl Into<Cause>) -> Self {
        Self::Load(source.into())
    }
}

/// `otherwise` says what is missing, and how to get it.
pub(crate) fn require(condition: bool, otherwise: impl ToString) -> Result<()> {
    if condition { Ok(()) } else { Err(Error::Unsupported(otherwise.to_string())) }
}
