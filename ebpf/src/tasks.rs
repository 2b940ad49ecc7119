//! The filter that every hook starts with: is this thread enrolled, and as what?

use aya_ebpf::bindings::BPF_NOEXIST;
use aya_ebpf::helpers::generated::bpf_get_current_ancestor_cgroup_id;
use sinkwatch_common::event::Fault;
use sinkwatch_common::repeat::opaque;
use sinkwatch_common::state::{Agent, AgentId, Call, MAX_CGROUP_LEVEL, Task, Token};

use crate::kernel::{Thread, current_ids};
use crate::maps::{AGENT_LEVELS, AGENTS, CALLS, OVERFLOWED, TASKS, count, entry};
use crate::workspace::{Workspace, routine};
use crate::{atomic, shares};

/// None if the current thread is not enrolled. Otherwise its entry, if it has one yet.
#[inline(always)]
pub fn enrolled() -> Option<Option<&'static Task>> {
    let known = entry(TASKS.get_ptr_mut(current_ids().1)).map(|task| &*task);
    (known.is_some() || tasks_current_agent() != 0).then_some(known)
}

routine! {
    fn act_as_stranger / tasks_act (mut work) -> bool, else false; {
        current().map(|task| work.actor.task = task).is_some()
    }
}

/// Makes the current thread the actor. False if it is no longer enrolled.
#[inline(always)]
pub fn act_as_current(work: &mut Workspace, known: Option<&Task>) -> bool {
    match known {
        Some(task) => work.actor.task = *task,
        None if act_as_stranger(work) => {}
        None => return false,
    }
    (work.actor.tid, work.actor.task.address) = (current_ids().1, Thread::current().0);
    true
}

/// The current thread's standing, for hooks that need no more.
#[derive(Clone, Copy, PartialEq)]
#[repr(u32)]
pub enum Presence {
    Outsider,
    Enrolled,
    /// Its process should be dead by now.
    Condemned,
}

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn tasks_presence() -> u32 {
    let presence = |task| if is_condemned(&task) { Presence::Condemned } else { Presence::Enrolled };
    opaque(current().map_or(Presence::Outsider, presence) as u64) as u32
}

/// Also enters the thread in the table if it is a stranger.
#[inline(always)]
pub fn presence() -> Presence {
    match tasks_presence() {
        0 => Presence::Outsider,
        1 => Presence::Enrolled,
        _ => Presence::Condemned,
    }
}

/// The current thread, if it is enrolled.
#[inline(always)]
pub fn current() -> Option<Task> {
    let (pid, tid) = current_ids();
    if let Some(task) = entry(TASKS.get_ptr_mut(tid)) {
        return Some(*task);
    }
    let agent = AgentId(tasks_current_agent());
    if agent.0 == 0 {
        return None;
    }
    let mut task = stranger(agent, pid);
    (task.address, task.program) = (Thread::current().0, Thread::current().program().path().addresses());
    // An exiting thread is past the hook that would remove its entry.
    if task.flags & Task::UNTRACKED == 0 && !Thread::current().is_exiting() && !insert(tid, &task) {
        task.flags |= Task::UNTRACKED;
    }
    Some(task)
}

/// A thread that is in an agent's cgroup but not in the table. It was put there from outside, by `run`, `enroll` or a
/// service manager, and so is the agent's own, or by a container's runtime. But once the table has overflowed it could be anything.
#[inline(always)]
pub fn stranger(agent: AgentId, pid: u32) -> Task {
    let own = entry(AGENTS.get_ptr_mut(agent)).map_or(0, |agent| agent.flags);
    let flags = (u64::from(own & Agent::CONTAINER != 0) * Task::CONTAINED)
        | (u64::from(own & Agent::FROM_START != 0) * Task::STARTING);
    let flags = if OVERFLOWED.get_ptr(agent).is_some() { Task::UNTRACKED } else { flags };
    Task { agent, pid, flags, call: Token::UNKNOWN, ..Task::default() }
}

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn tasks_current_agent() -> u64 {
    let Some(&(mut levels)) = AGENT_LEVELS.get(0) else { return 0 };
    for _ in 0..MAX_CGROUP_LEVEL {
        if levels == 0 {
            break;
        }
        // SAFETY: the helper takes and returns numbers.
        let cgroup = unsafe { bpf_get_current_ancestor_cgroup_id((levels & 0xf) as i32) };
        if AGENTS.get_ptr(AgentId(cgroup)).is_some() {
            return cgroup;
        }
        levels >>= 4;
    }
    0
}

/// False if there was no room.
#[inline(always)]
pub fn insert(tid: u32, task: &Task) -> bool {
    if shares::add_thread(task.agent) && TASKS.insert(tid, task, BPF_NOEXIST.into()).is_ok() {
        count_sealed(task, 1);
        return true;
    }
    shares::remove_thread(task.agent);
    // During an upgrade the old and the new program both see each fork.
    let is_there = TASKS.get_ptr(tid).is_some();
    if !is_there {
        lose(task.agent);
    }
    is_there
}

/// In one step: a sealed process that was missing for a moment would pass as a stranger.
#[inline(always)]
pub fn replace(tid: u32, task: &Task) {
    let Some(old) = entry(TASKS.get_ptr_mut(tid)) else {
        insert(tid, task);
        return;
    };
    count_sealed(task, 1);
    count_sealed(old, -1);
    *old = *task;
}

/// Notes that a thread of `agent` is not in the table.
#[inline(always)]
pub fn lose(agent: AgentId) {
    count(Fault::TaskTableFull);
    // It has room for every agent.
    let _ = OVERFLOWED.insert(agent, 1, 0);
}

#[inline(always)]
pub fn remove(tid: u32) {
    let Some(task) = entry(TASKS.get_ptr_mut(tid)).map(|task| *task) else { return };
    if TASKS.remove(tid).is_ok() {
        count_sealed(&task, -1);
        shares::remove_thread(task.agent);
    }
}

#[inline(always)]
fn count_sealed(task: &Task, change: i64) {
    if task.is_sealed()
        && let Some(call) = entry(CALLS.get_ptr_mut(task.call))
    {
        atomic::add(&mut call.sealed, change);
    }
}

#[inline(always)]
fn is_condemned(task: &Task) -> bool {
    task.flags & (Task::DOOMED | Task::UNTRACKED) != 0
        || (task.is_sealed() && entry(CALLS.get_ptr_mut(task.call)).is_some_and(|call| call.flags & Call::KILLED != 0))
}
