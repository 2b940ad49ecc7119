//! How strongly this machine can guard an agent.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How files, programs and Unix sockets are guarded. Networks are guarded alike in `Lsm` and `Compat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    /// BPF LSM hooks refuse the operation
    Lsm,
    /// A seccomp filter asks first, and tracepoints check afterwards
    Compat,
    #[value(skip)]
    None,
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Lsm => "lsm",
            Self::Compat => "compat",
            Self::None => "none",
        })
    }
}

/// The calls that are too frequent to stop unless the policy can block them. The rest always are, so that a reload can
/// add rules about them, and because the supervisor is the only one who can say which file was deleted or renamed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage {
    pub reads: bool,
    /// Messages that name their destination, which may be a Unix socket.
    pub datagrams: bool,
    /// The policy refuses nothing, so neither does the filter: not even calls that get round it, such as io_uring's.
    #[serde(default)]
    pub only_monitors: bool,
}
