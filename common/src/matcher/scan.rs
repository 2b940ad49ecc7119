//! Walks a text through automata.

use bytemuck::{Pod, Zeroable};

use super::{Case, step};
use crate::repeat::{Flow, opaque, repeat, within};
use crate::tables::{Cell, Family, MAX_AUTOMATA, MAX_CELLS, MAX_SETS, SELECTORS, Selector, Span, Tables};
use crate::text::{Slot, TEXT_MAX, Text};
use crate::wire_enum;

/// Bytes walked per round of the loop: enough to hide the cost of the callback, few enough for the verifier.
const STRIDE: usize = 8;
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

step! {
    /// Sets `hits` to what the text matches.
    pub(super) fn scan / matcher_scan (tables, case, family: Family, pass: Pass, slot: Slot) {
        let Span { first, count } = span(tables, family, pass);
        let Case { hits, rows, cursor, texts, .. } = case;
        let text = &*text_in(texts, slot);
        hits.clear();
        if count == 0 {
            return;
        }
        let resume = u32::from(pass == Pass::MoreTargets);
        *cursor = Cursor { automaton: first, end_automaton: first.wrapping_add(count), at: text.start, resume };

        repeat(MAX_ROUNDS, move |_| {
            let index = within::<MAX_AUTOMATA>(cursor.automaton);
            let automaton = &tables.automata[index];
            let mut at = cursor.at;
            let mut row = if at == text.start && cursor.resume == 0 { automaton.start } else { rows[index] };
            let mut cell = Cell::default();
            for _ in 0..STRIDE {
                if at >= text.end || row == 0 || cell.set() != 0 {
                    break;
                }
                let column = automaton.columns[usize::from(text.bytes[within::<TEXT_MAX>(at)])];
                cell = tables.cells[within::<MAX_CELLS>(row.wrapping_add(u32::from(column)))];
                row = cell.row();
                at = at.wrapping_add(1);
            }
            rows[index] = row;
            cursor.at = at;
            if at >= text.end || row == 0 {
                cursor.automaton = cursor.automaton.wrapping_add(1);
                cursor.at = text.start;
            }
            if cell.set() != 0 {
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
