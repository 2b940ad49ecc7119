//! Works out which sensitive or untrusted text some values hold or point at, and how the session came by it.

use std::collections::BTreeMap;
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

    /// The pieces of `value` that were stored and have come back, each with the clue that says so.
    pub fn recalled(&mut self, value: &str) -> BTreeMap<Taint, Vec<(Piece, u64)>> {
        let Self { book, scene, .. } = *self;
        let relayed = Heading::relayed(&scene);
        // However sensitive data came back, and even if the user repeats it, it is the same data.
        let headings = [
            (Taint::Sensitive, Kind::Recalled(Taint::Sensitive), Heading::recalled(Taint::Sensitive, &scene)),
            (Taint::Sensitive, Kind::Stored(Taint::Sensitive), Heading::content(Taint::Sensitive)),
            (Taint::Untrusted, Kind::Recalled(Taint::Untrusted), relayed),
            (Taint::Untrusted, Kind::Recalled(Taint::Untrusted), Heading::recalled(Taint::Untrusted, &scene)),
        ];
        let headings: Vec<_> = headings.into_iter().filter(|(_, kind, _)| book.has(kind)).collect();
        let mut found = BTreeMap::<_, Vec<_>>::new();
        if headings.is_empty() {
            return found;
        }
        let find = |taint, mark| headings.iter().filter(|it| it.0 == taint).find_map(|it| book.latest(it.2, mark));
        for piece in pieces(value, MAX_TRACED, |_, mark| Taint::BOTH.iter().any(|&it| find(it, mark).is_some())) {
            for (taint, (clue, _)) in Taint::BOTH.into_iter().filter_map(|it| Some((it, find(it, piece.mark)?))) {
                if taint == Taint::Sensitive
                    || book.latest(relayed, piece.mark).is_some()
                    || !self.is_users(&piece.text)
                {
                    found.entry(taint).or_default().push((piece.clone(), clue));
                }
            }
        }
        found
    }

    pub fn chain_of(&self, clue: u64) -> Vec<Link> {
        self.book.clue(clue).map(|clue| clue.chain.clone()).unwrap_or_default()
    }

    /// Works out what the arguments hold or point at.
    pub fn load(&mut self, payload: &[String]) {
        for value in payload {
            self.load_places(value);
            for (taint, recalled) in self.recalled(value) {
                let Some(&(_, clue)) = recalled.first() else { continue };
                let (chain, marks) =
                    (self.chain_of(clue), recalled.iter().take(MAX_MARKS).map(|(it, _)| it.mark).collect());
                self.found.activity.take_on(taint, Cargo { chain, marks, source: Some(clue), ..Cargo::default() });
            }
        }
        Taint::BOTH.into_iter().for_each(|taint| self.load_first_hand(taint, payload));
    }

    fn load_places(&mut self, value: &str) {
        let Self { book, scene, .. } = *self;
        let stored: Vec<_> = Taint::BOTH.into_iter().filter(|&taint| book.has(&Kind::Stored(taint))).collect();
        for name in names(value).take_while(|_| !stored.is_empty()) {
            let marks = Name::new(name).sought();
            for (taint, cargo) in stored.iter().filter_map(|&it| Some((it, Cargo::at(book, it, &marks, &scene, name)?)))
            {
                // A copy holds whatever the original did.
                let opaque = cargo.opaque || self.found.activity.stores;
                self.found.activity.take_on(taint, Cargo { opaque, ..cargo });
            }
        }
    }

    fn load_first_hand(&mut self, taint: Taint, payload: &[String]) {
        let scene = self.scene;
        let Some(label) = taint.among(self.rules, self.labels) else { return };
        // Tracing each piece is dear, and only a store keeps them as they are.
        let found = if self.found.activity.stores { self.first_hand(taint, payload) } else { Vec::new() };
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
        let chain =
            vec![origin.link(taint.stages().0, format!("brings in text labelled `{label}`"), taint.quote(matched))];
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
