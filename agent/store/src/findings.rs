//! The correlator's indicators and findings.

use jiff::Timestamp;
use rusqlite::params;
use serde::{Deserialize, Serialize};
use sinkwatch_engine::correlate::{Change, Correlator, Finding};

use crate::error::Result;
use crate::{Store, json};

/// An operator's word that a finding is dealt with.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Closure {
    pub time: Timestamp,
    pub uid: u32,
    /// Set if a person of the fleet closed it. `uid` is then the daemon's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub operator: Option<String>,
    pub reason: String,
}

impl Store {
    pub fn correlator(&self) -> Result<Correlator> {
        let indicator = |row: &rusqlite::Row| Ok((row.get(0)?, row.get::<_, i64>(1)?.cast_unsigned(), json(row, 2)?));
        let indicators = self.query("SELECT uid, id, clue FROM clues ORDER BY id", [], indicator)?;
        let open =
            self.query("SELECT finding FROM findings WHERE closed IS NULL ORDER BY id", [], |row| json(row, 0))?;
        let last: i64 = self.db.query_row("SELECT coalesce(max(id), 0) FROM findings", [], |row| row.get(0))?;
        Ok(Correlator::restore(indicators, open, last.cast_unsigned()))
    }

    pub fn save_change(&self, change: Change) -> Result<()> {
        match change {
            Change::Keep { user, id, indicator } => {
                let values = params![id.cast_signed(), user, serde_json::to_string(indicator)?];
                self.execute("REPLACE INTO clues VALUES (?, ?, ?)", values)
            }
            Change::Forget { id } => self
                .execute("DELETE FROM unshared_clues WHERE clue = ?", [id.cast_signed()])
                .and_then(|_| self.execute("DELETE FROM clues WHERE id = ?", [id.cast_signed()])),
            Change::Finding(finding) => {
                let values = params![finding.id.cast_signed(), serde_json::to_string(finding)?];
                self.execute("REPLACE INTO findings VALUES (?, ?, NULL)", values)
            }
        }
        .map(drop)
    }

    pub fn close_finding(&self, finding: &Finding, closure: &Closure) -> Result<()> {
        let (id, closure) = (finding.id.cast_signed(), serde_json::to_string(closure)?);
        self.execute("REPLACE INTO findings VALUES (?, ?, ?)", params![id, serde_json::to_string(finding)?, closure])
            .map(drop)
    }

    /// Oldest first. With `id`, only that one.
    pub fn findings(&self, id: Option<u32>) -> Result<Vec<(Finding, Option<Closure>)>> {
        // A reader may meet a database that no daemon has migrated yet.
        if self.version()? < 2 {
            return Ok(Vec::new());
        }
        let sql = "SELECT finding, coalesce(closed, 'null') FROM findings WHERE ?1 IS NULL OR id = ?1 ORDER BY id";
        self.query(sql, [id], |row| Ok((json(row, 0)?, json(row, 1)?)))
    }

    /// The id of the event that was appended just now.
    pub fn appended(&self) -> i64 {
        self.db.last_insert_rowid()
    }
}
