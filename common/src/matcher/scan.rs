//! Walks a text through automata.

use bytemuck::{Pod, Zeroable};

use super::{Case, step};
use crate::repeat::{Flow, opaque, repeat, within};
use crate::tables::{Automaton, Cell, Family, MAX_AUTOMATA, MAX_CELLS, MAX_SETS, SELECTORS, Selector, Span, Tables};
use crate::text::{Slot, TEXT_MAX, Text};
use crate::wire_enum;

/// Bytes walked per round of the loop: enough to hide the cost of the callback, few enough for the verifier.
const STRIDE: usize = 16;
/// Every round consumes a byte or finishes an automaton, so this is never reached.
#[allow(clippy::cast_possible_truncation)]
const MAX_ROUNDS: u32 = (MAX_AUTOMATA * (TEXT_MAX + 1)) as u32;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Cursor {
    automaton: u32,
    end_automaton: u32,
    at: u32,
    resume: u32,
    /// Nonzero if there are any hits.
    pub found: u32,
    padding: u32,
}

wire_enum! {
    Pass {
        Targets,
        Excepts,
        /// The targets again, for the next piece of a text that is too long to hold.
        MoreTargets,
    }
}

#[inline(always)]
#[allow(clippy::cast_possible_truncation)]
pub(super) fn selector(tables: &Tables, family: Family) -> &Selector {
    &tables.selectors[(opaque(family as u64) as usize).min(SELECTORS - 1)]
}

#[inline(always)]
pub(super) fn span(tables: &Tables, family: Family, pass: Pass) -> Span {
    let selector = selector(tables, family);
    if pass == Pass::Excepts { selector.excepts } else { selector.targets }
}

#[inline(always)]
#[allow(clippy::cast_possible_truncation)]
pub(super) fn text_in(texts: &mut [Text; Slot::COUNT], slot: Slot) -> &mut Text {
    &mut texts[(opaque(slot as u64) as usize).min(Slot::COUNT - 1)]
}

/// Walks on from `cell` until something matches, nothing can, or the text or the stride ends. Returns the last cell, and
/// how many bytes that took. Most of a decision's time is spent here.
#[inline(always)]
#[allow(clippy::cast_possible_truncation)]
fn stride(tables: &Tables, automaton: &Automaton, text: &Text, at: u32, mut cell: Cell) -> (Cell, u32) {
    // A text has room after its end, so one check covers all these bytes.
    let (bytes, left) = (&text.bytes[within::<TEXT_MAX>(at)..][..STRIDE], text.end.saturating_sub(at));
    for (walked, &byte) in (0..).zip(bytes) {
        let Some(row) = cell.plain_row().filter(|_| walked != left) else { return (cell, walked) };
        cell = tables.cells[(row as usize + usize::from(automaton.columns[usize::from(byte)])) % MAX_CELLS];
    }
    (cell, STRIDE as u32)
}

step! {
    /// Sets `hits` to what the text matches.
    pub(super) fn scan / matcher_scan (tables, case, family: Family, pass: Pass, slot: Slot) {
        let Span { first, count } = span(tables, family, pass);
        let Case { hits, rows, cursor, texts, .. } = case;
        let text = &*text_in(texts, slot);
        let (end_automaton, resume) = (first.wrapping_add(count), u32::from(pass == Pass::MoreTargets));
        *cursor = Cursor { automaton: first, end_automaton, at: text.start, resume, found: 0, padding: 0 };
        hits.clear();
        if count == 0 {
            return;
        }

        repeat(MAX_ROUNDS, move |_| {
            let index = within::<MAX_AUTOMATA>(cursor.automaton);
            let automaton = &tables.automata[index];
            let at = cursor.at;
            let row = if at == text.start && cursor.resume == 0 { automaton.start } else { rows[index] };
            let (cell, walked) = stride(tables, automaton, text, at, Cell::new(row, 0));
            let (row, at) = (cell.row(), at.wrapping_add(walked));
            rows[index] = row;
            cursor.at = at;
            if at >= text.end || row == 0 {
                cursor.automaton = cursor.automaton.wrapping_add(1);
                cursor.at = text.start;
            }
            if cell.set() != 0 {
                cursor.found = 1;
                hits.add(&tables.sets[within::<MAX_SETS>(cell.set())]);
            }
            if cursor.automaton < cursor.end_automaton { Flow::Continue } else { Flow::Break }
        });
    }
}

/// Sets `hits` to the clauses that `family` selects for the text. It uses `matched`.
#[inline(always)]
pub(super) fn select(tables: &Tables, case: &mut Case, family: Family, slot: Slot) {
    scan(tables, case, family, Pass::Targets, slot);
    case.matched.assign(&case.hits);
    case.matched.add(&selector(tables, family).always);
    scan(tables, case, family, Pass::Excepts, slot);
    case.matched.subtract(&case.hits);
    case.hits.assign(&case.matched);
}
