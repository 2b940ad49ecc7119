//! Holds consecutive entries with an index of their marks. A shelf only grows, and is evicted whole.

use std::ops::Range;
use std::sync::Arc;

use super::entry::Moment;
use super::marks::for_each_mark;
use super::segments::Segment;

const END: u32 = u32::MAX;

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

#[derive(Clone, Copy, Debug)]
struct Posting {
    key: u64,
    segment: u32,
    start: u32,
    end: u32,
    /// The one before it in its bucket.
    next: u32,
}

/// A place in the ledger.
#[derive(Clone, Debug)]
pub(super) struct Place<'a> {
    pub heading: &'a Heading,
    pub segment: &'a Segment,
    pub span: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shelf {
    pub segments: Vec<(Arc<Heading>, Segment)>,
    /// A chained hash table. Adding takes constant time however keys collide, and searches have a budget.
    postings: Vec<Posting>,
    buckets: Vec<u32>,
    text_bytes: usize,
}

/// The ledger's bounds keep every offset and count far below 2³².
fn small(number: usize) -> u32 {
    u32::try_from(number).unwrap_or(END)
}

impl Shelf {
    pub fn bytes(&self) -> usize {
        self.text_bytes
            + size_of_val(&self.segments[..])
            + size_of_val(&self.postings[..])
            + size_of_val(&self.buckets[..])
    }

    pub fn add(&mut self, heading: Heading, segments: impl IntoIterator<Item = Segment>) {
        let mut linked = self.postings.len();
        self.text_bytes += size_of::<Heading>() + heading.short_arguments.as_deref().map_or(0, size_of_val);
        let heading = Arc::new(heading);
        for segment in segments.into_iter().flat_map(Segment::with_decodings) {
            let index = small(self.segments.len());
            for_each_mark(&segment.text, |key, Range { start, end }| {
                self.postings.push(Posting { key, segment: index, start: small(start), end: small(end), next: END });
            });
            self.text_bytes += segment.text.len() + segment.field.as_deref().map_or(0, str::len);
            self.segments.push((Arc::clone(&heading), segment));
        }
        if self.postings.len() > self.buckets.len() {
            (self.buckets, linked) = (vec![END; self.postings.len().next_power_of_two()], 0);
        }
        for index in linked..self.postings.len() {
            let bucket = self.bucket(self.postings[index].key);
            self.postings[index].next = std::mem::replace(&mut self.buckets[bucket], small(index));
        }
    }

    /// Gives back the room that was kept for growth.
    pub fn close(&mut self) {
        self.segments.shrink_to_fit();
        self.postings.shrink_to_fit();
    }

    fn bucket(&self, key: u64) -> usize {
        (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize & self.buckets.len().wrapping_sub(1)
    }

    /// The bucket of `key`, newest first. What has another key is None, so that the caller can count its work.
    pub fn candidates(&self, key: u64) -> impl Iterator<Item = Option<Place<'_>>> {
        let posting = |index: u32| self.postings.get(index as usize);
        let first = self.buckets.get(self.bucket(key)).and_then(|&index| posting(index));
        std::iter::successors(first, move |last| posting(last.next)).map(move |posting| {
            let (heading, segment) = (posting.key == key).then(|| &self.segments[posting.segment as usize])?;
            Some(Place { heading, segment, span: posting.start as usize..posting.end as usize })
        })
    }

    /// The keys of what the model wrote.
    pub fn issued_keys(&self) -> impl Iterator<Item = u64> {
        self.postings.iter().filter(|it| self.segments[it.segment as usize].0.issued).map(|posting| posting.key)
    }
}
