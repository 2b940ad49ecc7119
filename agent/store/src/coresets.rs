//! The reader's saved states, and its place in the two tables that are its queue.

use std::collections::BTreeMap;
use std::time::Duration;

use rusqlite::{Row, params};
use sinkwatch_api::record::{Record, SessionKey};
use sinkwatch_engine::coreset::Fragment;
use sinkwatch_engine::{Entry, Label, Recalled};

use crate::error::Result;
use crate::{Store, json};

/// These bound one batch, for each table, and so the time that the daemon spends on it.
const MAX_ROWS: usize = 1024;
const MAX_BYTES: usize = 512 << 10;
const MAX_AGENTS: usize = 16;

/// The user is part of it, or anyone could train an agent's Gaussian by claiming its name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Identity {
    pub agent: String,
    pub uid: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Cursor {
    entry: i64,
    event: i64,
}

#[derive(Default)]
pub struct Backlog {
    pub texts: BTreeMap<Identity, Vec<Fragment>>,
    pub until: Cursor,
    /// There is more than one batch holds.
    pub more: bool,
}

type Found = Option<(Identity, Fragment)>;

fn identity(row: &Row) -> Result<Identity> {
    Ok(Identity { agent: row.get(0)?, uid: row.get(1)? })
}

fn observed_text(store: &Store, row: &Row) -> Found {
    let SessionKey { agent, uid, id, .. } = json(row, 2).ok()?;
    let (Entry::Observed(text) | Entry::Recalled(Recalled { observed: text, .. })) = store.entry(row, 3).ok()? else {
        return None;
    };
    let source = text.labelling.all().iter().map(Label::as_str).collect::<Vec<_>>().join(", ");
    let fragment = Fragment { session: id, source, call: text.call, text: text.text, ..Fragment::default() };
    Some((Identity { agent, uid }, fragment))
}

fn tool_call(row: &Row) -> Found {
    let Record { agent, session, call, target, details, .. } = json(row, 2).ok()?;
    let text = Fragment::spell_call(&target, &details.arguments.unwrap_or_default());
    let fragment = Fragment { session: session?, source: Fragment::CALL.into(), call, text, ..Fragment::default() };
    Some((Identity { agent: agent?, uid: details.uid? }, fragment))
}

impl Store {
    /// The first time, that is the present: turning the reader on does not send the past to an endpoint.
    pub fn reader_cursor(&self) -> Result<Cursor> {
        let sql = "INSERT OR IGNORE INTO reader_cursor SELECT 1, coalesce(max(id), 0), ? FROM entries";
        self.execute(sql, [self.last_event()?])?;
        let read = |row: &Row| Ok(Cursor { entry: row.get(0)?, event: row.get(1)? });
        Ok(self.db.query_row("SELECT entry, event FROM reader_cursor", [], read)?)
    }

    pub fn move_reader_cursor(&self, Cursor { entry, event }: Cursor) -> Result<()> {
        self.execute("UPDATE reader_cursor SET entry = ?, event = ?", [entry, event]).map(drop)
    }

    /// The next observed texts and tool calls, refused ones too, each agent's in the order of time.
    /// It stops before an entry whose pieces are still being saved under one of `unfinished`.
    pub fn backlog(&self, after: Cursor, unfinished: &[i64]) -> Result<Backlog> {
        let mut backlog = Backlog::default();
        let first = |key| {
            self.db
                .query_row("SELECT min(id) FROM entries WHERE long_key = ?", [key], |row| row.get::<_, Option<i64>>(0))
        };
        let end = unfinished
            .iter()
            .map(first)
            .collect::<Result<Vec<_>, _>>()?
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(i64::MAX);
        let entries = "SELECT id, time_us, session, entry, long_key FROM entries WHERE id > ? AND id < ? ORDER BY id";
        let calls =
            "SELECT id, time_us, iif(kind = 'call', record, NULL) FROM events WHERE id > ? AND id < ? ORDER BY id";
        backlog.until.entry = self.gather(entries, [after.entry, end], |row| observed_text(self, row), &mut backlog)?;
        backlog.until.event = self.gather(calls, [after.event, i64::MAX], tool_call, &mut backlog)?;
        backlog.texts.values_mut().for_each(|texts| texts.sort_by_key(|text| text.time));
        Ok(backlog)
    }

    /// Returns the id of the last row taken.
    fn gather(
        &self,
        sql: &str,
        [mut last, end]: [i64; 2],
        read: impl Fn(&Row) -> Found,
        backlog: &mut Backlog,
    ) -> Result<i64> {
        let mut statement = self.db.prepare_cached(sql)?;
        let mut rows = statement.query([last, end])?;
        let (mut passed, mut taken, mut bytes, agents) = (0, 0, 0, backlog.texts.len() + MAX_AGENTS);
        while let Some(row) = rows.next()? {
            // Most events are the kernel's, and cheap to pass over.
            if passed >= 32 * MAX_ROWS || taken >= MAX_ROWS || bytes >= MAX_BYTES || backlog.texts.len() >= agents {
                backlog.more = true;
                break;
            }
            (last, passed) = (row.get(0)?, passed + 1);
            if let Some((identity, fragment)) = read(row) {
                (taken, bytes) = (taken + 1, bytes + fragment.text.len());
                let time = Duration::from_micros(row.get::<_, i64>(1)?.try_into().unwrap_or_default());
                backlog.texts.entry(identity).or_default().push(Fragment { time, ..fragment });
            }
        }
        Ok(last)
    }

    pub fn coreset(&self, Identity { agent, uid }: &Identity) -> Result<Option<String>> {
        let sql = "SELECT state FROM coresets WHERE agent = ? AND uid = ?";
        Ok(self.query(sql, params![agent, uid], |row| Ok(row.get(0)?))?.pop())
    }

    pub fn coresets(&self) -> Result<Vec<Identity>> {
        self.query("SELECT agent, uid FROM coresets ORDER BY agent, uid", [], identity)
    }

    pub fn count_coresets(&self, uid: u32) -> Result<u32> {
        Ok(self.db.query_row("SELECT count(*) FROM coresets WHERE uid = ?", [uid], |row| row.get(0))?)
    }

    /// A few that the correlator has yet to read, those that have waited longest first.
    pub fn unread_coresets(&self) -> Result<Vec<Identity>> {
        self.query("SELECT agent, uid FROM coresets WHERE unread ORDER BY time_us LIMIT 4", [], identity)
    }

    pub fn save_coreset(&self, Identity { agent, uid }: &Identity, state: &str, unread: bool) -> Result<()> {
        let now = jiff::Timestamp::now().as_microsecond();
        self.execute("REPLACE INTO coresets VALUES (?, ?, ?, ?, ?)", params![agent, uid, now, unread, state]).map(drop)
    }
}
