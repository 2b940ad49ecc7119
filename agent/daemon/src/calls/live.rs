//! The calls that are open, or whose processes live on.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Instant;

use anyhow::Result;
use bytemuck::Zeroable;
use sinkwatch_api::protocol::{Code, Decision, Denial, Failure, Notice};
use sinkwatch_api::record::{CallRecord, call_name};
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::state::{AgentId, Call, CallId, MAX_CALLS, MAX_OPEN_CALLS, OpenCalls, Token};
use sinkwatch_common::text::Name;
use sinkwatch_engine::destinations::{Grant, Question};
use sinkwatch_engine::mask::Secrets;
use sinkwatch_gate::call::{CallIds, random};
use sinkwatch_gate::refusals::Attempt;
use sinkwatch_host::process::Process;
use sinkwatch_kernel::maps::Maps;
use tokio::sync::mpsc::UnboundedSender;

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
    /// Its model may have read text that its session lacks.
    pub has_unseen_text: bool,
    /// The tool's name and the provenance that it was entered with.
    pub known_as: Name,
    pub provenance: Provenance,
    /// In its arguments, and so perhaps in those of its programs.
    pub secrets: Secrets,
    pub inferred_denials: Vec<Denial>,
    /// Of a host's command, until the kernel has recognised it: the calls that it may have been sealed to.
    pub ambiguous_calls: Option<HashSet<CallId>>,
    pub agent: AgentId,
    /// Where it may go, besides where its session may.
    pub grants: Vec<Grant>,
    /// None for one that no model asked for.
    pub attempt: Option<Attempt>,
    /// What its host is asking the user about. That it runs is the answer.
    pub asked: Vec<Question>,
    /// A host runs it as a command, and not in its own threads.
    pub is_command: bool,
    /// Kept if it has a key, for when it is sent again.
    pub decision: Option<Decision>,
    pub was_resent: bool,
    pub was_confirmed_again: bool,
    pub id: CallId,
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
            has_unseen_text: role != 0,
            known_as,
            provenance,
            inferred_denials: Vec::new(),
            secrets: Secrets::default(),
            ambiguous_calls: None,
            agent,
            grants: Vec::new(),
            attempt: None,
            asked: Vec::new(),
            is_command: false,
            decision: None,
            was_resent: false,
            was_confirmed_again: false,
            id,
        }
    }
}

/// A process with open calls.
pub(super) struct Owner {
    process: Process,
    pub open: Vec<CallId>,
}

#[derive(Default)]
pub struct LiveCalls {
    pub calls: HashMap<CallId, LiveCall>,
    pub ids: CallIds,
    pub(super) owners: HashMap<u32, Owner>,
    watchers: HashMap<u32, Vec<Watcher>>,
    /// How many each user has, so that one cannot fill the table for all.
    by_user: HashMap<u32, usize>,
    /// The calls that tool servers are sealed to, each with its owner.
    pub(super) relays: BTreeSet<(u32, u64)>,
}

impl LiveCalls {
    pub fn check_room(&self, uid: u32) -> Result<(), Failure> {
        if self.by_user.get(&uid).is_some_and(|&count| count >= MAX_CALLS_PER_USER) {
            return Err(Code::Limit.because(format!("this user has {MAX_CALLS_PER_USER} live calls; end some")));
        }
        Ok(())
    }

    pub fn get(&self, id: CallId) -> Option<&LiveCall> {
        self.calls.get(&id)
    }

    pub fn change(&mut self, id: CallId, change: impl FnOnce(&mut LiveCall)) {
        self.calls.entry(id).and_modify(change);
    }

    /// Those that are closed, or whose owner has ended.
    pub(super) fn over(&mut self) -> Vec<CallId> {
        self.owners.retain(|_, owner| !owner.open.is_empty() && !owner.process.has_ended());
        self.watchers.retain(|_, watchers| {
            watchers.retain(|watcher| !watcher.is_closed());
            !watchers.is_empty()
        });
        let is_over = |call: &LiveCall| !call.open || !self.owners.contains_key(&call.record.owner);
        self.calls.iter().filter(|(_, call)| is_over(call)).map(|(&id, _)| id).collect()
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

    pub(super) fn remove(&mut self, id: CallId) {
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
        Ok(maps.open_calls.insert(pid, listed)?)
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
