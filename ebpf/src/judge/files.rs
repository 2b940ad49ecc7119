//! Matches operations on files, and the guards that have no target.

use sinkwatch_common::control::{Outcome, Stage};
use sinkwatch_common::event::Op;
use sinkwatch_common::matcher::{self, Move};
use sinkwatch_common::repeat::{Flow, repeat};
use sinkwatch_common::state::Task;
use sinkwatch_common::tables::{Family, Sink, Tables};
use sinkwatch_common::text::{ABSTRACT_TAG, Slot};

use super::folders::match_path;
use super::inheriting::{carry, examine};
use super::naming::{Place, name_both, volume_name};
use super::persisting::{note_move, note_open, persist, persist_copy};
use super::screening::{Cleared, comes_to_nothing, has_plain_names};
use super::verdict::{begin, decide, undecidable};
use crate::kernel::{Inode, Opened, Sock, Space, copy};
use crate::maps::{TASKS, entry};
use crate::workspace::{Workspace, routine};

#[inline(always)]
fn walk_to(work: &mut Workspace, place: impl Fn(&Workspace) -> &Place) {
    work.walk.place.path = place(work).path;
    work.walk.place.leaf.len = place(work).leaf.len;
    if work.walk.place.leaf.len != 0 {
        let from = place(work).leaf.bytes.as_ptr() as u64;
        copy(Space::Kernel, from, work.walk.place.leaf.len, &mut work.walk.place.leaf.bytes);
    }
}

routine! {
    /// Gives the target its names without judging it. The first is empty if either is unknown.
    pub fn name_target / files_name (mut work) -> bool, else false; {
        walk_to(work, |work| &work.target);
        let named = name_both(work, Slot::Target, Slot::TargetAlias, false);
        if !named {
            work.case.text(Slot::Target).clear();
        }
        named
    }
}

routine! {
    /// Names the target or the source, and adds the clauses of `sink` that any of its names matches.
    pub fn match_place / files_match (&tables, mut work, source: bool, sink: Sink) -> bool, else false; {
        let (first, second) = if source { (Slot::Source, Slot::SourceAlias) } else { (Slot::Target, Slot::TargetAlias) };
        walk_to(work, |work| if source { &work.source } else { &work.target });
        if !name_both(work, first, second, sink == Sink::Exec) {
            undecidable(tables, work, sink);
            return false;
        }
        match_path(tables, work, first, sink);
        if work.case.text(second).is_empty() {
            return true;
        }
        // No agent chose where a volume is, so an exception for its name there holds for the host's name too.
        if volume_name(work, Slot::Spare) {
            match_path(tables, work, Slot::Spare, sink);
            matcher::match_exceptions(tables, &mut work.case, Family::Path, Slot::Spare);
        }
        if !match_path(tables, work, second, sink) {
            work.case.excepted.clear();
        }
        true
    }
}

routine! {
    fn match_held_labels / files_labels (&tables, mut work) -> bool, else false; {
        matcher::match_labels(tables, &mut work.case, work.labelling.held);
        true
    }
}

routine! {
    /// Judges `op` on `target`: any operation with one path.
    pub fn judge_path / files_path (&tables, mut work, op: Op, stage: Stage) -> Outcome, else Outcome::Refuse; {
        if op == Op::Read && has_plain_names(tables, work, false) && comes_to_nothing(work, false) {
            return Outcome::Proceed;
        }
        begin(work, op, stage);
        match_place(tables, work, false, op.sink());
        if op == Op::Read && !work.labelling.held.is_empty() {
            match_held_labels(tables, work);
        }
        let kind = if work.target.leaf.len == 0 { work.target.path.dentry.inode().kind() } else { 0 };
        // Terminals and /dev/null would drown the log.
        work.quiet = u32::from(op == Op::Read || kind == Inode::DEVICE);
        if op == Op::Read && kind == Inode::FOLDER {
            // Listing a folder reveals no contents.
            work.case.suspects.subtract(&tables.labelling);
        }
        decide(tables, work)
    }
}

routine! {
    /// Matches a move by the names that a container's runtime gives. These take the place of the host's.
    fn match_move_in_volume / files_volume_move (&tables, mut work, what: Move) -> bool, else false; {
        walk_to(work, |work| &work.source);
        if !volume_name(work, Slot::SourceAlias) {
            return false;
        }
        walk_to(work, |work| &work.target);
        let named = volume_name(work, Slot::TargetAlias);
        if named {
            matcher::match_move(tables, &mut work.case, what, Slot::SourceAlias, Slot::TargetAlias);
        }
        named
    }
}

