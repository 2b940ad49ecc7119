//! Sends events, checkpoints, fingerprints and heartbeats to the fleet, and takes in the fingerprints of other hosts.
//!
//! The store is the only queue, so what a host cannot send waits there. Each of these is a task that no call waits for.

use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, bail};
use serde_json::value::{RawValue, to_raw_value};
use sinkwatch_api::filter::Filter;
use sinkwatch_api::fleet::link::{Done, Job, MAX_PAYLOAD, Stream};
use sinkwatch_api::record::{Details, EventPage, Record};
use sinkwatch_store::Store;
use tokio::task::spawn_local;
use tokio::time::{sleep, timeout};

use crate::daemon::Shared;
use crate::fleet::{CHECKPOINT_SENT, EVENTS_SENT, FINGERPRINTS_READ, Fleet};
use crate::threads::aside;

const POLL: Duration = Duration::from_millis(250);
const RETRY: Duration = Duration::from_secs(1);
const HEARTBEAT: Duration = Duration::from_secs(10);
/// A batch ends with the event that takes it past this.
const BATCH_BYTES: usize = 128 << 10;
const FINGERPRINTS_AT_ONCE: u32 = 16;

struct Batch {
    /// The same for the same events, also if a restored log has used their ids before.
    id: String,
    payload: Box<RawValue>,
    /// Events that retention has removed.
    expired: u64,
    until: i64,
}

/// `mark` stands in the place of the machine's name.
fn read_batch(store: &Store, after: i64, mark: Option<&str>) -> Result<Batch> {
    let EventPage { mut until, events, .. } = store.event_page(&Filter::default(), after)?;
    let (mut lines, mut bytes, mut id) = (Vec::new(), 0, String::new());
    for mut event in events {
        event.host = mark.map_or(event.host, str::to_owned);
        let mut line = to_raw_value(&event)?;
        let (number, time) = (event.id.unwrap_or(until), event.time);
        if line.get().len() > MAX_PAYLOAD - BATCH_BYTES {
            line = to_raw_value(&Record { details: Details { truncated: true, ..Details::default() }, ..event })?;
        }
        (bytes, id) = (bytes + line.get().len() + 1, format!("{after} {number} {time}"));
        lines.push(line);
        if bytes >= BATCH_BYTES {
            until = number;
            break;
        }
    }
    let expired = (until - after).cast_unsigned().saturating_sub(lines.len() as u64);
    Ok(Batch { id, payload: to_raw_value(&lines)?, expired, until })
}

struct Outbox {
    fleet: Rc<Fleet>,
    shared: Shared,
    store: Rc<Store>,
    reader: Arc<Mutex<Store>>,
}

pub fn start(fleet: &Rc<Fleet>, shared: &Shared, reader: Store) {
    let store = Rc::clone(&shared.borrow().state.cx.store);
    let outbox = Outbox { fleet: Rc::clone(fleet), shared: Rc::clone(shared), store, reader: Arc::new(reader.into()) };
    spawn_local(async move {
        let (mut sent, mut signed) = (None, None);
        tokio::join!(
            outbox.repeat("send events", async || outbox.send_events(&mut sent).await),
            outbox.repeat("send a checkpoint", async || outbox.send_checkpoint(&mut signed).await),
            outbox.repeat("send a heartbeat", async || outbox.send_heartbeat().await),
            outbox.repeat("share fingerprints", async || outbox.share_fingerprints().await),
            outbox.repeat("read other hosts' fingerprints", async || outbox.read_fingerprints().await),
        )
    });
}

impl Outbox {
    /// For ever. Only a failure that outlasts an election is reported, and only once.
    async fn repeat(&self, what: &str, mut step: impl AsyncFnMut() -> Result<()>) {
        let mut failures = 0_u32;
        loop {
            let Err(error) = step().await else {
                failures = 0;
                continue;
            };
            failures = failures.saturating_add(self.fleet.link.is_connected.get().into());
            if failures == 8 {
                tracing::warn!("cannot {what}, and will keep trying: {error:#}");
                failures += 1;
            }
            sleep(RETRY).await;
        }
    }

