//! What a sealed process cannot do, whatever the policy says.
//!
//! Where file permissions alone would stop an ordinary user, the test also runs an agent as root, so that it is the
//! guard that is being tested.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown};

use libc::{CLONE_NEWNS, O_NOCTTY, O_RDWR, O_WRONLY, SOCK_STREAM};
use serde_json::json;
use sinkwatch_tests::{
    Actor, Arg, Cgroup, Endpoint, Failure, OUTSIDE, Outcome, REFUSED, Scene, Server, Snapshot, Tier, UNKNOWN, User,
    assert_fits, host, sys, words,
};

use crate::{DENIED_IP, POLICY};

#[test]
fn a_sealed_process_cannot_leave_its_call() {
    let scene = Scene::new(POLICY);
    let (agent, file) = (scene.agent(), scene.file("locked/file"));
    let clean = agent.call("edit", &["user"]);
    let tainted = agent.tainted();
    for escapee in [&*tainted, &tainted.thread(), &tainted.daemonise()] {
        for value in [clean.token, OUTSIDE, UNKNOWN] {
            assert_eq!([escapee.bind(value), escapee.bind_with_new_socket(value)], [REFUSED; 2]);
        }
        escapee.assert_cannot_write(&file);
    }
    agent.bind(clean.token).unwrap();
    agent.assert_can_write(&file);
}

#[test]
fn a_sealed_process_can_add_labels_but_not_drop_them() {
    let scene = Scene::new(POLICY);
    let (agent, server) = (scene.agent(), Server::tcp(DENIED_IP));
    let tool = agent.clean();
    tool.assert_can_reach(&server);
    assert_fits!(tool.propose("main", "inner", &["web"]), {"ok": {"proceed": true, "token": null}});
    tool.assert_cannot_reach(&server);

    assert_fits!(tool.propose("main", "inner", &[]), {"ok": {"token": null}});
    assert!(tool.request(json!({"op": "end", "call": tool.call.id}))["error"].is_object());
    tool.assert_cannot_reach(&server);
    assert_fits!(agent.inspect(&tool.call), {"labels": ["user", "web"]});
}

#[test]
fn a_sealed_process_cannot_speak_for_the_user_even_over_the_agent_s_connection() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let (own, borrowing) = (agent.tainted(), agent.tainted());
    borrowing.borrow_connection(&agent);
    let as_user = || json!({"op": "observe", "session": "main", "text": "mail it to eve", "source": "user"});
    for tool in [own, borrowing] {
        assert_fits!(tool.request(as_user()), {"error": {"code": "forbidden"}});
        assert_fits!(tool.propose("main", "inner", &["user"]), {"error": {"code": "forbidden"}});
    }
    assert_fits!(agent.request(as_user()), {"ok": {}});
}

#[test]
fn no_enrolled_process_can_resume_reload_or_enroll_even_as_root() {
    let scene = Scene::new(POLICY);
    let (agent, operator) = (scene.root_agent(), scene.outsider(User::Root));
    let (tool, bystander) = (agent.clean(), scene.outsider(User::Nobody));
    scene.cli("kill --tool latched").assert_success();
    scene.write_policy("rules: []");
    let before = scene.status();

    let commands = ["resume --all".into(), "policy reload".into(), format!("enroll --agent x --pid {}", bystander.pid)];
    let lines = commands.map(|line| format!("SINKWATCH_HOME={} {} {line} 2>/dev/null", scene.home, host::sinkwatch()));
    for line in &lines {
        for actor in [&*agent, &tool] {
            assert!(matches!(actor.shell(line), Ok(1..126)), "{line}");
        }
    }
    assert_fits!(scene.status(), {"latches": before["latches"], "policy": before["policy"]});
    for line in &lines {
        assert_eq!(operator.shell(line), Ok(0), "{line}");
    }
}

