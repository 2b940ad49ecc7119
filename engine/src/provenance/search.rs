//! Finds the places where a value occurs in the ledger, and says of each how closely.

use std::collections::VecDeque;
use std::ops::Range;

use super::boundary::stands_alone;
use super::decode::span_of;
use super::fold::{atoms, key, letter, letters, widen};
use super::marks::number_key;
use super::meaning::Meaning;
use super::segments::Role;
use super::shelf::{Place, Shelf};
use super::things::{ends_token, for_each_thing};

/// What one call may spend, in characters compared. Without a bound, many arguments times a full ledger would stall the
/// daemon.
const BUDGET: usize = 1 << 25;
const CANDIDATE_COST: usize = 8;
const MATCH_COST: usize = 128;
/// How far a link may reach on either side of its host.
const LINK_BYTES: usize = 4096;
/// From this length, a value that is only a fragment of something observed is still taken to come from it.
const FRAGMENT_LETTERS: usize = 7;

/// Closest last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    /// A short value with something attached, like the `13` of `#13`.
    Hint,
    /// The same letters, but perhaps not the same thing.
    Similar,
    /// The same thing, standing on its own.
    Same,
}

/// A part of a value that the index knows, and what must surround it.
struct Anchor<'v> {
    key: u64,
    around: (&'v str, &'v str),
}

impl<'v> Anchor<'v> {
    /// The longest run of letters, which is likely the rarest.
    fn within(text: &'v str) -> Option<Self> {
        let atom = atoms(text).max_by_key(ExactSizeIterator::len)?;
        Some(Self { key: key(&text[atom.clone()]), around: (&text[..atom.start], &text[atom.end..]) })
    }

    fn whole(key: u64) -> Self {
        Self { key, around: ("", "") }
    }
}

/// A value, made ready to be looked for.
pub(super) struct Needle<'v> {
    text: &'v str,
    pub meaning: Meaning,
}

impl<'v> Needle<'v> {
    pub fn new(text: &'v str, is_number: bool) -> Self {
        Self { text, meaning: Meaning::of(text, is_number) }
    }

    fn anchors(&self) -> Vec<Anchor<'_>> {
        let text = if let Meaning::Address(address) = &self.meaning { address } else { self.text };
        let mut anchors = Vec::from_iter(Anchor::within(text));
        // The other side may have the same letters with no spaces, or with more.
        if anchors.iter().all(|anchor| anchor.around != ("", "")) {
            anchors.push(Anchor::whole(key(text)));
        }
        if let Meaning::Number(number) = &self.meaning {
            anchors.push(Anchor::whole(number_key(number)));
        }
        anchors
    }

    /// Whether a text with the keys that `has` admits could hold the value.
    pub fn may_be_among(&self, has: impl Fn(u64) -> bool) -> bool {
        let core = match &self.meaning {
            Meaning::Link(link) => link.site(),
            Meaning::Address(address) => address,
            Meaning::Number(number) if has(number_key(number)) => return true,
            _ => self.text,
        };
        has(key(core)) || atoms(core).all(|atom| has(key(&core[atom])))
    }

    /// `span` has the value's letters. Returns it with the value's leading and trailing punctuation, if that is there.
    fn compare(&self, text: &str, span: Range<usize>) -> Option<(Likeness, Range<usize>)> {
        let lead = self.text.find(|c| letter(c).is_some()).unwrap_or(0);
        let exact = span.start.checked_sub(lead).map(|start| start..start + self.text.len());
        let is_spelt = self.meaning.is_spelt(&text[span.clone()]);
        let exact = exact.filter(|exact| !is_spelt && text.get(exact.clone()) == Some(self.text));
        let is_same = is_spelt || exact.is_some();
        let span = exact.unwrap_or(span);
        let (before, after) = (&text[..span.start], &text[span.end..]);
        let is_long = || letters(self.text).nth(FRAGMENT_LETTERS - 1).is_some();
        let likeness = match stands_alone(before, &text[span.clone()], after) {
            true if is_same => Likeness::Same,
            // 9.87 does not resemble 98.7.
            _ if !is_same && matches!(self.meaning, Meaning::Number(_)) && text[span.clone()].is_ascii() => {
                return None;
            }
            true => Likeness::Similar,
            false if is_long() => Likeness::Similar,
            false if is_in_figure(before.chars().rev()) || is_in_figure(after.chars()) => return None,
            false => Likeness::Hint,
        };
        Some((likeness, span))
    }
}

