//! Works out which calls a thread may be serving, and what they add up to.

use sinkwatch_common::labels::{LabelSet, Provenance};
use sinkwatch_common::repeat::{Flow, repeat, within};
use sinkwatch_common::state::{Call, CallId, MAX_OPEN_CALLS, OpenCalls, Task, Token};

use crate::atomic;
use crate::kernel::{Space, Thread, copy};
use crate::maps::{CALLS, OPEN_CALLS, entry};
use crate::workspace::{Workspace, routine};

#[repr(C)]
pub struct Actor {
    pub task: Task,
    pub tid: u32,
    /// The rest is filled in by [`survey`]. This is nonzero if the calls were inferred.
    pub inferred: u32,
    /// Nonzero if it is sealed to one call and at work on others, as a tool server is.
    pub lent: u64,
    /// What applies to the thread whichever call it serves.
    pub extra: Provenance,
    /// The unions over its calls.
    pub provenance: Provenance,
    pub latches: u64,
    /// Its call's id if there is just one, and otherwise a number that stands for the set.
    pub ids: u64,
    /// The bits that are set in any, and in all, of its calls' `tool_hash`. They are equal if there is one tool.
    pub tool_hashes: [u32; 2],
    pub calls: OpenCalls,
}

impl Actor {
    #[inline(always)]
    pub fn each_call(&self, mut visit: impl FnMut(&mut Call)) {
        let calls = &self.calls;
        repeat(calls.count, move |index| {
            if let Some(call) = entry(CALLS.get_ptr_mut(calls.token(index))) {
                visit(call);
            }
            Flow::Continue
        });
    }

    #[inline(always)]
    pub fn sole_call(&self) -> CallId {
        CallId(if self.calls.count == 1 { self.ids } else { 0 })
    }

    /// Whether its calls' latches reach it by signal or cgroup. If not, its operations are refused instead.
    #[inline(always)]
    pub fn is_swept(&self) -> bool {
        self.task.is_sealed() && self.lent == 0
    }

    /// Whether it is a runtime that sets a container up. One that restores a checkpoint changes its program with no exec.
    #[inline(always)]
    pub fn is_starting(&self) -> bool {
        self.task.flags & Task::STARTING != 0
            && Thread(self.task.address).program().path().dentry.0 == self.task.program[1]
    }

    /// Whether the process may be signalled: it is not the agent at work on a call.
    #[inline(always)]
    pub fn is_expendable(&self) -> bool {
        self.task.is_sealed() || self.calls.count == 0
    }
}

pub trait Tokens {
    fn token(&self, index: u32) -> Token;
}

impl Tokens for OpenCalls {
    #[inline(always)]
    fn token(&self, index: u32) -> Token {
        self.tokens[within::<MAX_OPEN_CALLS>(index)]
    }
}

const EVERYTHING: Provenance = Provenance { labels: LabelSet(u64::MAX), after: LabelSet(u64::MAX) };

/// Makes the open calls of process `pid` the actor's. False if it has none.
#[inline(always)]
fn list_open_calls(actor: &mut Actor, pid: u32, room: usize) -> bool {
    let Some(open) = entry(OPEN_CALLS.get_ptr_mut(pid)) else { return false };
    let calls = &mut actor.calls;
    calls.count = open.count.min(room as u32);
    let bytes = bytemuck::bytes_of_mut(&mut calls.tokens);
    copy(Space::Kernel, open.tokens.as_ptr() as u64, u64::from(calls.count) * 4, bytes);
    if open.count > calls.count {
        actor.extra = EVERYTHING;
    }
    true
}

#[inline(always)]
fn begin_unions(actor: &mut Actor) {
    (actor.provenance, actor.latches, actor.ids, actor.tool_hashes) = (actor.extra, 0, 0, [0, u32::MAX]);
}

#[inline(always)]
fn add_to_unions(actor: &mut Actor, call: &Call) {
    actor.provenance = actor.provenance | call.provenance;
    actor.latches |= call.flags & (Call::KILLED | Call::FROZEN);
    actor.tool_hashes = [actor.tool_hashes[0] | call.tool_hash, actor.tool_hashes[1] & call.tool_hash];
    actor.ids = actor.ids.wrapping_add(call.id.0);
}

/// Fills in the unions over the actor's calls.
#[inline(always)]
pub fn add_up(actor: &mut Actor) {
    begin_unions(actor);
    repeat(actor.calls.count, move |index| {
        if let Some(call) = entry(CALLS.get_ptr_mut(actor.calls.token(index))) {
            add_to_unions(actor, call);
        }
        Flow::Continue
    });
}

routine! {
    /// Returns whether the thread serves any call.
    pub fn survey / actor_survey (mut work) -> bool, else false; {
        const RELAYING: u64 = Call::RELAYED | Call::CLOSED;
        let actor = &mut work.actor;
        let Task { call: token, flags, pid, .. } = actor.task;
        let sealed = flags & Task::SEALED != 0;
        (actor.extra, actor.calls.count, actor.lent) = (actor.task.extra, 0, 0);
        actor.inferred = u32::from(flags & Task::INFERRED != 0);

        match if token.is_call() { entry(CALLS.get_ptr_mut(token)) } else { None } {
            Some(call) if sealed && call.flags & (RELAYING | Call::KILLED) == RELAYING => {
                actor.lent = list_open_calls(actor, call.owner, MAX_OPEN_CALLS - 1).into();
                if actor.lent != 0 && call.flags & Call::STANDING != 0 {
                    actor.extra = actor.extra | call.provenance;
                } else {
                    actor.calls.tokens[within::<MAX_OPEN_CALLS>(actor.calls.count)] = token;
                    actor.calls.count += 1;
                }
                actor.inferred |= u32::from(actor.calls.count > 1);
            }
            Some(call) if sealed || call.flags & Call::CLOSED == 0 => {
                (actor.calls.count, actor.calls.tokens[0]) = (1, token);
                begin_unions(actor);
                add_to_unions(actor, call);
                return true;
            }
            _ if sealed => actor.extra = EVERYTHING,
            _ if token != Token::OUTSIDE => actor.inferred |= u32::from(list_open_calls(actor, pid, MAX_OPEN_CALLS)),
            _ => {}
        }
        add_up(actor);
        actor.calls.count != 0
    }
}

#[inline(always)]
pub fn gain(actor: &mut Actor, labels: LabelSet) {
    if actor.calls.count != 0 {
        actor.provenance.labels |= labels;
        actor.each_call(move |call| {
            atomic::or(&mut call.provenance.labels.0, labels.0);
            atomic::or(&mut call.gained.0, labels.0);
        });
    }
}
