//! One session's text in memory, and the threads that read or index much of it.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use sha2::{Digest, Sha256};
use sinkwatch_api::protocol::Code;
use sinkwatch_api::record::SessionKey;
use sinkwatch_engine::{Entry, Label, Labels, Ledger, Observed};
use sinkwatch_store::Store;
use tokio::sync::watch;

use crate::Result;

#[derive(Default)]
pub struct History {
    /// A case that is being judged has it too.
    pub ledger: Arc<Ledger>,
    /// The digest of each text, with each of its labels.
    texts: HashSet<([u8; 16], Label)>,
    pub entries: u64,
}

fn digest(text: &str) -> [u8; 16] {
    bytemuck::pod_read_unaligned(&Sha256::digest(text)[..16])
}

impl History {
    /// Reads the session's entries up to the id `last`. Other threads can use the store while each is indexed.
    pub fn read(store: &Mutex<Store>, key: &SessionKey, last: i64) -> Result<Self> {
        let (mut history, mut done) = (Self::default(), 0);
        while done < last {
            let next = store.lock().unwrap_or_else(PoisonError::into_inner).next_entry(key, done)?;
            let Some((id, _, entry)) = next.filter(|(id, ..)| *id <= last) else { break };
            history.add(&entry);
            done = id;
        }
        Ok(history)
    }

    pub fn add(&mut self, entry: &Entry) {
        self.entries += entry.count();
        if let Entry::Observed(Observed { text, labelling, .. }) = entry {
            let digest = digest(text);
            self.texts.extend(labelling.all().into_iter().map(|label| (digest, label)));
        }
        Arc::make_mut(&mut self.ledger).add(entry);
    }

    /// Whether it has `text` with each of `labels`.
    pub fn has(&self, text: &str, labels: Labels) -> bool {
        let digest = digest(text);
        labels.into_iter().all(|label| self.texts.contains(&(digest, label)))
    }

    /// In memory.
    pub fn bytes(&self) -> usize {
        self.ledger.bytes() - self.ledger.paging_bytes()[1] + self.texts.capacity() * size_of::<([u8; 16], Label)>()
    }
}

/// The end of some work on a session. Nothing is ever sent: the channel closes.
#[derive(Clone)]
pub struct End(watch::Receiver<()>);

impl End {
    /// It comes when the first of these is dropped.
    pub fn new() -> (watch::Sender<()>, Self) {
        let (running, end) = watch::channel(());
        (running, Self(end))
    }

    pub fn has_come(&self) -> bool {
        self.0.has_changed().is_err()
    }

    pub async fn wait(mut self) {
        let _ = self.0.changed().await;
    }
}

pub struct Job {
    thread: JoinHandle<Result<History>>,
    pub end: End,
}

impl Job {
    pub fn start(work: impl FnOnce() -> Result<History> + Send + 'static) -> Result<Self> {
        let (running, end) = End::new();
        let thread = thread::Builder::new().name("indexing".into()).spawn(move || {
            let _running = running;
            work()
        });
        let failed = |error| Code::Internal.because(format!("cannot start a thread to index a session: {error}"));
        Ok(Self { thread: thread.map_err(failed)?, end })
    }

    /// Waits if need be.
    pub fn finish(self) -> Result<History> {
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
