//! Requests that userspace makes of the probes, by running a program with `BPF_PROG_RUN` on a pointer to one of these.

use bytemuck::{Pod, Zeroable};

use crate::labels::Provenance;
use crate::state::{AgentId, Piece, Token, Volume};
use crate::wire_enum;

wire_enum! {
    /// When an operation is seen.
    Stage {
        /// Before its effect, and only here: it is judged and logged.
        Only,
        /// Before its effect, and again later: only a refusal is logged.
        Before,
        /// After its effect. What should have been refused is killed.
        After,
        /// Of an open: like `Before`, but a refusal is only answered, and has no effect.
        Trial,
    }
}

wire_enum! {
    /// What a hook must do.
    Outcome {
        Proceed,
        Refuse,
        /// Refuse, and kill the process.
        Kill,
    }
}

/// A file, by a descriptor of the asking process. One that does not exist yet is its folder and a `leaf`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Whereabouts {
    /// Negative if the file could not be found out, which makes the operation undecidable.
    pub fd: i64,
    pub leaf: Piece,
}

/// The `compat` supervisor's question: may this thread do this? The answer is an [`Outcome`].
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Question {
    pub agent: AgentId,
    pub tid: u32,
    /// An [`Op`](crate::event::Op) and a [`Stage`].
    pub op: u32,
    pub stage: u32,
    /// The process to be traced, or 0 if that is not known.
    pub other: u32,
    /// For an abstract socket, only the `leaf` counts, and `fd` is [`Question::ABSTRACT`].
    pub target: Whereabouts,
    pub source: Whereabouts,
    /// A program's arguments in the asker's memory, each ended by a NUL. Both 0 if they could not be read.
    pub arguments_start: u64,
    pub arguments_end: u64,
    /// Nonzero if the target is the interpreter of a script that was just asked about.
    pub interpreter: u64,
}

impl Question {
    pub const UNKNOWN: i64 = -1;
    pub const ABSTRACT: i64 = -2;
}

/// Changes a call without losing what the kernel changes at the same time. The answer is 1 if the call exists.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Amendment {
    pub set_flags: u64,
    pub clear_flags: u64,
    pub gain: Provenance,
    pub token: Token,
    pub padding: u32,
}

/// Records that the mount whose root is open as `fd` is the host's own, at `path`. The answer is 1 on success.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct OriginNote {
    pub fd: u64,
    pub path: Piece,
}

/// Records that the mount whose root is open as `fd` is a volume of a container. The answer is 1 on success.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct VolumeNote {
    pub agent: AgentId,
    pub fd: u64,
    pub volume: Volume,
}
