//! The text that each session has observed. The store has all of it; memory has the sessions in use.
//!
//! Slow work on a session is done on another thread. Its next request then waits, and other sessions' do not.

use std::collections::HashMap;
use std::fs::File;
use std::rc::{Rc, Weak};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use sinkwatch_api::record::SessionKey;
use sinkwatch_engine::{Entry, Labels, Ledger};
use sinkwatch_store::Store;
use tokio::sync::watch;

use crate::Result;
use crate::call::random;
use crate::history::{End, History, Job};
use crate::log::report;
use crate::page_file::PageFile;

const MAX_SESSIONS: usize = 4096;
/// With the rest of the daemon and its kernel maps, this stays under 250 MB.
const MAX_BYTES: usize = 176 << 20;
/// What the sessions that are not in use keep, even beside one that is larger than all the room.
const MIN_SPARE_BYTES: usize = MAX_BYTES / 16;
/// Less takes a few milliseconds at most to search, store and index.
pub(crate) const MUCH_BYTES: usize = 64 << 10;
/// Beyond this many at once, a request with much text waits for one to end.
const MAX_JOBS: usize = 4;
const IDLE: Duration = Duration::from_secs(300);

#[derive(Default)]
struct Session {
    /// Empty while a job has it.
    history: History,
    /// As last counted.
    bytes: usize,
    used: Option<Instant>,
    /// Since it last grew, paging it out has been tried.
    is_paged: bool,
    /// Each [`Wait`] for it has a clone.
    awaited: Rc<()>,
}

/// Keeps the session that is being indexed in memory, or it might be gone again before its request is served.
pub struct Wait {
    end: End,
    _session: Option<Rc<()>>,
}

impl Wait {
    pub async fn end(&self) {
        self.end.clone().wait().await;
    }
}

/// While it lives, other requests of its session wait.
pub struct Lease {
    _running: watch::Sender<()>,
}

/// A lease that also keeps its session in memory.
pub(crate) struct Hold {
    _lease: Lease,
    _session: Option<Rc<()>>,
}

/// An entry of which only the summary is stored so far.
pub struct LongEntry {
    pub(crate) session: SessionKey,
    pub(crate) entry: Arc<Entry>,
    /// Of its pieces. Its session knows that they are unfinished for as long as this lives.
    pub key: Rc<i64>,
    _hold: Hold,
}

pub struct Sessions {
    store: Rc<Store>,
    reader: Arc<Mutex<Store>>,
    loaded: HashMap<SessionKey, Session>,
    jobs: Vec<(SessionKey, Job)>,
    leases: HashMap<SessionKey, End>,
    /// Those that nobody has taken yet, and the keys of all that are not stored whole.
    long_entries: Vec<LongEntry>,
    unfinished: Vec<Weak<i64>>,
    pages: Arc<PageFile>,
    last_use: Instant,
    bytes: usize,
    /// About how much has been freed since that was last asked.
    freed: usize,
}

impl Sessions {
    pub(crate) fn new(store: Rc<Store>, reader: Store, pages: File) -> Self {
        let (loaded, jobs, leases, long_entries, unfinished) = Default::default();
        let (reader, pages) = (Mutex::new(reader).into(), PageFile::new(pages));
        Self {
            store,
            reader,
            loaded,
            jobs,
            leases,
            long_entries,
            unfinished,
            pages,
            last_use: Instant::now(),
            bytes: 0,
            freed: 0,
        }
    }

    pub fn count(&self) -> usize {
        self.loaded.len()
    }

    /// Whether the allocator has much to give back, since this last said so.
    pub fn has_freed_much(&mut self) -> bool {
        let is_much = self.freed >= MAX_BYTES / 32 && self.jobs.is_empty();
        self.freed = if is_much { 0 } else { self.freed };
        is_much
    }

