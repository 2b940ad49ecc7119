//! The life of a tool call: it is entered in the kernel once judged, its result is observed, and it ends.

use bytemuck::Zeroable;
use jiff::Timestamp;
use sha2::{Digest, Sha256};
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::state::{Call, CallId, Token};
use sinkwatch_common::text::Name;
use sinkwatch_engine::destinations::Grant;
use sinkwatch_engine::secrets::found_in_file;
use sinkwatch_engine::{Entry, Label, Labels, Observed};

use super::Daemon;
use super::live::{LiveCall, LiveCalls};
use super::requests::name;
use super::sender::Sender;
use super::sessions::now;
use crate::protocol::{Code, Denial, Failure, Killed, Report};
use crate::store::{CallRecord, Kind, Record, SessionKey, call_name, parse_call_name};
use crate::switch::CallNames;

impl Daemon {
    /// The call that the sender is sealed to.
    pub(super) fn enclosing(&self, sender: &Sender) -> Result<Option<(Token, Call)>, Failure> {
        let Some((kernel, task)) = self.kernel.as_ref().zip(sender.sealed) else { return Ok(None) };
        let mut call = kernel.maps.calls.get(task.call).ok_or_else(|| Code::Forbidden.because("its call is over"))?;
        call.provenance = call.provenance | task.extra;
        Ok(Some((task.call, call)))
    }

    pub(super) fn session_of(&self, sender: &Sender, id: String) -> Result<SessionKey, Failure> {
        name("a session id", &id)?;
        let sealed_to = self.enclosing(sender)?.map(|(_, call)| call.id.0);
        Ok(SessionKey { agent: sender.agent.clone(), uid: sender.uid, sealed_to, id })
    }

    pub(super) fn source(&self, sender: &Sender, source: &str) -> Result<Label, Failure> {
        let label = self.rules.policy.source(source).map_err(|unknown| Code::Invalid.because(unknown))?;
        if sender.sealed.is_some() && label == Label::user() {
            return Err(
                Code::Forbidden.because("a process that was started by a tool call may not declare `user` text")
            );
        }
        Ok(label)
    }

    /// What is put into memory can act long after, so the log shows when it was written.
    pub(super) fn add_text(&mut self, session: &SessionKey, observed: Observed) -> Result<(), Failure> {
        self.correlate_text(session, &observed);
        let labels = observed.labelling.all();
        self.close_session(session, &labels);
        if labels.contains(&Label::secret()) {
            self.store.defer(|| self.store.learn_secrets(session.uid, &found_in_file(&observed.text)))?;
        }
        let mut line = Record::new(Kind::Memory, "observe", format!("{} bytes", observed.text.len()));
        (line.agent, line.session) = (Some(session.agent.clone()), Some(session.id.clone()));
        (line.call, line.details.written) =
            (observed.call.clone(), Timestamp::UNIX_EPOCH.checked_add(observed.time).ok());
        line.details.owner = Some(session.uid);
        line.set_labels(&labels);
        line.details.entry = Some(self.sessions.add(&self.store, session, Entry::Observed(observed))?);
        if labels.contains(&Label::memory()) {
            self.record(&[line]);
        }
        Ok(())
    }

    /// Makes a call live, in the kernel too if its owner can bind to it. `role` is its flags there.
    pub(super) fn enter(
        &mut self,
        sender: &Sender,
        id: CallId,
        record: CallRecord,
        tool: Name,
        (provenance, grants): (Provenance, Vec<Grant>),
        role: u64,
    ) -> Result<Option<Token>, Failure> {
        let (owner, session) = (record.owner, name("a session id", &record.session.id)?);
        let flags = role | if self.live.relays_for(owner) { Call::RELAYED } else { 0 };
        let bindable = sender.enrolled.filter(|_| sender.sealed.is_none());
        let digest = Sha256::digest(tool.as_str());
        let (agent, tool_hash) = (bindable.unwrap_or_default(), bytemuck::pod_read_unaligned(&digest[..4]));
        let entry = Call { id, agent, provenance, flags, owner, tool, tool_hash, session, ..Zeroable::zeroed() };
        let Some(kernel) = self.kernel.as_mut().filter(|_| bindable.is_some()) else {
            self.live.insert(LiveCall::new(record, None, &entry));
            return Ok(None);
        };
        let token = LiveCalls::free_token(&kernel.maps);
        let mut call = LiveCall::new(record, Some(token), &entry);
        call.grants = grants;
        self.live.insert(call);
        let entered = kernel.maps.calls.insert(token, entry).and_then(|()| self.live.publish(&mut kernel.maps, owner));
        if let Err(error) = entered.and_then(|()| self.publish_call(id)) {
            self.close_call(id)?;
            return Err(Code::Limit.because(format!("{error:#}")));
        }
        Ok(Some(token))
    }

    /// A call as it is now, live or not.
    pub(super) fn call_record(&mut self, id: CallId) -> anyhow::Result<Option<CallRecord>> {
        self.sync_call(id);
        self.live.calls.get(&id).map_or_else(|| self.store.call(id), |call| Ok(Some(call.record.clone())))
    }

    /// A call that the sender opened, live or not.
    pub(super) fn own_call(&mut self, sender: &Sender, call: &str) -> Result<(CallId, CallRecord), Failure> {
        let missing = || Code::NotFound.because("there is no such call");
        let id = parse_call_name(call).ok_or_else(missing)?;
        let record = self.call_record(id)?.ok_or_else(missing)?;
        // The id of a process that has ended may be another's by now, so the rest must fit too.
        let SessionKey { agent, uid, sealed_to, .. } = self.session_of(sender, record.session.id.clone())?;
        let session = &record.session;
        if (record.owner, &session.agent, session.uid, session.sealed_to) != (sender.pid, &agent, uid, sealed_to) {
            return Err(Code::Forbidden.because("that call belongs to another process"));
        }
        Ok((id, record))
    }

    pub(super) fn observe_result(&mut self, sender: &Sender, call: &str, mut text: String) -> Result<Labels, Failure> {
        let (_, record) = self.own_call(sender, call)?;
        let mut labelling = self.returns(sender, &record.tool)?;
        self.label_result(&mut text, &mut labelling, &record.gained);
        let labels = labelling.all();
        self.add_text(&record.session, Observed { text, labelling, time: now(), call: Some(call.to_owned()) })?;
        Ok(labels)
    }

    pub(super) fn inspect_call(&mut self, sender: &Sender, call: &str) -> Result<Report, Failure> {
        // A probe writes its event before the system call returns, so this sees every denial that the caller has.
        self.drain();
        let (id, record) = self.own_call(sender, call)?;
        self.report(id, record)
    }

    pub(super) fn report(&self, id: CallId, record: CallRecord) -> Result<Report, Failure> {
        let denials = self.store.denials(&call_name(id))?.into_iter().map(Denial::from).collect();
        Ok(Report {
            labels: record.labels,
            denials,
            inferred_denials: self.live.calls.get(&id).map(|call| call.inferred_denials.clone()).unwrap_or_default(),
            killed: record.killed.map(|(rule, reason)| Killed { rule, reason }),
            shows_credentials: false,
        })
    }

    pub(super) fn end_call(&mut self, sender: &Sender, call: &str) -> Result<Report, Failure> {
        let report = self.inspect_call(sender, call)?;
        if let Some(id) = parse_call_name(call) {
            self.withdraw(id);
            self.close_call(id)?;
        }
        Ok(report)
    }
}

pub fn names<'a>(id: &'a str, call: &'a CallRecord) -> CallNames<'a> {
    CallNames { id, agent: &call.session.agent, session: &call.session.id, tool: &call.tool }
}
