//! `sinkwatch run` is as transparent as it can be, and says so when it cannot run a command.

use std::os::unix::process::{CommandExt, ExitStatusExt};

use serde_json::json;
use sinkwatch_tests::{Actor, Finish, Scene, User, assert_fits, host, sys};

use crate::POLICY;

fn ids(actor: &Actor) -> [i64; 4] {
    [sys!(SYS_getuid), sys!(SYS_geteuid), sys!(SYS_getgid), sys!(SYS_getegid)].map(|ask| actor.must(&ask))
}

#[test]
fn the_command_keeps_its_streams_folder_environment_and_exit_status() {
    let scene = Scene::new(POLICY);
    let script = r#"read line; echo "$line $PWD $KEPT $SINKWATCH_HOME"; echo trouble >&2; exit 7"#;
    let mut running = scene.spawn(scene.run("").env("KEPT", "kept").args(["sh", "-c", script]));
    running.type_in("typed\n");
    let finished = running.finish().assert_code(7);
    assert_eq!(finished.stdout, format!("typed {} kept {}\n", scene.folder, scene.home));
    assert_eq!(finished.stderr, "trouble\n");
}

#[test]
fn a_command_that_cannot_be_run_fails_as_in_a_shell() {
    let scene = Scene::new(POLICY);
    let data = scene.file("data");
    host::set_mode(&data, 0o644);
    scene.run("").arg("no-such-program").finish().assert_code(127).assert_says("no-such-program");
    scene.run("").arg(&data).finish().assert_code(126).assert_says(&data);
    scene.run("--user no-such-user").arg("true").finish().assert_code(125).assert_says("no-such-user");
}

#[test]
fn signals_reach_the_command_and_its_death_by_one_is_reported() {
    const TRAPPING: &str = "trap 'kill $!; exit 9' TERM; sleep 600 & echo ready; wait";
    let scene = Scene::new(POLICY);
    let mut trapping = scene.spawn(scene.run("").args(["sh", "-c", TRAPPING]));
    trapping.expect("ready");
    trapping.signal(libc::SIGTERM);
    trapping.finish().assert_code(9);

    let status = scene.run("").args(["sh", "-c", "kill -USR1 $$"]).finish().status;
    let as_a_shell_sees_it = status.code().or(status.signal().map(|signal| 128 + signal));
    assert_eq!(as_a_shell_sees_it, Some(128 + libc::SIGUSR1));
}

#[test]
fn the_command_runs_as_the_given_user_or_the_caller_of_sudo() {
    let scene = Scene::new(POLICY);
    let nobody = User::Nobody.id();
    let mut sudo = scene.run("");
    sudo.env("SUDO_UID", nobody.to_string()).env("SUDO_GID", nobody.to_string()).env("SUDO_USER", "nobody");
    for agent in [scene.agent(), scene.agent_by(sudo)] {
        assert_eq!(ids(&agent), [i64::from(nobody); 4]);
        assert!(agent.read("/proc/self/status").unwrap().contains("CapPrm:\t0000000000000000"));
        assert_fits!(scene.status(), {"agents": [{"name": scene.name, "uid": nobody, "launched": true}]});
    }
    assert_eq!(ids(&scene.agent_by(scene.run(""))), [0; 4]);
}

#[test]
fn the_command_cannot_gain_privileges_unless_allowed_to() {
    let scene = Scene::new(POLICY);
    for (flags, no_new_privs) in [("--user nobody", 1), ("--user nobody --allow-privileges", 0)] {
        let agent = scene.agent_by(scene.run(flags));
        assert_eq!(agent.must(&sys!(SYS_prctl, libc::PR_GET_NO_NEW_PRIVS)), no_new_privs);
        agent.tainted().assert_cannot_write(&scene.path("locked/file"));
    }
}

#[test]
fn beside_a_daemon_run_needs_no_root() {
    let scene = Scene::new(POLICY);
    let as_nobody = |flags| {
        let mut run = scene.run(flags);
        run.uid(User::Nobody.id()).gid(User::Nobody.id());
        run
    };
    let (agent, file) = (scene.agent_by(as_nobody("")), scene.file("locked/file"));
    agent.tainted().assert_cannot_write(&file);
    agent.clean().assert_can_write(&file);
    as_nobody("--user root").arg("true").finish().assert_code(125);
}

#[test]
fn a_name_can_be_reserved_for_certain_users() {
    let scene = Scene::new("agents: {$AGENT: {users: [root]}}");
    scene.run("--user nobody").arg("true").finish().assert_code(125).assert_says(&scene.name);
    scene.run("--user root").arg("true").finish().assert_success();
}

#[test]
fn a_nested_run_stays_in_its_agent_and_its_call() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let (tainted, clean, file) = (agent.tainted(), agent.clean(), scene.path("locked/file"));
    let nested =
        format!("SINKWATCH_HOME={} {} run --agent inner -- touch {file} 2>/dev/null", scene.home, host::sinkwatch());
    assert_eq!((tainted.shell(&nested), host::exists(&file)), (Ok(1), false));
    assert_eq!((clean.shell(&nested), host::exists(&file)), (Ok(0), true));
    scene.events().assert_blocked(&tainted, "no-write", &file);
}

#[test]
fn a_policy_beside_a_running_daemon_is_an_error() {
    let scene = Scene::new(POLICY);
    let mut run = scene.run(&format!("--policy {}", scene.policy));
    run.args(["touch", "mark"]).finish().assert_code(125).assert_says("daemon");
    assert!(!host::exists(&scene.path("mark")));
}

#[test]
fn with_no_daemon_run_needs_a_policy_and_then_hosts_one_and_leaves_nothing_behind() {
    let scene = Scene::without_daemon(POLICY);
    scene.run("").args(["touch", "mark"]).finish().assert_code(125).assert_says("--policy");
    assert!(!host::exists(&scene.path("mark")));

    let agent = scene.agent_by(scene.run(&format!("--user nobody --policy {}", scene.policy)));
    let (file, cgroup) = (scene.file("locked/file"), agent.cgroup().to_owned());
    let straggler = agent.tainted();
    straggler.assert_cannot_write(&file);
    agent.assert_can_write(&file);
    agent.exit();

    assert!(straggler.has_ended(), "a sealed process outlived its guard");
    scene.assert_nothing_is_left(&cgroup);
    scene.events().assert_has(json!({"target": file, "verdict": "block"}));
}
