//! What a server sends on a connection that it has accepted is a reply, and not a `connect`.

use std::net::{SocketAddr, TcpStream};

use libc::{AF_INET, SHUT_RD, SOCK_STREAM};
use serde_json::json;
use sinkwatch_tests::{Agent, Endpoint, Finish, REFUSED, Scene, Server, Tool, patience, sys, words};

use crate::OTHER_IP;

const TEXT: &str = "the answer";

/// Whether what `tool` answers reaches a client at 127.0.0.1.
#[track_caller]
fn answers(agent: &Agent, tool: &Tool) -> bool {
    let any_port = Endpoint::ip(SOCK_STREAM, SocketAddr::new(OTHER_IP.parse().unwrap(), 0));
    let (listener, bound) = (tool.must(&sys!(SYS_socket, AF_INET, SOCK_STREAM, 0)), tool.place(any_port.address()));
    tool.must(&sys!(SYS_bind, listener, bound, any_port.length()));
    tool.must(&sys!(SYS_listen, listener, 1));
    tool.must(&sys!(SYS_getsockname, listener, bound, words![any_port.length()]));
    let port = u16::from_be_bytes(tool.peek(bound + 2, 2).try_into().unwrap());

    let client = TcpStream::connect((OTHER_IP, port)).unwrap();
    client.set_read_timeout(Some(patience())).unwrap();
    let fd = tool.must(&sys!(SYS_accept, listener, 0, 0));
    tool.send(fd, TEXT).ok();
    // On `compat` the daemon has reset the connection by the time that it reports the denial.
    agent.inspect(&tool.call);
    tool.close(fd).unwrap();
    Server::drain(client) == TEXT
}

#[test]
fn a_server_answers_its_clients_under_an_allow_list_and_diff_agrees() {
    let scene = Scene::new(r#"rules: [{rule: listed, sink: {connect: "*"}, except: [api.example.com]}]"#);
    let agent = scene.agent();
    let tainted = agent.tainted();
    assert!(answers(&agent, &tainted));
    tainted.assert_cannot_reach(&Server::tcp("127.0.0.1"));
    scene.events().assert_has(json!({"call": tainted.call.id, "op": "send", "reply": true, "verdict": "allow"}));

    let changed = |policy: &str| {
        let candidate = scene.file_with("candidate.yaml", format!("version: 1\nrules: [{policy}]"));
        scene.command(&format!("policy diff --json --agent {} {candidate}", scene.name)).finish().json()["changed"]
            .take()
    };
    let offline = r#"{rule: listed, sink: {connect: "*"}}"#;
    assert_eq!(changed(offline), 0);
    assert_eq!(changed(&format!(r#"{offline}, {{rule: mute, sink: {{reply: "*"}}}}"#)), 1);
}

#[test]
fn a_reply_is_refused_by_a_rule_on_replies() {
    let rule =
        |except| format!(r#"rules: [{{rule: mute, sink: {{reply: "*"}}, except: [{except}], denied_sources: [web]}}]"#);
    let scene = Scene::new(&rule("10.0.0.0/8"));
    let agent = scene.agent();
    let tainted = agent.tainted();
    assert!(!answers(&agent, &tainted) && answers(&agent, &agent.clean()));
    tainted.assert_can_reach(&Server::tcp(OTHER_IP));
    scene.reload(&rule("127.0.0.0/8"));
    assert!(answers(&agent, &tainted));
}

#[test]
fn a_reply_is_refused_if_its_call_holds_what_must_not_leave() {
    for condition in ["denied_sources: [web, payroll]", "allowed_sources: [user]"] {
        let scene =
            Scene::new(&format!("sources: [payroll]\nrules: [{{rule: local, sink: {{connect: '*'}}, {condition}}}]"));
        let agent = scene.agent();
        assert!(!answers(&agent, &agent.tool("report", &["payroll"])), "{condition}");
        assert!(answers(&agent, &agent.tainted()), "{condition}");
    }
}

#[test]
fn a_socket_that_has_listened_cannot_connect_and_so_pass_for_a_servers() {
    let scene = Scene::new("rules: []");
    let (agent, server) = (scene.agent(), Server::tcp(OTHER_IP));
    let (tool, to) = (agent.clean(), &server.endpoint);
    let fd = tool.socket(to);
    tool.must(&sys!(SYS_listen, fd, 1));
    tool.must(&sys!(SYS_shutdown, fd, SHUT_RD));
    assert_eq!(tool.perform(&sys!(SYS_connect, fd, to.address(), to.length())), REFUSED);
    tool.assert_can_reach(&server);
}
