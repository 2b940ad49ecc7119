//! The keys by which a coding agent's hooks know its calls.

use jiff::{SignedDuration, Timestamp};
use rusqlite::params;
use sinkwatch_api::record::SessionKey;
use sinkwatch_common::state::CallId;

use crate::Store;
use crate::error::Result;

/// No after-event comes later than this.
const KEPT: SignedDuration = SignedDuration::from_hours(7 * 24);

impl Store {
    pub fn save_hook_key(&self, session: &SessionKey, key: &str, call: CallId) -> Result<()> {
        let values =
            params![call.0.cast_signed(), serde_json::to_string(session)?, key, Timestamp::now().as_microsecond()];
        self.execute("REPLACE INTO hook_calls VALUES (?, ?, ?, ?)", values).map(drop)
    }

    /// Oldest first.
    pub fn hook_calls(&self, session: &SessionKey, key: &str) -> Result<Vec<CallId>> {
        self.query(
            "SELECT call FROM hook_calls WHERE session = ? AND key = ? ORDER BY time_us",
            params![serde_json::to_string(session)?, key],
            |row| Ok(CallId(row.get::<_, i64>(0)?.cast_unsigned())),
        )
    }

    pub fn remove_hook_key(&self, call: CallId) -> Result<()> {
        self.execute("DELETE FROM hook_calls WHERE call = ?", [call.0.cast_signed()]).map(drop)
    }

    pub fn expire_hook_keys(&self) -> Result<()> {
        self.execute("DELETE FROM hook_calls WHERE time_us < ?", [(Timestamp::now() - KEPT).as_microsecond()]).map(drop)
    }
}
