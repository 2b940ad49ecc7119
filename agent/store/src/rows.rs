//! The log as a chain: its head, its raw rows, and its checkpoints.

use std::fs::File;
use std::io::ErrorKind;
use std::ops::ControlFlow;

use jiff::Timestamp;
use rusqlite::params;
use serde::Deserialize;

use crate::Store;
use crate::audit::chain::Link;
use crate::audit::checkpoint::Checkpoint;
use crate::error::Result;

/// What queries find a record by.
#[derive(PartialEq, Deserialize)]
struct Columns {
    time: Timestamp,
    kind: String,
    agent: Option<String>,
    session: Option<String>,
    call: Option<String>,
    verdict: String,
}

/// An event as it is stored, which may be anything.
pub struct Row<'a> {
    pub id: i64,
    pub record: &'a [u8],
    pub hash: Option<&'a [u8]>,
    row: &'a rusqlite::Row<'a>,
}

impl Row<'_> {
    /// The hash covers the record alone, and a changed column would hide it from a filter.
    pub fn columns_agree(&self) -> bool {
        let agree = || {
            let (row, mut said) = (self.row, serde_json::from_slice::<Columns>(self.record)?);
            said.time = Timestamp::from_microsecond(said.time.as_microsecond())?;
            let (time, kind, verdict) = (Timestamp::from_microsecond(row.get(3)?)?, row.get(4)?, row.get(8)?);
            Result::<_>::Ok(
                said == Columns { time, kind, agent: row.get(5)?, session: row.get(6)?, call: row.get(7)?, verdict },
            )
        };
        agree().unwrap_or(false)
    }
}

impl Store {
    /// Visits the events from `id` on, until `visit` breaks.
    pub fn each_row<T>(&self, id: i64, mut visit: impl FnMut(Row) -> ControlFlow<T>) -> Result<Option<T>> {
        let sql = "SELECT id, record, hash, time_us, kind, agent, session, call, verdict FROM events WHERE id >= ? ORDER BY id";
        let mut statement = self.db.prepare(sql)?;
        let mut rows = statement.query([id])?;
        while let Some(row) = rows.next()? {
            let (record, hash) = (row.get_ref(1)?.as_bytes().unwrap_or_default(), row.get_ref(2)?.as_bytes().ok());
            if let ControlFlow::Break(value) = visit(Row { id: row.get(0)?, record, hash, row }) {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    pub fn complete_chain(&self) -> Result<()> {
        self.transaction(|| self.head().map(drop))
    }

    /// The last record's link. Inside a transaction, since the command line writes to the log too.
    pub(crate) fn head(&self) -> Result<Link> {
        if let Some(head) = self.head.get() {
            return Ok(head);
        }
        let mut head = self.last_link()?;
        // What an older sinkwatch wrote joins the chain here.
        loop {
            let sql = "SELECT id, record FROM events WHERE id > ? ORDER BY id LIMIT 1024";
            let loose: Vec<(i64, String)> = self.query(sql, [head.id], |row| Ok((row.get(0)?, row.get(1)?)))?;
            if loose.is_empty() {
                break;
            }
            for (id, record) in loose {
                head = head.then(id, record.as_bytes());
                self.execute("UPDATE events SET hash = ? WHERE id = ?", params![head.hash, id])?;
            }
        }
        // The ids of a tail that was cut off are not given out again, so the gap shows.
        let sql = "SELECT max(seq) FROM sqlite_sequence WHERE name = 'events'";
        let given: Option<i64> = self.query(sql, [], |row| Ok(row.get(0)?))?.pop().flatten();
        Ok(Link { id: head.id.max(given.unwrap_or(0)), ..head })
    }

    /// Of the last record that is in the chain, or of the last that was removed.
    pub fn last_link(&self) -> Result<Link> {
        let sql = "SELECT id, hash FROM events WHERE length(hash) = 32 ORDER BY id DESC LIMIT 1";
        if let Some(link) = self.query(sql, [], link)?.pop() {
            return Ok(link);
        }
        Ok(self.start_of_chain()?.unwrap_or_default())
    }

    /// The link of the last record that retention has removed.
    pub(crate) fn start_of_chain(&self) -> Result<Option<Link>> {
        let checkpoints = self.checkpoints()?.into_iter().filter_map(|(_, line)| Checkpoint::parse(&line).ok());
        Ok(checkpoints.rev().find(|it| it.removed).map(|it| it.link()))
    }

    /// Puts every commit so far on disk. A power cut that took a checkpoint's records would look like tampering.
    pub fn flush(&self) -> Result<()> {
        match File::open(format!("{}-wal", self.db.path().unwrap_or_default())) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            journal => Ok(journal?.sync_data()?),
        }
    }

    /// Each with the id of its record, in order.
    pub fn checkpoints(&self) -> Result<Vec<(i64, String)>> {
        self.query("SELECT id, record FROM checkpoints ORDER BY id", [], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    pub fn save_checkpoint(&self, checkpoint: &Checkpoint) -> Result<()> {
        let or = if checkpoint.removed { "REPLACE" } else { "IGNORE" };
        let values = params![checkpoint.id, serde_json::to_string(checkpoint)?];
        self.execute(&format!("INSERT OR {or} INTO checkpoints VALUES (?, ?)"), values).map(drop)
    }
}

pub(crate) fn link(row: &rusqlite::Row) -> Result<Link> {
    Ok(Link { id: row.get(0)?, hash: row.get(1)? })
}
