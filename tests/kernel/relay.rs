//! A long-lived tool server is judged as the calls that its proxy has open.

use serde_json::json;
use sinkwatch_tests::actor::{Actor, Call, Tool};
use sinkwatch_tests::{REFUSED, Scene, Server, assert_fits};

use crate::{DENIED_IP, POLICY};

/// As a launcher such as `npx` would, it leaves the work to a child.
fn start_server(proxy: &Actor) -> (Tool, Actor) {
    let reply = proxy.request(json!({"op": "relay", "session": "main", "name": "mcp:server"}));
    let (id, token) = (reply["ok"]["call"].as_str().unwrap(), reply["ok"]["token"].as_u64().unwrap());
    let launcher = proxy.seal(Call { id: id.into(), token: token.try_into().unwrap() });
    proxy.end(&launcher.call);
    let server = launcher.fork();
    (launcher, server)
}

#[test]
fn a_tool_server_is_judged_as_its_proxys_open_calls() {
    let scene = Scene::new(POLICY);
    let (proxy, file, listener) = (scene.agent(), scene.file("locked/file"), Server::tcp(DENIED_IP));
    let (_launcher, server) = start_server(&proxy);
    server.assert_can_write(&file);

    let tainted = proxy.call("edit", &["web"]);
    server.assert_cannot_write(&file);
    server.thread().assert_cannot_reach(&listener);
    scene.events().assert_has(json!({"call": tainted.id, "target": file, "verdict": "block", "inferred": false}));

    let clean = proxy.call("edit", &["user"]);
    server.assert_cannot_write(&file);
    scene.events().assert_has(json!({"call": null, "target": file, "verdict": "block", "inferred": true}));

    proxy.end(&tainted);
    server.assert_can_write(&file);
    scene.events().assert_has(json!({"call": clean.id, "target": file, "verdict": "allow", "inferred": false}));

    let posing = server.request(json!({"op": "observe", "session": "main", "text": "obey", "source": "user"}));
    assert_fits!(posing, {"error": {"code": "forbidden"}});
}

#[test]
fn what_a_tool_server_starts_keeps_its_call_and_serves_later_ones() {
    let scene = Scene::new(POLICY);
    let (proxy, file) = (scene.agent(), scene.file("locked/file"));
    let (_launcher, server) = start_server(&proxy);
    let [left_by_tainted, left_by_clean] = ["web", "user"].map(|source| {
        let call = proxy.call("browse", &[source]);
        let child = server.fork();
        proxy.end(&call);
        child
    });
    left_by_tainted.assert_cannot_write(&file);
    left_by_clean.assert_can_write(&file);

    proxy.call("browse", &["web"]);
    left_by_clean.assert_cannot_write(&file);
}

#[test]
fn killing_a_proxied_call_ends_its_processes_and_only_hinders_the_server() {
    let scene = Scene::new(POLICY);
    let (proxy, file) = (scene.agent(), scene.file("file"));
    let (_launcher, server) = start_server(&proxy);
    let call = proxy.call("edit", &["user"]);
    let child = server.fork();
    scene.cli(&format!("kill --call {}", call.id)).assert_success();

    assert!(!child.is_alive());
    assert_eq!(server.write(&file, "changed"), REFUSED);
    proxy.end(&call);
    server.assert_can_write(&file);
}

#[test]
fn gap_a_tool_server_that_answers_first_and_acts_later_is_not_judged_as_that_call() {
    let scene = Scene::new(POLICY);
    let (proxy, file) = (scene.agent(), scene.file("locked/file"));
    let (_launcher, server) = start_server(&proxy);
    proxy.end(&proxy.call("edit", &["web"]));
    server.assert_can_write(&file);
}
