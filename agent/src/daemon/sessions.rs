//! The text that each session has observed. The store has all of it; memory has the sessions in use.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use anyhow::{Context, Result};
use jiff::Timestamp;
use sha2::{Digest, Sha256};
use sinkwatch_engine::{Entry, Label, Labels, Ledger, Moment, Observed};

use super::indexing::{End, Indexing, MUCH_BYTES};
use super::report;
pub use crate::store::moment;
use crate::store::{SessionKey, Store};

const MAX_SESSIONS: usize = 4096;
/// With the rest of the daemon and its kernel maps, this stays under 250 MB.
const MAX_BYTES: usize = 176 << 20;
/// Beyond this many agents at once, the daemon's own thread does the indexing.
const MAX_AWAY: usize = 4;
/// And so it does for the start of a history that is longer than this, rather than hold it all.
const MAX_WAITING_BYTES: usize = 32 << 20;
/// What an entry takes besides its text.
const ENTRY_BYTES: usize = 1024;

#[derive(Default)]
struct Session {
    /// Empty while it is away.
    ledger: Ledger,
    /// The digest of each text, with each of its labels.
    texts: HashSet<([u8; 16], Label)>,
    entries: u64,
    /// As last counted.
    bytes: usize,
    /// The value of `clock` at its last use.
    used: u64,
    /// Each [`Wait`] for it has a clone.
    awaited: Rc<()>,
}

/// Keeps the session that is being indexed in memory, or it might be gone again before its request is served.
pub struct Wait {
    pub end: End,
    _session: Option<Rc<()>>,
}

fn digest(text: &str) -> [u8; 16] {
    bytemuck::pod_read_unaligned(&Sha256::digest(text)[..16])
}

#[derive(Default)]
pub struct Sessions {
    loaded: HashMap<SessionKey, Session>,
    /// The ledgers that other threads are adding to. Each agent has at most one here.
    away: Vec<(SessionKey, Indexing)>,
    clock: u64,
    bytes: usize,
}

impl Sessions {
    pub fn len(&self) -> usize {
        self.loaded.len()
    }

    /// What a request that brings `bytes` of text should wait for, if it is not to hold up other agents.
    pub fn prepare(&mut self, store: &Store, key: &SessionKey, bytes: usize) -> Result<Option<Wait>> {
        self.take_back(|_, indexing| indexing.has_ended());
        let is_loaded = self.loaded.contains_key(key);
        if !is_loaded && self.away_for(key).is_none() {
            self.load(store, key)?;
        }
        let is_in_the_way = |(away, _): &&(SessionKey, Indexing)| away == key || !is_loaded || bytes >= MUCH_BYTES;
        Ok(self.away_for(key).filter(is_in_the_way).map(|(away, indexing)| Wait {
            end: indexing.end(),
            _session: self.loaded.get(away).map(|session| Rc::clone(&session.awaited)),
        }))
    }

    fn away_for(&self, key: &SessionKey) -> Option<&(SessionKey, Indexing)> {
        self.away.iter().find(|(away, _)| (&away.agent, away.uid) == (&key.agent, key.uid))
    }

    fn take_back(&mut self, is_due: impl Fn(&SessionKey, &Indexing) -> bool) {
        for (key, indexing) in self.away.extract_if(.., |(key, indexing)| is_due(key, indexing)) {
            if let Some(session) = self.loaded.get_mut(&key) {
                session.ledger = indexing.finish();
                session.recount(&mut self.bytes);
            }
        }
    }

    /// Counts what has been indexed meanwhile, and unloads what is then too much.
    pub fn tend(&mut self) {
        self.take_back(|_, indexing| indexing.has_ended());
        self.make_room();
    }

    fn load(&mut self, store: &Store, key: &SessionKey) -> Result<()> {
        if !self.loaded.contains_key(key) {
            let (mut session, mut entries, mut waiting) = (Session::default(), Vec::new(), 0);
            store.each_entry(key, |entry| {
                waiting += entry.bytes() + ENTRY_BYTES;
                entries.push(entry);
                if waiting > MAX_WAITING_BYTES {
                    entries.drain(..).for_each(|entry| session.add(&entry));
                    waiting = 0;
                }
            })?;
            self.loaded.insert(key.clone(), session);
            self.extend(key, entries)?;
        }
        self.clock += 1;
        self.loaded.get_mut(key).into_iter().for_each(|session| session.used = self.clock);
        self.make_room();
        Ok(())
    }

    /// The one that was used last stays, however large.
    fn make_room(&mut self) {
        while self.loaded.len() > MAX_SESSIONS || self.bytes > MAX_BYTES {
            let is_here = |key| self.away.iter().all(|(away, _)| away != key);
            let is_spare = |it: &Session| it.used != self.clock && Rc::strong_count(&it.awaited) == 1;
            let others = self.loaded.iter().filter(|&(key, it)| is_spare(it) && is_here(key));
            let Some(stalest) = others.min_by_key(|(_, it)| it.used).map(|(key, _)| key.clone()) else { break };
            self.unload(&stalest);
        }
    }

