//! Puts a tool call to the engine's gate, logs the decision, and lets the call go ahead, holds it or refuses it.

use std::path::PathBuf;

use sinkwatch_common::control::Amendment;
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::state::{Call, CallId, Token};
use sinkwatch_common::text::Name;
use sinkwatch_engine::destinations::{Circumstances, Grant, Question};
use sinkwatch_engine::mask::Secrets;
use sinkwatch_engine::{Decision as Judged, Declared, Entry, Finding, Label, Labels, ToolCall, Verdict, lift};

use super::approvals::{Outcome, Petition, Wait, alternatives};
use super::calls::names;
use super::destinations::Attempt;
use super::requests::name;
use super::sender::Sender;
use super::sessions::now;
use super::{Daemon, report};
use crate::protocol::hook::Asking;
use crate::protocol::{CallRequest, Code, Decision, Failure};
use crate::store::{CallRecord, Cause, Kind, Record, call_name};
use crate::switch::strictest;

/// Longer arguments are judged whole, but left out of the log.
pub(super) const MAX_LOGGED_ARGUMENTS: usize = 16 << 10;

/// The coding agent for which a hook opens a call.
pub struct Hosted {
    pub host: u32,
    pub asking: Asking,
    /// Where its command starts.
    pub folder: Option<PathBuf>,
}

impl Hosted {
    /// Whether the host's own question to its user meets every rule that holds the call.
    fn asks(&self, judged: &Judged) -> bool {
        self.asking == Asking::Host
            && judged.holds().all(|(_, approval)| approval.group.is_none() && approval.count == 1)
    }
}

pub(super) fn tool_name(tool: &str) -> Result<Name, Failure> {
    if tool.contains(lift::SEPARATOR) {
        return Err(Code::Invalid.because("a tool's name may not hold the control character U+001F"));
    }
    name("a tool's name", tool)
}

fn ruling(finding: &Finding) -> (Verdict, Cause) {
    let words = [finding.reason.clone()].into_iter().chain(finding.questions.iter().map(Question::describe));
    (finding.verdict, (finding.rule.clone(), words.collect::<Vec<_>>().join(" ")))
}

/// A record that says whose call it is about.
pub(super) fn about(kind: Kind, op: &str, id: CallId, call: &CallRecord) -> Record {
    let mut line = Record::new(kind, op, call.tool.clone());
    (line.agent, line.session) = (Some(call.session.agent.clone()), Some(call.session.id.clone()));
    (line.call, line.tool) = (Some(call_name(id)), Some(call.tool.clone()));
    line.details.owner = Some(call.session.uid);
    line.set_labels(&call.labels);
    line
}

fn fits(value: &impl serde::Serialize) -> bool {
    serde_json::to_vec(value).is_ok_and(|text| text.len() <= MAX_LOGGED_ARGUMENTS)
}

fn log_line(id: CallId, call: &CallRecord, petition: &Petition, judged: &Judged) -> Record {
    let Petition { args, declared, .. } = petition;
    let mut line = about(Kind::Call, "call", id, call);
    let details = &mut line.details;
    (details.pid, details.uid) = (Some(call.owner), Some(call.session.uid));
    details.truncated = !fits(args) || !fits(declared);
    details.arguments = (!details.truncated).then(|| args.clone());
    details.declared = if details.truncated { Vec::new() } else { declared.clone() };
    details.after.clone_from(&judged.after);
    details.field = judged.findings.first().map(|finding| finding.field.clone());
    details.violated = judged.findings.iter().map(|finding| finding.rule.clone()).collect();
    details.stripped.clone_from(&judged.stripped);
    details.evidence.clone_from(&judged.evidence);
    details.questions = judged.findings.iter().flat_map(|finding| finding.questions.clone()).collect();
    details.records = judged.records.iter().cloned().collect();
    line
}

