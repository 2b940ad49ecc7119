//! Calls that wait for people. A held call is not live: its owner sends it again once it is settled.
//!
//! Holds are kept in memory only, so a daemon that stops has denied them all.

mod fleet;

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::time::{Duration, Instant};

use sinkwatch_api::protocol::destinations::{Holder, Span};
use sinkwatch_api::protocol::{Code, Failure, HeldCall, Requirement, Standing};
use sinkwatch_api::record::{CallRecord, Cause, Kind, Record, SessionKey, call_name, parse_call_name};
use sinkwatch_common::state::{AgentId, CallId};
use sinkwatch_engine::destinations::Question;
use sinkwatch_engine::mask::Secrets;
use sinkwatch_engine::{Approval, Decision, Finding, Verdict};
use sinkwatch_host::process::{Process, clock_ticks};

use crate::Result;
use crate::answers::Answers;
use crate::approver::{Approver, Approvers, Decider, Suspicion};
use crate::call::{PendingCall, about, fits, random};
use crate::log::Log;
use crate::sender::Sender;

const MAX_HOLDS_PER_USER: usize = 64;
/// Nobody can approve what they cannot read.
const MAX_ARGUMENT_BYTES: usize = 256 << 10;
/// How long a settled call waits for its owner.
const GRACE: Duration = Duration::from_secs(60);
/// How long a call waits where nobody may be there, unless somebody lists it meanwhile.
const UNATTENDED_WAIT: Duration = Duration::from_secs(15);
const MAX_WAIT: Duration = Duration::from_secs(30 * 86_400);

pub struct Wait {
    /// The longest that the caller can wait.
    pub patience: Option<Duration>,
    /// Somebody is likely to see the question.
    pub is_attended: bool,
}

/// What the model can do if it gets no answer to `holds`. To name a destination helps only if all are about those.
pub fn alternatives<'f>(holds: impl Iterator<Item = &'f Finding>) -> String {
    let firsts: Option<Vec<_>> = holds.map(|finding| finding.questions.first()).collect();
    let otherwise = "Go on without this call, and say in your answer what you left undone.";
    firsts.into_iter().flatten().next().map_or(otherwise.into(), |Question { destination, .. }| {
        format!("{otherwise} The user can name the destination in a prompt, or run `sinkwatch destinations allow {destination}`.")
    })
}

pub enum Outcome {
    Granted(Grant),
    Refused(Cause),
}

pub struct Grant {
    terms: Vec<(String, Approval)>,
    destinations: Vec<Question>,
    pub given: Approvers,
}

impl Grant {
    pub fn covers(&self, decision: &Decision) -> bool {
        let was_asked = |new: &Question| self.destinations.iter().any(|old| old.grant() == new.grant());
        decision.holds().all(|held| self.terms.iter().any(|(rule, approval)| (rule.as_str(), approval) == held))
            && decision.questions().all(was_asked)
    }
}

/// One rule's demand, and those who have met it so far.
struct ApprovalQuorum {
    finding: Finding,
    approval: Approval,
    given: Approvers,
}

impl ApprovalQuorum {
    fn lacking(&self) -> usize {
        (self.approval.count as usize).saturating_sub(self.given.count())
    }
}

struct Hold {
    record: CallRecord,
    pending: PendingCall,
    /// Those of its arguments, which stay on this host.
    secrets: Secrets,
    /// Tells this wait from any other of the same call.
    nonce: u64,
    owner: Process,
    agent: Option<AgentId>,
    /// For whom an answer holds that is remembered beyond the session.
    project: Holder,
    /// When it was held, in clock ticks since boot.
    since: u64,
    /// Its deadline once somebody has seen it.
    attended_deadline: Instant,
    quorums: Vec<ApprovalQuorum>,
    /// When it is denied, or if it is settled, forgotten.
    deadline: Instant,
    outcome: Option<Outcome>,
}

impl Hold {
    fn rule(&self) -> Option<String> {
        self.quorums.first().map(|quorum| quorum.finding.rule.clone())
    }

    fn questions(&self) -> Vec<Question> {
        self.quorums.iter().flat_map(|quorum| quorum.finding.questions.clone()).collect()
    }

    /// Only the kernel can tell an agent's owner from the agent, so one that is not enrolled has none.
    fn answerer(&self) -> Option<u32> {
        self.agent.map(|_| self.record.session.uid)
    }

