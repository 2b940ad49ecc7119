//! Signs checkpoints of the log, and keeps the store within its retention.

use std::time::{Duration, Instant};

use anyhow::Result;
use sinkwatch_common::state::CallId;

use super::Daemon;
use crate::audit::checkpoint::Key;
use crate::audit::retention::remove_records;
use crate::home::Home;
use crate::store::Store;

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);
const BETWEEN_PASSES: Duration = Duration::from_secs(60);
/// For removing, in each tick.
const BUDGET: Duration = Duration::from_millis(50);

pub struct Auditor {
    key: Key,
    next_checkpoint: Instant,
    /// The last entry whose session was looked at.
    cursor: i64,
    /// When that pass caught up. Records are removed only then, so the next must wait, however long this one took.
    caught_up: Option<Instant>,
}

impl Auditor {
    pub fn start(home: &Home, store: &Store) -> Result<Self> {
        store.complete_chain()?;
        Ok(Self {
            key: Key::load_or_create(&home.audit_key())?,
            next_checkpoint: Instant::now(),
            cursor: 0,
            caught_up: None,
        })
    }
}

impl Daemon {
    pub(super) fn sign_checkpoint(&mut self) -> Result<()> {
        self.auditor.next_checkpoint = Instant::now() + CHECKPOINT_INTERVAL;
        self.store.save_checkpoint(&self.auditor.key.sign(self.store.last_link()?, false))
    }

    pub(super) fn tend_log(&mut self) -> Result<()> {
        let deadline = Instant::now() + BUDGET;
        // Removal comes first: it may be what makes room for a checkpoint.
        while Instant::now() < deadline && self.remove_some()? {}
        if self.auditor.caught_up.take_if(|since| since.elapsed() >= BETWEEN_PASSES).is_some() {
            self.auditor.cursor = 0;
        }
        if Instant::now() >= self.auditor.next_checkpoint {
            self.sign_checkpoint()?;
        }
        Ok(())
    }

    /// False if nothing is left to do.
    fn remove_some(&mut self) -> Result<bool> {
        let Some(cutoffs) = self.config.retention.cutoffs(&self.store)? else { return Ok(false) };
        let forget = || self.store.forget_session(self.auditor.cursor, cutoffs.sessions);
        if let Some((entry, forgotten)) = self.store.transaction(forget)? {
            self.auditor.cursor = entry;
            forgotten.iter().for_each(|session| self.sessions.unload(session));
            return Ok(true);
        }
        self.auditor.caught_up.get_or_insert_with(Instant::now);
        let is_live = |call: CallId| self.live.calls.contains_key(&call);
        Ok(remove_records(&self.store, &self.auditor.key, cutoffs.records, is_live)? != 0)
    }
}
