//! Shows the correlator what agents do, and logs and stores what it finds.

use anyhow::Result;
use jiff::Timestamp;
use sinkwatch_common::control::Amendment;
use sinkwatch_common::labels::Provenance;
use sinkwatch_engine::correlate::{Assessment, Deed, Event, Finding, Scene};
use sinkwatch_engine::{Label, Labels, Observed, Verdict};

use super::sender::Sender;
use super::sessions::{moment, now};
use super::{Daemon, report};
use crate::protocol::memory::Guarded;
use crate::protocol::{Code, Failure};
use crate::store::{Closure, Kind, Record, SessionKey, parse_call_name};

const MAX_REASON_BYTES: usize = 1024;

fn scene(record: &Record, user: u32, event: Option<i64>) -> Option<Scene<'_>> {
    let (session, call, tool) = (record.session.as_deref(), record.call.as_deref(), record.tool.as_deref());
    Some(Scene { user, agent: record.agent.as_deref()?, session, call, tool, event, now: moment(record.time) })
}

fn scene_in<'a>(session: &'a SessionKey, call: Option<&'a str>, tool: Option<&'a str>) -> Scene<'a> {
    Scene { user: session.uid, agent: &session.agent, session: Some(&session.id), call, tool, event: None, now: now() }
}

fn deed(record: &Record) -> Option<Deed<'_>> {
    let Record { target, details, .. } = record;
    let writers = details.inherited.as_ref().map_or(&[][..], |it| &it.writers);
    Some(match (record.kind, record.op.as_str()) {
        (Kind::Read, _) => Deed::Read { path: target, writers },
        (Kind::Write, "open" | "create" | "truncate" | "rename" | "link" | "symlink") => {
            Deed::Write { path: target, from: details.from.as_deref() }
        }
        (Kind::Exec, _) => Deed::Exec { program: target, args: details.args.as_deref().unwrap_or_default(), writers },
        (Kind::Connect, "lookup") => Deed::Lookup(target),
        (Kind::Connect, _) => Deed::Connect { to: target.parse().ok()?, host: details.hostname.as_deref() },
        _ => return None,
    })
}

fn log_line(op: &str, finding: &Finding) -> Record {
    let mut line = Record::new(Kind::Finding, op, finding.operation.as_str().to_owned());
    (line.agent, line.details.owner) = (Some(finding.agent.clone()), Some(finding.uid));
    (line.details.finding, line.details.stage) = (Some(finding.id), Some(finding.stage));
    line
}

fn alert(finding: &Finding) -> Record {
    let mut line = log_line("raise", finding);
    (line.verdict, line.reason) = (Verdict::Alert, Some(finding.summary.clone()));
    if let Some(last) = finding.chain.last().cloned() {
        (line.session, line.call, line.tool) = (last.session, last.call, last.tool);
    }
    line.details.chain.clone_from(&finding.chain);
    line
}

impl Daemon {
    /// `line` is the call's, and `event` its id in the log.
    pub(super) fn correlate_call(&mut self, line: &Record, event: i64, assessment: &Assessment, went_ahead: bool) {
        if let Some(scene) = line.details.uid.and_then(|user| scene(line, user, Some(event))) {
            self.correlator.called(&self.rules.policy, &scene, assessment, went_ahead);
            self.save_findings();
        }
    }

    pub(super) fn correlate_text(&mut self, session: &SessionKey, observed: &Observed) {
        if !self.rules.policy.detects() {
            return;
        }
        // What a call returns may be what it has just read.
        self.drain();
        let call = observed.call.as_deref();
        let record = call.and_then(parse_call_name).and_then(|id| self.call_record(id).ok().flatten());
        let scene = scene_in(session, call, record.as_ref().map(|it| it.tool.as_str()));
        self.correlator.observed(&self.rules.policy, &scene, observed);
        self.save_findings();
    }

    pub(super) fn correlate_memories(&mut self, session: &SessionKey, written: &[Guarded]) -> Result<()> {
        if !self.rules.policy.detects() {
            return Ok(());
        }
        let ledger = self.sessions.ledger(&self.store, session)?;
        for Guarded { text, envelope, .. } in written {
            let (call, tool) =
                envelope.writer.as_ref().map_or((None, None), |it| (it.call.as_deref(), it.tool.as_deref()));
            let scene = scene_in(session, call, tool);
            self.correlator.memorised(
                &self.rules.policy,
                ledger,
                &scene,
                &envelope.id,
                text,
                &envelope.standing.labels,
            );
        }
        self.save_findings();
        Ok(())
    }

