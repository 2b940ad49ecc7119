//! Feeds the reader from the store, a batch at a time, and stores and logs what it sends back.
//!
//! Nothing here is on the way of a tool call. The store is the queue: states, alerts and the cursor are committed
//! together, so each text is taken in once, whatever fails in between.

mod metrics;
mod process;

use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use prometheus::Registry;
use sinkwatch_engine::Verdict;
use sinkwatch_engine::coreset::Fragment;

use self::metrics::ReaderMetrics;
use self::process::Outcome;
use super::Daemon;
use crate::reader::config::ReaderConfig;
use crate::reader::wire::{Alert, Citation, Done, Ground, Job, MAX_CITED, bounded};
use crate::store::coresets::{Backlog, Cursor, Identity};
use crate::store::{Kind, Record, Store};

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
    pub fn start(config: &ReaderConfig, store: &Store, registry: &Registry) -> Result<Self> {
        let (interval, due) = (config.interval()?, Instant::now());
        let (submit, outcomes) = process::start(config.uid()?, config.setup()?)?;
        let (cursor, metrics) = (store.reader_cursor()?, ReaderMetrics::new(registry)?);
        Ok(Self { submit, outcomes, interval, cursor, due, behind: false, sent: None, metrics })
    }
}

impl Daemon {
    pub(super) fn tend_reader(&mut self) -> Result<()> {
        let Some(mut reading) = self.reading.take() else { return Ok(()) };
        let tended = self.collect_batch(&mut reading).and_then(|()| self.send_batch(&mut reading));
        self.reading = Some(reading);
        tended
    }

    fn send_batch(&self, reading: &mut Reading) -> Result<()> {
        let is_due = Instant::now() >= reading.due;
        if reading.sent.is_some() || !(is_due || std::mem::take(&mut reading.behind)) {
            return Ok(());
        }
        let Backlog { mut texts, until, more } = self.store.backlog(reading.cursor)?;
        if is_due {
            reading.due = Instant::now() + reading.interval;
            for identity in self.store.unread_coresets()? {
                texts.entry(identity).or_default();
            }
        }
        let (mut jobs, mut batch) = (Vec::new(), Batch { owners: Vec::new(), until, more, skipped: 0 });
        for (identity, texts) in texts {
            let state = self.store.coreset(&identity)?;
            if state.is_none() && self.store.count_coresets(identity.uid)? >= MAX_AGENTS_PER_USER {
                batch.skipped += texts.iter().flat_map(Fragment::pieces).count();
                continue;
            }
            let purpose = self.rules.policy.agent_purpose(&identity.agent).map(str::to_owned);
            jobs.push(Job { state, purpose, texts, correlate: is_due });
            batch.owners.push(identity);
        }
        if !jobs.is_empty() || until != reading.cursor {
            reading.submit.send(jobs).ok().context("its thread has ended")?;
            reading.sent = Some(batch);
        }
        Ok(())
    }

    fn collect_batch(&mut self, reading: &mut Reading) -> Result<()> {
        let Some((outcome, batch)) = reading.outcomes.try_recv().ok().and_then(|it| Some((it, reading.sent.take()?)))
        else {
            return Ok(());
        };
        reading.behind = false;
        let Ok(answers) = outcome.inspect_err(|trouble| reading.metrics.count_trouble(trouble)) else { return Ok(()) };
        let owned = || batch.owners.iter().zip(&answers);
        let lines: Vec<_> = owned().flat_map(|(owner, done)| log_lines(owner, done)).collect();
        self.store.transaction(|| {
            owned().try_for_each(|(owner, done)| self.store.save_coreset(owner, &done.state, done.unread))?;
            lines.iter().try_for_each(|line| self.store.append(line))?;
            self.store.move_reader_cursor(batch.until)
        })?;
        (reading.cursor, reading.behind) = (batch.until, batch.more);
        lines.iter().for_each(|line| self.account(line));
        reading.metrics.count_batch(&answers);
        reading.metrics.skipped.inc_by(batch.skipped as u64);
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
