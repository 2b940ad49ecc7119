//! Keeps the clauses that apply to whoever is acting: by labels, `only` and `unless`.

use bytemuck::{Pod, Zeroable};

use super::scan::{select, selector};
use super::{Case, step};
use crate::clause_set::ClauseSet;
use crate::labels::MAX_LABELS;
use crate::repeat::{Flow, repeat, within};
use crate::tables::{Family, Standing, Tables};
use crate::text::{FACT_TAG, Slot};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Arming {
    unless_agent: ClauseSet,
    only_program: ClauseSet,
    unless_program: ClauseSet,
    /// Armed for the call in hand.
    triggered: ClauseSet,
    /// Armed for some call, whatever the program.
    firm: ClauseSet,
    /// Armed for some call, but lifted if the program is the one in `unless`.
    liftable: ClauseSet,
    /// The labels not yet looked at.
    remaining: u64,
}

step! {
    /// The agent's name is in the spare text.
    pub fn identify_agent / matcher_agent (tables, case) {
        select(tables, case, Family::OnlyAgent, Slot::Spare);
        case.suspects.keep(&case.hits);
        select(tables, case, Family::UnlessAgent, Slot::Spare);
        let arming = &mut case.arming;
        arming.unless_agent.assign(&case.hits);
        arming.only_program.assign(&selector(tables, Family::OnlyProgram).always);
        arming.only_program.subtract(&tables.by_program);
        arming.unless_program.fill();
        arming.firm.clear();
        arming.liftable.clear();
    }
}

#[inline(always)]
#[allow(clippy::cast_possible_truncation)]
fn trigger(arming: &mut Arming, labels: u64, by_label: &[ClauseSet; MAX_LABELS]) {
    arming.remaining = labels;
    repeat(MAX_LABELS as u32, move |label| {
        if arming.remaining & 1 != 0 {
            arming.triggered.add(&by_label[within::<MAX_LABELS>(label)]);
        }
        arming.remaining >>= 1;
        if arming.remaining == 0 { Flow::Break } else { Flow::Continue }
    });
}

/// Adds what is armed for one call, given by `provenance`, `standings` and the tool's name in the spare text. Work
/// outside any call has no tool, so the text is empty.
#[inline(always)]
pub fn arm(tables: &Tables, case: &mut Case) {
    let Case { arming, provenance, standings, suspects, .. } = &mut *case;
    arming.triggered.clear();
    for standing in 0..Standing::COUNT {
        if *standings & (1 << standing) != 0 {
            arming.triggered.add(&tables.by_standing[standing]);
        }
    }
    trigger(arming, provenance.labels.0, &tables.by_label);
    trigger(arming, provenance.after.0, &tables.by_after);
    arming.triggered.keep(suspects);
    if arming.triggered.is_empty() {
        return;
    }

    if case.tool_unsure == 0 {
        select(tables, case, Family::OnlyTool, Slot::Spare);
        case.arming.triggered.keep(&case.hits);
    } else {
        case.text(Slot::Spare).clear();
    }
    select(tables, case, Family::UnlessTool, Slot::Spare);
    let Arming { unless_agent, triggered, firm, liftable, .. } = &mut case.arming;
    case.hits.keep(unless_agent);
    case.hits.keep(triggered);
    liftable.add(&case.hits);
    triggered.subtract(&case.hits);
    firm.add(triggered);
}

#[inline(always)]
pub fn needs_program(tables: &Tables, case: &Case) -> bool {
    case.arming.firm.intersects(&tables.by_program) | case.arming.liftable.intersects(&tables.by_program)
}

step! {
    /// One name of the program is in the spare text. `only` holds if any name matches, `unless` if all do. An empty text
    /// is a program that could not be named: it might be the one in `only`, and is not trusted to be the one in `unless`.
    pub fn match_program / matcher_program (tables, case) {
        if case.text(Slot::Spare).is_empty() {
            case.arming.only_program.fill();
        }
        select(tables, case, Family::OnlyProgram, Slot::Spare);
        case.arming.only_program.add(&case.hits);
        select(tables, case, Family::UnlessProgram, Slot::Spare);
        case.arming.unless_program.keep(&case.hits);
    }
}

step! {
    /// The program, with the script that it was started on, is in the spare text.
    pub fn match_script / matcher_script (tables, case) {
        select(tables, case, Family::UnlessProgram, Slot::Spare);
        case.arming.unless_program.add(&case.hits);
    }
}

step! {
    /// For a program that runs code of its caller's choice. It is spelt as the bare tag, which only an `unless` that would
    /// take any program of its name matches.
    pub fn distrust_program / matcher_distrust (tables, case) {
        let text = case.text(Slot::Spare);
        (text.bytes[0], text.bytes[1], text.start, text.end) = (FACT_TAG, 0, 0, 2);
        select(tables, case, Family::UnlessProgram, Slot::Spare);
        case.arming.unless_program.keep(&case.hits);
    }
}

step! {
    /// Narrows `suspects` to what is armed.
    pub fn settle / matcher_settle (_tables, case) {
        let Arming { only_program, unless_program, firm, liftable, .. } = &mut case.arming;
        liftable.subtract(unless_program);
        case.suspects.assign(firm);
        case.suspects.add(liftable);
        case.suspects.keep(only_program);
        // From here on it collects argument bits.
        case.matched.clear();
    }
}
