//! A fragment as a point: from its hashed features, or from what a model gave.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::hash::stable_hash;

/// The name of the space of [`Embedding::of_text`]. Change it with the features, so that saved states start anew.
pub const HASHED: &str = "hashed-1";
const HASHED_DIMENSIONS: u16 = 4096;
const MAX_DIMENSIONS: u16 = 8192;
const FEWEST_FEATURES: f32 = 8.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Embedding {
    dimensions: u16,
    /// Those that are not zero.
    parts: Vec<(u16, f32)>,
}

impl Embedding {
    /// Which words a text has, and which runs of two to four shapes: so both a new subject and a new manner of writing
    /// show. It knows no language, and no word is special.
    pub fn of_text(text: &str) -> Self {
        let place = |hash: u64| u16::try_from((hash ^ (hash >> 32)) % u64::from(HASHED_DIMENSIONS)).unwrap_or_default();
        // Numbers count only by their shape, or every date and amount would be new.
        let words = tokens(text).filter(|token| token.starts_with(char::is_alphabetic));
        let words = words.map(|word| stable_hash(word.chars().flat_map(char::to_lowercase)));
        let shapes: Vec<_> = tokens(text).map(shape).collect();
        let runs = (2..=4).flat_map(|length| shapes.windows(length));
        let runs = runs.map(|run| stable_hash(run.iter().copied().chain([' '])));
        let places: BTreeSet<_> = words.chain(runs).map(place).collect();
        // Halfway to length 1: one new word is less than a new paragraph, and yet a short call can compete.
        let value = libm::powf((places.len() as f32).max(FEWEST_FEATURES), -0.25);
        Self { dimensions: HASHED_DIMENSIONS, parts: places.into_iter().map(|place| (place, value)).collect() }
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

/// Runs of letters, runs of digits, and each other character that is not white space.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    // From U+2E80 on are the scripts of East Asia, in which a run is a whole sentence.
    let kind = |c: char| (c.is_alphanumeric() && c < '\u{2e80}').then(|| c.is_numeric());
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next()?;
        let end = kind(first).map_or(Some(first.len_utf8()), |own| rest.find(|c| kind(c) != Some(own)));
        let token;
        (token, rest) = rest.split_at(end.unwrap_or(rest.len()));
        Some(token)
    })
}

/// One character for a number, a word, a capitalised word or a word in capitals. A sign stands for itself.
fn shape(token: &str) -> char {
    let mut chars = token.chars();
    match chars.next().unwrap_or_default() {
        first if first.is_numeric() => '0',
        first if !first.is_alphabetic() => first,
        first if !first.is_uppercase() => 'a',
        _ if chars.next().is_some_and(char::is_uppercase) => 'A',
        _ => 'T',
    }
}
