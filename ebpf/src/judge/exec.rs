//! Matches a program and its arguments.

use sinkwatch_common::clause_set::ClauseSet;
use sinkwatch_common::control::{Outcome, Stage};
use sinkwatch_common::event::{Event, Op};
use sinkwatch_common::matcher;
use sinkwatch_common::repeat::{Flow, repeat, within};
use sinkwatch_common::tables::{Family, Sink};
use sinkwatch_common::text::{DELETED_TAG, Slot, TEXT_MAX};

use super::files::match_place;
use super::inheriting::{carry, examine};
use super::naming::prepend;
use super::verdict::{begin, decide, undecidable};
use crate::kernel::{copy_user_string, read_user};
use crate::maps::{SCRIPTS, entry};
use crate::workspace::{Workspace, routine};

/// Past either limit the arguments are undecidable. They bound the time spent with preemption off.
const MAX_PIECES: u32 = 1 << 15;
const MAX_BYTES: u64 = 1 << 20;

/// A program's arguments in user memory.
#[repr(C)]
pub struct Arguments {
    /// Either the strings, end to end, or a vector of pointers to them. `start` is 0 if they could not be read.
    start: u64,
    end: u64,
    /// The size of those pointers, or 0 for strings.
    width: u64,

    next: u64,
    /// Where the rest of a long argument is, or 0.
    rest: u64,
    index: u64,
    bytes: u64,
    finished: u64,
}

impl Arguments {
    #[inline(always)]
    pub fn set_strings(&mut self, (start, end): (u64, u64)) {
        (self.start, self.end, self.width) = (start, end, 0);
    }

    #[inline(always)]
    pub fn set_vector(&mut self, start: u64, width: u64) {
        (self.start, self.end, self.width) = (start, u64::MAX, width);
    }

    #[inline(always)]
    fn rewind(&mut self) {
        (self.next, self.rest, self.index, self.bytes, self.finished) = (self.start, 0, 0, 0, 0);
    }
}

routine! {
    /// Reads the next argument, or the next piece of a long one, into the spare text. False at the end or on a fault.
    fn next_piece / exec_next_piece (mut work) -> bool, else false; {
        let (arguments, text) = (&mut work.arguments, work.case.text(Slot::Spare));
        if arguments.start == 0 || arguments.bytes > MAX_BYTES {
            return false;
        }
        let mut from = arguments.rest;
        if from == 0 {
            let pointer = match arguments.width {
                0 => Some(if arguments.next < arguments.end { arguments.next } else { 0 }),
                4 => read_user::<u32>(arguments.next).map(u64::from),
                _ => read_user::<u64>(arguments.next),
            };
            let Some(pointer) = pointer else { return false };
            if pointer == 0 {
                arguments.finished = 1;
                return false;
            }
            from = pointer;
            arguments.next += arguments.width;
            arguments.index += 1;
        }
        let Some(mut len) = copy_user_string(from, &mut text.bytes[..TEXT_MAX]) else { return false };
        arguments.rest = 0;
        if len as usize == TEXT_MAX {
            // The NUL may be the helper's own. If it is not, the next piece is just that NUL.
            len -= 1;
            arguments.rest = from + u64::from(len);
        }
        if arguments.width == 0 {
            arguments.next = from + u64::from(len);
        }
        arguments.bytes += u64::from(len);
        (text.start, text.end) = (0, len);
        true
    }
}

routine! {
    /// Drops the suspects whose `args` are not all there. False, dropping none, if some could not be read.
    pub fn match_arguments / exec_arguments (&tables, mut work) -> bool, else false; {
        work.arguments.rewind();
        matcher::begin_arguments(&mut work.case);
        repeat(MAX_PIECES, |_| {
            let continued = work.arguments.rest != 0;
            if !next_piece(work) {
                return Flow::Break;
            }
            // The first is the program's own name.
            if work.arguments.index > 1 {
                matcher::match_argument(tables, &mut work.case, continued);
            }
            Flow::Continue
        });
        if work.arguments.finished != 0 {
            matcher::settle_arguments(tables, &mut work.case);
        }
        work.arguments.finished != 0
    }
}

routine! {
    /// Appends as many of the arguments to the record as fit. False if that is not all of them.
    pub fn record_arguments / exec_record (mut work) -> bool, else false; {
        work.arguments.rewind();
        repeat(TEXT_MAX as u32, |_| {
            if !next_piece(work) {
                return Flow::Break;
            }
            let text = work.case.text(Slot::Spare);
            let room = TEXT_MAX as u32 - work.record.event.detail_len;
            let len = text.end.min(room);
            work.record.append(&text.bytes[within::<TEXT_MAX>(text.start)], len);
            work.record.event.detail_len += len;
            if len < room { Flow::Continue } else { Flow::Break }
        });
        work.arguments.finished != 0
    }
}

/// The clauses with `args` that name a script. By the time its arguments can no longer change, the kernel has only the
/// interpreter.
#[repr(C)]
pub struct ScriptSuspects {
    generation: u64,
    clauses: ClauseSet,
}

routine! {
    /// Judges running `target` with `arguments`. It is an `interpreter` if a script was judged earlier in this exec.
    pub fn judge_exec / exec_judge (&tables, mut work, stage: Stage, interpreter: bool) -> Outcome,
    else Outcome::Refuse; {
        let examined = tables.persistence.is_on() && examine(tables, work);
        // To run a labelled file is already to act on it, so its labels count in this verdict.
        work.actor.task.extra.labels |= work.labelling.note.taken.labels;
        begin(work, Op::Exec, stage);
        if match_place(tables, work, false, Sink::Exec) && work.target.path.dentry.inode().is_deleted() {
            work.record.event.flags |= Event::DELETED;
            let start = work.case.text(Slot::Target).start;
            if prepend(work.case.text(Slot::Target), DELETED_TAG.as_ptr() as u64, DELETED_TAG.len() as u32) {
                matcher::match_text(tables, &mut work.case, Family::Path, Slot::Target);
                matcher::conclude(tables, &mut work.case, Sink::Exec);
            } else {
                undecidable(tables, work, Sink::Exec);
            }
            work.case.text(Slot::Target).start = start;
        }

        let tid = work.actor.tid;
        work.script.generation = tables.generation;
        work.script.clauses.clear();
        if let Some(earlier) = entry(SCRIPTS.get_ptr_mut(tid))
            && interpreter
            && earlier.generation == tables.generation
        {
            work.script.clauses.assign(&earlier.clauses);
        }
        match stage {
            // Only scripts are seen just once.
            Stage::Only => {
                let suspects = &work.case.suspects;
                work.script.clauses.update(|i, old| old | (suspects.words[i] & tables.by_arguments.words[i]));
                // An LRU map makes room.
                let _ = work.in_map().map(|work| SCRIPTS.insert(tid, &work.script, 0));
            }
            Stage::Before | Stage::Trial => {}
            Stage::After => work.case.suspects.add(&work.script.clauses),
        }
        let outcome = decide(tables, work);
        if examined && outcome == Outcome::Proceed && stage != Stage::Before {
            carry(work);
        }
        outcome
    }
}
