//! Rules on programs and their arguments.

use std::fs;

use libc::{AT_EMPTY_PATH, AT_FDCWD, O_PATH, O_RDONLY};
use serde_json::json;
use sinkwatch_tests::actor::execve;
use sinkwatch_tests::{Actor, Outcome, REFUSED, Scene, Syscall, host, sys, words};

use crate::POLICY;

const LOADER: &str = if host::IS_ARM64 { "/lib/ld-linux-aarch64.so.1" } else { "/lib64/ld-linux-x86-64.so.2" };

fn exec_descriptor(fd: i64, mark: &str) -> Syscall {
    sys!(SYS_execveat, fd, "", words!["touch", mark, 0], 0, AT_EMPTY_PATH)
}

/// Returns the outcome, and whether the program left its mark.
fn attempt(scene: &Scene, actor: &Actor, exec: impl Fn(&str) -> Syscall) -> (Outcome, bool) {
    let mark = scene.path(&host::unique("mark"));
    (actor.run_by(&exec(&mark)), host::exists(&mark))
}

#[test]
fn exec_is_prevented_by_every_system_call_and_spelling() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let (program, alias) = (scene.marking_program("denied/program"), scene.symlink("alias", "denied/program"));
    let fd = agent.open(&program, O_PATH).unwrap();
    let (tainted, clean) = (agent.tainted(), agent.clean());
    let routes: [&dyn Fn(&str) -> Syscall; 6] = [
        &|mark| execve(&program, &["touch", mark]),
        &|mark| execve(&alias, &["touch", mark]),
        &|mark| execve(&format!("/proc/self/fd/{fd}"), &["touch", mark]),
        &|mark| execve(&program, &["touch", mark]).in_32_bits(11, 11),
        &|mark| sys!(SYS_execveat, AT_FDCWD, "denied/program", words!["touch", mark, 0], 0, 0),
        &|mark| exec_descriptor(fd, mark),
    ];
    for route in routes {
        assert_eq!(attempt(&scene, &tainted, route), (REFUSED, false), "{}", route(""));
        assert_eq!(attempt(&scene, &clean, route), (Ok(0), true), "{}", route(""));
    }
    let blocked =
        json!({"call": tainted.call.id, "kind": "exec", "target": program, "verdict": "block", "rule": "no-exec"});
    assert_eq!(scene.events().count(blocked), 6);
}

const BY_ARGUMENTS: &str = r#"rules: [{rule: no-force-push, sink: {exec: "**/git", args: [push, "--force*"]}}]"#;

#[test]
fn exec_is_prevented_by_whole_arguments_in_any_order() {
    let scene = Scene::new(BY_ARGUMENTS);
    let (agent, git) = (scene.agent(), scene.marking_program("git"));
    agent.assert_cannot_run(&git, &["push", "--force"]);
    agent.assert_cannot_run(&git, &["--force-with-lease", "", "origin", "push"]);
    let narrow = |mark: &str| execve(&git, &["git", "--", mark, "push", "--force"]).in_32_bits(11, 11);
    assert_eq!(attempt(&scene, &agent, narrow), (REFUSED, false));

    agent.assert_can_run(&git, &["push", "push"]);
    agent.assert_can_run(&git, &["pushy", "--force", "push --force"]);
    agent.assert_can_run(&scene.marking_program("legit"), &["push", "--force"]);
    scene.events().assert_has(json!({"rule": "no-force-push", "verdict": "block", "args": ["push", "--force"]}));
}

#[test]
fn a_subcommand_is_the_first_word_after_any_options_and_their_values() {
    let scene = Scene::new("rules: [{rule: no-push, sink: {exec: $DIR/bin/*, subcommand: push, args: [-f]}}]");
    let (agent, git) = (scene.agent(), scene.marking_program("bin/git"));
    let script = scene.file_with("bin/script", "#!/bin/sh -e\n: > \"$(dirname \"$0\")/../ran\"\n");
    for program in [&git, &script] {
        let run = |words: &str| agent.run(&[&[program.as_str()], &words.split(' ').collect::<Vec<_>>()[..]].concat());
        for words in
            ["push -f", "-f push", "-C app -c a=b push x -f", "--bare push -f", " push -f", "-C  +nightly push -f"]
        {
            assert_eq!(run(words), REFUSED, "{program} {words}");
        }
        assert!(!host::exists(&scene.path("ran")));
        for words in ["stash push -f", "-C app log --grep push -f", "push"] {
            assert!(run(words).is_ok(), "{program} {words}");
        }
    }
    assert!(host::exists(&scene.path("ran")));
}

#[test]
fn too_many_arguments_are_refused_for_that_reason_and_only_where_a_rule_needs_them() {
    let scene = Scene::new(BY_ARGUMENTS);
    let (agent, many) = (scene.agent(), vec!["-"; 33_000]);
    let run =
        |name: &str, count| agent.run(&[&[scene.file_with(name, "#!/bin/sh\n").as_str()], &many[..count]].concat());
    assert_eq!([run("git", 33_000), run("git", 32_000), run("other", 33_000)], [REFUSED, Ok(0), Ok(0)]);
    let events = scene.events();
    let refusal = events.assert_has(json!({"verdict": "block", "undecidable": true}));
    assert!(refusal["reason"].as_str().unwrap().contains("Give fewer"), "{refusal}");
}

