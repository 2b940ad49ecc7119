//! Calls that wait for people. A held call is not live: its owner sends it again once it is settled.
//!
//! Holds are kept in memory only, so a daemon that stops has denied them all.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde_json::{Map, Value};
use sinkwatch_common::state::{AgentId, CallId};
use sinkwatch_engine::destinations::Question;
use sinkwatch_engine::{Approval, Decision, Declared, Finding, Verdict};

use super::Daemon;
use super::approver::Approver;
use super::gating::about;
use super::sender::Sender;
use crate::kernel::process::{Process, clock_ticks};
use crate::protocol::destinations::Span;
use crate::protocol::{Code, Failure, HeldCall, Requirement, Standing};
use crate::store::{CallRecord, Cause, Kind, Record, SessionKey, call_name, parse_call_name};

const MAX_HOLDS_PER_USER: usize = 64;
/// Nobody can approve what they cannot read.
const MAX_ARGUMENT_BYTES: usize = 256 << 10;
/// How long a settled call waits for its owner.
const GRACE: Duration = Duration::from_secs(60);
/// How long a call waits where nobody may be there, unless somebody lists it meanwhile.
const UNATTENDED_WAIT: Duration = Duration::from_secs(15);
const MAX_WAIT: Duration = Duration::from_secs(30 * 86_400);

/// What is asked for. An approval is good for exactly this.
#[derive(PartialEq)]
pub struct Petition {
    pub session: SessionKey,
    pub tool: String,
    pub args: Map<String, Value>,
    pub declared: Vec<Declared>,
    /// Where its command starts, if that is not where its sender is.
    pub folder: Option<PathBuf>,
}

pub struct Wait {
    /// The longest that the caller can wait.
    pub patience: Option<Duration>,
    /// Somebody is likely to see the question.
    pub is_attended: bool,
}

