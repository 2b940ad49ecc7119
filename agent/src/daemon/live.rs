//! The calls that are open, or whose processes live on, and keeping the kernel's tables in step with them.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use anyhow::Result;
use bytemuck::Zeroable;
use jiff::Timestamp;
use sinkwatch_common::grants::Scope;
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::state::{AgentId, Call, CallId, MAX_CALLS, MAX_OPEN_CALLS, OpenCalls, Token};
use sinkwatch_common::text::Name;
use sinkwatch_engine::destinations::{Grant, Question};
use sinkwatch_engine::mask::Secrets;
use tokio::sync::mpsc::UnboundedSender;

use super::destinations::Attempt;
use super::{Daemon, report};
use crate::kernel::maps::Maps;
use crate::kernel::process::Process;
use crate::protocol::{Code, Denial, Failure, Notice};
use crate::store::{CallRecord, call_name};

const MAX_CALLS_PER_USER: usize = MAX_CALLS / 2;
/// The role of the call that a tool server is sealed to.
const SERVER: u64 = Call::STANDING | Call::RELAYED;

/// A call is killed once, so the queue is no longer than the process's open calls.
pub type Watcher = UnboundedSender<Notice>;

pub struct LiveCall {
    pub record: CallRecord,
    /// None if the kernel knows nothing of it.
    pub token: Option<Token>,
    pub open: bool,
    pub since: Instant,
    /// Which of [`Call::STANDING`], [`Call::RELAYED`] and [`Call::HOSTED`] it is.
    pub role: u64,
    /// The tool's name and the provenance that it was entered with.
    pub known_as: Name,
    pub provenance: Provenance,
    /// In its arguments, and so perhaps in those of its programs.
    pub secrets: Secrets,
    pub inferred_denials: Vec<Denial>,
    /// Of a host's command, until the kernel has recognised it: the calls that it may have been sealed to.
    pub stand_ins: Option<HashSet<CallId>>,
    pub agent: AgentId,
    /// Where it may go, besides where its session may.
    pub grants: Vec<Grant>,
    /// None for one that no model asked for.
    pub attempt: Option<Attempt>,
    /// What its host is asking the user about. That it runs is the answer.
    pub asked: Vec<Question>,
    /// A host runs it as a command, and not in its own threads.
    pub is_command: bool,
    id: CallId,
}

impl LiveCall {
    pub fn new(record: CallRecord, token: Option<Token>, entry: &Call) -> Self {
        let (open, role) = (entry.flags & Call::CLOSED == 0, entry.flags & (SERVER | Call::HOSTED));
        let Call { id, agent, tool: known_as, provenance, .. } = *entry;
        Self {
            record,
            token,
            open,
            since: Instant::now(),
            role,
            known_as,
            provenance,
            inferred_denials: Vec::new(),
            secrets: Secrets::default(),
            stand_ins: None,
            agent,
            grants: Vec::new(),
            attempt: None,
            asked: Vec::new(),
            is_command: false,
            id,
        }
    }
}

/// A process with open calls.
struct Owner {
    process: Process,
    open: Vec<CallId>,
}

#[derive(Default)]
pub struct LiveCalls {
    pub calls: HashMap<CallId, LiveCall>,
    pub ids: CallIds,
    owners: HashMap<u32, Owner>,
    watchers: HashMap<u32, Vec<Watcher>>,
    /// How many each user has, so that one cannot fill the table for all.
    by_user: HashMap<u32, usize>,
    /// The calls that tool servers are sealed to, each with its owner.
    relays: BTreeSet<(u32, u64)>,
}

/// Ids need to be distinct, not secret: the kernel and the daemon check who uses one.
pub fn random() -> u64 {
    RandomState::new().hash_one(()).max(1)
}

/// Counts up from a random place in the high bits, so that calls that follow each other share pages of the store's
/// indexes. The low bits are random, so that a mistyped id is no other call's.
pub struct CallIds(u64);

impl Default for CallIds {
    fn default() -> Self {
        Self(random())
    }
}

impl CallIds {
    const RANDOM_BITS: u32 = 24;

