//! The SQLite database: the event log, and what the daemon must remember across restarts.

pub mod audit;
mod checkpointer;
mod conversations;
pub mod coresets;
mod destinations;
pub mod enrolment;
mod error;
mod exceptions;
mod file_labels;
mod findings;
mod fleet;
mod history;
mod hooks;
mod key_file;
mod log;
mod logged;
mod masking;
mod memories;
mod owners;
mod policies;
mod retention;
mod rows;
mod secrets;
mod spans;
mod spends;
mod state;
mod stories;
mod tools;
mod transactions;

use std::cell::Cell;
use std::fs::File;
use std::mem::ManuallyDrop;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};

use self::audit::chain::Link;
use self::checkpointer::WalCheckpointer;
pub use self::error::{Error, Result};
pub use self::file_labels::{Authorship, FileKey, LabelledFile, NamedMarks};
pub use self::findings::Closure;
pub use self::history::{EncodedEntry, Piece};
pub use self::policies::LoadedPolicy;
pub use self::rows::Row;
pub use self::spans::Cursor;
pub use self::tools::{Digests, ToolKey};

/// Each entry takes the schema one version further, and `PRAGMA user_version` counts those applied. A released entry
/// is never changed.
const MIGRATIONS: &[&str] = &[
    include_str!("schema-1.sql"),
    concat!(
        // Each feature's tables have a file.
        include_str!("schema-2/findings.sql"),
        include_str!("schema-2/file_labels.sql"),
        include_str!("schema-2/audit.sql"),
        include_str!("schema-2/exceptions.sql"),
        include_str!("schema-2/hooks.sql"),
        include_str!("schema-2/memory.sql"),
        include_str!("schema-2/policies.sql"),
        include_str!("schema-2/reader.sql"),
        include_str!("schema-2/spans.sql"),
        include_str!("schema-2/tools.sql"),
    ),
    concat!(
        include_str!("schema-3/conversations.sql"),
        include_str!("schema-3/delivery.sql"),
        include_str!("schema-3/destinations.sql"),
        include_str!("schema-3/long_entries.sql"),
        include_str!("schema-3/secrets.sql"),
    ),
    include_str!("schema-4.sql"),
];

pub struct Store {
    db: Connection,
    /// The end of the chain, while a transaction keeps others from moving it.
    head: Cell<Option<Link>>,
    progress: transactions::Progress,
    checkpointer: Option<WalCheckpointer>,
    vaults: secrets::Vaults,
}

/// A second connection, and the database's file. To close that would release SQLite's locks on it.
pub struct Spare(Connection, ManuallyDrop<File>);

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            check_not_emptied(path)?;
            // SQLite gives its other files the mode of this one.
            File::options()
                .create(true)
                .append(true)
                .mode(0o600)
                .open(path)?
                .set_permissions(PermissionsExt::from_mode(0o600))?;
            let store = Self::connect(path, OpenFlags::default())?;
            // A commit survives the daemon being killed. After a power cut the last ones may be missing, but the
            // database is whole.
            store.db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
            for (done, migration) in MIGRATIONS.iter().enumerate().skip(store.version()?) {
                let version = done + 1;
                store.db.execute_batch(&format!("BEGIN; {migration}; PRAGMA user_version = {version}; COMMIT"))?;
            }
            Ok::<_, Error>(store)
        };
        open().map_err(|cause| Error::Open { path: path.to_owned(), cause: cause.into() })
    }

    /// Opens every file that the daemon will need, so that it can give up the right to. The second is for
    /// [`Self::start_writing`].
    pub fn open_for_daemon(path: &Path) -> Result<(Self, Spare)> {
        let (store, second) = (Self::open(path)?, Self::connect(path, OpenFlags::default())?);
        store.secrets_key()?;
        second.version()?;
        Ok((store, Spare(second.db, ManuallyDrop::new(File::open(path)?))))
    }

    /// For the one process that writes all the time.
    pub fn start_writing(self, Spare(second, file): Spare) -> Result<Self> {
        self.mask_history()?;
        Ok(Self { checkpointer: Some(WalCheckpointer::start(&self.db, second, file)?), ..self })
    }

    /// Leaves all in the database's own file. SQLite would as it closes, but only if it may still look that file up.
    pub fn finish_writing(&self) -> Result<()> {
        self.db.busy_timeout(Duration::ZERO)?;
        Ok(self.db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?)
    }

    pub fn open_read_only(path: &Path) -> Result<Self> {
        let open = || {
            check_not_emptied(path)?;
            let store = Self::connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
            store.version()?;
            Ok::<_, Error>(store)
        };
        open().map_err(|cause| Error::Open { path: path.to_owned(), cause: cause.into() })
    }

    fn connect(path: &Path, flags: OpenFlags) -> Result<Self> {
        let db = Connection::open_with_flags(path, flags)?;
        db.busy_timeout(Duration::from_secs(5))?;
        db.set_prepared_statement_cache_capacity(96);
        Ok(Self {
            db,
            head: Cell::default(),
            progress: Default::default(),
            checkpointer: None,
            vaults: Default::default(),
        })
    }

    fn version(&self) -> Result<usize> {
        let version = self.db.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? as usize;
        if version > MIGRATIONS.len() {
            return Err(Error::Newer { found: version, known: MIGRATIONS.len() });
        }
        Ok(version)
    }

    /// For a reader that needs the latest tables, and may not migrate.
    pub fn require_current(&self) -> Result<()> {
        if self.version()? == MIGRATIONS.len() { Ok(()) } else { Err(Error::Older) }
    }

    fn execute(&self, sql: &str, values: impl rusqlite::Params) -> Result<usize> {
        self.transaction(|| Ok(self.db.prepare_cached(sql)?.execute(values)?))
    }

    fn query<T>(
        &self,
        sql: &str,
        values: impl rusqlite::Params,
        read: impl Fn(&rusqlite::Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.db.prepare_cached(sql)?.query_and_then(values, read)?.collect()
    }
}

/// SQLite would take it for a new database, and delete its write-ahead log. A new store has no audit key beside it yet.
fn check_not_emptied(path: &Path) -> Result<()> {
    let is_empty = path.metadata().is_ok_and(|file| file.len() == 0);
    if is_empty && path.with_file_name("audit.key").exists() { Err(Error::Emptied) } else { Ok(()) }
}

fn json<T: serde::de::DeserializeOwned>(row: &rusqlite::Row, column: usize) -> Result<T> {
    Ok(serde_json::from_str(row.get_ref(column)?.as_str()?)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_database_from_a_later_version_is_refused_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("db");
        Store::open(&path).unwrap().db.pragma_update(None, "user_version", 99).unwrap();

        for error in [Store::open(&path).err().unwrap(), Store::open_read_only(&path).err().unwrap()] {
            assert!(format!("{error:#}").contains("schema version 99"), "{error:#}");
        }
    }
}
