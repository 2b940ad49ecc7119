//! A tool's declared effects bound what its calls may do, with no rule written for it.

use libc::O_WRONLY;
use serde_json::json;
use sinkwatch_tests::{DIED, REFUSED, Scene, Server, UNKNOWN, host, wait_until};

use crate::{DENIED_IP, OTHER_IP};

#[test]
fn a_tool_with_no_effects_may_only_read() {
    let scene = Scene::new("tools: {summarise: {effects: []}}");
    let (agent, server, file) = (scene.agent(), Server::tcp(OTHER_IP), scene.file("notes"));
    let program = scene.marking_program("program");
    let (bounded, unlisted) = (agent.tool("summarise", &["user"]), agent.tool("other", &["user"]));
    bounded.assert_cannot_run(&program, &[]);
    bounded.assert_cannot_write(&file);
    bounded.assert_cannot_reach(&server);
    bounded.assert_can_read(&file);
    bounded.assert_can_write(&scene.path("__pycache__/module.pyc"));
    bounded.open("/dev/null", O_WRONLY).unwrap();

    unlisted.assert_can_run(&program, &[]);
    unlisted.assert_can_write(&file);
    unlisted.assert_can_reach(&server);
    let events = scene.events();
    for target in [&program, &file, server.target()] {
        events.assert_blocked(&bounded, "effects:summarise", target);
    }
}

#[test]
fn effects_can_be_narrowed_to_programs_paths_and_destinations() {
    let scene = Scene::new(
        r#"
        tools:
          build: {effects: [{exec: /usr/bin/true}, {write: "$DIR/out/**"}, {connect: 127.0.0.3}]}
          fetch: {effects: [connect]}
        agents:
          $AGENT: {effects: [{write: "$DIR/log"}]}
        "#,
    );
    let (agent, denied) = (scene.agent(), Server::tcp(DENIED_IP));
    let (build, fetch) = (agent.tool("build", &[]), agent.tool("fetch", &[]));
    assert_eq!([build.run(&["/usr/bin/true"]), build.run(&["/usr/bin/false"])], [Ok(0), REFUSED]);
    build.assert_can_write(&scene.path("out/object"));
    build.assert_cannot_write(&scene.path("source"));
    build.assert_can_reach(&Server::tcp(OTHER_IP));
    build.assert_cannot_reach(&denied);

    fetch.assert_can_reach(&denied);
    fetch.assert_cannot_write(&scene.path("out/object"));
    for tool in [build, fetch] {
        tool.assert_can_write(&scene.path("log"));
    }
}

#[test]
fn a_tool_that_oversteps_its_effects_can_be_killed() {
    let scene = Scene::new("tools: {summarise: {effects: [], on_violation: kill}}");
    let agent = scene.agent();
    let tool = agent.tool("summarise", &["user"]);
    assert!([DIED, REFUSED].contains(&tool.shell(": > mark")));
    wait_until("the call to be killed", || tool.has_ended());
    assert!(!host::exists(&scene.path("mark")));
    assert_eq!(agent.shell(": > mark"), Ok(0));
    scene
        .events()
        .assert_has(json!({"call": tool.call.id, "kind": "exec", "rule": "effects:summarise", "verdict": "kill"}));
}

#[test]
fn a_process_forked_among_calls_of_several_tools_is_held_to_the_effects_of_each() {
    let scene = Scene::new("tools: {summarise: {effects: []}}");
    let (agent, program) = (scene.agent(), scene.marking_program("program"));
    agent.call("shell", &["user"]);
    agent.call("shell", &["user"]);
    agent.bind(UNKNOWN).unwrap();
    agent.assert_can_run(&program, &[]);

    agent.call("summarise", &["user"]);
    agent.call("shell", &["user"]);
    agent.bind(UNKNOWN).unwrap();
    agent.assert_cannot_run(&program, &[]);
}
