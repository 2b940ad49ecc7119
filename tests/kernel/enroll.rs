//! Guarding processes that `run` did not start. On `compat` they have no seccomp filter, which weakens file rules.

use libc::{O_RDONLY, O_WRONLY};
use serde_json::json;
use sinkwatch_tests::{
    Actor, Agent, Cgroup, DIED, REFUSED, Resolver, Scene, Server, Snapshot, Tier, User, assert_fits, fits, host, sys,
};

use crate::{DENIED_IP, POLICY};

fn enrolled_by_pid(scene: &Scene) -> Agent {
    let process = scene.outsider(User::Nobody);
    scene.cli(&format!("enroll --agent {} --pid {}", scene.name, process.pid)).assert_success();
    process
}

#[track_caller]
fn assert_network_is_guarded(scene: &Scene, process: &Actor) {
    let (tainted, server) = (process.tainted(), Server::tcp(DENIED_IP));
    tainted.assert_cannot_reach(&server);
    process.clean().assert_can_reach(&server);
    scene.events().assert_blocked(&tainted, "no-connect", server.target());
}

#[test]
fn network_rules_prevent_in_an_enrolled_process_and_status_tells_what_is_weaker() {
    let scene = Scene::new(POLICY);
    let process = enrolled_by_pid(&scene);
    assert_network_is_guarded(&scene, &process);

    let status = scene.status();
    assert_fits!(status, {"agents": [{"name": scene.name, "launched": false}]});
    let whole = fits(&status, &json!({"agents": [{"name": scene.name, "degraded": []}]}));
    assert_eq!(whole, scene.tier() == Tier::Lsm, "{status}");
}

#[test]
fn opens_and_execs_in_an_enrolled_process_are_prevented_on_lsm_and_killed_afterwards_on_compat() {
    let scene = Scene::new(POLICY);
    let process = enrolled_by_pid(&scene);
    let (private, locked) = (scene.file("private/key"), scene.file("locked/file"));
    let program = scene.marking_program("denied/program");
    let stopped = if scene.tier() == Tier::Lsm { REFUSED } else { DIED };
    assert_eq!(process.tainted().open(&private, O_RDONLY), stopped);
    assert_eq!(process.tainted().open(&locked, O_WRONLY), stopped);
    assert_eq!(process.tainted().run_marking(&program, &[]), (stopped, false));

    let clean = process.clean();
    clean.assert_can_read(&private);
    clean.assert_can_write(&locked);
    clean.assert_can_run(&program, &[]);
    let events = scene.events();
    for (rule, target) in [("no-read", private), ("no-write", locked), ("no-exec", program)] {
        events.assert_has(json!({"rule": rule, "target": target}));
    }
}

#[test]
fn gap_compat_misses_delete_rename_and_chmod_in_an_enrolled_process() {
    let scene = Scene::new(POLICY);
    let process = enrolled_by_pid(&scene);
    let tainted = process.tainted();
    let changes = [sys!(SYS_unlink, "locked/a"), sys!(SYS_rename, "locked/a", "b"), sys!(SYS_chmod, "locked/a", 0o600)];
    for change in changes {
        let file = scene.file("locked/a");
        let before = Snapshot::of(&file);
        let (outcome, unchanged) = (tainted.perform(&change), Snapshot::of(&file) == before);
        assert_eq!((outcome, unchanged), if scene.tier() == Tier::Lsm { (REFUSED, true) } else { (Ok(0), false) });
    }
}

#[test]
fn an_enrolled_cgroup_covers_those_who_are_in_it_and_those_who_come_later() {
    let scene = Scene::new(POLICY);
    let container = Cgroup::create();
    let [resident, newcomer, neighbour] = [(); 3].map(|()| scene.outsider(User::Nobody));
    container.add(&resident);
    scene.cli(&format!("enroll --agent {} --cgroup {}", scene.name, container.path)).assert_success();
    container.add(&newcomer);
    assert_network_is_guarded(&scene, &resident);
    assert_network_is_guarded(&scene, &newcomer);

    scene.cli(&format!("kill --agent {}", scene.name)).assert_success();
    assert!(resident.has_ended() && newcomer.has_ended() && neighbour.is_alive());
}

#[test]
fn a_unit_is_enrolled_by_its_name() {
    let scene = Scene::new(POLICY);
    let (unit, service) = (Cgroup::for_unit(), scene.outsider(User::Nobody));
    unit.add(&service);
    let name = unit.path.rsplit('/').next().unwrap();
    scene.cli(&format!("enroll --agent {} --unit {name}", scene.name)).assert_success();
    assert_network_is_guarded(&scene, &service);
}