    /// What a request that brings `bytes` of text should wait for, if it is not to hold up other sessions.
    pub fn prepare(&mut self, key: &SessionKey, bytes: usize) -> Result<Option<Wait>> {
        self.take_back(|_, job| job.end.has_come())?;
        if let Some(end) = self.leases.get(key).filter(|end| !end.has_come()) {
            return Ok(Some(Wait { end: end.clone(), _session: None }));
        }
        let is_loaded = self.loaded.contains_key(key);
        let needs_job = bytes >= MUCH_BYTES || (!is_loaded && self.store.session_bytes(key)? >= MUCH_BYTES as u64);
        // One agent has one job at a time, so that it cannot take them all.
        let own = self.jobs.iter().position(|(other, _)| (&other.agent, other.uid) == (&key.agent, key.uid));
        let in_the_way = own.or((self.jobs.len() >= MAX_JOBS).then_some(0)).filter(|_| needs_job);
        if in_the_way.is_none() && !is_loaded {
            self.load(key)?;
        }
        let waited = self.jobs.iter().position(|(other, _)| other == key).or(in_the_way).map(|at| &self.jobs[at]);
        Ok(waited.map(|(key, job)| Wait {
            end: job.end.clone(),
            _session: self.loaded.get(key).map(|session| Rc::clone(&session.awaited)),
        }))
    }

    pub fn lease(&mut self, key: &SessionKey) -> Lease {
        let (running, end) = End::new();
        self.leases.retain(|_, end| !end.has_come());
        self.leases.insert(key.clone(), end);
        Lease { _running: running }
    }

    /// A session whose job has failed is unloaded.
    fn take_back(&mut self, is_due: impl Fn(&SessionKey, &Job) -> bool) -> Result<()> {
        while let Some(at) = self.jobs.iter().position(|(key, job)| is_due(key, job)) {
            let (key, job) = self.jobs.remove(at);
            let history = job.finish().inspect_err(|_| self.unload(&key))?;
            self.put_back(&key, history);
        }
        Ok(())
    }

    fn put_back(&mut self, key: &SessionKey, history: History) {
        if let Some(session) = self.loaded.get_mut(key) {
            self.bytes = self.bytes - session.bytes + history.bytes();
            (session.bytes, session.history) = (history.bytes(), history);
        }
    }

    /// Counts what has been indexed meanwhile, and unloads what is then too much.
    pub(crate) fn tend(&mut self) {
        report("read a session", self.take_back(|_, job| job.end.has_come()));
        self.make_room();
    }

    fn load(&mut self, key: &SessionKey) -> Result<()> {
        if !self.loaded.contains_key(key) {
            let mut history = History::default();
            if self.store.session_bytes(key)? < MUCH_BYTES as u64 {
                self.store.each_entry(key, |entry| history.add(&entry))?;
            } else {
                // The other connection sees only what is committed.
                self.store.catch_up();
                let (reader, own, last) = (Arc::clone(&self.reader), key.clone(), self.store.last_entry(key)?);
                self.jobs.push((key.clone(), Job::start(move || History::read(&reader, &own, last))?));
            }
            self.loaded.insert(key.clone(), Session::default());
            self.put_back(key, history);
        }
        self.last_use = Instant::now();
        self.loaded.get_mut(key).into_iter().for_each(|session| session.used = Some(self.last_use));
        self.make_room();
        Ok(())
    }

