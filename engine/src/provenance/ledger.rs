//! Holds what a session has observed and issued, indexed as it comes in, within a bound on memory.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use super::delegation::Delegation;
use super::dictation::Dictation;
use super::entities::{EntityKind, for_each_entity};
use super::entry::{Entry, Issued, Labelling, Moment, Observed, Reading, Recalled, Yield};
use super::fold::{key, letters};
use super::index::{Fingerprint, Pages};
use super::index_segment::{Heading, IndexSegment};
use super::mentions::{LINE_BYTES, Mention, Mentions};
use super::packs::packs_within;
use super::segments::{PIECE_BYTES, Role, Segment, split};
use crate::label::{Label, Labels};
use crate::place::Place;
use crate::words::{Name, is_prose};

const MAX_BYTES: usize = 96 << 20;
const INDEX_SEGMENT_BYTES: usize = MAX_BYTES / 12;
/// No request can bring more.
const MAX_ENTRY_BYTES: usize = 16 << 20;
/// The segments that are indexed at once, at most.
const BATCH: usize = 1 << 15;
/// A smaller index is not worth a read for each search.
const MIN_PAGED_BYTES: usize = 256 << 10;
/// A shorter value, like `5` or `true`, turns up again by chance. Only its own call's result is taken to echo it.
const DISTINCTIVE_LETTERS: usize = 6;
const MAX_RECENT_CALLS: usize = 1024;
const MAX_SHORT_ARGUMENTS: usize = 64;
const FILTER_WORDS: usize = 1 << 15;

pub(super) fn is_distinctive(value: &str) -> bool {
    letters(value).nth(DISTINCTIVE_LETTERS - 1).is_some()
}

impl Issued {
    /// Leaves out what a ledger would not keep, so that it need not be stored either.
    pub fn abridge(&mut self) {
        let mut short = 0;
        self.values.retain(|(value, _)| {
            is_distinctive(value) || {
                short += 1;
                short <= MAX_SHORT_ARGUMENTS + 1
            }
        });
        if self.values.iter().map(|(value, _)| value.len()).sum::<usize>() > MAX_ENTRY_BYTES {
            let long: Vec<_> = self.values.extract_if(.., |(value, _)| is_distinctive(value)).collect();
            let sites = Mentions::sites_in(long.iter().map(|(value, _)| value.as_str()));
            self.values.extend(sites.into_iter().map(|site| (site, Labels::new())));
            self.overflowed = true;
        }
    }

    /// Whether a later result, and not just its own, could be an echo of it.
    pub fn outlasts_its_result(&self) -> bool {
        self.values.iter().any(|(value, _)| is_distinctive(value))
    }
}

/// One session's history.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    /// What the user said, oldest first. It is evicted last, since a page must not be able to crowd it out.
    pub(super) user: VecDeque<IndexSegment>,
    pub(super) others: VecDeque<IndexSegment>,
    /// The sources of evicted text. Any value might have come from there.
    pub(super) forgotten: Labels,
    /// A Bloom filter of the keys of evicted arguments, whose echoes may still be here.
    once_issued: Vec<u64>,
    recent_calls: VecDeque<RecentCall>,
    seen: Labels,
    mentions: Mentions,
    delegation: Delegation,
    writings: Vec<Writing>,
    dictation: Dictation,
    has_seen_confidential: bool,
    entries: u64,
}

/// The first text of its kind in which somebody other than the user has written freely.
#[derive(Clone, Debug)]
pub(crate) struct Writing {
    pub labels: Labels,
    pub yields: Yield,
    pub call: Option<String>,
    pub tool: Option<String>,
    pub time: Moment,
}

/// What the result of a call needs to know about it.
#[derive(Clone, Debug)]
struct RecentCall {
    id: String,
    tool: String,
    short_arguments: Option<Vec<u64>>,
    requested: bool,
    recalled: bool,
    reading: Reading,
    pointed: bool,
    yields: Yield,
}

impl Ledger {
    /// Returns the entry's number, by which evidence refers to it.
    pub fn add(&mut self, entry: &Entry) -> u64 {
        self.entries += entry.count();
        match entry {
            Entry::Observed(observed) => self.observe_around_packs(observed),
            Entry::Recalled(Recalled { observed, record, trusted, after }) => {
                self.seen.extend(after.iter().cloned());
                let call = self.recent_calls.iter_mut().rev().find(|call| observed.call.as_ref() == Some(&call.id));
                call.into_iter().for_each(|call| call.recalled = true);
                self.observe(observed, Some((record.clone(), *trusted)));
            }
            Entry::Issued(issued) => self.issue(issued),
            Entry::Forgotten(forgotten) => self.lose(&forgotten.sources),
        }
        self.entries
    }

