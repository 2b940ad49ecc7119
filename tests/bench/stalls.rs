//! Notices when a processor stands still, as those of a virtual machine do for up to 100 ms. No program is to blame for that.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

const PERIOD: Duration = Duration::from_millis(1);

pub struct Stalls(Vec<Range<Instant>>);

/// Sleeps and wakes with a priority above every ordinary thread's. Returns when it was late.
fn watch(processor: usize, is_over: &AtomicBool) -> Vec<Range<Instant>> {
    let mut own = CpuSet::new();
    own.set(processor);
    sched_setaffinity(None, &own).unwrap();
    let id = rustix::thread::gettid().as_raw_pid().to_string();
    assert!(std::process::Command::new("chrt").args(["--fifo", "--pid", "1", &id]).status().unwrap().success());
    let mut stalls = Vec::new();
    while !is_over.load(Ordering::Relaxed) {
        let due = Instant::now() + PERIOD;
        thread::sleep(PERIOD);
        stalls.extend(Some(due..Instant::now()).filter(|late| late.end - late.start > 4 * PERIOD));
    }
    stalls
}

impl Stalls {
    pub fn during<T>(work: impl FnOnce() -> T) -> (Self, T) {
        let (is_over, allowed) = (&AtomicBool::new(false), sched_getaffinity(None).unwrap());
        thread::scope(|scope| {
            let processors = (0..CpuSet::MAX_CPU).filter(|&processor| allowed.is_set(processor));
            let watchers: Vec<_> = processors.map(|processor| scope.spawn(move || watch(processor, is_over))).collect();
            let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
            is_over.store(true, Ordering::Relaxed);
            let stalls = watchers.into_iter().flat_map(|watcher| watcher.join().unwrap()).collect();
            (Self(stalls), result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }

    /// How long `wait` was, less the longest stall within it.
    pub fn deduct_from(&self, wait: &Range<Instant>) -> Duration {
        let overlap =
            |stall: &Range<Instant>| stall.end.min(wait.end).saturating_duration_since(stall.start.max(wait.start));
        wait.end - wait.start - self.0.iter().map(overlap).max().unwrap_or_default()
    }
}
