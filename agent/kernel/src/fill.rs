//! How full the kernel's tables are. Those that make room by forgetting old entries are left out.

use std::time::Instant;

use crate::file_maps::FileMaps;
use crate::maps::{Fill, Maps};

/// Counting takes a system call for each entry, while every agent waits. So it may take one part in this many of our time.
const REST: u32 = 100;

#[derive(Default)]
pub struct Census {
    next: Option<Instant>,
}

impl Census {
    /// None if the last count is too fresh to be worth repeating.
    pub fn take(&mut self, maps: &Maps, files: &FileMaps) -> Option<[(&'static str, Fill); 7]> {
        let start = Instant::now();
        if self.next.is_some_and(|next| start < next) {
            return None;
        }
        let fills = [
            ("agents", maps.agents.fill()),
            ("tasks", maps.tasks.fill()),
            ("calls", maps.calls.fill()),
            ("calling_processes", maps.open_calls.fill()),
            ("repeats", maps.repeats.fill()),
            ("labelled_files", files.fill()),
            ("written_files", files.writers.fill()),
        ];
        self.next = Some(start + start.elapsed() * REST);
        Some(fills)
    }
}