    /// Evicts as it goes, so that memory stays near its bound meanwhile too.
    fn index(&mut self, from_user: bool, heading: Heading, segments: impl IntoIterator<Item = Segment>) {
        let (heading, mut pieces) = (Arc::new(heading), segments.into_iter().flat_map(Segment::into_pieces).peekable());
        while pieces.peek().is_some() {
            let mut bytes = 0;
            let mut fits = |piece: &Segment| {
                bytes += piece.text.len();
                bytes <= PIECE_BYTES
            };
            let batch = std::iter::from_fn(|| pieces.next_if(&mut fits)).take(BATCH);
            open_index_segment(if from_user { &mut self.user } else { &mut self.others }).add(&heading, batch);
            while self.bytes() > MAX_BYTES
                && let Some(evicted) = self.others.pop_front().or_else(|| self.user.pop_front())
            {
                self.forget(&evicted);
            }
        }
    }

    /// The part of [`Self::bytes`] that [`Self::page_out`] would free, and the part that it has.
    pub fn paging_bytes(&self) -> [usize; 2] {
        let each = self.user.iter().chain(&self.others).map(|it| it.index.posting_bytes());
        each.fold([0, 0], |[due, done], [here, away]| {
            [due + if here < MIN_PAGED_BYTES { 0 } else { here }, done + away]
        })
    }

    /// Hands most of the index to `write`, which may decline. The text stays, and every search finds what it did.
    pub fn page_out(&mut self, write: impl Fn(&[u8]) -> Option<Arc<dyn Pages>>) {
        let all = self.user.iter_mut().chain(&mut self.others);
        all.filter(|it| it.index.posting_bytes()[0] >= MIN_PAGED_BYTES).for_each(|it| it.page_out(&write));
    }

    /// The memory in use, near enough, with what is paged out. It is at most 96 MiB.
    pub fn bytes(&self) -> usize {
        let index_segments: usize = self.user.iter().chain(&self.others).map(IndexSegment::bytes).sum();
        index_segments
            + self.mentions.bytes()
            + self.delegation.bytes()
            + size_of_val(&self.once_issued[..])
            + self.recent_calls.len() * 2 * size_of::<RecentCall>()
    }

    /// Every source that the session has observed, evicted or not.
    pub fn seen(&self) -> &Labels {
        &self.seen
    }

    pub(crate) fn mentions(&self) -> &Mentions {
        &self.mentions
    }

    pub(crate) fn delegation(&self) -> &Delegation {
        &self.delegation
    }

    pub(crate) fn writings(&self) -> &[Writing] {
        &self.writings
    }

    /// Whether some text has been stamped so, in capitals.
    pub(crate) fn has_seen_confidential(&self) -> bool {
        self.has_seen_confidential
    }

    pub(crate) fn dictation(&self) -> &Dictation {
        &self.dictation
    }

    fn add_writing(&mut self, writing: Writing) {
        let is_known = |it: &Writing| it.yields == writing.yields && it.labels.is_superset(&writing.labels);
        if !writing.labels.iter().all(Label::is_user) && !self.writings.iter().any(is_known) {
            self.writings.push(writing);
        }
    }

    /// For text that is not indexed.
    fn lose(&mut self, sources: &Labels) {
        self.add_writing(Writing {
            labels: sources.clone(),
            yields: Yield::Page,
            call: None,
            tool: None,
            time: Moment::ZERO,
        });
        self.seen.extend(sources.iter().cloned());
        self.forgotten.extend(sources.iter().cloned());
    }

    /// Frameworks paste packs of memories into prompts, and declare all of a prompt the user's.
    fn observe_around_packs(&mut self, observed: &Observed) {
        let packs = packs_within(&observed.text);
        if packs.is_empty() || !observed.labelling.all().contains(&Label::user()) {
            return self.observe(observed, None);
        }
        let (mut own, mut pasted) = (observed.text.clone(), String::new());
        for pack in packs {
            // Spaces in both, so that the spans in evidence still fit.
            pasted.extend([&" ".repeat(pack.start - pasted.len()), &observed.text[pack.clone()]]);
            own.replace_range(pack.clone(), &" ".repeat(pack.len()));
        }
        self.observe(&Observed { text: own, ..observed.clone() }, None);
        let labelling = Labelling { free_text: true, ..Labels::from([Label::memory()]).into() };
        self.observe(&Observed { text: pasted, labelling, time: observed.time, call: None }, None);
    }

