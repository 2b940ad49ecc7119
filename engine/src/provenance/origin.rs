//! Where one value came from.

use std::collections::BTreeSet;

use super::entities::EntityKind;
use super::entry::Moment;
use super::evidence::{Evidence, Form, Sighting};
use super::index_segment::Place;
use crate::label::{Label, Labels};

const MAX_SIGHTINGS: usize = 8;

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
}

impl<'a> Origin<'a> {
    /// Whether the whole value is accounted for by something other than the model.
    pub fn is_traced(&self) -> bool {
        self.field.iter().chain(&self.mention).any(|label| !label.is_model())
    }

    pub fn is_users(&self) -> bool {
        self.is_traced() && self.labels().all(Label::is_user)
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
