//! The filter that every hook starts with: is this thread enrolled, and as what?

use aya_ebpf::bindings::BPF_NOEXIST;
use aya_ebpf::helpers::generated::bpf_get_current_ancestor_cgroup_id;
use aya_log_ebpf::warn;
use sinkwatch_common::event::Fault;
use sinkwatch_common::state::{AgentId, Call, MAX_CGROUP_LEVEL, Task, Token};

use crate::atomic;
use crate::kernel::{Thread, current_ids};
use crate::maps::{AGENT_LEVELS, AGENTS, CALLS, OVERFLOWED, TASKS, count, entry};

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
    task.address = Thread::current().0;
    // An exiting thread is past the hook that would remove its entry.
    if task.flags & Task::UNTRACKED == 0 && !Thread::current().is_exiting() && !insert(tid, &task) {
        task.flags |= Task::UNTRACKED;
    }
    Some(task)
}

/// A thread that is in an agent's cgroup but not in the table. It was put there from outside, by `run`, `enroll` or a
/// service manager, and so is the agent's own. But once the table has overflowed it could be anything.
#[inline(always)]
pub fn stranger(agent: AgentId, pid: u32) -> Task {
    let flags = if OVERFLOWED.get_ptr(agent).is_some() { Task::UNTRACKED } else { 0 };
    Task { agent, pid, flags, call: Token::UNKNOWN, ..Task::default() }
}

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn tasks_current_agent() -> u64 {
    let Some(&levels) = AGENT_LEVELS.get(0) else { return 0 };
    for level in 1..=MAX_CGROUP_LEVEL {
        if levels >> level == 0 {
            break;
        }
        if levels >> level & 1 != 0 {
            // SAFETY: the helper takes and returns numbers.
            let cgroup = unsafe { bpf_get_current_ancestor_cgroup_id(level as i32) };
            if AGENTS.get_ptr(AgentId(cgroup)).is_some() {
                return cgroup;
            }
        }
    }
    0
}

/// False if there was no room.
#[inline(always)]
pub fn insert(tid: u32, task: &Task) -> bool {
    const EEXIST: i32 = 17;
    match TASKS.insert(tid, task, BPF_NOEXIST.into()) {
        Ok(()) => count_sealed(task, 1),
        // During an upgrade the old and the new program both see each fork.
        Err(error) if error == -EEXIST => {}
        Err(_) => {
            lose(task.agent);
            return false;
        }
    }
    true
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
    if OVERFLOWED.insert(agent, 1, BPF_NOEXIST.into()).is_ok() {
        tasks_warn_overflow(agent.0);
    }
}

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn tasks_warn_overflow(agent: u64) -> u64 {
    warn!((), "the task table is full; processes of cgroup {} that are not in it will be killed", agent);
    sinkwatch_common::repeat::opaque(0)
}

#[inline(always)]
pub fn remove(tid: u32) {
    let Some(task) = entry(TASKS.get_ptr_mut(tid)).map(|task| *task) else { return };
    if TASKS.remove(tid).is_ok() {
        count_sealed(&task, -1);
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

/// Whether the thread's process should be dead by now.
#[inline(always)]
pub fn is_condemned(task: &Task) -> bool {
    task.flags & (Task::DOOMED | Task::UNTRACKED) != 0
        || (task.is_sealed() && entry(CALLS.get_ptr_mut(task.call)).is_some_and(|call| call.flags & Call::KILLED != 0))
}