    pub fn next(&mut self) -> CallId {
        self.0 = self.0.wrapping_add(1);
        CallId((self.0 << Self::RANDOM_BITS | random() >> (u64::BITS - Self::RANDOM_BITS)).max(1))
    }
}

impl LiveCalls {
    pub fn check_room(&self, uid: u32) -> Result<(), Failure> {
        if self.by_user.get(&uid).is_some_and(|&count| count >= MAX_CALLS_PER_USER) {
            return Err(Code::Limit.because(format!("this user has {MAX_CALLS_PER_USER} live calls; end some")));
        }
        Ok(())
    }

    pub fn open_calls_of(&self, pid: u32) -> impl Iterator<Item = &LiveCall> {
        self.owners.get(&pid).into_iter().flat_map(|owner| &owner.open).filter_map(|id| self.calls.get(id))
    }

    pub fn relays_for(&self, pid: u32) -> bool {
        self.relays.range((pid, 0)..=(pid, u64::MAX)).next().is_some()
    }

    pub fn free_token(maps: &Maps) -> Token {
        let span = u64::from(Token::END - Token::FIRST);
        let draw = || Token(Token::FIRST + u32::try_from(random() % span).unwrap_or(0));
        std::iter::repeat_with(draw).find(|&token| maps.calls.get(token).is_none()).unwrap_or(Token::UNKNOWN)
    }

    pub fn insert(&mut self, mut call: LiveCall) {
        let (id, pid) = (call.id, call.record.owner);
        self.relays.extend((call.role == SERVER).then_some((pid, id.0)));
        if call.open && !self.owners.contains_key(&pid) {
            self.owners.extend(Process::open(pid).ok().map(|process| (pid, Owner { process, open: Vec::new() })));
        }
        match self.owners.get_mut(&pid) {
            Some(owner) if call.open => owner.open.push(id),
            _ => call.open = false,
        }
        *self.by_user.entry(call.record.session.uid).or_default() += 1;
        self.calls.insert(id, call);
    }

    fn remove(&mut self, id: CallId) {
        let Some(call) = self.calls.remove(&id) else { return };
        self.relays.remove(&(call.record.owner, id.0));
        self.by_user.entry(call.record.session.uid).and_modify(|count| *count -= 1);
    }

    /// Tells the kernel which calls the process's unbound threads may be serving.
    pub fn publish(&self, maps: &mut Maps, pid: u32) -> Result<()> {
        let mut listed = OpenCalls::zeroed();
        let open = self.owners.get(&pid).into_iter().flat_map(|owner| &owner.open);
        let tokens = open.filter_map(|id| self.calls.get(id).filter(|call| call.role & Call::HOSTED == 0)?.token);
        // One too many says all that the probes need. To count on would make each call cost more than the last.
        for token in tokens.take(MAX_OPEN_CALLS + 1) {
            if let Some(slot) = listed.tokens.get_mut(listed.count as usize) {
                *slot = token;
            }
            listed.count += 1;
        }
        if listed.count == 0 {
            maps.open_calls.remove(pid);
            return Ok(());
        }
        maps.open_calls.insert(pid, listed)
    }

    pub fn watch(&mut self, pid: u32, watcher: Watcher) {
        let watchers = self.watchers.entry(pid).or_default();
        if !watchers.iter().any(|known| known.same_channel(&watcher)) {
            watchers.push(watcher.clone());
            let open = self.owners.get(&pid).into_iter().flat_map(|owner| &owner.open);
            open.for_each(|&id| self.tell(id, &watcher));
        }
    }

    pub fn announce_kill(&self, id: CallId) {
        let watchers = self.calls.get(&id).and_then(|call| self.watchers.get(&call.record.owner));
        watchers.into_iter().flatten().for_each(|watcher| self.tell(id, watcher));
    }

    fn tell(&self, id: CallId, watcher: &Watcher) {
        if let Some((rule, reason)) =
            self.calls.get(&id).filter(|call| call.open).and_then(|call| call.record.killed.clone())
        {
            // A watcher that has gone is dropped at the next tick.
            let _ = watcher.send(Notice::Killed { call: call_name(id), rule, reason });
        }
    }
}

