//! The text that each session has observed. The store has all of it; memory has the sessions in use.

use std::collections::hash_map::Entry as Slot;
use std::collections::{HashMap, HashSet};

use anyhow::Result;
use jiff::Timestamp;
use sha2::{Digest, Sha256};
use sinkwatch_engine::{Entry, Label, Labels, Ledger, Moment, Observed};

pub use crate::store::moment;
use crate::store::{SessionKey, Store};

const MAX_SESSIONS: usize = 4096;
const MAX_BYTES: usize = 256 << 20;

#[derive(Default)]
struct Session {
    ledger: Ledger,
    /// The digest of each text, with each of its labels.
    texts: HashSet<([u8; 16], Label)>,
    /// The value of `clock` at its last use.
    used: u64,
}

fn digest(text: &str) -> [u8; 16] {
    bytemuck::pod_read_unaligned(&Sha256::digest(text)[..16])
}

impl Session {
    fn add(&mut self, entry: &Entry) -> u64 {
        if let Entry::Observed(Observed { text, labelling, .. }) = entry {
            let digest = digest(text);
            self.texts.extend(labelling.all().into_iter().map(|label| (digest, label)));
        }
        self.ledger.add(entry)
    }

    fn bytes(&self) -> usize {
        self.ledger.bytes() + self.texts.capacity() * size_of::<([u8; 16], Label)>()
    }
}

#[derive(Default)]
pub struct Sessions {
    loaded: HashMap<SessionKey, Session>,
    clock: u64,
    bytes: usize,
}

impl Sessions {
    pub fn len(&self) -> usize {
        self.loaded.len()
    }

    fn load(&mut self, store: &Store, key: &SessionKey) -> Result<&Session> {
        self.make_room(key);
        self.clock += 1;
        let session = match self.loaded.entry(key.clone()) {
            Slot::Occupied(slot) => slot.into_mut(),
            Slot::Vacant(slot) => {
                let mut session = Session::default();
                store.each_entry(key, |entry| _ = session.add(&entry))?;
                self.bytes += session.bytes();
                slot.insert(session)
            }
        };
        session.used = self.clock;
        Ok(session)
    }

    fn make_room(&mut self, keep: &SessionKey) {
        while self.loaded.len() > MAX_SESSIONS || self.bytes > MAX_BYTES {
            let others = self.loaded.iter().filter(|(key, _)| *key != keep);
            let Some(stalest) = others.min_by_key(|(_, it)| it.used).map(|(key, _)| key.clone()) else { break };
            self.unload(&stalest);
        }
    }

    pub fn unload(&mut self, key: &SessionKey) {
        self.bytes -= self.loaded.remove(key).map_or(0, |session| session.bytes());
    }

    pub fn ledger(&mut self, store: &Store, key: &SessionKey) -> Result<&Ledger> {
        self.load(store, key).map(|session| &session.ledger)
    }

    /// Whether the session has `text` with each of `labels`.
    pub fn has(&mut self, store: &Store, key: &SessionKey, text: &str, labels: Labels) -> Result<bool> {
        let (session, digest) = (self.load(store, key)?, digest(text));
        Ok(labels.into_iter().all(|label| session.texts.contains(&(digest, label))))
    }

    /// Returns the entry's number in its session.
    pub fn add(&mut self, store: &Store, key: &SessionKey, entry: &Entry) -> Result<u64> {
        self.load(store, key)?;
        store.save_entry(key, entry)?;
        Ok(self.note_stored(key, entry).unwrap_or_default())
    }

    /// Adds an entry that the store has already. A session that is not in memory will get it from there.
    pub fn note_stored(&mut self, key: &SessionKey, entry: &Entry) -> Option<u64> {
        let session = self.loaded.get_mut(key)?;
        self.bytes -= session.bytes();
        let number = session.add(entry);
        self.bytes += session.bytes();
        Some(number)
    }
}

/// Ages and totals must outlast a reboot, so the gate goes by the wall clock.
pub fn now() -> Moment {
    moment(Timestamp::now())
}
