//! Tells a call that a signal interrupted in the seccomp filter from one that had begun: only the second passes the
//! tracepoint on entry. See `sinkwatch_common::interrupted`.

use sinkwatch_common::interrupted::{Interrupted, Interruptions};
use sinkwatch_common::state::Task;
use sinkwatch_common::syscall::{Arch, Syscall};

use super::syscall::{executes, in_either_abi};
use crate::atomic;
use crate::kernel::{Registers, arch, current_abi, current_ids, is_filtered};
use crate::maps::{INTERRUPTED, TASKS, entry};

const EINTR: i64 = 4;
const ERESTARTSYS: i64 = 512;
const ERESTART_RESTARTBLOCK: i64 = 516;

#[inline(always)]
pub fn enter(number: u32) {
    if !is_filtered() {
        return;
    }
    let abi = current_abi();
    // A return from a handler that gets past the filter leaves with no number, so `leave` could not clear the flag.
    if Syscall::can_wait(abi, number)
        && !(Syscall::RtSigreturn.is(abi, number) || Syscall::Sigreturn.is(abi, number))
        && let Some(task) = entry(TASKS.get_ptr_mut(current_ids().1))
    {
        atomic::or(&mut task.flags, Task::PAST_FILTER);
    }
}

#[inline(always)]
pub fn leave(registers: Registers, number: u32, result: i64) {
    if !is_filtered() {
        return;
    }
    let can_wait = Syscall::can_wait(current_abi(), number);
    let is_interrupted = result == -EINTR || (-ERESTART_RESTARTBLOCK..=-ERESTARTSYS).contains(&result);
    // On Arm an exec leaves with its own number, but in the ABI of the new program.
    let may_have_changed_abi = arch() == Arch::Arm64 && in_either_abi(executes, number);
    if (can_wait || is_interrupted || may_have_changed_abi)
        && let Some(task) = entry(TASKS.get_ptr_mut(current_ids().1))
    {
        let never_ran = can_wait && result == -ERESTARTSYS && task.flags & Task::PAST_FILTER == 0;
        atomic::and(&mut task.flags, !Task::PAST_FILTER);
        if is_interrupted {
            interruptions_note(registers.0, never_ran.into());
        }
    }
}

/// Whatever was noted at this place on the stack is outdated, so a real EINTR is never taken for one of ours.
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn interruptions_note(registers: u64, never_ran: u32) -> u32 {
    let (registers, tid) = (Registers(registers), current_ids().1);
    let stack = registers.stack(current_abi());
    let mut calls = entry(INTERRUPTED.get_ptr_mut(tid)).map_or(Interruptions::default(), |calls| *calls);
    calls.iter_mut().filter(|call| call.stack == stack).for_each(|call| call.stack = 0);
    if never_ran != 0 {
        let mut moving = Interrupted { stack, resume: registers.instruction(), overwritten: registers.overwritten() };
        for call in &mut calls {
            if moving.stack != 0 {
                core::mem::swap(call, &mut moving);
            }
        }
    }
    // An LRU map makes room, and there may be nothing to remove.
    let is_empty = calls.iter().all(|call| call.stack == 0);
    u32::from(if is_empty { INTERRUPTED.remove(tid).is_ok() } else { INTERRUPTED.insert(tid, &calls, 0).is_ok() })
}
