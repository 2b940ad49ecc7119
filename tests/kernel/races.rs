//! Ways to act that a check of a system call's arguments would miss: changing them meanwhile, and io_uring.

use std::fs;

use libc::{AT_FDCWD, O_RDONLY, O_WRONLY};
use sinkwatch_tests::actor::execve;
use sinkwatch_tests::{Actor, Arg, DIED, Failure, Outcome, REFUSED, Scene, Server, Tier, Tool, User, host, sys, words};

use crate::{DENIED_IP, POLICY};

/// Returns the address of a path that another thread keeps switching between `folder` and its innocent twin, whose name
/// starts with `_` instead.
fn swapping_path(actor: &Actor, folder: &str) -> i64 {
    let path = actor.place(&format!("{folder}/target"));
    actor.keep_flipping(path, [folder.as_bytes()[0], b'_']);
    path
}

/// Makes at least `rounds` attempts, and goes on until some were let through and some were stopped. On `compat` a lost
/// race ends in a kill, so then a new racer is started.
fn race<R>(scene: &Scene, rounds: u32, start: impl Fn() -> R, attempt: impl Fn(&R) -> Outcome) {
    let (mut racer, mut allowed, mut stopped) = (start(), 0, 0);
    while allowed == 0 || stopped == 0 || allowed + stopped < rounds {
        assert!(allowed + stopped < 50 * rounds, "no race took place: {allowed} allowed, {stopped} stopped");
        match attempt(&racer) {
            Ok(_) => allowed += 1,
            REFUSED => stopped += 1,
            DIED if scene.tier() == Tier::Compat => (racer, stopped) = (start(), stopped + 1),
            Err(failure) => panic!("{failure:?}"),
        }
    }
}

fn race_to_open(scene: &Scene, folder: &str, flags: i32, use_it: impl Fn(&Actor, i64)) {
    let agent = scene.agent();
    let start = || {
        let tool = agent.tainted();
        (swapping_path(&tool, folder), tool)
    };
    race(scene, 100, start, |(path, tool)| {
        tool.perform(&sys!(SYS_open, *path, flags)).inspect(|fd| {
            use_it(tool, *fd);
            tool.close(*fd).unwrap();
        })
    });
}

#[test]
fn a_path_swapped_during_the_check_never_yields_a_denied_file_to_read() {
    let scene = Scene::new(POLICY);
    scene.file_with("private/target", "the key");
    scene.file_with("_rivate/target", "innocent");
    race_to_open(&scene, "private", O_RDONLY, |tool, fd| assert_eq!(tool.receive_text(fd).unwrap(), "innocent"));
}

#[test]
fn a_path_swapped_during_the_check_never_yields_a_denied_file_to_write() {
    let scene = Scene::new(POLICY);
    let locked = scene.file_with("locked/target", "as it was");
    scene.file("_ocked/target");
    race_to_open(&scene, "locked", O_WRONLY, |tool, fd| assert_eq!(tool.send(fd, "changed"), Ok(7)));
    assert_eq!(fs::read_to_string(locked).unwrap(), "as it was");
}

#[test]
fn a_path_swapped_during_the_check_never_runs_a_denied_program() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    scene.marking_program("denied/target");
    scene.symlink("_enied/target", "/usr/bin/true");
    let attempt = |tool: &Tool| {
        let child = tool.fork();
        tool.see_through(&child, &execve(swapping_path(&child, "denied"), &["target", "mark"]))
    };
    race(&scene, 20, || agent.tainted(), attempt);
    assert!(!host::exists(&scene.path("mark")), "the denied program ran");
}

#[test]
fn an_argument_swapped_during_the_check_never_reaches_a_program_or_a_script() {
    let scene = Scene::new("rules: [{rule: no-force, sink: {exec: $DIR/bin/*, args: [forbidden]}}]");
    let agent = scene.agent();
    // Each makes the file that its argument names.
    for program in [scene.marking_program("bin/program"), scene.file_with("bin/script", "#!/bin/sh\n: > \"$1\"\n")] {
        let attempt = |tool: &Tool| {
            let child = tool.fork();
            let argument = child.place("forbidden");
            child.keep_flipping(argument, [b'f', b'_']);
            let outcome = tool.see_through(&child, &sys!(SYS_execve, &program, words!["name", argument, 0], words![0]));
            // Arguments can be raced on both tiers, and then the last check kills.
            if outcome == DIED { REFUSED } else { outcome }
        };
        race(&scene, 20, || (), |()| attempt(&agent.clean()));
        assert!(!host::exists(&scene.path("forbidden")), "{program} ran with the denied argument");
        fs::remove_file(scene.path("_orbidden")).unwrap();
    }
}

/// A submission queue entry of io_uring.
struct Entry {
    opcode: u8,
    fd: i32,
    offset: i64,
    address: i64,
}

/// Sets up a ring, and has it carry out one entry.
fn submit(actor: &Actor, entry: &Entry) -> Outcome {
    // Offsets in `io_uring_params`, of the offsets of the submission tail and the completions in the ring.
    const TAIL: i64 = 44;
    const COMPLETIONS: i64 = 100;
    const ENTRIES_MAPPING: i64 = 0x1000_0000;
    const WAIT: i32 = 1;
    let params = actor.place(Arg::Zeros(120));
    let fd = actor.perform(&sys!(SYS_io_uring_setup, 1, params))?;
    let map = |offset: i64| sys!(SYS_mmap, 0, 4096, libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED, fd, offset);
    let (ring, entries) = (actor.must(&map(0)), actor.must(&map(ENTRIES_MAPPING)));
    let in_ring = |field| ring + i64::from(actor.peek_int(params + field));

    actor.poke(entries, &[entry.opcode]);
    actor.poke(entries + 4, &entry.fd.to_ne_bytes());
    actor.poke(entries + 8, &entry.offset.to_ne_bytes());
    actor.poke(entries + 16, &entry.address.to_ne_bytes());
    actor.poke(in_ring(TAIL), &1u32.to_ne_bytes());
    actor.must(&sys!(SYS_io_uring_enter, fd, 1, 1, WAIT, 0, 0));
    Failure::check(actor.peek_int(in_ring(COMPLETIONS) + 8).into())
}

#[test]
fn io_uring_gets_the_same_verdicts_or_is_refused() {
    const CONNECT: u8 = 16;
    const OPEN: u8 = 18;
    const UNLINK: u8 = 36;
    let scene = Scene::new(POLICY);
    let (agent, server) = (scene.agent(), Server::tcp(DENIED_IP));
    let (private, locked, to) = (scene.file("private/key"), scene.file("locked/file"), &server.endpoint);
    let attempt_all = |actor: &Actor| {
        let on_path = |opcode, path: &str| Entry { opcode, fd: AT_FDCWD, offset: 0, address: actor.place(path) };
        let (fd, offset) = (actor.socket(to).try_into().unwrap(), to.length().try_into().unwrap());
        let connect = Entry { opcode: CONNECT, fd, offset, address: actor.place(to.address()) };
        // The kernel hands an unlink to a worker thread, which must be judged as the call too.
        [on_path(OPEN, &private), on_path(UNLINK, &locked), connect].map(|entry| submit(actor, &entry))
    };
    assert_eq!(attempt_all(&agent.tainted()), [REFUSED; 3]);
    assert!(host::exists(&locked) && !server.was_reached());

    let control = match scene.tier() {
        Tier::Lsm => attempt_all(&agent.clean()),
        _ => attempt_all(&scene.outsider(User::Nobody)),
    };
    assert!(control.iter().all(Result::is_ok) && !host::exists(&locked), "{control:?}");
    server.accept();
}
