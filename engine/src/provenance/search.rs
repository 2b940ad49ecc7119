//! Finds the places where a value occurs in the ledger, and says of each how closely.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::Range;

use super::boundary::stands_alone;
use super::fold::{atoms, is_letter, key, letters, widen};
use super::index::{Fingerprint, Tag};
use super::index_segment::{IndexSegment, Place, Skip};
use super::marks::{Mark, number_key};
use super::meaning::Meaning;
use super::neighbours::between;
use super::segments::Role;

/// What searching may cost, in characters compared. Without a bound, many arguments times a full ledger would stall the
/// daemon. Each value has an allowance that no other can use up, and beyond that up to half of what is left of the reserve.
const RESERVE: usize = 1 << 25;
const ALLOWANCE: usize = 4096;
const ALLOWANCE_PER_BYTE: usize = 96;
/// A word with more places than this is worth trading for one of a value's next longest.
const COMMON: usize = 256;
const OTHER_WORDS: usize = 16;
const CANDIDATE_COST: usize = 8;
const MATCH_COST: usize = 128;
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
    mark: Mark,
    around: (&'v str, &'v str),
}

impl<'v> Anchor<'v> {
    /// The longest run of letters, unless that is common and another is less so.
    fn within(text: &'v str, index_segments: &VecDeque<IndexSegment>) -> Option<Self> {
        let places = |atom: &Range<usize>| {
            let fingerprint = Fingerprint::of(key(&text[atom.clone()]));
            index_segments.iter().map(|it| it.index.estimate(fingerprint)).sum::<usize>()
        };
        let mut atom = atoms(text).max_by_key(ExactSizeIterator::len)?;
        if atom.len() != text.len() && places(&atom) > COMMON {
            let mut all: Vec<_> = atoms(text).collect();
            all.sort_by_key(|atom| Reverse(atom.len()));
            atom = all.into_iter().take(OTHER_WORDS).min_by_key(|atom| places(atom).max(COMMON))?;
        }
        Some(Self { mark: Mark::Letters(key(&text[atom.clone()])), around: (&text[..atom.start], &text[atom.end..]) })
    }

    fn whole(mark: Mark) -> Self {
        Self { mark, around: ("", "") }
    }

    /// The span of all the value, if it is at `place`. `steps` counts the characters read.
    fn confirm(&self, Place { segment, span, .. }: &Place, steps: &mut usize) -> Option<Range<usize>> {
        let Mark::Letters(sought) = self.mark else { return Some(span.clone()) };
        let widened = widen(&segment.text, span.clone(), self.around, steps)?;
        *steps += span.len();
        (key(&segment.text[span.clone()]) == sought).then_some(widened)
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

    fn spellings(&self) -> impl Iterator<Item = &str> {
        let spellings = if let Meaning::Address(address) = &self.meaning { &address.spellings[..] } else { &[] };
        spellings.iter().map(String::as_str).chain(spellings.is_empty().then_some(self.text))
    }

    fn anchors(&self, index_segments: &VecDeque<IndexSegment>) -> Vec<Anchor<'_>> {
        let mut anchors = Vec::new();
        for text in self.spellings() {
            let within = Anchor::within(text, index_segments);
            // The other side may have the same letters with no spaces, or with more.
            let is_whole = within.as_ref().is_some_and(|anchor| anchor.around == ("", ""));
            anchors.extend(within.into_iter().chain((!is_whole).then(|| Anchor::whole(Mark::Letters(key(text))))));
        }
        if let Meaning::Number(number) = &self.meaning {
            anchors.push(Anchor::whole(Mark::Sense(number_key(number))));
        }
        anchors
    }

    /// Whether a text with the keys that `has` admits could hold the value.
    pub fn may_be_among(&self, has: impl Fn(u64) -> bool) -> bool {
        let is_there = |core: &str| has(key(core)) || atoms(core).all(|atom| has(key(&core[atom])));
        match &self.meaning {
            Meaning::Link(link) => is_there(link.site()) || is_there(&idna::domain_to_unicode(link.site()).0),
            Meaning::Number(number) if has(number_key(number)) => true,
            _ => self.spellings().any(is_there),
        }
    }

