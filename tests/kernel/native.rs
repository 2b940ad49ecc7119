//! What no rule refuses behaves as it does with no guard.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use libc::{AT_FDCWD, EACCES, EINTR, O_DIRECTORY, O_RDONLY, O_WRONLY, SIGALRM, SIGKILL, SIGUSR1};
use serde_json::json;
use sinkwatch_tests::{
    Actor, Arg, Failure, Process, REFUSED, Scene, Syscall, Tier, User, host, sys, wait_until, words,
};

use crate::POLICY;

/// In microseconds. A signal must take less than this to handle, or the work never gets a turn. The build for an arm64 guest is
/// not optimised.
fn storm_period(on_hardware: u32) -> u32 {
    match (host::is_guest(), host::IS_ARM64) {
        (false, _) => on_hardware,
        (true, false) => 5000,
        (true, true) => 25_000,
    }
}

/// Repeats `work` until it has met many signals. They are of two kinds, so that one can interrupt the other's return.
fn in_a_storm(actor: &Actor, mut work: impl FnMut()) {
    let period = storm_period(200);
    let timer = |micros: u32| sys!(SYS_setitimer, libc::ITIMER_REAL, words![0, micros, 0, micros], 0);
    let (process, is_over) = (Process::open(actor.pid).unwrap(), AtomicBool::new(false));
    let caught = [SIGALRM, SIGUSR1].map(|signal| actor.catch(signal))[0];
    actor.must(&timer(period));
    thread::scope(|scope| {
        scope.spawn(|| {
            while !is_over.load(Ordering::Relaxed) && process.signal(SIGUSR1).is_ok() {
                thread::sleep(Duration::from_micros(period.into()));
            }
        });
        let round = || {
            work();
            actor.peek_int(caught) > 100
        };
        let ended = catch_unwind(AssertUnwindSafe(|| wait_until("many signals", round)));
        is_over.store(true, Ordering::Relaxed);
        ended.unwrap_or_else(|panic| resume_unwind(panic));
    });
    actor.must(&timer(0));
}

fn assert_never_interrupted(actor: &Actor, calls: &[Syscall]) {
    let times = if host::is_guest() { 100 } else { 900 };
    in_a_storm(actor, || {
        for call in calls.iter().cycle().take(calls.len() * if host::is_guest() { 2 } else { 8 }) {
            assert_eq!(actor.repeat(times, call), times, "{call}");
            actor.must(&sys!(SYS_close_range, 20, u32::MAX, 0));
        }
    });
}

#[test]
fn a_signal_fails_no_read_listing_or_write() {
    let scene = Scene::new(POLICY);
    let (agent, file) = (scene.agent(), scene.file("file"));
    let calls = [
        sys!(SYS_openat, AT_FDCWD, &file, O_RDONLY),
        sys!(SYS_openat, AT_FDCWD, ".", O_RDONLY | O_DIRECTORY),
        sys!(SYS_openat, AT_FDCWD, &file, O_WRONLY),
        sys!(SYS_chmod, &file, 0o644),
        sys!(SYS_rename, &file, &file),
    ];
    assert_never_interrupted(&agent.tainted(), &calls);
}

#[test]
fn a_signal_fails_no_open_of_a_32_bit_program() {
    let scene = Scene::new(POLICY);
    let (agent, period) = (scene.agent(), storm_period(100));
    let (source, instruction_sets) =
        if host::IS_ARM64 { (include_str!("storm-arm.s"), 0..2) } else { (include_str!("storm-i386.s"), 0..1) };
    // The flag decides which of two kinds of frame the handler gets.
    for (flags, thumb) in instruction_sets.flat_map(|thumb| [(0, thumb), (libc::SA_SIGINFO, thumb)]) {
        let program = scene.path(&host::unique("storm"));
        let symbols = [format!("FLAGS={flags}"), format!("PERIOD={period}"), format!("THUMB={thumb}")];
        host::assemble_32_bit(source, &symbols, &program);
        assert_eq!(agent.tainted().run(&[&program]), Ok(0), "with {symbols:?}");
    }
}

#[test]
fn a_call_that_is_restarted_is_judged_like_any_other() {
    let scene = Scene::new(POLICY);
    let (agent, locked) = (scene.agent(), scene.file("locked/file"));
    let (tainted, times) = (agent.tainted(), if host::is_guest() { 100 } else { 2000 });
    in_a_storm(&tainted, || (0..times).for_each(|_| assert_eq!(tainted.perform(&sys!(SYS_unlink, &locked)), REFUSED)));
    assert!(host::exists(&locked));
}

