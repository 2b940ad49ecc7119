//! Keeps the kernel's table of calls in step with ours: a call is entered, gains labels, is closed and is forgotten.

mod delivery;
mod grants;
mod live;

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use anyhow::{Result, bail};
use bytemuck::Zeroable;
use jiff::Timestamp;
use sha2::{Digest, Sha256};
use sinkwatch_api::latch::{Action, Latch, strictest};
use sinkwatch_api::protocol::{Code, Denial, Killed, Relay, Report};
use sinkwatch_api::record::{CallRecord, Cause, HookProgram, Kind, SessionKey, call_name, parse_call_name};
use sinkwatch_common::grants::Scope;
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::state::{Call, CallId, RuleId, Token};
use sinkwatch_common::text::Name;
use sinkwatch_engine::Labels;
use sinkwatch_engine::destinations::Grant;
use sinkwatch_gate::Gate;
use sinkwatch_gate::approvals::Approvals;
use sinkwatch_gate::call::{about, names, random};
use sinkwatch_gate::log::report;
use sinkwatch_gate::sender::{Sender, name, tool_name};
use sinkwatch_kernel::stopping::{Effect, Stop};

pub use self::delivery::Delivery;
pub use self::grants::close_session;
use self::live::LiveCall;
pub use self::live::{LiveCalls, Watcher};
use crate::context::Context;

#[derive(Default)]
pub struct Calls {
    pub live: LiveCalls,
    /// Closed ones with no process left, until what they have left on files is settled.
    pub finished: Vec<CallId>,
    /// What each session's grants in the kernel were worked out from.
    published: HashMap<Scope, grants::Inputs>,
}

/// Why a call is dead, if it is.
fn cause_of_death(cx: &Context, id: CallId, call: &CallRecord, entry: Option<&Call>) -> Option<Cause> {
    let killed = entry.filter(|entry| entry.flags & Call::KILLED != 0);
    if let Some(entry) = killed.filter(|entry| entry.killed_by != RuleId::NONE) {
        return Some(cx.cause(entry.killed_by));
    }
    let latch = strictest(&cx.latches, |selector| selector.selects_call(&names(&call_name(id), call)));
    latch
        .filter(|latch| latch.action == Action::Kill)
        .map(Latch::cause)
        .or_else(|| killed.map(|_| cx.cause(RuleId::KILL_SWITCH)))
}

impl Calls {
    /// Makes a call live, in the kernel too if its owner can bind to it. `role` is its flags there.
    pub fn enter(
        &mut self,
        cx: &mut Context,
        gate: &mut Gate,
        sender: &Sender,
        (id, record, tool): (CallId, CallRecord, Name),
        (provenance, grants): (Provenance, Vec<Grant>),
        role: u64,
    ) -> Result<Option<Token>> {
        let (owner, session) = (record.owner, name("a session id", &record.session.id)?);
        let flags = role | if self.live.relays_for(owner) { Call::RELAYED } else { 0 };
        // A gateway's threads work for no call.
        let is_remote = sender.on_behalf.is_some() && role & Call::HOSTED == 0;
        let bindable = sender.enrolled.filter(|_| sender.sealed.is_none() && !is_remote);
        let digest = Sha256::digest(tool.as_str());
        let (agent, tool_hash) = (bindable.unwrap_or_default(), bytemuck::pod_read_unaligned(&digest[..4]));
        let entry = Call { id, agent, provenance, flags, owner, tool, tool_hash, session, ..Zeroable::zeroed() };
        let Some(kernel) = cx.kernel.as_mut().filter(|_| bindable.is_some()) else {
            self.live.insert(LiveCall::new(record, None, &entry));
            return Ok(None);
        };
        let token = LiveCalls::free_token(&kernel.maps);
        let mut call = LiveCall::new(record, Some(token), &entry);
        (call.grants, call.has_unseen_text) = (grants, role != 0 && !sender.sees_all());
        self.live.insert(call);
        let entered = kernel
            .maps
            .calls
            .insert(token, entry)
            .map_err(Into::into)
            .and_then(|()| self.live.publish(&mut kernel.maps, owner));
        if let Err(error) = entered.and_then(|()| self.publish_call(cx, gate, id)) {
            self.close(cx, id)?;
            bail!(Code::Limit.because(format!("{error:#}")));
        }
        Ok(Some(token))
    }