#[test]
fn the_daemon_s_configuration_enrolls_a_cgroup_and_detaching_leaves_the_cgroup_to_its_owner() {
    let container = Cgroup::create();
    let scene = Scene::without_daemon(POLICY);
    let resident = scene.outsider(User::Nobody);
    container.add(&resident);
    let config = format!("[[enroll]]\nagent = \"{}\"\ncgroup = \"{}\"\n", scene.name, container.path);
    scene.start(&format!("--config {}", scene.file_with("config.toml", config)));
    assert_network_is_guarded(&scene, &resident);

    let tainted = resident.tainted();
    scene.stop(libc::SIGTERM).assert_success();
    scene.cli("detach").assert_success();
    tainted.assert_can_reach(&Server::tcp(DENIED_IP));
    assert_eq!(host::cgroup_of(resident.pid), container.path);
}

#[test]
fn a_wildcard_in_the_configuration_enrolls_each_cgroup_that_it_matches() {
    let parent = Cgroup::create();
    let [first, second, other] = ["bot-1", "bot-2", "other"].map(|name| parent.child(name));
    let scene = Scene::without_daemon(POLICY);
    let residents = [&first, &second, &other].map(|cgroup| {
        let resident = scene.outsider(User::Nobody);
        cgroup.add(&resident);
        resident
    });
    let entry = |name: &str| format!("[[enroll]]\nagent = \"{}\"\ncgroup = \" {}/{name}\"\n", scene.name, parent.path);
    scene.start(&format!("--config {}", scene.file_with("config.toml", entry("bot-*") + &entry("missing"))));
    residents[..2].iter().for_each(|resident| assert_network_is_guarded(&scene, resident));
    let status = scene.cli("status").stdout;
    assert!(status.contains("/missing") && !status.contains("/other") && !status.contains("bot-*"), "{status}");
}

#[test]
fn enrolling_what_does_not_exist_is_an_error() {
    let scene = Scene::new(POLICY);
    let missing = scene.path("no-such-cgroup");
    // No process id reaches 2^22.
    scene.cli("enroll --agent ghost --pid 4194304").assert_error("4194304");
    scene.cli(&format!("enroll --agent ghost --cgroup {missing}")).assert_error(&missing);
    scene.cli(&format!("enroll --agent ghost --cgroup {}", scene.folder)).assert_error("cgroup");
}

#[test]
fn arguments_unix_sockets_and_32_bit_opens_in_an_enrolled_process_are_stopped_likewise() {
    let scene = Scene::new(
        r#"
        rules:
          - {rule: no-force, sink: {exec: $DIR/program, args: [-a]}, denied_sources: [web]}
          - {rule: no-socket, sink: {connect: "unix:$DIR/socket"}, denied_sources: [web]}
          - {rule: no-write, sink: {write: $DIR/file}, denied_sources: [web]}"#,
    );
    let process = enrolled_by_pid(&scene);
    let (program, server) = (scene.marking_program("program"), Server::unix(&scene.path("socket")));
    let open = sys!(SYS_open, &scene.file("file"), O_WRONLY).in_32_bits(5, 5);
    let stopped = if scene.tier() == Tier::Lsm { REFUSED } else { DIED };
    assert_eq!(process.tainted().run_marking(&program, &["-a"]), (stopped, false));
    assert_eq!(process.tainted().perform(&open), stopped);
    assert_eq!(process.tainted().deliver(&server.endpoint, "secret"), stopped);
    assert!(!server.was_reached() || server.receive().is_empty());

    let clean = process.clean();
    clean.assert_can_run(&program, &["-a"]);
    clean.must(&open);
    clean.assert_can_reach(&server);
}

#[test]
fn lookups_and_sends_in_an_enrolled_process_are_prevented() {
    let resolver = Resolver::start();
    let rule = format!("{{rule: offline, sink: {{connect: [evil.test, {DENIED_IP}]}}, denied_sources: [web]}}");
    let scene = Scene::new(&format!("resolvers: [\"{}\"]\nrules: [{rule}]", resolver.endpoint.target));
    let (process, server) = (enrolled_by_pid(&scene), Server::tcp(DENIED_IP));
    assert_eq!((resolver.resolve(&process.tainted(), "evil.test", &server), resolver.was_asked()), (REFUSED, false));
    resolver.resolve(&process.clean(), "evil.test", &server).unwrap();

    let (earlier, later) = (process.call("fetch", &["user"]), process.call("fetch", &["web"]));
    process.bind(earlier.token).unwrap();
    let pooled = process.connect(&server.endpoint).unwrap();
    process.send(pooled, "clean").unwrap();
    process.bind(later.token).unwrap();
    process.send(pooled, "tainted").ok();
    process.close(pooled).unwrap();
    assert_eq!(server.receive_until_stuck(), "clean");
}