    fn describe(&self, id: CallId) -> HeldCall {
        let requirement = |ApprovalQuorum { finding, approval, given }: &ApprovalQuorum| Requirement {
            rule: finding.rule.clone(),
            reason: finding.reason.clone(),
            severity: finding.severity,
            field: finding.field.clone(),
            evidence: finding.evidence.clone(),
            group: approval.group.clone(),
            count: approval.count,
            approved_by: given.users.iter().copied().collect(),
            approvers: given.people.iter().cloned().collect(),
            lifts: approval.lifts.clone(),
            destinations: finding.questions.clone(),
            total: finding.total,
        };
        HeldCall {
            call: call_name(id),
            host: None,
            hold: None,
            agent: self.record.session.agent.clone(),
            session: self.record.session.id.clone(),
            tool: self.record.tool.clone(),
            arguments: self.pending.args.clone(),
            labels: self.record.labels.clone(),
            expires_in: self.deadline.saturating_duration_since(Instant::now()).as_secs(),
            needs: self.quorums.iter().map(requirement).collect(),
        }
    }
}

/// Tells somebody of a held call, without waiting.
pub type Announcer = Box<dyn Fn(HeldCall)>;

pub struct Approvals {
    held: HashMap<CallId, Hold>,
    announcer: Option<Announcer>,
    log: Rc<Log>,
}

impl Approvals {
    /// Logs the end of the holds that the last daemon had.
    pub(crate) fn after_start(log: Rc<Log>, announcer: Option<Announcer>) -> Result<Self> {
        for id in log.store.waiting_calls()? {
            let line = log.store.call(id)?.map(|call| about(Kind::Approval, "withdraw", id, &call));
            let reason = Some("The daemon stopped while the call was held.".into());
            log.record(line.map(|line| Record { verdict: Verdict::Block, reason, ..line }));
        }
        Ok(Self { held: HashMap::new(), announcer, log })
    }

    pub(crate) fn are_announced(&self) -> bool {
        self.announcer.is_some()
    }

    pub fn has(&self, id: CallId) -> bool {
        self.held.contains_key(&id)
    }

    pub fn waiting(&self) -> usize {
        self.held.values().filter(|hold| hold.outcome.is_none()).count()
    }

    pub fn check_room(&self, pending: &PendingCall) -> Result<()> {
        if self.held.values().filter(|hold| hold.record.session.uid == pending.session.uid).count()
            >= MAX_HOLDS_PER_USER
        {
            return Err(Code::Limit.because(format!("this user has {MAX_HOLDS_PER_USER} calls waiting for approval")));
        }
        if !fits(&pending.args, MAX_ARGUMENT_BYTES) {
            return Err(Code::Limit
                .because(format!("it needs approval, for which arguments may have {} KiB", MAX_ARGUMENT_BYTES >> 10)));
        }
        Ok(())
    }

    pub fn hold(
        &mut self,
        (id, agent, project): (CallId, Option<AgentId>, Holder),
        record: CallRecord,
        pending: PendingCall,
        judged: &Decision,
        Wait { patience, is_attended }: Wait,
    ) -> Result<()> {
        let quorum = |it: &Finding| {
            Some(ApprovalQuorum { finding: it.clone(), approval: it.approval.clone()?, given: Approvers::default() })
        };
        let quorums: Vec<_> = judged.findings.iter().filter(|finding| !finding.monitored).filter_map(quorum).collect();
        let wait = quorums.iter().map(|quorum| quorum.approval.timeout).chain(patience).fold(MAX_WAIT, Duration::min);
        let owner = Process::open(record.owner)?;
        let (since, attended_deadline) = (clock_ticks(), Instant::now() + wait);
        // A webhook tells somebody, and a group's members are not at the agent's terminal anyway.
        let is_seen = is_attended || self.are_announced() || quorums.iter().any(|it| it.approval.group.is_some());
        let deadline =
            if is_seen { attended_deadline } else { attended_deadline.min(Instant::now() + UNATTENDED_WAIT) };
        let (secrets, nonce) = (Secrets::of_call(&pending.args, &pending.declared, &judged.evidence), random());
        let hold = Hold {
            record,
            pending,
            secrets,
            nonce,
            owner,
            agent,
            project,
            since,
            attended_deadline,
            quorums,
            deadline,
            outcome: None,
        };
        self.announcer.iter().for_each(|announce| announce(hold.describe(id)));
        self.held.insert(id, hold);
        Ok(())
    }