routine! {
    /// Judges giving `source` the name `target`, or making a symlink there.
    pub fn judge_move / files_move (&tables, mut work, op: Op) -> Outcome, else Outcome::Refuse; {
        begin(work, op, Stage::Only);
        let what = if op == Op::Symlink {
            // Nothing moves. What matters is how the new name differs from a name beside it that no rule spells out.
            work.source.path = work.target.path;
            if work.target.leaf.len == 0 {
                work.source.path.dentry = work.target.path.dentry.parent();
            }
            (work.source.leaf.len, work.source.leaf.bytes[0]) = (1, 1);
            Move::Symlink
        } else {
            match work.source.path.dentry.inode().kind() {
                Inode::FOLDER => Move::Folder,
                Inode::SYMLINK => Move::Symlink,
                _ => Move::File,
            }
        };

        let mut named = match_place(tables, work, true, Sink::Write);
        if op != Op::Rename {
            // The old name stays as it is.
            work.case.suspects.clear();
        }
        named &= match_place(tables, work, false, Sink::Write);
        if named {
            matcher::match_move(tables, &mut work.case, what, Slot::Source, Slot::Target);
            if !work.case.text(Slot::SourceAlias).is_empty() && !work.case.text(Slot::TargetAlias).is_empty() {
                matcher::match_move(tables, &mut work.case, what, Slot::SourceAlias, Slot::TargetAlias);
            }
        } else {
            for sink in [Sink::Read, Sink::Write, Sink::Exec] {
                undecidable(tables, work, sink);
            }
        }
        if op == Op::Symlink {
            work.case.text(Slot::Source).clear();
        }
        let noted = tables.persistence.is_on() && what == Move::File && note_move(work);
        if named && work.actor.task.flags & Task::CONTAINED != 0 {
            match_move_in_volume(tables, work, what);
        }
        match decide(tables, work) {
            Outcome::Proceed if noted => persist(tables, work, false),
            outcome => outcome,
        }
    }
}

/// Judges the file that has just been `opened`.
#[inline(always)]
pub fn judge_open(tables: &Tables, work: &mut Workspace, stage: Stage, cleared: Cleared) -> Outcome {
    const FMODE_READ: u32 = 1;
    const FMODE_WRITE: u32 = 2;
    const FMODE_PATH: u32 = 1 << 14;
    const FMODE_CREATED: u32 = 1 << 20;
    const O_TRUNC: u32 = 0o1000;

    let Opened { path, inode, named, mode, flags } = work.opened;
    if mode & FMODE_PATH != 0 {
        return Outcome::Proceed;
    }
    let persists = tables.persistence.is_on();
    work.target.set(path);
    let is_plain = mode & FMODE_READ != 0
        && (cleared == Cleared::All || cleared == Cleared::BelowMount && has_plain_names(tables, work, true));
    // An overlay opens its layers' files too: by a mount of its own, or before Linux 6.5 under the overlay's path.
    if (!is_plain && path.mount.is_internal()) || inode != named {
        if !persists || mode & FMODE_WRITE == 0 {
            return Outcome::Proceed;
        }
        begin(work, Op::Open, stage);
        work.labelling.inode = inode;
        return persist_copy(tables, work);
    }
    if mode & FMODE_READ != 0 {
        let examined = persists && examine(tables, work);
        let is_passed = is_plain && comes_to_nothing(work, persists);
        let outcome = if is_passed { Outcome::Proceed } else { judge_path(tables, work, Op::Read, stage) };
        if examined && (outcome == Outcome::Proceed || stage == Stage::After) {
            carry(work);
        }
        work.labelling.forget();
        if outcome != Outcome::Proceed {
            return outcome;
        }
    }
    let op = if mode & FMODE_CREATED != 0 {
        Op::Create
    } else if flags & O_TRUNC != 0 {
        Op::Truncate
    } else if mode & FMODE_WRITE != 0 {
        Op::Open
    } else {
        return Outcome::Proceed;
    };
    let noted = persists && mode & FMODE_WRITE != 0 && note_open(work);
    match judge_path(tables, work, op, stage) {
        Outcome::Proceed if noted => persist(tables, work, true),
        outcome => outcome,
    }
}

routine! {
    /// Judges reaching the abstract Unix socket whose name is `target.leaf`.
    pub fn judge_abstract / files_abstract (&tables, mut work, op: Op, stage: Stage) -> Outcome, else Outcome::Refuse; {
        begin(work, op, stage);
        let (text, leaf) = (work.case.text(Slot::Target), &work.target.leaf);
        text.push(ABSTRACT_TAG);
        // Such a name may hold NULs, which would end the match early. They are spelt `@`, as `ss` does.
        repeat(leaf.len as u32, move |index| {
            let byte = leaf.bytes[usize::from(index as u8)];
            text.push(if byte == 0 { ABSTRACT_TAG } else { byte });
            Flow::Continue
        });
        work.case.text(Slot::Target).push(0);
        matcher::match_text(tables, &mut work.case, Family::Path, Slot::Target);
        matcher::conclude(tables, &mut work.case, Sink::Connect);
        decide(tables, work)
    }
}

/// Judges reaching the Unix socket `peer`. One half of a socket pair has no name, and is no target.
#[inline(always)]
pub fn judge_unix(tables: &Tables, work: &mut Workspace, peer: Sock, op: Op, stage: Stage) -> Outcome {
    work.target.set(peer.unix_path());
    if work.target.path.dentry.0 != 0 {
        return judge_path(tables, work, op, stage);
    }
    let Some((name, len)) = peer.abstract_name() else { return Outcome::Proceed };
    work.target.leaf.len = len.into();
    copy(Space::Kernel, name, len.into(), &mut work.target.leaf.bytes);
    judge_abstract(tables, work, op, stage)
}

routine! {
    /// Judges an operation that is guarded as such. For a trace, `other` is the thread to be traced.
    pub fn judge_guard / files_guard (&tables, mut work, op: Op, stage: Stage, other: u32) -> Outcome,
    else Outcome::Refuse; {
        begin(work, op, stage);
        work.record.event.other = other;
        work.quiet = 1;
        let own = &work.actor.task;
        let same_call = entry(TASKS.get_ptr_mut(other)).is_some_and(|task| task.is_sealed() && task.call == own.call);
        if !same_call {
            matcher::match_anything(&mut work.case);
            matcher::conclude(tables, &mut work.case, op.sink());
        }
        decide(tables, work)
    }
}
