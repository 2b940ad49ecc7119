//! A set of clauses, as a fixed bitmap, so that combining two costs the same however many rules there are.

use bytemuck::{Pod, Zeroable};

pub const MAX_CLAUSES: usize = 2048;
pub const WORDS: usize = MAX_CLAUSES / 64;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct ClauseSet {
    pub words: [u64; WORDS],
}

impl ClauseSet {
    pub const EMPTY: Self = Self { words: [0; WORDS] };

    /// Replaces each word by `word(index, old)`. A set is half the BPF stack, so sets are only ever changed in place.
    #[inline(always)]
    pub fn update(&mut self, word: impl Fn(usize, u64) -> u64) {
        for index in 0..WORDS {
            self.words[index] = word(index, self.words[index]);
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.update(|_, _| 0);
    }

    #[inline(always)]
    pub fn fill(&mut self) {
        self.update(|_, _| u64::MAX);
    }

    #[inline(always)]
    pub fn assign(&mut self, other: &Self) {
        self.update(|i, _| other.words[i]);
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.update(|i, own| own | other.words[i]);
    }

    #[inline(always)]
    pub fn keep(&mut self, other: &Self) {
        self.update(|i, own| own & other.words[i]);
    }

    #[inline(always)]
    pub fn subtract(&mut self, other: &Self) {
        self.update(|i, own| own & !other.words[i]);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.words.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn intersects(&self, other: &Self) -> bool {
        (0..WORDS).fold(0, |any, i| any | (self.words[i] & other.words[i])) != 0
    }

    pub fn insert(&mut self, clause: usize) {
        self.words[clause / 64 % WORDS] |= 1 << (clause % 64);
    }

    pub fn contains(&self, clause: usize) -> bool {
        self.words[clause / 64 % WORDS] & (1 << (clause % 64)) != 0
    }
}
