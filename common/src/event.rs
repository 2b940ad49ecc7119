//! What the probes report: records in the ring buffer, folded repeats, and counters of what went wrong.

use bytemuck::{Pod, Zeroable};
use core::time::Duration;

use crate::labels::LabelSet;
use crate::state::{AgentId, CallId, RuleId};
use crate::tables::Sink;
use crate::text::Endpoint;
use crate::wire_enum;

wire_enum! {
    /// What a process did.
    Op {
        Read,
        /// Opened an existing file for writing.
        Open,
        Create,
        Truncate,
        Delete,
        Rename,
        Link,
        Symlink,
        Mkdir,
        Chmod,
        Chown,
        Xattr,
        Exec,
        Connect,
        Send,
        Lookup,
        Trace,
        Mount,
        Inject,
        Migrate,
        Utime,
        Chattr,
    }
}

impl Op {
    #[inline(always)]
    pub const fn sink(self) -> Sink {
        match self {
            Self::Read => Sink::Read,
            Self::Exec => Sink::Exec,
            Self::Connect | Self::Send | Self::Lookup => Sink::Connect,
            Self::Trace => Sink::Trace,
            Self::Mount => Sink::Mount,
            Self::Inject => Sink::Inject,
            Self::Migrate => Sink::Migrate,
            Self::Open
            | Self::Create
            | Self::Truncate
            | Self::Delete
            | Self::Rename
            | Self::Link
            | Self::Symlink
            | Self::Mkdir
            | Self::Chmod
            | Self::Chown
            | Self::Xattr
            | Self::Utime
            | Self::Chattr => Sink::Write,
        }
    }
}

impl RuleId {
    pub const NONE: Self = Self(0);
    /// The call is latched.
    pub const KILL_SWITCH: Self = Self(1);
    /// The process did not fit in the task table.
    pub const UNTRACKED: Self = Self(2);
    /// There was no room to note who writes a file.
    pub const LABELS_FULL: Self = Self(3);
}

/// For events that break no rule, the probes wake the daemon only this often. It looks again this long after it
/// was woken, so none waits longer.
pub const WAKE_INTERVAL: Duration = Duration::from_millis(25);

/// The head of a record. Its three texts follow it, in the order of their lengths here.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Event {
    /// Nanoseconds on `CLOCK_BOOTTIME`.
    pub time: u64,
    pub agent: AgentId,
    pub call: CallId,
    pub labels: LabelSet,
    pub rule: RuleId,
    pub monitored_rule: RuleId,
    /// For a violation, a hash of the target: see [`Repeats`].
    pub target_hash: u64,
    pub flags: u64,
    pub op: u32,
    pub action: u32,
    pub monitored_action: u32,
    pub pid: u32,
    pub tid: u32,
    /// The parent's id in an exec, the other process in a trace, the descriptor of a severed connection.
    pub other: u32,
    pub endpoint: Endpoint,
    /// A path, a socket's name, or the host name of `endpoint`.
    pub target_len: u32,
    /// The old name in a rename or link, or the arguments of an exec, each ended by a NUL.
    pub detail_len: u32,
    pub program_len: u32,
    /// With `endpoint` and `other`, this identifies a severed connection.
    pub local_port: u16,
    pub padding: [u16; 3],
}

impl Event {
    pub const INFERRED: u64 = 1;
    /// The target could not be read, so every rule that might have applied did.
    pub const UNDECIDABLE: u64 = 1 << 1;
    /// The operation had already happened.
    pub const AFTERWARDS: u64 = 1 << 2;
    pub const DELETED: u64 = 1 << 3;
    pub const ARGUMENTS_CUT: u64 = 1 << 4;
    /// The target is `endpoint`.
    pub const INET: u64 = 1 << 5;
    pub const DATAGRAM: u64 = 1 << 6;
    /// The send could not be refused, so the connection's packets are dropped. It should be reset.
    pub const SEVERED: u64 = 1 << 7;
    /// The process should be dead, but the hook could not signal it.
    pub const DOOMED: u64 = 1 << 8;
    /// A [`FileNote`](crate::persist::FileNote) follows the texts.
    pub const LABELLED: u64 = 1 << 9;
    /// A send on a connection that the peer opened.
    pub const REPLY: u64 = 1 << 10;
    /// The destination's [`Rights`](crate::grants::Rights) start at this bit.
    pub const RIGHTS_SHIFT: u32 = 16;

    #[inline(always)]
    pub fn repeats(&self) -> Repeats {
        Repeats {
            agent: self.agent,
            call: self.call,
            rule: self.rule,
            monitored_rule: self.monitored_rule,
            target_hash: self.target_hash,
            op: self.op,
            action: self.action,
        }
    }
}

/// Identifies violations that are the same. The kernel counts them, and reports only the first few until the daemon
/// collects the count.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct Repeats {
    pub agent: AgentId,
    pub call: CallId,
    pub rule: RuleId,
    pub monitored_rule: RuleId,
    pub target_hash: u64,
    pub op: u32,
    pub action: u32,
}

impl Repeats {
    pub const REPORTED: u64 = 10;
}

wire_enum! {
    /// Indexes the counters.
    Fault {
        /// The ring buffer had no room for an allowed operation.
        EventsDropped,
        /// Nor, in the part kept for them, for a violation.
        ViolationsDropped,
        TaskTableFull,
        Undecidable,
        /// Every workspace was in use, so an operation was refused unseen.
        WorkspacesBusy,
        /// A connection could not be severed.
        SeverTableFull,
    }
}
