//! Who is enrolled and what they are doing: the contents of the pinned maps.
//!
//! These maps are the truth. A restarted daemon reads them back, and the kill switch works on them without one.

use bytemuck::{Pod, Zeroable};

use crate::labels::{LabelSet, Provenance};
use crate::text::{Endpoint, Name, PIECE_MAX};

pub const MAX_AGENTS: usize = 1024;
pub const MAX_CALLS: usize = 16384;
pub const MAX_PROCESSES: usize = 1024;
pub const MAX_ORIGINS: usize = 4096;
pub const MAX_VOLUMES: usize = 16384;
pub const MAX_RESOLVERS: usize = 8;
/// Open calls that are listed for one process. Beyond this, work that cannot be attributed gets every label.
pub const MAX_OPEN_CALLS: usize = 512;
/// How deep in the hierarchy an agent's cgroup may lie.
pub const MAX_CGROUP_LEVEL: u32 = 15;

/// The id of the agent's cgroup, which the kernel does not reuse before a reboot.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
pub struct AgentId(pub u64);

impl AgentId {
    const PENDING: u64 = 1 << 63;

    /// Stands for a container whose cgroup is yet to be made. No cgroup has such an id.
    pub const fn pending(hash: u64) -> Self {
        Self(hash | Self::PENDING)
    }

    pub const fn is_pending(self) -> bool {
        self.0 & Self::PENDING != 0
    }
}

/// Names a call for good, in the log and on the command line. 0 is no call.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct CallId(pub u64);

/// Identifies a rule by a hash of its name and reason, so that an event still names it after a reload. 0 is no rule.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct RuleId(pub u64);

/// Names a live call to the kernel. It fits in the `int` of a socket option.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct Token(pub u32);

impl Token {
    /// The thread works outside any call.
    pub const OUTSIDE: Self = Self(1);
    /// Nobody said, so the thread may serve any of its process's open calls.
    pub const UNKNOWN: Self = Self(2);
    pub const FIRST: u32 = 16;
    pub const END: u32 = 1 << 30;
    /// Marks a socket as the one that binds threads. No token has this value.
    pub const BINDER_MARK: u32 = 0x5357_4231;

    pub const fn is_call(self) -> bool {
        self.0 >= Self::FIRST
    }
}

/// Keyed by [`AgentId`].
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Agent {
    pub name: Name,
    pub flags: u64,
    /// The DNS servers whose answers give addresses their names. Unused entries are zero.
    pub resolvers: [Endpoint; MAX_RESOLVERS],
}

impl Agent {
    /// Started by `run`, in a cgroup that sinkwatch made.
    pub const LAUNCHED: u64 = 1;
    /// A container, whose mounts are [`Volume`]s.
    pub const CONTAINER: u64 = 1 << 1;
    /// Enrolled before its program started. So a process that comes in from outside is its runtime's.
    pub const FROM_START: u64 = 1 << 2;
}

/// What an agent uses of that which all agents share, keyed by [`AgentId`]. One without an entry has no bound.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Share {
    /// How many more threads it may have. It is signed: a place is taken first, and given back if there was none.
    pub free_tasks: u64,
    /// The second in which it last met a crowded ring, and its events since that began.
    pub second: u64,
    pub allowed: u64,
    pub violations: u64,
}

/// An enrolled thread, keyed by its id in the initial PID namespace.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Task {
    pub agent: AgentId,
    /// Its `task_struct`, for when the supervisor asks on its behalf.
    pub address: u64,
    /// The mount and dentry of its program. They change only once an exec has been judged, so that `only` and `unless`
    /// mean the caller's program throughout.
    pub program: [u64; 2],
    /// Carried besides the call's own: for its arguments, or as it was forked when its parent's call was not known.
    pub extra: Provenance,
    pub flags: u64,
    pub call: Token,
    pub pid: u32,
}

impl Task {
    /// Forked under its call, and bound to it for life.
    pub const SEALED: u64 = 1;
    /// Sealed by inference, not by a binding.
    pub const INFERRED: u64 = 1 << 1;
    /// The inference had calls of several tools to choose from.
    pub const AMBIGUOUS: u64 = 1 << 2;
    /// It is to be killed by the next hook that can send signals.
    pub const DOOMED: u64 = 1 << 3;
    /// It is in an agent's cgroup but did not fit in the table, so it may do nothing.
    pub const UNTRACKED: u64 = 1 << 4;
    /// Its program was started with variables that load code into it, other than those that the agent has.
    pub const PRELOADED: u64 = 1 << 5;
    /// The upper half of the flags is a hash of those that the agent has.
    pub const HAS_BASELINE: u64 = 1 << 6;
    /// It is in a system call that the seccomp filter has let through.
    pub const PAST_FILTER: u64 = 1 << 7;
    /// Its agent is a container.
    pub const CONTAINED: u64 = 1 << 8;
    /// It is a container's runtime, and has yet to become the program that it sets up for.
    pub const STARTING: u64 = 1 << 9;

    pub const fn is_sealed(&self) -> bool {
        self.flags & Self::SEALED != 0
    }
}

/// Keyed by [`Token`]. Once inserted it is changed only by atomic operations in the kernel.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Call {
    pub id: CallId,
    pub agent: AgentId,
    pub provenance: Provenance,
    /// The labels that it got from files and destinations, which its result carries.
    pub gained: LabelSet,
    pub flags: u64,
    /// How many sealed threads it has. The entry stays until the call is closed and this is zero.
    pub sealed: u64,
    /// Set if a rule, and not the kill switch, killed it.
    pub killed_by: RuleId,
    /// The process that opened it.
    pub owner: u32,
    /// Lets the probes compare tools cheaply.
    pub tool_hash: u32,
    pub tool: Name,
    pub session: Name,
}

impl Call {
    pub const CLOSED: u64 = 1;
    pub const KILLED: u64 = 1 << 1;
    pub const FROZEN: u64 = 1 << 2;
    /// Its owner hands work to processes that outlive calls. Once it is closed, its own also serve the owner's open calls.
    pub const RELAYED: u64 = 1 << 3;
    /// It stands for no tool call, and is there for a long-lived process to be sealed to.
    pub const STANDING: u64 = 1 << 4;
    /// A hook opened it for its owner, whose own threads do not serve it.
    pub const HOSTED: u64 = 1 << 5;
}

/// The open calls of one process, oldest first, keyed by its id.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct OpenCalls {
    /// May exceed the length of `tokens`.
    pub count: u32,
    pub tokens: [Token; MAX_OPEN_CALLS],
}

/// Where the host has mounted a filesystem, keyed by the address of that mount's root dentry.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Origin {
    pub mount: u64,
    pub path: Piece,
}

/// A container, and the address of the root dentry of a mount that its runtime gave it.
pub type VolumeKey = [u64; 2];

/// Where the runtime put that mount.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Volume {
    /// Nonzero for the overlay of its image. The host's name for that is the runtime's own affair.
    pub is_image: u64,
    pub path: Piece,
}

/// A short run of bytes: a file name, a mount point or a host name.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Piece {
    pub len: u64,
    pub bytes: [u8; PIECE_MAX],
}

impl Piece {
    /// None if `bytes` is too long.
    pub fn new(bytes: &[u8]) -> Option<Self> {
        let mut piece = Self { len: bytes.len() as u64, bytes: [0; PIECE_MAX] };
        piece.bytes[..PIECE_MAX - 1].get_mut(..bytes.len())?.copy_from_slice(bytes);
        Some(piece)
    }
}
