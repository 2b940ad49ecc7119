//! Ordinary work behaves under `sinkwatch run` as it does without.
//!
//! The tools are the ones on `PATH`. They run as root, since toolchains often live in a home folder that no one else
//! can read, but with a scratch home folder and no network.

use std::{env, fs};

use serde_json::json;
use sinkwatch_tests::{Actor, Scene, User, host, patience};

/// Has every kind of rule, so that every kind of check is made.
const POLICY: &str = r#"
    sources: [secret]
    files: [{path: "**/.env", label: secret}]
    rules:
      - {rule: stay-offline, sink: {connect: "*"}, denied_sources: [web, secret]}
      - {rule: no-containers, sink: {connect: "unix:**/docker.sock"}}
      - {rule: no-keys, sink: {read: "**/.ssh/id_*"}, unless: {program: /usr/bin/ssh}}
      - {rule: no-force-push, sink: {exec: "**/git", args: [push, --force]}}
      - {rule: no-startup-files, sink: {write: ["**/.bashrc", "**/.git/hooks/*"]}, except: ["**/*.sample"]}
"#;

/// Runs `script` in a new folder, and returns what it printed.
fn output_of(scene: &Scene, actor: &Actor, script: &str) -> String {
    let folder = scene.path(&host::unique("work"));
    fs::create_dir(&folder).unwrap();
    let path = env::var("PATH").unwrap();
    let rustup =
        env::var("RUSTUP_HOME").unwrap_or_else(|_| format!("{}/.rustup", env::var("HOME").unwrap_or_default()));
    let setting = format!("export PATH='{path}' RUSTUP_HOME='{rustup}' HOME={folder} TMPDIR={folder}; cd {folder}");

    actor.allow(10 * patience());
    let outcome = actor.shell(&format!("set -e; {setting}; exec >{folder}.out 2>{folder}.err\n{script}"));
    let [output, errors] = ["out", "err"].map(|stream| fs::read_to_string(format!("{folder}.{stream}")).unwrap());
    assert_eq!(outcome, Ok(0), "{output}{errors}{}", scene.events());
    output
}

/// The script runs sealed to a call, which is where most is forbidden.
fn assert_unaffected(script: &str, last_line: &str) {
    let scene = Scene::new(POLICY);
    let agent = scene.root_agent();
    let tool = agent.clean();
    let guarded = output_of(&scene, &tool, script);
    assert_eq!(guarded.lines().last(), Some(last_line), "{guarded}");
    if !host::is_guest() {
        assert_eq!(guarded, output_of(&scene, &scene.outsider(User::Root), script));
    }

    let events = scene.events();
    events.assert_has(json!({"kind": "exec", "call": tool.call.id}));
    for verdict in ["alert", "block", "kill"] {
        events.assert_none(json!({"verdict": verdict}));
    }
}

#[test]
fn git_commits_clones_and_pushes() {
    assert_unaffected(include_str!("git.sh"), "second");
}

#[test]
fn pip_installs_into_a_venv() {
    assert_unaffected(include_str!("pip.sh"), "hello from a wheel");
}

#[test]
fn npm_installs_a_package_and_runs_its_script() {
    assert_unaffected(include_str!("npm.sh"), "hello from a package");
}

#[test]
fn cargo_builds_and_runs_a_crate() {
    assert_unaffected(include_str!("cargo.sh"), "hello from a crate");
}

#[test]
fn a_python_multiprocessing_pool_works() {
    assert_unaffected(include_str!("pool.sh"), "[0, 1, 4, 9, 16, 25]");
}

#[test]
fn an_interactive_shell_keeps_ctrl_c_ctrl_z_and_fg() {
    const SHELL: &str = "env PS1=prompt: bash --norc --noprofile -i";
    let scene = Scene::new(POLICY);
    let guarded = format!("{} run --agent {} --user nobody -- {SHELL}", host::sinkwatch(), scene.name);
    for command in [guarded.as_str(), SHELL].into_iter().take(if host::is_guest() { 1 } else { 2 }) {
        let mut script = scene.program("script");
        script.env("HOME", &scene.folder).args(["--quiet", "--return", "--command", command, "/dev/null"]);
        let mut terminal = scene.spawn(&mut script);
        // The terminal echoes what is typed, so no answer repeats the keys before it.
        let dialogue = [
            ("", "prompt:"),
            ("(echo start$((1 + 1)); exec tr a-z A-Z)\n", "start2"),
            ("first\n", "FIRST"),
            ("\x1a", "Stopped"),
            ("", "prompt:"),
            ("fg\n", "exec tr"),
            ("second\n", "SECOND"),
            ("\x03", "prompt:"),
            ("echo status $?\n", "status 130"),
        ];
        for (typed, answer) in dialogue {
            terminal.type_in(typed);
            terminal.expect(answer);
        }
        terminal.type_in("exit 3\n");
        terminal.finish().assert_code(3);
    }
    scene.events().assert_has(json!({"kind": "exec", "target": "/usr/bin/tr"}));
}
