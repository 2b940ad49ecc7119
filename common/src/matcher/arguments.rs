//! Checks a program's arguments against `args` and `subcommand`.
//!
//! The patterns of `subcommand` have the automata that another family would use for its exceptions.

use super::scan::{Pass, scan};
use super::{Case, step};
use crate::repeat::within;
use crate::tables::{Family, Tables};
use crate::text::{Slot, TEXT_MAX};

/// Whether the next argument could be the subcommand. Which options take a value is not known, so any may.
const FIRST_WORD: u32 = 0;
const AFTER_OPTION: u32 = 1;
const TOO_LATE: u32 = 2;

#[inline(always)]
pub fn needs_arguments(tables: &Tables, case: &Case) -> bool {
    case.suspects.intersects(&tables.by_arguments)
}

#[inline(always)]
pub fn begin_arguments(case: &mut Case) {
    case.position = FIRST_WORD;
}

/// One argument is in the spare text. A long one comes in pieces: `continued` is set for all but the first, and only the
/// last has the NUL.
#[inline(always)]
pub fn match_argument(tables: &Tables, case: &mut Case, continued: bool) {
    scan(tables, case, Family::Argument, if continued { Pass::MoreTargets } else { Pass::Targets }, Slot::Spare);
    case.matched.add(&case.hits);
    if continued {
        return;
    }
    if case.position != TOO_LATE {
        scan(tables, case, Family::Argument, Pass::Excepts, Slot::Spare);
        case.matched.add(&case.hits);
    }
    let text = case.text(Slot::Spare);
    case.position = match (text.bytes[within::<TEXT_MAX>(text.start)], case.position) {
        // An interpreter is given its script's path, and then that script's own arguments.
        (b'/' | b'.', _) => FIRST_WORD,
        (_, TOO_LATE) => TOO_LATE,
        (b'-' | b'+', _) => AFTER_OPTION,
        // Some programs pass over an empty argument.
        (0, _) | (_, AFTER_OPTION) => FIRST_WORD,
        _ => TOO_LATE,
    };
}

step! {
    /// Drops the clauses with a pattern that no argument matched. Skip this if not every argument could be read.
    pub fn settle_arguments / matcher_arguments (tables, case) {
        case.suspects.update(|i, suspects| {
            // Adding one to a clause's argument bits carries into its own bit exactly if all of them are set.
            let seen = case.matched.words[i] & tables.argument_bits.words[i];
            let complete = seen.wrapping_add(tables.first_argument_bits.words[i]);
            suspects & (complete | !tables.by_arguments.words[i])
        });
    }
}