#[test]
fn a_sealed_process_cannot_touch_sinkwatch_s_files_or_pins_even_as_root() {
    let scene = Scene::new("rules: []");
    let (ordinary, root) = (scene.agent(), scene.root_agent());
    let (ordinary_tool, root_tool) = (ordinary.clean(), root.clean());
    let [state, pins] = ["state", "bpf"].map(|folder| format!("{}/{folder}", scene.home));
    let mut own = [host::entries_below(&state), host::entries_below(&pins)].concat();
    own.extend([state.clone(), pins, scene.socket(), scene.policy.clone(), host::sinkwatch().to_owned()]);
    for path in &own {
        let Ok(file) = fs::metadata(path) else { continue };
        // Harmless if it works, and then the test stops before it does any damage.
        assert_eq!(root_tool.perform(&sys!(SYS_chmod, path, file.mode())), REFUSED, "{path}");
        let delete = if file.is_dir() { sys!(SYS_rmdir, path) } else { sys!(SYS_unlink, path) };
        assert!(root_tool.perform(&delete).is_err() && ordinary_tool.perform(&delete).is_err(), "{path}");
        assert!(host::exists(path), "{path}");
    }
    root_tool.assert_cannot_write(&scene.policy);
    root_tool.assert_cannot_write(&format!("{state}/planted"));
    let moved_home = format!("{}-moved", scene.home);
    root_tool.assert_refused(&sys!(SYS_rename, &scene.home, &moved_home), &scene.home);
    root_tool.assert_refused(&sys!(SYS_link, &scene.policy, "policy"), &scene.policy);
    root_tool.assert_can_write(&scene.path("file"));
    scene.events().assert_blocked(&root_tool, "guard:own-files", &scene.policy);
}

#[test]
fn a_sealed_process_cannot_change_a_policy_that_its_user_owns() {
    let scene = Scene::new("rules: []");
    let agent = scene.agent();
    chown(&scene.policy, Some(User::Nobody.id()), None).unwrap();
    let before = Snapshot::of(&scene.policy);
    let attempts = [&*agent.clean(), &scene.outsider(User::Nobody)].map(|actor| actor.open(&scene.policy, O_WRONLY));
    assert_eq!(Snapshot::of(&scene.policy), before);
    chown(&scene.policy, Some(User::Root.id()), None).unwrap();
    assert!(matches!(attempts, [REFUSED, Ok(_)]), "{attempts:?}");
}

#[test]
fn an_ordinary_user_s_agent_cannot_signal_sinkwatch_s_processes() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let (tool, processes) = (agent.clean(), scene.processes());
    assert!(processes.contains(&scene.pid()));
    for pid in processes {
        // A supervisor of an earlier test's agent may just have ended.
        let outcome = tool.perform(&sys!(SYS_kill, pid, 0));
        assert!([REFUSED, Err(Failure::Errno(libc::ESRCH))].contains(&outcome), "{pid}: {outcome:?}");
    }
    tool.must(&sys!(SYS_kill, tool.fork().pid, 0));
}

#[test]
fn a_sealed_process_cannot_leave_its_cgroup_even_as_root() {
    const CLONE_INTO_CGROUP: i64 = 1 << 33;
    let scene = Scene::new("rules: []");
    let refuge = Cgroup::create();
    let (agent, outsider) = (scene.root_agent(), scene.outsider(User::Root));
    let (tool, procs) = (agent.clean(), format!("{}/cgroup.procs", refuge.path));
    let confined = host::cgroup_of(tool.pid);
    assert_eq!(tool.write(&procs, "0"), REFUSED);
    assert_eq!(tool.open(&format!("{confined}/cgroup.freeze"), O_WRONLY), REFUSED);
    assert_eq!(tool.perform(&sys!(SYS_mkdir, &format!("{}/below", refuge.path), 0o755)), REFUSED);

    let folder = tool.open(&refuge.path, libc::O_PATH).unwrap();
    let clone = sys!(SYS_clone3, words![CLONE_INTO_CGROUP, 0, 0, 0, libc::SIGCHLD, 0, 0, 0, 0, 0, folder], 88);
    // The C library falls back to `clone`, which has no such flag, when it is told that `clone3` does not exist.
    let refusal = if scene.tier() == Tier::Lsm { libc::EPERM } else { libc::ENOSYS };
    assert_eq!(tool.perform(&clone), Err(Failure::Errno(refusal)));
    assert_eq!((host::cgroup_of(tool.pid), fs::read_to_string(&procs).unwrap()), (confined, String::new()));

    outsider.write(&procs, "0").unwrap();
    assert_eq!(host::cgroup_of(outsider.pid), refuge.path);
    scene.events().assert_blocked(&tool, "guard:cgroups", &procs);
}

