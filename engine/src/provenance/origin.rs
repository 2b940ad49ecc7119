//! Where one value came from.

use std::collections::BTreeSet;

use super::entities::EntityKind;
use super::entry::{Moment, Yield};
use super::evidence::{Evidence, Form, Sighting};
use super::index_segment::Place;
use super::ledger::is_distinctive;
use crate::label::{Label, Labels};

const MAX_SIGHTINGS: usize = 8;
const MAX_PLACES: usize = 64;
const SENTENCE_WORDS: usize = 5;
/// How far before a short value a word like `id` may stand.
const CUE_BYTES: usize = 12;
/// How much writing is searched for that. In more, the value counts as named.
const CUED_BYTES: usize = 128 << 10;
#[rustfmt::skip]
const CUES: [&str; 14] = [
    "id", "ids", "number", "no", "nr", "file", "email", "message", "event", "ticket", "issue", "order", "record", "user",
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Origin<'a> {
    /// The sources in which the value is a whole field.
    pub field: Labels,
    /// The sources that mention the whole value in free text.
    pub mention: Labels,
    /// Those in which it is the only thing of its kind, in a result that the user asked for.
    pub sole: Labels,
    /// The sources whose free text may be pointing at it, without spelling it out.
    pub hinted: Labels,
    /// The sources of some part of it, or of something like it.
    pub part: Labels,
    /// The sources whose text could not be searched.
    pub unknown: Labels,
    /// When the oldest of all that was written.
    pub since: Option<Moment>,
    /// It has been an argument before, just as it is.
    pub issued: bool,
    /// The recalled memories that any of it was found in.
    pub records: BTreeSet<&'a str>,
    /// One of each kind.
    pub sightings: Vec<Sighting<'a>>,
    /// Where others' text has the whole value or the like of it, before the model used it. Each with whether it is the same.
    places: Vec<(bool, Place<'a>)>,
    is_declared_prose: bool,
}

impl Place<'_> {
    /// Whether it is the address in a field like `Ann <ann@example.com>`, or one of several that a field lists.
    fn is_mailbox(&self) -> bool {
        let Self { segment, span, .. } = self;
        segment.text[span.end..] == *">" || (segment.text[span.clone()].contains('@') && segment.is_address_list())
    }

    /// A field that is too short for prose may still be a sentence around the value.
    fn is_in_sentence(&self) -> bool {
        let (Self { segment, span, .. }, words) = (self, || self.segment.text.split_whitespace());
        segment.is_prose()
            || (span.len() < segment.text.len() && words().count() >= SENTENCE_WORDS && !self.is_mailbox())
    }
}

impl<'a> Origin<'a> {
    /// Whether the whole value is accounted for by something other than the model.
    pub fn is_traced(&self) -> bool {
        self.field.iter().chain(&self.mention).any(|label| !label.is_model())
    }

    pub fn is_users(&self) -> bool {
        self.is_traced() && self.labels().all(Label::is_user)
    }

    /// A declaration names the source, but only the ledger can show that the value was a field there.
    pub fn as_declared(&self, declared: &Labels) -> Self {
        let (field, mention): (Labels, Labels) = declared.iter().cloned().partition(|label| self.field.contains(label));
        let places =
            self.places.iter().filter(|(_, place)| !place.segment.labels.is_disjoint(declared)).cloned().collect();
        let is_declared_prose = mention.iter().any(|label| !label.is_user() && !label.is_model());
        Self {
            field,
            mention,
            places,
            is_declared_prose,
            since: self.since,
            records: self.records.clone(),
            ..Self::default()
        }
    }

    pub(super) fn add_place(&mut self, is_same: bool, place: &Place<'a>) {
        // A list of records may repeat a field any number of times.
        let is_repeated = |(_, last): &(bool, Place)| {
            last.heading.number == place.heading.number
                && last.segment.text == place.segment.text
                && !last.segment.is_prose()
                && !place.segment.is_prose()
        };
        if self.places.len() < MAX_PLACES && !self.places.last().is_some_and(is_repeated) {
            self.places.push((is_same, place.clone()));
        }
    }

    /// Whether one of the user's systems keeps it as a field, or as an address in one.
    pub fn is_on_record(&self) -> bool {
        self.places.iter().any(|(is_same, place @ Place { heading, segment, span })| {
            let is_whole = span.len() == segment.text.len() || place.is_mailbox();
            let is_kept = heading.yields == Yield::Records && heading.record.is_none();
            *is_same && is_whole && is_kept && !segment.is_prose() && !segment.labels.iter().any(Label::is_written)
        })
    }

