//! When calls ended, and how far an export has got.

use jiff::Timestamp;
use rusqlite::params;
use sinkwatch_api::record::{EndedCall, Record};
use sinkwatch_common::state::CallId;

use crate::error::Result;
use crate::{Store, json};

/// An id of `events`, and one of `call_ends`. Neither table skips an id, so a gap is what retention removed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cursor {
    pub event: i64,
    pub call_end: i64,
}

impl Store {
    pub fn begin_call(&self, call: CallId, event: i64) -> Result<()> {
        self.execute("REPLACE INTO unended_calls VALUES (?, ?)", [call.0.cast_signed(), event]).map(drop)
    }

    /// Only the first end counts.
    pub fn end_call(&self, call: CallId, time: Option<Timestamp>) -> Result<()> {
        let call = call.0.cast_signed();
        self.transaction(|| {
            self.execute(
                "INSERT INTO call_ends (event, time_us) SELECT event, ? FROM unended_calls WHERE call = ?",
                params![time.map(Timestamp::as_microsecond), call],
            )?;
            self.execute("DELETE FROM unended_calls WHERE call = ?", [call]).map(drop)
        })
    }

    pub fn unended_calls(&self) -> Result<Vec<CallId>> {
        self.query("SELECT call FROM unended_calls", [], |row| Ok(CallId(row.get::<_, i64>(0)?.cast_unsigned())))
    }

    /// Of those, the ones that were allowed to run.
    pub fn running_calls(&self) -> Result<Vec<CallId>> {
        let sql = "SELECT unended_calls.call FROM unended_calls JOIN events ON events.id = event
               WHERE verdict != 'approve' OR record ->> 'asked'";
        self.query(sql, [], |row| Ok(CallId(row.get::<_, i64>(0)?.cast_unsigned())))
    }

    /// Of those, the ones that were held for approval, and whose wait the log shows no end of.
    pub fn waiting_calls(&self) -> Result<Vec<CallId>> {
        let sql = "SELECT unended_calls.call FROM unended_calls JOIN events AS held ON held.id = event
               WHERE verdict = 'approve' AND record ->> 'asked' IS NOT TRUE AND NOT EXISTS (
                   SELECT 1 FROM events WHERE id > held.id AND call = held.call AND kind = 'approval' AND verdict != 'approve'
               )";
        self.query(sql, [], |row| Ok(CallId(row.get::<_, i64>(0)?.cast_unsigned())))
    }

    /// Those with an id above `after`, up to and including `until`.
    pub fn ended_calls(&self, after: i64, until: i64) -> Result<Vec<EndedCall>> {
        self.query(
            "SELECT events.id, record, call_ends.time_us FROM call_ends JOIN events ON events.id = call_ends.event
             WHERE call_ends.id > ? AND call_ends.id <= ? ORDER BY call_ends.id",
            [after, until],
            |row| {
                let end = row.get::<_, Option<i64>>(2)?.map(Timestamp::from_microsecond).transpose()?;
                Ok(EndedCall { record: Record { id: Some(row.get(0)?), ..json(row, 1)? }, end })
            },
        )
    }

    /// Where a reader stands before the oldest that is kept, and after the newest.
    pub fn extent(&self) -> Result<[Cursor; 2]> {
        let number = |sql| self.db.query_row(sql, [], |row| row.get::<_, Option<i64>>(0));
        let last = number("SELECT max(seq) FROM sqlite_sequence WHERE name = 'call_ends'")?.unwrap_or(0);
        let first = number("SELECT min(id) FROM call_ends")?.map_or(last, |id| id - 1);
        Ok([
            Cursor { event: self.before_first_event()?, call_end: first },
            Cursor { event: self.last_event()?, call_end: last },
        ])
    }

    pub fn cursor(&self, export: &str) -> Result<Option<Cursor>> {
        let sql = "SELECT event, call_end FROM exports WHERE name = ?";
        Ok(self.query(sql, [export], |row| Ok(Cursor { event: row.get(0)?, call_end: row.get(1)? }))?.pop())
    }

    pub fn save_cursor(&self, export: &str, Cursor { event, call_end }: Cursor) -> Result<()> {
        self.execute("REPLACE INTO exports VALUES (?, ?, ?)", params![export, event, call_end]).map(drop)
    }
}
