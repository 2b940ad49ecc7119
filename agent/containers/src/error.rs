//! What can go wrong on a container's way to the daemon.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot {action} {}: {cause}", path.display())]
    File { action: &'static str, path: PathBuf, cause: io::Error },
    #[error("cannot make sense of {what}: {cause}")]
    Garbled { what: String, cause: serde_json::Error },
    #[error("cannot run `{0}`: {1}; it must be in the PATH of the container engine")]
    Command(String, String),
    #[error("cannot install the seccomp filter: {0}")]
    Filter(io::Error),
    #[error("this container must be guarded, and no daemon is listening on {}; start sinkwatch, or run `sinkwatch detach` to do without", .0.display())]
    NoDaemon(PathBuf),
    #[error(transparent)]
    Daemon(#[from] sinkwatch_api::client::Error),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

pub fn cannot(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error + use<> {
    let path = path.to_owned();
    move |cause| Error::File { action, path, cause }
}

pub fn garbled(what: impl ToString) -> impl FnOnce(serde_json::Error) -> Error {
    move |cause| Error::Garbled { what: what.to_string(), cause }
}

pub fn read_json<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_slice(&std::fs::read(path).map_err(cannot("read", path))?).map_err(garbled(path.display()))
}

/// What a program prints.
pub fn output(command: &mut std::process::Command) -> Result<Vec<u8>> {
    let program = command.get_program().display().to_string();
    match command.output() {
        Ok(done) if done.status.success() => Ok(done.stdout),
        Ok(done) => Err(Error::Command(program, String::from_utf8_lossy(done.stderr.trim_ascii()).into())),
        Err(error) => Err(Error::Command(program, error.to_string())),
    }
}