impl Daemon {
    pub(super) fn open_call(
        &mut self,
        sender: &Sender,
        request: CallRequest,
        hosted: Option<Hosted>,
    ) -> Result<Decision, Failure> {
        let (approval, patience) = (request.approval.clone(), request.patience()?);
        self.rates.admit(self.config.limits, sender.uid, &sender.agent, std::time::Instant::now())?;
        let (hosted, asking) = (hosted.as_ref(), hosted.as_ref().map_or(Asking::Held, |hosted| hosted.asking));
        let petition = self.read_petition(sender, request, hosted.and_then(|hosted| hosted.folder.clone()))?;
        let held = approval.map(|call| self.redeem(sender, &call, &petition)).transpose()?;
        let id = held.as_ref().map_or_else(|| self.live.ids.next(), |(id, _)| *id);
        report("end expired exceptions", self.expire_exceptions());
        let (judged, enclosing, circumstances) = self.judge(sender, id, &petition, hosted.is_some())?;

        let (session, tool, labels) = (petition.session.clone(), petition.tool.clone(), judged.labels.clone());
        let mut record = CallRecord { session, tool, owner: sender.pid, labels, gained: Labels::new(), killed: None };
        let mut line = log_line(id, &record, &petition, &judged);
        (line.details.enclosing, line.details.circumstances) = (enclosing, circumstances);
        line.secrets = Secrets::of_call(&petition.args, &petition.declared, &judged.evidence);
        let mut enforced = judged.finding().map(ruling);
        match held.map(|(_, outcome)| outcome) {
            Some(Outcome::Refused(cause)) => enforced = Some((Verdict::Block, cause)),
            // The rules or the session may have changed since, and then people must be asked again.
            Some(Outcome::Granted(grant)) if judged.verdict <= Verdict::Approve && grant.covers(&judged) => {
                enforced = judged.findings.iter().find(|it| !it.monitored && it.verdict < Verdict::Approve).map(ruling);
                line.details.approved_by = grant.users;
                line.details.lifted = judged.lifts().into_iter().cloned().collect();
            }
            _ => {}
        }
        if let Some(latch) = strictest(&self.latches, |selector| selector.selects_call(&names(&call_name(id), &record)))
        {
            enforced = Some((Verdict::Block, latch.cause()));
        }
        line.set_ruling(enforced, judged.monitored().map(ruling));
        self.rate(&mut line);
        let asked = line.verdict == Verdict::Approve && hosted.is_some_and(|hosted| hosted.asks(&judged));
        let proceed = asked || line.verdict <= Verdict::Strip;
        line.details.asked = asked;
        // A group's members, and whoever a webhook tells, are not at the agent's terminal anyway.
        let is_for_others = self.webhook.is_some() || judged.holds().any(|(_, approval)| approval.group.is_some());
        if asked {
            // One yes answers every rule that asks, so the user must be shown them all.
            let asks = |it: &&Finding| it.verdict == Verdict::Approve && !it.monitored;
            let others = judged.findings.iter().filter(asks).filter(|it| Some(&it.rule) != line.rule.as_ref());
            let more: String = others.map(ruling).flat_map(|(_, (_, reason))| [" ".into(), reason]).collect();
            line.reason.iter_mut().for_each(|it| *it += &more);
            let has_questions = judged.questions().next().is_some();
            line.reason.iter_mut().filter(|_| has_questions).for_each(|it| *it += " A yes holds for this session.");
            line.details.lifted = judged.lifts().into_iter().cloned().collect();
        } else if line.verdict == Verdict::Approve && asking == Asking::Nobody && !is_for_others {
            (line.verdict, line.details.unasked) = (Verdict::Block, true);
            line.reason
                .iter_mut()
                .for_each(|it| *it += &format!(" Nobody can be asked here. {}", alternatives(judged.questions())));
        } else if line.verdict == Verdict::Approve {
            self.holds.check_room(&petition)?;
        }
        // Until it goes ahead it is the hook's, which waits for it.
        record.owner = hosted.filter(|_| proceed).map_or(sender.pid, |hosted| hosted.host);
        let known_as = lift::tool_name(&record.tool, &line.details.lifted);
        let known_as = name("a tool's name, with 9 bytes for each lifted rule,", &known_as)?;

        // A decision that cannot be logged is not given.
        let event = self.store.defer(|| {
            self.store.save_call(id, &record)?;
            if proceed {
                self.store.save_entry(&record.session, &Entry::Issued(line.secrets.masked(&judged.issued)))?;
                self.store.save_spends(&judged.spends)?;
            }
            self.store.save_reach(&line)?;
            let event = self.store.append(&line).map(|()| self.store.appended())?;
            self.store.begin_call(id, event)?;
            if line.verdict >= Verdict::Block {
                self.store.end_call(id, Some(line.time))?;
            }
            Ok(event)
        });
        let event = event.inspect_err(|error| self.log_failed(error))?;
        self.log_failing = false;
        self.correlate_call(&line, event, &judged.assessment, proceed);
        let token = if proceed {
            self.sessions.note_stored(&record.session, Entry::Issued(judged.issued.clone()));
            judged.spends.iter().for_each(|spend| self.totals.add(spend.clone()));
            let grants = judged.grants(asked || !line.details.approved_by.is_empty());
            let token =
                self.go_ahead(sender, id, record, (&judged, grants), known_as, hosted.map_or(0, |_| Call::HOSTED))?;
            let attempt = self.rules.policy.decides_on_destinations().then(|| Attempt::of(&petition));
            let asked = judged.questions().filter(|_| asked).cloned().collect();
            self.live.calls.entry(id).and_modify(|call| (call.attempt, call.asked) = (attempt, asked));
            token
        } else {
            if line.verdict == Verdict::Approve {
                let wait = Wait { patience, is_attended: asking != Asking::Unattended };
                self.hold((id, sender.enrolled), record, petition, &judged, wait)?;
            }
            None
        };
        self.live.calls.entry(id).and_modify(|call| call.secrets = line.secrets.shortest(MAX_LOGGED_ARGUMENTS));
        self.account(&line);
        let (Record { verdict, rule, reason, details, .. }, Judged { labels, stripped, .. }) = (line, judged);
        let (call, severity, token) = (call_name(id), details.severity, token.map(|token| token.0));
        Ok(Decision { call, proceed, verdict, rule, reason, severity, labels, stripped, token })
    }