    /// The one that was used last stays, however large. Idle sessions go first, and then those of the agent that has most.
    fn make_room(&mut self) {
        self.freed += self.bytes.saturating_sub(MAX_BYTES);
        while self.loaded.len() > MAX_SESSIONS || self.bytes > MAX_BYTES {
            let is_here = |key| self.jobs.iter().all(|(other, _)| other != key);
            let is_spare = |it: &Session| it.used != Some(self.last_use) && Rc::strong_count(&it.awaited) == 1;
            let mut spare = Vec::from_iter(self.loaded.iter().filter(|&(key, it)| is_spare(it) && is_here(key)));
            let Some(&(stalest, session)) = spare.iter().min_by_key(|(_, it)| it.used) else { break };
            if session.used.is_none_or(|used| used.elapsed() > IDLE) || self.loaded.len() > MAX_SESSIONS {
                self.unload(&stalest.clone());
                continue;
            }
            let mut shares = HashMap::<_, usize>::new();
            spare.iter().for_each(|(key, it)| *shares.entry((&key.agent, key.uid)).or_default() += it.bytes);
            if shares.values().sum::<usize>() <= MIN_SPARE_BYTES {
                break;
            }
            let heaviest = shares.into_iter().max_by_key(|&(_, bytes)| bytes).map(|(agent, _)| agent);
            let is_pageable = |it: &Session| !it.is_paged && it.history.ledger.paging_bytes()[0] != 0;
            let pageable = spare.iter().filter(|(_, it)| is_pageable(it));
            if let Some(&(key, _)) = pageable.min_by_key(|(key, it)| (Some((&key.agent, key.uid)) != heaviest, it.used))
            {
                self.page_out(key.clone());
            } else {
                spare.retain(|(key, _)| Some((&key.agent, key.uid)) == heaviest);
                // Of sessions that take turns, the stalest is the one that is needed next.
                let (any, _) = spare[usize::try_from(random()).unwrap_or(0) % spare.len()];
                self.unload(&any.clone());
            }
        }
    }

    /// Searching an index on the disk takes microseconds more. Making it anew takes a tenth of a second a megabyte.
    fn page_out(&mut self, key: SessionKey) {
        let Some(session) = self.loaded.get_mut(&key) else { return };
        let (mut history, pages) = (std::mem::take(&mut session.history), Arc::clone(&self.pages));
        let [freed, _] = history.ledger.paging_bytes();
        (session.is_paged, session.bytes, self.bytes) = (true, session.bytes - freed, self.bytes - freed);
        let job = Job::start(move || {
            Arc::make_mut(&mut history.ledger).page_out(|bytes| pages.write(bytes));
            Ok(history)
        });
        match job {
            Ok(job) => self.jobs.push((key, job)),
            Err(_) => self.unload(&key),
        }
    }

    pub fn unload(&mut self, key: &SessionKey) {
        self.jobs.retain(|(other, _)| other != key);
        let Some(Session { history, bytes, .. }) = self.loaded.remove(key) else { return };
        self.bytes -= bytes;
        if bytes >= MIN_SPARE_BYTES {
            // Freeing takes long too. If no thread can be had, it is done here.
            drop(std::thread::Builder::new().spawn(move || drop(history)));
        }
    }

    /// For when they may hold what the store has lost.
    pub fn unload_all(&mut self) {
        (self.loaded, self.jobs, self.bytes) = Default::default();
    }

    /// Without [`Self::prepare`], this may have to wait for a job.
    fn history(&mut self, key: &SessionKey) -> Result<&History> {
        self.load(key)?;
        self.take_back(|other, _| other == key)?;
        Ok(&self.loaded[key].history)
    }

    pub fn ledger(&mut self, key: &SessionKey) -> Result<&Arc<Ledger>> {
        Ok(&self.history(key)?.ledger)
    }

    /// Whether the session has `text` with each of `labels`.
    pub fn has(&mut self, key: &SessionKey, text: &str, labels: Labels) -> Result<bool> {
        Ok(self.history(key)?.has(text, labels))
    }

    /// Returns the entry's number in its session.
    pub fn add(&mut self, key: &SessionKey, entry: Entry) -> Result<u64> {
        let number = self.history(key)?.entries + entry.count();
        let entry = Arc::new(entry);
        self.save(key, &entry)?;
        self.note_stored(key, entry);
        Ok(number)
    }

