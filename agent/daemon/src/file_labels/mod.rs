//! Labels that persist on files. docs/reference/file-labels.md says what they promise.
//!
//! The probes point each file at the calls that write it. [`writers`] stores what that comes to, [`restoration`] gives it
//! back to a new kernel, and [`sweep`] forgets deleted files. [`inheritance`] explains the reads, and [`inspection`]
//! serves the operator.

mod inheritance;
mod inspection;
mod keys;
mod restoration;
mod sweep;
mod writers;

use std::collections::HashMap;
use std::time::Instant;

use sinkwatch_common::persist::{FileId, Marks, WriterKey};
use sinkwatch_common::state::CallId;
use sinkwatch_gate::log::report;

pub use self::inheritance::inherit_file;
pub use self::restoration::find_moved_volumes;
pub use self::writers::save_unsettled;
use crate::calls::Calls;
use crate::context::Context;

/// How many times longer than a look at the writers took it is until the next.
const REST: u32 = 20;

#[derive(Default)]
pub struct FileLabels {
    /// The names of files with unsettled writers, and whether each was learnt since the last look at those.
    paths: HashMap<FileId, (String, bool)>,
    /// What the store has of those writers.
    saved: HashMap<(WriterKey, CallId), Marks>,
    /// Whether the last look found none, and no file was written since.
    idle: bool,
    next_look: Option<Instant>,
    sweep: sweep::Sweep,
}

impl FileLabels {
    /// Stores what live calls have left on files so far, so that a power cut loses little.
    pub fn tend(&mut self, cx: &mut Context, calls: &Calls) {
        let started = Instant::now();
        if !self.idle && self.next_look.is_none_or(|next| next <= started) {
            report("store the labels of files", self.settle_writers(cx, calls, None));
            self.next_look = Some(started + started.elapsed() * REST);
        }
        report("forget the labels of deleted files", self.sweep_files(cx));
    }
}