    /// Logs the end of the wait. `op` says how it ended.
    fn settle(&mut self, id: CallId, op: &str, by: Option<&Decider>, refusal: Option<String>) {
        let Some(hold) = self.held.get_mut(&id) else { return };
        let mut line = about(Kind::Approval, op, id, &hold.record);
        line.rule = hold.rule();
        by.iter().for_each(|by| by.sign(&mut line));
        hold.deadline = Instant::now() + GRACE;
        hold.outcome = Some(match refusal {
            Some(reason) => {
                (line.verdict, line.reason) = (Verdict::Block, Some(reason.clone()));
                Outcome::Refused((hold.rule().unwrap_or_default(), reason))
            }
            None => {
                let users = hold.quorums.iter().flat_map(|quorum| quorum.given.users.clone()).collect();
                let people = hold.quorums.iter().flat_map(|quorum| quorum.given.people.clone()).collect();
                let terms = hold.quorums.iter().map(|it| (it.finding.rule.clone(), it.approval.clone())).collect();
                Outcome::Granted(Grant { terms, destinations: hold.questions(), given: Approvers { users, people } })
            }
        });
        self.log.record([line]);
    }

    pub fn expire(&mut self) {
        let now = Instant::now();
        self.held.retain(|_, hold| hold.outcome.is_none() || hold.deadline > now);
        let waiting = self.held.iter().filter(|(_, hold)| hold.outcome.is_none());
        let over = waiting.map(|(&id, hold)| (id, hold.owner.has_ended(), hold.deadline <= now));
        for (id, abandoned, late) in over.collect::<Vec<_>>() {
            if abandoned {
                self.withdraw(id);
            } else if late {
                let hold = &self.held[&id];
                let why = if hold.deadline < hold.attended_deadline {
                    "Nobody can be asked here."
                } else {
                    "Nobody approved the call in time."
                };
                let cause = hold.quorums.first().map_or("", |quorum| &quorum.finding.reason);
                let reason = format!("{cause} {why} {}", alternatives(hold.quorums.iter().map(|it| &it.finding)));
                self.settle(id, "expire", None, Some(reason.trim_start().into()));
            }
        }
    }

    pub fn withdraw(&mut self, id: CallId) {
        if self.held.get(&id).is_some_and(|hold| hold.outcome.is_none()) {
            self.settle(id, "withdraw", None, Some("The agent stopped waiting.".into()));
        }
        self.held.remove(&id);
    }

