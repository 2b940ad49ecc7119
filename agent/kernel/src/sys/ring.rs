//! Reads the kernel's ring of events. Unlike a library's reader, it frees records only when told to, so those that a
//! daemon has read but not stored are still there for the next.

use std::ffi::c_void;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};

use rustix::mm::{MapFlags, ProtFlags, mmap, munmap};

/// A record starts with its length, whose top bits say that it is still being written, or was given up.
const HEADER: u64 = 8;
const BUSY: u32 = 1 << 31;
const DISCARDED: u32 = 1 << 30;

struct Mapping {
    start: *mut c_void,
    length: usize,
}

impl Mapping {
    fn new(map: BorrowedFd, offset: usize, length: usize, access: ProtFlags) -> io::Result<Self> {
        // SAFETY: the kernel chooses the address, so nothing of ours is replaced.
        let start = unsafe { mmap(null_mut(), length, access, MapFlags::SHARED, map, offset as u64) }?;
        Ok(Self { start, length })
    }

    fn at<T>(&self, offset: usize, length: usize) -> *mut T {
        assert!(offset + length <= self.length);
        self.start.wrapping_byte_add(offset).cast()
    }

    /// Each of the ring's two mappings starts with a position.
    fn position(&self) -> &AtomicU64 {
        // SAFETY: it is aligned, it lasts as long as `self`, and the kernel too accesses it atomically.
        unsafe { AtomicU64::from_ptr(self.at(0, 8)) }
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: it is ours, and every reference into it borrows `self`.
        let _ = unsafe { munmap(self.start, self.length) };
    }
}

/// Positions count bytes since the ring was made.
pub struct Ring {
    map: OwnedFd,
    consumer: Mapping,
    /// A page, and then the data twice over, so that no record wraps round.
    producer: Mapping,
    size: usize,
    read: u64,
}

impl Ring {
    pub fn new(map: OwnedFd, size: usize) -> io::Result<Self> {
        // SAFETY: it takes and returns numbers. rustix would read /proc/self/auxv, which the worker may not.
        let page = usize::try_from(unsafe { libc::sysconf(libc::_SC_PAGESIZE) }).map_err(io::Error::other)?;
        let consumer = Mapping::new(map.as_fd(), 0, page, ProtFlags::READ | ProtFlags::WRITE)?;
        let producer = Mapping::new(map.as_fd(), page, page + 2 * size, ProtFlags::READ)?;
        let read = consumer.position().load(Ordering::Acquire);
        Ok(Self { map, consumer, producer, size, read })
    }

    pub fn position(&self) -> u64 {
        self.read
    }

    /// Does nothing unless `position` is among the records that wait.
    pub fn skip_to(&mut self, position: u64) {
        if (self.read..=self.producer.position().load(Ordering::Relaxed)).contains(&position) {
            self.read = position;
        }
    }

    pub fn next_record(&mut self) -> Option<&[u8]> {
        // Only relaxed loads are allowed on memory that is read-only, so each is followed by a fence.
        let acquire = || std::sync::atomic::fence(Ordering::Acquire);
        while self.read < self.producer.position().load(Ordering::Relaxed) {
            acquire();
            let offset = self.consumer.length + usize::try_from(self.read % self.size as u64).ok()?;
            // SAFETY: records are aligned to 8 bytes, and the kernel writes this word atomically.
            let header = unsafe { AtomicU32::from_ptr(self.producer.at(offset, 4)) }.load(Ordering::Relaxed);
            acquire();
            if header & BUSY != 0 {
                return None;
            }
            let length = header & !DISCARDED;
            self.read += (HEADER + u64::from(length)).next_multiple_of(8);
            if header & DISCARDED == 0 {
                let (start, length) = (offset + size_of::<u64>(), length as usize);
                // SAFETY: the kernel has finished the record, and leaves it alone until `free`, which needs `self`.
                return Some(unsafe { std::slice::from_raw_parts(self.producer.at(start, length), length) });
            }
        }
        None
    }

    /// Whether any record that waits is `wanted`. They go on waiting.
    pub fn has_any(&mut self, wanted: impl Fn(&[u8]) -> bool) -> bool {
        let start = self.read;
        let found = std::iter::from_fn(|| self.next_record().map(&wanted)).any(|is_wanted| is_wanted);
        self.read = start;
        found
    }

    /// Gives the kernel back the room of all that has been read.
    pub fn free(&mut self) {
        self.consumer.position().store(self.read, Ordering::Release);
    }
}

impl AsFd for Ring {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.map.as_fd()
    }
}
