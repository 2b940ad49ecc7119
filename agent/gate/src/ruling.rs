//! Comes to the verdict on a judged call, with what people and latches have to say, and stores it.

use std::time::Duration;

use sinkwatch_api::latch::strictest;
use sinkwatch_api::protocol;
use sinkwatch_api::protocol::hook::Asking;
use sinkwatch_api::record::{CallRecord, Cause, Record, call_name};
use sinkwatch_common::state::CallId;
use sinkwatch_common::text::Name;
use sinkwatch_engine::destinations::{Grant, Question};
use sinkwatch_engine::mask::Secrets;
use sinkwatch_engine::{Decision, Entry, Finding, Labels, Verdict, lift};

use crate::Result;
use crate::answers::project_holder;
use crate::approvals::{Outcome, Wait, alternatives};
use crate::call::{MAX_LOGGED_ARGUMENTS, PendingCall, names};
use crate::case::{Judged, Origin};
use crate::gate::{Gate, InForce};
use crate::refusals::Attempt;
use crate::sender::name;

/// What a call's sender says about waiting for approval.
#[derive(Clone, Copy, Default)]
pub struct Terms {
    /// It was held under its id, and is now sent again.
    pub was_held: bool,
    pub patience: Option<Duration>,
    /// For a hook: its coding agent's process, which owns the call once it goes ahead, and how that can ask its user.
    pub host: Option<(u32, Asking)>,
}

pub struct Recorded {
    /// It lacks only the token.
    pub answer: protocol::Decision,
    /// Set if the call goes ahead.
    pub permit: Option<Permit>,
    /// Unless it is held. A large one is slow to drop.
    pub call: Option<PendingCall>,
}

/// What the kernel must know of a call that goes ahead.
pub struct Permit {
    pub id: CallId,
    pub record: CallRecord,
    /// Its tool's name, with a tag for each rule that an approval has lifted.
    pub known_as: Name,
    pub after: Labels,
    pub grants: Vec<Grant>,
    pub attempt: Option<Attempt>,
    /// What its host is asking the user about.
    pub asked: Vec<Question>,
    pub secrets: Secrets,
}

fn ruling(finding: &Finding) -> (Verdict, Cause) {
    let words = [finding.reason.clone()].into_iter().chain(finding.questions.iter().map(Question::describe));
    (finding.verdict, (finding.rule.clone(), words.collect::<Vec<_>>().join(" ")))
}

/// Leaves the question to the coding agent. One yes answers every rule that asks, so its user must be shown them all.
fn ask_through_host(line: &mut Record, decision: &Decision) {
    let asks = |it: &&Finding| it.verdict == Verdict::Approve && !it.monitored && Some(&it.rule) != line.rule.as_ref();
    let others = decision.findings.iter().filter(asks).map(ruling).map(|(_, (_, reason))| reason);
    let scope = decision.questions().next().map(|_| "A yes holds for this session.".to_owned());
    let more: String = others.chain(scope).flat_map(|words| [" ".into(), words]).collect();
    line.reason.iter_mut().for_each(|it| *it += &more);
    (line.details.asked, line.details.lifted) = (true, decision.lifts().into_iter().cloned().collect());
}

impl Gate {
    /// A decision that cannot be stored is not given.
    pub fn record(&mut self, force: InForce, mut judged: Judged, origin: Origin, terms: Terms) -> Result<Recorded> {
        self.rule(force, &mut judged, terms.was_held)?;
        let asking = terms.host.map_or(Asking::Held, |(_, asking)| asking);
        if judged.line.verdict == Verdict::Approve {
            self.put_question(&mut judged, asking)?;
        }
        let proceed = judged.line.details.asked || judged.line.verdict <= Verdict::Strip;
        // Until it goes ahead it is the hook's, which waits for it.
        terms.host.filter(|_| proceed).into_iter().for_each(|(host, _)| judged.record.owner = host);
        let known_as = lift::tool_name(&judged.record.tool, &judged.line.details.lifted);
        let known_as = name("a tool's name, with 9 bytes for each lifted rule,", &known_as)?;
        let event = self.store(&judged, proceed).inspect_err(|error| self.log.failed(error, 0))?;

        let Judged { id, call, decision, assessment, attempt, record, line, .. } = judged;
        self.findings.called(force.policy, &line, event, &assessment, proceed);
        let Record { verdict, rule, reason, details, .. } = &line;
        let (verdict, rule, reason, severity) = (*verdict, rule.clone(), reason.clone(), details.severity);
        let (labels, stripped) = (decision.labels.clone(), decision.stripped.clone());
        let mut answer = protocol::Decision {
            call: call_name(id),
            proceed,
            verdict,
            rule,
            reason,
            severity,
            labels,
            stripped,
            token: None,
            confirm: false,
        };
        let grants = decision.grants(details.is_approved());
        let (asked, secrets) = (
            decision.questions().filter(|_| details.asked).cloned().collect(),
            line.secrets.shortest(MAX_LOGGED_ARGUMENTS),
        );
        self.log.stored([line]);
        if !proceed && verdict == Verdict::Approve {
            let wait = Wait { patience: terms.patience, is_attended: asking != Asking::Unattended };
            let project = project_holder(&record.session, origin.project);
            self.approvals.hold((id, origin.sender.enrolled, project), record, call, &decision, wait)?;
            return Ok(Recorded { answer, permit: None, call: None });
        }
        let Decision { issued, spends, after, .. } = decision;
        if proceed {
            self.sessions.note_stored(&record.session, Entry::Issued(issued).into());
            answer.confirm = self.charges.add(id, &record, spends);
        }
        let permit = proceed.then_some(Permit { id, record, known_as, after, grants, attempt, asked, secrets });
        Ok(Recorded { answer, permit, call: Some(call) })
    }

