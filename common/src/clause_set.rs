//! A set of clauses, as a fixed bitmap, so that combining two costs the same however many rules there are.

use bytemuck::{Pod, Zeroable};

use crate::repeat::opaque;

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
    /// The verifier follows every round of this loop at every use, so prefer the operations below.
    #[inline(always)]
    pub fn update(&mut self, word: impl Fn(usize, u64) -> u64) {
        let mut index = 0;
        while index < WORDS {
            self.words[index] = word(index, self.words[index]);
            index = next(index);
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        fill(self, 0);
    }

    #[inline(always)]
    pub fn fill(&mut self) {
        fill(self, u64::MAX);
    }

    #[inline(always)]
    pub fn assign(&mut self, other: &Self) {
        assign(self, other);
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        add(self, other);
    }

    #[inline(always)]
    pub fn keep(&mut self, other: &Self) {
        keep(self, other);
    }

    #[inline(always)]
    pub fn subtract(&mut self, other: &Self) {
        subtract(self, other);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        any_bits(self) == 0
    }

    #[inline(always)]
    pub fn intersects(&self, other: &Self) -> bool {
        common_bits(self, other) != 0
    }

    pub fn insert(&mut self, clause: usize) {
        self.words[clause / 64 % WORDS] |= 1 << (clause % 64);
    }

    pub fn contains(&self, clause: usize) -> bool {
        self.words[clause / 64 % WORDS] & (1 << (clause % 64)) != 0
    }
}

/// Declares an operation on one or two sets. In BPF it becomes a global function, which the verifier checks once however
/// often it is used.
macro_rules! shared {
    ($(fn $name:ident / $global:ident($($set:ident: $ty:ty),+ $(; $word:ident)?) $body:block)+) => {$(
        #[inline(always)]
        fn $name($($set: $ty),+ $(, $word: u64)?) -> u64 {
            #[inline(always)]
            fn body($($set: $ty),+ $(, $word: u64)?) -> u64 $body

            #[cfg(not(target_arch = "bpf"))]
            return body($($set),+ $(, $word)?);

            #[cfg(target_arch = "bpf")]
            #[allow(unsafe_code)]
            {
                #[unsafe(no_mangle)]
                #[inline(never)]
                extern "C" fn $global($($set: *mut ClauseSet),+ $(, $word: u64)?) -> u64 {
                    // SAFETY: the only caller, below, makes this from a reference of that very type, which is a
                    // pointer that is not null.
                    $(let Some($set) = (unsafe { core::mem::transmute::<*mut ClauseSet, Option<$ty>>($set) }) else {
                        return 0;
                    };)+
                    opaque(body($($set),+ $(, $word)?))
                }
                $global($(core::ptr::NonNull::from($set).as_ptr()),+ $(, $word)?)
            }
        }
    )+};
}

/// Counts in a way that keeps a loop from being unrolled.
#[inline(always)]
#[allow(clippy::cast_possible_truncation)]
fn next(index: usize) -> usize {
    opaque(index as u64 + 1) as usize
}

#[inline(always)]
fn combine(own: &mut ClauseSet, other: &ClauseSet, word: impl Fn(u64, u64) -> u64) -> u64 {
    for index in 0..WORDS {
        own.words[index] = word(own.words[index], other.words[index]);
    }
    0
}

/// In blocks, because over a whole set the compiler would spill the words that it loads ahead.
#[inline(always)]
fn union(word: impl Fn(usize) -> u64) -> u64 {
    const BLOCK: usize = 8;
    let (mut any, mut block) = (0, 0);
    while block < WORDS / BLOCK {
        any = (0..BLOCK).fold(any, |any, i| any | word(block * BLOCK + i));
        block = next(block);
    }
    any
}

shared! {
    fn fill / set_fill(own: &mut ClauseSet; word) {
        for index in 0..WORDS {
            own.words[index] = word;
        }
        0
    }

    fn assign / set_assign(own: &mut ClauseSet, other: &ClauseSet) {
        combine(own, other, |_, other| other)
    }

    fn add / set_add(own: &mut ClauseSet, other: &ClauseSet) {
        combine(own, other, |own, other| own | other)
    }

    fn keep / set_keep(own: &mut ClauseSet, other: &ClauseSet) {
        combine(own, other, |own, other| own & other)
    }

    fn subtract / set_subtract(own: &mut ClauseSet, other: &ClauseSet) {
        combine(own, other, |own, other| own & !other)
    }

    fn any_bits / set_any(own: &ClauseSet) {
        union(|index| own.words[index])
    }

    fn common_bits / set_common(own: &ClauseSet, other: &ClauseSet) {
        union(|index| own.words[index] & other.words[index])
    }
}
