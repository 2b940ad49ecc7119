//! Picks out the places by which a text can be found again: its words, numbers, links, spaced-out codes and passages.

use std::collections::VecDeque;
use std::ops::Range;

use super::decode::span_of;
use super::entities::{ends_token, for_each_entity, for_each_spaced_code};
use super::fold::{atoms, is_ideograph, key, letters, words};
use super::link::Link;
use super::meaning::number;
use crate::hash::stable_hash;

/// A run of this many words, with this many letters, is unlikely to recur by chance.
const PASSAGE_WORDS: usize = 5;
const PASSAGE_LETTERS: usize = 18;
/// An ideograph says about as much as this many letters.
const IDEOGRAPH_LETTERS: usize = 2;

/// What a place is found by.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    /// The [`key`] of the text there. It is sought together with what surrounds it.
    Letters(u64),
    /// The key of a number, a link or a passage, which is sought alone.
    Sense(u64),
}

/// Visits each mark with its place.
pub(super) fn for_each_mark(text: &str, mut visit: impl FnMut(Mark, Range<usize>)) {
    let mut recent = Recent::default();
    for span in words(text) {
        let (word, mut lettered, mut count) = (&text[span.clone()], span.clone(), 1);
        let whole = key(word);
        // Most words are one atom.
        if word.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            visit(Mark::Letters(whole), lettered);
        } else {
            count = 0;
            for atom in atoms(word).map(|atom| span.start + atom.start..span.start + atom.end) {
                (lettered, count) = (if count == 0 { atom.start } else { lettered.start }..atom.end, count + 1);
                visit(Mark::Letters(key(&text[atom.clone()])), atom);
            }
            // For a value that has the same letters, but is spaced otherwise.
            if count > 1 {
                visit(Mark::Letters(whole), lettered);
            }
        }
        if let Some((key, start)) = recent.add(word, whole, span.start) {
            visit(Mark::Sense(key), start..span.end);
        }
        if count == 0 {
            let symbols = word.trim_matches(['"', '\'', '`']);
            visit(Mark::Letters(key(symbols)), span_of(symbols, text));
        } else if word.bytes().any(|byte| byte.is_ascii_digit()) {
            let figures = word.split(|c: char| !c.is_ascii_digit() && !".,".contains(c));
            for figure in figures.map(|it| it.trim_matches(['.', ','])).filter(|it| !it.is_empty()) {
                number(figure)
                    .into_iter()
                    .for_each(|number| visit(Mark::Sense(number_key(&number)), span_of(figure, text)));
            }
        }
    }
    for_each_link(text, |key, link| visit(Mark::Sense(key), link));
    for_each_spaced_code(text, |code| visit(Mark::Letters(key(&text[code.clone()])), code));
}

fn for_each_link(text: &str, mut visit: impl FnMut(u64, Range<usize>)) {
    // Every link has a dot or a colon inside it, and few other words do.
    let is_inside = |at: usize| text[at + 1..].starts_with(|c: char| !c.is_whitespace());
    let mut done = 0;
    for (at, _) in text.bytes().enumerate().filter(|&(at, byte)| matches!(byte, b'.' | b':') && is_inside(at)) {
        if at < done {
            continue;
        }
        let start = at - text[done..at].rsplit(ends_token).next().map_or(0, str::len);
        done = at + text[at..].split(ends_token).next().map_or(0, str::len);
        for_each_entity(&text[start..done], |_, entity| {
            let link = Link::parse(entity).filter(Link::is_surely_one);
            link.into_iter().for_each(|link| visit(link.key(), span_of(entity, text)));
        });
    }
}

/// Folding would take 9.87 for 98.7, so numbers have keys of their own.
pub(super) fn number_key(number: &str) -> u64 {
    stable_hash(number.trim_start_matches('-').bytes().chain([b'#']))
}

/// The shortest passage that ends with the latest word.
#[derive(Default)]
struct Recent {
    /// The start, key and weight of each.
    words: VecDeque<(usize, u64, usize)>,
    weight: usize,
}

impl Recent {
    /// Returns the passage's key and start, if there is one.
    fn add(&mut self, word: &str, key: u64, start: usize) -> Option<(u64, usize)> {
        let weight = match word {
            _ if word.is_ascii() => word.bytes().filter(u8::is_ascii_alphanumeric).count(),
            _ if word.starts_with(is_ideograph) => IDEOGRAPH_LETTERS,
            _ => letters(word).count(),
        };
        if weight == 0 {
            return None;
        }
        self.words.push_back((start, key, weight));
        self.weight += weight;
        while self.words.len() > PASSAGE_WORDS && self.weight - self.words[0].2 >= PASSAGE_LETTERS {
            self.weight -= self.words.pop_front().map_or(0, |(.., weight)| weight);
        }
        (self.words.len() >= PASSAGE_WORDS && self.weight >= PASSAGE_LETTERS).then(|| {
            (self.words.iter().fold(0, |hash: u64, (_, word, _)| hash.rotate_left(11) ^ word), self.words[0].0)
        })
    }
}

pub(super) fn for_each_passage(text: &str, mut visit: impl FnMut(u64, Range<usize>)) {
    let mut recent = Recent::default();
    for span in words(text) {
        let word = &text[span.clone()];
        if let Some((key, start)) = recent.add(word, key(word), span.start) {
            visit(key, start..span.end);
        }
    }
}
