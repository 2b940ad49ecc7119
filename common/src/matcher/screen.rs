//! Rules out nearly every read by the names in its path, without spelling the path or walking the automata.
//!
//! Each pattern that a read could match has a name in it that is fixed, or begins or ends with fixed bytes. The compiler
//! takes one such [`Sign`] of each, and sets its bit in the last [`CELLS`] cells of the tables. A path with no sign's bit matches
//! nothing. If some pattern has no sign, there is no screen. Nothing is cached, so no rename or mount can outdate it.

use crate::tables::{Family, MAX_CELLS, Tables};

pub const CELLS: usize = 4096;
pub const FIRST_CELL: usize = MAX_CELLS - CELLS;
const BITS: u32 = (CELLS * 32).ilog2();
/// How many fixed bytes make a sign at the start or the end of a name.
pub const AFFIX: usize = 4;

#[derive(Clone, Copy)]
pub struct Sign(u64);

impl Sign {
    /// `word` has the name's first eight bytes, lowest first, and anything after its end.
    #[inline(always)]
    pub fn whole(word: u64, len: u32) -> Self {
        let unused = 64 - 8 * len.clamp(1, 8);
        Self((word << unused).wrapping_add(len.into()))
    }

    /// Of the first [`AFFIX`] bytes in `word`.
    #[inline(always)]
    pub fn start(word: u64) -> Self {
        Self(word << 32 | 1 << 16)
    }

    /// Likewise, for the end of a path's last name.
    #[inline(always)]
    pub fn end(word: u64) -> Self {
        Self(word << 32 | 1 << 17)
    }

    /// The same from a name's first sixteen bytes, if it has no more. One with under [`AFFIX`] has no end to catch.
    #[inline(always)]
    pub fn end_of_short([first, second]: [u64; 2], len: u32) -> Self {
        let start = 8 * len.wrapping_sub(4);
        Self::end(if start < 64 { first >> start | second << 1 << (63 - start) } else { second >> (start % 64) })
    }

    /// Its cell within the screen, and its bit in that.
    #[inline(always)]
    #[allow(clippy::cast_possible_truncation, reason = "it has `BITS` bits")]
    pub fn place(self) -> (u32, u32) {
        let hash = (self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - BITS)) as u32;
        (hash / 32, 1 << (hash % 32))
    }

    #[inline(always)]
    pub fn is_in(self, tables: &Tables) -> bool {
        let (cell, bit) = self.place();
        bytemuck::cast::<_, u32>(tables.cells[FIRST_CELL + cell as usize]) & bit != 0
    }
}

#[inline(always)]
pub fn exists(tables: &Tables) -> bool {
    tables.selectors[Family::Screen as usize].targets.count != 0
}

/// Whether any sign is an end, which takes one more look at the last name.
#[inline(always)]
pub fn has_ends(tables: &Tables) -> bool {
    tables.selectors[Family::Screen as usize].excepts.count != 0
}

/// For each name of a path, as in [`Sign::whole`].
#[inline(always)]
pub fn catches(tables: &Tables, word: u64, len: u32) -> bool {
    Sign::whole(word, len).is_in(tables) || (len as usize >= AFFIX && Sign::start(word).is_in(tables))
}