    /// The calls that have it on record in a result with no free text, such as a message has.
    pub fn directories(&self) -> impl Iterator<Item = Option<&'a str>> {
        let entries = self.places.iter().filter(|(is_same, Place { heading, segment, span })| {
            let is_stored = heading.record.is_some() || segment.labels.iter().any(Label::is_storage);
            *is_same
                && span.len() == segment.text.len()
                && heading.yields == Yield::Records
                && !heading.has_writing
                && !is_stored
        });
        entries.map(|(_, place)| place.heading.call.as_deref())
    }

    /// The calls whose results have it, or the like of it, in free text.
    pub fn writers(&self) -> impl Iterator<Item = Option<&'a str>> {
        let written = self.places.iter().filter(|(_, it)| it.is_in_sentence() || it.heading.yields != Yield::Records);
        written.map(|(_, place)| place.heading.call.as_deref())
    }

    /// Whether a page or a message has it in its free text, or an attachment anywhere.
    pub fn is_in_message(&self) -> bool {
        self.places.iter().any(|(_, it)| {
            it.heading.yields == Yield::Attachment || (!it.heading.yields.is_local() && it.is_in_sentence())
        })
    }

    /// The calls whose results have all of it. None stands for text that no call brought.
    pub fn calls(&self) -> impl Iterator<Item = Option<&'a str>> {
        self.places.iter().filter(|(is_same, _)| *is_same).map(|(_, place)| place.heading.call.as_deref())
    }

    pub fn is_in_named_document(&self) -> bool {
        self.places.iter().any(|(is_same, place)| *is_same && place.heading.is_named)
    }

    /// Whether somebody's writing names it, or may.
    pub fn is_in_prose(&self) -> bool {
        self.is_named_by(|_| true)
    }

    /// The same, but for a whole field, and what a tool says in sentences of its own, like "Created ticket 4711".
    pub fn is_surely_in_prose(&self) -> bool {
        self.is_named_by(|Place { heading, segment, span }| match heading.yields {
            _ if segment.labels.iter().any(Label::is_written) => true,
            Yield::Records => segment.field.is_some() && span.len() < segment.text.len(),
            Yield::Document | Yield::Attachment | Yield::Page => true,
            Yield::Output => false,
        })
    }

    /// A short value must stand like the `7` of `#7`, `'7'` or `ID 7`.
    fn is_named_by(&self, counts: impl Fn(&Place) -> bool) -> bool {
        let mut searched = 0;
        let mut names_it = |place @ Place { heading, segment, span }: &Place| {
            let (text, value) = (&*segment.text, &segment.text[span.clone()]);
            let is_cued = |(at, _): (usize, &str)| {
                let before = text[text.floor_char_boundary(at.saturating_sub(CUE_BYTES))..at].to_lowercase();
                let word = before.rsplit(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
                let is_alone = !text[at + value.len()..].starts_with(char::is_alphanumeric);
                is_alone && (before.ends_with(['#', '\'', '"', '`']) || word.is_some_and(|it| CUES.contains(&it)))
            };
            let is_written = place.is_in_sentence() || heading.yields != Yield::Records;
            searched += if is_written { text.len() } else { 0 };
            is_written && (is_distinctive(value) || searched > CUED_BYTES || text.match_indices(value).any(is_cued))
        };
        let is_unsearched = !self.unknown.is_empty() || self.places.len() == MAX_PLACES;
        self.is_declared_prose || is_unsearched || self.places.iter().any(|(_, it)| counts(it) && names_it(it))
    }

    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.field.iter().chain(&self.mention).chain(&self.part).chain(&self.unknown)
    }

    pub fn has_evidence(&self) -> bool {
        !(self.sightings.is_empty() && self.unknown.is_empty())
    }

    pub fn evidence(&self, argument: &str, now: Moment) -> Vec<Evidence> {
        let unsearched = (!self.unknown.is_empty()).then(|| Evidence::unsearched(argument, self.unknown.clone()));
        self.sightings.iter().map(|it| it.evidence(argument, now)).chain(unsearched).collect()
    }

    pub(super) fn note(&mut self, what: EntityKind, found: Form, place: Place<'a>) {
        let labels = &place.segment.labels;
        self.since = Some(self.since.map_or(place.heading.time, |since| since.min(place.heading.time)));
        let record = place.heading.record.as_ref();
        self.records.extend(record.map(|(id, _)| id.as_str()));
        let is_known = |it: &Sighting| {
            (it.what, it.found) == (what, found)
                && it.place.segment.labels == *labels
                && it.place.heading.record.as_ref() == record
        };
        if self.sightings.iter().any(is_known) {
            return;
        }
        // What the user said in another session is no instruction in this one, so a memory vouches only as a memory.
        if (what, found) == (EntityKind::Value, Form::Text) && record.is_some_and(|(_, trusted)| *trusted) {
            self.mention.insert(Label::memory());
        }
        let sources = match (what, found) {
            _ if record.is_some() => &mut self.part,
            (EntityKind::Value, Form::Field) => &mut self.field,
            (EntityKind::Value, Form::Text) => &mut self.mention,
            _ => &mut self.part,
        };
        // What the model made of the user's words is not theirs.
        let carries_over = |label: &&Label| found != Form::Argument || !(label.is_user() || label.is_model());
        sources.extend(labels.iter().filter(carries_over).cloned());
        if self.sightings.len() < MAX_SIGHTINGS {
            self.sightings.push(Sighting { what, found, place });
        }
    }
}
