//! Finds which labels persist at a path.

use super::scan::{Pass, scan};
use super::{Case, step};
use crate::persist::{MAX_ENTRIES, Reach};
use crate::repeat::{Flow, repeat, within};
use crate::tables::Family;
use crate::text::Slot;

step! {
    /// Widens `reach` by one name of a file. An empty text is a file that could not be named, and might be anywhere.
    #[allow(clippy::cast_possible_truncation)]
    pub fn match_reach / matcher_reach (tables, case, slot: Slot) {
        let persistence = &tables.persistence;
        if case.text(slot).is_empty() {
            case.reach = Reach { kept: persistence.all, followed: persistence.all.labels };
            return;
        }
        scan(tables, case, Family::Persist, Pass::Targets, slot);
        let matched = case.hits.words[0];
        scan(tables, case, Family::Persist, Pass::Excepts, slot);
        let Case { hits, reach, .. } = case;
        repeat(persistence.count as u32, move |index| {
            let index = within::<MAX_ENTRIES>(index);
            if hits.words[0] >> index & 1 == 0 {
                reach.followed |= persistence.entries[index].labels;
                if matched >> index & 1 != 0 {
                    reach.kept = reach.kept | persistence.entries[index];
                }
            }
            Flow::Continue
        });
    }
}
