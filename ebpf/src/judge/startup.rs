//! Notes how a program was started, which decides whether it counts as the one under a rule's `unless`.
//!
//! A process can rewrite its arguments and environment, so they are read once, before its first instruction.

use sinkwatch_common::repeat::{Flow, repeat, within};
use sinkwatch_common::state::{Piece, Task};
use sinkwatch_common::text::{PIECE_MAX, SCRIPT_END, SCRIPT_TAG, Slot, TEXT_MAX};

use super::naming::{name, prepend};
use super::report::mix;
use crate::atomic;
use crate::kernel::{Thread, copy_user_string};
use crate::maps::{FIRST_ARGUMENTS, TASKS, entry};
use crate::workspace::{Workspace, routine};

/// It bounds the time spent with preemption off. A larger environment is taken to load code.
const MAX_VARIABLES: u32 = 4096;

#[repr(C)]
pub struct Startup {
    next: u64,
    /// The sum of the hashes of the variables that load code.
    sum: u64,
    hash: u64,
    spaces: u64,
    argument: Piece,
}

#[inline(always)]
fn loads_code(variable: &[u8]) -> bool {
    let starts = |start: &[u8; 8]| bytemuck::pod_read_unaligned::<u64>(&variable[..8]) == u64::from_ne_bytes(*start);
    // OPENSSL_CONF, OPENSSL_ENGINES and OPENSSL_MODULES.
    let configures_openssl = starts(b"OPENSSL_") && matches!(variable[8], b'C' | b'E' | b'M');
    configures_openssl
        || starts(b"LD_PRELO")
        || starts(b"LD_AUDIT")
        || starts(b"LD_LIBRA")
        || starts(b"GCONV_PA")
        || starts(b"NODE_OPT")
}

routine! {
    /// Takes in the next variable, or the next piece of a long one. False on a fault.
    fn read_variable / startup_variable (mut work) -> bool, else false; {
        let (startup, text) = (&mut work.startup, work.case.text(Slot::Spare));
        let Some(len) = copy_user_string(startup.next, &mut text.bytes[..TEXT_MAX]) else { return false };
        startup.next += u64::from(if len as usize == TEXT_MAX { len - 1 } else { len });
        if len <= 8 || !loads_code(&text.bytes) {
            return true;
        }
        (startup.hash, startup.spaces) = (1, 0);
        let bytes = &text.bytes;
        repeat(len, |index| {
            let byte = bytes[within::<TEXT_MAX>(index)];
            startup.hash = mix(startup.hash, byte.into());
            startup.spaces += u64::from(byte == b' ');
            Flow::Continue
        });
        // `NODE_OPTIONS=--max-old-space-size=…` alone, which many builds set.
        let sizes_memory = bytemuck::pod_read_unaligned::<u64>(&bytes[11..19]) == u64::from_ne_bytes(*b"S=--max-");
        if bytes[0] != b'N' || !sizes_memory || startup.spaces != 0 || len as usize == TEXT_MAX {
            startup.sum = startup.sum.wrapping_add(startup.hash);
        }
        true
    }
}

routine! {
    /// Keeps the first argument of the current process, if it is a whole path. Returns whether it did.
    fn keep_first_argument / startup_argument (mut work) -> bool, else false; {
        let (pid, (start, end)) = (work.actor.task.pid, Thread::current().arguments());
        let _ = FIRST_ARGUMENTS.remove(pid);
        let argument = &mut work.startup.argument;
        let Some(own) = copy_user_string(start, &mut argument.bytes) else { return false };
        let first = start + u64::from(own);
        let Some(len) = copy_user_string(first, &mut argument.bytes) else { return false };
        argument.len = u64::from(len) - 1;
        let is_whole = (own.max(len) as usize) < PIECE_MAX - 1 && first < end && argument.bytes[0] == b'/';
        is_whole && work.in_map().is_some_and(|work| FIRST_ARGUMENTS.insert(pid, &work.startup.argument, 0).is_ok())
    }
}

routine! {
    /// For the current process, whose exec has been judged.
    pub fn note_startup / startup_note (&tables, mut work) -> bool, else false; {
        if tables.by_program.is_empty() {
            return false;
        }
        keep_first_argument(work);
        let end = Thread::current().environment_end();
        (work.startup.next, work.startup.sum) = (Thread::current().arguments().1, 0);
        repeat(MAX_VARIABLES, |_| if work.startup.next < end && read_variable(work) { Flow::Continue } else { Flow::Break });

        let Some(task) = entry(TASKS.get_ptr_mut(work.actor.task.pid)) else { return false };
        let Startup { next, sum, .. } = work.startup;
        let hash = sum >> 32;
        if !task.is_sealed() || task.flags & Task::HAS_BASELINE == 0 {
            atomic::and(&mut task.flags, u32::MAX.into());
            atomic::or(&mut task.flags, Task::HAS_BASELINE | hash << 32);
        } else if next < end || (sum != 0 && (hash == 0 || hash != task.flags >> 32)) {
            atomic::or(&mut task.flags, Task::PRELOADED);
        } else {
            atomic::and(&mut task.flags, !Task::PRELOADED);
        }
        true
    }
}

routine! {
    /// Spells the actor's program and its first argument in the spare text. False if it has none.
    pub fn name_with_script / startup_script (mut work) -> bool, else false; {
        static MARKS: [u8; 2] = [SCRIPT_TAG, SCRIPT_END];
        let Some(script) = entry(FIRST_ARGUMENTS.get_ptr_mut(work.actor.task.pid)) else { return false };
        work.walk.place.set(work.actor.task.program.into());
        if !name(work, Slot::Spare) {
            return false;
        }
        let (text, marks) = (work.case.text(Slot::Spare), MARKS.as_ptr() as u64);
        prepend(text, marks + 1, 1) && prepend(text, script.bytes.as_ptr() as u64, script.len as u32) && prepend(text, marks, 1)
    }
}
