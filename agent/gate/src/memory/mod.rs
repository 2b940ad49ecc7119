//! The memory guard: agents' [`writing`] and [`recalling`], and people's [`review`].

mod recalling;
mod review;
mod writing;

use std::collections::BTreeSet;
use std::rc::Rc;

use serde_json::{Value, json};
use sinkwatch_api::protocol::memory::{Batch, MAX_BYTES_PER_REQUEST, MAX_RECORDS_PER_REQUEST, MemoryRequest, digest};
use sinkwatch_api::protocol::{Code, Failure, answer};
use sinkwatch_api::record::{CallRecord, Kind, Record, SessionKey, call_name};
use sinkwatch_engine::memory::{Envelope, RULE, Reader, Writer};
use sinkwatch_engine::{Labels, Verdict};
use sinkwatch_store::Store;

use crate::Result;
use crate::call::random;
use crate::gate::{Gate, InForce};
use crate::sender::{Sender, name};

const MAX_RECORDS_PER_USER: i64 = 100_000;
const MAX_KEY_BYTES: usize = 512;

/// An agent at work on one of its stores.
struct Access {
    session: SessionKey,
    store: String,
    /// Who it is to the records. A sealed process is its call, whatever session it names.
    who: Writer,
    pid: u32,
    /// Those of its call.
    labels: Labels,
    /// For a sealed process, the session of its call.
    outer: Option<SessionKey>,
}

fn new_id() -> String {
    format!("{:016x}", random())
}

/// Gives a warning to an event that no rule decided.
fn mark(line: &mut Record, verdict: Verdict, reason: impl ToString) {
    (line.verdict, line.reason) = (verdict, Some(reason.to_string()));
}

fn describe(mut line: Record, record: &Envelope) -> Record {
    line.set_labels(&record.recalled_labels());
    line.details.owner = Some(record.uid);
    line.details.envelope = Some(Box::new(record.clone()));
    line
}

impl Access {
    fn reader(&self) -> Reader<'_> {
        Reader { agent: &self.who.agent, session: &self.who.session }
    }

    /// The envelope of a text of which nothing is known yet.
    fn blank(&self, text: &str, key: Option<String>) -> Result<Envelope> {
        if key.as_ref().is_some_and(|key| !(1..=MAX_KEY_BYTES).contains(&key.len())) {
            return Err(Code::Invalid.because(format!("a record's key must be 1 to {MAX_KEY_BYTES} bytes")));
        }
        let (uid, store) = (self.session.uid, self.store.clone());
        Ok(Envelope { id: new_id(), digest: digest(text), uid, store, key, ..Envelope::default() })
    }

    fn event(&self, op: &str, target: &str) -> Record {
        let mut line = Record::new(Kind::Memory, op, target.to_owned());
        let Writer { agent, session, call, tool } = self.who.clone();
        (line.agent, line.session, line.call, line.tool) = (Some(agent), Some(session), call, tool);
        (line.details.pid, line.details.uid) = (Some(self.pid), Some(self.session.uid));
        line.details.owner = Some(self.session.uid);
        line
    }

    fn event_about(&self, op: &str, record: &Envelope) -> Record {
        describe(self.event(op, &record.id), record)
    }
}

/// The guard at work on one request. Its state is in the store.
pub struct Memories<'a> {
    gate: &'a mut Gate,
    store: Rc<Store>,
    force: InForce<'a>,
    /// The call that the request names, which is the sender's own.
    call: Option<CallRecord>,
    /// The labels of what a sealed sender has recalled, and the sources that it may be a paraphrase of.
    pub recalled: Option<(Labels, Labels)>,
}

/// How a reviewer is told from an agent that is not enrolled.
pub struct Agency<'a> {
    /// The connection has made an agent's requests before.
    pub was_agent: bool,
    /// The processes that have a call open.
    pub callers: &'a BTreeSet<u32>,
}