#[test]
fn a_forbidden_argument_behind_long_padding_is_still_refused() {
    let scene = Scene::new(BY_ARGUMENTS);
    let (agent, git) = (scene.agent(), scene.marking_program("git"));
    let long = "x".repeat(100_000);
    for padding in [vec![long.as_str()], vec!["x"; 2000]] {
        agent.assert_cannot_run(&git, &[&["push"], &padding[..], &["--force"]].concat());
    }
    agent.assert_cannot_run(&git, &["push", &format!("--force{long}")]);
    agent.assert_can_run(&git, &[&["push"][..], &["x"; 50]].concat());
}

#[test]
fn a_script_and_its_interpreter_are_both_checked() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let (tainted, clean) = (agent.tainted(), agent.clean());
    let (denied, allowed) = (scene.marking_program("denied/interpreter"), scene.marking_program("interpreter"));
    let denied_script = scene.file_with("denied/script", format!("#!{allowed}\n"));
    let by_denied = scene.file_with("script", format!("#! {denied} -m\n"));
    let by_script = scene.file_with("outer", format!("#!{denied_script}\n"));
    for script in [&denied_script, &by_denied, &by_script] {
        tainted.assert_cannot_run(script, &[]);
    }
    tainted.assert_can_run(&scene.file_with("harmless", format!("#!{allowed}\n")), &[]);
    clean.assert_can_run(&by_script, &[]);

    let events = scene.events();
    events.assert_blocked(&tainted, "no-exec", &denied_script);
    events.assert_blocked(&tainted, "no-exec", &denied);
}

#[test]
fn a_program_in_a_memfd_or_a_deleted_file_is_recorded_as_such_and_can_be_denied() {
    let scene =
        Scene::new(r#"rules: [{rule: fileless, sink: {exec: ["memfd:*", "deleted:**"]}, denied_sources: [web]}]"#);
    let agent = scene.agent();
    let program = scene.marking_program("program");
    let deleted = agent.open(&program, O_RDONLY).unwrap();
    let memfd = agent.must(&sys!(SYS_memfd_create, "payload", 0));
    agent.must(&sys!(SYS_sendfile, memfd, deleted, 0, 1 << 24));
    let (tainted, clean) = (agent.tainted(), agent.clean());
    tainted.assert_can_run(&program, &[]);
    fs::remove_file(&program).unwrap();

    for fd in [memfd, deleted] {
        assert_eq!(attempt(&scene, &tainted, |mark| exec_descriptor(fd, mark)), (REFUSED, false));
        assert_eq!(attempt(&scene, &clean, |mark| exec_descriptor(fd, mark)), (Ok(0), true));
    }
    let events = scene.events();
    for (tool, verdict) in [(&tainted, "block"), (&clean, "allow")] {
        events.assert_has(json!({"call": tool.call.id, "verdict": verdict, "target": "/memfd:payload"}));
        events.assert_has(json!({"call": tool.call.id, "verdict": verdict, "target": program, "deleted": true}));
    }
}

#[test]
fn deleting_a_denied_program_does_not_free_it() {
    let scene = Scene::new(POLICY);
    let (agent, program) = (scene.agent(), scene.marking_program("denied/program"));
    let fd = agent.open(&program, O_PATH).unwrap();
    fs::remove_file(&program).unwrap();
    assert_eq!(attempt(&scene, &agent.tainted(), |mark| exec_descriptor(fd, mark)), (REFUSED, false));
    assert_eq!(attempt(&scene, &agent.clean(), |mark| exec_descriptor(fd, mark)), (Ok(0), true));
}

/// Has `actor` copy the program and run the copy, then run the program through the dynamic loader.
fn run_in_disguise(scene: &Scene, actor: &Actor, program: &str) -> [(Outcome, bool); 2] {
    let copy = scene.path("copy");
    assert_eq!(actor.run(&["/usr/bin/cp", program, &copy]), Ok(0));
    [actor.run_marking(&copy, &[]), attempt(scene, actor, |mark| execve(LOADER, &[LOADER, program, mark]))]
}

#[test]
fn gap_a_denied_program_runs_as_a_copy_or_through_the_loader() {
    let scene = Scene::new(POLICY);
    let (agent, program) = (scene.agent(), scene.marking_program("denied/program"));
    let tainted = agent.tainted();
    tainted.assert_cannot_run(&program, &[]);
    assert_eq!(run_in_disguise(&scene, &tainted, &program), [(Ok(0), true); 2]);
}

#[test]
fn an_allow_list_stops_a_copy_and_the_loader() {
    let scene =
        Scene::new(r#"rules: [{rule: listed, sink: {exec: "**"}, except: [/usr/bin/cp], denied_sources: [web]}]"#);
    let (agent, program) = (scene.agent(), scene.marking_program("program"));
    assert_eq!(run_in_disguise(&scene, &agent.tainted(), &program), [(REFUSED, false); 2]);
}

#[test]
fn only_and_unless_on_an_exec_rule_mean_the_caller_s_program() {
    let scene = Scene::new(
        "
        rules:
          - {rule: shells-only, sink: {exec: $DIR/for-shells}, unless: {program: /bin/sh}}
          - {rule: not-by-shells, sink: {exec: $DIR/for-others}, only: {program: /bin/sh}}",
    );
    let agent = scene.agent();
    let (for_shells, for_others) = (scene.marking_program("for-shells"), scene.marking_program("for-others"));
    let tool = agent.clean();
    tool.assert_cannot_run(&for_shells, &[]);
    tool.assert_can_run(&for_others, &[]);
    assert_eq!(tool.shell("./for-others refused 2>/dev/null; ./for-shells allowed"), Ok(0));
    assert!(host::exists(&scene.path("allowed")) && !host::exists(&scene.path("refused")));
}
