//! The daemon's side of the kernel: loading the probes, the pinned maps, cgroups and mounts.

pub mod btf;
pub mod cgroup;
pub mod control;
pub mod file_maps;
pub mod fill;
pub mod generation;
pub mod grant_maps;
pub mod maps;
pub mod mounts;
pub mod pins;
pub mod probes;
pub mod process;
pub mod requirements;
mod verifier;
pub mod volumes;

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
