//! `doctor`, `policy check` and a daemon that cannot start all say what is wrong.

use std::os::unix::process::CommandExt;

use sinkwatch_tests::{Finish, Scene, Tier, User, host};

use crate::POLICY;

#[test]
fn doctor_proves_a_denial_of_each_kind_and_warns_of_a_proxy() {
    let scene = Scene::new(POLICY);
    let tier = format!("{:?}", scene.tier());
    let report = scene.command("doctor").env("all_proxy", "socks5://proxy.invalid").finish().assert_success();
    ["exec", "read", "write", "tcp", "udp", "unix", "proxy", &tier]
        .iter()
        .fold(report, |report, word| report.assert_says(word));
}

#[test]
fn without_root_the_daemon_and_doctor_say_that_they_need_it() {
    let scene = Scene::without_daemon(POLICY);
    let hosted = scene.command(&format!("run --policy {} -- true", scene.policy));
    for mut command in [scene.daemon_command(""), scene.command("doctor"), hosted] {
        command.uid(User::Nobody.id()).gid(User::Nobody.id()).finish().assert_error("root");
    }
}

#[test]
fn an_unsupported_kernel_architecture_or_cgroup_layout_is_named() {
    let scene = Scene::without_daemon(POLICY);
    let unmount = "umount --all --lazy --types cgroup2 && exec \"$0\" \"$@\"";
    let hosts: [(&[&str], &str); 3] = [
        (&["setarch", "--uname-2.6"], "6.1"),
        (&["setarch", "linux32"], if host::IS_ARM64 { "armv8l" } else { "i686" }),
        (&["unshare", "--mount", "--propagation", "private", "sh", "-c", unmount], "cgroup"),
    ];
    for (disguise, words) in hosts {
        for command in [&["daemon", "--policy", &scene.policy, "--metrics-addr", "127.0.0.1:0"][..], &["doctor"]] {
            let mut disguised = scene.program(disguise[0]);
            disguised.args(&disguise[1..]).arg(host::sinkwatch()).args(command).finish().assert_error(words);
        }
    }
}

#[test]
fn a_tier_can_be_forced_only_where_it_really_denies() {
    let best = Scene::new(POLICY).tier();
    let scene = Scene::without_daemon(POLICY);
    if best == Tier::Compat {
        scene.daemon_command("--tier lsm").finish().assert_error("lsm");
    }
    scene.start("--tier compat");
    assert_eq!(scene.tier(), Tier::Compat);
    let agent = scene.agent();
    agent.tainted().assert_cannot_write(&scene.path("locked/file"));
}

#[test]
fn a_bad_policy_is_reported_with_its_place_and_a_suggestion() {
    let scene = Scene::without_daemon("rules:\n  - rule: typo\n    sink: {write: /x}\n    denied_source: [web]");
    for mut command in [scene.command(&format!("policy check {}", scene.policy)), scene.daemon_command("")] {
        command.finish().assert_error(&format!("{}:5:5", scene.policy)).assert_says("denied_sources");
    }
}

#[test]
fn policy_check_tells_how_strong_each_rule_is_on_this_host() {
    let scene = Scene::new(POLICY);
    let report = scene.cli(&format!("policy check {}", scene.policy)).assert_success().stdout;
    let strength = |rule: &str| report.lines().find(|line| line.contains(rule)).unwrap_or_else(|| panic!("{report}"));
    for rule in ["no-write", "no-read", "no-exec", "no-connect"] {
        let raceable = scene.tier() == Tier::Compat && rule != "no-connect";
        assert!(strength(rule).contains("prevents"), "{report}");
        assert_eq!(strength(rule).contains("unless raced"), raceable, "{report}");
    }
}
