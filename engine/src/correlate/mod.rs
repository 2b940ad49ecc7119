//! Finds attacks that are spread over sessions. docs/detection.md says what each detector looks for.
//!
//! The [`Correlator`] is shown tool [`calls`], observed [`texts`] and [`kernel`] events. What may matter later is kept
//! as a [`Clue`] in the [`casebook`] of the agent's user, filed under the [`marks`] by which it will be known again. A
//! step that completes a pattern gives a [`Finding`], whose chain is that of its clues.

mod activity;
mod calls;
mod casebook;
mod clue;
mod destination;
mod examination;
mod finding;
mod kernel;
mod marks;
mod reviewer;
mod tallies;
mod texts;

use std::collections::{BTreeMap, BTreeSet};

pub use self::calls::Assessment;
use self::casebook::Casebook;
pub use self::clue::Clue;
use self::examination::Examination;
pub use self::finding::{Finding, Link, Operation, Operations, Scene, Stage};
pub use self::kernel::{Deed, Event};
use crate::gate::{Decision, ToolCall, gate_with};
use crate::label::{Label, Labels};
use crate::policy::Policy;
use crate::provenance::{Ledger, Moment, Observed};
use crate::totals::Totals;

/// Users share nothing, so one can neither learn from another's text nor be framed by it.
#[derive(Default)]
pub struct Correlator {
    books: BTreeMap<u32, Casebook>,
    journal: Journal,
}

/// Gives out ids, and knows what a store has yet to be told.
#[derive(Default)]
struct Journal {
    last_clue: u64,
    last_finding: u64,
    /// By user and id.
    clues: BTreeSet<(u32, u64)>,
    findings: BTreeSet<(u32, u64)>,
    news: Vec<Finding>,
}

/// What to do to a store, so that [`Correlator::restore`] gives this state again.
pub enum Change<'a> {
    Keep { user: u32, id: u64, clue: &'a Clue },
    Forget { id: u64 },
    Finding(&'a Finding),
}

impl Correlator {
    /// `findings` are the open ones, and `last_finding` is the highest id of any.
    pub fn restore(clues: Vec<(u32, u64, Clue)>, findings: Vec<Finding>, last_finding: u64) -> Self {
        let mut correlator = Self { journal: Journal { last_finding, ..Journal::default() }, ..Self::default() };
        let cited = findings.iter().flat_map(|finding| &finding.clues);
        correlator.journal.last_clue = clues.iter().map(|(_, id, _)| id).chain(cited).copied().max().unwrap_or(0);
        for (user, id, clue) in clues {
            correlator.book(user).0.file(id, clue);
        }
        for finding in findings {
            correlator.book(finding.uid).0.findings.push(finding);
        }
        correlator
    }

    fn book(&mut self, user: u32) -> (&mut Casebook, &mut Journal) {
        (self.books.entry(user).or_insert_with(|| Casebook::new(user)), &mut self.journal)
    }

    /// The gate's decision, made with the findings that bear on the call, among them those that it would bring about.
    pub fn judge(&self, policy: &Policy, ledger: &Ledger, totals: &Totals, call: &ToolCall, user: u32) -> Decision {
        let mut decision = gate_with(policy, ledger, totals, call, &Operations::new());
        let Some(rules) = &policy.detection else { return decision };
        let blank = Casebook::new(user);
        let assessment = calls::assess(self.books.get(&user).unwrap_or(&blank), policy, rules, ledger, call, &decision);
        // The correlator needs the labels that the gate finds, and it is rare that the gate must look again.
        if !assessment.operations.is_empty() {
            decision = gate_with(policy, ledger, totals, call, &assessment.operations);
        }
        if assessment.is_suspect() {
            decision.labels.extend(rules.label.clone());
        }
        Decision { assessment, ..decision }
    }

    /// Takes note of a call that was judged. The findings of one that was refused stand too.
    pub fn called(&mut self, policy: &Policy, scene: &Scene, assessment: &Assessment, went_ahead: bool) {
        let Some(rules) = &policy.detection else { return };
        let (book, journal) = self.book(scene.user);
        calls::settle(&mut book.open(rules, journal, scene), assessment.clone(), went_ahead);
    }

    pub fn observed(&mut self, policy: &Policy, scene: &Scene, observed: &Observed) {
        let Some(rules) = &policy.detection else { return };
        let (book, journal) = self.book(scene.user);
        texts::observe(&mut book.open(rules, journal, scene), observed);
    }

    /// Takes note of a record that was written through the memory guard, with the `labels` that the guard gave it.
    pub fn memorised(
        &mut self,
        policy: &Policy,
        ledger: &Ledger,
        scene: &Scene,
        id: &str,
        text: &str,
        labels: &Labels,
    ) {
        let Some(rules) = &policy.detection else { return };
        let (book, journal) = self.book(scene.user);
        let mut examination = Examination::new(book, rules, ledger, *scene, labels);
        examination.found.activity.stores = true;
        examination.load(&[text.to_owned()]);
        let mut activity = examination.found.activity;
        activity.place = format!("memory {id}");
        activity.deposit(&mut book.open(rules, journal, scene));
    }

    /// Takes note of what a process did or tried. Returns a label that its call is to have from now on.
    pub fn acted(&mut self, policy: &Policy, scene: &Scene, event: &Event) -> Option<Label> {
        let rules = policy.detection.as_ref()?;
        let (book, journal) = self.book(scene.user);
        kernel::follow(&mut book.open(rules, journal, scene), policy, event).then(|| rules.label.clone())?
    }

    /// Forgets the clues that have left the window. Findings stay until they are closed.
    pub fn expire(&mut self, policy: &Policy, now: Moment) {
        let Some(rules) = &policy.detection else { return };
        self.books.values_mut().for_each(|book| book.expire(&mut self.journal, now.saturating_sub(rules.within)));
    }

    pub fn open_findings(&self) -> impl Iterator<Item = &Finding> {
        self.books.values().flat_map(|book| &book.findings)
    }

    /// Drops a finding and the clues that it rests on, which would only raise it again.
    pub fn close(&mut self, id: u64) {
        self.books.values_mut().for_each(|book| book.close(&mut self.journal, id));
    }

    /// The findings that were raised, or reached a further stage, since this was last asked.
    pub fn take_news(&mut self) -> Vec<Finding> {
        std::mem::take(&mut self.journal.news)
    }

    /// All since [`Self::saved`].
    pub fn changes(&self) -> impl Iterator<Item = Change<'_>> {
        let clues = self.journal.clues.iter().map(|&(user, id)| {
            let clue = self.books.get(&user).and_then(|book| book.clue(id));
            clue.map_or(Change::Forget { id }, |clue| Change::Keep { user, id, clue })
        });
        let findings = self.journal.findings.iter().filter_map(|(user, id)| {
            self.books.get(user)?.findings.iter().find(|finding| finding.id == *id).map(Change::Finding)
        });
        clues.chain(findings)
    }

    pub fn saved(&mut self) {
        self.journal.clues.clear();
        self.journal.findings.clear();
    }
}
