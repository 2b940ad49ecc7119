//! Shows the correlator what agents do, and logs and stores what it finds.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use jiff::Timestamp;
use sinkwatch_api::fleet::MemberName;
use sinkwatch_api::fleet::link::Fingerprints;
use sinkwatch_api::outcomes::{moment, now};
use sinkwatch_api::protocol::Code;
use sinkwatch_api::protocol::memory::Guarded;
use sinkwatch_api::record::{Kind, Record, SessionKey, parse_call_name};
use sinkwatch_engine::correlate::{
    Assessment, Change, Correlator, Event, EventContext, Finding, KernelOp, Snapshot, TextScan,
};
use sinkwatch_engine::{Label, Ledger, Observed, Policy, Verdict};
use sinkwatch_store::Closure;

use crate::Result;
use crate::log::{Log, report};

const MAX_REASON_BYTES: usize = 1024;

fn context(record: &Record, user: u32, event: Option<i64>) -> Option<EventContext<'_>> {
    let (session, call, tool) = (record.session.as_deref(), record.call.as_deref(), record.tool.as_deref());
    Some(EventContext { user, agent: record.agent.as_deref()?, session, call, tool, event, now: moment(record.time) })
}

pub(crate) fn context_in<'a>(
    session: &'a SessionKey,
    call: Option<&'a str>,
    tool: Option<&'a str>,
) -> EventContext<'a> {
    EventContext {
        user: session.uid,
        agent: &session.agent,
        session: Some(&session.id),
        call,
        tool,
        event: None,
        now: now(),
    }
}

