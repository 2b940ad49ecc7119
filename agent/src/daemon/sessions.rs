//! The text that each session has observed. The store has all of it; memory has the sessions in use.

use std::collections::HashMap;

use anyhow::Result;
use sinkwatch_engine::{Labels, Ledger};

use crate::store::{SessionKey, Store};

const MAX_SESSIONS: usize = 4096;
const MAX_BYTES: usize = 128 << 20;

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

    pub fn observe(&mut self, store: &Store, key: &SessionKey, text: String, labels: Labels) -> Result<()> {
        let ledger = self.load(store, key)?;
        let before = ledger.bytes();
        store.save_observation(key, &labels, &text)?;
        ledger.observe(text, labels);
        let after = ledger.bytes();
        self.bytes = self.bytes + after - before;
        Ok(())
    }
}
