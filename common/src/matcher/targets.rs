//! Finds the clauses that name an operation's target.

use super::scan::{Pass, scan};
use super::{Case, Ruling, step, trie};
use crate::grants::Rights;
use crate::labels::LabelSet;
use crate::repeat::{Flow, repeat, within};
use crate::tables::{Family, Sink, Tables};
use crate::text::{FACT_TAG, Slot, hex_digit};

#[inline(always)]
pub fn open(case: &mut Case) {
    case.suspects.clear();
    case.matched.clear();
    case.excepted.clear();
    case.escaping.clear();
    case.ruling = Ruling::default();
}

step! {
    /// Adds what one spelling of the target matches. An address and its host names are spellings of one name, so an
    /// exception for either holds for both.
    pub fn match_text / matcher_text (tables, case, family: Family, slot: Slot) {
        scan(tables, case, family, Pass::Targets, slot);
        // A path has one spelling, so nothing is left that an exception could apply to.
        if family == Family::Path && case.cursor.found == 0 {
            return;
        }
        if family == Family::Network {
            trie::look_up(tables, case, Pass::Targets, slot);
        }
        case.matched.add(&case.hits);
        match_exceptions(tables, case, family, slot);
    }
}

/// For a caller that takes a path in pieces: adds what one matches, and says whether that is anything. `continued` is set
/// for all but the first. If any piece matches, [`match_exceptions`] must follow, on the whole path.
#[inline(always)]
pub fn match_piece(tables: &Tables, case: &mut Case, slot: Slot, continued: bool) -> bool {
    scan(tables, case, Family::Path, if continued { Pass::MoreTargets } else { Pass::Targets }, slot);
    let found = case.cursor.found != 0;
    if found {
        case.matched.add(&case.hits);
    }
    found
}

#[inline(always)]
pub fn match_exceptions(tables: &Tables, case: &mut Case, family: Family, slot: Slot) {
    scan(tables, case, family, Pass::Excepts, slot);
    if family == Family::Network {
        trie::look_up(tables, case, Pass::Excepts, slot);
    }
    case.excepted.add(&case.hits);
}

/// Adds the exceptions for a destination that has `rights`.
#[inline(always)]
pub fn match_rights(tables: &Tables, case: &mut Case, rights: Rights) {
    repeat(Rights::SPELT, move |bit| {
        if rights.0 >> (bit % 64) & 1 != 0 {
            let text = case.text(Slot::Spare);
            text.bytes[..3].copy_from_slice(&[FACT_TAG, Rights::letter(bit), 0]);
            (text.start, text.end) = (0, 3);
            match_exceptions(tables, case, Family::Network, Slot::Spare);
        }
        Flow::Continue
    });
}

/// Adds what a file matches by the labels that it has, as a name of its own.
#[inline(always)]
pub fn match_labels(tables: &Tables, case: &mut Case, labels: LabelSet) {
    let text = case.text(Slot::Spare);
    text.bytes[0] = FACT_TAG;
    for (index, byte) in labels.0.to_be_bytes().into_iter().enumerate() {
        (text.bytes[1 + 2 * index], text.bytes[2 + 2 * index]) = (hex_digit(byte >> 4), hex_digit(byte));
    }
    (text.bytes[17], text.start, text.end) = (0, 0, 18);
    match_text(tables, case, Family::Path, Slot::Spare);
    conclude(tables, case, Sink::Read);
}

/// For a target that cannot be read, or a sink that has none: any clause could apply.
#[inline(always)]
pub fn match_anything(case: &mut Case) {
    case.matched.fill();
    case.excepted.clear();
}

step! {
    /// Ends one name of the target. An exception for one name does not excuse another.
    pub fn conclude / matcher_conclude (tables, case, sink: Sink) {
        let sink = &tables.sinks[within::<{ Sink::COUNT }>(sink as u32)];
        case.matched.subtract(&case.excepted);
        case.matched.keep(sink);
        case.suspects.add(&case.matched);
        case.matched.clear();
        case.excepted.clear();
    }
}