/// What the model can do if it gets no answer.
pub fn alternatives<'q>(mut questions: impl Iterator<Item = &'q Question>) -> String {
    let otherwise = "Go on without this call, and say in your answer what you left undone.";
    questions.next().map_or(otherwise.into(), |Question { destination, .. }| {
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
    pub users: Vec<u32>,
}

impl Grant {
    pub fn covers(&self, decision: &Decision) -> bool {
        let was_asked = |new: &Question| self.destinations.iter().any(|old| old.grant() == new.grant());
        decision.holds().all(|held| self.terms.iter().any(|(rule, approval)| (rule.as_str(), approval) == held))
            && decision.questions().all(was_asked)
    }
}

/// One rule's demand, and the users who have met it so far.
struct Ballot {
    finding: Finding,
    approval: Approval,
    users: Vec<u32>,
}

impl Ballot {
    fn is_carried(&self) -> bool {
        self.users.len() >= self.approval.count as usize
    }
}

struct Hold {
    record: CallRecord,
    petition: Petition,
    owner: Process,
    agent: Option<AgentId>,
    /// When it was held, in clock ticks since boot.
    since: u64,
    /// Its deadline once somebody has seen it.
    attended_deadline: Instant,
    ballots: Vec<Ballot>,
    /// When it is denied, or if it is settled, forgotten.
    deadline: Instant,
    outcome: Option<Outcome>,
}

impl Hold {
    fn rule(&self) -> Option<String> {
        self.ballots.first().map(|ballot| ballot.finding.rule.clone())
    }

    fn questions(&self) -> Vec<Question> {
        self.ballots.iter().flat_map(|ballot| ballot.finding.questions.clone()).collect()
    }

    /// Only the kernel can tell an agent's owner from the agent, so one that is not enrolled has none.
    fn answerer(&self) -> Option<u32> {
        self.agent.map(|_| self.record.session.uid)
    }

    fn describe(&self, id: CallId) -> HeldCall {
        let requirement = |Ballot { finding, approval, users }: &Ballot| Requirement {
            rule: finding.rule.clone(),
            reason: finding.reason.clone(),
            severity: finding.severity,
            field: finding.field.clone(),
            evidence: finding.evidence.clone(),
            group: approval.group.clone(),
            count: approval.count,
            approved_by: users.clone(),
            lifts: approval.lifts.clone(),
            destinations: finding.questions.clone(),
        };
        HeldCall {
            call: call_name(id),
            agent: self.record.session.agent.clone(),
            session: self.record.session.id.clone(),
            tool: self.record.tool.clone(),
            arguments: self.petition.args.clone(),
            labels: self.record.labels.clone(),
            expires_in: self.deadline.saturating_duration_since(Instant::now()).as_secs(),
            needs: self.ballots.iter().map(requirement).collect(),
        }
    }
}

#[derive(Default)]
pub struct Holds(HashMap<CallId, Hold>);

impl Holds {
    pub fn has(&self, id: CallId) -> bool {
        self.0.contains_key(&id)
    }

    pub fn waiting(&self) -> usize {
        self.0.values().filter(|hold| hold.outcome.is_none()).count()
    }

    pub fn check_room(&self, petition: &Petition) -> Result<(), Failure> {
        if self.0.values().filter(|hold| hold.record.session.uid == petition.session.uid).count() >= MAX_HOLDS_PER_USER
        {
            return Err(Code::Limit.because(format!("this user has {MAX_HOLDS_PER_USER} calls waiting for approval")));
        }
        if !serde_json::to_vec(&petition.args).is_ok_and(|text| text.len() <= MAX_ARGUMENT_BYTES) {
            return Err(Code::Limit
                .because(format!("it needs approval, for which arguments may have {} KiB", MAX_ARGUMENT_BYTES >> 10)));
        }
        Ok(())
    }
}

fn missing() -> Failure {
    Code::NotFound.because("no such call is waiting for approval")
}

impl Daemon {
    pub(super) fn hold(
        &mut self,
        (id, agent): (CallId, Option<AgentId>),
        record: CallRecord,
        petition: Petition,
        judged: &Decision,
        Wait { patience, is_attended }: Wait,
    ) -> Result<(), Failure> {
        let ballot =
            |it: &Finding| Some(Ballot { finding: it.clone(), approval: it.approval.clone()?, users: Vec::new() });
        let ballots: Vec<_> = judged.findings.iter().filter(|finding| !finding.monitored).filter_map(ballot).collect();
        let wait = ballots.iter().map(|ballot| ballot.approval.timeout).chain(patience).fold(MAX_WAIT, Duration::min);
        let owner = Process::open(record.owner)?;
        let (since, attended_deadline) = (clock_ticks(), Instant::now() + wait);
        // A webhook tells somebody, and a group's members are not at the agent's terminal anyway.
        let is_seen = is_attended || self.webhook.is_some() || ballots.iter().any(|it| it.approval.group.is_some());
        let deadline =
            if is_seen { attended_deadline } else { attended_deadline.min(Instant::now() + UNATTENDED_WAIT) };
        let hold = Hold { record, petition, owner, agent, since, attended_deadline, ballots, deadline, outcome: None };
        if let Some(webhook) = &self.webhook {
            webhook.announce(&hold.describe(id));
        }
        self.holds.0.insert(id, hold);
        Ok(())
    }

    /// Logs the end of the wait. `op` says how it ended.
    fn settle(&mut self, id: CallId, op: &str, user: Option<u32>, refusal: Option<String>) {
        let Some(hold) = self.holds.0.get_mut(&id) else { return };
        let mut line = about(Kind::Approval, op, id, &hold.record);
        (line.rule, line.details.uid) = (hold.rule(), user);
        hold.deadline = Instant::now() + GRACE;
        hold.outcome = Some(match refusal {
            Some(reason) => {
                (line.verdict, line.reason) = (Verdict::Block, Some(reason.clone()));
                Outcome::Refused((hold.rule().unwrap_or_default(), reason))
            }
            None => {
                let mut users: Vec<_> = hold.ballots.iter().flat_map(|ballot| ballot.users.clone()).collect();
                users.sort_unstable();
                users.dedup();
                let terms = hold.ballots.iter().map(|it| (it.finding.rule.clone(), it.approval.clone())).collect();
                Outcome::Granted(Grant { terms, destinations: hold.questions(), users })
            }
        });
        self.record(&[line]);
    }

    pub(super) fn expire_holds(&mut self) {
        let now = Instant::now();
        self.holds.0.retain(|_, hold| hold.outcome.is_none() || hold.deadline > now);
        let waiting = self.holds.0.iter().filter(|(_, hold)| hold.outcome.is_none());
        let over = waiting.map(|(&id, hold)| (id, hold.owner.has_ended(), hold.deadline <= now));
        for (id, abandoned, late) in over.collect::<Vec<_>>() {
            if abandoned {
                self.withdraw(id);
            } else if late {
                let hold = &self.holds.0[&id];
                let why = if hold.deadline < hold.attended_deadline {
                    "Nobody can be asked here."
                } else {
                    "Nobody approved the call in time."
                };
                self.settle(id, "expire", None, Some(format!("{why} {}", alternatives(hold.questions().iter()))));
            }
        }
    }

    pub(super) fn withdraw(&mut self, id: CallId) {
        if self.holds.0.get(&id).is_some_and(|hold| hold.outcome.is_none()) {
            self.settle(id, "withdraw", None, Some("The agent stopped waiting.".into()));
        }
        self.holds.0.remove(&id);
    }

    /// The user has gone on to something else. A hook that still waits is told so, as the host no longer listens to it.
    pub(super) fn withdraw_all(&mut self, session: &SessionKey) {
        let waiting = self.holds.0.iter().filter(|(_, hold)| hold.outcome.is_none() && hold.record.session == *session);
        for id in waiting.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.settle(id, "withdraw", None, Some("The agent stopped waiting.".into()));
        }
    }

    fn own_hold(&mut self, sender: &Sender, call: &str) -> Result<(CallId, &Hold), Failure> {
        let (id, _) = self.own_call(sender, call)?;
        self.expire_holds();
        Ok((id, self.holds.0.get(&id).ok_or_else(missing)?))
    }

    pub(super) fn is_pending(&mut self, sender: &Sender, call: &str) -> Result<bool, Failure> {
        self.own_hold(sender, call).map(|(_, hold)| hold.outcome.is_none())
    }

    /// Uses up the outcome of a held call.
    pub(super) fn redeem(
        &mut self,
        sender: &Sender,
        call: &str,
        petition: &Petition,
    ) -> Result<(CallId, Outcome), Failure> {
        let (id, hold) = self.own_hold(sender, call)?;
        if hold.petition != *petition {
            self.settle(id, "void", None, Some("The call changed after it was held for approval.".into()));
        } else if hold.outcome.is_none() {
            return Err(Code::Invalid.because("that call is still waiting for approval"));
        }
        self.holds.0.remove(&id).and_then(|hold| Some((id, hold.outcome?))).ok_or_else(missing)
    }

    /// The calls that wait, of those that the sender may know about. The first to expire comes first.
    pub(super) fn held_calls(&mut self, sender: &Sender) -> Result<Vec<HeldCall>, Failure> {
        let approver = Approver::identify(sender)?;
        self.expire_holds();
        let concerns = |hold: &Hold| {
            sender.is_operator()
                || hold.record.session.uid == sender.uid
                || hold.ballots.iter().any(|it| approver.may_meet(&it.approval, None))
        };
        let mut by_deadline = BTreeMap::new();
        for (&id, hold) in self.holds.0.iter_mut().filter(|(_, hold)| hold.outcome.is_none() && concerns(hold)) {
            hold.deadline = hold.attended_deadline;
            by_deadline.insert((hold.deadline, id.0), hold.describe(id));
        }
        Ok(by_deadline.into_values().collect())
    }

    fn open_hold(&mut self, approver: &Approver, call: &str) -> Result<(CallId, &mut Hold), Failure> {
        self.expire_holds();
        let id = parse_call_name(call).ok_or_else(missing)?;
        let (since, answerer) = self.holds.0.get(&id).map(|hold| (hold.since, hold.answerer())).ok_or_else(missing)?;
        if answerer == Some(approver.uid) {
            self.check_person(approver, Some(since))?;
        }
        Ok((id, self.holds.0.get_mut(&id).filter(|hold| hold.outcome.is_none()).ok_or_else(missing)?))
    }

    pub(super) fn approve(&mut self, sender: &Sender, call: &str, remember: Option<Span>) -> Result<Standing, Failure> {
        let approver = Approver::identify(sender)?;
        let (id, hold) = self.open_hold(&approver, call)?;
        approver.check_independent_of(hold.record.owner)?;
        let (answerer, questions, session, agent) =
            (hold.answerer(), hold.questions(), hold.record.session.clone(), hold.agent);
        if remember.is_some() && questions.is_empty() {
            return Err(
                Code::Invalid.because("this call is not held for a destination, so there is nothing to remember")
            );
        }
        let mut own: Vec<_> = hold.ballots.iter_mut().filter(|it| approver.may_meet(&it.approval, answerer)).collect();
        if own.is_empty() {
            return Err(not_entitled(hold));
        }
        own.retain(|ballot| !ballot.users.contains(&sender.uid));
        if own.is_empty() {
            return Err(Code::Invalid.because("you have approved this call already; it needs someone else"));
        }
        own.into_iter().for_each(|ballot| ballot.users.push(sender.uid));

        let lacking = |ballot: &Ballot| (ballot.approval.count as usize).saturating_sub(ballot.users.len());
        let still_needed = hold.ballots.iter().map(lacking).max().unwrap_or(0);
        if hold.ballots.iter().all(Ballot::is_carried) {
            if remember.is_some() {
                self.remember((&session, agent), &questions, remember, sender.uid)?;
            }
            self.settle(id, "approve", Some(sender.uid), None);
        } else {
            let mut line = Record {
                verdict: Verdict::Approve,
                rule: hold.rule(),
                ..about(Kind::Approval, "approve", id, &hold.record)
            };
            line.details.uid = Some(sender.uid);
            self.record(&[line]);
        }
        Ok(Standing { call: call_name(id), approved: still_needed == 0, still_needed })
    }

    /// One refusal is enough, and an operator may always give it.
    pub(super) fn deny(&mut self, sender: &Sender, call: &str, reason: Option<String>) -> Result<Standing, Failure> {
        let approver = Approver::identify(sender)?;
        let (id, hold) = self.open_hold(&approver, call)?;
        let may_deny = sender.is_operator() || hold.answerer() == Some(sender.uid);
        if !may_deny && !hold.ballots.iter().any(|ballot| approver.may_meet(&ballot.approval, None)) {
            return Err(not_entitled(hold));
        }
        let (questions, session, agent) = (hold.questions(), hold.record.session.clone(), hold.agent);
        let reason =
            reason.map_or("A person denied the call.".into(), |reason| format!("A person denied the call: {reason}"));
        self.settle(id, "deny", Some(sender.uid), Some(reason));
        self.remember((&session, agent), &questions, None, sender.uid)?;
        Ok(Standing { call: call_name(id), approved: false, still_needed: 0 })
    }
}

fn not_entitled(hold: &Hold) -> Failure {
    Code::Forbidden.because(match hold.ballots.iter().find_map(|ballot| ballot.approval.group.as_ref()) {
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
