//! The daemon's part in killing: the switch, its automatic form, and finishing what a probe began.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::net::sockopt;
use sinkwatch_common::event::Event;
use sinkwatch_common::state::{Call, CallId, Task};
use sinkwatch_common::tables::RuleId;
use sinkwatch_engine::{BreakerAction, BreakerScope};

use super::calls::names;
use super::{Daemon, report};
use crate::kernel::process::Process;
use crate::store::{CallRecord, Cause, Record, call_name};
use crate::switch::{self, Action, Order, Outcome, Scope, Selector, strictest, sweep};

impl Daemon {
    pub(super) fn throw_switch(&mut self, order: &Order, uid: Option<u32>) -> Result<Outcome> {
        let outcome = switch::throw(&self.store, self.kernel.as_ref().map(|kernel| &kernel.maps), order, uid);
        if !order.dry_run {
            self.metrics.count_switch(order.action);
        }
        let refreshed = self.refresh_latches();
        self.finish_kills();
        let mut outcome = outcome?;
        refreshed?;
        // The calls of processes that are not enrolled are known only here.
        for (&id, call) in self.live.calls.iter().filter(|(_, call)| call.token.is_none()) {
            let id = call_name(id);
            if outcome.latches.iter().any(|latch| latch.selector.selects_call(&names(&id, &call.record))) {
                outcome.calls.push(id);
            }
        }
        Ok(outcome)
    }

    /// Root may have used the switch without us, while we did not answer.
    pub(super) fn refresh_latches(&mut self) -> Result<()> {
        self.latches = self.store.latches()?;
        Ok(())
    }

    pub(super) fn count_violation(&mut self, record: &Record) {
        let Some(agent) = &record.agent else { return };
        let (session, now) = (record.session.as_deref(), self.started.elapsed());
        for breaker in self.tally.record(&self.rules.policy, agent, session, record.count, now) {
            let selector = match (breaker.scope, &record.session) {
                (BreakerScope::Session, Some(session)) => {
                    Selector { scope: Scope::Session, target: Some(session.clone()), within_agent: Some(agent.clone()) }
                }
                _ => Selector { scope: Scope::Agent, target: Some(agent.clone()), within_agent: None },
            };
            let action = if breaker.action == BreakerAction::Kill { Action::Kill } else { Action::Freeze };
            let reason = Some(format!("{} violations within {:?}", breaker.violations, breaker.within));
            let order = Order { action, selector, reason, dry_run: false };
            report("throw the automatic kill switch", self.throw_switch(&order, None).map(drop));
        }
    }

    /// Why a call is dead, if it is.
    pub(super) fn cause_of_death(&self, id: CallId, call: &CallRecord, entry: Option<&Call>) -> Option<Cause> {
        let killed = entry.filter(|entry| entry.flags & Call::KILLED != 0);
        if let Some(entry) = killed.filter(|entry| entry.killed_by != RuleId::NONE) {
            return Some(self.cause(entry.killed_by));
        }
        let latch = strictest(&self.latches, |selector| selector.selects_call(&names(&call_name(id), call)));
        let latch = latch.filter(|latch| latch.action == Action::Kill);
        latch.map(switch::Latch::cause).or_else(|| killed.map(|_| self.cause(RuleId::KILL_SWITCH)))
    }

    /// A probe can latch a call, but signal only the process that it runs in. This sweeps the rest, and tells the SDK.
    pub(super) fn finish_kills(&mut self) {
        let mut doomed = HashSet::new();
        for id in self.live.calls.keys().copied().collect::<Vec<_>>() {
            let Some(entry) = self.sync_call(id) else { continue };
            let call = self.live.calls.get(&id).filter(|call| call.record.killed.is_some());
            if let Some((kernel, token)) = self.kernel.as_ref().zip(call.and_then(|call| call.token)) {
                if entry.flags & Call::KILLED == 0 {
                    report("latch a call", kernel.maps.control.change_flags(token, Call::KILLED, 0));
                }
                doomed.extend((entry.sealed != 0).then_some(token));
            }
        }
        if let Some(kernel) = &self.kernel {
            // A process that is stuck in the kernel must not hold up the daemon. The next tick looks again.
            sweep::kill(&kernel.maps, &doomed, Instant::now() + Duration::from_millis(20));
        }
    }

    /// Does what the hook that refused an operation could not.
    pub(super) fn follow_up(&self, event: &Event) {
        let Some(kernel) = &self.kernel else { return };
        let Ok(process) = Process::open(event.pid) else { return };
        // The id may have been reused since the event.
        let Some(task) = kernel.maps.tasks.get(event.tid).filter(|task| task.agent == event.agent) else { return };
        if event.flags & Event::SEVERED != 0 {
            reset(&process, event);
        }
        if task.flags & Task::DOOMED != 0 && task.pid == event.pid {
            process.kill();
        }
    }
}

/// Resets a severed connection, so that its user gets an error instead of waiting for an answer that cannot come.
fn reset(process: &Process, event: &Event) {
    let Ok(socket) = process.descriptor(event.other.cast_signed()) else { return };
    // The descriptor may be another socket by now.
    let peer =
        rustix::net::getpeername(&socket).ok().flatten().and_then(|peer| std::net::SocketAddr::try_from(peer).ok());
    let is_stream = sockopt::socket_type(&socket) == Ok(rustix::net::SocketType::STREAM);
    let local = rustix::net::getsockname(&socket).ok().and_then(|local| std::net::SocketAddr::try_from(local).ok());
    if is_stream
        && peer.map(Into::into) == Some(event.endpoint)
        && local.map(|local| local.port()) == Some(event.local_port)
    {
        // If this fails the connection stays severed, which is what matters.
        let _ = rustix::net::connect_unspec(&socket);
    }
}