    /// Opens a call that no model asked for, so there is nothing to judge. A latch reaches it as it does any other.
    pub fn open_standing(
        &mut self,
        cx: &mut Context,
        gate: &mut Gate,
        sender: &Sender,
        (owner, session, tool): (u32, SessionKey, String),
        (role, hook_programs): (u64, Vec<HookProgram>),
    ) -> Result<Relay> {
        let (id, known_as) = (CallId(random()), tool_name(&tool)?);
        self.live.check_room(sender.uid)?;
        let record = CallRecord {
            session,
            tool,
            owner,
            labels: Labels::new(),
            gained: Labels::new(),
            killed: None,
            key: None,
            container: sender.container.clone(),
        };
        let mut line = about(Kind::Agent, "stand", id, &record);
        (line.details.pid, line.details.uid, line.details.hook_programs) =
            (Some(owner), Some(sender.uid), hook_programs);
        cx.store.save_call(id, &record)?;
        cx.log.record([line]);
        let token = self.enter(cx, gate, sender, (id, record, known_as), Default::default(), Call::STANDING | role)?;
        Ok(Relay { call: call_name(id), token: token.map(|token| token.0) })
    }

    /// Brings a live call's record up to date with the kernel, and returns its entry there.
    pub fn sync(&mut self, cx: &Context, id: CallId) -> Option<Call> {
        let call = self.live.calls.get_mut(&id)?;
        let entry = cx.kernel.as_ref().zip(call.token).and_then(|(kernel, token)| kernel.maps.calls.get(token));
        let mut record = call.record.clone();
        if let Some(entry) = &entry {
            record.labels.extend(cx.bits.labels_of(entry.provenance.labels));
            record.gained.extend(cx.bits.labels_of(entry.gained));
        }
        record.killed = record.killed.clone().or_else(|| cause_of_death(cx, id, &record, entry.as_ref()));
        let is_newly_killed = record.killed != call.record.killed;
        if call.record != record {
            report("store a call", cx.store.save_call(id, &record));
            call.record = record;
        }
        if is_newly_killed {
            self.live.announce_kill(id);
        }
        entry
    }

    /// A call as it is now, live or not.
    pub fn record_of(&mut self, cx: &Context, id: CallId) -> Result<Option<CallRecord>> {
        self.sync(cx, id);
        Ok(self.live.get(id).map_or_else(|| cx.store.call(id), |call| Ok(Some(call.record.clone())))?)
    }

    /// A call that the sender opened, live or not.
    pub fn own_call(&mut self, cx: &Context, sender: &Sender, call: &str) -> Result<(CallId, CallRecord)> {
        let missing =
            || Code::NotFound.because("there is no such call; give the `call` from the answer that opened it");
        let id = parse_call_name(call).ok_or_else(missing)?;
        let record = self.record_of(cx, id)?.ok_or_else(missing)?;
        Ok(sender.check_owner(&record).map(|()| (id, record))?)
    }

    pub fn report(&self, cx: &Context, id: CallId, record: CallRecord) -> Result<Report> {
        Ok(Report {
            labels: record.labels,
            denials: cx.store.denials(&call_name(id))?.into_iter().map(Denial::from).collect(),
            inferred_denials: self.live.get(id).map(|call| call.inferred_denials.clone()).unwrap_or_default(),
            killed: record.killed.map(|(rule, reason)| Killed { rule, reason }),
            shows_credentials: false,
        })
    }

