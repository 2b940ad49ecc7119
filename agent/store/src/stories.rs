//! The look-ups by which `explain` and `report` go from one record to those around it.

use jiff::Timestamp;
use rusqlite::params;
use sinkwatch_api::record::{Record, SessionKey};
use sinkwatch_engine::Entry;

use crate::Store;
use crate::error::Result;
use crate::log::record;

/// Narrows a search to what came after the decision on the call `?1`, as only decisions are indexed by call.
const SINCE_CALL: &str = "id >= coalesce((SELECT min(id) FROM events WHERE call = ?1 AND kind = 'call'), 0)";

impl Store {
    pub fn event(&self, id: i64) -> Result<Option<Record>> {
        let sql =
            "SELECT id, record FROM events WHERE id = ?1 UNION ALL SELECT id, record FROM kept_denials WHERE id = ?1";
        Ok(self.query(sql, [id], record)?.pop())
    }

    /// The first of a call's strictest events, or else its latest decision, or else whatever is left of it.
    pub fn gravest_event(&self, call: &str) -> Result<Option<Record>> {
        let sql = format!(
            "SELECT id, record FROM events
             WHERE call = ?1 AND {SINCE_CALL} AND kind NOT IN ('approval', 'switch', 'finding')
             AND (kind != 'call' OR id = (SELECT max(id) FROM events WHERE call = ?1 AND kind = 'call'))
             ORDER BY instr('allow alert strip approve block kill', verdict) DESC, kind != 'call', id LIMIT 1"
        );
        Ok(self.query(&sql, [call], record)?.pop())
    }

    /// What else broke a rule in a call, and what people decided about it.
    pub fn notable_events(&self, call: &str, limit: u32) -> Result<Vec<Record>> {
        let sql = format!(
            "SELECT id, record FROM events WHERE call = ?1 AND {SINCE_CALL} AND (verdict != 'allow' OR kind = 'approval')
             ORDER BY id LIMIT ?2"
        );
        self.query(&sql, params![call, limit], record)
    }

    /// The latest programs that a call, or an agent outside any, had started by the event `until`. Oldest first.
    pub fn execs(&self, agent: Option<&str>, call: Option<&str>, until: i64) -> Result<Vec<Record>> {
        let sql = format!(
            "SELECT * FROM (SELECT id, record FROM events WHERE call IS ?1 AND {SINCE_CALL} AND id <= ?2
                            AND kind = 'exec' AND agent IS ?3 ORDER BY id DESC LIMIT 2048) ORDER BY id"
        );
        self.query(&sql, params![call, until, agent], record)
    }

    /// The decision on a call, also where a proxy carried it on under a second id.
    pub fn decision_on(&self, call: &str) -> Result<Option<Record>> {
        if let Some(decision) = self.call_line(call)? {
            return Ok(Some(decision));
        }
        let sql = "SELECT id, record FROM events WHERE call = ? AND kind = 'agent' LIMIT 1";
        let first = self.query(sql, [call], record)?.pop().and_then(|relay| relay.details.from);
        first.map_or(Ok(None), |first| self.call_line(&first))
    }

    pub fn memory_write(&self, id: &str) -> Result<Option<Record>> {
        let sql = "SELECT id, record FROM events WHERE kind = 'memory' AND record ->> 'op' = 'write'
             AND record ->> 'target' = ? ORDER BY id LIMIT 1";
        Ok(self.query(sql, [id], record)?.pop())
    }

    /// Visits what a session had at that time. What retention put in the place of its text is always visited.
    pub fn each_entry_until(&self, session: &SessionKey, time: Timestamp, mut visit: impl FnMut(Entry)) -> Result<()> {
        let mut statement =
            self.db.prepare_cached("SELECT entry, long_key, time_us FROM entries WHERE session = ? ORDER BY id")?;
        let mut rows = statement.query([serde_json::to_string(session)?])?;
        while let Some(row) = rows.next()? {
            match self.entry(row, 0)? {
                entry @ Entry::Forgotten(_) if row.get_ref(1)?.as_i64_or_null()?.is_none() => visit(entry),
                entry if row.get::<_, i64>(2)? <= time.as_microsecond() => visit(entry),
                _ => break,
            }
        }
        Ok(())
    }
}
