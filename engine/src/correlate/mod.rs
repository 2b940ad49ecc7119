//! Finds attacks that are spread over sessions. docs/guides/detection.md says what each detector looks for.
//!
//! The [`Correlator`] is shown tool [`calls`], observed [`texts`] and [`kernel`] events. What may matter later is kept
//! as a [`Indicator`] in the [`state`] of the agent's user, filed under the [`marks`] by which it will be known again. A
//! step that completes a pattern gives a [`Finding`], whose chain is that of its indicators. What is stored in other words
//! than it was read in is followed as [`notes`] and [`ciphers`].

mod activity;
mod assessment;
mod calls;
mod cards;
mod channels;
mod ciphers;
mod confirmation;
mod destination;
mod examination;
mod finding;
mod indicator;
mod kernel;
mod marks;
mod notes;
mod reviewer;
mod sharing;
mod staging;
mod state;
mod steering;
mod tallies;
mod texts;
mod wording;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use self::assessment::{Assessed, Assessment};
use self::examination::Examination;
pub use self::finding::{EventContext, Finding, Link, Stage};
pub use self::indicator::Indicator;
pub use self::kernel::{Event, KernelOp};
use self::state::CorrelationState;
pub use self::texts::TextScan;
use crate::call::ToolCall;
use crate::gate::gate;
use crate::label::{Label, Labels};
use crate::policy::Policy;
pub use crate::policy::{Operation, Operations};
use crate::provenance::{Ledger, Moment, Observed};
use crate::totals::Totals;

/// Users share nothing, so one can neither learn from another's text nor be framed by it.
#[derive(Default)]
pub struct Correlator {
    states: BTreeMap<u32, Arc<CorrelationState>>,
    journal: Journal,
}

/// Gives out ids, and knows what a store has yet to be told.
#[derive(Default)]
struct Journal {
    last_indicator: u64,
    last_finding: u64,
    /// By user and id.
    indicators: BTreeSet<(u32, u64)>,
    findings: BTreeSet<(u32, u64)>,
    news: Vec<Finding>,
}

