//! Runs suites side by side. Each keeps at most one core busy.

use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Result};

use super::tally::Tally;

/// On two cores that leaves one suite room to wait, and lets the three guests end together.
const AT_ONCE: usize = 3;

/// Starts them in order, so the longest should come first.
pub fn side_by_side<T: Send>(suites: Vec<T>, run: impl Fn(T) -> Result<Tally> + Sync) -> Tally {
    let queue = Mutex::new(suites.into_iter());
    let next = || queue.lock().ok().and_then(|mut queue| queue.next());
    let work = || std::iter::from_fn(next).map(&run).map(Tally::of_step).sum::<Tally>();
    thread::scope(|scope| {
        let workers: Vec<_> = (0..AT_ONCE).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| Tally::of_step(worker.join().ok().context("a suite's thread panicked"))).sum()
    })
}
