//! Sums up the letters on either side of a word, at one bit for each, as its tag in the index.
//!
//! The longest word of a link or a path is often one that thousands of others share. The tag passes those over, and
//! takes no more notice of spacing than the comparison that it spares.

use std::ops::Range;

use super::fold::{letters, letters_of};
use super::index::Tag;

/// How many letters on each side. The nearest has the lowest bit.
const REACH: u32 = Tag::BITS / 2;

fn bit(letter: char) -> u16 {
    u16::from(u32::from(letter).wrapping_mul(0x9e37_79b9) >> 31 == 1)
}

fn join(before: u16, after: u16) -> u32 {
    let side = |bits: u16| u32::from(bits) & ((1 << REACH) - 1);
    side(before) << REACH | side(after)
}

/// The tag of whatever has these two around it.
pub(super) fn between(before: &str, after: &str) -> Tag {
    fn side(nearest_first: impl Iterator<Item = char>) -> (u16, u16) {
        let places = (0..REACH).zip(nearest_first);
        places.fold((0, 0), |(bits, mask), (at, letter)| (bits | bit(letter) << at, mask | 1 << at))
    }
    let (before, after) = (side(letters(before).rev()), side(letters(after)));
    Tag { bits: join(before.0, after.0), mask: join(before.1, after.1) }
}

/// The letters before and after each offset of a text.
pub(super) struct Neighbours {
    before: Vec<u16>,
    /// From the end backwards.
    after: Vec<u16>,
}

impl Neighbours {
    pub fn of(text: &str) -> Self {
        // For each byte: whether a letter starts there, and then its bit.
        let code = |letter: Option<char>| letter.map_or(0, |letter| 2 | bit(letter));
        let mut codes: Vec<_> = text
            .bytes()
            .map(|byte| code(byte.is_ascii_alphanumeric().then_some(char::from(byte.to_ascii_lowercase()))))
            .collect();
        if !text.is_ascii() {
            // A character's bytes hold a letter each, and nearly always there are enough.
            for (at, c) in text.char_indices().filter(|(_, c)| !c.is_ascii()) {
                codes[at..at + c.len_utf8()]
                    .iter_mut()
                    .zip(letters_of(c))
                    .for_each(|(it, letter)| *it = code(Some(letter)));
            }
        }
        fn windows<'c>(codes: impl Iterator<Item = &'c u16>) -> Vec<u16> {
            let mut bits = 0;
            let shift_in = |code: &u16| {
                bits = bits << (code >> 1) | code & 1;
                bits
            };
            [&0].into_iter().chain(codes).map(shift_in).collect()
        }
        Self { before: windows(codes.iter()), after: windows(codes.iter().rev()) }
    }

    pub fn around(&self, span: &Range<usize>) -> Tag {
        Tag { bits: join(self.before[span.start], self.after[self.after.len() - 1 - span.end]), mask: Tag::ALL }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_has_the_tag_of_any_spelling_of_what_is_near_it() {
        let text = "see https://docs.example.org/a-rather-long-path/é 12";
        let tag = Neighbours::of(text).around(&(17..24));
        let fits = |before, after| {
            let sought = between(before, after);
            (sought.bits ^ tag.bits) & sought.mask == 0
        };
        assert!(fits("", "") && fits("D O C S", "") && fits("https docs", "/ORG/arather long path, and so on"));
        assert!(!fits("https://wiki.", "") && !fits("", ".org/another-page"));
    }
}