    async fn send(&self, stream: Stream, id: Option<String>, payload: Box<RawValue>) -> Result<()> {
        self.fleet.link.submit(Job::Store { stream, id, payload }).await?;
        // What the caller stores next must not join the commit that requests share.
        self.store.catch_up();
        Ok(())
    }

    /// `sent` is the last id that the fleet has. It is ahead of the store's while that cannot be written.
    async fn send_events(&self, sent: &mut Option<i64>) -> Result<()> {
        let after = sent.map_or_else(|| self.store.fleet_value(EVENTS_SENT).map(Option::unwrap_or_default), Ok)?;
        let last = self.store.last_event()?;
        *sent = Some(after);
        self.fleet.metrics.backlog.set((last - after).max(0));
        if last > after && self.fleet.link.is_connected.get() {
            let (reader, mark) = (Arc::clone(&self.reader), self.fleet.twin.mark());
            let read =
                move || read_batch(&reader.lock().unwrap_or_else(PoisonError::into_inner), after, mark.as_deref());
            let Batch { id, payload, expired, until } = aside(read).await??;
            if !id.is_empty() {
                self.send(Stream::Events, Some(id), payload).await?;
            }
            *sent = Some(until);
            self.fleet.metrics.expired.inc_by(expired);
            self.fleet.metrics.backlog.set((last - until).max(0));
            self.store.save_fleet_value(EVENTS_SENT, &until)?;
            if (after + 1..last).contains(&until) {
                return Ok(());
            }
        }
        sleep(POLL).await;
        Ok(())
    }

    /// `signed` is the id of the record that the last one covers.
    async fn send_checkpoint(&self, signed: &mut Option<i64>) -> Result<()> {
        if let Some((id, line)) = self.store.latest_checkpoint()?.filter(|(id, _)| *signed != Some(*id)) {
            // If a power cut took records that the fleet has a checkpoint of, the log would look cut short.
            if self.store.fleet_value(CHECKPOINT_SENT)? != Some(id) {
                self.store.durably(|| self.store.save_fleet_value(CHECKPOINT_SENT, &id))?;
            }
            self.send(Stream::Checkpoints, Some(line.clone()), RawValue::from_string(line)?).await?;
            *signed = Some(id);
        }
        sleep(RETRY).await;
        Ok(())
    }

    async fn send_heartbeat(&self) -> Result<()> {
        let health = self.fleet.health(&self.shared.borrow().state.cx);
        self.send(Stream::Heartbeats, None, to_raw_value(&health)?).await?;
        sleep(RETRY).await;
        let _ = timeout(HEARTBEAT - RETRY, self.fleet.changed.notified()).await;
        Ok(())
    }

    async fn share_fingerprints(&self) -> Result<()> {
        let (places, list): (Vec<_>, Vec<_>) = self.store.unshared(FINGERPRINTS_AT_ONCE)?.into_iter().unzip();
        let Some(&last) = places.last() else {
            self.fleet.unshared.notified().await;
            return Ok(());
        };
        self.send(Stream::Fingerprints, None, to_raw_value(&list)?).await?;
        Ok(self.store.mark_shared(last)?)
    }

    async fn read_fingerprints(&self) -> Result<()> {
        // They stay in the fleet for a policy that looks for findings.
        if !self.shared.borrow().state.cx.rules.policy.detects() {
            sleep(POLL).await;
            return Ok(());
        }
        let after = self.store.fleet_value(FINGERPRINTS_READ)?.unwrap_or(0);
        let Done::Fingerprints { until, found } = self.fleet.link.submit(Job::FetchFingerprints { after }).await?
        else {
            bail!("the answer is to another job")
        };
        if until != after {
            self.store.catch_up();
            let state = &mut self.shared.borrow_mut().state;
            state.gate.findings.adopt(&state.cx.rules.policy, found);
            self.store.save_fleet_value(FINGERPRINTS_READ, &until)?;
        }
        Ok(())
    }
}
