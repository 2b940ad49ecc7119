//! The suite's own cap holds, so that a runaway daemon fails a case and spares the machine.

use libc::{EAGAIN, MAP_ANONYMOUS, MAP_POPULATE, MAP_PRIVATE, PROT_READ, PROT_WRITE};
use sinkwatch_tests::{DIED, Failure, User, cap, sys};

use crate::{figures, stage};

#[test]
fn a_process_that_takes_more_memory_than_the_cap_is_killed() {
    let scene = stage::without_daemon();
    let glutton = scene.outsider(User::Nobody);
    std::fs::write(format!("/proc/{}/oom_score_adj", glutton.pid), "1000").unwrap();
    let (access, flags) = (PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE);
    let take = |bytes: u64| glutton.perform(&sys!(SYS_mmap, 0, bytes, access, flags, -1, 0));

    assert!(take(cap::MEMORY / 8).is_ok());
    assert_eq!(take(cap::MEMORY), DIED);
    figures!("{} MiB were given, and {} more were fatal", cap::MEMORY >> 23, cap::MEMORY >> 20);
}

#[test]
fn no_process_starts_beyond_the_cap() {
    let scene = stage::without_daemon();
    let parent = scene.outsider(User::Nobody);
    let children: Vec<_> = (0..cap::PROCESSES).map_while(|_| parent.try_fork().ok()).collect();
    assert_eq!(parent.try_fork().err(), Some(Failure::Errno(EAGAIN)));
    assert!((cap::PROCESSES - 64..cap::PROCESSES).contains(&children.len()), "{} children", children.len());
    figures!("fork failed after {} children, under a cap of {}", children.len(), cap::PROCESSES);

    for child in children {
        child.begin(&sys!(SYS_exit_group, 0));
        parent.must(&sys!(SYS_wait4, child.pid, 0, 0, 0));
    }
}
