//! All that the worker can ask of root. Both are one executable, so this has no version.

use std::ffi::OsString;
use std::net::SocketAddr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sinkwatch_host::cgroup::Cgroup;
use sinkwatch_host::files::Query;
use sinkwatch_kernel::stopping::Stop;

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Loads the probes, unless that is done, and hands over their maps.
    Attach {
        labels_files: bool,
    },
    Probes(ProbeRequest),
    /// Names and metadata of any file. Contents only of the daemon's own settings, and of what /proc says of processes.
    Look {
        query: Query,
        path: OsString,
    },
    /// Hands over a regular file: for reading if `reader` could read it too, and with no reader only to identify it.
    Open {
        path: OsString,
        reader: Option<u32>,
    },
    /// The resolv.conf in a process's root.
    Resolvers {
        pid: u32,
    },
    /// Hands over one end of the child's standard input. The child lives as long as this channel.
    Start(Program),
    /// Waits for that child, and gives its exit status.
    Finish {
        kill: bool,
    },
    /// Hands over the agents' socket.
    Listen,
    /// Gives a [`Readiness`], and for a hosted daemon hands over the pipe from its launcher.
    Ready {
        status: String,
    },
    /// Leaves or removes the note that the policy only monitors.
    Monitoring(bool),
    /// The worker's event loop still turns.
    Alive,
}

/// Those that need the probes.
#[derive(Debug, Serialize, Deserialize)]
pub enum ProbeRequest {
    /// Hands over an empty map for the rule tables.
    NewTables,
    /// The mounts have changed.
    Remount,
    /// Makes an empty cgroup for an agent. Gives it, and whether it holds severed connections.
    CreateCgroup {
        parent: Cgroup,
    },
    /// Attaches the network probes.
    Guard {
        cgroup: Cgroup,
        holds_severed: bool,
    },
    /// Every running agent has been guarded anew. It lists the supervisors of containers, each with its cgroup.
    TakenOver(Vec<(u64, Cgroup)>),
    /// Supervises the seccomp `listener` of a process of `uid`, which is about to become a container's runtime.
    SuperviseRuntime {
        id: u64,
        pid: u32,
        uid: u32,
        listener: i32,
    },
    /// Tells the probes of the mounts below `root` of a process in a guarded cgroup, and gives their names.
    NoteVolumes {
        cgroup: Cgroup,
        pid: u32,
        root: OsString,
    },
    /// Whether an agent's seccomp filter has a supervisor.
    IsSupervised {
        id: u64,
    },
    /// Moves a process of `uid` into a new cgroup just below its own, and supervises its seccomp `listener`.
    Join {
        cgroup: Cgroup,
        pid: u32,
        uid: u32,
        listener: Option<i32>,
    },
    /// Likewise, with its descendants.
    Gather {
        cgroup: Cgroup,
        pid: u32,
    },
    Release {
        id: u64,
        cgroup: Cgroup,
        is_ours: bool,
    },
    Stop(Stop),
    /// For an agent's process that a probe could not stop itself.
    Kill {
        pid: u32,
    },
    /// Resets its TCP connection, if that is still this descriptor.
    Reset {
        pid: u32,
        fd: i32,
        peer: SocketAddr,
        local_port: u16,
    },
    /// For each `FileId`, whether the file exists, if its filesystem can say.
    FilesExist(Vec<[u64; 4]>),
}

/// Each gives up root before it reads anything.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Program {
    Reader,
    FleetLink,
    LogQuery { uid: u32 },
}

#[derive(Serialize, Deserialize)]
pub struct Readiness {
    /// The process that started the daemon.
    pub launcher: u32,
    /// How long the worker may go without saying that it is alive.
    pub watchdog: Option<Duration>,
}

/// An error number, if there is one, and the message.
pub type Fault = (Option<i32>, String);
