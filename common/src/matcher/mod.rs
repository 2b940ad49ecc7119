//! Decides one operation from the tables: violated = matched, less excepted, and armed by who is acting.
//!
//! The caller gathers facts only as they turn out to be needed, so the decision is a series of steps on a [`Case`]:
//!
//! 1. [`open`].
//! 2. For each name of the target, [`match_text`] (or [`match_anything`]) and then [`conclude`]. For a rename or link
//!    also [`match_move`]. Stop if `suspects` is empty, as it nearly always is.
//! 3. [`identify_agent`], then [`arm`] for each call that the work may belong to.
//! 4. If [`needs_program`], [`match_program`] for each of its names, and [`match_script`]. Then [`settle`].
//! 5. If [`needs_arguments`], then [`begin_arguments`], [`match_argument`] for each, and [`settle_arguments`].
//! 6. [`rule`].

mod arguments;
mod arming;
mod moves;
mod reach;
mod ruling;
mod scan;
pub mod screen;
mod targets;
pub mod trie;

use bytemuck::{Pod, Zeroable};

pub use self::arguments::{begin_arguments, match_argument, needs_arguments, settle_arguments};
pub use self::arming::{arm, distrust_program, identify_agent, match_program, match_script, needs_program, settle};
pub use self::moves::{Move, match_move};
pub use self::reach::match_reach;
pub use self::ruling::{Ruling, rule};
pub use self::targets::{
    conclude, match_anything, match_exceptions, match_labels, match_piece, match_rights, match_text, open,
};
use crate::clause_set::ClauseSet;
use crate::labels::Provenance;
use crate::persist::Reach;
use crate::tables::MAX_AUTOMATA;
use crate::text::{Slot, Text};

/// The working memory of one decision. It is far too big for the BPF stack, so probes borrow one from a map.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Case {
    /// The clauses that may still be violated.
    pub suspects: ClauseSet,
    /// What the current name of the target matched, and which of that is excepted.
    pub matched: ClauseSet,
    pub excepted: ClauseSet,
    /// Who is acting, for [`arm`]. `standings` has a bit for each [`Standing`](crate::tables::Standing).
    pub provenance: Provenance,
    pub standings: u32,
    /// Nonzero if the tool's name is a guess, so that every `only: {tool}` holds and no `unless: {tool}` does.
    pub tool_unsure: u32,
    pub ruling: Ruling,
    /// What [`match_reach`] has found.
    pub reach: Reach,
    /// The row at which each automaton stopped in the last scan, and from which it goes on with a further piece.
    pub rows: [u32; MAX_AUTOMATA],

    /// Labelling clauses that would lose a file in a rename or link.
    escaping: ClauseSet,
    arming: arming::Arming,
    moving: moves::Moving,
    /// What the last scan found.
    hits: ClauseSet,
    cursor: scan::Cursor,
    walk: trie::Walk,
    /// Among a program's arguments.
    position: u32,
    padding: u32,

    pub texts: [Text; Slot::COUNT],
}

impl Case {
    #[inline(always)]
    pub fn text(&mut self, slot: Slot) -> &mut Text {
        scan::text_in(&mut self.texts, slot)
    }
}

/// Declares a step. In BPF it becomes a global function, which the verifier checks once, on its own, and not again for
/// each path that reaches it. Such a function takes nullable pointers and plain numbers, and returns a number. A
/// program may nest only eight calls, which is why some steps are inlined instead.
macro_rules! step {
    ($(#[$meta:meta])* $vis:vis fn $name:ident / $global:ident
        ($tables:ident, $case:ident $(, $arg:ident: $ty:ty)*) $body:block) => {
        $(#[$meta])*
        #[inline(always)]
        $vis fn $name($tables: &$crate::tables::Tables, $case: &mut $crate::matcher::Case $(, $arg: $ty)*) {
            #[inline(always)]
            fn body($tables: &$crate::tables::Tables, $case: &mut $crate::matcher::Case $(, $arg: $ty)*) $body

            #[cfg(not(target_arch = "bpf"))]
            body($tables, $case $(, $arg)*);

            #[cfg(target_arch = "bpf")]
            #[allow(unsafe_code)]
            {
                #[unsafe(no_mangle)]
                #[inline(never)]
                extern "C" fn $global(
                    $tables: *const $crate::tables::Tables,
                    $case: *mut $crate::matcher::Case
                    $(, $arg: u32)*
                ) -> u64 {
                    // SAFETY: the only caller, below, makes this from a reference that outlives the call.
                    let Some($tables) = (unsafe { $tables.as_ref() }) else { return 0 };
                    // SAFETY: likewise, and that reference is exclusive.
                    let Some($case) = (unsafe { $case.as_mut() }) else { return 0 };
                    $(let Some($arg) = <$ty as $crate::Wire>::from_wire($arg) else { return 0 };)*
                    body($tables, $case $(, $arg)*);
                    $crate::repeat::opaque(0)
                }
                $global($tables, $case $(, $arg as u32)*);
            }
        }
    };
}
use step;