    /// `ids` are those that the log gave to `records`, as far as it took them.
    pub(super) fn correlate_events(&mut self, records: &[Record], ids: &[i64]) {
        if !self.rules.policy.detects() || records.iter().all(|record| deed(record).is_none()) {
            return;
        }
        for (at, record) in records.iter().enumerate() {
            let Some(deed) = deed(record) else { continue };
            let Some(scene) = self.user_of(record).and_then(|user| scene(record, user, ids.get(at).copied())) else {
                continue;
            };
            let labels = record.labels.iter().filter_map(|name| self.rules.policy.source(name).ok()).collect();
            let refused = record.verdict >= Verdict::Block && !record.details.afterwards;
            if let Some(label) =
                self.correlator.acted(&self.rules.policy, &scene, &Event { deed, labels: &labels, refused })
            {
                report("label a call", self.label_running_call(record, label));
            }
        }
        self.save_findings();
    }

    /// Outside a call an event has only its agent's name, and if two users share that it is taken for neither's.
    fn user_of(&self, record: &Record) -> Option<u32> {
        if let Some(id) = record.call.as_deref().and_then(parse_call_name) {
            let live = self.live.calls.get(&id).map(|call| call.record.session.uid);
            return live.or_else(|| Some(self.store.call(id).ok()??.session.uid));
        }
        let named = self.agents.values().filter(|agent| Some(&agent.enrolment.name) == record.agent.as_ref());
        let mut users = named.map(|agent| agent.enrolment.uid);
        users.next().filter(|&first| users.all(|user| user == first))
    }

    fn label_running_call(&self, record: &Record, label: Label) -> Result<()> {
        let token = record.call.as_deref().and_then(parse_call_name).and_then(|id| self.live.calls.get(&id)?.token);
        let Some((kernel, token)) = self.kernel.as_ref().zip(token) else { return Ok(()) };
        let gain = Provenance { labels: self.bits.set_of(&Labels::from([label])), ..Provenance::default() };
        kernel.maps.control.amend(&Amendment { token, gain, ..Amendment::default() }).map(drop)
    }

    /// What the store does not take now is offered again at the next tick, and holds meanwhile.
    fn save_findings(&mut self) {
        if self.correlator.changes().next().is_some() {
            let saved =
                self.store.transaction(|| self.correlator.changes().try_for_each(|it| self.store.save_change(it)));
            report("store the correlator's state", saved.map(|()| self.correlator.saved()));
        }
        let news = self.correlator.take_news();
        for finding in &news {
            self.metrics.findings.with_label_values(&[finding.operation.as_str()]).inc();
        }
        self.record(&news.iter().map(alert).collect::<Vec<_>>());
    }

    pub(super) fn expire_clues(&mut self) {
        self.correlator.expire(&self.rules.policy, now());
        self.save_findings();
        self.metrics.open_findings.set(i64::try_from(self.correlator.open_findings().count()).unwrap_or(i64::MAX));
    }

    /// The sender is an operator.
    pub(super) fn close_finding(&mut self, sender: &Sender, id: u64, reason: String) -> Result<(), Failure> {
        if reason.trim().is_empty() || reason.len() > MAX_REASON_BYTES {
            return Err(Code::Invalid.because(format!("the reason must be 1 to {MAX_REASON_BYTES} bytes")));
        }
        let finding = self.correlator.open_findings().find(|finding| finding.id == id);
        let finding = finding.ok_or_else(|| Code::NotFound.because(format!("there is no open finding {id}")))?;
        let mut line = log_line("close", finding);
        (line.details.uid, line.reason) = (Some(sender.uid), Some(reason.clone()));
        // It is not closed unless that is on record.
        self.store.transaction(|| {
            self.store.close_finding(finding, &Closure { time: Timestamp::now(), uid: sender.uid, reason })?;
            self.store.append(&line)
        })?;
        self.account(&line);
        self.correlator.close(id);
        self.expire_clues();
        Ok(())
    }
}
