//! Holds consecutive entries with an index of their marks. A shelf only grows, and is evicted whole.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use super::entry::Moment;
use super::index::{Index, Posting, Print, Tag};
use super::marks::{Mark, for_each_mark};
use super::neighbours::Neighbours;
use super::segments::Segment;
use crate::label::Labels;

/// What the allocator takes for a short text.
const SMALL_BYTES: usize = 24;
const SEGMENT_BYTES: usize = size_of::<(Arc<Heading>, Segment)>() + size_of::<Extent>() + 2 * SMALL_BYTES;
const HEADING_BYTES: usize = size_of::<Heading>() + 4 * SMALL_BYTES;

/// What the segments of one entry have in common.
#[derive(Debug)]
pub(super) struct Heading {
    /// The entry's place in its session, from 1.
    pub number: u64,
    pub time: Moment,
    pub call: Option<String>,
    pub tool: Option<String>,
    /// The model wrote it, as the arguments of a call.
    pub issued: bool,
    /// The keys of the short arguments of the call whose result it is. None if the call is too long ago to say.
    pub short_arguments: Option<Vec<u64>>,
    /// If the user asked for this result: the keys of the things in it that are alone of their kind.
    pub sole: Vec<u64>,
    /// If it is a recalled memory: the record's id, and whether it is trusted.
    pub record: Option<(String, bool)>,
    /// It holds a pack of memories, or is the result of a call that recalled some. So it is only an echo of them.
    pub hands_on: bool,
}

/// A place in the ledger.
#[derive(Clone, Debug)]
pub(super) struct Place<'a> {
    pub heading: &'a Heading,
    pub segment: &'a Segment,
    pub span: Range<usize>,
}

/// What a search passes over, after a place that it was shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Skip {
    Nothing,
    Segment,
    /// The shelf's later segments that have the same sources and are no older.
    Kin,
}

/// What kin share: their labels, whether the model wrote them, and the entry if they are of a memory.
type Kinship = (Arc<Labels>, bool, Option<u64>);

#[derive(Clone, Copy, Debug)]
struct Extent {
    /// The index knows the segments as one text, with a gap after each. This is where the next one starts.
    end: u32,
    kin: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shelf {
    pub segments: Vec<(Arc<Heading>, Segment)>,
    extents: Vec<Extent>,
    /// The latest number of each kinship, and the time of its latest segment.
    kin: BTreeMap<Kinship, (u32, Moment)>,
    index: Index,
    text_bytes: usize,
}

/// The ledger's bounds keep every offset far below 2³².
fn small(number: usize) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}

impl Shelf {
    pub fn bytes(&self) -> usize {
        self.text_bytes + self.segments.len() * SEGMENT_BYTES + self.index.bytes()
    }

    pub fn add(&mut self, heading: Heading, segments: impl IntoIterator<Item = Segment>) {
        self.text_bytes += HEADING_BYTES + heading.short_arguments.as_deref().map_or(0, size_of_val);
        let heading = Arc::new(heading);
        for segment in segments.into_iter().flat_map(Segment::with_decodings) {
            let (text, offset) = (&*segment.text, self.extents.last().map_or(0, |last| last.end));
            let neighbours = Neighbours::of(text);
            for_each_mark(text, |mark, span| {
                let (key, tag) = match mark {
                    Mark::Letters(key) => (key, neighbours.around(&span)),
                    Mark::Sense(key) => (key, Tag::of(key)),
                };
                self.index.add(key, offset + small(span.start)..offset + small(span.end), tag);
            });
            self.text_bytes += text.len() + segment.field.as_deref().map_or(0, str::len);
            let kin = self.kin_of(&heading, &segment);
            self.extents.push(Extent { end: offset + small(text.len()) + 1, kin });
            self.segments.push((Arc::clone(&heading), segment));
        }
        self.index.sort();
    }

    fn kin_of(&mut self, heading: &Heading, segment: &Segment) -> u32 {
        let kinship = (Arc::clone(&segment.labels), heading.issued, heading.record.as_ref().map(|_| heading.number));
        let fresh = small(self.segments.len());
        let (kin, latest) = self.kin.entry(kinship).or_insert((fresh, heading.time));
        if std::mem::replace(latest, heading.time) > heading.time {
            *kin = fresh;
        }
        *kin
    }

    /// Gives back the room that was kept for growth.
    pub fn close(&mut self) {
        self.segments.shrink_to_fit();
        self.extents.shrink_to_fit();
        self.kin.clear();
        self.index.merge_all();
    }

    /// It is known to be `least` or later, and is mostly near.
    fn segment_of(&self, posting: Posting, least: usize) -> usize {
        let (rest, is_before) = (&self.extents[least..], |extent: &Extent| extent.end <= posting.start);
        let mut reach = 1;
        while rest.get(reach).is_some_and(is_before) {
            reach *= 8;
        }
        least + rest[..reach.min(rest.len())].partition_point(is_before)
    }

    /// Visits the places with the print of `key` and with `tag`, oldest first, until `visit` returns None. It is told
    /// how many places were looked at on the way. So is the caller, of those after the last.
    pub fn visit<'a>(
        &'a self,
        key: u64,
        tag: Tag,
        mut visit: impl FnMut(Place<'a>, usize) -> Option<Skip>,
    ) -> Option<usize> {
        let (mut at, mut passed, mut skipped_until, mut skipped_kin) = (0, 0, 0, BTreeSet::new());
        for &posting in self.index.find(Print::of(key)).flatten() {
            passed += 1;
            if !posting.has(tag) || posting.start < skipped_until {
                continue;
            }
            at = self.segment_of(posting, at);
            let Extent { end, kin } = self.extents[at];
            if skipped_kin.contains(&kin) {
                skipped_until = end;
                continue;
            }
            let (heading, segment) = &self.segments[at];
            let offset = end - small(segment.text.len()) - 1;
            let span = (posting.start - offset) as usize..(self.index.end_of(posting) - offset) as usize;
            match visit(Place { heading, segment, span }, std::mem::take(&mut passed))? {
                Skip::Nothing => {}
                Skip::Segment => skipped_until = end,
                Skip::Kin => _ = skipped_kin.insert(kin),
            }
        }
        Some(passed)
    }

    /// The prints of what the model wrote.
    pub fn issued(&self) -> impl Iterator<Item = Print> {
        self.index.postings().filter(|&it| self.segments[self.segment_of(it, 0)].0.issued).map(Posting::print)
    }
}
