//! Mounts and namespaces give a file other names, and none of them gets round a rule.

use std::process::Command;

use libc::{CLONE_NEWNET, CLONE_NEWNS, CLONE_NEWPID, MS_BIND};
use serde_json::json;
use sinkwatch_tests::{Endpoint, Failure, Finish, REFUSED, Scene, Syscall, User, assert_fits, host, sys};

use crate::POLICY;

fn bind_mount(from: &str, to: &str) -> Syscall {
    sys!(SYS_mount, from, to, 0, MS_BIND, 0)
}

#[test]
fn a_bind_mount_does_not_hide_a_file_s_name_on_the_host() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let (tainted, clean) = (agent.tainted(), agent.clean());
    let (private, locked) = (scene.file_with("private/key", "the key"), scene.file("locked/file"));
    let single = scene.file("single");
    scene.marking_program("denied/program");
    scene.subfolder("view");
    for tool in [&tainted, &clean] {
        tool.unshare(CLONE_NEWNS);
        tool.must(&bind_mount(".", "view"));
        tool.must(&bind_mount(&private, &single));
    }

    for name in ["view/private/key", &single] {
        tainted.assert_cannot_read(name);
        assert_eq!(clean.read(name).unwrap(), "the key");
    }
    tainted.assert_cannot_run("view/denied/program", &[]);
    clean.assert_can_run("view/denied/program", &[]);
    tainted.assert_refused(&sys!(SYS_unlink, "view/locked/file"), &locked);
    clean.must(&sys!(SYS_unlink, "view/locked/file"));
    assert!(!host::exists(&locked));
    assert_eq!(scene.events().count(json!({"call": tainted.call.id, "verdict": "block"})), 4);
}

#[test]
fn a_rule_also_covers_the_name_that_a_process_sees_in_its_own_namespace() {
    let scene = Scene::new(POLICY);
    let (agent, file) = (scene.agent(), scene.file("volume/file"));
    let container = agent.fork();
    container.unshare(CLONE_NEWNS);
    container.must(&bind_mount("volume", &scene.subfolder("locked")));
    let tainted = container.tainted();
    tainted.assert_refused(&sys!(SYS_truncate, "locked/file", 0), &file);
    tainted.assert_can_write(&file);
    scene.events().assert_blocked(&tainted, "no-write", &scene.path("locked/file"));
}

#[test]
fn a_chroot_does_not_hide_a_file_s_name_on_the_host() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let (tainted, clean) = (agent.tainted(), agent.clean());
    scene.file_with("private/key", "the key");
    scene.symlink("private/absolute", "/key");
    for tool in [&tainted, &clean] {
        tool.unshare(0);
        tool.must(&sys!(SYS_chroot, "private"));
    }
    for name in ["/key", "/../key", "/absolute"] {
        tainted.assert_cannot_read(name);
        assert_eq!(clean.read(name).unwrap(), "the key");
    }
}

#[test]
fn calls_in_a_pid_namespace_are_attributed_and_killed() {
    let scene = Scene::new(POLICY);
    let (agent, file) = (scene.agent(), scene.file("locked/file"));
    let outer = agent.fork();
    outer.unshare(CLONE_NEWPID);
    let init = outer.fork();
    assert_eq!(init.must(&sys!(SYS_getpid)), 1);

    let (tainted, clean) = (init.tainted(), init.clean());
    tainted.assert_cannot_write(&file);
    clean.assert_can_write(&file);
    assert_fits!(scene.events().assert_blocked(&tainted, "no-write", &file), {"pid": tainted.pid});
    scene.cli(&format!("kill --call {}", tainted.call.id)).assert_success();
    assert!(tainted.has_ended() && clean.is_alive());
}

#[test]
fn network_rules_hold_in_another_network_namespace() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let denied = Endpoint::ip(libc::SOCK_STREAM, ([127, 0, 0, 2], 80).into());
    // The new namespace has no interface up, so an attempt that is let through finds no route.
    for (tool, expected) in [(agent.tainted(), REFUSED), (agent.clean(), Err(Failure::Errno(libc::ENETUNREACH)))] {
        tool.unshare(CLONE_NEWNET);
        assert_eq!(tool.connect(&denied), expected);
    }
}

/// Options for an overlay on `lower`, with new folders for the rest.
fn overlay_options(scene: &Scene, lower: &str) -> String {
    let [upper, work] = ["upper", "work"].map(|name| scene.subfolder(&host::unique(name)));
    format!("lowerdir={lower},upperdir={upper},workdir={work}")
}

#[test]
fn files_on_an_overlay_get_the_same_verdicts_and_labels_before_and_after_copy_up() {
    let scene = Scene::new(
        r#"
        sources: [secret]
        files: [{path: "$DIR/merged/env", label: secret}]
        rules:
          - {rule: no-write, sink: {write: "$DIR/merged/locked"}, denied_sources: [web]}
          - {rule: no-read, sink: {read: "$DIR/merged/private"}, denied_sources: [web]}
        "#,
    );
    let merged = scene.subfolder("merged");
    let [locked, private, env] = ["locked", "private", "env"].map(|name| {
        scene.file(&format!("lower/{name}"));
        format!("{merged}/{name}")
    });
    let options = overlay_options(&scene, &scene.path("lower"));
    Command::new("mount").args(["-t", "overlay", "-o", &options, "overlay", &merged]).finish().assert_success();

    let agent = scene.agent();
    for _ in ["in the lower layer", "copied up"] {
        let (tainted, clean) = (agent.tainted(), agent.clean());
        tainted.assert_cannot_write(&locked);
        tainted.assert_cannot_read(&private);
        clean.assert_can_read(&env);
        assert_fits!(agent.inspect(&clean.call), {"labels": ["secret"]});
        for file in [&locked, &private, &env] {
            clean.assert_can_write(file);
        }
    }
}

#[test]
fn a_call_cannot_mount_an_overlay_to_give_files_new_names() {
    const FSCONFIG_SET_STRING: i32 = 1;
    const FSCONFIG_CMD_CREATE: i32 = 6;
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let (tool, outsider) = (agent.tainted(), scene.outsider(User::Nobody));
    scene.file_with("private/key", "the key");
    let (merged, options) = (scene.subfolder("merged"), overlay_options(&scene, &scene.path("private")));
    let mount = sys!(SYS_mount, "overlay", &merged, "overlay", 0, &options);

    tool.unshare(CLONE_NEWNS);
    assert_eq!(tool.perform(&mount), REFUSED);
    let by_descriptor = tool.perform(&sys!(SYS_fsopen, "overlay", 0)).and_then(|context| {
        for (key, value) in options.split(',').filter_map(|option| option.split_once('=')) {
            tool.perform(&sys!(SYS_fsconfig, context, FSCONFIG_SET_STRING, key, value, 0))?;
        }
        tool.perform(&sys!(SYS_fsconfig, context, FSCONFIG_CMD_CREATE, 0, 0, 0))?;
        tool.perform(&sys!(SYS_fsmount, context, 0, 0))
    });
    assert_eq!(by_descriptor, REFUSED);
    assert_eq!(tool.read("merged/key"), Err(Failure::Errno(libc::ENOENT)));

    outsider.unshare(CLONE_NEWNS);
    outsider.must(&mount);
    assert_eq!(outsider.read("merged/key").unwrap(), "the key");
    scene
        .events()
        .assert_has(json!({"call": tool.call.id, "op": "mount", "rule": "guard:overlay", "verdict": "block"}));
}
