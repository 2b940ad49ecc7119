//! Text like that which an agent reads: prose with a long tail of rare words, and addresses, numbers and paths in it.

use std::fmt::Write;

/// The same seed gives the same text, and two seeds share only their common words.
pub struct Author(u64);

impl Author {
    pub fn new(seed: usize) -> Self {
        Self(seed as u64)
    }

    /// SplitMix64.
    fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) % bound
    }

    /// One of 65,536. Each doubling of the rank is as likely as the last, which is Zipf's law. Rarer words are longer.
    fn word(&mut self) -> String {
        let octave = 1 << self.below(16);
        let mut speller = Self(octave + self.below(octave));
        let length = 2 + u64::from(octave.ilog2()) / 3 + speller.below(3);
        (0..length).filter_map(|_| "etaoinshrdlcumwfgypb".chars().nth(speller.below(20).try_into().ok()?)).collect()
    }

    pub fn address(&mut self) -> String {
        format!("{}.{}{}@{}.example", self.word(), self.word(), self.below(100_000), self.word())
    }

    /// A little over `bytes`.
    pub fn prose(&mut self, bytes: usize) -> String {
        let mut text = String::new();
        while text.len() < bytes {
            let piece = match self.below(200) {
                0 => self.address(),
                1 => format!("https://{}.example/{}/{}", self.word(), self.word(), self.below(10_000)),
                2 => format!("src/{}/{}.rs", self.word(), self.word()),
                3..8 => self.below(100_000).to_string(),
                _ => self.word(),
            };
            let after = match self.below(60) {
                0 => ".\n\n",
                1..4 => ". ",
                4..8 => ", ",
                _ => " ",
            };
            write!(text, "{piece}{after}").unwrap();
        }
        text
    }
}
