//! A fragment as a point: from its hashed words, or from what a model gave.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::hash::stable_hash;

/// The name of the space of [`Embedding::of_words`]. Change it with the features, so that saved states start anew.
pub const WORDS: &str = "words-1";
const WORD_DIMENSIONS: u16 = 4096;
const MAX_DIMENSIONS: u16 = 8192;
/// A fragment with fewer words lies nearer the origin, so that one new word is not as surprising as a new paragraph.
const FULL_WORDS: f32 = 32.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Embedding {
    dimensions: u16,
    /// Those that are not zero.
    parts: Vec<(u16, f32)>,
}

impl Embedding {
    /// Which words a text has. It knows no language, and no word is special.
    pub fn of_words(text: &str) -> Self {
        let place = |word: &str| {
            let hash = stable_hash(word.chars());
            u16::try_from((hash ^ (hash >> 32)) % u64::from(WORD_DIMENSIONS)).unwrap_or_default()
        };
        let lower = text.to_lowercase();
        // Numbers are left out, or every date and amount would be new.
        let words = lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let mut places: BTreeSet<_> = words.map(place).collect();
        // For scripts without spaces, and for characters that do not show.
        places.extend(lower.matches(|c: char| c >= '\u{2000}').map(place));
        let value = (places.len() as f32).max(FULL_WORDS).sqrt().recip();
        Self { dimensions: WORD_DIMENSIONS, parts: places.into_iter().map(|place| (place, value)).collect() }
    }

    /// Scales a model's vector to length 1. None if it is empty, too long, zero or not finite.
    pub fn of_values(values: &[f32]) -> Option<Self> {
        let dimensions = u16::try_from(values.len()).ok().filter(|&count| count <= MAX_DIMENSIONS)?;
        let length = values.iter().map(|value| value * value).sum::<f32>().sqrt();
        let parts = (0..).zip(values.iter().map(|value| value / length));
        length.is_normal().then(|| Self { dimensions, parts: parts.collect() })
    }

    pub fn dimensions(&self) -> usize {
        self.dimensions.into()
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = (usize, f32)> {
        self.parts.iter().filter(|(place, _)| *place < self.dimensions).map(|&(place, value)| (place.into(), value))
    }

    pub(super) fn dense(&self) -> Vec<f32> {
        let mut values = vec![0.0; self.dimensions()];
        self.parts().for_each(|(place, value)| values[place] = value);
        values
    }

    /// The cosine with each of `others`.
    pub(super) fn likeness<'a>(&self, others: impl Iterator<Item = &'a Self>) -> impl Iterator<Item = f32> {
        let (own, own_square) = (self.dense(), self.parts().map(|(_, value)| value * value).sum::<f32>());
        others.map(move |other| {
            let (product, square) = other.parts().fold((0.0, 0.0), |(product, square), (place, value)| {
                (product + value * own.get(place).unwrap_or(&0.0), square + value * value)
            });
            (product / (own_square * square).sqrt().max(f32::MIN_POSITIVE)).min(1.0)
        })
    }
}
