//! Signs checkpoints of the log, and keeps the store within its retention.

use std::time::{Duration, Instant};

use sinkwatch_api::record::SessionKey;
use sinkwatch_common::state::CallId;
use sinkwatch_gate::sessions::Sessions;
use sinkwatch_store::audit::checkpoint::Key;
use sinkwatch_store::audit::retention::{Retention, remove_records};
use sinkwatch_store::{Result, Store};

use crate::calls::LiveCalls;
use crate::text_usage::TextUsage;

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);
const BETWEEN_PASSES: Duration = Duration::from_secs(60);
/// For removing, in each tick.
const BUDGET: Duration = Duration::from_millis(50);
/// For counting text, which is always to be done.
const COUNTING_BUDGET: Duration = Duration::from_millis(4);

pub struct Auditor {
    key: Key,
    retention: Retention,
    text: TextUsage,
    /// Those whose text is to go, the first last.
    doomed: Vec<SessionKey>,
    next_checkpoint: Instant,
    /// The last entry whose session was looked at.
    cursor: i64,
    /// When that pass caught up. Records are removed only then, so the next must wait, however long this one took.
    caught_up: Option<Instant>,
}

impl Auditor {
    pub fn start(key: Key, retention: Retention, store: &Store) -> Result<Self> {
        store.complete_chain()?;
        let (text, doomed) = Default::default();
        Ok(Self { key, retention, text, doomed, next_checkpoint: Instant::now(), cursor: 0, caught_up: None })
    }

    pub(crate) fn sign_checkpoint(&mut self, store: &Store) -> Result<()> {
        self.next_checkpoint = Instant::now() + CHECKPOINT_INTERVAL;
        store.save_checkpoint(&self.key.sign(store.last_link()?, false))
    }

    pub(crate) fn tend(&mut self, store: &Store, sessions: &mut Sessions, live: &LiveCalls) -> Result<()> {
        let (start, mut is_behind) = (Instant::now(), self.retention.text_quotas().is_some());
        while is_behind && start.elapsed() < COUNTING_BUDGET {
            is_behind = self.text.catch_up(store)?;
        }
        // Removal comes first: it may be what makes room for a checkpoint.
        while start.elapsed() < BUDGET && self.remove_some(store, sessions, live, is_behind)? {}
        if self.caught_up.take_if(|since| since.elapsed() >= BETWEEN_PASSES).is_some() {
            self.cursor = 0;
        }
        if Instant::now() >= self.next_checkpoint {
            self.sign_checkpoint(store)?;
        }
        Ok(())
    }

    /// False if nothing is left to do. `is_behind` says that some text is not counted yet.
    fn remove_some(
        &mut self,
        store: &Store,
        sessions: &mut Sessions,
        live: &LiveCalls,
        is_behind: bool,
    ) -> Result<bool> {
        if let Some(quotas) = self.retention.text_quotas().filter(|_| self.doomed.is_empty())
            && let Some(found) = self.text.beyond(store, quotas)?
        {
            self.doomed = found.into_iter().rev().collect();
            return Ok(true);
        }
        if let Some(session) = self.doomed.pop() {
            self.text.forget(store, &session)?;
            sessions.unload(&session);
            return Ok(true);
        }
        // Text that is not counted must not be taken for the log.
        let text = if is_behind { store.bytes()? } else { self.text.bytes() };
        let Some(cutoffs) = self.retention.cutoffs(store, text)? else { return Ok(false) };
        if let Some((entry, idle)) = store.next_idle_session(self.cursor, cutoffs.aged)? {
            self.cursor = entry;
            self.doomed.extend(idle);
            return Ok(true);
        }
        self.caught_up.get_or_insert_with(Instant::now);
        let is_live = |call: CallId| live.get(call).is_some();
        Ok(remove_records(store, &self.key, &cutoffs, is_live)? != 0)
    }
}
