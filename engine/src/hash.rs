//! Two small hashes, for where the standard one is not stable enough or not fast enough. Neither resists an attacker.

use std::hash::Hasher;

/// FNV-1a, which is the same in every build.
pub(crate) fn stable_hash(units: impl Iterator<Item = impl Into<u64>>) -> u64 {
    units.fold(0xcbf2_9ce4_8422_2325, |hash, unit| (hash ^ unit.into()).wrapping_mul(0x100_0000_01b3))
}

/// Takes a word at a time.
#[derive(Default)]
pub(crate) struct QuickHasher(u64);

impl Hasher for QuickHasher {
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u64(u64::from_ne_bytes(word)));
        rest.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, word: u64) {
        // A product is best mixed in its high bits, and tables index by the low ones.
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
