//! Works out which sensitive or untrusted text some values hold or point at, and how the session came by it.

use std::time::Duration;

use super::activity::Cargo;
use super::calls::Assessment;
use super::casebook::Casebook;
use super::clue::{Heading, Kind, MAX_MARKS, Taint};
use super::finding::{Link, Scene};
use super::marks::{Name, Piece, names, pieces};
use crate::label::Labels;
use crate::policy::Detection;
use crate::provenance::{Ledger, Thing, Tracer};

/// The pieces of a call that are traced to find those worth remembering.
const MAX_TRACED: usize = 2 * MAX_MARKS;
/// The destinations and places of one call that are counted and remembered.
pub(super) const MAX_TARGETS: usize = 16;

pub(super) struct Examination<'a> {
    pub book: &'a Casebook,
    pub rules: &'a Detection,
    pub scene: Scene<'a>,
    /// Those of all the values together.
    pub labels: &'a Labels,
    pub tracer: Tracer<'a>,
    pub found: Assessment,
}

impl<'a> Examination<'a> {
    pub fn new(
        book: &'a Casebook,
        rules: &'a Detection,
        ledger: &'a Ledger,
        scene: Scene<'a>,
        labels: &'a Labels,
    ) -> Self {
        Self { book, rules, scene, labels, tracer: Tracer::new(ledger), found: Assessment::default() }
    }

    pub fn is_users(&mut self, text: &str) -> bool {
        self.tracer.trace(text, false).is_users()
    }

    /// The pieces of `value` that were stored with `taint` and have come back, each with the clue that says so.
    pub fn recalled(&mut self, taint: Taint, value: &str) -> Vec<(Piece, u64)> {
        let Self { book, scene, .. } = *self;
        let (relayed, recalled, content) =
            (Heading::relayed(&scene), Heading::recalled(taint, &scene), Heading::content(taint));
        let find = |mark| match taint {
            // However it came back, and even if the user repeats it, it is the same data.
            Taint::Sensitive => book.latest(recalled, mark).or_else(|| book.latest(content, mark)),
            Taint::Untrusted => book.latest(relayed, mark).or_else(|| book.latest(recalled, mark)),
        };
        if !book.has(&Kind::Stored(taint)) && !book.has(&Kind::Recalled(taint)) {
            return Vec::new();
        }
        let mut found = pieces(value, MAX_MARKS, |_, mark| find(mark).is_some());
        found.retain(|it| {
            taint == Taint::Sensitive || book.latest(relayed, it.mark).is_some() || !self.is_users(&it.text)
        });
        found.into_iter().filter_map(|piece| find(piece.mark).map(|(id, _)| (piece, id))).collect()
    }

    pub fn chain_of(&self, clue: u64) -> Vec<Link> {
        self.book.clue(clue).map(|clue| clue.chain.clone()).unwrap_or_default()
    }

    /// Works out what the arguments hold or point at.
    pub fn load(&mut self, taint: Taint, payload: &[String]) {
        let Self { book, scene, .. } = *self;
        for value in payload {
            if book.has(&Kind::Stored(taint)) {
                let cargo =
                    names(value).filter_map(|name| Cargo::at(book, taint, &Name::new(name).sought(), &scene, name));
                for cargo in cargo.take(MAX_TARGETS) {
                    // A copy holds whatever the original did.
                    let opaque = cargo.opaque || self.found.activity.stores;
                    self.found.activity.take_on(taint, Cargo { opaque, ..cargo });
                }
            }
            let recalled = self.recalled(taint, value);
            if let Some(&(_, clue)) = recalled.first() {
                let (chain, marks) = (self.chain_of(clue), recalled.iter().map(|(it, _)| it.mark).collect());
                self.found.activity.take_on(taint, Cargo { chain, marks, source: Some(clue), ..Cargo::default() });
            }
        }
        let Some(label) = taint.among(self.rules, self.labels) else { return };
        let found = self.first_hand(taint, payload);
        let mut texts = found.iter().map(|it| &it.text).chain(payload).take(MAX_TARGETS);
        let evidence = texts.find_map(|text| {
            let origin = self.tracer.trace(text, false);
            let mut evidence = origin.sightings.iter().map(|it| it.evidence("", scene.now));
            evidence.find(|it| taint.among(self.rules, &it.sources).is_some())
        });
        let evidence = evidence.as_ref();
        let origin = evidence.map_or(scene, |it| Scene {
            call: it.call.as_deref(),
            tool: it.tool.as_deref(),
            now: scene.now.saturating_sub(Duration::from_secs(it.age)),
            event: None,
            ..scene
        });
        let matched = found.first().map(|it| &it.text).or(evidence.map(|it| &it.text)).map_or("", String::as_str);
        let chain = vec![origin.link(taint.stages().0, format!("brings in text labelled `{label}`"), matched)];
        let opaque = found.is_empty() || found.iter().filter(|it| it.kind != Thing::Passage).count() >= MAX_MARKS;
        let marks = found.iter().take(MAX_MARKS).map(|it| it.mark).collect();
        self.found.activity.take_on(taint, Cargo { chain, marks, opaque, ..Cargo::default() });
    }

    /// The pieces of the arguments that this session's ledger traces to `taint`.
    fn first_hand(&mut self, taint: Taint, payload: &[String]) -> Vec<Piece> {
        let mut found =
            pieces(&payload.join("\n"), MAX_TRACED, |kind, _| taint == Taint::Untrusted || kind != Thing::Path);
        let is_cut = found.last().is_some_and(|it| found.len() == MAX_TRACED && it.kind != Thing::Passage);
        found.retain(|it| is_cut || taint.among(self.rules, self.tracer.trace(&it.text, false).labels()).is_some());
        found
    }
}
