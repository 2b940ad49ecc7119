//! Maps keys to the places of an index segment's text that have them, in twelve bytes a place.
//!
//! The places are kept in a few sorted runs, which are merged as they come to be of a size. So no choice of keys makes
//! adding slow, and the places of one key lie side by side.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

/// Bytes of an index that the caller has put somewhere other than memory.
pub trait Pages: Debug + Send + Sync {
    /// None if they cannot be had, and a search that needs them then counts as not made.
    fn read(&self, offset: usize, into: &mut [u8]) -> Option<()>;
}

/// What a key is filed under. Many keys share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fingerprint(pub u32);

impl Fingerprint {
    const BITS: u32 = 28;

    pub fn of(key: u64) -> Self {
        Self((spread(key) >> 32) as u32 >> (u32::BITS - Self::BITS))
    }
}

fn spread(key: u64) -> u64 {
    key.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Tells the places of one fingerprint apart, so that most need not be read. A search knows the bits of `mask`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tag {
    pub bits: u32,
    pub mask: u32,
}

impl Tag {
    pub const BITS: u32 = 28;
    pub const ALL: u32 = (1 << Self::BITS) - 1;

    /// What the fingerprint leaves out of a key.
    pub fn of(key: u64) -> Self {
        Self { bits: ((spread(key) << Fingerprint::BITS) >> 32) as u32 >> (u32::BITS - Self::BITS), mask: Self::ALL }
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(super) struct Posting {
    /// From the top: the fingerprint, the tag, and the length or [`LONG`].
    packed: u64,
    pub start: u32,
}

const LONG: u8 = u8::MAX;
/// Reading this many takes about as long as one more read.
const POSTINGS_PER_READ: usize = 256;

impl Posting {
    pub fn fingerprint(self) -> Fingerprint {
        Fingerprint((self.packed >> 32) as u32 >> (u32::BITS - Fingerprint::BITS))
    }

    pub fn has(self, tag: Tag) -> bool {
        (self.packed >> u8::BITS ^ u64::from(tag.bits)) & u64::from(tag.mask) == 0
    }
}

#[derive(Clone, Debug)]
struct Run {
    /// By fingerprint, and then in the order of their adding.
    postings: Box<[Posting]>,
    /// Where they are instead, once they are paged out.
    pages: Option<Arc<dyn Pages>>,
    /// Where those with each value of the top `bits` begin, which saves a search most of its cache misses.
    directory: Box<[u32]>,
    bits: u32,
}

impl Run {
    const POSTINGS_PER_SLOT: usize = 4;

    /// Deals the postings out to their slots, which leaves little to sort.
    fn new(parts: &[&[Posting]]) -> Self {
        let length = parts.iter().map(|part| part.len()).sum();
        let bits = usize::max(length / Self::POSTINGS_PER_SLOT, 1).ilog2();
        let mut directory = vec![0_u32; (1 << bits) + 1];
        let all = || parts.iter().copied().flatten();
        all().for_each(|posting| directory[slot(posting.fingerprint(), bits)] += 1);
        (1..directory.len()).for_each(|slot| directory[slot] += directory[slot - 1]);
        let mut postings = vec![Posting { packed: 0, start: 0 }; length];
        all().rev().for_each(|&posting| {
            let place = &mut directory[slot(posting.fingerprint(), bits)];
            *place -= 1;
            postings[*place as usize] = posting;
        });
        for slot in directory.windows(2) {
            postings[slot[0] as usize..slot[1] as usize].sort_by_key(|posting| posting.fingerprint());
        }
        Self { postings: postings.into(), pages: None, directory: directory.into(), bits }
    }

    fn len(&self) -> usize {
        self.directory.last().map_or(0, |&end| end as usize)
    }

    fn read(&self, range: Range<usize>) -> Option<Cow<'_, [Posting]>> {
        let Some(pages) = &self.pages else { return Some(self.postings[range].into()) };
        let mut postings = vec![Posting::zeroed(); range.len()];
        pages.read(range.start * size_of::<Posting>(), bytemuck::cast_slice_mut(&mut postings))?;
        Some(postings.into())
    }

    /// The postings that share a slot with those of `fingerprint`.
    fn near(&self, fingerprint: Fingerprint) -> Range<usize> {
        let slot = slot(fingerprint, self.bits);
        self.directory[slot] as usize..self.directory[slot + 1] as usize
    }

    fn find(&self, fingerprint: Fingerprint) -> Option<Cow<'_, [Posting]>> {
        let near = self.read(self.near(fingerprint))?;
        let start = near.partition_point(|posting| posting.fingerprint() < fingerprint);
        let end = start + near[start..].partition_point(|posting| posting.fingerprint() == fingerprint);
        Some(match near {
            Cow::Borrowed(near) => near[start..end].into(),
            Cow::Owned(near) => near[start..end].to_vec().into(),
        })
    }
}

fn slot(fingerprint: Fingerprint, bits: u32) -> usize {
    (fingerprint.0 >> (Fingerprint::BITS - bits)) as usize
}

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    /// Oldest first, and each less than a quarter as long as the one before.
    runs: Vec<Run>,
    /// Not yet in a run.
    fresh: Vec<Posting>,
    /// The ends of long places, by their postings.
    ends: BTreeMap<(u64, u32), u32>,
}

impl Index {
    /// With what is paged out.
    pub fn bytes(&self) -> usize {
        let runs = self.runs.iter().map(|run| run.len() * size_of::<Posting>() + size_of_val(&*run.directory));
        runs.sum::<usize>() + self.ends.len() * 2 * size_of::<(u64, u32, u32)>()
    }

