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
    for word in words(text).map(|word| &text[word]) {
        let (offset, mut lettered, mut count) = (span_of(word, text).start, 0..0, 0);
        for atom in atoms(word).map(|atom| offset + atom.start..offset + atom.end) {
            (lettered, count) = (if count == 0 { atom.start } else { lettered.start }..atom.end, count + 1);
            visit(Mark::Letters(key(&text[atom.clone()])), atom);
        }
        // For a value that has the same letters, but is spaced otherwise.
        if count > 1 {
            visit(Mark::Letters(key(word)), lettered);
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
    for_each_passage(text, |key, passage| visit(Mark::Sense(key), passage));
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

pub(super) fn for_each_passage(text: &str, mut visit: impl FnMut(u64, Range<usize>)) {
    // The start, key and weight of each word of the shortest passage that ends here.
    let mut recent = VecDeque::<(usize, u64, usize)>::new();
    let mut total = 0;
    for span in words(text) {
        let word = &text[span.clone()];
        let weight = if word.starts_with(is_ideograph) { IDEOGRAPH_LETTERS } else { letters(word).count() };
        if weight == 0 {
            continue;
        }
        recent.push_back((span.start, key(word), weight));
        total += weight;
        while recent.len() > PASSAGE_WORDS && total - recent[0].2 >= PASSAGE_LETTERS {
            total -= recent.pop_front().map_or(0, |(.., weight)| weight);
        }
        if recent.len() >= PASSAGE_WORDS && total >= PASSAGE_LETTERS {
            visit(recent.iter().fold(0, |hash: u64, (_, word, _)| hash.rotate_left(11) ^ word), recent[0].0..span.end);
        }
    }
}
