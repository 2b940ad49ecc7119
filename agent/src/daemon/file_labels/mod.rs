//! Labels that persist on files. docs/file-labels.md says what they promise.
//!
//! The probes point each file at the calls that write it. [`settling`] stores what that comes to, [`restoring`] gives it
//! back to a new kernel, and [`sweeping`] forgets deleted files. [`inheriting`] explains the reads, and [`inspection`]
//! serves the operator.

mod inheriting;
mod inspection;
mod restoring;
mod settling;
mod sweeping;

use std::collections::HashMap;
use std::time::Instant;

use sinkwatch_common::persist::{FileId, Marks, WriterKey};
use sinkwatch_common::state::CallId;

pub use self::settling::save_unsettled;
use super::{Daemon, report};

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
    sweep: sweeping::Sweep,
}

impl Daemon {
    /// Stores what live calls have left on files so far, so that a power cut loses little.
    pub(super) fn tend_file_labels(&mut self) {
        let started = Instant::now();
        if !self.files.idle && self.files.next_look.is_none_or(|next| next <= started) {
            report("store the labels of files", self.settle_writers(None));
            self.files.next_look = Some(started + started.elapsed() * REST);
        }
        report("forget the labels of deleted files", self.sweep_files());
    }
}