    pub fn close(&mut self, cx: &mut Context, id: CallId) -> Result<()> {
        let Some(call) = self.live.calls.get_mut(&id) else { return Ok(()) };
        let (pid, token, was_open) = (call.record.owner, call.token, std::mem::take(&mut call.open));
        if let Some(owner) = self.live.owners.get_mut(&pid) {
            owner.open.retain(|&open| open != id);
        }
        if let Some((kernel, token)) = cx.kernel.as_mut().zip(token) {
            // What outlives a proxy must not serve the calls of whoever gets its id next.
            let orphaned = kernel.maps.tasks.get(pid).is_none();
            if orphaned {
                self.live.relays.remove(&(pid, id.0));
            }
            kernel.maps.control.change_flags(token, Call::CLOSED, if orphaned { Call::RELAYED } else { 0 })?;
            self.live.publish(&mut kernel.maps, pid)?;
        }
        if self.sync(cx, id).is_none_or(|entry| entry.sealed == 0) {
            let has_written = cx.kernel.as_ref().is_some_and(|kernel| kernel.files.carried.get(id).is_some());
            if has_written { self.finished.push(id) } else { self.forget(cx, id) }
        }
        if was_open {
            report("store the end of a call", cx.store.defer(|| cx.store.end_call(id, Some(Timestamp::now()))));
        }
        Ok(())
    }

    pub fn forget(&mut self, cx: &mut Context, id: CallId) {
        let Some(call) = self.live.get(id) else { return };
        if let Some((kernel, token)) = cx.kernel.as_mut().zip(call.token) {
            kernel.maps.calls.remove(token);
            kernel.grants.remove(Scope::of_call(id));
        }
        let host = (call.role == Call::HOSTED).then_some((call.record.owner, call.agent));
        self.live.remove(id);
        host.into_iter()
            .for_each(|(pid, agent)| report("take back a call's grants", self.publish_host(cx, pid, agent)));
    }

    /// Closes the calls of processes that have ended, and lets go of closed calls that have no process left.
    pub fn expire(&mut self, cx: &mut Context) {
        self.live.over().into_iter().for_each(|id| report("close a call", self.close(cx, id)));
    }

    /// For the export, ends the calls that nothing will close: an earlier daemon's, and held ones that were given up.
    pub fn end_abandoned(&self, cx: &Context, approvals: &Approvals) -> Result<()> {
        let mut calls = cx.store.unended_calls()?;
        calls.retain(|&id| !approvals.has(id) && !self.live.get(id).is_some_and(|call| call.open));
        Ok(calls.into_iter().try_for_each(|id| cx.store.end_call(id, None))?)
    }

    /// A probe can latch a call, but signal only the process that it runs in. This sweeps the rest, and tells the SDK.
    pub fn finish_kills(&mut self, cx: &Context) {
        let mut doomed = HashSet::new();
        for id in self.live.calls.keys().copied().collect::<Vec<_>>() {
            let Some(entry) = self.sync(cx, id) else { continue };
            let call = self.live.get(id).filter(|call| call.record.killed.is_some());
            if let Some((kernel, token)) = cx.kernel.as_ref().zip(call.and_then(|call| call.token)) {
                if entry.flags & Call::KILLED == 0 {
                    report("latch a call", kernel.maps.control.change_flags(token, Call::KILLED, 0));
                }
                doomed.extend((entry.sealed != 0).then_some(token.0));
            }
        }
        if !doomed.is_empty() {
            // A process that is stuck in the kernel must not hold up the daemon. The next tick looks again.
            let (tokens, patience) = (Vec::from_iter(doomed), Duration::from_millis(20));
            report(
                "kill a call's processes",
                cx.root.stop(Stop { effect: Effect::Kill, agents: Vec::new(), tokens, patience }).map(drop),
            );
        }
    }

    /// Picks up the calls that an earlier daemon left in the kernel.
    pub fn take_over(&mut self, cx: &mut Context) -> Result<()> {
        let Some(kernel) = &mut cx.kernel else { return Ok(()) };
        for (token, entry) in kernel.maps.calls.entries() {
            let Some(record) = cx.store.call(entry.id)? else {
                // It was never acknowledged.
                kernel.maps.calls.remove(token);
                continue;
            };
            let is_owned = kernel.maps.tasks.get(entry.owner).is_some_and(|task| task.agent == entry.agent);
            let mut call = LiveCall::new(record, Some(token), &entry);
            call.open &= is_owned;
            self.live.insert(call);
        }
        Ok(())
    }
}
