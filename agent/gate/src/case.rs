//! Judges one call. This is the slow part, so a case has all that it needs and can be taken to another thread.

use std::sync::Arc;

use sinkwatch_api::outcomes::now;
use sinkwatch_api::protocol::destinations::Answer;
use sinkwatch_api::record::{CallRecord, Kind, Record, call_name};
use sinkwatch_common::state::CallId;
use sinkwatch_engine::correlate::{Assessed, Assessment, Snapshot};
use sinkwatch_engine::destinations::Circumstances;
use sinkwatch_engine::mask::Secrets;
use sinkwatch_engine::secrets::{Files, Variable, Vault, handled};
use sinkwatch_engine::{Decision, Entry, FleetTotal, Label, Labels, Ledger, Moment, Policy, ToolCall, Totals, Verdict};

use sinkwatch_store::enrolment::Project;

use crate::Result;
use crate::answers::circumstances;
use crate::call::{MAX_LOGGED_ARGUMENTS, PendingCall, about, fits};
use crate::gate::Gate;
use crate::refusals::{Attempt, Refusals};
use crate::sender::Sender;

/// Where a call is made.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub sender: &'a Sender,
    pub project: Option<&'a Project>,
    /// Hooks and proxies see only a part of what the model reads.
    pub has_unseen_text: bool,
}

pub struct Case {
    id: CallId,
    call: PendingCall,
    owner: u32,
    container: Option<Box<sinkwatch_api::record::Container>>,
    /// The labels of the call that its sender is sealed to.
    inherited: Labels,
    ledger: Arc<Ledger>,
    findings: Snapshot,
    vault: Arc<Vault>,
    refusals: Arc<Refusals>,
    circumstances: Circumstances,
    answers: Vec<Answer>,
    variables: Vec<Variable>,
    basis: Basis,
}

/// What a case rests on that other sessions can change meanwhile.
struct Basis {
    policy: Arc<Policy>,
    totals: Arc<Totals>,
    findings: u64,
    now: Moment,
}

pub struct Judged {
    pub id: CallId,
    pub call: PendingCall,
    pub decision: Decision,
    /// None unless the policy decides on destinations.
    pub attempt: Option<Attempt>,
    pub(crate) assessment: Assessment,
    pub(crate) record: CallRecord,
    pub(crate) line: Record,
    /// What its session gains if it goes ahead, masked for the store. None if it cannot.
    pub(crate) entry: Option<Arc<Entry>>,
    pub policy: Arc<Policy>,
    /// What each of its totals stood at.
    sums: Vec<f64>,
    findings: u64,
    now: Moment,
}

impl Gate {
    pub fn open_case(&mut self, policy: &Arc<Policy>, id: CallId, call: PendingCall, origin: Origin) -> Result<Case> {
        let Origin { sender, project, has_unseen_text } = origin;
        self.store_lost_text()?;
        let mut inherited = sender.enclosing()?.map(|(_, labels)| labels.clone()).unwrap_or_default();
        inherited.remove(&Label::user());
        let answers =
            policy.decides_on_destinations().then(|| self.answers.within(&call.session, project)).transpose()?;
        let (totals, findings) = (Arc::clone(&self.charges.totals), self.findings.version(sender.uid));
        let circumstances = answers.as_ref().map(|it| circumstances(project, it, has_unseen_text)).unwrap_or_default();
        let defined_as = self
            .definitions
            .by_user
            .get(&sender.uid)
            .and_then(|known| known.role_of(&call.tool))
            .max(call.described_as);
        Ok(Case {
            id,
            owner: sender.pid,
            container: sender.container.clone(),
            inherited,
            ledger: Arc::clone(self.sessions.ledger(&call.session)?),
            findings: self.findings.snapshot(sender.uid),
            vault: self.log.store.vault(sender.uid)?,
            refusals: Arc::clone(&self.refusals),
            circumstances: Circumstances { defined_as, ..circumstances },
            answers: answers.unwrap_or_default(),
            variables: project.map(|it| it.variables.clone()).unwrap_or_default(),
            basis: Basis { policy: Arc::clone(policy), totals, findings, now: now() },
            call,
        })
    }

