//! The SQLite database: the event log, and what the daemon must remember across restarts.

mod audit;
mod backfill;
mod conversations;
pub mod coresets;
mod destinations;
mod exceptions;
mod file_labels;
mod filter;
mod findings;
mod history;
mod hooks;
mod log;
mod logged;
mod masking;
mod memories;
mod owners;
mod policies;
mod record;
mod retention;
mod secrets;
mod spans;
mod state;
mod stories;
mod tools;
mod transactions;
mod trouble;

use std::cell::Cell;
use std::fs::File;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rusqlite::{Connection, OpenFlags};

pub use self::audit::Row;
pub use self::destinations::{Answer, Holder};
pub use self::file_labels::{Authorship, FileKey, Inheritance, Inherited, LabelledFile, NamedMarks};
pub use self::filter::Filter;
pub use self::findings::Closure;
pub use self::log::EventPage;
pub use self::logged::moment;
pub use self::policies::LoadedPolicy;
pub use self::record::{Cause, HOST, HookProgram, Kind, Record, call_name, parse_call_name};
pub use self::spans::{Cursor, EndedCall};
pub use self::state::{CallRecord, SessionKey};
pub use self::tools::{Digests, ToolKey};
pub use self::trouble::with_advice;
use crate::audit::chain::Link;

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
        include_str!("schema-3/destinations.sql"),
        include_str!("schema-3/secrets.sql"),
    ),
];

pub struct Store {
    db: Connection,
    /// The end of the chain, while a transaction keeps others from moving it.
    head: Cell<Option<Link>>,
    progress: transactions::Progress,
    backfill: Option<backfill::Backfill>,
    vaults: secrets::Vaults,
}

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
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
            anyhow::Ok(store)
        };
        open().with_context(|| format!("cannot open the database {}", path.display()))
    }

    /// For the one process that writes all the time.
    pub fn open_for_daemon(path: &Path) -> Result<Self> {
        let store = Self::open(path)?;
        store.mask_history().context("cannot mask the secrets in the store")?;
        let backfill = backfill::Backfill::start(&store.db, Self::connect(path, OpenFlags::default())?.db)?;
        Ok(Self { backfill: Some(backfill), ..store })
    }

    pub fn open_read_only(path: &Path) -> Result<Self> {
        let open = || {
            let store = Self::connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
            store.version()?;
            anyhow::Ok(store)
        };
        open().with_context(|| format!("cannot open the database {}", path.display()))
    }

    fn connect(path: &Path, flags: OpenFlags) -> Result<Self> {
        let db = Connection::open_with_flags(path, flags)?;
        db.busy_timeout(Duration::from_secs(5))?;
        db.set_prepared_statement_cache_capacity(96);
        Ok(Self { db, head: Cell::default(), progress: Default::default(), backfill: None, vaults: Default::default() })
    }

    fn version(&self) -> Result<usize> {
        let version = self.db.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? as usize;
        if version > MIGRATIONS.len() {
            bail!("it has schema version {version}, and this sinkwatch knows {}: upgrade sinkwatch", MIGRATIONS.len());
        }
        Ok(version)
    }

    /// For a reader that needs the latest tables, and may not migrate.
    pub fn require_current(&self) -> Result<()> {
        ensure!(self.version()? == MIGRATIONS.len(), "the store is from an older sinkwatch: start the daemon once");
        Ok(())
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
