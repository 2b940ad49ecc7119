//! A reload swaps the whole policy at once, or not at all.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::chown;
use std::process::Command;

use libc::O_RDONLY;
use serde_json::json;
use sinkwatch_tests::{DIED, Finish, REFUSED, Scene, Server, Tier, User, assert_fits, fits, host, sys, wait_until};

use crate::{DENIED_IP, POLICY};

fn locking(name: &str) -> String {
    format!(r#"rules: [{{rule: no-{name}, sink: {{write: "$DIR/{name}"}}}}]"#)
}

#[test]
fn a_reload_by_command_or_signal_reaches_running_calls() {
    let scene = Scene::new(&locking("first"));
    let agent = scene.agent();
    let tool = agent.clean();
    let [first, second, third] = ["first", "second", "third"].map(|name| scene.path(name));
    tool.assert_cannot_write(&first);
    let before = scene.status();

    scene.reload(&locking("second"));
    tool.assert_can_write(&first);
    tool.assert_cannot_write(&second);
    assert_ne!(scene.status()["policy"]["digest"], before["policy"]["digest"]);

    scene.write_policy(&locking("third"));
    scene.signal(libc::SIGHUP);
    wait_until("the reload", || tool.write(&second, "text").is_ok());
    tool.assert_cannot_write(&third);
    scene.events().assert_blocked(&tool, "no-first", &first);
}

/// The probes remember the folders in which nothing has matched.
#[test]
fn a_folder_that_was_free_is_judged_anew_after_a_reload_or_a_rename_and_frees_none_like_it() {
    let scene = Scene::new(&locking("a/of/one/length/*"));
    let agent = scene.agent();
    let tool = agent.clean();
    let [locked, free, moved] = ["a", "b", "c"].map(|name| scene.path(&format!("{name}/of/one/length/file")));
    for _ in 0..2 {
        tool.assert_can_write(&free);
        tool.assert_cannot_write(&locked);
    }

    tool.assert_can_write(&free);
    scene.reload(&locking("b/of/one/length/*"));
    tool.assert_cannot_write(&free);

    tool.assert_can_write(&moved);
    fs::remove_dir_all(scene.path("b")).unwrap();
    fs::rename(scene.path("c"), scene.path("b")).unwrap();
    tool.assert_cannot_write(&free);
}

/// Most reads are let through by the names in their paths alone.
#[test]
fn a_file_that_was_free_to_read_is_refused_once_a_rename_or_a_mount_gives_it_a_ruled_name() {
    let long = "a-name-too-long-to-lie-within-its-dentry-itself";
    let scene = Scene::new(&format!(
        "rules: [{{rule: r, sink: {{read: ['**/vault/**', '**/.env*', '**/*.pem', '**/{long}']}}}}]"
    ));
    let agent = scene.agent();
    let tool = agent.clean();
    for name in [".env.local", "server.pem", long] {
        let (free, ruled) = (scene.file("free"), scene.path(name));
        tool.assert_can_read(&free);
        fs::rename(&free, &ruled).unwrap();
        tool.assert_cannot_read(&ruled);
    }

    let mount = |words: &[&str]| Command::new("mount").args(words).finish().assert_success();
    mount(&["-t", "tmpfs", "none", &scene.subfolder("open/disk")]);
    tool.assert_can_read(&scene.file("open/disk/file"));
    fs::rename(scene.path("open"), scene.path("vault")).unwrap();
    tool.assert_cannot_read(&scene.path("vault/disk/file"));

    for (source, point) in [("plain", "other.pem"), ("server.pem", "harmless")] {
        mount(&["--bind", &scene.file(source), &scene.file(point)]);
        tool.assert_cannot_read(&scene.path(point));
    }
    tool.assert_can_read(&scene.path("plain"));
}

#[test]
fn a_bad_policy_leaves_the_old_one_in_force() {
    let scene = Scene::new(&locking("file"));
    let (agent, before) = (scene.agent(), scene.status());
    scene.write_policy(&locking("other").replace("write", "wirte"));
    scene.signal(libc::SIGHUP);
    wait_until("the daemon to report the error", || scene.log().contains("wirte"));
    scene.cli("policy reload").assert_error(&format!("{}:2:", scene.policy));

    agent.assert_cannot_write(&scene.path("file"));
    agent.assert_can_write(&scene.path("other"));
    assert_eq!(scene.status()["policy"], before["policy"]);
}

#[test]
fn no_operation_sees_half_of_a_reload() {
    // Both deny `always` and allow `never`, by rules in opposite places: any mix of their tables would get one wrong.
    let policies = [
        r#"rules: [{rule: a, sink: {write: "**/always"}}, {rule: b, sink: {write: "**/never"}, denied_sources: web}]"#,
        r#"rules: [{rule: c, sink: {write: "**/nev*"}, denied_sources: web}, {rule: d, sink: {write: "**/alw*"}}]"#,
    ];
    let scene = Scene::new(policies[0]);
    let agent = scene.agent();
    // An allowed write to a device is judged like any other, but not logged. An emulated guest could not keep up with that.
    let [always, never] = ["always", "never"].map(|name| {
        let path = scene.path(name);
        scene.program("mknod").args([&path, "c", "1", "3"]).finish().assert_success();
        chown(&path, Some(User::Nobody.id()), None).unwrap();
        sys!(SYS_chmod, &path, 0o600)
    });
    agent.assert_steady(&[(always, false), (never, true)], || {
        for policy in policies.iter().cycle().skip(1).take(6) {
            scene.reload(policy);
        }
    });
}

#[test]
fn calls_and_kills_are_served_while_a_reload_is_under_way() {
    let scene = Scene::new(&locking("first"));
    let (agent, first) = (scene.agent(), scene.path("first"));
    fs::remove_file(&scene.policy).unwrap();
    scene.program("mkfifo").arg(&scene.policy).finish().assert_success();
    let reload = scene.spawn(&mut scene.command("policy reload"));
    // This returns once the daemon has begun to read.
    let mut policy = File::options().write(true).open(&scene.policy).unwrap();
    fs::remove_file(&scene.policy).unwrap();

    let tool = agent.clean();
    tool.assert_cannot_write(&first);
    scene.cli(&format!("kill --call {}", tool.call.id)).assert_success();
    assert!(tool.has_ended());

    policy.write_all(b"version: 1\nrules: []\n").unwrap();
    drop(policy);
    reload.finish().assert_success();
    agent.assert_can_write(&first);
}

#[test]
fn labels_keep_their_meaning_across_a_reload() {
    let policy = |sources, denied| {
        format!("sources: [{sources}]\nrules: [{{rule: offline, sink: {{connect: '*'}}, denied_sources: [{denied}]}}]")
    };
    let scene = Scene::new(&policy("payroll, medical", "payroll"));
    let (agent, server) = (scene.agent(), Server::tcp(DENIED_IP));
    let (payroll, medical) = (agent.tool("query", &["payroll"]), agent.tool("query", &["medical"]));
    payroll.assert_cannot_reach(&server);
    scene.reload(&policy("medical, legal", "medical, legal"));
    medical.assert_cannot_reach(&server);
    payroll.assert_can_reach(&server);
}

#[test]
fn a_first_read_rule_kills_afterwards_in_running_compat_agents_and_status_says_so() {
    let scene = Scene::new(&locking("file"));
    let (agent, private) = (scene.agent(), scene.file("private/key"));
    let tainted = agent.tainted();
    assert_fits!(scene.status(), {"agents": [{"name": scene.name, "degraded": []}]});
    tainted.assert_can_read(&private);

    scene.reload(POLICY);
    let weakened = scene.tier() == Tier::Compat;
    let whole = fits(&scene.status(), &json!({"agents": [{"name": scene.name, "degraded": []}]}));
    assert_eq!(whole, !weakened);
    let expected = if weakened { DIED } else { REFUSED };
    assert_eq!(tainted.open(&private, O_RDONLY), expected);
    agent.clean().assert_can_read(&private);
}

#[test]
fn an_exception_does_not_follow_a_symlink_that_is_planted_later() {
    let policy = |more| format!("rules: [{{rule: r, sink: {{write: '$DIR/**'}}, except: ['$DIR/out/**', {more}]}}]");
    let scene = Scene::without_daemon(&policy("$DIR/out, $DIR/old/**"));
    let (kept, linked) = (scene.path("kept/file"), scene.path("linked/file"));
    scene.symlink("old", "linked");
    scene.start("");
    let agent = scene.agent();
    agent.must(&sys!(SYS_symlink, "kept", &scene.path("out")));
    let check = || {
        agent.assert_cannot_write(&kept);
        agent.assert_can_write(&linked);
    };

    scene.cli("policy reload").assert_success().assert_says("is not extended");
    check();
    scene.stop(libc::SIGKILL);
    scene.start("");
    check();
    scene.reload(&policy("$DIR/kept/**"));
    agent.assert_can_write(&kept);
}

#[test]
fn a_program_that_is_let_off_does_not_become_another_by_a_symlink() {
    let policy =
        |program| format!("rules: [{{rule: r, sink: {{write: '$DIR/mark'}}, unless: {{program: {program}}}}}]");
    let scene = Scene::new(&policy("$DIR/deploy"));
    let (agent, mark) = (scene.agent(), scene.path("mark"));
    agent.must(&sys!(SYS_symlink, "/usr/bin/touch", &scene.path("deploy")));
    let touches = || agent.run(&["/usr/bin/touch", &mark]).is_ok() && host::exists(&mark);

    scene.cli("policy reload").assert_success().assert_says("is not extended");
    assert!(!touches());
    scene.reload(&policy("/usr/bin/touch"));
    assert!(touches());
}
