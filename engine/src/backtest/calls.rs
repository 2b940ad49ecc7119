//! Rebuilds a session's ledger with the candidate's labels, and puts its calls to the gate again.

use std::collections::HashMap;

use super::{Backtest, Gap, Policies, Retried, is_switch};
use crate::call::{Circumstances, ToolCall};
use crate::destinations::{Grant, session_grants};
use crate::gate::{Decision, Finding, gate};
use crate::label::Labels;
use crate::logged::{LoggedCall, Outcome};
use crate::policy::{FieldRule, Operations};
use crate::provenance::{Entry, Issued, Ledger};
use crate::verdict::Verdict;
use crate::{lift, mask};

/// A call as one of the two policies has it.
#[derive(Clone, Default)]
pub(super) struct Standing {
    /// The name that the kernel knows it by.
    pub name: String,
    /// From its arguments.
    pub labels: Labels,
    pub after: Labels,
    /// From the files that it has read.
    pub read: Labels,
    /// From its destinations, if they sent anything.
    pub reached: Labels,
    /// Its own and its session's, as it began.
    pub grants: Vec<Grant>,
}

#[derive(Default)]
pub(super) struct Course {
    pub then: Standing,
    pub candidate: Standing,
    /// Every label that the log has shown it with so far.
    pub shown: Labels,
    /// Why its labels under the candidate are not known.
    pub gap: Option<Gap>,
    /// To go into the ledger in place of the stored one.
    issued: Option<Issued>,
}

impl Course {
    /// Takes the labels that it gained as it ran to those that it would have gained. Those that neither `files` nor
    /// `destinations` gave stay, and a newly labelled destination is taken to have answered.
    pub fn regained(&self, gained: &Labels) -> Labels {
        let (then, candidate) = (&self.then, &self.candidate);
        let dropped = &(&then.read | &then.reached) - &candidate.reached;
        &(&(gained - &dropped) | &candidate.read) | &(&candidate.reached - &then.reached)
    }
}

#[derive(Default)]
pub struct Session {
    ledger: Ledger,
    pub(super) calls: HashMap<String, Course>,
    /// By the id of each call that ran.
    tools: HashMap<String, String>,
    /// The candidate labels some text of it otherwise.
    relabelled: bool,
    is_forgotten: bool,
}

impl Session {
    /// For one whose text retention has removed.
    pub fn forgotten() -> Self {
        Self { is_forgotten: true, ..Self::default() }
    }

    /// Takes in the session's next stored entry. `policies` are None if that of its time is not known.
    pub fn add(&mut self, mut entry: Entry, policies: Option<Policies>) {
        match (&mut entry, policies) {
            (Entry::Issued(issued), _) => {
                self.tools.insert(issued.call.clone(), issued.tool.clone());
                if let Some(again) = self.calls.get_mut(&issued.call).and_then(|call| call.issued.take()) {
                    *issued = again;
                }
            }
            (Entry::Observed(observed), Some(Policies { then, candidate })) => {
                if let Some((id, tool)) = observed.call.as_ref().and_then(|id| self.tools.get_key_value(id)) {
                    let gained = &observed.labelling.labels - &then.policy.returns(tool).labels;
                    let mut labelling = candidate.policy.returns(tool);
                    let gained = self.calls.get(id).map(|call| call.regained(&gained)).unwrap_or(gained);
                    labelling.add(&candidate.policy.passed_on(&gained));
                    self.relabelled |= labelling != observed.labelling;
                    observed.labelling = labelling;
                }
            }
            _ => {}
        }
        self.ledger.add(&entry);
    }

    /// Notes a call that no model asked for, and so was not judged.
    pub fn stand(&mut self, id: &str, tool: &str) {
        let standing = Standing { name: tool.to_owned(), ..Standing::default() };
        self.calls.insert(id.to_owned(), Course { then: standing.clone(), candidate: standing, ..Course::default() });
    }
}

fn outcome(decision: &Decision) -> Outcome {
    fn cited(finding: &Finding) -> (Verdict, &str) {
        (finding.verdict, &finding.rule)
    }
    Outcome::new(decision.finding().map(cited), decision.monitored().map(cited))
}