    /// Of a long entry this stores only the summary. The rest is for whoever calls [`Self::take_long_entries`].
    pub(crate) fn save(&mut self, key: &SessionKey, entry: &Arc<Entry>) -> sinkwatch_store::Result<()> {
        if entry.bytes() < MUCH_BYTES {
            return self.store.defer(|| self.store.save_entry(key, entry));
        }
        let pieces = Rc::new(random().cast_signed());
        self.store.defer(|| self.store.save_summary(key, entry, *pieces))?;
        self.unfinished.retain(|key| key.strong_count() != 0);
        self.unfinished.push(Rc::downgrade(&pieces));
        let hold = Hold { _lease: self.lease(key), _session: self.loaded.get(key).map(|it| Rc::clone(&it.awaited)) };
        self.long_entries.push(LongEntry { session: key.clone(), entry: Arc::clone(entry), key: pieces, _hold: hold });
        Ok(())
    }

    /// Their sessions wait until they are dropped.
    pub fn take_long_entries(&mut self) -> Vec<LongEntry> {
        std::mem::take(&mut self.long_entries)
    }

    pub fn unfinished_keys(&self) -> Vec<i64> {
        self.unfinished.iter().filter_map(|key| Some(*key.upgrade()?)).collect()
    }

    /// Adds an entry that the store has already. A session that is not in memory will get it from there.
    pub(crate) fn note_stored(&mut self, key: &SessionKey, entry: Arc<Entry>) {
        let added = self.take_back(|other, _| other == key).and_then(|()| {
            let Some(session) = self.loaded.get_mut(key) else { return Ok(()) };
            session.is_paged = false;
            let (mut history, is_much) = (std::mem::take(&mut session.history), entry.bytes() >= MUCH_BYTES);
            // Judging and indexing take many times the text for a moment.
            let transient = 16 * entry.bytes();
            let add = move || {
                history.add(&entry);
                Ok(history)
            };
            if is_much {
                self.freed += transient;
                Job::start(add).map(|job| self.jobs.push((key.clone(), job)))
            } else {
                add().map(|history| self.put_back(key, history))
            }
        });
        report("index a text", added.inspect_err(|_| self.unload(key)));
    }
}

#[cfg(test)]
mod tests {
    use sinkwatch_api::outcomes::now;
    use sinkwatch_engine::{Label, Observed};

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
        let open = || Store::open(&folder.path().join("db")).unwrap();
        let (mut sessions, busy, other) =
            (Sessions::new(open().into(), open(), tempfile::tempfile().unwrap()), key("a", "1"), key("b", "1"));
        assert_eq!(sessions.add(&busy, page("web", MUCH_BYTES)).unwrap(), 1);
        assert_eq!(sessions.jobs.len(), 1);
        assert!(sessions.prepare(&other, MUCH_BYTES).unwrap().is_none());
        assert_eq!(sessions.add(&busy, page("file", 1)).unwrap(), 2);
        assert_eq!(sessions.ledger(&busy).unwrap().seen().len(), 2);

        let long = sessions.take_long_entries().pop().unwrap();
        assert!(sessions.unfinished_keys() == [*long.key] && sessions.prepare(&busy, 0).unwrap().is_some());
        let encoded = sinkwatch_store::EncodedEntry::new(Entry::clone(&long.entry), &sessions.store.vault(1).unwrap());
        encoded.unwrap().pieces().for_each(|piece| sessions.store.save_piece(*long.key, piece).unwrap());
        drop(long);
        assert!(sessions.unfinished_keys().is_empty());

        // As after a restart.
        let bytes = sessions.bytes;
        sessions.unload(&busy);
        assert!(sessions.prepare(&busy, 0).unwrap().is_some());
        assert_eq!(sessions.ledger(&busy).unwrap().seen().len(), 2);
        assert!(bytes > MUCH_BYTES && sessions.bytes == bytes);
        assert!(sessions.prepare(&busy, 0).unwrap().is_none());

        let lease = sessions.lease(&busy);
        assert!(
            sessions.prepare(&busy, 0).unwrap().is_some() && sessions.prepare(&key("a", "2"), 0).unwrap().is_none()
        );
        drop(lease);
        assert!(sessions.prepare(&busy, 0).unwrap().is_none());
    }
}
