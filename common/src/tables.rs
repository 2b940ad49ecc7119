//! One generation of the compiled policy. It is a single map value, so a reload is one pointer swap.
//!
//! A rule compiles to *clauses*, one per sink. Clauses are numbered strictest first, enforced before monitored, so the
//! lowest one that is violated gives the verdict. Automata turn a text into the set of clauses that name it.

use bytemuck::{Pod, Zeroable};

use crate::clause_set::{ClauseSet, MAX_CLAUSES};
use crate::labels::{LabelSet, MAX_LABELS};
use crate::persist::Persistence;
use crate::state::RuleId;
use crate::wire_enum;

pub const MAX_AUTOMATA: usize = 64;
pub const MAX_CELLS: usize = 1 << 21;
pub const MAX_SETS: usize = 1 << 13;
pub const SELECTORS: usize = 14;
// In pinned tables these two share the room of sixteen selectors.
const _: () = assert!(size_of::<Persistence>() == (16 - SELECTORS) * size_of::<Selector>());

wire_enum! {
    /// What a clause guards.
    Sink {
        Read,
        Write,
        Exec,
        /// IP endpoints and Unix sockets.
        Connect,
        /// Tracing, or reaching into the memory of, a process outside the call. This and the rest have no target.
        Trace,
        /// Mounting an overlay, which would show files under names that no rule knows.
        Mount,
        /// Typing into a terminal with `TIOCSTI`.
        Inject,
        /// Starting a process in another cgroup.
        Migrate,
    }
}

wire_enum! {
    /// What the kernel does about an operation, mildest first.
    Action {
        Allow,
        Alert,
        Block,
        Kill,
    }
}

wire_enum! {
    /// The kinds of text that are matched. See [`crate::text`] for how each is spelt.
    Family {
        Path,
        Network,
        /// Yields argument bits, not clauses: see [`Tables::argument_bits`].
        Argument,
        OnlyAgent,
        OnlyTool,
        OnlyProgram,
        UnlessAgent,
        UnlessTool,
        UnlessProgram,
        /// Paths again. Yields entries of [`Tables::persistence`], not clauses.
        Persist,
        /// The `Network` texts again, for long lists of hosts. Its spans are not automata: see [`crate::matcher::trie`].
        HostList,
        /// The paths of reads again. The counts of its spans are flags: see [`crate::matcher::screen`].
        Screen,
    }
}

wire_enum! {
    /// What can arm a clause besides a label.
    Standing {
        Always,
        /// The work belongs to a call.
        InCall,
        /// The process was forked under a call.
        Sealed,
        /// The process is sealed, or its agent was started by `run` and so has no business with cgroups.
        Confined,
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Clause {
    pub rule: RuleId,
    /// For a clause in [`Tables::labelling`], what a call gains by touching its target.
    pub gives: LabelSet,
    /// An [`Action`]. `Allow` asks only that the operation be logged. A labelling clause acts only on a rename or link
    /// that would take a file out of its reach.
    pub action: u32,
    /// Nonzero if only the process gains those labels, and not its call.
    pub labels_process: u32,
}

/// A transition: the next state's row, and the set of clauses that is matched by taking it.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Cell(u32);

impl Cell {
    /// Rows start at multiples of this, which frees bits for the set. Row 0 is the dead state, and set 0 is empty.
    pub const ROW_ALIGN: u32 = 4;
    const ROW_BITS: u32 = 19;

    pub const fn new(row: u32, set: u32) -> Self {
        Self((set << Self::ROW_BITS) | (row / Self::ROW_ALIGN))
    }

    #[inline(always)]
    pub const fn row(self) -> u32 {
        (self.0 & ((1 << Self::ROW_BITS) - 1)) * Self::ROW_ALIGN
    }

    #[inline(always)]
    pub const fn set(self) -> u32 {
        self.0 >> Self::ROW_BITS
    }

    /// The row, unless it is the dead state's or something is matched. It takes one comparison.
    #[inline(always)]
    pub const fn plain_row(self) -> Option<u32> {
        if self.0.wrapping_sub(1) < (1 << Self::ROW_BITS) - 1 { Some(self.0 * Self::ROW_ALIGN) } else { None }
    }
}

/// A deterministic automaton over bytes. The transition for `byte` is `cells[row + columns[byte]]`.
///
/// Matches are collected on the way, not remembered in the state: `/a/**` is matched on its second `/`, and a pattern
/// with a fixed end on the NUL. Column 0 belongs to no byte. In a `Path` state that follows a `/`, its set holds the
/// clauses with a pattern that has begun to match and could still finish further down.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Automaton {
    pub columns: [u8; 256],
    pub start: u32,
    pub padding: u32,
}

/// A run of [`Tables::automata`]. Patterns that would multiply each other's states go into separate automata.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Span {
    pub first: u32,
    pub count: u32,
}

/// Selects `always`, and the clauses that `targets` match and `excepts` do not.
///
/// A clause with no `only` condition of some kind is in that family's `always`. So is a clause that has an `unless`, but
/// not of that kind; it is lifted when all three `Unless` families select it. `always` is empty for `Path`, `Network`
/// and `Argument`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Selector {
    pub targets: Span,
    pub excepts: Span,
    pub always: ClauseSet,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Tables {
    /// Differs between any two generations. The loader sets it.
    pub generation: u64,
    pub selectors: [Selector; SELECTORS],
    pub persistence: Persistence,
    /// The clauses of each [`Sink`]. A labelling clause for files is in both `Read` and `Exec`.
    pub sinks: [ClauseSet; Sink::COUNT],

    /// The clauses armed by each [`Standing`], each label, and each label that the session had seen.
    pub by_standing: [ClauseSet; Standing::COUNT],
    pub by_label: [ClauseSet; MAX_LABELS],
    pub by_after: [ClauseSet; MAX_LABELS],

    pub labelling: ClauseSet,
    /// Clauses whose action is only recorded.
    pub monitored: ClauseSet,
    /// Clauses with a `program` in `only` or `unless`.
    pub by_program: ClauseSet,
    /// Clauses with a path target that starts with `**`, and so can match below any folder.
    pub floating: ClauseSet,
    /// Clauses with a host name among their targets, and among their exceptions.
    pub names_hosts: ClauseSet,
    pub excepts_hosts: ClauseSet,

    /// Clauses with `args`. One with n patterns owns the n bits just below its own, in the same word.
    pub by_arguments: ClauseSet,
    pub argument_bits: ClauseSet,
    /// The lowest argument bit of each such clause.
    pub first_argument_bits: ClauseSet,

    pub clauses: [Clause; MAX_CLAUSES],
    pub automata: [Automaton; MAX_AUTOMATA],
    pub sets: [ClauseSet; MAX_SETS],
    pub cells: [Cell; MAX_CELLS],
}