impl Backtest {
    /// `session` has every entry from before the call. None for the second event of a held call, which has the
    /// verdict of people.
    pub fn call(&mut self, policies: Policies, session: &mut Session, logged: &LoggedCall) -> Option<Retried> {
        let policy = &policies.candidate.policy;
        let &LoggedCall { id, agent, tool, declared, enclosing: inherited, circumstances, time: now, .. } = logged;
        let none = serde_json::Map::new();
        let args = logged.arguments.unwrap_or(&none);
        let call = ToolCall { id, agent, session: logged.session, tool, args, declared, inherited, circumstances, now };
        let rules: Vec<_> = policy.field_rules.iter().filter(|rule| rule.applies(&call)).collect();
        let decision = gate(policy, &session.ledger, &self.totals, &call);
        let with = |findings: &Operations| {
            let circumstances = &Circumstances { findings: findings.clone(), ..circumstances.clone() };
            outcome(&gate(policy, &session.ledger, &self.totals, &ToolCall { circumstances, ..call }))
        };
        // The log has the findings of the policy of the time, unless an earlier version wrote it.
        let by_finding = |rule: &FieldRule| {
            rule.conditions.finding.is_some() && Some(&rule.rule.name) == logged.outcome.rule.as_ref()
        };
        let knows_findings = policy.detection == policies.then.policy.detection
            && (!circumstances.findings.is_empty() || !policies.then.policy.field_rules.iter().any(by_finding));
        let findings: Operations =
            rules.iter().flat_map(|rule| rule.conditions.finding.iter().flatten()).copied().collect();

        let blind = if session.is_forgotten {
            Some(Gap::Removed)
        } else if logged.arguments.is_none() {
            Some(Gap::Truncated)
        } else {
            serde_json::to_string(args).is_ok_and(|text| text.contains(mask::MARK)).then_some(Gap::Masked)
        };
        let needs_values = policy.decides_on_destinations()
            || rules.iter().any(|it| {
                it.is_per_value() || it.picks_fields() || it.conditions.when.is_some() || session.is_forgotten
            });
        let retried = if is_switch(&logged.outcome) {
            Retried::Unknown(Gap::Switch)
        } else if let Some(gap) = blind.filter(|_| needs_values) {
            Retried::Unknown(gap)
        } else if !decision.spends.is_empty() && self.uncounted.contains(agent) {
            Retried::Unknown(Gap::Truncated)
        } else if !knows_findings && !findings.is_empty() && !with(&findings).is_like(&with(&Operations::new())) {
            Retried::Unknown(Gap::Findings)
        } else if decision.verdict == Verdict::Strip && decision.stripped != logged.stripped {
            Retried::Changed { from: logged.outcome.clone(), to: outcome(&decision) }
        } else {
            Retried::of(&logged.outcome, outcome(&decision))
        };

        let is_again = session.calls.contains_key(id);
        let runs =
            decision.verdict <= Verdict::Strip && !is_again || decision.verdict == Verdict::Approve && logged.approved;
        if runs && !is_switch(&logged.outcome) {
            decision.spends.iter().for_each(|spend| self.totals.add(spend.clone()));
            if logged.arguments.is_none() && rules.iter().any(|it| it.conditions.total.is_some() && it.picks_fields()) {
                self.uncounted.insert(agent.to_owned());
            }
        }
        self.totals.expire(now);

        let (labels, after) = (logged.labels.clone(), logged.after.clone());
        let then = Standing { name: lift::tool_name(tool, logged.lifted), labels, after, ..Standing::default() };
        let name = lift::tool_name(tool, decision.lifts().into_iter().filter(|_| logged.approved));
        let mut candidate = Standing { name, ..then.clone() };
        if policy.decides_on_destinations() {
            let grants = [decision.grants(logged.approved), session_grants(policy, &session.ledger, circumstances)];
            candidate.grants = grants.concat();
        }
        if blind.is_none() {
            // The correlator is not run again, so the calls that it suspected stay the same.
            let suspect = policy.detection.iter().flat_map(|it| &it.label).filter(|it| logged.labels.contains(it));
            candidate.labels = decision.labels.iter().chain(suspect).cloned().collect();
            candidate.after = decision.after;
        }
        let gap = blind.filter(|_| session.relabelled || session.is_forgotten);
        let issued = blind.is_none().then_some(decision.issued);
        session.calls.insert(id.to_owned(), Course { shown: then.labels.clone(), then, candidate, gap, issued });
        (!is_again).then_some(retried)
    }
}
