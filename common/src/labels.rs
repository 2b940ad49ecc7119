//! Labels as the kernel knows them: bits. The daemon keeps their names.

use core::ops::{BitAnd, BitOr, BitOrAssign};

use bytemuck::{Pod, Zeroable};

pub const MAX_LABELS: usize = 64;

#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct LabelSet(pub u64);

impl LabelSet {
    pub const EMPTY: Self = Self(0);

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[must_use]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for LabelSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for LabelSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOrAssign for LabelSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// Where a call's data came from.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Provenance {
    pub labels: LabelSet,
    /// What the session had seen, if an argument could not be traced. This is what `after:SOURCE` tests.
    pub after: LabelSet,
}

impl BitOr for Provenance {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self { labels: self.labels | other.labels, after: self.after | other.after }
    }
}