    pub fn unload(&mut self, key: &SessionKey) {
        self.away.retain(|(away, _)| away != key);
        self.bytes -= self.loaded.remove(key).map_or(0, |session| session.bytes);
    }

    pub fn ledger(&mut self, store: &Store, key: &SessionKey) -> Result<&Ledger> {
        self.load(store, key)?;
        self.take_back(|away, _| away == key);
        Ok(&self.loaded[key].ledger)
    }

    /// Whether the session has `text` with each of `labels`.
    pub fn has(&mut self, store: &Store, key: &SessionKey, text: &str, labels: Labels) -> Result<bool> {
        self.load(store, key)?;
        let (session, digest) = (&self.loaded[key], digest(text));
        Ok(labels.into_iter().all(|label| session.texts.contains(&(digest, label))))
    }

    /// Returns the entry's number in its session.
    pub fn add(&mut self, store: &Store, key: &SessionKey, entry: Entry) -> Result<u64> {
        self.load(store, key)?;
        store.defer(|| store.save_entry(key, &entry))?;
        let number = self.loaded[key].entries + entry.count();
        self.note_stored(key, entry);
        Ok(number)
    }

    /// Adds an entry that the store has already. A session that is not in memory will get it from there.
    pub fn note_stored(&mut self, key: &SessionKey, entry: Entry) {
        report("index a text", self.extend(key, vec![entry]));
    }

    /// On failure the session is unloaded.
    fn extend(&mut self, key: &SessionKey, entries: Vec<Entry>) -> Result<()> {
        self.take_back(|away, indexing| away == key || indexing.has_ended());
        let may_leave = self.away.len() < MAX_AWAY && self.away_for(key).is_none();
        let Some(session) = self.loaded.get_mut(key) else { return Ok(()) };
        if !may_leave || entries.iter().map(Entry::bytes).sum::<usize>() < MUCH_BYTES {
            entries.iter().for_each(|entry| session.add(entry));
            session.recount(&mut self.bytes);
            return Ok(());
        }
        entries.iter().for_each(|entry| session.note(entry));
        let started = Indexing::start(std::mem::take(&mut session.ledger), entries);
        let indexing = started.inspect_err(|_| self.unload(key)).context("cannot start a thread")?;
        self.away.push((key.clone(), indexing));
        Ok(())
    }
}

impl Session {
    fn add(&mut self, entry: &Entry) {
        self.note(entry);
        self.ledger.add(entry);
    }

    /// All but the indexing.
    fn note(&mut self, entry: &Entry) {
        self.entries += entry.count();
        if let Entry::Observed(Observed { text, labelling, .. }) = entry {
            let digest = digest(text);
            self.texts.extend(labelling.all().into_iter().map(|label| (digest, label)));
        }
    }

    fn recount(&mut self, total: &mut usize) {
        let bytes = self.ledger.bytes() + self.texts.capacity() * size_of::<([u8; 16], Label)>();
        *total = *total - std::mem::replace(&mut self.bytes, bytes) + bytes;
    }
}

/// Ages and totals must outlast a reboot, so the gate goes by the wall clock.
pub fn now() -> Moment {
    moment(Timestamp::now())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(agent: &str, id: &str) -> SessionKey {
        SessionKey { agent: agent.into(), uid: 1, sealed_to: None, id: id.into() }
    }

    fn page(source: &str, bytes: usize) -> Entry {
        let labelling = Labels::from([Label::stored(source)]).into();
        Entry::Observed(Observed { text: "word ".repeat(bytes / 5 + 1), labelling, time: now(), call: None })
    }

    #[test]
    fn much_text_is_indexed_elsewhere_and_is_there_for_whoever_needs_it() {
        let folder = tempfile::tempdir().unwrap();
        let (store, mut sessions) = (Store::open(&folder.path().join("db")).unwrap(), Sessions::default());
        let (busy, other) = (key("a", "1"), key("b", "1"));
        assert_eq!(sessions.add(&store, &busy, page("web", MUCH_BYTES)).unwrap(), 1);
        assert_eq!(sessions.away.len(), 1);
        assert!(sessions.prepare(&store, &other, MUCH_BYTES).unwrap().is_none());
        assert_eq!(sessions.add(&store, &busy, page("file", 1)).unwrap(), 2);
        assert_eq!(sessions.ledger(&store, &busy).unwrap().seen().len(), 2);

        // As after a restart.
        let bytes = sessions.bytes;
        sessions.unload(&busy);
        assert!(sessions.prepare(&store, &busy, 0).unwrap().is_some());
        assert_eq!(sessions.ledger(&store, &busy).unwrap().seen().len(), 2);
        assert!(bytes > MUCH_BYTES && sessions.bytes == bytes);
        assert!(sessions.prepare(&store, &busy, 0).unwrap().is_none());
    }
}