/// Whether these neighbours make a number one part of a date, a time or a longer number.
fn is_in_figure(mut neighbours: impl Iterator<Item = char>) -> bool {
    neighbours.next().is_some_and(|c| ".:-/".contains(c)) && neighbours.next().is_some_and(|c| c.is_ascii_digit())
}

/// The searches of one call. Each returns None if the budget ran out first.
pub(super) struct Search {
    spent: usize,
}

impl Search {
    pub fn new() -> Self {
        Self { spent: 0 }
    }

    pub fn spend(&mut self, cost: usize) -> Option<()> {
        self.spent += cost;
        (self.spent <= BUDGET).then_some(())
    }

    pub fn by_key<'a>(&mut self, shelves: &'a VecDeque<Shelf>, key: u64) -> Option<Vec<Place<'a>>> {
        self.by_anchor(shelves, &Anchor::whole(key))
    }

    fn by_anchor<'a>(&mut self, shelves: &'a VecDeque<Shelf>, anchor: &Anchor) -> Option<Vec<Place<'a>>> {
        self.spend(CANDIDATE_COST * (1 + shelves.len()))?;
        let mut places = Vec::new();
        for candidate in shelves.iter().flat_map(|shelf| shelf.candidates(anchor.key)) {
            self.spend(CANDIDATE_COST)?;
            if let Some(place) = candidate
                && let Some(span) = widen(&place.segment.text, place.span, anchor.around, &mut self.spent)
            {
                self.spend(MATCH_COST)?;
                places.push(Place { span, ..place });
            }
        }
        Some(places)
    }

    pub fn find<'a>(&mut self, shelves: &'a VecDeque<Shelf>, needle: &Needle) -> Option<Vec<(Likeness, Place<'a>)>> {
        let mut found = Vec::new();
        for anchor in needle.anchors() {
            for place in self.by_anchor(shelves, &anchor)? {
                self.spend(needle.text.len())?;
                let compared = needle.compare(&place.segment.text, place.span);
                found.extend(compared.map(|(likeness, span)| (likeness, Place { span, ..place })));
            }
        }
        // Two spellings of a link may have little in common besides the host.
        if let Meaning::Link(link) = &needle.meaning
            && let Some(anchor) = Anchor::within(link.site())
        {
            for place in self.by_anchor(shelves, &anchor)? {
                let text = &*place.segment.text;
                let word = word_around(text, &place.span);
                self.spend(word.len() * CANDIDATE_COST)?;
                for_each_thing(word, |_, thing| {
                    let span = span_of(thing, text);
                    if needle.meaning.is_spelt(thing) && stands_alone(&text[..span.start], thing, &text[span.end..]) {
                        found.push((Likeness::Same, Place { span, ..place }));
                    }
                });
            }
        }
        for (likeness, place) in &mut found {
            if matches!(place.segment.role, Role::Mixed | Role::Decoded(..)) {
                *likeness = Likeness::Similar.min(*likeness);
            }
        }
        Some(found)
    }
}

fn word_around<'t>(text: &'t str, span: &Range<usize>) -> &'t str {
    let before = &text[text.ceil_char_boundary(span.start.saturating_sub(LINK_BYTES))..span.start];
    let after = &text[span.end..text.floor_char_boundary(span.end + LINK_BYTES)];
    let (before, after) = (before.rsplit(ends_token).next(), after.split(ends_token).next());
    &text[span.start - before.map_or(0, str::len)..span.end + after.map_or(0, str::len)]
}
