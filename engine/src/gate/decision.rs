//! What the gate makes of a call.

use std::collections::BTreeSet;

use crate::call::PathStep;
use crate::destinations::{Grant, Question};
use crate::label::Labels;
use crate::policy::Approval;
use crate::provenance::{Evidence, Issued};
use crate::totals::{Excess, Spend};
use crate::verdict::{Severity, Verdict};

/// A rule that a call violates.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub verdict: Verdict,
    pub monitored: bool,
    pub severity: Option<Severity>,
    pub rule: String,
    pub reason: String,
    /// The first value at fault, like `to[1].email`. Empty if the call itself is the violation.
    pub field: String,
    /// Where that value came from.
    pub evidence: Vec<Evidence>,
    /// Set if the verdict is `approve`.
    pub approval: Option<Approval>,
    /// The destinations at fault, if it is a rule on those.
    pub questions: Vec<Question>,
    /// Set if it is a rule with a `total`.
    pub total: Option<Excess>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub verdict: Verdict,
    /// Enforced ones first, and among them the strictest.
    pub findings: Vec<Finding>,
    /// The union of the arguments' labels. If the call can go ahead stripped, of those that are left.
    pub labels: Labels,
    /// What the session has seen, if some value is the model's and so may be a paraphrase of any of that.
    pub after: Labels,
    /// What to remove from the arguments, in this order.
    pub stripped: Vec<Vec<PathStep>>,
    /// Where the arguments came from, starting with the value at fault.
    pub evidence: Vec<Evidence>,
    /// The recalled memories that any argument traces to.
    pub records: BTreeSet<String>,
    /// To add to the ledger if the call goes ahead.
    pub issued: Issued,
    /// To add to the totals if the call goes ahead.
    pub spends: Vec<Spend>,
    /// Where the call may go, besides where its session may.
    pub grants: Vec<Grant>,
}

impl Decision {
    /// The strictest enforced rule.
    pub fn finding(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| !finding.monitored)
    }

    /// The strictest monitored rule.
    pub fn monitored(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.monitored)
    }

    /// The rules that hold the call. Each must have its approval.
    pub fn holds(&self) -> impl Iterator<Item = (&str, &Approval)> {
        self.holding().filter_map(|finding| Some((finding.rule.as_str(), finding.approval.as_ref()?)))
    }

    /// What those rules have found.
    pub fn holding(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| !finding.monitored && finding.approval.is_some())
    }

    /// The destinations that approving the call opens to it.
    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        self.holding().flat_map(|finding| &finding.questions)
    }

    /// The call's own grants, once it is `approved` or if it needs no approval.
    pub fn grants(&self, approved: bool) -> Vec<Grant> {
        self.grants.iter().cloned().chain(self.questions().filter(|_| approved).map(Question::grant)).collect()
    }

    /// The kernel rules that approving the call lifts.
    pub fn lifts(&self) -> BTreeSet<&String> {
        self.holds().flat_map(|(_, approval)| &approval.lifts).collect()
    }
}
