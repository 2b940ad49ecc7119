//! Kills, freezes and thaws the processes of calls, which share a cgroup with their agent.
//!
//! The caller latches the calls first. From then on a killed call's processes die at their next fork, and a frozen
//! one's children are born frozen, so a sweep comes to an end.

use std::collections::HashSet;
use std::time::Instant;

use sinkwatch_common::state::{Call, Token};
use sinkwatch_host::cgroup::Cgroup;
use sinkwatch_host::mounts;
use sinkwatch_host::process::{Process, Stat};

use crate::error::Result;
use crate::maps::Maps;

/// The name of the cgroups that frozen processes are moved into. Unlike SIGSTOP, this cannot be undone by a sibling, and
/// a parent does not notice.
pub const FREEZER: &str = "sinkwatch-frozen";

/// Each with its process's id.
fn sealed_threads(maps: &Maps, tokens: &HashSet<Token>) -> Vec<(u32, u32)> {
    let tasks = if tokens.is_empty() { Vec::new() } else { maps.tasks.entries() };
    let sealed = tasks.into_iter().filter(|(_, task)| task.is_sealed() && tokens.contains(&task.call));
    sealed.map(|(tid, task)| (tid, task.pid)).collect()
}

pub fn sealed_processes(maps: &Maps, tokens: &HashSet<Token>) -> HashSet<u32> {
    sealed_threads(maps, tokens).into_iter().map(|(_, pid)| pid).collect()
}

fn is_sealed_to(maps: &Maps, pid: u32, tokens: &HashSet<Token>) -> bool {
    maps.tasks.get(pid).is_some_and(|task| task.is_sealed() && tokens.contains(&task.call))
}

/// The kernel's own count, which a process that forks and exits between two looks at the table cannot slip past.
fn count_threads(maps: &Maps, tokens: &HashSet<Token>) -> u64 {
    tokens.iter().filter_map(|&token| maps.calls.get(token)).fold(0, |sum, call| sum.saturating_add(call.sealed))
}

/// Returns whether all were gone by the deadline.
pub fn kill(maps: &Maps, tokens: &HashSet<Token>, deadline: Instant) -> bool {
    while count_threads(maps, tokens) != 0 {
        // The table is checked again with the descriptor in hand, in case the id was reused.
        let open = |pid| Process::open(pid).ok().filter(|_| is_sealed_to(maps, pid, tokens));
        let doomed: Vec<_> = sealed_processes(maps, tokens).into_iter().filter_map(open).collect();
        doomed.iter().for_each(Process::kill);
        // Those that were killed last tend to end last, so this is seldom woken twice.
        if !doomed.iter().rev().all(|process| process.wait(deadline)) || Instant::now() > deadline {
            return false;
        }
    }
    true
}

/// Returns whether all had stopped by the deadline.
pub fn freeze(maps: &Maps, tokens: &HashSet<Token>, deadline: Instant) -> Result<bool> {
    let root = Cgroup(mounts::cgroup_root()?);
    let mut freezers = HashSet::new();
    while Instant::now() < deadline {
        let threads = sealed_threads(maps, tokens);
        let mut settled = true;
        // By thread, because a leader that has exited stays behind in its cgroup when its process is moved.
        for &(tid, pid) in &threads {
            let Ok(cgroup) = root.of_process(tid) else {
                settled = false;
                continue;
            };
            if cgroup.name() == FREEZER || Stat::of(tid).is_some_and(|stat| stat.exiting) {
                continue;
            }
            settled = false;
            let freezer = cgroup.ensure_child(FREEZER)?;
            if freezers.insert(freezer.clone()) {
                freezer.freeze(deadline)?;
            }
            if is_sealed_to(maps, pid, tokens) {
                // If it has just ended, the next round finds what it left.
                let _ = freezer.adopt(pid);
            }
        }
        if settled && threads.len() as u64 == count_threads(maps, tokens) {
            return freezers.iter().try_fold(true, |all, freezer| Ok(all & freezer.freeze(deadline)?));
        }
    }
    Ok(false)
}

/// Lets the processes of an agent run again whose calls are no longer frozen.
pub fn thaw(maps: &Maps, agent: &Cgroup) {
    let is_frozen = |pid| {
        let call = maps.tasks.get(pid).and_then(|task| maps.calls.get(task.call));
        call.is_some_and(|call| call.flags & Call::FROZEN != 0)
    };
    for freezer in agent.tree().into_iter().filter(|cgroup| cgroup.name() == FREEZER) {
        for pid in freezer.processes().into_iter().filter(|&pid| !is_frozen(pid)) {
            // It may have been killed meanwhile.
            let _ = freezer.parent().adopt(pid);
        }
        // It stays while it holds another call's processes.
        let _ = std::fs::remove_dir(&freezer.0);
    }
}