    /// The bytes of the postings that are in memory, and of those that are paged out.
    pub fn posting_bytes(&self) -> [usize; 2] {
        let (here, all) =
            self.runs.iter().fold((0, 0), |(here, all), run| (here + run.postings.len(), all + run.len()));
        [here, all - here].map(|count| count * size_of::<Posting>())
    }

    /// After [`Self::merge_all`].
    pub fn page_out(&mut self, write: &impl Fn(&[u8]) -> Option<Arc<dyn Pages>>) {
        for run in self.runs.iter_mut().filter(|run| run.pages.is_none()) {
            if let Some(pages) = write(bytemuck::cast_slice(&run.postings)) {
                (run.postings, run.pages) = (Box::default(), Some(pages));
            }
        }
    }

    /// About how many places have it. It reads none of them.
    pub fn estimate(&self, fingerprint: Fingerprint) -> usize {
        self.runs.iter().map(|run| run.near(fingerprint).len()).sum()
    }

    /// It can be found after [`Self::sort`].
    pub fn add(&mut self, key: u64, Range { start, end }: Range<u32>, tag: Tag) {
        let (fingerprint, length) = (Fingerprint::of(key), u8::try_from(end - start).unwrap_or(LONG));
        let packed = (u64::from(fingerprint.0) << Tag::BITS | u64::from(tag.bits)) << u8::BITS | u64::from(length);
        if length == LONG {
            // Should two be alike, the first is the word, and the second a passage that begins with it.
            self.ends.entry((packed, start)).or_insert(end);
        }
        self.fresh.push(Posting { packed, start });
    }

    pub fn sort(&mut self) {
        let (mut kept, mut length) = (self.runs.len(), self.fresh.len());
        while kept > 0 && self.runs[kept - 1].postings.len() <= 4 * length {
            kept -= 1;
            length += self.runs[kept].postings.len();
        }
        self.merge_from(kept);
    }

    /// For when nothing more will be added.
    pub fn merge_all(&mut self) {
        if self.runs.len() > 1 {
            self.merge_from(0);
        }
    }

    fn merge_from(&mut self, first: usize) {
        let fresh = std::mem::take(&mut self.fresh);
        let parts: Vec<_> = self.runs[first..].iter().map(|run| &*run.postings).chain([&*fresh]).collect();
        let merged = Run::new(&parts);
        self.runs.truncate(first);
        self.runs.extend((!merged.postings.is_empty()).then_some(merged));
    }

    /// One list for each run. Together they are in the order of their adding.
    pub fn find(&self, fingerprint: Fingerprint) -> impl Iterator<Item = Option<Cow<'_, [Posting]>>> {
        self.runs.iter().map(move |run| run.find(fingerprint))
    }

    /// Which of `fingerprints` may be here.
    ///
    /// Nearly all the time of a look-up goes in waiting for memory. Each step is taken for all of them before the next,
    /// with no branch on what was read, so that those waits overlap.
    pub fn has_each(&self, fingerprints: &[Fingerprint]) -> Vec<bool> {
        let mut found = vec![false; fingerprints.len()];
        for run in &self.runs {
            // Of one that is paged out, a few are quicker to look for one by one.
            let is_worth_reading = run.pages.is_none() || fingerprints.len() > run.len() / POSTINGS_PER_READ;
            let Some(all) = is_worth_reading.then(|| run.read(0..run.len())).flatten() else {
                return vec![true; fingerprints.len()];
            };
            let slots: Vec<_> = fingerprints.iter().map(|&fingerprint| &all[run.near(fingerprint)]).collect();
            let edges = |near: &&[Posting]| {
                [near.first(), near.last()].map(|it| it.map_or(Fingerprint(0), |it| it.fingerprint()))
            };
            let edges: Vec<_> = slots.iter().map(edges).collect();
            for (at, (&fingerprint, [least, most])) in fingerprints.iter().zip(edges).enumerate() {
                let is_there = || slots[at].binary_search_by_key(&fingerprint, |posting| posting.fingerprint()).is_ok();
                found[at] |= (least..=most).contains(&fingerprint) && is_there();
            }
        }
        found
    }

    pub fn end_of(&self, posting: Posting) -> u32 {
        match posting.packed.to_le_bytes()[0] {
            LONG => self.ends[&(posting.packed, posting.start)],
            length => posting.start + u32::from(length),
        }
    }

    /// One list for each run.
    pub fn postings(&self) -> impl Iterator<Item = Option<Cow<'_, [Posting]>>> {
        self.runs.iter().map(|run| run.read(0..run.len()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_place_is_found_in_order_however_the_runs_were_merged() {
        let (mut index, mut added) = (Index::default(), Vec::new());
        for start in 0..3000_u32 {
            let (key, span) = (u64::from(start * start % 41), start..start + start % 300);
            index.add(key, span.clone(), Tag::of(key));
            added.push((key, span));
            if start % 97 % 7 == 0 {
                index.sort();
            }
        }
        index.sort();
        assert!((2..7).contains(&index.runs.len()), "{} runs", index.runs.len());
        for _ in 0..2 {
            for key in 0..42 {
                let found = index.find(Fingerprint::of(key)).flat_map(|run| run.unwrap().into_owned());
                let found = found.map(|it| it.start..index.end_of(it));
                assert!(found.eq(added.iter().filter(|it| it.0 == key).map(|it| it.1.clone())), "key {key}");
            }
            let has = index.has_each(&Vec::from_iter((0..42).map(Fingerprint::of)));
            assert_eq!(has, Vec::from_iter((0..42).map(|key| added.iter().any(|it| it.0 == key))));
            index.merge_all();
        }
    }
}
