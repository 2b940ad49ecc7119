//! Reads the whole log a page at a time, and shows its records to the engine as calls and acts.

use std::collections::{HashMap, HashSet};

use jiff::Timestamp;
use rusqlite::params;
use sinkwatch_api::filter::Filter;
use sinkwatch_api::record::{Record, SessionKey};
use sinkwatch_engine::Entry;

use crate::Store;
use crate::error::Result;

const PAGE: i64 = 1024;

impl Store {
    /// Visits every event up to `last`, in order, and says whether `filter` selects it.
    pub fn each_event<E: From<crate::Error>>(
        &self,
        filter: &Filter,
        last: i64,
        mut visit: impl FnMut(&Record, bool) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut done = self.before_first_event()?;
        while done < last {
            let until = last.min(done + PAGE);
            let selected: HashSet<_> = self.events(filter, done, until)?.into_iter().map(|record| record.id).collect();
            for record in self.events(&Filter::default(), done, until)? {
                visit(&record, selected.contains(&record.id))?;
            }
            done = until;
        }
        Ok(())
    }

    /// The agent and id of each session, by its last event.
    pub fn session_ends(&self) -> Result<HashMap<i64, (String, String)>> {
        let sql = "SELECT max(id), agent, session FROM events WHERE agent NOT NULL AND session NOT NULL GROUP BY 2, 3";
        Ok(self.query(sql, [], |row| Ok((row.get(0)?, (row.get(1)?, row.get(2)?))))?.into_iter().collect())
    }

    /// The session's first entry with an id above `after`, with that id and when it was stored.
    pub fn next_entry(&self, session: &SessionKey, after: i64) -> Result<Option<(i64, Timestamp, Entry)>> {
        let sql = "SELECT id, time_us, entry, long_key FROM entries WHERE session = ? AND id > ? ORDER BY id LIMIT 1";
        let read =
            |row: &rusqlite::Row| Ok((row.get(0)?, Timestamp::from_microsecond(row.get(1)?)?, self.entry(row, 2)?));
        Ok(self.query(sql, params![serde_json::to_string(session)?, after], read)?.pop())
    }

    /// Whether retention has removed the session's text.
    pub fn is_forgotten(&self, session: &SessionKey) -> Result<bool> {
        Ok(matches!(self.next_entry(session, 0)?, Some((.., Entry::Forgotten(_)))))
    }

    pub fn policy_load_times(&self) -> Result<Vec<Timestamp>> {
        self.query("SELECT time_us FROM policy_loads ORDER BY 1", [], |row| {
            Ok(Timestamp::from_microsecond(row.get(0)?)?)
        })
    }
}
