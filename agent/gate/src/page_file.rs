//! A file with no name, for the indexes of sessions that do not fit in memory. It never holds their text.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustix::fs::{FallocateFlags, fallocate};
use sinkwatch_engine::Pages;

const MAX_BYTES: u64 = 1 << 30;
const BLOCK: u64 = 4096;

/// It only grows at its end, and what is no longer needed becomes a hole.
#[derive(Debug)]
pub struct PageFile {
    file: File,
    end: AtomicU64,
    used: AtomicU64,
}

#[derive(Debug)]
struct Extent {
    of: Arc<PageFile>,
    start: u64,
    length: u64,
}

impl PageFile {
    pub fn new(file: File) -> Arc<Self> {
        Arc::new(Self { file, end: AtomicU64::new(0), used: AtomicU64::new(0) })
    }

    /// None if there is no room.
    pub fn write(self: &Arc<Self>, bytes: &[u8]) -> Option<Arc<dyn Pages>> {
        let length = (bytes.len() as u64).next_multiple_of(BLOCK);
        let fits = self.used.fetch_add(length, Ordering::Relaxed) + length <= MAX_BYTES;
        let extent = Extent { of: Arc::clone(self), start: self.end.fetch_add(length, Ordering::Relaxed), length };
        (fits && self.file.write_all_at(bytes, extent.start).is_ok()).then(|| Arc::new(extent) as Arc<dyn Pages>)
    }
}

impl Pages for Extent {
    fn read(&self, offset: usize, into: &mut [u8]) -> Option<()> {
        self.of.file.read_exact_at(into, self.start + offset as u64).ok()
    }
}

impl Drop for Extent {
    fn drop(&mut self) {
        // On a filesystem without holes the room stays taken.
        let hole = FallocateFlags::PUNCH_HOLE | FallocateFlags::KEEP_SIZE;
        if fallocate(&self.of.file, hole, self.start, self.length).is_ok() {
            self.of.used.fetch_sub(self.length, Ordering::Relaxed);
        }
    }
}
