//! Judges a tool call by the rules on its fields, and finds the labels that it takes into the kernel.

mod cast;
mod decision;
mod destinations;
mod evaluator;
mod judge;
mod recipients;
mod removals;
mod shares;
mod trust;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

pub(crate) use self::cast::{Cast, is_postal};
pub use self::decision::{Decision, Finding};
use self::evaluator::RuleEvaluator;
use self::judge::Judge;
use crate::call::{Arguments, ToolCall};
use crate::field::{FieldPath, spell};
use crate::label::{Label, Labels};
use crate::policy::Policy;
use crate::provenance::{Issued, Ledger};
use crate::totals::Totals;
use crate::verdict::Verdict;

const MAX_EVIDENCE: usize = 16;

/// [`Snapshot::judge`](crate::correlate::Snapshot::judge) first adds what other sessions bear on the call.
pub fn gate(policy: &Policy, ledger: &Ledger, totals: &Totals, call: &ToolCall) -> Decision {
    let arguments = Arguments::new(call.args, call.declared);
    let cast = Cast::of(policy, call, &arguments);
    let mut evaluator =
        RuleEvaluator::new(call, &arguments, &cast, Judge::new(policy, ledger, call, cast.does), totals);
    let rules = policy
        .tool_prefixes
        .select(&policy.field_rules, call.tool)
        .filter(|rule| cast.meets(rule) && rule.applies(call));
    let rules = rules.filter(|rule| {
        rule.conditions.finding.as_ref().is_none_or(|wanted| !wanted.is_disjoint(&call.circumstances.findings))
    });
    let mut findings: Vec<_> = rules.filter_map(|rule| evaluator.examine(rule)).collect();
    let outlook = destinations::assess(policy, ledger, call, &mut evaluator.judge, &arguments);
    findings.extend(outlook.findings);
    findings.sort_by_key(|finding| (finding.monitored, Reverse((finding.verdict, finding.severity))));
    findings.dedup_by(|later, first| later.rule == first.rule);
    let verdict =
        findings.first().filter(|finding| !finding.monitored).map_or(Verdict::Allow, |finding| finding.verdict);

    let RuleEvaluator { mut judge, removals, spends, .. } = evaluator;
    let mut evidence = findings.first().map(|finding| finding.evidence.clone()).unwrap_or_default();
    let mut labels = call.inherited.clone();
    for secret in &call.circumstances.secrets {
        labels.extend(
            [Label::secret()].into_iter().chain((secret.direct && policy.follows_secrets()).then(Label::secret_value)),
        );
    }
    let (mut values, mut requested) = (BTreeMap::new(), None);
    let mut records = BTreeSet::new();
    arguments.for_each_leaf(&FieldPath::default(), |leaf| {
        if verdict <= Verdict::Approve && removals.covers(leaf.path) {
            records.extend(judge.origin(&leaf).records.iter().copied());
            return;
        }
        // A boolean that no rule asks about carries nothing.
        if leaf.value.is_boolean() && leaf.declared.is_none() {
            values.insert(leaf.text().into_owned(), Labels::new());
            return;
        }
        let origin = judge.origin(&leaf);
        labels.extend(origin.labels().cloned());
        records.extend(origin.records.iter().copied());
        requested = Some(requested.unwrap_or(true) && origin.is_users());
        if !origin.is_users() && !origin.issued {
            values.insert(leaf.text().into_owned(), origin.labels().chain(call.inherited).cloned().collect());
        }
        if evidence.len() < MAX_EVIDENCE && origin.has_evidence() {
            let argument = spell(leaf.path);
            if evidence.iter().all(|known| known.argument != argument) {
                evidence.extend(origin.evidence(&argument, call.now));
            }
        }
    });
    evidence.truncate(MAX_EVIDENCE);

    let after = if labels.iter().any(Label::is_model) { ledger.seen().clone() } else { Labels::new() };
    let issued = Issued {
        call: call.id.to_owned(),
        tool: call.tool.to_owned(),
        time: call.now,
        values: values.into_iter().collect(),
        requested: requested.unwrap_or(false),
        reading: outlook.reading,
        overflowed: false,
        pointed: judge.is_pointed(&cast, &arguments),
        yields: cast.yields,
    };
    let records = records.into_iter().map(str::to_owned).collect();
    Decision {
        verdict,
        findings,
        labels,
        after,
        stripped: removals.in_order(),
        evidence,
        records,
        issued,
        spends,
        grants: outlook.grants,
    }
}
