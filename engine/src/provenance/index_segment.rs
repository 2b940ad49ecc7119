//! Holds consecutive entries with an index of their marks. An index segment only grows, and is evicted whole.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use super::entry::{Moment, Yield};
use super::index::{Fingerprint, Index, Pages, Posting, Tag};
use super::marks::{Mark, for_each_mark};
use super::neighbours::Neighbours;
use super::segments::Segment;
use crate::label::Labels;

/// What the allocator takes for a short text.
const SMALL_BYTES: usize = 24;
const SEGMENT_BYTES: usize = size_of::<(Arc<Heading>, Segment)>() + size_of::<Stretch>() + 2 * SMALL_BYTES;
/// A set of labels, and its entry among the kin.
const KIN_BYTES: usize = 384;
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
    pub yields: Yield,
    /// It is a document that the user pointed to.
    pub is_named: bool,
    /// Some of it is free text.
    pub has_writing: bool,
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
    /// The index segment's later segments that have the same sources and are no older.
    Kin,
}

/// What kin share: their labels, whether the model wrote them, and the entry if they are of a memory.
type Kinship = (Arc<Labels>, bool, Option<u64>);

/// Segments that follow each other and are kin.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    end: u32,
    kin: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct IndexSegment {
    pub segments: Vec<(Arc<Heading>, Segment)>,
    /// The index knows the segments as one text, with a gap after each. This is where each next one starts.
    ends: Vec<u32>,
    stretches: Vec<Stretch>,
    /// The latest number of each kinship, and the time of its latest segment.
    kin: BTreeMap<Kinship, (u32, Moment)>,
    pub index: Index,
    text_bytes: usize,
    pub is_closed: bool,
}

/// The ledger's bounds keep every offset far below 2³².
fn small(number: usize) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}

impl IndexSegment {
    pub fn bytes(&self) -> usize {
        self.text_bytes + self.segments.len() * SEGMENT_BYTES + self.index.bytes()
    }

    pub fn add(&mut self, heading: &Arc<Heading>, segments: impl IntoIterator<Item = Segment>) {
        self.text_bytes += HEADING_BYTES + heading.short_arguments.as_deref().map_or(0, size_of_val);
        for mut segment in segments.into_iter().flat_map(Segment::with_decodings) {
            let (text, offset) = (&*segment.text, self.ends.last().copied().unwrap_or(0));
            let neighbours = Neighbours::of(text);
            for_each_mark(text, |mark, span| {
                let (key, tag) = match mark {
                    Mark::Letters(key) => (key, neighbours.around(&span)),
                    Mark::Sense(key) => (key, Tag::of(key)),
                };
                self.index.add(key, offset + small(span.start)..offset + small(span.end), tag);
            });
            self.text_bytes += text.len() + segment.field.as_deref().map_or(0, str::len);
            let (end, kin) = (offset + small(text.len()) + 1, self.kin_of(heading, &mut segment));
            self.ends.push(end);
            self.stretches.pop_if(|last| last.kin == kin);
            self.stretches.push(Stretch { end, kin });
            self.segments.push((Arc::clone(heading), segment));
        }
        self.index.sort();
    }

    /// Also has the segment share its kin's set of labels.
    fn kin_of(&mut self, heading: &Heading, segment: &mut Segment) -> u32 {
        let kinship = (Arc::clone(&segment.labels), heading.issued, heading.record.as_ref().map(|_| heading.number));
        let fresh = small(self.segments.len());
        let entry = self.kin.entry(kinship);
        segment.labels = Arc::clone(&entry.key().0);
        let (kin, latest) = entry.or_insert_with(|| {
            self.text_bytes += KIN_BYTES;
            (fresh, heading.time)
        });
        if std::mem::replace(latest, heading.time) > heading.time {
            *kin = fresh;
        }
        *kin
    }

    /// Gives back the room that was kept for growth.
    pub fn close(&mut self) {
        self.segments.shrink_to_fit();
        self.ends.shrink_to_fit();
        self.kin.clear();
        self.index.merge_all();
        self.is_closed = true;
    }

    pub fn page_out(&mut self, write: &impl Fn(&[u8]) -> Option<Arc<dyn Pages>>) {
        self.close();
        self.index.page_out(write);
    }

    fn segment_of(&self, posting: Posting) -> usize {
        self.ends.partition_point(|&end| end <= posting.start)
    }

    /// Those of `keys` that may be here.
    pub fn sift(&self, keys: &[u64]) -> impl Iterator<Item = u64> {
        let found = self.index.has_each(&Vec::from_iter(keys.iter().copied().map(Fingerprint::of)));
        keys.iter().zip(found).filter_map(|(&key, found)| found.then_some(key))
    }

    /// Visits the places with the fingerprint of `key` and with `tag`, oldest first, until `visit` returns None. It is told
    /// how many places were looked at on the way. So is the caller, of those after the last.
    pub fn visit<'a>(
        &'a self,
        key: u64,
        tag: Tag,
        mut visit: impl FnMut(Place<'a>, usize) -> Option<Skip>,
    ) -> Option<usize> {
        let (mut passed, mut skipped_kin) = (0, BTreeSet::new());
        for postings in self.index.find(Fingerprint::of(key)) {
            let postings = postings?;
            let mut rest = &*postings;
            while let Some(at) = rest.iter().position(|posting| posting.has(tag)) {
                let posting = rest[at];
                (rest, passed) = (&rest[at + 1..], passed + at + 1);
                let stretch = self.stretches[self.stretches.partition_point(|it| it.end <= posting.start)];
                let mut until = stretch.end;
                if !skipped_kin.contains(&stretch.kin) {
                    let (place, end) = self.place_of(posting);
                    match visit(place, std::mem::take(&mut passed))? {
                        Skip::Nothing => continue,
                        Skip::Segment => until = end,
                        Skip::Kin => _ = skipped_kin.insert(stretch.kin),
                    }
                }
                rest = &rest[rest.partition_point(|posting| posting.start < until)..];
            }
            passed += rest.len();
        }
        Some(passed)
    }

    /// With the end of its segment.
    fn place_of(&self, posting: Posting) -> (Place<'_>, u32) {
        let at = self.segment_of(posting);
        let ((heading, segment), end) = (&self.segments[at], self.ends[at]);
        let offset = end - small(segment.text.len()) - 1;
        let span = (posting.start - offset) as usize..(self.index.end_of(posting) - offset) as usize;
        (Place { heading, segment, span }, end)
    }

    /// Visits the fingerprints of what the model wrote. None if some cannot be read.
    pub fn for_each_issued(&self, mut visit: impl FnMut(Fingerprint)) -> Option<()> {
        for postings in self.index.postings() {
            let postings = postings?;
            let issued = postings.iter().filter(|&&it| self.segments[self.segment_of(it)].0.issued);
            issued.for_each(|posting| visit(posting.fingerprint()));
        }
        Some(())
    }
}