impl<'a> Memories<'a> {
    pub fn new(gate: &'a mut Gate, force: InForce<'a>, call: Option<CallRecord>) -> Self {
        Self { store: Rc::clone(&gate.log.store), gate, force, call, recalled: None }
    }

    pub fn serve(&mut self, sender: &Sender, request: MemoryRequest, agency: &Agency) -> Result<Value> {
        match request {
            MemoryRequest::Write(batch) => Ok(json!({ "records": self.write_memories(sender, batch)? })),
            MemoryRequest::Delete(batch) => self.delete_memories(sender, batch).map(|()| json!({})),
            MemoryRequest::Decline(batch) => {
                let access = self.access(sender, &batch, |_| 0)?;
                let reason = "an agent may not delete memories: ask a person to run `sinkwatch memory forget`";
                Err(self.refuse_memory(access.event("delete", &access.store), reason))
            }
            MemoryRequest::Recall(batch) => answer(self.recall_memories(sender, batch)?),
            MemoryRequest::Pack(request) => answer(self.pack_memories(sender, request)?),
            MemoryRequest::Rule {} => Ok(json!({ "text": RULE })),
            MemoryRequest::List(selection) => answer(self.list_memories(sender, &selection)?),
            MemoryRequest::Show { record } => answer(self.show_memory(sender, &record)?),
            MemoryRequest::Promote { record, clear } => {
                self.check_reviewer(sender, agency, "promote", &record)?;
                answer(self.promote_memory(sender, &record, &clear)?)
            }
            MemoryRequest::Forget { record, confirm } => {
                self.check_reviewer(sender, agency, "forget", &record)?;
                answer(self.forget_memory(sender, &record, confirm)?)
            }
        }
    }

    fn access<T>(&mut self, sender: &Sender, batch: &Batch<T>, bytes: impl Fn(&T) -> usize) -> Result<Access> {
        let Batch { session, store, call, records } = batch;
        if records.len() > MAX_RECORDS_PER_REQUEST || records.iter().map(bytes).sum::<usize>() > MAX_BYTES_PER_REQUEST {
            let most = format!("{MAX_RECORDS_PER_REQUEST} records and {} MiB", MAX_BYTES_PER_REQUEST >> 20);
            return Err(Code::Limit.because(format!("a request may hold {most} of text; send fewer at a time")));
        }
        let store = store.clone().unwrap_or_else(|| "default".into());
        name("a store's name", &store)?;
        let mut who = Writer { agent: sender.agent.clone(), session: session.clone(), ..Writer::default() };
        let (mut labels, mut outer) = (Labels::new(), None);
        if let Some((call, record)) = call.as_ref().zip(self.call.take()) {
            (who.call, who.tool, labels) = (Some(call.clone()), Some(record.tool), record.labels);
        }
        if let Some((id, own)) = sender.enclosing()? {
            let record = self.store.call(*id)?.ok_or_else(|| sender.call_has_ended())?;
            labels.extend(own.iter().cloned());
            (who.session, who.call, who.tool) = (record.session.id.clone(), Some(call_name(*id)), Some(record.tool));
            outer = Some(record.session);
        }
        Ok(Access { session: sender.session(session.clone())?, store, who, pid: sender.pid, labels, outer })
    }

    /// Makes a change together with the events that `change` adds: what cannot be logged is not done.
    fn commit_memories<T, E: From<sinkwatch_store::Error>>(
        &self,
        change: impl FnOnce(&Self, &mut Vec<Record>) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let mut lines = Vec::new();
        let result = self.store.attempt(|| {
            let result = change(self, &mut lines)?;
            lines.iter().try_for_each(|line| self.store.append(line).and_then(|()| self.store.save_reach(line)))?;
            Ok::<_, E>(result)
        })?;
        self.gate.log.stored(lines);
        Ok(result)
    }

    fn refuse_memory(&mut self, mut line: Record, reason: impl ToString) -> Failure {
        mark(&mut line, Verdict::Block, reason.to_string());
        self.gate.log.record([line]);
        Code::Forbidden.because(reason)
    }
}
