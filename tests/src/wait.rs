//! Waiting for a condition, with a deadline that only a failure reaches.

use std::thread;
use std::time::{Duration, Instant};

use crate::host;

/// How long any one step may take.
pub fn patience() -> Duration {
    Duration::from_secs(if host::is_guest() { 120 } else { 30 })
}

#[track_caller]
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed() < patience(), "gave up waiting for {what}");
        // Backing off leaves an emulated processor to whatever is being waited for.
        thread::sleep((start.elapsed() / 8).clamp(Duration::from_millis(1), Duration::from_millis(250)));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait_for(what, || holds().then_some(()));
}