    fn observe(&mut self, observed: &Observed, record: Option<(String, bool)>) {
        if observed.text.len() > MAX_ENTRY_BYTES {
            return self.lose(&observed.labelling.all());
        }
        let segments = split(observed);
        let labels: Labels =
            segments.iter().flat_map(|it| &*it.labels).chain(&observed.labelling.labels).cloned().collect();
        let call = self.recent_calls.iter().rev().find(|call| observed.call.as_ref() == Some(&call.id));
        let yields = match call.map(|call| call.yields).unwrap_or_default() {
            _ if labels.iter().any(Label::is_web) => Yield::Page,
            yields => yields,
        };
        // A few words from a tool that acts are its receipt, like "Sent to ann@example.com".
        let reads = !call.is_some_and(|call| Name::new(&call.tool).says_it_acts());
        let mut heading = Heading {
            yields,
            is_named: false,
            has_writing: segments.iter().any(|it| is_prose(&it.text))
                || (reads && segments.iter().any(Segment::names_a_target)),
            number: self.entries,
            time: observed.time,
            call: observed.call.clone(),
            tool: call.map(|call| call.tool.clone()),
            issued: false,
            short_arguments: call.map_or(observed.call.is_none().then(Vec::new), |call| call.short_arguments.clone()),
            sole: if record.is_none() && call.is_some_and(|call| call.requested) {
                sole_entities(&segments)
            } else {
                Vec::new()
            },
            hands_on: record.is_none()
                && (call.is_some_and(|call| call.recalled) || !packs_within(&observed.text).is_empty()),
            record,
        };
        let from_user = !labels.is_empty() && labels.iter().all(Label::is_user);
        if from_user && heading.record.is_none() {
            self.mentions.add_users(&observed.text);
            self.delegation.request.add(&observed.text);
        } else {
            if heading.record.is_none() && !heading.hands_on {
                let is_pointed = call.is_some_and(|call| call.pointed);
                heading.is_named = self.delegation.add(&observed.text, &segments, yields, is_pointed);
            }
            let is_page = labels.iter().any(Label::is_web) && heading.record.is_none();
            let reading = call.map(|call| call.reading).filter(|&it| it != Reading::Local);
            let reading = reading.unwrap_or(if is_page { Reading::Remote } else { Reading::Local });
            segments.iter().for_each(|segment| self.mentions.add_strangers(&segment.text, reading));
        }
        let is_all_writing = matches!(yields, Yield::Page | Yield::Attachment);
        if heading.has_writing || is_all_writing || (reads && segments.iter().any(Segment::is_remark)) {
            let (call, tool) = (heading.call.clone(), heading.tool.clone());
            self.add_writing(Writing { labels: labels.clone(), yields, call, tool, time: observed.time });
            self.has_seen_confidential |= !from_user && observed.text.contains("CONFIDENTIAL");
            if !from_user && !yields.is_local() {
                self.dictation.add(&observed.text);
            }
        }
        self.seen.extend(labels);
        self.index(from_user, heading, segments);
    }

    fn issue(&mut self, issued: &Issued) {
        let Issued { call, tool, time, values, requested, reading, overflowed, pointed, yields } = issued;
        let (long, short): (Vec<_>, Vec<_>) = values.iter().partition(|(value, _)| is_distinctive(value));
        if self.recent_calls.len() == MAX_RECENT_CALLS {
            self.recent_calls.pop_front();
        }
        self.recent_calls.push_back(RecentCall {
            id: call.clone(),
            tool: tool.clone(),
            short_arguments: (short.len() <= MAX_SHORT_ARGUMENTS).then(|| short.iter().map(|it| key(&it.0)).collect()),
            requested: *requested,
            recalled: false,
            reading: *reading,
            pointed: *pointed,
            yields: *yields,
        });
        values.iter().for_each(|(value, _)| self.mentions.add_argument(value));
        if *overflowed || long.iter().map(|(value, _)| value.len()).sum::<usize>() > MAX_ENTRY_BYTES {
            // From here on, anything might be an echo.
            self.once_issued = vec![u64::MAX; FILTER_WORDS];
        } else if !long.is_empty() {
            let (call, tool, time) = (Some(call.clone()), Some(tool.clone()), *time);
            let heading = Heading {
                has_writing: false,
                number: self.entries,
                time,
                call,
                tool,
                issued: true,
                short_arguments: None,
                sole: Vec::new(),
                record: None,
                hands_on: false,
                yields: Yield::Document,
                is_named: false,
            };
            let segments = long.into_iter().map(|(value, labels)| Segment {
                text: value.as_str().into(),
                role: Role::Field,
                labels: Arc::new(labels.clone()),
                field: None,
            });
            self.index(false, heading, segments);
        }
    }