    /// `span` has the value's letters. Returns it with the value's leading and trailing punctuation, if that is there.
    fn compare(&self, text: &str, span: Range<usize>) -> Option<(Likeness, Range<usize>)> {
        let lead = self.text.find(is_letter).unwrap_or(0);
        let exact = span.start.checked_sub(lead).map(|start| start..start + self.text.len());
        let has_plus = matches!(self.meaning, Meaning::Phone(_)) && text[..span.start].ends_with('+');
        let span = span.start - usize::from(has_plus)..span.end;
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
    /// Of the value in hand.
    spent: usize,
    allowance: usize,
    reserve: usize,
}

impl Search {
    pub fn new() -> Self {
        Self { spent: 0, allowance: 0, reserve: RESERVE }
    }

    pub fn begin(&mut self, value: &str) {
        self.reserve = self.reserve.saturating_sub(self.spent.saturating_sub(self.allowance));
        (self.spent, self.allowance) = (0, ALLOWANCE + ALLOWANCE_PER_BYTE * value.len());
    }

    pub fn spend(&mut self, cost: usize) -> Option<()> {
        self.spent += cost;
        (self.spent <= self.allowance + self.reserve / 2).then_some(())
    }

    /// Visits enough of the places of each passage to show all its sources.
    pub fn passages<'a>(
        &mut self,
        index_segments: &'a VecDeque<IndexSegment>,
        keys: &[u64],
        mut visit: impl FnMut(Place<'a>),
    ) -> Option<()> {
        for index_segment in index_segments {
            self.spend(CANDIDATE_COST * keys.len())?;
            for key in index_segment.sift(keys) {
                self.by_anchor([index_segment], &Anchor::whole(Mark::Sense(key)), 0, |place| {
                    visit(place);
                    Skip::Kin
                })?;
            }
        }
        Some(())
    }

    /// `cost` is that of one visit.
    fn by_anchor<'a>(
        &mut self,
        index_segments: impl IntoIterator<Item = &'a IndexSegment>,
        anchor: &Anchor,
        cost: usize,
        mut visit: impl FnMut(Place<'a>) -> Skip,
    ) -> Option<()> {
        let (key, tag) = match anchor.mark {
            Mark::Letters(key) => (key, between(anchor.around.0, anchor.around.1)),
            Mark::Sense(key) => (key, Tag::of(key)),
        };
        self.spend(CANDIDATE_COST)?;
        index_segments.into_iter().try_for_each(|index_segment| {
            let passed = index_segment.visit(key, tag, |place, passed| {
                self.spend(CANDIDATE_COST + passed)?;
                let Some(span) = anchor.confirm(&place, &mut self.spent) else { return Some(Skip::Nothing) };
                self.spend(MATCH_COST + cost)?;
                Some(visit(Place { span, ..place }))
            })?;
            self.spend(CANDIDATE_COST + passed)
        })
    }

    /// After a place that is as close as `enough`, it passes over what `skip` says.
    pub fn find<'a>(
        &mut self,
        index_segments: &'a VecDeque<IndexSegment>,
        needle: &Needle,
        enough: Likeness,
        skip: Skip,
    ) -> Option<Vec<(Likeness, Place<'a>)>> {
        let mut found = Vec::new();
        let mut note = |likeness: Likeness, place: Place<'a>| {
            let vouches = !matches!(place.segment.role, Role::Mixed | Role::Decoded(..));
            let counts_as = if vouches { likeness } else { likeness.min(Likeness::Similar) };
            found.push((counts_as, place));
            match (counts_as >= enough, likeness >= enough) {
                (true, _) => skip,
                (false, true) => Skip::Segment,
                (false, false) => Skip::Nothing,
            }
        };
        for anchor in needle.anchors(index_segments) {
            self.by_anchor(index_segments, &anchor, needle.text.len(), |place| {
                let Some((likeness, span)) = needle.compare(&place.segment.text, place.span) else {
                    return Skip::Nothing;
                };
                note(likeness, Place { span, ..place })
            })?;
        }
        // Two spellings of a link may have few letters in common.
        if let Meaning::Link(link) = &needle.meaning {
            self.by_anchor(
                index_segments,
                &Anchor::whole(Mark::Sense(link.key())),
                needle.text.len() * CANDIDATE_COST,
                |place| {
                    let (text, span) = (&*place.segment.text, place.span.clone());
                    let (before, entity, after) = (&text[..span.start], &text[span.clone()], &text[span.end..]);
                    if !(needle.meaning.is_spelt(entity) && stands_alone(before, entity, after)) {
                        return Skip::Nothing;
                    }
                    note(Likeness::Same, place)
                },
            )?;
        }
        Some(found)
    }
}