fn kernel_op(record: &Record) -> Option<KernelOp<'_>> {
    let Record { target, details, .. } = record;
    let writers = details.inherited.as_ref().map_or(&[][..], |it| &it.writers);
    Some(match (record.kind, record.op.as_str()) {
        (Kind::Read, _) => KernelOp::Read { path: target, writers },
        (Kind::Write, "open" | "create" | "truncate" | "rename" | "link" | "symlink") => {
            KernelOp::Write { path: target, from: details.from.as_deref() }
        }
        (Kind::Exec, _) => {
            KernelOp::Exec { program: target, args: details.args.as_deref().unwrap_or_default(), writers }
        }
        (Kind::Connect, "lookup") => KernelOp::Lookup(target),
        (Kind::Connect, _) => KernelOp::Connect { to: target.parse().ok()?, host: details.hostname.as_deref() },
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

pub struct Findings {
    correlator: Correlator,
    /// For each user, a count that rises whenever something new is known.
    versions: HashMap<u32, u64>,
    /// What tool calls store is to be told to the fleet.
    pub are_shared: bool,
    /// There is more of that, since this was last cleared.
    pub has_unshared: Cell<bool>,
    log: Rc<Log>,
}

impl Findings {
    pub(crate) fn restore(log: Rc<Log>) -> Result<Self> {
        Ok(Self {
            correlator: log.store.correlator()?,
            versions: HashMap::new(),
            are_shared: false,
            has_unshared: Cell::default(),
            log,
        })
    }

    pub(crate) fn snapshot(&self, user: u32) -> Snapshot {
        self.correlator.snapshot(user)
    }

    pub(crate) fn version(&self, user: u32) -> u64 {
        self.versions.get(&user).copied().unwrap_or(0)
    }

    pub fn count_open(&self) -> usize {
        self.correlator.open_findings().count()
    }

    /// `line` is the call's, and `event` its id in the log.
    pub(crate) fn called(
        &mut self,
        policy: &Policy,
        line: &Record,
        event: i64,
        assessment: &Assessment,
        went_ahead: bool,
    ) {
        if let Some(context) = line.details.uid.and_then(|user| context(line, user, Some(event))) {
            self.correlator.called(policy, &context, assessment, went_ahead);
            self.save();
        }
    }

    pub(crate) fn observed(&mut self, policy: &Policy, session: &SessionKey, observed: &Observed, scan: &TextScan) {
        if policy.detects() {
            let tool = self.tool_of(observed);
            self.correlator.observed(
                policy,
                &context_in(session, observed.call.as_deref(), tool.as_deref()),
                observed,
                scan,
            );
            self.save();
        }
    }

    /// The tool whose result it is.
    pub(crate) fn tool_of(&self, observed: &Observed) -> Option<String> {
        Some(self.log.store.call(parse_call_name(observed.call.as_deref()?)?).ok()??.tool)
    }

    pub(crate) fn memorised(&mut self, policy: &Policy, session: &SessionKey, ledger: &Ledger, written: &[Guarded]) {
        for Guarded { text, envelope, .. } in written {
            let (call, tool) =
                envelope.writer.as_ref().map_or((None, None), |it| (it.call.as_deref(), it.tool.as_deref()));
            self.correlator.memorised(
                policy,
                ledger,
                &context_in(session, call, tool),
                &envelope.id,
                text,
                &envelope.standing.labels,
            );
        }
        self.save();
    }

    /// Takes note of what processes did. Returns the events whose calls are to have a label from now on.
    pub fn acted<'r>(
        &mut self,
        policy: &Policy,
        records: &'r [Record],
        user_of: impl Fn(&Record) -> Option<u32>,
    ) -> Vec<(&'r Record, Label)> {
        let mut labelled = Vec::new();
        if !policy.detects() || records.iter().all(|record| kernel_op(record).is_none()) {
            return labelled;
        }
        for (record, kernel_op) in records.iter().filter_map(|record| Some((record, kernel_op(record)?))) {
            let Some(context) = user_of(record).and_then(|user| context(record, user, record.id)) else { continue };
            let labels = record.labels.iter().filter_map(|name| policy.source(name).ok()).collect();
            let refused = record.verdict >= Verdict::Block && !record.details.afterwards;
            let label = self.correlator.acted(policy, &context, &Event { kernel_op, labels: &labels, refused });
            labelled.extend(label.map(|label| (record, label)));
        }
        // A file that a process writes is on this host, and the same name on another is another file.
        self.save_and_share(false);
        labelled
    }

    /// Takes in what other hosts have found.
    pub fn adopt(&mut self, policy: &Policy, found: Vec<(MemberName, Fingerprints)>) {
        for (host, Fingerprints { uid, indicator }) in found {
            self.correlator.adopt(policy, (host.as_str(), uid), indicator, now());
        }
        self.save();
    }

    fn save(&mut self) {
        self.save_and_share(self.are_shared);
    }

    /// What the store does not take now is offered again at the next tick, and holds meanwhile.
    fn save_and_share(&mut self, share: bool) {
        if self.correlator.changes().next().is_some() {
            for change in self.correlator.changes() {
                if let Change::Keep { user, .. } | Change::Finding(&Finding { uid: user, .. }) = change {
                    *self.versions.entry(user).or_default() += 1;
                }
            }
            let store = &self.log.store;
            let save = |change| {
                if let Change::Keep { id, indicator, .. } = change
                    && share
                    && indicator.is_for_the_fleet()
                {
                    store.mark_unshared(id)?;
                    self.has_unshared.set(true);
                }
                store.save_change(change)
            };
            let saved = store.transaction(|| self.correlator.changes().try_for_each(save));
            report("store the correlator's state", saved.map(|()| self.correlator.saved()));
        }
        self.log.record(self.correlator.take_news().iter().map(alert));
    }

    pub(crate) fn expire(&mut self, policy: &Policy) {
        self.correlator.expire(policy, now());
        self.save();
    }

    /// For the user `uid`, or with `operator` for that person of the fleet.
    pub fn close(&mut self, (uid, operator): (u32, Option<String>), id: u64, reason: String) -> Result<()> {
        if reason.trim().is_empty() || reason.len() > MAX_REASON_BYTES {
            return Err(Code::Invalid.because(format!("the reason must be 1 to {MAX_REASON_BYTES} bytes")));
        }
        let missing =
            || Code::NotFound.because(format!("there is no open finding {id}; `sinkwatch findings` lists them"));
        let finding = self.correlator.open_findings().find(|finding| finding.id == id).ok_or_else(missing)?;
        let (mut line, store) = (log_line("close", finding), &self.log.store);
        (line.details.uid, line.reason) = (operator.is_none().then_some(uid), Some(reason.clone()));
        line.details.operator.clone_from(&operator);
        // It is not closed unless that is on record.
        store.transaction(|| {
            store.close_finding(finding, &Closure { time: Timestamp::now(), uid, operator, reason })?;
            store.append(&line)
        })?;
        self.log.stored([line]);
        self.correlator.close(id);
        self.save();
        Ok(())
    }
}
