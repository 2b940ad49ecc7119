//! The clock that overhead is measured by.
//!
//! Time in an emulated guest says little, so xtask has QEMU advance it by a nanosecond for each instruction. Waiting for
//! the host's files still takes the host's time, so there only the time that the one processor is busy counts. That
//! includes the daemon and whatever else watches.

use std::sync::LazyLock;
use std::time::Instant;
use std::{env, fs};

pub fn counts_instructions() -> bool {
    env::var_os("SINKWATCH_BENCH_INSTRUCTIONS").is_some()
}

/// In seconds, from no moment in particular.
pub fn now() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    if !counts_instructions() {
        return START.elapsed().as_secs_f64();
    }
    let statistics = fs::read_to_string("/proc/schedstat").unwrap();
    let processors = statistics.lines().filter(|line| line.starts_with("cpu"));
    processors.map(|line| nanoseconds(line, 7)).sum()
}

/// How long the threads that a process has now have run, in seconds.
pub fn used_by(pid: u32) -> f64 {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).unwrap().flatten();
    let lines = threads.filter_map(|thread| fs::read_to_string(thread.path().join("schedstat")).ok());
    lines.map(|line| nanoseconds(&line, 0)).sum()
}

fn nanoseconds(line: &str, column: usize) -> f64 {
    line.split(' ').nth(column).and_then(|word| word.parse::<f64>().ok()).expect("scheduler statistics") / 1e9
}