    /// Whether it would be judged alike now. If not, two calls could each spend what is left of one total.
    pub fn is_current(&self, policy: &Arc<Policy>, judged: &Judged) -> bool {
        let mut spends = judged.decision.spends.iter().zip(&judged.sums);
        Arc::ptr_eq(policy, &judged.policy)
            && self.findings.version(judged.call.session.uid) == judged.findings
            && spends.all(|(spend, &sum)| self.charges.totals.sum(&spend.account, judged.now) <= sum)
    }
}

impl Case {
    pub fn with_fleet_totals(mut self, totals: Vec<FleetTotal>) -> Self {
        self.circumstances.fleet_totals = totals;
        self
    }

    /// `files` reads the files that a command names.
    pub fn judge(mut self, files: Files) -> Judged {
        let may_ask_again = self.basis.policy.decides_on_destinations() || !self.basis.policy.liftable().is_empty();
        let attempt = may_ask_again.then(|| Attempt::of(&self.call));
        self.find_secrets(files);
        let refused = attempt.map(|it| self.refusals.of(&it)).unwrap_or_default();
        (self.circumstances.refused, self.circumstances.refused_by) = (refused.places, refused.rules);

        let Self {
            id,
            call,
            owner,
            container,
            inherited,
            circumstances,
            basis: Basis { policy, totals, findings, now },
            ..
        } = self;
        let PendingCall { session, tool, args, declared, .. } = &call;
        let (name, agent) = (call_name(id), &session.agent);
        let asked = ToolCall {
            id: &name,
            agent,
            session: &session.id,
            tool,
            args,
            declared,
            inherited: &inherited,
            circumstances: &circumstances,
            now,
        };
        let Assessed { mut decision, assessment } = self.findings.judge(&policy, &self.ledger, &totals, &asked);
        decision.issued.abridge();

        let (session, tool, labels) = (session.clone(), tool.clone(), decision.labels.clone());
        let record = CallRecord {
            session,
            tool,
            owner,
            labels,
            gained: Labels::new(),
            killed: None,
            key: call.key.clone(),
            container,
        };
        let mut line = log_line(id, &record, &call, &decision);
        (line.details.enclosing, line.details.circumstances) = (inherited, assessment.add_to(circumstances));
        let entry =
            (decision.verdict <= Verdict::Approve).then(|| Entry::Issued(line.secrets.masked(&decision.issued)).into());
        let sums = decision.spends.iter().map(|spend| totals.sum(&spend.account, now)).collect();
        Judged { id, call, decision, assessment, attempt, record, line, entry, policy, sums, findings, now }
    }

    /// Adds the secrets that the call handles to its circumstances, each with where it may go.
    fn find_secrets(&mut self, files: Files) {
        let (policy, PendingCall { tool, args, .. }) = (&self.basis.policy, &self.call);
        let mut secrets = handled(policy, (&self.vault, &self.variables), (tool, args), files);
        for secret in &mut secrets {
            if policy.decides_on_destinations() {
                secret.trust(policy, &self.circumstances.known);
                let given = self.answers.iter().filter(|it| it.allowed && it.secret.as_ref() == Some(&secret.name));
                secret.services.extend(given.map(|it| it.destination.clone()));
            } else {
                secret.services.clear();
            }
        }
        self.circumstances.secrets = secrets;
    }
}

fn log_line(
    id: CallId,
    record: &CallRecord,
    PendingCall { args, declared, .. }: &PendingCall,
    decision: &Decision,
) -> Record {
    let mut line = about(Kind::Call, "call", id, record);
    line.secrets = Secrets::of_call(args, declared, &decision.evidence);
    let details = &mut line.details;
    (details.pid, details.uid) = (Some(record.owner), Some(record.session.uid));
    details.truncated = !fits(args, MAX_LOGGED_ARGUMENTS) || !fits(declared, MAX_LOGGED_ARGUMENTS);
    details.arguments = (!details.truncated).then(|| args.clone());
    details.declared = if details.truncated { Vec::new() } else { declared.clone() };
    details.after.clone_from(&decision.after);
    details.field = decision.findings.first().map(|finding| finding.field.clone());
    details.violated = decision.findings.iter().map(|finding| finding.rule.clone()).collect();
    details.stripped.clone_from(&decision.stripped);
    details.evidence.clone_from(&decision.evidence);
    details.records = decision.records.iter().cloned().collect();
    line
}
