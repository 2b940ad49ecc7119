//! Exports calls and their kernel events as OpenTelemetry spans.
//!
//! A thread of its own follows the store, read-only, so it sends only what is masked, and the log is its queue. The
//! daemon's thread never waits for it.

use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use prometheus::{IntCounter, IntCounterVec, IntGauge, Opts, Registry};
use sinkwatch_api::export::{self, Answer, SpanSender};
use sinkwatch_api::filter::Filter;
use sinkwatch_api::record::parse_call_name;
use sinkwatch_store::{Cursor, Store};

use crate::registry::register;

const NAME: &str = "otlp";
/// The most events, and the most ends of calls, in one request.
const PAGE: i64 = 256;
const POLL: Duration = Duration::from_millis(500);
const MAX_BACKOFF: Duration = Duration::from_secs(60);
const MAX_RETRY_AFTER: Duration = Duration::from_secs(600);

/// The daemon's end. It stores the cursor, since a second writer could make a verdict wait for the store's lock.
pub struct Exporter {
    progress: mpsc::Receiver<Cursor>,
}

impl Exporter {
    /// `reader` is a second connection to `store`.
    pub fn start(send: SpanSender, store: &Store, reader: Store, registry: &Registry) -> Result<Self> {
        // What was logged before anyone asked for an export stays on the host.
        let cursor = store.cursor(NAME)?.unwrap_or(store.extent()?[1]);
        store.save_cursor(NAME, cursor)?;
        let counter = |name, help| register(registry, IntCounter::new(name, help));
        let dropped = Opts::new("otlp_dropped_total", "Spans that were rejected, and records that expired unsent.");
        let dropped = register(registry, IntCounterVec::new(dropped, &["reason"]))?;
        let (tell, progress) = mpsc::channel();
        let worker = Worker {
            store: reader,
            send,
            cursor,
            page: PAGE,
            backoff: POLL,
            sent: counter("otlp_spans_total", "Spans that the receiver took.")?,
            failures: counter("otlp_failures_total", "Attempts to export that failed, and will be made again.")?,
            rejected: dropped.with_label_values(&["rejected"]),
            expired: dropped.with_label_values(&["expired"]),
            backlog: register(
                registry,
                IntGauge::new("otlp_backlog", "Records that the export has yet to deal with."),
            )?,
        };
        std::thread::Builder::new().name(NAME.into()).spawn(move || worker.run(&tell))?;
        Ok(Self { progress })
    }

    pub fn save_progress(&mut self, store: &Store) -> Result<()> {
        Ok(self.progress.try_iter().last().map_or(Ok(()), |cursor| store.save_cursor(NAME, cursor))?)
    }
}

struct Batch {
    records: export::Batch,
    /// Records that retention removed before they were read.
    expired: u64,
    until: Cursor,
    /// The end of the store.
    last: Cursor,
}

struct Worker {
    store: Store,
    send: SpanSender,
    cursor: Cursor,
    page: i64,
    backoff: Duration,
    sent: IntCounter,
    failures: IntCounter,
    rejected: IntCounter,
    expired: IntCounter,
    backlog: IntGauge,
}

fn distance(from: Cursor, to: Cursor) -> i64 {
    to.event - from.event + to.call_end - from.call_end
}

impl Worker {
    fn run(mut self, tell: &mpsc::Sender<Cursor>) {
        loop {
            let before = self.cursor;
            let pause = self.step().unwrap_or_else(|error| self.fail(&error));
            if self.cursor != before && tell.send(self.cursor).is_err() {
                return;
            }
            std::thread::sleep(pause);
        }
    }

    fn read(&self) -> Result<Batch> {
        let [first, last] = self.store.extent()?;
        let from =
            Cursor { event: self.cursor.event.max(first.event), call_end: self.cursor.call_end.max(first.call_end) };
        let until = Cursor {
            event: last.event.min(from.event + self.page),
            call_end: last.call_end.min(from.call_end + self.page),
        };
        let events = self.store.events(&Filter::default(), from.event, until.event)?;
        let mut calls = Vec::new();
        for call in self.store.ended_calls(from.call_end, until.call_end)? {
            let id = call.record.call.as_deref().and_then(parse_call_name);
            calls.push((call, id.map(|id| self.store.call(id)).transpose()?.flatten()));
        }
        let passed = u64::try_from(distance(self.cursor, until)).unwrap_or(0);
        let expired = passed.saturating_sub((events.len() + calls.len()) as u64);
        Ok(Batch { records: export::Batch { events, calls }, expired, until, last })
    }

    /// Deals with one batch, and returns how long to wait before the next.
    fn step(&mut self) -> Result<Duration> {
        let Batch { records, expired, until, last } = self.store.snapshot(|| self.read())?;
        self.backlog.set(distance(self.cursor, last));
        let (count, answer) = (self.send)(&records).map_err(anyhow::Error::from_boxed)?;
        let rejected = match answer {
            Answer::Taken { rejected } => rejected.min(count),
            // A smaller batch may get through.
            Answer::TooLarge if self.page > 1 => {
                self.page /= 2;
                return Ok(Duration::ZERO);
            }
            Answer::TooLarge | Answer::Invalid => count,
            Answer::Later { status, after } => {
                let pause = self.fail(&anyhow!("the receiver answered with status {status}"));
                return Ok(pause.max(after.unwrap_or_default().min(MAX_RETRY_AFTER)));
            }
        };
        if rejected + expired != 0 {
            tracing::warn!("the OTLP export has a hole: {rejected} spans were rejected, and {expired} records expired");
        }
        self.sent.inc_by(count - rejected);
        self.rejected.inc_by(rejected);
        self.expired.inc_by(expired);
        self.backlog.set(distance(until, last));
        (self.cursor, self.page, self.backoff) = (until, PAGE.min(self.page * 2), POLL);
        Ok(if until == last { POLL } else { Duration::ZERO })
    }

    /// Returns how long to wait. An outage is reported once.
    fn fail(&mut self, error: &anyhow::Error) -> Duration {
        if self.backoff == POLL {
            tracing::warn!("cannot export spans, and will keep trying: {:?}", format!("{error:#}"));
        }
        self.failures.inc();
        let pause = self.backoff;
        self.backoff = MAX_BACKOFF.min(pause * 2);
        pause
    }
}