    fn forget(&mut self, index_segment: &IndexSegment) {
        let labels = index_segment.segments.iter().flat_map(|(heading, segment)| {
            segment.labels.iter().filter(|label| !(heading.issued && (label.is_user() || label.is_model())))
        });
        self.forgotten.extend(labels.cloned());
        let noted = index_segment.for_each_issued(|fingerprint| {
            let (word, bits) = filter_slot(fingerprint);
            self.once_issued.resize(FILTER_WORDS, 0);
            self.once_issued[word] |= bits;
        });
        if noted.is_none() {
            self.once_issued = vec![u64::MAX; FILTER_WORDS];
        }
    }

    /// Whether an evicted argument may have had this key.
    pub(super) fn may_have_issued(&self, key: u64) -> bool {
        let (word, bits) = filter_slot(Fingerprint::of(key));
        self.once_issued.get(word).is_some_and(|word| word & bits == bits)
    }
}

fn filter_slot(Fingerprint(fingerprint): Fingerprint) -> (usize, u64) {
    let bits = fingerprint.wrapping_mul(0x9e37_79b9) >> 14;
    (fingerprint as usize % FILTER_WORDS, 1 << (bits & 63) | 1 << (bits >> 6 & 63) | 1 << (bits >> 12))
}

fn open_index_segment(index_segments: &mut VecDeque<IndexSegment>) -> &mut IndexSegment {
    if index_segments.back().is_none_or(|last| last.is_closed || last.bytes() >= INDEX_SEGMENT_BYTES) {
        index_segments.back_mut().into_iter().for_each(IndexSegment::close);
        index_segments.push_back(IndexSegment::default());
    }
    let last = index_segments.len() - 1;
    &mut index_segments[last]
}

/// The keys of the address, the link and the account, each if there is only one.
fn sole_entities(segments: &[Segment]) -> Vec<u64> {
    let mut kinds = BTreeMap::<EntityKind, BTreeSet<String>>::new();
    for segment in segments {
        for_each_entity(&segment.text, |kind, entity| {
            if matches!(kind, EntityKind::Address | EntityKind::Link | EntityKind::Account) {
                let entities = kinds.entry(kind).or_default();
                entities.extend((entities.len() < 2).then(|| entity.to_ascii_lowercase()));
            }
        });
    }
    kinds.into_values().filter(|entities| entities.len() == 1).flatten().map(|entity| key(&entity)).collect()
}

impl Ledger {
    /// It rises whenever the destinations that the session's texts name change.
    pub fn destinations_version(&self) -> u64 {
        self.mentions().changes
    }

    /// The first line of a stranger's text that has the place's host in it.
    pub fn mention_of(&self, place: &Place) -> Option<Mention> {
        let host = place.host();
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '-';
        let segments = self.others.iter().flat_map(|index_segment| &index_segment.segments);
        segments.filter(|(heading, _)| !heading.issued).find_map(|(heading, segment)| {
            let text = &*segment.text;
            let stands_alone = |&(at, _): &(usize, &str)| {
                !text[..at].ends_with(is_in_name) && !text[at + host.len()..].starts_with(is_in_name)
            };
            let (at, _) = text.match_indices(host).find(stands_alone)?;
            let before = &text[text.floor_char_boundary(at.saturating_sub(LINE_BYTES))..at];
            let after = &text[at..text.floor_char_boundary(at + host.len() + LINE_BYTES)];
            let line = [before.rsplit('\n').next()?, after.lines().next()?].concat().trim().to_owned();
            let (call, tool) = (heading.call.clone(), heading.tool.clone());
            Some(Mention { sources: (*segment.labels).clone(), entry: heading.number, call, tool, origin: None, line })
        })
    }
}
