//! Runs the probes that serve userspace: see `sinkwatch_common::control`.

use std::os::fd::{AsRawFd, OwnedFd};

use anyhow::{Context, Result};
use aya::programs::{RawTracePoint, RawTracePointRunOptions, TestRun};
use sinkwatch_common::Wire;
use sinkwatch_common::control::{Amendment, OriginNote, Outcome, Question};
use sinkwatch_common::state::{Piece, Token};

use super::pins::Pins;

/// `amend` is pinned last, as the sign that all is in place.
pub const PROGRAMS: [&str; 3] = ["answer", "note_origin", "amend"];

pub struct Control {
    answer: RawTracePoint,
    note_origin: RawTracePoint,
    amend: RawTracePoint,
}

pub(super) fn run<T>(program: &RawTracePoint, request: &T) -> Result<u32> {
    let mut options = RawTracePointRunOptions::new();
    options.args[0] = std::ptr::from_ref(request).expose_provenance() as u64;
    Ok(program.test_run(options).context("cannot run a probe")?.return_value)
}

impl Control {
    pub fn open(pins: &Pins) -> Result<Self> {
        let [answer, note_origin, amend] = PROGRAMS.map(|name| {
            let path = pins.program(name);
            RawTracePoint::from_pin(&path).with_context(|| format!("cannot open the pinned probe {}", path.display()))
        });
        Ok(Self { answer: answer?, note_origin: note_origin?, amend: amend? })
    }

    /// Has the kernel judge, label and log an operation. A question that fails is a refusal.
    pub fn ask(&self, question: &Question) -> Outcome {
        run(&self.answer, question).ok().and_then(Outcome::from_wire).unwrap_or(Outcome::Refuse)
    }

    pub fn amend(&self, amendment: &Amendment) -> Result<()> {
        run(&self.amend, amendment).map(drop)
    }

    pub fn change_flags(&self, token: Token, set_flags: u64, clear_flags: u64) -> Result<()> {
        self.amend(&Amendment { token, set_flags, clear_flags, ..Amendment::default() })
    }

    pub fn note_origin(&self, root: &OwnedFd, path: Piece) -> Result<bool> {
        Ok(run(&self.note_origin, &OriginNote { fd: root.as_raw_fd().cast_unsigned().into(), path })? != 0)
    }
}
