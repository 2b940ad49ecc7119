//! Removing what is old: events with their calls, and the text of idle sessions.

use std::ops::RangeInclusive;

use jiff::Timestamp;
use rusqlite::params;
use sinkwatch_api::record::{SessionKey, call_name, parse_call_name};
use sinkwatch_common::state::CallId;
use sinkwatch_engine::{Entry, Forgotten};

use crate::audit::chain::Link;
use crate::error::Result;
use crate::rows::link;
use crate::{Store, json};

/// What a row of `entries` counts towards a quota. What stands for forgotten text cannot be made smaller, and is free.
const SIZE: &str = r#"iif(long_bytes = 0 AND substr(entry, 1, 12) = '{"forgotten"', 0, octet_length(entry) + long_bytes + 2 * octet_length(session))"#;

impl Store {
    /// In use. The file does not shrink: freed pages are used again.
    pub fn bytes(&self) -> Result<u64> {
        let pragma = |name| self.db.pragma_query_value(None, name, |row| row.get::<_, u32>(0)).map(u64::from);
        Ok((pragma("page_count")? - pragma("freelist_count")?) * pragma("page_size")?)
    }

    pub fn has_more_events_than(&self, count: i64) -> Result<bool> {
        Ok(!self.query("SELECT id FROM events ORDER BY id LIMIT 1 OFFSET ?", [count], |_| Ok(()))?.is_empty())
    }

    /// The latest time among the first `count` events. They are not in order of time: the kernel's are logged late.
    pub fn time_of_first_events(&self, count: i64) -> Result<Timestamp> {
        let sql = "SELECT coalesce(max(time_us), 0) FROM (SELECT time_us FROM events ORDER BY id LIMIT ?)";
        Ok(Timestamp::from_microsecond(self.db.query_row(sql, [count], |row| row.get(0))?)?)
    }

    /// The last of the first `limit` events that is older than `cutoff`, as are all before it.
    pub fn last_event_before(&self, cutoff: Timestamp, limit: i64) -> Result<Option<Link>> {
        let mut statement = self.db.prepare_cached("SELECT id, hash, time_us FROM events ORDER BY id LIMIT ?")?;
        let (mut rows, mut last) = (statement.query([limit])?, None);
        while let Some(row) = rows.next()?
            && row.get::<_, i64>(2)? <= cutoff.as_microsecond()
        {
            last = Some(link(row)?);
        }
        Ok(last)
    }

    /// Removes the events up to `id`, with those of their calls that are not live. Returns how many events.
    pub fn remove_events(&self, id: i64, is_live: impl Fn(CallId) -> bool) -> Result<u64> {
        let sql = "SELECT call FROM events WHERE id <= ? AND kind IN ('call', 'agent') AND call IS NOT NULL";
        let calls = self.query(sql, [id], |row| Ok(parse_call_name(row.get_ref(0)?.as_str()?)))?;
        for call in calls.into_iter().flatten().filter(|&call| !is_live(call)) {
            self.execute("DELETE FROM calls WHERE id = ?", [call.0.cast_signed()])?;
            self.execute("DELETE FROM inheritances WHERE call = ?", [call_name(call)])?;
        }
        self.execute("DELETE FROM call_ends WHERE event <= ?", [id])?;
        self.execute("DELETE FROM checkpoints WHERE id <= ?", [id])?;
        Ok(self.execute("DELETE FROM events WHERE id <= ?", [id])? as u64)
    }

    /// Looks at the session of the first entry after `cursor`, and returns that entry's id, with the session if it has been idle since
    /// `cutoff`. None if no entry is old enough.
    pub fn next_idle_session(&self, cursor: i64, cutoff: Timestamp) -> Result<Option<(i64, Option<SessionKey>)>> {
        let cutoff = cutoff.as_microsecond();
        let sql = "SELECT id, time_us, session FROM entries WHERE id > ? ORDER BY id LIMIT 1";
        let first =
            self.query(sql, [cursor], |row| Ok((row.get(0)?, row.get::<_, i64>(1)?, json::<SessionKey>(row, 2)?)))?;
        let Some((id, _, session)) = first.into_iter().find(|(_, time, _)| *time <= cutoff) else { return Ok(None) };
        let sql = "SELECT time_us FROM entries WHERE session = ? ORDER BY id DESC LIMIT 1";
        let last: Vec<i64> = self.query(sql, [serde_json::to_string(&session)?], |row| Ok(row.get(0)?))?;
        Ok(Some((id, last.iter().all(|&time| time <= cutoff).then_some(session))))
    }

    /// Of the first `limit` entries after `cursor`: each session, with the id of its last and the size of all.
    pub fn entry_sizes(&self, cursor: i64, limit: i64) -> Result<Vec<(SessionKey, i64, u64)>> {
        let rows = format!("SELECT id, session, {SIZE} AS bytes FROM entries WHERE id > ? ORDER BY id LIMIT ?");
        let sql = format!("SELECT session, max(id), sum(bytes) FROM ({rows}) GROUP BY session");
        self.query(&sql, [cursor, limit], |row| Ok((json(row, 0)?, row.get(1)?, row.get::<_, i64>(2)?.cast_unsigned())))
    }

    /// The same size, of one session's entries up to the id `last`.
    pub fn session_size(&self, session: &SessionKey, last: i64) -> Result<u64> {
        let sql = format!("SELECT coalesce(sum({SIZE}), 0) FROM entries WHERE session = ? AND id <= ?");
        let sizes =
            self.query(&sql, params![serde_json::to_string(session)?, last], |row| Ok(row.get::<_, i64>(0)?))?;
        Ok(sizes.into_iter().sum::<i64>().cast_unsigned())
    }

    /// The sessions whose last entry has one of these ids, each with that id, in its order.
    pub fn sessions_last_used(&self, ids: RangeInclusive<i64>) -> Result<Vec<(i64, SessionKey)>> {
        let sql = "SELECT id, session FROM entries AS it WHERE id BETWEEN ? AND ?
                   AND id = (SELECT max(id) FROM entries WHERE session = it.session) ORDER BY id";
        self.query(sql, [ids.start(), ids.end()], |row| Ok((row.get(0)?, json(row, 1)?)))
    }

    /// Replaces a session's text with the names of its sources.
    pub fn forget_session(&self, session: &SessionKey) -> Result<()> {
        self.transaction(|| {
            let (name, last, mut forgotten) =
                (serde_json::to_string(session)?, self.last_entry(session)?, Forgotten::default());
            // A summary says as much as the whole would.
            let read = |row: &rusqlite::Row| Ok((json::<Entry>(row, 0)?.summary(), row.get::<_, Option<i64>>(1)?));
            let summaries = self.query("SELECT entry, long_key FROM entries WHERE session = ?", [&name], read)?;
            summaries.iter().for_each(|(summary, _)| forgotten.add(summary));
            let entry = serde_json::to_string(&Entry::Forgotten(forgotten))?;
            // Its last row stays, so that ids are not given out twice.
            self.execute("DELETE FROM entries WHERE session = ? AND id != ?", params![name, last])?;
            let sql = "UPDATE entries SET entry = ?1, long_key = NULL, long_bytes = 0 WHERE id = ?2 AND (entry != ?1 OR long_bytes)";
            self.execute(sql, params![entry, last])?;
            let sql = "DELETE FROM pieces WHERE long_key = ?1 AND NOT EXISTS (SELECT 1 FROM entries WHERE long_key = ?1)";
            summaries.iter().filter_map(|(_, key)| *key).try_for_each(|key| self.execute(sql, [key]).map(drop))
        })
    }
}
