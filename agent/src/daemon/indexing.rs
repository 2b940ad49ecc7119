//! Adds much text to a ledger on another thread, so that other agents do not wait for that.
//!
//! A call or a text of that session waits without holding the daemon's thread. A hook or a memory request holds it.

use std::io;
use std::thread::{self, JoinHandle};

use sinkwatch_engine::{Entry, Ledger};
use tokio::sync::watch;

/// Less takes a few milliseconds at most.
pub const MUCH_BYTES: usize = 64 << 10;

pub struct Indexing {
    thread: JoinHandle<Ledger>,
    end: End,
}

/// Nothing is ever sent: the channel closes.
pub struct End(watch::Receiver<()>);

impl End {
    pub async fn wait(&mut self) {
        let _ = self.0.changed().await;
    }
}

impl Indexing {
    pub fn start(mut ledger: Ledger, entries: Vec<Entry>) -> io::Result<Self> {
        let (running, end) = watch::channel(());
        let thread = thread::Builder::new().name("indexing".into()).spawn(move || {
            let _running = running;
            entries.into_iter().for_each(|entry| _ = ledger.add(&entry));
            ledger
        })?;
        Ok(Self { thread, end: End(end) })
    }

    pub fn end(&self) -> End {
        End(self.end.0.clone())
    }

    pub fn has_ended(&self) -> bool {
        self.end.0.has_changed().is_err()
    }

    /// Waits if need be.
    pub fn finish(self) -> Ledger {
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
