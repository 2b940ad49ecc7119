//! What is known of a coding agent's conversations besides their entries: their origins, and their background commands.

use jiff::{SignedDuration, Timestamp};
use rusqlite::params;
use sinkwatch_api::record::SessionKey;
use sinkwatch_common::state::CallId;

use crate::Store;
use crate::error::Result;

/// No background command is followed for longer.
const KEPT: SignedDuration = SignedDuration::from_hours(30 * 24);

pub struct Conversation {
    /// The name that it last ran under.
    pub agent: String,
    /// It continues another, which is not known yet.
    pub pending: bool,
}

fn name(session: &SessionKey) -> Result<String> {
    Ok(serde_json::to_string(session)?)
}

fn call_id(row: &rusqlite::Row) -> Result<CallId> {
    Ok(CallId(row.get::<_, i64>(0)?.cast_unsigned()))
}

impl Store {
    /// That with the session's id and user, under whichever agent name.
    pub fn conversation(&self, session: &SessionKey) -> Result<Option<Conversation>> {
        let sql = "SELECT agent, pending FROM conversations WHERE uid = ? AND id = ?";
        let read = |row: &rusqlite::Row| Ok(Conversation { agent: row.get(0)?, pending: row.get(1)? });
        Ok(self.query(sql, params![session.uid, session.id], read)?.pop())
    }

    pub fn save_conversation(&self, session: &SessionKey, pending: bool) -> Result<()> {
        let values = params![session.uid, session.id, session.agent, pending];
        self.execute("REPLACE INTO conversations VALUES (?, ?, ?, ?)", values).map(drop)
    }

    /// 0 for a session that has no entries.
    pub fn session_bytes(&self, session: &SessionKey) -> Result<u64> {
        let sql = "SELECT coalesce(sum(octet_length(entry) + long_bytes), 0) FROM entries WHERE session = ?";
        Ok(self.db.query_row(sql, [name(session)?], |row| row.get::<_, i64>(0))?.cast_unsigned())
    }

    /// Adds the entries and the background commands of one session to another.
    pub fn copy_session(&self, from: &SessionKey, to: &SessionKey) -> Result<()> {
        let values = params![name(from)?, name(to)?, Timestamp::now().as_microsecond()];
        self.transaction(|| {
            self.execute(
                "INSERT INTO entries (time_us, session, entry, long_key, long_bytes)
                 SELECT ?3, ?2, entry, long_key, long_bytes FROM entries WHERE session = ?1 ORDER BY id",
                values,
            )?;
            self.execute(
                "REPLACE INTO background_calls SELECT ?2, task, call, ?3 FROM background_calls WHERE session = ?1",
                values,
            )
        })
        .map(drop)
    }

    pub fn transcript_offset(&self, session: &SessionKey, path: &str) -> Result<u64> {
        let sql = "SELECT bytes FROM transcripts WHERE session = ? AND path = ?";
        let found = self.query(sql, params![name(session)?, path], |row| Ok(row.get::<_, i64>(0)?))?.pop();
        Ok(found.unwrap_or(0).cast_unsigned())
    }

    pub fn save_transcript_offset(&self, session: &SessionKey, path: &str, offset: u64) -> Result<()> {
        self.execute("REPLACE INTO transcripts VALUES (?, ?, ?)", params![name(session)?, path, offset.cast_signed()])
            .map(drop)
    }

    pub fn save_background_call(&self, session: &SessionKey, task: &str, call: CallId) -> Result<()> {
        let now = Timestamp::now();
        self.execute("DELETE FROM background_calls WHERE time_us < ?", [(now - KEPT).as_microsecond()])?;
        let values = params![name(session)?, task, call.0.cast_signed(), now.as_microsecond()];
        self.execute("REPLACE INTO background_calls VALUES (?, ?, ?, ?)", values).map(drop)
    }

    pub fn background_calls(&self, session: &SessionKey, task: &str) -> Result<Vec<CallId>> {
        self.query(
            "SELECT call FROM background_calls WHERE session = ? AND task = ?",
            params![name(session)?, task],
            call_id,
        )
    }

    /// The latest calls that a hook has opened since then, and whose results no hook has brought.
    pub fn unfinished_hook_calls(&self, session: &SessionKey, since: Timestamp) -> Result<Vec<CallId>> {
        let sql = "SELECT call FROM hook_calls WHERE session = ? AND time_us >= ? ORDER BY time_us DESC LIMIT 1024";
        self.query(sql, params![name(session)?, since.as_microsecond()], call_id)
    }
}