#[test]
fn a_signal_still_interrupts_an_open_that_waits() {
    let scene = Scene::new(POLICY);
    let (agent, file) = (scene.agent(), scene.file("file"));
    let tainted = agent.tainted();
    tainted.must(&sys!(SYS_mknod, "fifo", libc::S_IFIFO | 0o644, 0));
    in_a_storm(&tainted, || {
        for _ in 0..if host::is_guest() { 30 } else { 300 } {
            // From the same instruction and stack, where an outdated note would be.
            tainted.assert_can_read(&file);
            assert_eq!(tainted.open("fifo", O_RDONLY), Err(Failure::Errno(EINTR)));
        }
    });
}

#[test]
fn signal_handlers_still_return_after_detach() {
    let scene = Scene::private("", POLICY);
    let (agent, file) = (scene.agent(), scene.file("file"));
    scene.stop(SIGKILL);
    scene.cli("detach").assert_success();
    let times = if host::is_guest() { 1000 } else { 20_000 };
    in_a_storm(&agent, || assert!(agent.repeat(times, &sys!(SYS_chmod, &file, 0o644)) > 0));
    agent.assert_can_read(&file);
}

#[test]
fn monitor_mode_changes_no_result() {
    let scene = Scene::new(&format!("\n    mode: monitor{POLICY}"));
    let (agent, outsider) = (scene.agent(), scene.outsider(User::Nobody));
    let results = |actor: &Actor| {
        let folder = actor.open(".", O_RDONLY).unwrap();
        let calls = [
            sys!(SYS_io_uring_setup, 1, Arg::Zeros(120)),
            sys!(SYS_io_setup, 1, Arg::Zeros(8)),
            sys!(SYS_clone3, 0, 0),
            sys!(SYS_open_by_handle_at, folder, Arg::Zeros(8), 0),
            sys!(SYS_ioctl, folder, 0x4008_7602, 0),
            sys!(SYS_open, &scene.file("private/key"), O_RDONLY),
            sys!(SYS_unlink, &scene.file("locked/file")),
            sys!(SYS_mkdir, 1, 0o755),
        ];
        calls.map(|call| actor.perform(&call).map(drop))
    };
    assert_eq!(results(&agent.tainted()), results(&outsider));
    assert_eq!(scene.events().count(json!({"verdict": "alert"})), 2);

    scene.reload(POLICY);
    let degraded = scene.status()["agents"].to_string();
    assert_eq!(degraded.contains("io_uring"), scene.tier() == Tier::Compat, "{degraded}");
}

#[test]
fn an_open_that_the_kernel_refuses_by_itself_is_no_violation() {
    let scene = Scene::new(POLICY);
    let (agent, outsider) = (scene.agent(), scene.outsider(User::Nobody));
    let tainted = agent.tainted();
    let [closed, hidden, read_only, key] =
        ["private/closed", "private/shut/key", "locked/file", "private/key"].map(|name| scene.file(name));
    for (path, mode) in [(&closed, 0), (&scene.path("private/shut"), 0), (&read_only, 0o444)] {
        host::set_mode(path, mode);
    }
    assert_eq!(outsider.open(&closed, O_RDONLY), Err(Failure::Errno(EACCES)));
    let folder = scene.subfolder("locked/folder");
    for (path, flags) in
        [(&closed, O_RDONLY), (&hidden, O_RDONLY), (&read_only, O_WRONLY), (&key, O_DIRECTORY), (&folder, O_WRONLY)]
    {
        assert_eq!(tainted.open(path, flags), outsider.open(path, flags), "{path}");
    }
    scene.events().assert_none(json!({"verdict": "block"}));
    assert_eq!(tainted.open(&key, O_RDONLY), REFUSED);
}

#[test]
fn a_lookup_below_the_folder_of_an_ended_process_is_no_violation() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let tainted = agent.tainted();
    let child = tainted.fork();
    tainted.must(&sys!(SYS_chdir, &format!("/proc/{}/fdinfo", child.pid)));
    child.begin(&sys!(SYS_exit_group, 0));
    tainted.must(&sys!(SYS_wait4, child.pid, 0, 0, 0));
    let failure = tainted.open("etc/localtime", O_RDONLY);
    assert!(matches!(failure, Err(Failure::Errno(libc::ESRCH | libc::ENOENT))), "{failure:?}");
    scene.events().assert_none(json!({"verdict": "block"}));
}
