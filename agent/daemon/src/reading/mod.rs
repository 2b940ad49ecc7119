//! Feeds the reader from the store, a batch at a time, and stores and logs what it sends back.
//!
//! Nothing here is on the way of a tool call. The store is the queue: states, alerts and the cursor are committed
//! together, so each text is taken in once, whatever fails in between.

mod config;
mod metrics;
mod process;

use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use sinkwatch_api::reader::{Alert, Citation, Done, Ground, Job, MAX_CITED, Setup, bounded};
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_engine::Verdict;
use sinkwatch_engine::coreset::Fragment;
use sinkwatch_gate::sessions::Sessions;
use sinkwatch_store::coresets::{Backlog, Cursor, Identity};

pub use self::config::ReaderConfig;
use self::metrics::ReaderMetrics;
use self::process::Outcome;
use crate::context::Context;

/// A process that is not enrolled chooses its name, and each name costs a state.
const MAX_AGENTS_PER_USER: u32 = 256;
/// One for each ground.
const MAX_ALERTS: usize = 2;

pub struct Reading {
    submit: Sender<Vec<Job>>,
    outcomes: Receiver<Outcome>,
    interval: Duration,
    cursor: Cursor,
    due: Instant,
    /// The last batch left a backlog, so the next does not wait until it is due.
    behind: bool,
    sent: Option<Batch>,
    metrics: ReaderMetrics,
}

struct Batch {
    /// Whose each job is.
    owners: Vec<Identity>,
    until: Cursor,
    more: bool,
    skipped: usize,
}

impl Reading {
    pub fn start(interval: Duration, setup: Setup, cx: &Context) -> Result<Self> {
        let (submit, outcomes) = process::start(std::sync::Arc::clone(&cx.root), setup)?;
        let (cursor, metrics) = (cx.store.reader_cursor()?, ReaderMetrics::new(&cx.metrics.registry)?);
        Ok(Self { submit, outcomes, interval, cursor, due: Instant::now(), behind: false, sent: None, metrics })
    }

    pub fn tend(&mut self, cx: &Context, sessions: &Sessions) -> Result<()> {
        self.collect_batch(cx).and_then(|()| self.send_batch(cx, sessions))
    }

    fn send_batch(&mut self, cx: &Context, sessions: &Sessions) -> Result<()> {
        let is_due = Instant::now() >= self.due;
        if self.sent.is_some() || !(is_due || std::mem::take(&mut self.behind)) {
            return Ok(());
        }
        let Backlog { mut texts, until, more } = cx.store.backlog(self.cursor, &sessions.unfinished_keys())?;
        if is_due {
            self.due = Instant::now() + self.interval;
            for identity in cx.store.unread_coresets()? {
                texts.entry(identity).or_default();
            }
        }
        let (mut jobs, mut batch) = (Vec::new(), Batch { owners: Vec::new(), until, more, skipped: 0 });
        for (identity, texts) in texts {
            let state = cx.store.coreset(&identity)?;
            if state.is_none() && cx.store.count_coresets(identity.uid)? >= MAX_AGENTS_PER_USER {
                batch.skipped += texts.iter().flat_map(Fragment::pieces).count();
                continue;
            }
            let purpose = cx.rules.policy.agent_purpose(&identity.agent).map(str::to_owned);
            jobs.push(Job { state, purpose, texts, correlate: is_due });
            batch.owners.push(identity);
        }
        if !jobs.is_empty() || until != self.cursor {
            self.submit.send(jobs).ok().context("its thread has ended")?;
            self.sent = Some(batch);
        }
        Ok(())
    }

    fn collect_batch(&mut self, cx: &Context) -> Result<()> {
        let Some((outcome, batch)) = self.outcomes.try_recv().ok().and_then(|it| Some((it, self.sent.take()?))) else {
            return Ok(());
        };
        self.behind = false;
        let Ok(answers) = outcome.inspect_err(|trouble| self.metrics.count_trouble(trouble)) else { return Ok(()) };
        let owned = || batch.owners.iter().zip(&answers);
        let lines: Vec<_> = owned().flat_map(|(owner, done)| log_lines(owner, done)).collect();
        cx.store.transaction(|| {
            owned().try_for_each(|(owner, done)| cx.store.save_coreset(owner, &done.state, done.unread))?;
            lines.iter().try_for_each(|line| cx.store.append(line))?;
            cx.store.move_reader_cursor(batch.until)
        })?;
        (self.cursor, self.behind) = (batch.until, batch.more);
        cx.log.stored(lines);
        self.metrics.count_batch(&answers);
        self.metrics.skipped.inc_by(batch.skipped as u64);
        Ok(())
    }
}

/// The reader is not trusted: it chooses neither the agent nor the verdict, and all its text is cut to size here.
fn log_lines(owner: &Identity, done: &Done) -> impl Iterator<Item = Record> {
    let line = |op, target: &str| {
        let mut line = Record::new(Kind::Reader, op, bounded(target));
        (line.agent, line.details.uid) = (Some(owner.agent.clone()), Some(owner.uid));
        line.details.owner = Some(owner.uid);
        line
    };
    let quote = |Citation { number, session, source, call, text }: &Citation| Citation {
        number: *number,
        session: bounded(session),
        source: bounded(source),
        call: call.as_deref().map(bounded),
        text: bounded(text),
    };
    let alerts = done.alerts.iter().take(MAX_ALERTS).map(move |Alert { ground, reason, cited }| {
        let op = match ground {
            Ground::Outlier => "outlier",
            Ground::Correlator => "correlate",
        };
        let numbers: Vec<_> = cited.iter().map(|it| format!("#{}", it.number)).collect();
        let mut line = line(op, &numbers.join(" "));
        (line.verdict, line.reason) = (Verdict::Alert, Some(bounded(reason)));
        line.details.fragments = cited.iter().take(MAX_CITED).map(quote).collect();
        line
    });
    done.was_in.iter().map(move |space| line("reset", space)).chain(alerts)
}
