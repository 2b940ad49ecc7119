//! What the gate must not forget in a restart: the entries of each session's ledger.

use rusqlite::params;
use sinkwatch_api::record::SessionKey;
use sinkwatch_engine::Entry;
use sinkwatch_engine::secrets::Vault;

use crate::error::Result;
use crate::{Store, json};

/// An entry as it is stored, without its secrets. Making one needs no store, so any thread can.
pub struct EncodedEntry(String);

impl EncodedEntry {
    pub fn new(mut entry: Entry, vault: &Vault) -> Result<Self> {
        vault.hide_in_entry(&mut entry);
        Ok(Self(serde_json::to_string(&entry)?))
    }
}

impl Store {
    pub fn save_entry(&self, session: &SessionKey, entry: &Entry) -> Result<()> {
        self.save_encoded(session, &EncodedEntry::new(entry.clone(), &*self.vault(session.uid)?)?)
    }

    pub fn save_encoded(&self, session: &SessionKey, entry: &EncodedEntry) -> Result<()> {
        let values = params![jiff::Timestamp::now().as_microsecond(), serde_json::to_string(session)?, entry.0];
        self.execute("INSERT INTO entries (time_us, session, entry) VALUES (?, ?, ?)", values).map(drop)
    }

    /// The id of the session's newest entry, or 0.
    pub fn last_entry(&self, session: &SessionKey) -> Result<i64> {
        let sql = "SELECT coalesce(max(id), 0) FROM entries WHERE session = ?";
        Ok(self.query(sql, [serde_json::to_string(session)?], |row| Ok(row.get(0)?))?.pop().unwrap_or(0))
    }

    pub fn each_entry(&self, session: &SessionKey, mut visit: impl FnMut(Entry)) -> Result<()> {
        let mut statement = self.db.prepare_cached("SELECT entry FROM entries WHERE session = ? ORDER BY id")?;
        let mut rows = statement.query([serde_json::to_string(session)?])?;
        while let Some(row) = rows.next()? {
            visit(json(row, 0)?);
        }
        Ok(())
    }
}
