//! The parts that requests and events change, and what must follow a change.

use anyhow::Result;
use sinkwatch_api::record::{Record, SessionKey, parse_call_name};
use sinkwatch_engine::{Labels, Observed};
use sinkwatch_gate::Gate;
use sinkwatch_gate::log::report;

use crate::calls::Calls;
use crate::context::Context;
use crate::file_labels::FileLabels;
use crate::switch::KillSwitch;

pub struct State {
    pub cx: Context,
    pub gate: Gate,
    pub calls: Calls,
    pub files: FileLabels,
    pub switch: KillSwitch,
}

impl State {
    /// Commands that are still running are held to a stranger's text from the moment that it is observed.
    pub fn add_text(&mut self, session: &SessionKey, observed: Observed) -> Result<()> {
        crate::calls::close_session(&mut self.cx, session, &observed.labelling.all());
        Ok(self.gate.add_text(&self.cx.rules.policy, session, observed)?)
    }

    /// Shows all that has been logged to the metrics, the automatic kill switch and the correlator. Those may log more.
    pub fn follow_log(&mut self) {
        let Self { cx, gate, calls, switch, .. } = self;
        loop {
            let (records, unlogged) = cx.log.take_new();
            cx.metrics.unlogged.inc_by(unlogged);
            if records.is_empty() {
                break;
            }
            for record in &records {
                cx.metrics.count(record);
                switch.count_violation(cx, calls, record);
            }
            for (record, label) in gate.findings.acted(&cx.rules.policy, &records, |record| user_of(cx, calls, record))
            {
                let token = record.call.as_deref().and_then(parse_call_name).and_then(|id| calls.live.get(id)?.token);
                report("label a call", cx.add_labels(token, &[label].into(), &Labels::new()));
            }
        }
        if gate.answers.take_change() {
            calls.publish_all(cx, gate);
        }
    }

    /// Takes the calls that have nothing left running out of the kernel. Their last events must have been read.
    pub fn forget_finished_calls(&mut self) {
        for id in std::mem::take(&mut self.calls.finished) {
            self.files.settle_call(&mut self.cx, &self.calls, id);
            self.calls.forget(&mut self.cx, id);
        }
    }
}

/// Outside a call an event has only its agent's name, and if two users share that it is taken for neither's.
fn user_of(cx: &Context, calls: &Calls, record: &Record) -> Option<u32> {
    if let Some(id) = record.call.as_deref().and_then(parse_call_name) {
        let live = calls.live.get(id).map(|call| call.record.session.uid);
        return live.or_else(|| Some(cx.store.call(id).ok()??.session.uid));
    }
    let mut users =
        cx.agents.values().filter(|agent| Some(&agent.name) == record.agent.as_ref()).map(|agent| agent.uid);
    users.next().filter(|&first| users.all(|user| user == first))
}
