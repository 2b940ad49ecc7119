//! Holds each agent to its share of the task table and of the ring, so that one cannot crowd out the others.

use aya_ebpf::bindings::{BPF_RB_AVAIL_DATA, BPF_RB_RING_SIZE};
use aya_ebpf::helpers::generated::{bpf_ktime_get_boot_ns, bpf_ringbuf_query};
use sinkwatch_common::repeat::opaque;
use sinkwatch_common::state::{AgentId, Share};

use crate::atomic;
use crate::maps::{EVENTS, SHARES, entry};
use crate::workspace::{Workspace, routine};

/// An agent floods the ring if it adds more events of one sort in a second, while the ring is over half full.
const FLOOD: u64 = 1024;

/// Takes `threads` places from an agent's share, and returns whether any were free. It has a frame of its own because
/// the hook on exec has no stack to spare.
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn shares_take(agent: u64, threads: i64) -> u32 {
    let had_room = |share: &mut Share| atomic::add(&mut share.free_tasks, -threads).cast_signed() > 0;
    opaque(entry(SHARES.get_ptr_mut(AgentId(agent))).is_none_or(had_room).into()) as u32
}

/// Counts a thread in, even if this says that there is no room for it.
#[inline(always)]
pub fn add_thread(agent: AgentId) -> bool {
    shares_take(agent.0, 1) != 0
}

#[inline(always)]
pub fn remove_thread(agent: AgentId) {
    shares_take(agent.0, -1);
}

#[inline(always)]
pub fn ask_ring(what: u32) -> u64 {
    // SAFETY: the pointer is that of a ring buffer map.
    unsafe { bpf_ringbuf_query((&raw const EVENTS).cast_mut().cast(), what.into()) }
}

/// Counts an event. Two CPUs may both start a new second, which forgets a few.
#[inline(always)]
fn floods(agent: AgentId, violation: bool) -> bool {
    let Some(share) = entry(SHARES.get_ptr_mut(agent)) else { return false };
    // SAFETY: the helper takes nothing and returns a number.
    let second = unsafe { bpf_ktime_get_boot_ns() } >> 30;
    if share.second != second {
        (share.second, share.allowed, share.violations) = (second, 0, 0);
    }
    if violation { atomic::add(&mut share.violations, 1) >= FLOOD } else { atomic::add(&mut share.allowed, 1) >= FLOOD }
}

routine! {
    /// Whether what is left of the ring is kept for events that matter more than the actor's: a violation more than an
    /// allowed operation, and either more from a quiet agent than from one that floods.
    pub fn must_give_way / shares_give_way (mut work, violation: bool) -> bool, else false; {
        let (used, eighth) = (ask_ring(BPF_RB_AVAIL_DATA), ask_ring(BPF_RB_RING_SIZE) / 8);
        used > 4 * eighth
            && match (violation, floods(work.actor.task.agent, violation)) {
                (false, true) => true,
                (false, false) => used > 6 * eighth,
                (true, true) => used > 7 * eighth,
                (true, false) => false,
            }
    }
}
