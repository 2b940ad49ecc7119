//! Writing and reading the event log.

use anyhow::Result;
use rusqlite::params;

use super::{Kind, Record, Store, json};

#[derive(Default, clap::Args)]
pub struct Filter {
    /// Only this agent's events
    #[arg(long, value_name = "NAME")]
    pub agent: Option<String>,
    /// Only this session's events
    #[arg(long, value_name = "ID")]
    pub session: Option<String>,
    /// Only this call's events
    #[arg(long, value_name = "ID")]
    pub call: Option<String>,
    /// Only events of this kind
    #[arg(long)]
    pub kind: Option<Kind>,
}

fn record(row: &rusqlite::Row) -> Result<Record> {
    Ok(Record { id: Some(row.get(0)?), ..json(row, 1)? })
}

impl Store {
    pub fn append(&self, record: &Record) -> Result<()> {
        let Record { time, kind, agent, session, call, verdict, .. } = record;
        let line = serde_json::to_string(record)?;
        self.execute(
            "INSERT INTO events (time_us, kind, agent, session, call, verdict, record) VALUES (?, ?, ?, ?, ?, ?, ?)",
            params![time.as_microsecond(), kind.as_str(), agent, session, call, verdict.as_str(), line],
        )
        .map(drop)
    }

    pub fn last_event(&self) -> Result<i64> {
        Ok(self.db.query_row("SELECT coalesce(max(id), 0) FROM events", [], |row| row.get(0))?)
    }

    /// Those with an id above `after`, up to and including `until`.
    pub fn events(&self, filter: &Filter, after: i64, until: i64) -> Result<Vec<Record>> {
        self.query(
            "SELECT id, record FROM events WHERE id > ?1 AND id <= ?2
             AND (?3 IS NULL OR agent = ?3) AND (?4 IS NULL OR session = ?4)
             AND (?5 IS NULL OR call = ?5) AND (?6 IS NULL OR kind = ?6) ORDER BY id",
            params![after, until, filter.agent, filter.session, filter.call, filter.kind.map(Kind::as_str)],
            record,
        )
    }

    /// The first things that the kernel refused a call.
    pub fn denials(&self, call: &str) -> Result<Vec<Record>> {
        self.query(
            "SELECT id, record FROM events WHERE call = ? AND verdict IN ('block', 'kill')
             AND kind NOT IN ('call', 'switch', 'approval') ORDER BY id LIMIT 64",
            [call],
            record,
        )
    }
}
