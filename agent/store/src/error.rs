//! What can go wrong with the store, and what to do about one that is damaged or has no room.

use std::io;
use std::path::PathBuf;

use rusqlite::ErrorCode;
use sinkwatch_api::protocol::{Code, Failure};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "{0}\nthe store is damaged, and nothing of it was removed. Stop the daemon and run `sinkwatch detach --kill`. \
         Then restore the state folder, or move sinkwatch.db* out of it to start with no log and no latches"
    )]
    Damaged(rusqlite::Error),
    #[error("{0}\nmake room on the state folder's disk: the daemon then goes on by itself")]
    Full(rusqlite::Error),
    #[error(
        "it is empty, so its log and latches are lost. Restore the state folder, or move sinkwatch.db* out of it to start without them"
    )]
    Emptied,
    #[error("{0}")]
    Sqlite(rusqlite::Error),
    #[error("cannot open the database {}: {cause}", path.display())]
    Open { path: PathBuf, cause: Box<Self> },
    #[error("it has schema version {found}, and this sinkwatch knows {known}: upgrade sinkwatch")]
    Newer { found: usize, known: usize },
    #[error("the store is from an older sinkwatch: start the daemon once")]
    Older,
    /// Another's write failed, and took this one along. It holds that one's message.
    #[error("{0}")]
    Lost(String),
    #[error("cannot {action} the key {}: {cause}", path.display())]
    Key { action: &'static str, path: PathBuf, cause: io::Error },
    #[error("it is not a checkpoint: {0}")]
    NoCheckpoint(serde_json::Error),
    #[error("it has version {0}: upgrade sinkwatch")]
    NewerCheckpoint(u32),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Column(#[from] rusqlite::types::FromSqlError),
    #[error(transparent)]
    Time(#[from] jiff::Error),
    #[error(transparent)]
    Number(#[from] std::num::TryFromIntError),
    #[error(transparent)]
    File(#[from] io::Error),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error().map(|cause| (cause.code, cause.extended_code.get())) {
            Some((ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase, _)) => Self::Damaged(error),
            Some((ErrorCode::DiskFull, _) | (_, rusqlite::ffi::SQLITE_IOERR_SHMSIZE)) => Self::Full(error),
            _ => Self::Sqlite(error),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Code::Internal.because(error)
    }
}
