//! Finds the clauses that a rename or link would get round, by giving files other names.

use bytemuck::{Pod, Zeroable};

use super::scan::{Pass, scan, select, span, text_in};
use super::{Case, step};
use crate::clause_set::ClauseSet;
use crate::repeat::{Flow, repeat, within};
use crate::tables::{Family, MAX_AUTOMATA, MAX_CELLS, MAX_SETS, Sink};
use crate::text::Slot;
use crate::wire_enum;

wire_enum! {
    /// What gets the new name.
    Move {
        File,
        /// Everything below it gets a new name too, whatever that may be.
        Folder,
        /// It may point at a folder, and so put files at protected names without a write to any.
        Symlink,
    }
}

/// What is known about the names below a folder, before (0) and after (1) it is moved.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Moving {
    /// Clauses that match all of them.
    covered: [ClauseSet; 2],
    /// Clauses that may match some on this side only.
    partial: [ClauseSet; 2],
    /// Clauses that may match some.
    reachable: [ClauseSet; 2],
    leaving: ClauseSet,
    arriving: ClauseSet,
    rows: [u32; MAX_AUTOMATA],
}

step! {
    /// Walks both folders' names. Where an automaton ends in the same state, it treats all that is below them alike.
    fn compare_folders / matcher_folders (tables, case, pass: Pass, from: Slot, to: Slot) {
        scan(tables, case, Family::Path, pass, from);
        case.moving.covered[0].assign(&case.hits);
        case.moving.rows = case.rows;
        scan(tables, case, Family::Path, pass, to);
        let Case { moving, rows, hits, .. } = case;
        moving.covered[1].assign(hits);
        moving.reachable[0].assign(&moving.covered[0]);
        moving.reachable[1].assign(&moving.covered[1]);
        moving.partial[0].clear();
        moving.partial[1].clear();

        let span = span(tables, Family::Path, pass);
        repeat(span.count, move |round| {
            let index = within::<MAX_AUTOMATA>(span.first.wrapping_add(round));
            let pending = |row| &tables.sets[within::<MAX_SETS>(tables.cells[within::<MAX_CELLS>(row)].set())];
            moving.reachable[0].add(pending(moving.rows[index]));
            moving.reachable[1].add(pending(rows[index]));
            if moving.rows[index] != rows[index] {
                moving.partial[0].add(pending(moving.rows[index]));
                moving.partial[1].add(pending(rows[index]));
            }
            Flow::Continue
        });
    }
}

step! {
    /// Adds the clauses whose reach something would leave, and the write clauses under which files would appear.
    pub fn match_move / matcher_move (tables, case, what: Move, from: Slot, to: Slot) {
        if what == Move::File {
            select(tables, case, Family::Path, from);
            case.moving.leaving.assign(&case.hits);
            select(tables, case, Family::Path, to);
            case.moving.leaving.subtract(&case.hits);
            case.moving.arriving.clear();
        } else {
            text_in(&mut case.texts, from).end_with(b'/');
            text_in(&mut case.texts, to).end_with(b'/');
            compare_folders(tables, case, Pass::Targets, from, to);
            let Moving { covered: [before, after], partial: [old, new], reachable, leaving, arriving, .. } =
                &mut case.moving;
            leaving.update(|i, _| (before.words[i] | old.words[i]) & !after.words[i]);
            arriving.update(|i, _| (after.words[i] | new.words[i]) & !before.words[i]);
            // The next comparison overwrites `reachable`, and these two are free.
            case.matched.update(|i, _| reachable[0].words[i] | tables.floating.words[i]);
            case.excepted.update(|i, _| reachable[1].words[i] | tables.floating.words[i]);

            compare_folders(tables, case, Pass::Excepts, from, to);
            let Moving { covered: [before, after], partial: [old, new], leaving, arriving, .. } = &mut case.moving;
            // Moving into an exception is another way out. What was excepted anyway has nothing to lose.
            leaving.update(|i, lost| {
                (lost | (case.matched.words[i] & (after.words[i] | new.words[i]))) & !before.words[i]
            });
            // Likewise, moving out of an exception is another way in.
            arriving.update(|i, gained| {
                (gained | (case.excepted.words[i] & (before.words[i] | old.words[i]))) & !after.words[i]
            });
            arriving.keep(&tables.sinks[Sink::Write as usize]);
            text_in(&mut case.texts, from).end_with(0);
            text_in(&mut case.texts, to).end_with(0);
        }

        if what == Move::Symlink {
            // Rules judge what a link points at, which stays where it is.
            case.moving.leaving.clear();
        }
        case.suspects.add(&case.moving.leaving);
        case.suspects.add(&case.moving.arriving);
        case.escaping.add(&case.moving.leaving);
        case.matched.clear();
        case.excepted.clear();
    }
}
