//! Follows enrolled threads through fork, exec and exit.

use aya_ebpf::macros::raw_tracepoint;
use aya_ebpf::programs::RawTracePointContext;
use aya_log_ebpf::warn;
use sinkwatch_common::control::Stage;
use sinkwatch_common::state::{Call, Task, Token};

use super::{if_enrolled, signal};
use crate::judge::actor::{Actor, Tokens, survey};
use crate::judge::announced::survey_child;
use crate::judge::exec::judge_exec;
use crate::judge::startup::note_startup;
use crate::kernel::{Execution, Thread, current_ids};
use crate::maps::{CALLS, FIRST_ARGUMENTS, HOOKED, INTERRUPTED, OPEN_CALLS, OVERFLOWED, SCRIPTS, TASKS, entry};
use crate::workspace::borrow;
use crate::{atomic, tasks};

/// Binds a process for life to the last of the actor's calls, with the labels of them all.
#[inline(always)]
fn seal_as(task: &mut Task, actor: &Actor) {
    task.call = actor.calls.token(actor.calls.count - 1);
    task.flags |= Task::SEALED | (u64::from(actor.inferred) * Task::INFERRED);
    task.extra = if actor.calls.count > 1 { actor.provenance } else { actor.extra };
    if actor.tool_hashes[0] != actor.tool_hashes[1] {
        task.flags |= Task::AMBIGUOUS;
    }
    // The sweep that froze the call's processes is over, and would miss this one.
    if actor.latches != 0 {
        task.flags |= Task::DOOMED;
    }
}

/// Binds a new process to the call that its maker was serving, if any. False if that cannot be found out.
#[inline(always)]
fn seal_child(task: &mut Task) -> bool {
    const SERVER: u64 = Call::RELAYED | Call::STANDING;
    if task.is_sealed() && entry(CALLS.get_ptr_mut(task.call)).is_none_or(|call| call.flags & SERVER != SERVER) {
        return true;
    }
    borrow(|work| {
        work.actor.task = *task;
        if !survey(work) {
            task.call = Token::UNKNOWN;
        } else if !work.actor.is_swept() {
            seal_as(task, &work.actor);
        }
    })
    .is_some()
}

/// Likewise for a new program in a process that is not sealed yet.
#[inline(always)]
fn seal_program(task: &mut Task, execution: Execution) -> bool {
    borrow(|work| {
        work.actor.task = *task;
        work.target.path = execution.file().path();
        task.call = Token::UNKNOWN;
        if survey(work) || survey_child(work) {
            seal_as(task, &work.actor);
        }
    })
    .is_some()
}

/// Unlike `sched_process_fork`, this also sees the workers that io_uring makes.
#[raw_tracepoint(tracepoint = "task_newtask")]
pub fn task_newtask(context: RawTracePointContext) -> i32 {
    const CLONE_THREAD: u64 = 0x1_0000;
    let Some(mut task) = tasks::current() else { return 0 };
    let child = Thread(context.arg(0));
    if task.flags & Task::UNTRACKED != 0 {
        return 0;
    }
    if context.arg::<u64>(1) & CLONE_THREAD == 0 {
        if !seal_child(&mut task) {
            tasks::lose(task.agent);
            return 0;
        }
    } else if !task.is_sealed() {
        // It may join a pool, and serve other calls than its maker's.
        task.call = Token::UNKNOWN;
    }
    (task.address, task.pid) = (child.0, child.pid());
    let tid = child.tid();
    // Once is enough: a fork storm would drown the daemon's log.
    let warned = OVERFLOWED.get_ptr(&task.agent).is_some();
    if !tasks::insert(tid, &task) && !warned {
        warn!(&context, "an agent has no room in the task table for thread {}: what does not fit is killed", tid);
    }
    0
}

/// The program is loaded and has not run yet. Its path and arguments can no longer change, so this is the last word.
#[raw_tracepoint(tracepoint = "sched_process_exec")]
pub fn sched_process_exec(context: RawTracePointContext) -> i32 {
    let (pid, old_tid) = (current_ids().0, context.arg::<u32>(1));
    if let Some(mut task) = entry(TASKS.get_ptr_mut(old_tid)).map(|task| *task) {
        let was_sealed = task.is_sealed();
        if !was_sealed && !seal_program(&mut task, Execution(context.arg(2))) {
            task.flags |= Task::DOOMED;
        }
        // A thread that is not the leader takes the leader's id.
        if old_tid != pid || !was_sealed {
            task.address = Thread::current().0;
            tasks::replace(pid, &task);
            if old_tid != pid {
                tasks::remove(old_tid);
            }
        }
        // Calls that the old image had open mean nothing to the new one.
        let _ = OPEN_CALLS.remove(pid);
    }
    signal(if_enrolled(|tables, work| {
        let execution = Execution(context.arg(2));
        if old_tid != pid
            && let Some(script) = entry(SCRIPTS.get_ptr_mut(old_tid))
        {
            // An LRU map makes room.
            let _ = SCRIPTS.insert(pid, &*script, 0);
        }
        work.target.set(execution.file().path());
        work.arguments.set_strings(Thread::current().arguments());
        let outcome = judge_exec(tables, work, Stage::After, execution.is_interpreter());
        note_startup(tables, work);
        outcome
    }));
    if let Some(task) = entry(TASKS.get_ptr_mut(pid)) {
        task.program = Execution(context.arg(2)).file().path().addresses();
        atomic::and(&mut task.flags, !Task::STARTING);
    }
    0
}

#[raw_tracepoint(tracepoint = "sched_process_exit")]
pub fn sched_process_exit(_context: RawTracePointContext) -> i32 {
    let (pid, tid) = current_ids();
    if TASKS.get_ptr(tid).is_some() {
        let _ = INTERRUPTED.remove(tid);
    }
    if tid != pid {
        tasks::remove(tid);
    }
    // The leader's entry stands for the process, so it stays until the last thread goes.
    if TASKS.get_ptr(pid).is_some() && Thread::current().process_is_over() {
        tasks::remove(pid);
        let _ = OPEN_CALLS.remove(pid);
        let _ = HOOKED.remove(pid);
        let _ = FIRST_ARGUMENTS.remove(pid);
    }
    0
}
