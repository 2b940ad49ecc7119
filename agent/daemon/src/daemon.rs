//! The worker's parts, and the order in which they are given their turns.

use std::cell::{OnceCell, RefCell};
use std::net::SocketAddr;
use std::rc::Rc;

use jiff::Timestamp;
use sinkwatch_common::state::CallId;
use sinkwatch_gate::log::report;
use sinkwatch_gate::sender::Sender;
use sinkwatch_host::process::Process;
use sinkwatch_kernel::sys::heap;

use crate::auditor::Auditor;
use crate::calls::Delivery;
use crate::enroll_entries::EnrollEntry;
use crate::events::Events;
use crate::exporter::Exporter;
use crate::fleet::Fleet;
use crate::hooks::Hooks;
use crate::reading::Reading;
use crate::state::State;
use crate::{agents, policy};

/// No borrow is held across an `await`.
pub type Shared = Rc<RefCell<Daemon>>;

pub struct Daemon {
    pub state: State,
    pub hooks: Hooks,
    pub events: Events,
    pub batch: CommitBatch,
    pub auditor: Auditor,
    pub enroll: Vec<EnrollEntry>,
    pub reading: Option<Reading>,
    pub exporter: Option<Exporter>,
    pub fleet: Option<Rc<Fleet>>,
    pub metrics_addr: SocketAddr,
    /// The generation of rules, and whether any latch held, when the note on monitoring was last brought up to date.
    pub noted: Option<(u64, bool)>,
    /// Reloads take turns, so each reads the file after it was asked for, and the last one asked for stays.
    pub reloads: Rc<tokio::sync::Mutex<()>>,
}

/// The requests since the last commit. Those that arrive together share one.
#[derive(Default)]
pub struct CommitBatch {
    /// Set at its end, to the reason if their work is lost.
    pub loss: Rc<OnceCell<Option<String>>>,
    pub calls: Vec<CallId>,
}

impl Daemon {
    /// Logs the next batch of kernel events. Returns the time of its last, or None if it emptied the ring.
    pub fn drain_batch(&mut self) -> Option<Timestamp> {
        let last = self.events.read_batch(&mut self.state, &mut self.hooks);
        self.state.follow_log();
        last
    }

    /// Logs what is in the ring now, and little more, so that an agent that floods it cannot hold the daemon here.
    pub fn drain(&mut self) {
        // In case the clock is set meanwhile.
        const MAX_BATCHES: usize = 256;
        let now = Timestamp::now();
        for _ in 0..MAX_BATCHES {
            if self.drain_batch().is_none_or(|last| last > now) {
                break;
            }
        }
    }

    /// Another user's flood of events is left to the ring's own task, so that the sender does not wait for it.
    pub fn drain_for(&mut self, sender: &Sender) {
        if self.events.concern(&self.state.cx, sender) {
            self.drain();
        }
    }

    /// To be done after any work, and before its answer is given.
    pub fn settle(&mut self) {
        if !self.state.calls.finished.is_empty() {
            // The names of the files that they wrote last may still be in the ring.
            self.drain();
            self.state.forget_finished_calls();
        }
        self.state.follow_log();
        self.fleet.iter().for_each(|fleet| fleet.settle(&mut self.state.gate));
        let cx = &self.state.cx;
        let now = (cx.rules.generation, !cx.latches.is_empty());
        if self.noted.replace(now) != Some(now) {
            report(
                "note the policy's mode",
                cx.root.note_monitoring(cx.rules.policy.only_monitors() && cx.latches.is_empty()),
            );
        }
    }

    pub fn retire_finished_agents(&mut self) {
        let finished = agents::finished(&self.state.cx);
        if !finished.is_empty() {
            // Their last events need their names.
            self.drain();
            self.events.collect_repeats(&mut self.state);
            self.state.follow_log();
            finished.into_iter().for_each(|id| agents::retire(&mut self.state.cx, id));
        }
    }

    /// For a call whose owner could not be told that it may run.
    pub fn withdraw(&mut self, delivery: Option<Delivery>) {
        let State { cx, gate, calls, .. } = &mut self.state;
        report("withdraw a call", delivery.map_or(Ok(()), |it| calls.undelivered(cx, gate, it)));
    }

    /// Commits the batch. Returns why, if its work is lost.
    pub fn commit(&mut self) -> Option<String> {
        let (CommitBatch { calls: lost, .. }, State { cx, gate, calls, .. }) =
            (std::mem::take(&mut self.batch), &mut self.state);
        let Err(loss) = cx.store.commit_deferred() else {
            gate.lost_text.committed();
            return None;
        };
        cx.log.failed(&loss, lost.len() as u64);
        // Nobody gets these calls' tokens.
        for id in lost {
            gate.approvals.withdraw(id);
            report("close a call", calls.close(cx, id));
        }
        gate.forget_uncommitted();
        self.settle();
        Some(loss.to_string())
    }

    /// Does what nothing announces the need for.
    pub fn tick(&mut self) {
        self.state.cx.store.catch_up();
        report("end expired exceptions", policy::expire_exceptions(&mut self.state.cx));
        // A backlog is left to the ring's own task, which lets requests in between its batches.
        if self.drain_batch().is_none() {
            self.events.collect_repeats(&mut self.state);
        }
        self.events.tend(&self.state.cx);
        self.state.follow_log();
        self.state.switch.tend(&mut self.state.cx, &mut self.state.calls);
        self.fleet.iter().for_each(|fleet| fleet.tend(&mut self.state));
        self.hooks.expire(&mut self.state);
        self.state.calls.expire(&mut self.state.cx);
        self.settle();
        self.retire_finished_agents();

        let State { cx, gate, calls, files, .. } = &mut self.state;
        calls.expire_grants(cx);
        files.tend(cx, calls);
        report("withdraw unconfirmed calls", calls.withdraw_unconfirmed(cx, gate));
        gate.lost_text.give_up(&cx.rules.policy, |_, call| Process::has_gone(call.owner));
        gate.tend(&cx.rules.policy);
        if gate.sessions.has_freed_much() {
            tokio::task::spawn_blocking(heap::trim);
        }
        report("end abandoned calls", calls.end_abandoned(cx, &gate.approvals));
        self.enroll.iter_mut().for_each(|entry| entry.apply(cx));
        agents::refresh_resolvers(cx);
        report(
            "store how far the export has got",
            self.exporter.as_mut().map_or(Ok(()), |it| it.save_progress(&cx.store)),
        );
        report("feed the reader", self.reading.as_mut().map_or(Ok(()), |it| it.tend(cx, &gate.sessions)));
        report("tend the log", self.auditor.tend(&cx.store, &mut gate.sessions, &calls.live));
        self.settle();
    }

    /// Running agents stay guarded.
    pub fn stop(&mut self) {
        self.drain();
        self.tick();
        let cx = &self.state.cx;
        report("sign a checkpoint", self.auditor.sign_checkpoint(&cx.store));
        report("close the store", cx.store.finish_writing());
        if !cx.agents.is_empty() {
            tracing::info!("{} agents stay guarded; `sinkwatch detach` releases them", cx.agents.len());
        }
    }
}
