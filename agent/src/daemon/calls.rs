//! The life of a tool call: its inputs are observed, it is judged and entered in the kernel, and it ends.

use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use sinkwatch_common::control::Amendment;
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::state::{Call, CallId, MAX_CALLS, Token};
use sinkwatch_engine::{Declared, Finding, Label, Labels, ToolCall, Verdict, gate};

use super::Daemon;
use super::live::{LiveCall, LiveCalls, random};
use super::requests::name;
use super::sender::Sender;
use crate::protocol::{CallRequest, Code, Decision, Denial, Failure, Killed, Report};
use crate::store::{CallRecord, Kind, Record, SessionKey, call_name, parse_call_name};
use crate::switch::{CallNames, strictest};

const MAX_CALLS_PER_USER: usize = MAX_CALLS / 2;
/// Longer arguments are judged whole, but left out of the log.
const MAX_LOGGED_ARGUMENTS: usize = 16 << 10;

fn ruling(finding: Option<Finding>) -> Option<(Verdict, (String, String))> {
    finding.map(|finding| (finding.verdict, (finding.rule, finding.reason)))
}

fn log_line(id: CallId, call: &CallRecord, args: Map<String, Value>) -> Record {
    let mut line = Record::new(Kind::Call, "call", call.tool.clone());
    (line.agent, line.session) = (Some(call.session.agent.clone()), Some(call.session.id.clone()));
    (line.call, line.tool) = (Some(call_name(id)), Some(call.tool.clone()));
    (line.details.pid, line.details.uid) = (Some(call.owner), Some(call.session.uid));
    line.set_labels(&call.labels);
    line.details.truncated = !serde_json::to_vec(&args).is_ok_and(|text| text.len() <= MAX_LOGGED_ARGUMENTS);
    line.details.arguments = Some(args).filter(|_| !line.details.truncated);
    line
}

impl Daemon {
    /// The call that the sender is sealed to.
    fn enclosing(&self, sender: &Sender) -> Result<Option<(Token, Call)>, Failure> {
        let Some((kernel, task)) = self.kernel.as_ref().zip(sender.sealed) else { return Ok(None) };
        let mut call = kernel.maps.calls.get(task.call).ok_or_else(|| Code::Forbidden.because("its call is over"))?;
        call.provenance = call.provenance | task.extra;
        Ok(Some((task.call, call)))
    }

    fn session_of(&self, sender: &Sender, id: String) -> Result<SessionKey, Failure> {
        name("a session id", &id)?;
        let sealed_to = self.enclosing(sender)?.map(|(_, call)| call.id.0);
        Ok(SessionKey { agent: sender.agent.clone(), uid: sender.uid, sealed_to, id })
    }

    fn source(&self, sender: &Sender, source: &str) -> Result<Label, Failure> {
        let label = self.rules.policy.source(source).map_err(|unknown| Code::Invalid.because(unknown))?;
        if sender.sealed.is_some() && label == Label::user() {
            return Err(
                Code::Forbidden.because("a process that was started by a tool call may not declare `user` text")
            );
        }
        Ok(label)
    }

    pub(super) fn observe(
        &mut self,
        sender: &Sender,
        session: String,
        text: String,
        source: &str,
    ) -> Result<(), Failure> {
        let (session, label) = (self.session_of(sender, session)?, self.source(sender, source)?);
        Ok(self.sessions.observe(&self.store, &session, text, Labels::from([label]))?)
    }

    pub(super) fn open_call(&mut self, sender: &Sender, request: CallRequest) -> Result<Decision, Failure> {
        let CallRequest { session, tool, args, declared } = request;
        name("a tool's name", &tool)?;
        let session = self.session_of(sender, session)?;
        if self.live.count_for(sender.uid) >= MAX_CALLS_PER_USER {
            return Err(Code::Limit.because(format!("this user has {MAX_CALLS_PER_USER} live calls; end some")));
        }
        let declared =
            declared.into_iter().map(|it| Ok(Declared { source: self.source(sender, &it.source)?, path: it.path }));
        let declared = &declared.collect::<Result<Vec<_>, Failure>>()?;
        let enclosing = self.enclosing(sender)?;
        let mut inherited = enclosing.map(|(_, call)| self.bits.labels_of(call.provenance.labels)).unwrap_or_default();
        inherited.remove(&Label::user());

        // A violation that is still in the ring may be the one that trips the automatic kill switch.
        if !self.rules.policy.breakers().is_empty() {
            self.drain();
        }
        let call = ToolCall { agent: &sender.agent, tool: &tool, args: &args, declared, inherited: &inherited };
        let judged = gate(&self.rules.policy, self.sessions.ledger(&self.store, &session)?, &call);
        let provenance =
            Provenance { labels: self.bits.set_of(&judged.labels), after: self.bits.set_of(&judged.after) };

        let id = CallId(random());
        let (labels, gained) = (judged.labels, Labels::new());
        let record = CallRecord { session, tool, owner: sender.pid, labels, gained, killed: None };
        let mut line = log_line(id, &record, args);
        line.details.field = judged.finding.as_ref().or(judged.monitored.as_ref()).map(|found| found.field.clone());
        let latched = strictest(&self.latches, |selector| selector.selects_call(&names(&call_name(id), &record)));
        let latched = latched.map(|latch| (Verdict::Block, latch.cause()));
        line.set_ruling(latched.or(ruling(judged.finding)), ruling(judged.monitored));
        // Nobody can approve a call yet, so one that needs it is refused.
        if line.verdict == Verdict::Approve {
            line.verdict = Verdict::Block;
        }
        let proceed = line.verdict <= Verdict::Strip;

        // A decision that cannot be logged is not given.
        self.store.transaction(|| self.store.save_call(id, &record).and_then(|()| self.store.append(&line)))?;
        let labels = record.labels.clone();
        let token = if proceed { self.enter(sender, id, record, provenance)? } else { None };
        if let Some((kernel, (token, _))) = self.kernel.as_ref().zip(enclosing).filter(|_| proceed) {
            kernel.maps.control.amend(&Amendment { token, gain: provenance, ..Amendment::default() })?;
        }
        self.account(&line);
        let Record { verdict, rule, reason, .. } = line;
        let token = token.map(|token| token.0);
        Ok(Decision { call: call_name(id), proceed, verdict, rule, reason, labels, stripped: judged.stripped, token })
    }