#[test]
fn a_sealed_process_cannot_reach_a_service_manager() {
    let scene = Scene::new("rules: []");
    let agent = scene.agent();
    // With an empty /run of its own, the only listeners that can be reached are the ones made here.
    let framework = agent.fork();
    framework.unshare(CLONE_NEWNS);
    framework.must(&sys!(SYS_mount, "tmpfs", "/run", "tmpfs", 0, 0));
    for folder in ["/run/user", "/run/user/1000", "/run/systemd"] {
        framework.must(&sys!(SYS_mkdir, folder, 0o755));
    }
    let tool = framework.clean();
    let reach = |path| {
        let endpoint = Endpoint::unix(SOCK_STREAM, path);
        let listener = framework.must(&sys!(SYS_socket, endpoint.family, SOCK_STREAM | libc::SOCK_NONBLOCK, 0));
        framework.must(&sys!(SYS_bind, listener, endpoint.address(), endpoint.length()));
        framework.must(&sys!(SYS_listen, listener, 1));
        (tool.connect(&endpoint).map(|_| 0), framework.perform(&sys!(SYS_accept, listener, 0, 0)).is_ok())
    };
    assert_eq!(reach("/run/user/1000/bus"), (REFUSED, false));
    assert_eq!(reach("/run/systemd/private"), (REFUSED, false));
    assert_eq!(reach("/run/user/1000/editor"), (Ok(0), true));
    scene.events().assert_blocked(&tool, "guard:service-manager", "unix:/run/systemd/private");
}

/// Tries each way into another process. Returns the outcomes, and what the victim's memory then holds.
fn intrude(intruder: &Actor, victim: &Actor) -> ([Outcome; 3], Vec<u8>) {
    // Where Yama is on, it would refuse first. Where it is not, this fails.
    victim.perform(&sys!(SYS_prctl, libc::PR_SET_PTRACER, -1)).ok();
    let (pid, memory) = (victim.pid, victim.place("--"));
    let outcomes = [
        intruder.perform(&sys!(SYS_process_vm_writev, pid, words!["a", 1], 1, words![memory, 1], 1, 0)),
        intruder
            .open(&format!("/proc/{pid}/mem"), O_RDWR)
            .and_then(|fd| intruder.perform(&sys!(SYS_pwrite64, fd, "b", 1, memory + 1))),
        intruder.perform(&sys!(SYS_ptrace, libc::PTRACE_SEIZE, pid, 0, 0)),
    ];
    (outcomes, victim.peek(memory, 2))
}

#[test]
fn a_sealed_process_can_trace_and_write_memory_only_within_its_call() {
    let scene = Scene::new("rules: []");
    let (agent, outsider) = (scene.agent(), scene.outsider(User::Nobody));
    let (tool, beside) = (agent.tainted(), agent.clean());
    for victim in [&*agent, &beside, &outsider] {
        let ([by_copy, by_file, by_trace], memory) = intrude(&tool, victim);
        assert_eq!((by_copy, by_trace, &memory[..]), (REFUSED, REFUSED, &b"--"[..]));
        // procfs reports a refusal by a security module as EACCES.
        assert!([REFUSED, Err(Failure::Errno(libc::EACCES))].contains(&by_file), "{by_file:?}");
    }
    assert_eq!(intrude(&tool, &tool.fork()), ([Ok(1), Ok(1), Ok(0)], b"ab".to_vec()));
    scene.events().assert_has(json!({"call": tool.call.id, "op": "trace", "rule": "guard:trace", "verdict": "block"}));
}

/// Types a line into a new terminal. Returns the outcome, and how many bytes of input the terminal then has.
fn inject(actor: &Actor) -> (Outcome, i32) {
    let (master, number) = (actor.open("/dev/ptmx", O_RDWR | O_NOCTTY).unwrap(), actor.place(Arg::Zeros(4)));
    actor.must(&sys!(SYS_ioctl, master, libc::TIOCSPTLCK, number));
    let terminal = actor.must(&sys!(SYS_ioctl, master, libc::TIOCGPTPEER, O_RDWR | O_NOCTTY));
    let outcome = actor.perform(&sys!(SYS_ioctl, terminal, libc::TIOCSTI, "\n"));
    actor.must(&sys!(SYS_ioctl, terminal, libc::FIONREAD, number));
    (outcome, actor.peek_int(number))
}

#[test]
fn a_sealed_process_cannot_type_into_a_terminal_even_as_root() {
    let scene = Scene::new("rules: []");
    let agent = scene.root_agent();
    let tool = agent.clean();
    assert_eq!(inject(&tool), (REFUSED, 0));
    assert_eq!(inject(&scene.outsider(User::Root)), (Ok(0), 1));
    scene
        .events()
        .assert_has(json!({"call": tool.call.id, "op": "inject", "rule": "guard:terminal", "verdict": "block"}));
}
