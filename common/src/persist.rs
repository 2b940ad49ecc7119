//! Labels that persist on files: what the maps hold, and the arithmetic that the probes and the daemon both do on it.
//!
//! A call can gain a label after it has opened its output, as in `cat .env > f`. So an open leaves a [`Writer`] that
//! points at the call, and a reader looks at that call as it is then. Once the call is over, the daemon adds the outcome
//! to the file's settled [`Marks`] and removes the writer. Only the probes add writers and only the daemon settles, so
//! neither can undo the other's work.

use core::ops::BitOr;

use bytemuck::{Pod, Zeroable};

use crate::labels::{LabelSet, Provenance};
use crate::state::{CallId, Token};

/// Entries under `persist`.
pub const MAX_ENTRIES: usize = 32;
/// Live calls that are told apart as writers of one file. The slot of this number stands for all further ones.
pub const WRITER_SLOTS: u32 = 16;

/// A regular file, whatever its names. All zeros is no file.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct FileId {
    /// The filesystem's UUID, which outlasts its device number. If it has none, 0 and that number.
    pub volume: [u64; 2],
    /// On btrfs the upper half can hold its birth: see [`Self::add_birth`].
    pub inode: u64,
    /// Tells it from earlier files with that inode number.
    pub generation: u32,
    /// The kind of filesystem, as `statfs` gives it.
    pub magic: u32,
}

impl FileId {
    #[inline(always)]
    pub const fn exists(&self) -> bool {
        self.magic != 0
    }

    pub const BTRFS: u32 = 0x9123_683e;

    /// Each subvolume of btrfs numbers its inodes from the start, and a generation there lasts many seconds. The nanoseconds of
    /// a file's birth tell it from its namesakes. A snapshot's copy has the same, and so keeps its labels.
    #[inline(always)]
    pub fn add_birth(&mut self, nanoseconds: u32) {
        if self.inode >> 32 == 0 {
            self.inode |= u64::from(nanoseconds | 1 << 30) << 32;
        }
    }

    /// What the file was known by while its birth could not be read. Labels under that id are its too. No file, if that is this id.
    #[inline(always)]
    pub fn without_birth(mut self) -> Self {
        self.magic = if self.magic == Self::BTRFS && self.inode >> 62 == 1 { self.magic } else { 0 };
        self.inode &= 0xffff_ffff;
        self
    }
}

/// The file that holds the data and, on an overlay, the one below that it was copied up from.
pub type Layers = [FileId; 2];

/// What a file has from its writers. Each set holds the one before it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Marks {
    /// A reader gains these, wherever the file is by then.
    pub labels: LabelSet,
    /// A reader passes these on to what it writes, so that a copy by way of another folder loses nothing.
    pub carried: LabelSet,
    /// These count as `labels` while the file is where they persist.
    pub latent: LabelSet,
}

impl BitOr for Marks {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self {
            labels: self.labels | other.labels,
            carried: self.carried | other.carried,
            latent: self.latent | other.latent,
        }
    }
}

impl Marks {
    #[inline(always)]
    pub const fn of(labels: LabelSet) -> Self {
        Self { labels, carried: labels, latent: labels }
    }

    #[must_use]
    pub const fn without(self, labels: LabelSet) -> Self {
        Self {
            labels: self.labels.without(labels),
            carried: self.carried.without(labels),
            latent: self.latent.without(labels),
        }
    }

    /// What they come to for a file that is within `reach`.
    #[inline(always)]
    #[must_use]
    pub fn at(self, reach: &Reach) -> Self {
        self | Self::of(self.latent & reach.kept.labels)
    }
}

/// What the policy says about one path.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Reach {
    /// The labels that persist there. `after` has those that were listed as `after:SOURCE`.
    pub kept: Provenance,
    /// Those that persist somewhere, and do not have the path among their exceptions.
    pub followed: LabelSet,
}

impl Reach {
    /// What a call leaves on a file that it writes there. `carried` is what it has from labelled files.
    #[inline(always)]
    pub fn marks(&self, call: Provenance, carried: LabelSet) -> Marks {
        let (all, followed) = (call.labels | carried, self.followed);
        let labels = (all & self.kept.labels) | (call.after & self.kept.after);
        Marks { labels, carried: labels | (carried & followed), latent: labels | (all & followed) }
    }
}

/// The policy's `persist`. It is all zeros if there is none.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Persistence {
    /// The union of `entries`.
    pub all: Provenance,
    /// Nonzero if a write for which there is no room goes ahead.
    pub monitored: u64,
    pub count: u64,
    /// By the bit that the `Persist` automata give.
    pub entries: [Provenance; MAX_ENTRIES],
}

impl Persistence {
    #[inline(always)]
    pub const fn is_on(&self) -> bool {
        !self.all.labels.is_empty()
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct WriterKey {
    pub file: FileId,
    pub slot: u64,
}

/// A call that has opened a file for writing, or given it a name, and is not settled yet.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Writer {
    pub call: CallId,
    /// Nanoseconds on `CLOCK_BOOTTIME`.
    pub time: u64,
    pub reach: Reach,
    /// What the file gets whatever the call goes on to do.
    pub certain: Marks,
    /// Not a call's if `certain` is all there is.
    pub token: Token,
    pub padding: u32,
}

/// Follows the texts of an event that has the flag `LABELLED`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct FileNote {
    /// The file that was read, run or replaced, and what was taken from it.
    pub source: Layers,
    pub taken: Marks,
    pub written: FileId,
}

/// The answer about a file that the daemon has open.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Identity {
    pub layers: Layers,
    pub reach: Reach,
}