impl Daemon {
    /// Brings a live call's record up to date with the kernel, and returns its entry there.
    pub(super) fn sync_call(&mut self, id: CallId) -> Option<Call> {
        let call = self.live.calls.get(&id)?;
        let entry = self.kernel.as_ref().zip(call.token).and_then(|(kernel, token)| kernel.maps.calls.get(token));
        let mut record = call.record.clone();
        if let Some(entry) = &entry {
            record.labels.extend(self.bits.labels_of(entry.provenance.labels));
            record.gained.extend(self.bits.labels_of(entry.gained));
        }
        let newly_killed = record.killed.is_none() && {
            record.killed = self.cause_of_death(id, &record, entry.as_ref());
            record.killed.is_some()
        };
        let call = self.live.calls.get_mut(&id)?;
        if call.record != record {
            report("store a call", self.store.save_call(id, &record));
            call.record = record;
        }
        if newly_killed {
            self.live.announce_kill(id);
        }
        entry
    }

    pub(super) fn close_call(&mut self, id: CallId) -> Result<()> {
        let Some(call) = self.live.calls.get_mut(&id) else { return Ok(()) };
        let (pid, token) = (call.record.owner, call.token);
        let was_open = std::mem::take(&mut call.open);
        if let Some(owner) = self.live.owners.get_mut(&pid) {
            owner.open.retain(|&open| open != id);
        }
        if let Some((kernel, token)) = self.kernel.as_mut().zip(token) {
            // What outlives a proxy must not serve the calls of whoever gets its id next.
            let orphaned = kernel.maps.tasks.get(pid).is_none();
            if orphaned {
                self.live.relays.remove(&(pid, id.0));
            }
            kernel.maps.control.change_flags(token, Call::CLOSED, if orphaned { Call::RELAYED } else { 0 })?;
            self.live.publish(&mut kernel.maps, pid)?;
        }
        if self.sync_call(id).is_none_or(|entry| entry.sealed == 0) {
            self.forget_call(id);
        }
        if was_open {
            report("store the end of a call", self.store.defer(|| self.store.end_call(id, Some(Timestamp::now()))));
        }
        Ok(())
    }

    pub(super) fn forget_call(&mut self, id: CallId) {
        self.settle_call(id);
        if let Some((kernel, token)) = self.kernel.as_mut().zip(self.live.calls.get(&id).and_then(|call| call.token)) {
            kernel.maps.calls.remove(token);
            kernel.grants.remove(Scope::of_call(id));
        }
        let host =
            self.live.calls.get(&id).filter(|call| call.role == Call::HOSTED).map(|it| (it.record.owner, it.agent));
        self.live.remove(id);
        host.into_iter().for_each(|(pid, agent)| report("take back a call's grants", self.publish_host(pid, agent)));
    }

    /// Closes the calls of processes that have ended, and forgets closed calls that have no process left.
    pub(super) fn expire_calls(&mut self) {
        self.live.owners.retain(|_, owner| !owner.open.is_empty() && !owner.process.has_ended());
        self.live.watchers.retain(|_, watchers| {
            watchers.retain(|watcher| !watcher.is_closed());
            !watchers.is_empty()
        });
        let over = |call: &LiveCall| !call.open || !self.live.owners.contains_key(&call.record.owner);
        let expired: Vec<_> = self.live.calls.iter().filter(|(_, call)| over(call)).map(|(&id, _)| id).collect();
        expired.into_iter().for_each(|id| report("close a call", self.close_call(id)));
    }

    /// Picks up the calls that an earlier daemon left in the kernel.
    pub(super) fn take_over_calls(&mut self) -> Result<()> {
        let Some(kernel) = &mut self.kernel else { return Ok(()) };
        for (token, entry) in kernel.maps.calls.entries() {
            match self.store.call(entry.id)? {
                Some(record) => {
                    let owned = kernel.maps.tasks.get(entry.owner).is_some_and(|task| task.agent == entry.agent);
                    let call = LiveCall::new(record, Some(token), &entry);
                    self.live.insert(LiveCall { open: call.open && owned, ..call });
                }
                // It was never acknowledged.
                None => kernel.maps.calls.remove(token),
            }
        }
        Ok(())
    }
}
