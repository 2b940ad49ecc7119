//! Copies the write-ahead log into the database on a thread of its own, so that no decision waits for that.
//!
//! The log can start over only once all of it is copied, which another thread cannot achieve while commits keep coming.
//! So the writer does the rest, which by then is little.

use std::cell::Cell;
use std::fs::File;
use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use rusqlite::Connection;

use crate::error::Result;

/// In pages of the log. Starting over waits for the disk, so that should be rare.
const THREAD_BEGINS_AT: i64 = 6144;
/// What the writer copies at most, unless the log has grown to `MAX_PAGES` because the thread cannot keep up.
const LITTLE: i64 = 256;
const MAX_PAGES: i64 = 32_768;
/// What the file is cut back to, after a slow reader has made it grow.
const KEPT_BYTES: u32 = 40 << 20;
const BETWEEN_LOOKS: Duration = Duration::from_millis(2);

pub(crate) struct WalCheckpointer {
    /// It has no buffer, so sending succeeds only while the thread has nothing to do. False asks for nothing.
    wake: SyncSender<bool>,
    next_look: Cell<Instant>,
}

/// Returns how many pages the log has, and how many of those are not copied yet.
fn checkpoint(db: &Connection, sql: &str) -> rusqlite::Result<(i64, i64)> {
    db.prepare_cached(sql)?.query_row([], |row| {
        let (pages, copied): (i64, i64) = (row.get(1)?, row.get(2)?);
        Ok((pages, pages - copied))
    })
}

impl WalCheckpointer {
    /// `own` is a second connection to the database of `writer`, which is in `file`.
    pub fn start(writer: &Connection, own: Connection, file: ManuallyDrop<File>) -> Result<Self> {
        writer.pragma_update(None, "wal_autocheckpoint", MAX_PAGES)?;
        writer.pragma_update(None, "journal_size_limit", KEPT_BYTES)?;
        let (wake, woken) = mpsc::sync_channel(0);
        thread::Builder::new().name("checkpointer".into()).spawn(move || {
            // What fails here is tried again by the writer.
            for _ in woken.iter().filter(|&is_wanted| is_wanted) {
                drop(checkpoint(&own, "PRAGMA wal_checkpoint(PASSIVE)"));
                // SQLite would leave the wait for the disk to whoever copies the last page.
                drop(file.sync_data());
            }
        })?;
        Ok(Self { wake, next_look: Cell::new(Instant::now()) })
    }

    /// To be called after a commit.
    pub fn keep_up(&self, writer: &Connection) {
        let now = Instant::now();
        if now < self.next_look.get() {
            return;
        }
        self.next_look.set(now + BETWEEN_LOOKS);
        let (pages, left) = checkpoint(writer, "PRAGMA wal_checkpoint(NOOP)").unwrap_or_default();
        if pages >= THREAD_BEGINS_AT && self.wake.try_send(left > LITTLE).is_ok() && left <= LITTLE {
            drop(checkpoint(writer, "PRAGMA wal_checkpoint(PASSIVE)"));
        }
    }
}