    /// Gives the call's line its verdict: a latch's, or else what people have said, or else the strictest rule's.
    fn rule(&mut self, force: InForce, judged: &mut Judged, was_held: bool) -> Result<()> {
        let Judged { id, call, decision, record, line, .. } = judged;
        for question in decision.findings.iter_mut().flat_map(|finding| &mut finding.questions) {
            self.log.store.add_origin(question)?;
            let vault = self.log.store.vault(call.session.uid)?;
            question.named_by.iter_mut().for_each(|mention| _ = vault.hide(&mut mention.line));
            line.details.questions.push(question.clone());
        }
        let mut enforced = decision.finding().map(ruling);
        match was_held.then(|| self.approvals.redeem(*id, call)).transpose()? {
            Some(Outcome::Refused(cause)) => enforced = Some((Verdict::Block, cause)),
            // The rules or the session may have changed since, and then people must be asked again.
            Some(Outcome::Granted(grant)) if decision.verdict <= Verdict::Approve && grant.covers(decision) => {
                enforced =
                    decision.findings.iter().find(|it| !it.monitored && it.verdict < Verdict::Approve).map(ruling);
                line.details.approved_by = grant.given.users.into_iter().collect();
                line.details.approvers = grant.given.people.into_iter().collect();
                line.details.lifted = decision.lifts().into_iter().cloned().collect();
            }
            _ => {}
        }
        let latch = strictest(force.latches, |selector| selector.selects_call(&names(&call_name(*id), record)));
        line.set_ruling(
            latch.map(|latch| (Verdict::Block, latch.cause())).or(enforced),
            decision.monitored().map(ruling),
        );
        line.details.severity = line.rule.as_deref().and_then(|rule| force.policy.severity(rule));
        line.time = jiff::Timestamp::now();
        Ok(())
    }

    /// For a call that needs approval: its host asks, or nobody can, or it is to be held.
    fn put_question(&self, Judged { call, decision, line, .. }: &mut Judged, asking: Asking) -> Result<()> {
        let is_for_the_user = decision.holds().all(|(_, approval)| approval.group.is_none() && approval.count == 1);
        // A group's members, and whoever a webhook tells, are not at the agent's terminal anyway.
        let is_for_others = self.approvals.are_announced() || decision.holds().any(|(_, it)| it.group.is_some());
        match asking {
            Asking::Host if is_for_the_user => ask_through_host(line, decision),
            Asking::Nobody if !is_for_others => {
                (line.verdict, line.details.unasked) = (Verdict::Block, true);
                let advice = format!(" Nobody can be asked here. {}", alternatives(decision.holding()));
                line.reason.iter_mut().for_each(|it| *it += &advice);
            }
            _ => self.approvals.check_room(call)?,
        }
        Ok(())
    }

    /// Returns the id of the call's event.
    fn store(
        &mut self,
        Judged { id, decision, record, line, entry, .. }: &Judged,
        proceed: bool,
    ) -> sinkwatch_store::Result<i64> {
        let store = &self.log.store;
        let event = store.defer(|| {
            store.save_call(*id, record)?;
            if let Some(entry) = entry.as_ref().filter(|_| proceed) {
                self.sessions.save(&record.session, entry)?;
                store.save_spends(*id, &decision.spends, record.key.is_some())?;
            }
            store.save_reach(line)?;
            let event = store.append(line).map(|()| store.appended())?;
            store.begin_call(*id, event)?;
            if line.verdict >= Verdict::Block {
                store.end_call(*id, Some(line.time))?;
            }
            Ok(event)
        });
        event.inspect(|_| self.log.succeeded())
    }
}
