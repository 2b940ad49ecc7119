//! The text that each session has observed. The store has all of it; memory has the sessions in use.

use std::collections::HashMap;

use anyhow::Result;
use jiff::Timestamp;
use sinkwatch_engine::{Entry, Ledger, Moment};

use crate::store::{SessionKey, Store};

const MAX_SESSIONS: usize = 4096;
const MAX_BYTES: usize = 256 << 20;

#[derive(Default)]
pub struct Sessions {
    /// Each with the value of `clock` at its last use.
    loaded: HashMap<SessionKey, (Ledger, u64)>,
    clock: u64,
    bytes: usize,
}

impl Sessions {
    pub fn len(&self) -> usize {
        self.loaded.len()
    }

    fn load(&mut self, store: &Store, key: &SessionKey) -> Result<&mut Ledger> {
        self.make_room(key);
        self.clock += 1;
        let ledger = if self.loaded.contains_key(key) { None } else { Some(store.ledger(key)?) };
        self.bytes += ledger.as_ref().map_or(0, Ledger::bytes);
        let (ledger, used) = self.loaded.entry(key.clone()).or_insert_with(|| (ledger.unwrap_or_default(), 0));
        *used = self.clock;
        Ok(ledger)
    }

    fn make_room(&mut self, keep: &SessionKey) {
        while self.loaded.len() > MAX_SESSIONS || self.bytes > MAX_BYTES {
            let others = self.loaded.iter().filter(|(key, _)| *key != keep);
            let Some(stalest) = others.min_by_key(|(_, (_, used))| *used).map(|(key, _)| key.clone()) else { break };
            self.bytes -= self.loaded.remove(&stalest).map_or(0, |(ledger, _)| ledger.bytes());
        }
    }

    pub fn ledger(&mut self, store: &Store, key: &SessionKey) -> Result<&Ledger> {
        self.load(store, key).map(|ledger| &*ledger)
    }

    /// Returns the entry's number in its session.
    pub fn add(&mut self, store: &Store, key: &SessionKey, entry: &Entry) -> Result<u64> {
        self.load(store, key)?;
        store.save_entry(key, entry)?;
        Ok(self.note_stored(key, entry).unwrap_or_default())
    }

    /// Adds an entry that the store has already. A session that is not in memory will get it from there.
    pub fn note_stored(&mut self, key: &SessionKey, entry: &Entry) -> Option<u64> {
        let (ledger, _) = self.loaded.get_mut(key)?;
        self.bytes -= ledger.bytes();
        let number = ledger.add(entry);
        self.bytes += ledger.bytes();
        Some(number)
    }
}

/// Ages and totals must outlast a reboot, so the gate goes by the wall clock.
pub fn now() -> Moment {
    moment(Timestamp::now())
}

pub fn moment(time: Timestamp) -> Moment {
    time.as_duration().try_into().unwrap_or_default()
}
