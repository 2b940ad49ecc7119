//! Works out which calls a thread may be serving, and what they add up to.

use sinkwatch_common::labels::{LabelSet, Provenance};
use sinkwatch_common::repeat::{Flow, repeat, within};
use sinkwatch_common::state::{Call, CallId, MAX_OPEN_CALLS, OpenCalls, Task, Token};

use crate::atomic;
use crate::kernel::{Space, copy};
use crate::maps::{CALLS, OPEN_CALLS, entry};
use crate::workspace::{Workspace, routine};

#[repr(C)]
pub struct Actor {
    pub task: Task,
    pub tid: u32,
    /// The rest is filled in by [`survey`]. This is nonzero if the calls were inferred.
    pub inferred: u32,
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

routine! {
    /// Returns whether the thread serves any call.
    pub fn survey / actor_survey (mut work) -> bool, else false; {
        let Actor { task, inferred, extra, provenance, latches, ids, tool_hashes, calls, .. } = &mut work.actor;
        (*extra, *latches, *ids, calls.count) = (task.extra, 0, 0, 0);
        *inferred = u32::from(task.flags & Task::INFERRED != 0);

        let bound = if task.call.is_call() { entry(CALLS.get_ptr_mut(task.call)) } else { None };
        if bound.is_some_and(|call| task.is_sealed() || call.flags & Call::CLOSED == 0) {
            (calls.count, calls.tokens[0]) = (1, task.call);
        } else if task.is_sealed() {
            *extra = EVERYTHING;
        } else if task.call != Token::OUTSIDE
            && let Some(open) = entry(OPEN_CALLS.get_ptr_mut(task.pid))
        {
            // SAFETY: tokens are plain numbers, so their memory can be written as bytes.
            let bytes = unsafe { &mut *(&raw mut calls.tokens).cast::<[u8; MAX_OPEN_CALLS * size_of::<Token>()]>() };
            calls.count = open.count.min(MAX_OPEN_CALLS as u32);
            copy(Space::Kernel, open.tokens.as_ptr() as u64, u64::from(calls.count) * 4, bytes);
            *inferred = 1;
            if open.count > calls.count {
                *extra = EVERYTHING;
            }
        }

        (*provenance, *tool_hashes) = (*extra, [0, u32::MAX]);
        let calls = &*calls;
        repeat(calls.count, move |index| {
            if let Some(call) = entry(CALLS.get_ptr_mut(calls.token(index))) {
                *provenance = *provenance | call.provenance;
                *latches |= call.flags & (Call::KILLED | Call::FROZEN);
                *tool_hashes = [tool_hashes[0] | call.tool_hash, tool_hashes[1] & call.tool_hash];
                *ids = ids.wrapping_add(call.id.0);
            }
            Flow::Continue
        });
        calls.count != 0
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
