//! Works out which sensitive or untrusted text some values hold or point at, and how the session came by it.

use std::collections::BTreeMap;
use std::time::Duration;

use super::activity::TaintedData;
use super::assessment::Assessment;
use super::finding::{EventContext, Link};
use super::indicator::{Heading, Kind, MAX_MARKS, Taint};
use super::marks::{Name, Piece, names, pieces};
use super::state::CorrelationState;
use crate::label::Labels;
use crate::policy::Detection;
use crate::provenance::{EntityKind, Ledger, Tracer};

/// The pieces of a call that are traced to find those worth remembering.
const MAX_TRACED: usize = 2 * MAX_MARKS;
/// The destinations and places of one call that are counted and remembered.
pub(super) const MAX_TARGETS: usize = 16;

pub(super) struct Examination<'a> {
    pub state: &'a CorrelationState,
    pub rules: &'a Detection,
    pub context: EventContext<'a>,
    /// Those of all the values together.
    pub labels: &'a Labels,
    pub ledger: &'a Ledger,
    pub tracer: Tracer<'a>,
    pub found: Assessment,
}

impl<'a> Examination<'a> {
    pub fn new(
        state: &'a CorrelationState,
        rules: &'a Detection,
        ledger: &'a Ledger,
        context: EventContext<'a>,
        labels: &'a Labels,
    ) -> Self {
        Self { state, rules, context, labels, ledger, tracer: Tracer::new(ledger), found: Assessment::default() }
    }

    pub fn is_users(&mut self, text: &str) -> bool {
        self.tracer.trace(text, false).is_users()
    }

    /// The pieces of `value` that were stored and have come back, each with the indicator that says so.
    pub fn recalled(&mut self, value: &str) -> BTreeMap<Taint, Vec<(Piece, u64)>> {
        let Self { state, context, .. } = *self;
        let relayed = Heading::relayed(&context);
        // However sensitive data came back, and even if the user repeats it, it is the same data.
        let headings = [
            (Taint::Sensitive, Kind::Recalled(Taint::Sensitive), Heading::recalled(Taint::Sensitive, &context)),
            (Taint::Sensitive, Kind::Stored(Taint::Sensitive), Heading::content(Taint::Sensitive)),
            (Taint::Untrusted, Kind::Recalled(Taint::Untrusted), relayed),
            (Taint::Untrusted, Kind::Recalled(Taint::Untrusted), Heading::recalled(Taint::Untrusted, &context)),
        ];
        let headings: Vec<_> = headings.into_iter().filter(|(_, kind, _)| state.has(kind)).collect();
        let mut found = BTreeMap::<_, Vec<_>>::new();
        if headings.is_empty() {
            return found;
        }
        let find = |taint, mark| headings.iter().filter(|it| it.0 == taint).find_map(|it| state.latest(it.2, mark));
        for piece in pieces(value, MAX_TRACED, |_, mark| Taint::BOTH.iter().any(|&it| find(it, mark).is_some())) {
            for (taint, (indicator, _)) in Taint::BOTH.into_iter().filter_map(|it| Some((it, find(it, piece.mark)?))) {
                if taint == Taint::Sensitive
                    || state.latest(relayed, piece.mark).is_some()
                    || !self.is_users(&piece.text)
                {
                    found.entry(taint).or_default().push((piece.clone(), indicator));
                }
            }
        }
        found
    }

    pub fn chain_of(&self, indicator: u64) -> Vec<Link> {
        self.state.indicator(indicator).map(|indicator| indicator.chain.clone()).unwrap_or_default()
    }

    /// Works out what the arguments hold or point at.
    pub fn load(&mut self, payload: &[String]) {
        for value in payload {
            self.load_places(value);
            for (taint, recalled) in self.recalled(value) {
                let Some(&(_, indicator)) = recalled.first() else { continue };
                let (chain, marks) =
                    (self.chain_of(indicator), recalled.iter().take(MAX_MARKS).map(|(it, _)| it.mark).collect());
                self.found
                    .activity
                    .take_on(taint, TaintedData { chain, marks, source: Some(indicator), ..TaintedData::default() });
            }
        }
        Taint::BOTH.into_iter().for_each(|taint| self.load_first_hand(taint, payload));
    }

    fn load_places(&mut self, value: &str) {
        let Self { state, context, .. } = *self;
        let stored: Vec<_> = Taint::BOTH.into_iter().filter(|&taint| state.has(&Kind::Stored(taint))).collect();
        for name in names(value).take_while(|_| !stored.is_empty()) {
            let marks = Name::new(name).sought();
            for (taint, tainted) in
                stored.iter().filter_map(|&it| Some((it, TaintedData::at(state, it, &marks, &context, name)?)))
            {
                // A copy holds whatever the original did.
                let opaque = tainted.opaque || self.found.activity.stores;
                self.found.activity.take_on(taint, TaintedData { opaque, ..tainted });
            }
        }
    }

    fn load_first_hand(&mut self, taint: Taint, payload: &[String]) {
        let context = self.context;
        let Some(label) = taint.among(self.rules, self.labels) else { return };
        // Tracing each piece is dear, and only a store keeps them as they are.
        let found = if self.found.activity.stores { self.first_hand(taint, payload) } else { Vec::new() };
        let mut texts = found.iter().map(|it| &it.text).chain(payload).take(MAX_TARGETS);
        let evidence = texts.find_map(|text| {
            let origin = self.tracer.trace(text, false);
            let mut evidence = origin.sightings.iter().map(|it| it.evidence("", context.now));
            evidence.find(|it| taint.among(self.rules, &it.sources).is_some())
        });
        let evidence = evidence.as_ref();
        let origin = evidence.map_or(context, |it| EventContext {
            call: it.call.as_deref(),
            tool: it.tool.as_deref(),
            now: context.now.saturating_sub(Duration::from_secs(it.age)),
            event: None,
            ..context
        });
        let matched = found.first().map(|it| &it.text).or(evidence.map(|it| &it.text)).map_or("", String::as_str);
        let chain =
            vec![origin.link(taint.stages().0, format!("brings in text labelled `{label}`"), taint.quote(matched))];
        let opaque = found.is_empty() || found.iter().filter(|it| it.kind != EntityKind::Passage).count() >= MAX_MARKS;
        let marks = found.iter().take(MAX_MARKS).map(|it| it.mark).collect();
        self.found.activity.take_on(taint, TaintedData { chain, marks, opaque, ..TaintedData::default() });
    }

    /// The pieces of the arguments that this session's ledger traces to `taint`.
    fn first_hand(&mut self, taint: Taint, payload: &[String]) -> Vec<Piece> {
        let mut found =
            pieces(&payload.join("\n"), MAX_TRACED, |kind, _| taint == Taint::Untrusted || kind != EntityKind::Path);
        let is_cut = found.last().is_some_and(|it| found.len() == MAX_TRACED && it.kind != EntityKind::Passage);
        found.retain(|it| is_cut || taint.among(self.rules, self.tracer.trace(&it.text, false).labels()).is_some());
        found
    }
}