/// What to do to a store, so that [`Correlator::restore`] gives this state again.
pub enum Change<'a> {
    Keep { user: u32, id: u64, indicator: &'a Indicator },
    Forget { id: u64 },
    Finding(&'a Finding),
}

pub struct Snapshot(Arc<CorrelationState>);

impl Snapshot {
    /// The gate's decision, made with the findings that bear on the call, among them those that it would bring about.
    pub fn judge(&self, policy: &Policy, ledger: &Ledger, totals: &Totals, call: &ToolCall) -> Assessed {
        let mut decision = gate(policy, ledger, totals, call);
        let Some(rules) = &policy.detection else { return Assessed { decision, assessment: Assessment::default() } };
        let assessment = calls::assess(&self.0, policy, rules, ledger, call, &decision);
        // The correlator needs the labels that the gate finds, and it is rare that the gate must look again.
        if !assessment.operations.is_empty() || !assessment.remembered.is_empty() {
            let circumstances = &assessment.add_to(call.circumstances.clone());
            decision = gate(policy, ledger, totals, &ToolCall { circumstances, ..*call });
        }
        if assessment.is_suspect() {
            decision.labels.extend(rules.label.clone());
        }
        Assessed { decision, assessment }
    }

    /// Observes a text in a copy of the state, so that [`Correlator::observed`] finds its searches made.
    pub fn scan(self, policy: &Policy, context: &EventContext, observed: &Observed) -> TextScan {
        let scan = TextScan::default();
        if let Some(rules) = &policy.detection {
            let mut state = Arc::unwrap_or_clone(self.0);
            texts::observe(&mut state.open(rules, &mut Journal::default(), context), observed, &scan);
        }
        scan
    }
}

impl Correlator {
    /// `findings` are the open ones, and `last_finding` is the highest id of any.
    pub fn restore(indicators: Vec<(u32, u64, Indicator)>, findings: Vec<Finding>, last_finding: u64) -> Self {
        let mut correlator = Self { journal: Journal { last_finding, ..Journal::default() }, ..Self::default() };
        let cited = findings.iter().flat_map(|finding| &finding.indicators);
        correlator.journal.last_indicator =
            indicators.iter().map(|(_, id, _)| id).chain(cited).copied().max().unwrap_or(0);
        for (user, id, indicator) in indicators {
            correlator.state(user).0.file(id, indicator);
        }
        for finding in findings {
            correlator.state(finding.uid).0.findings.push(finding);
        }
        correlator
    }

    fn state(&mut self, user: u32) -> (&mut CorrelationState, &mut Journal) {
        (
            Arc::make_mut(self.states.entry(user).or_insert_with(|| CorrelationState::new(user).into())),
            &mut self.journal,
        )
    }

    /// What is known of one user now. It stays as it is, so a call can be judged by it on another thread.
    pub fn snapshot(&self, user: u32) -> Snapshot {
        Snapshot(self.states.get(&user).map_or_else(|| CorrelationState::new(user).into(), Arc::clone))
    }

    /// Takes note of a call that was judged. The findings of one that was refused stand too.
    pub fn called(&mut self, policy: &Policy, context: &EventContext, assessment: &Assessment, went_ahead: bool) {
        let Some(rules) = &policy.detection else { return };
        let (state, journal) = self.state(context.user);
        calls::settle(&mut state.open(rules, journal, context), assessment.clone(), went_ahead);
    }

    pub fn observed(&mut self, policy: &Policy, context: &EventContext, observed: &Observed, scan: &TextScan) {
        let Some(rules) = &policy.detection else { return };
        let (state, journal) = self.state(context.user);
        texts::observe(&mut state.open(rules, journal, context), observed, scan);
    }

    /// Takes note of a record that was written through the memory guard, with the `labels` that the guard gave it.
    pub fn memorised(
        &mut self,
        policy: &Policy,
        ledger: &Ledger,
        context: &EventContext,
        id: &str,
        text: &str,
        labels: &Labels,
    ) {
        let Some(rules) = &policy.detection else { return };
        let (state, journal) = self.state(context.user);
        let mut examination = Examination::new(state, rules, ledger, *context, labels);
        (examination.found.activity.stores, examination.found.activity.only_stores) = (true, true);
        examination.load(&[text.to_owned()]);
        let mut activity = examination.found.activity;
        activity.place = format!("memory {id}");
        activity.deposit(&mut state.open(rules, journal, context));
    }

    /// Takes note of what a process did or tried. Returns a label that its call is to have from now on.
    pub fn acted(&mut self, policy: &Policy, context: &EventContext, event: &Event) -> Option<Label> {
        let rules = policy.detection.as_ref()?;
        let (state, journal) = self.state(context.user);
        kernel::follow(&mut state.open(rules, journal, context), policy, event).then(|| rules.label.clone())?
    }

    /// Forgets the indicators that have left the window. Findings stay until they are closed.
    pub fn expire(&mut self, policy: &Policy, now: Moment) {
        let Some(rules) = &policy.detection else { return };
        self.states
            .values_mut()
            .for_each(|state| Arc::make_mut(state).expire(&mut self.journal, now.saturating_sub(rules.within)));
    }

    pub fn open_findings(&self) -> impl Iterator<Item = &Finding> {
        self.states.values().flat_map(|state| &state.findings)
    }

    /// Drops a finding and the indicators that it rests on, which would only raise it again.
    pub fn close(&mut self, id: u64) {
        self.states.values_mut().for_each(|state| Arc::make_mut(state).close(&mut self.journal, id));
    }

    /// The findings that were raised, or reached a further stage, since this was last asked.
    pub fn take_news(&mut self) -> Vec<Finding> {
        std::mem::take(&mut self.journal.news)
    }

    /// All since [`Self::saved`].
    pub fn changes(&self) -> impl Iterator<Item = Change<'_>> {
        let indicators = self.journal.indicators.iter().map(|&(user, id)| {
            let indicator = self.states.get(&user).and_then(|state| state.indicator(id));
            indicator.map_or(Change::Forget { id }, |indicator| Change::Keep { user, id, indicator })
        });
        let findings = self.journal.findings.iter().filter_map(|(user, id)| {
            self.states.get(user)?.findings.iter().find(|finding| finding.id == *id).map(Change::Finding)
        });
        indicators.chain(findings)
    }

    pub fn saved(&mut self) {
        self.journal.indicators.clear();
        self.journal.findings.clear();
    }
}