    /// The user has gone on to something else. A hook that still waits is told so, as the host no longer listens to it.
    pub fn withdraw_all(&mut self, session: &SessionKey) {
        let waiting = self.held.iter().filter(|(_, hold)| hold.outcome.is_none() && hold.record.session == *session);
        for id in waiting.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.settle(id, "withdraw", None, Some("The agent stopped waiting.".into()));
        }
    }

    pub fn is_pending(&mut self, id: CallId) -> Result<bool> {
        self.expire();
        Ok(self.held.get(&id).ok_or_else(missing)?.outcome.is_none())
    }

    /// Uses up the outcome of a held call.
    pub(crate) fn redeem(&mut self, id: CallId, pending: &PendingCall) -> Result<Outcome> {
        let is_pending = self.is_pending(id)?;
        if self.held[&id].pending != *pending {
            self.settle(id, "void", None, Some("The call changed after it was held for approval.".into()));
        } else if is_pending {
            return Err(Code::Invalid
                .because("that call is still waiting for approval; poll it, and send it again once it is settled"));
        }
        self.held.remove(&id).and_then(|hold| hold.outcome).ok_or_else(missing)
    }

    /// The calls that wait, of those that the sender may know about. The first to expire comes first.
    pub fn held_calls(&mut self, sender: &Sender) -> Result<Vec<HeldCall>> {
        let approver = Approver::identify(sender)?;
        self.expire();
        let concerns = |hold: &Hold| {
            sender.is_operator
                || hold.record.session.uid == sender.uid
                || hold.quorums.iter().any(|it| approver.may_meet(&it.approval, None))
        };
        let mut by_deadline = BTreeMap::new();
        for (&id, hold) in self.held.iter_mut().filter(|(_, hold)| hold.outcome.is_none() && concerns(hold)) {
            hold.deadline = hold.attended_deadline;
            by_deadline.insert((hold.deadline, id.0), hold.describe(id));
        }
        Ok(by_deadline.into_values().collect())
    }

    fn open_hold(&mut self, approver: &Approver, suspicion: Suspicion, call: &str) -> Result<(CallId, &mut Hold)> {
        self.expire();
        let id = parse_call_name(call).ok_or_else(missing)?;
        let (since, answerer) = self.held.get(&id).map(|hold| (hold.since, hold.answerer())).ok_or_else(missing)?;
        if answerer == Some(approver.uid) {
            suspicion.check_person(approver, Some(since))?;
        }
        Ok((id, self.held.get_mut(&id).filter(|hold| hold.outcome.is_none()).ok_or_else(missing)?))
    }

    pub fn approve(
        &mut self,
        answers: &mut Answers,
        (sender, suspicion): (&Sender, Suspicion),
        call: &str,
        remember: Option<Span>,
    ) -> Result<Standing> {
        let approver = Approver::identify(sender)?;
        let (id, hold) = self.open_hold(&approver, suspicion, call)?;
        approver.check_independent_of(hold.record.owner)?;
        self.count_approval(answers, id, &Decider::User(&approver), remember)
    }

    fn count_approval(
        &mut self,
        answers: &mut Answers,
        id: CallId,
        by: &Decider,
        remember: Option<Span>,
    ) -> Result<Standing> {
        let hold = self.held.get_mut(&id).ok_or_else(missing)?;
        let (answerer, questions, session, project) =
            (hold.answerer(), hold.questions(), hold.record.session.clone(), hold.project.clone());
        if remember.is_some() && questions.is_empty() {
            return Err(
                Code::Invalid.because("this call is not held for a destination, so there is nothing to remember")
            );
        }
        let own: Vec<_> = hold.quorums.iter_mut().filter(|it| by.may_meet(&it.approval, answerer)).collect();
        if own.is_empty() {
            return Err(not_entitled(hold, by));
        }
        if !own.into_iter().fold(false, |is_new, quorum| quorum.given.add(by) | is_new) {
            return Err(Code::Invalid.because("you have approved this call already; it needs someone else"));
        }

        let still_needed = hold.quorums.iter().map(ApprovalQuorum::lacking).max().unwrap_or(0);
        if still_needed == 0 {
            if let Some(span) = remember {
                let holder = if span == Span::Project { project } else { Holder::Session(session.clone()) };
                answers.remember((session.uid, holder), &questions, true, by.uid())?;
            }
            self.settle(id, "approve", Some(by), None);
        } else {
            let mut line = Record {
                verdict: Verdict::Approve,
                rule: hold.rule(),
                ..about(Kind::Approval, "approve", id, &hold.record)
            };
            by.sign(&mut line);
            self.log.record([line]);
        }
        Ok(Standing { call: call_name(id), approved: still_needed == 0, still_needed })
    }

    pub fn deny(
        &mut self,
        answers: &mut Answers,
        (sender, suspicion): (&Sender, Suspicion),
        call: &str,
        reason: Option<String>,
    ) -> Result<Standing> {
        let approver = Approver::identify(sender)?;
        let (id, _) = self.open_hold(&approver, suspicion, call)?;
        self.refuse(answers, id, &Decider::User(&approver), reason)
    }

    /// One refusal is enough, and an operator or the agent's owner may always give it.
    fn refuse(&mut self, answers: &mut Answers, id: CallId, by: &Decider, reason: Option<String>) -> Result<Standing> {
        let hold = self.held.get(&id).ok_or_else(missing)?;
        if !by.is_in_charge(hold.answerer()) && !hold.quorums.iter().any(|quorum| by.may_meet(&quorum.approval, None)) {
            return Err(not_entitled(hold, by));
        }
        let (questions, session) = (hold.questions(), hold.record.session.clone());
        let reason =
            reason.map_or("A person denied the call.".into(), |reason| format!("A person denied the call: {reason}"));
        self.settle(id, "deny", Some(by), Some(reason));
        answers.remember((session.uid, Holder::Session(session)), &questions, false, by.uid())?;
        Ok(Standing { call: call_name(id), approved: false, still_needed: 0 })
    }
}

fn not_entitled(hold: &Hold, by: &Decider) -> Failure {
    Code::Forbidden.because(match hold.quorums.iter().find_map(|quorum| quorum.approval.group.as_ref()) {
        Some(group) if by.is_remote() => {
            format!("this call is for those whom the fleet has in the group `{group}` to decide")
        }
        None if by.is_remote() => "its rule names no group, so only an operator may decide this call".to_owned(),
        Some(group) => {
            format!("this call is for members of the group `{group}` to decide, each as themselves and without sudo")
        }
        None if hold.agent.is_some() => {
            "only the agent's owner, root or the daemon's own user may decide this call".to_owned()
        }
        None => {
            "this agent is not enrolled, so only root or the daemon's own user may decide its call: use sudo".to_owned()
        }
    })
}

fn missing() -> Failure {
    Code::NotFound.because("no such call is waiting for approval; `sinkwatch approvals` lists those that are")
}
