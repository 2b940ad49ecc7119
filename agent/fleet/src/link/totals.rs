//! Changes a fleet's totals by compare-and-swap, so that two hosts cannot both spend what is left.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, Ordering};

use sinkwatch_api::fleet::link::{Done, RESERVE_WITHIN};
use sinkwatch_api::outcomes::{moment, now};
use sinkwatch_engine::{Excess, Spend};
use tokio::sync::{Mutex, Semaphore};
use tokio::time::{sleep, timeout};

use super::ledger::Ledger;
use super::{Link, RETRY};
use crate::connection::jitter;
use crate::error::{Error, Result};
use crate::jetstream::{Condition, patiently};
use crate::keys;
use crate::streams::Stream;

/// A host's changes to one total take turns, or they would only defeat each other.
pub struct Turns {
    hasher: RandomState,
    locks: [Mutex<()>; 32],
    /// Bounds the memory of the charges and refunds that wait for the fleet to come back.
    waiting: Semaphore,
}

impl Default for Turns {
    fn default() -> Self {
        Self { hasher: RandomState::new(), locks: Default::default(), waiting: Semaphore::new(16_384) }
    }
}

impl Turns {
    fn of(&self, spend: &Spend) -> &Mutex<()> {
        &self.locks[usize::from(self.hasher.hash_one(&spend.account).to_le_bytes()[0]) % self.locks.len()]
    }
}

impl Link {
    /// When all servers of a cluster of nats-server 2.9 are killed at once, they can come back with a total as it was
    /// before its last write. So there a write counts only once another has followed it, be that a mere copy.
    async fn write(&self, subject: &str, payload: Vec<u8>, last: u64) -> Result<()> {
        let store = |payload, last| self.jetstream.store(Stream::Totals, subject, payload, Condition::After(last));
        let is_old = self.jetstream.connection.client.server_info().version.starts_with("2.9.");
        let written = store(payload.clone(), last).await?;
        if !is_old || self.credentials.nats.replicas == 1 {
            return Ok(());
        }
        match store(payload, written).await {
            Ok(_) | Err(Error::Conflict) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// `change` says whether there is anything to write. A write whose answer is lost may have been made, so `change`
    /// must look whether it has.
    async fn update<T>(&self, spend: &Spend, change: impl Fn(&mut Ledger) -> (bool, T)) -> Result<T> {
        let key = &self.credentials.shared_key;
        let name = keys::derive(key, &serde_json::to_string(&spend.account)?);
        let subject = format!("sinkwatch.{}.{}", Stream::Totals.topic(), hex::encode(&name.0[..16]));
        let has_written = AtomicBool::new(false);
        let attempt = || async {
            let (mut ledger, last) = match self.jetstream.last(Stream::Totals, &subject).await {
                Err(Error::NoStream(_)) => return self.create(Stream::Totals).await.and(Err(Error::Conflict)),
                Err(error) => return Err(error),
                Ok(None) => (Ledger::default(), 0),
                Ok(Some(mut stored)) => {
                    let text = keys::decrypt(key, &subject, &mut stored.payload);
                    let ledger = text.and_then(|it| serde_json::from_slice::<Ledger>(it).ok());
                    let mut ledger = ledger.ok_or(Error::Corrupt("a total"))?;
                    // A host whose clock is ahead must not expire amounts for the others.
                    ledger.expire(now().min(moment(stored.time)));
                    (ledger, stored.sequence)
                }
            };
            let (is_changed, outcome) = change(&mut ledger);
            // A write that may have been made is made again, so that it too gets its copy.
            if is_changed || has_written.load(Ordering::Relaxed) {
                has_written.store(true, Ordering::Relaxed);
                let payload = keys::encrypt(key, &subject, serde_json::to_vec(&ledger)?)?;
                self.write(&subject, payload, last).await?;
            }
            Ok(outcome)
        };
        let in_turn = async {
            let _turn = self.turns.of(spend).lock().await;
            patiently(RESERVE_WITHIN, attempt).await
        };
        timeout(RESERVE_WITHIN, in_turn).await.unwrap_or(Err(Error::Unavailable))
    }

    pub(super) async fn reserve(&self, spend: &Spend, limit: f64) -> Result<Done> {
        let reserve = |ledger: &mut Ledger| {
            let was_taken = ledger.has(spend);
            ledger.remove(spend);
            let used = ledger.sum(now());
            let taken = !Excess { limit, used, amount: spend.amount }.is_over();
            if taken {
                ledger.add(spend, now());
            }
            (taken != was_taken, Done::Reserved { used, taken })
        };
        self.update(spend, reserve).await
    }

    pub(super) async fn charge(&self, spend: &Spend) {
        self.insist(spend, |ledger| (!ledger.has(spend)).then(|| ledger.add(spend, now())).is_some()).await;
    }

    pub(super) async fn refund(&self, spend: &Spend) {
        self.insist(spend, |ledger| ledger.has(spend).then(|| ledger.remove(spend)).is_some()).await;
    }

    async fn insist(&self, spend: &Spend, change: impl Fn(&mut Ledger) -> bool) {
        let Ok(_room) = self.turns.waiting.try_acquire() else { return };
        while now() < spend.until && self.update(spend, |ledger| (change(ledger), ())).await.is_err() {
            sleep(jitter(RETRY)).await;
        }
    }
}