    /// Makes a call live, in the kernel too if its owner can bind to it.
    fn enter(
        &mut self,
        sender: &Sender,
        id: CallId,
        record: CallRecord,
        provenance: Provenance,
    ) -> Result<Option<Token>, Failure> {
        let bindable = sender.enrolled.filter(|_| sender.sealed.is_none());
        let Some((kernel, agent)) = self.kernel.as_mut().zip(bindable) else {
            self.live.insert(id, LiveCall { record, token: None, open: true });
            return Ok(None);
        };
        let (tool, session) = (name("a tool's name", &record.tool)?, name("a session id", &record.session.id)?);
        let digest = Sha256::digest(&record.tool);
        let (owner, tool_hash) = (sender.pid, bytemuck::pod_read_unaligned(&digest[..4]));
        let entry = Call { id, agent, provenance, owner, tool, tool_hash, session, ..bytemuck::Zeroable::zeroed() };
        let token = LiveCalls::free_token(&kernel.maps);
        self.live.insert(id, LiveCall { record, token: Some(token), open: true });
        let entered =
            kernel.maps.calls.insert(token, entry).and_then(|()| self.live.publish(&mut kernel.maps, sender.pid));
        if let Err(error) = entered {
            self.close_call(id)?;
            return Err(Code::Limit.because(format!("{error:#}")));
        }
        Ok(Some(token))
    }

    /// A call that the sender opened, live or not.
    fn own_call(&mut self, sender: &Sender, call: &str) -> Result<(CallId, CallRecord), Failure> {
        let missing = || Code::NotFound.because("there is no such call");
        let id = parse_call_name(call).ok_or_else(missing)?;
        self.sync_call(id);
        let record = match self.live.calls.get(&id) {
            Some(call) => call.record.clone(),
            None => self.store.call(id)?.ok_or_else(missing)?,
        };
        // The id of a process that has ended may be another's by now, so the rest must fit too.
        let SessionKey { agent, uid, sealed_to, .. } = self.session_of(sender, record.session.id.clone())?;
        let session = &record.session;
        if (record.owner, &session.agent, session.uid, session.sealed_to) != (sender.pid, &agent, uid, sealed_to) {
            return Err(Code::Forbidden.because("that call belongs to another process"));
        }
        Ok((id, record))
    }

    pub(super) fn observe_result(&mut self, sender: &Sender, call: &str, text: String) -> Result<Labels, Failure> {
        let (_, record) = self.own_call(sender, call)?;
        let mut labels = self.rules.policy.returns(&record.tool);
        labels.iter().try_for_each(|label| self.source(sender, label.as_str()).map(drop))?;
        labels.extend(record.gained);
        self.sessions.observe(&self.store, &record.session, text, labels.clone())?;
        Ok(labels)
    }

    pub(super) fn inspect_call(&mut self, sender: &Sender, call: &str) -> Result<Report, Failure> {
        // A probe writes its event before the system call returns, so this sees every denial that the caller has.
        self.drain();
        let (_, record) = self.own_call(sender, call)?;
        let denial =
            |Record { kind, target, verdict, rule, reason, .. }| Denial { kind, target, verdict, rule, reason };
        let denials = self.store.denials(call)?.into_iter().map(denial).collect();
        Ok(Report {
            labels: record.labels,
            denials,
            killed: record.killed.map(|(rule, reason)| Killed { rule, reason }),
        })
    }

    pub(super) fn end_call(&mut self, sender: &Sender, call: &str) -> Result<Report, Failure> {
        let report = self.inspect_call(sender, call)?;
        parse_call_name(call).map_or(Ok(()), |id| self.close_call(id))?;
        Ok(report)
    }
}

pub fn names<'a>(id: &'a str, call: &'a CallRecord) -> CallNames<'a> {
    CallNames { id, agent: &call.session.agent, session: &call.session.id, tool: &call.tool }
}
