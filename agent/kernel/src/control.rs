//! Runs the probes that serve userspace: see `sinkwatch_common::control`.

use std::os::fd::{AsFd, OwnedFd};

use sinkwatch_common::control::Amendment;
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::state::Token;

use crate::error::{Error, Result};
use crate::objects::Objects;
use crate::sys::bpf;

/// `amend` is pinned last, as the sign that all is in place.
pub const PROGRAMS: [&str; 7] =
    ["identify_file", "judge_tunnel", "answer", "shares_root", "note_origin", "note_volume", "amend"];

pub(crate) struct Program {
    name: &'static str,
    fd: OwnedFd,
}

impl Program {
    pub fn open(objects: &Objects, name: &'static str) -> Result<Self> {
        Ok(Self { name, fd: objects.descriptor(name)? })
    }

    pub fn run<T>(&self, request: &T) -> Result<u32> {
        bpf::run(self.fd.as_fd(), request).map_err(Error::probe("run", self.name))
    }
}

/// Changes live calls. The probes change them too, so a probe does it, atomically.
pub struct Control(Program);

impl Control {
    pub(crate) fn open(objects: &Objects) -> Result<Self> {
        Program::open(objects, "amend").map(Self)
    }

    pub fn add_labels(&self, token: Token, gain: Provenance) -> Result<()> {
        self.0.run(&Amendment { token, gain, ..Amendment::default() }).map(drop)
    }

    pub fn change_flags(&self, token: Token, set_flags: u64, clear_flags: u64) -> Result<()> {
        self.0.run(&Amendment { token, set_flags, clear_flags, ..Amendment::default() }).map(drop)
    }
}
