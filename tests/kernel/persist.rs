//! Labels stay on the files that a call writes. Restarts, reboots and the operator's commands are in
//! tests/python/test_file_labels.py.

use std::process::Command;

use serde_json::json;
use sinkwatch_tests::{Agent, Finish, REFUSED, Scene, Server, assert_fits, sys};

use crate::DENIED_IP;

const FS_IOC_SETVERSION: i32 = 0x4008_7602;

pub const POLICY: &str = r#"
    files: [{path: "**/.env", label: secret}]
    persist: {labels: [web, secret], paths: "$DIR/kept/**"}
    rules:
      - {rule: offline, sink: {connect: "*"}, denied_sources: [secret, web]}
      - {rule: no-exec, sink: {exec: "$DIR/**"}, denied_sources: [web]}
"#;

/// Whether a new call is cut off by reading the file.
pub fn taints(agent: &Agent, path: &str) -> bool {
    let (reader, server) = (agent.clean(), Server::tcp(DENIED_IP));
    reader.read(path).unwrap();
    reader.deliver(&server.endpoint, "sent").is_err()
}

#[test]
fn a_file_keeps_its_writers_labels_under_every_name_and_gives_them_to_who_reads_or_runs_it() {
    let scene = Scene::new(POLICY);
    let (agent, outside) = (scene.agent(), scene.file("outside"));
    let [notes, late, clean, draft] =
        ["notes", "late", "clean", "draft"].map(|name| scene.file(&format!("kept/{name}")));
    let [planted, honest] = ["kept/planted", "kept/honest"].map(|name| scene.marking_program(name));
    let (writer, leaker, editor) = (agent.tainted(), agent.clean(), agent.clean());

    for path in [&notes, &outside] {
        writer.assert_can_write(path);
    }
    let fd = writer.open(&planted, libc::O_WRONLY).unwrap();
    assert_eq!(writer.perform(&sys!(SYS_ioctl, fd, FS_IOC_SETVERSION, "1234")), REFUSED);
    writer.close(fd).unwrap();
    let unnamed = writer.open(&scene.folder, libc::O_TMPFILE | libc::O_WRONLY).unwrap();
    let unnamed = format!("/proc/self/fd/{unnamed}");
    writer.must(&sys!(SYS_linkat, libc::AT_FDCWD, &unnamed, libc::AT_FDCWD, "kept/linked", libc::AT_SYMLINK_FOLLOW));
    editor.assert_can_write(&clean);
    editor.must(&sys!(SYS_rename, &draft, &notes));
    editor.must(&sys!(SYS_rename, &notes, "moved"));
    leaker.open(&late, libc::O_WRONLY).unwrap();
    assert!(!taints(&agent, &late));
    leaker.assert_can_read(&scene.file(".env"));

    for (path, expected) in [("moved", true), ("kept/linked", true), (&late, true), (&clean, false), (&outside, false)]
    {
        assert_eq!(taints(&agent, path), expected, "{path}");
    }
    let runner = agent.clean();
    runner.assert_can_run(&honest, &[]);
    runner.assert_cannot_run(&planted, &[]);
    let events = scene.events();
    assert_fits!(events.assert_blocked(&runner, "no-exec", &planted), {"inherited": {"writers": [writer.call.id]}});
    events.assert_has(json!({"target": late, "inherited": {"labels": ["secret"], "writers": [leaker.call.id]}}));
}

#[test]
fn a_file_on_an_overlay_has_its_labels_before_and_after_copy_up() {
    let scene = Scene::new(&POLICY.replace("kept/", ""));
    let [merged, lower, upper, work] = ["merged", "lower", "upper", "work"].map(|name| scene.subfolder(name));
    let [labelled, written, _] = ["labelled", "written", "clean"].map(|name| scene.file(&format!("lower/{name}")));
    let agent = scene.agent();
    agent.tainted().assert_can_write(&labelled);
    let options = format!("lowerdir={lower},upperdir={upper},workdir={work}");
    Command::new("mount").args(["-t", "overlay", "-o", &options, "overlay", &merged]).finish().assert_success();
    assert!(taints(&agent, "merged/labelled"));

    let (tainted, clean) = (agent.tainted(), agent.clean());
    for (tool, name) in [(&clean, "labelled"), (&clean, "clean"), (&tainted, "written"), (&tainted, "new")] {
        tool.write(&format!("merged/{name}"), "text").unwrap();
    }
    for (name, expected) in [("labelled", true), ("written", true), ("new", true), ("clean", false)] {
        assert_eq!(taints(&agent, &format!("merged/{name}")), expected, "{name}");
    }
    assert!(!taints(&agent, &written), "the layer below was not written");
}

#[test]
fn a_reload_that_adds_persist_labels_files_and_says_how_much_room_there_is() {
    let scene = Scene::private("", "");
    let (agent, notes) = (scene.agent(), scene.file("kept/notes"));
    scene.write_policy(POLICY);
    scene.cli("policy reload").assert_success().assert_says("room for 16384 files");
    assert!(!taints(&agent, &notes));
    agent.tainted().assert_can_write(&notes);
    assert!(taints(&agent, &notes));
}
