//! Turns the violated clauses into a ruling.

use bytemuck::{Pod, Zeroable};

use super::{Case, step};
use crate::clause_set::{MAX_CLAUSES, WORDS};
use crate::labels::LabelSet;
use crate::repeat::{Flow, repeat, within};
use crate::state::RuleId;
use crate::tables::Action;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Ruling {
    /// The strictest enforced rule, and the strictest monitored one.
    pub rule: RuleId,
    pub monitored_rule: RuleId,
    /// Their [`Action`]s.
    pub action: u32,
    pub monitored_action: u32,
    /// What the call gains if the operation goes ahead.
    pub gives: LabelSet,
    /// What the process alone gains.
    pub gives_process: LabelSet,
    /// Nonzero if any clause matched, even one that only labels or logs.
    pub noteworthy: u32,
    /// The word of `suspects` being looked at.
    word: u32,
}

step! {
    /// Fills in `ruling`, and uses up `suspects`.
    #[allow(clippy::cast_possible_truncation)]
    pub fn rule / matcher_rule (tables, case) {
        let Case { suspects, escaping, ruling, .. } = case;
        *ruling = Ruling::default();
        repeat((MAX_CLAUSES + WORDS) as u32, move |_| {
            let index = within::<WORDS>(ruling.word);
            let word = suspects.words[index];
            if word == 0 {
                ruling.word += 1;
                return if (ruling.word as usize) < WORDS { Flow::Continue } else { Flow::Break };
            }
            let bit = word & word.wrapping_neg();
            let clause = &tables.clauses[within::<MAX_CLAUSES>(ruling.word * 64 + (bit - 1).count_ones())];
            let labelling = tables.labelling.words[index];
            suspects.words[index] = word & !bit;
            ruling.noteworthy = 1;
            let to_process = clause.gives & LabelSet(u64::from(clause.labels_process & 1).wrapping_neg());
            ruling.gives |= clause.gives.without(to_process);
            ruling.gives_process |= to_process;
            if bit & labelling & !escaping.words[index] != 0 || clause.action == Action::Allow as u32 {
                return Flow::Continue;
            }
            let monitored = tables.monitored.words[index];
            let (rule, action, alike) = if bit & monitored == 0 {
                (&mut ruling.rule, &mut ruling.action, !monitored)
            } else {
                (&mut ruling.monitored_rule, &mut ruling.monitored_action, monitored)
            };
            if clause.action > *action {
                (*rule, *action) = (clause.rule, clause.action);
            }
            // The rest of this word is no stricter, so a thousand matching rules take no more rounds than thirty.
            suspects.words[index] &= labelling | !alike;
            Flow::Continue
        });
    }
}