    /// Gives a record the severity of its rule.
    pub(super) fn rate(&self, record: &mut Record) {
        record.details.severity = record.rule.as_deref().and_then(|rule| self.rules.policy.severity(rule));
    }

    fn read_petition(
        &self,
        sender: &Sender,
        request: CallRequest,
        folder: Option<PathBuf>,
    ) -> Result<Petition, Failure> {
        let CallRequest { session, tool, args, declared, .. } = request;
        tool_name(&tool)?;
        self.live.check_room(sender.uid)?;
        let declared =
            declared.into_iter().map(|it| Ok(Declared { source: self.source(sender, &it.source)?, path: it.path }));
        let declared = declared.collect::<Result<_, Failure>>()?;
        Ok(Petition { session: self.session_of(sender, session)?, tool, args, declared, folder })
    }

    /// Also returns the labels that the call has from the one that its sender is sealed to.
    fn judge(
        &mut self,
        sender: &Sender,
        id: CallId,
        petition: &Petition,
        hosted: bool,
    ) -> Result<(Judged, Labels, Circumstances), Failure> {
        let enclosing = self.enclosing(sender)?;
        let mut inherited = enclosing.map(|(_, call)| self.bits.labels_of(call.provenance.labels)).unwrap_or_default();
        inherited.remove(&Label::user());
        // A violation that is still in the ring may be the one that trips the automatic kill switch, and a write
        // there may be the staging of what this call sends.
        let policy = &self.rules.policy;
        if !policy.breakers().is_empty() || policy.detects() || policy.decides_on_destinations() {
            self.drain();
        }
        let (Petition { session, tool, args, declared, .. }, found) =
            (petition, self.circumstances(sender, petition, hosted)?);
        let (id, agent, inherited, circumstances) = (&call_name(id), &sender.agent, &inherited, &found);
        let call =
            ToolCall { id, agent, session: &session.id, tool, args, declared, inherited, circumstances, now: now() };
        let ledger = self.sessions.ledger(&self.store, session)?;
        let mut judged = self.correlator.judge(&self.rules.policy, ledger, &self.totals, &call, session.uid);
        for question in judged.findings.iter_mut().flat_map(|finding| &mut finding.questions) {
            self.store.add_origin(question)?;
            let vault = self.store.vault(session.uid)?;
            question.named_by.iter_mut().for_each(|mention| _ = vault.hide(&mut mention.line));
        }
        Ok((judged, inherited.clone(), found))
    }

    fn go_ahead(
        &mut self,
        sender: &Sender,
        id: CallId,
        record: CallRecord,
        (judged, grants): (&Judged, Vec<Grant>),
        tool: Name,
        role: u64,
    ) -> Result<Option<Token>, Failure> {
        let provenance =
            Provenance { labels: self.bits.set_of(&judged.labels), after: self.bits.set_of(&judged.after) };
        let token = self.enter(sender, id, record, tool, (provenance, grants), role)?;
        if let Some((kernel, (token, _))) = self.kernel.as_ref().zip(self.enclosing(sender)?) {
            kernel.maps.control.amend(&Amendment { token, gain: provenance, ..Amendment::default() })?;
        }
        Ok(token)
    }

    pub(super) fn expire_totals(&mut self) -> anyhow::Result<()> {
        let now = now();
        if self.totals.expire(now) { self.store.expire_spends(now) } else { Ok(()) }
    }
}
