//! Writing and reading the event log.

use std::sync::LazyLock;

use jiff::Timestamp;
use rusqlite::params;
use sinkwatch_api::filter::Filter;
use sinkwatch_api::record::{EventPage, Kind, Record};

use crate::error::Result;
use crate::{Store, json};

/// A page ends once it has looked at this many ids, or holds this much.
const PAGE_IDS: i64 = 1 << 16;
const PAGE_BYTES: usize = 1 << 20;
/// Ids read at once.
const STEP: i64 = 512;
const KEPT_PER_PAGE: i64 = 64;
/// Starting a statement costs more than adding a row to it.
const ROWS_AT_ONCE: usize = 16;
/// With the columns of `events`.
const KEPT_DENIALS: &str = "(SELECT id, time_us, record, record ->> 'kind' AS kind, record ->> 'agent' AS agent,
    record ->> 'session' AS session, record ->> 'call' AS call, record ->> 'verdict' AS verdict FROM kept_denials)";

pub(crate) fn record(row: &rusqlite::Row) -> Result<Record> {
    Ok(Record { id: Some(row.get(0)?), ..json(row, 1)? })
}

impl Store {
    pub fn append(&self, record: &Record) -> Result<()> {
        self.append_all(std::slice::from_ref(record))
    }

    /// The one way into the log, and so into every export: it masks the records, and chains them. Their ids follow each
    /// other.
    pub fn append_all(&self, records: &[Record]) -> Result<()> {
        const INSERT: &str =
            "INSERT INTO events (id, time_us, kind, agent, session, call, verdict, record, hash) VALUES ";
        const ROW: &str = "(?, ?, ?, ?, ?, ?, ?, ?, ?)";
        static STATEMENTS: LazyLock<[String; 2]> =
            LazyLock::new(|| [1, ROWS_AT_ONCE].map(|rows| INSERT.to_owned() + &vec![ROW; rows].join(",")));
        let (many, rest) = records.split_at(records.len() / ROWS_AT_ONCE * ROWS_AT_ONCE);
        self.transaction(|| {
            for rows in many.chunks(ROWS_AT_ONCE).chain(rest.chunks(1)) {
                let (mut link, mut column) = (self.head()?, 0);
                let mut insert = self.db.prepare_cached(&STATEMENTS[usize::from(rows.len() != 1)])?;
                for record @ Record { time, kind, agent, session, call, verdict, .. } in rows {
                    let (line, time) = (self.spell_record(record)?, time.as_microsecond());
                    link = link.then(link.id + 1, line.as_bytes());
                    let (kind, verdict) = (kind.as_str(), verdict.as_str());
                    for value in params![link.id, time, kind, agent, session, call, verdict, line, link.hash] {
                        column += 1;
                        insert.raw_bind_parameter(column, value)?;
                    }
                }
                insert.raw_execute()?;
                self.head.set(Some(link));
            }
            Ok(())
        })
    }

    /// The id before the oldest event's, whoever owns that.
    pub fn before_first_event(&self) -> Result<i64> {
        Ok(self.db.query_row("SELECT coalesce(min(id) - 1, 0) FROM main.events", [], |row| row.get(0))?)
    }

    pub fn last_event(&self) -> Result<i64> {
        Ok(self.db.query_row("SELECT coalesce(max(id), 0) FROM main.events", [], |row| row.get(0))?)
    }

    /// The next events after the id `after`. No read stays open between pages, as that would keep the write-ahead log
    /// from being reused.
    pub fn event_page(&self, filter: &Filter, after: i64) -> Result<EventPage> {
        self.snapshot(|| {
            let (from, last) = (self.before_first_event()?.max(after), self.last_event()?);
            let (mut page, mut bytes) = (EventPage { from, until: from, last, events: Vec::new() }, 0);
            if after < from {
                page.events = self.select(KEPT_DENIALS, filter, after, from, KEPT_PER_PAGE)?;
                if let Some(until) = page.events.last().and_then(|it| it.id) {
                    return Ok(EventPage { until, ..page });
                }
            }
            while page.until < last && page.until - from < PAGE_IDS {
                let until = last.min(page.until + STEP);
                for event in self.events(filter, page.until, until)? {
                    bytes += serde_json::to_vec(&event)?.len();
                    page.until = event.id.unwrap_or(until);
                    page.events.push(event);
                    if bytes >= PAGE_BYTES {
                        return Ok(page);
                    }
                }
                page.until = until;
            }
            Ok(page)
        })
    }

    /// Those with an id above `after`, up to and including `until`.
    pub fn events(&self, filter: &Filter, after: i64, until: i64) -> Result<Vec<Record>> {
        self.select("events", filter, after, until, i64::MAX)
    }

    fn select(&self, table: &str, filter: &Filter, after: i64, until: i64, limit: i64) -> Result<Vec<Record>> {
        let Filter { agent, session, call, tool, rule, .. } = filter;
        let [since, before] = [filter.since, filter.until].map(|time| time.map(Timestamp::as_microsecond));
        let verdicts = (!filter.verdict.is_empty()).then(|| serde_json::to_string(&filter.verdict)).transpose()?;
        self.query(
            &format!(
                "SELECT id, record FROM {table} WHERE id > ?1 AND id <= ?2
             AND (?3 IS NULL OR agent = ?3) AND (?4 IS NULL OR session = ?4)
             AND (?5 IS NULL OR call = ?5) AND (?6 IS NULL OR kind = ?6)
             AND (?7 IS NULL OR time_us >= ?7) AND (?8 IS NULL OR time_us < ?8)
             AND (?9 IS NULL OR verdict IN (SELECT value FROM json_each(?9)))
             AND (?10 IS NULL OR record ->> 'tool' = ?10)
             AND (?11 IS NULL OR ?11 IN (record ->> 'rule', record ->> 'would_rule')
                  OR ?11 IN (SELECT value FROM json_each(record, '$.violated')))
             ORDER BY id LIMIT {limit}"
            ),
            params![
                after,
                until,
                agent,
                session,
                call,
                filter.kind.map(Kind::as_str),
                since,
                before,
                verdicts,
                tool,
                rule
            ],
            record,
        )
    }

    /// In the order of the log. It is searched from its end, so an old log costs nothing.
    pub fn each_violation_since(&self, since: Timestamp, mut visit: impl FnMut(Record)) -> Result<()> {
        // The kernel's events are logged late, but the daemon's own are in order of time.
        let sql = "SELECT id, record FROM events
               WHERE id > coalesce((SELECT id FROM events WHERE time_us < ?1 AND kind IN ('call', 'policy') ORDER BY id DESC LIMIT 1), 0)
               AND time_us >= ?1 AND verdict NOT IN ('allow', 'alert') ORDER BY id";
        let mut statement = self.db.prepare(sql)?;
        statement.query_and_then([since.as_microsecond()], record)?.try_for_each(|record| record.map(&mut visit))
    }

    /// Those that have ever been enrolled or made a call, as far as the log goes back.
    pub fn agent_names(&self) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT agent FROM events WHERE agent IS NOT NULL AND kind != 'switch'";
        self.query(sql, [], |row| Ok(row.get(0)?))
    }

    /// The first things that the kernel refused a call, less those that its programs get round by themselves.
    pub fn denials(&self, call: &str) -> Result<Vec<Record>> {
        self.query(
            "SELECT id, record FROM events WHERE call = ? AND verdict IN ('block', 'kill')
             AND kind NOT IN ('call', 'switch', 'approval') AND record ->> 'rule' IS NOT 'guard:lookup-service' ORDER BY id LIMIT 64",
            [call],
            record,
        )
    }
}
