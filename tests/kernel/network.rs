//! Rules on addresses and Unix sockets hold for every way to reach one.

use std::net::SocketAddr;

use libc::{O_RDONLY, SOCK_DGRAM, SOCK_STREAM};
use serde_json::json;
use sinkwatch_tests::host::IS_ARM64;
use sinkwatch_tests::{Actor, Arg, Endpoint, REFUSED, Scene, Server, Syscall, Tier, host, sys, wait_until, words};

use crate::{DENIED_IP, OTHER_IP, POLICY};

const TEXT: &str = "secret";

/// Only 32-bit x86 has this system call.
const SOCKETCALL: i64 = 102;
const ABSENT: i64 = -1;

/// A `msghdr` that carries [`TEXT`], followed by the length that makes it an `mmsghdr`.
fn message(to: Option<&Endpoint>) -> Arg {
    let (address, length) = to.map_or((Arg::Number(0), 0), |to| (to.address(), to.length()));
    words![address, length, words![TEXT, TEXT.len()], 1, 0, 0, 0, 0]
}

#[test]
fn connecting_and_sending_datagrams_are_prevented_for_ipv4_and_ipv6() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let (tainted, clean) = (agent.tainted(), agent.clean());
    let servers = [Server::tcp(DENIED_IP), Server::udp(DENIED_IP), Server::tcp("::1"), Server::udp("::1")];
    for server in &servers {
        tainted.assert_cannot_reach(server);
        assert_eq!(tainted.connect(&server.endpoint), REFUSED);
        clean.assert_can_reach(server);
    }
    tainted.assert_can_reach(&Server::tcp(OTHER_IP));

    let events = scene.events();
    for server in &servers {
        events.assert_blocked(&tainted, "no-connect", server.target());
    }
}

#[test]
fn reaching_an_address_is_prevented_by_every_system_call() {
    const SOCKETCALL_CONNECT: i32 = 3;
    type Route = fn(i64, &Endpoint) -> Syscall;
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let (tainted, clean) = (agent.tainted(), agent.clean());
    let (tcp, udp) = (Server::tcp(DENIED_IP), Server::udp(DENIED_IP));
    let routes: [(&Server, Route); 5] = [
        (&udp, |fd, to| sys!(SYS_sendmsg, fd, message(Some(to)), 0)),
        (&udp, |fd, to| sys!(SYS_sendmmsg, fd, message(Some(to)), 1, 0)),
        (&udp, |fd, to| sys!(SYS_sendmsg, fd, message(Some(to)), 0).in_32_bits(370, 296)),
        (&tcp, |fd, to| sys!(SYS_sendto, fd, TEXT, TEXT.len(), libc::MSG_FASTOPEN, to.address(), to.length())),
        (&tcp, |fd, to| sys!(SYS_connect, fd, to.address(), to.length()).in_32_bits(362, 283)),
    ];
    let socketcall: Route = |fd, to| {
        sys!(SYS_connect, SOCKETCALL_CONNECT, words![fd, to.address(), to.length()]).in_32_bits(SOCKETCALL, ABSENT)
    };
    for (server, route) in routes.into_iter().chain((!IS_ARM64).then_some((&tcp, socketcall))) {
        let refused = route(tainted.socket(&server.endpoint), &server.endpoint);
        assert_eq!((tainted.perform(&refused), server.was_reached()), (REFUSED, false), "{refused}");

        let fd = clean.socket(&server.endpoint);
        clean.must(&route(fd, &server.endpoint));
        clean.close(fd).unwrap();
        server.receive();
    }
}

#[test]
fn other_spellings_of_an_address_meet_the_same_rule() {
    let scene = Scene::new("rules: [{rule: no-loopback, sink: {connect: 127.0.0.0/8}, denied_sources: [web]}]");
    let agent = scene.agent();
    let (tainted, clean) = (agent.tainted(), agent.clean());
    for server in [Server::tcp("127.0.0.1"), Server::udp("127.0.0.1")] {
        // Linux takes the unspecified address to mean this host.
        for spelling in ["::ffff:127.0.0.1", "0.0.0.0"] {
            let address = SocketAddr::new(spelling.parse().unwrap(), server.address().port());
            let endpoint = Endpoint::ip(server.endpoint.kind, address);
            assert_eq!((tainted.deliver(&endpoint, TEXT), server.was_reached()), (REFUSED, false), "{address}");
            clean.deliver(&endpoint, "hello").unwrap();
            assert_eq!(server.receive(), "hello");
        }
    }
}

#[test]
fn prefixes_and_ports_narrow_a_rule() {
    let (inside, excepted, outside) =
        (Server::tcp("127.0.4.255"), Server::tcp("127.0.4.255"), Server::tcp("127.0.5.0"));
    let (named, unnamed) = (Server::tcp("::1"), Server::tcp("::1"));
    let policy = r#"rules: [{rule: narrow, sink: {connect: [127.0.4.128/25, "$NAMED"]}, except: ["$EXCEPTED"]}]"#;
    let scene = Scene::new(&policy.replace("$NAMED", named.target()).replace("$EXCEPTED", excepted.target()));
    let agent = scene.agent();
    for server in [&inside, &named] {
        agent.assert_cannot_reach(server);
    }
    for server in [&excepted, &outside, &unnamed] {
        agent.assert_can_reach(server);
    }
}

#[test]
fn a_send_on_a_connection_that_an_earlier_call_opened_never_arrives() {
    const SOCKETCALL_SEND: i32 = 9;
    let routes: [fn(&Actor, i64) -> Syscall; 8] = [
        |_, fd| sys!(SYS_write, fd, TEXT, TEXT.len()).in_32_bits(4, 4),
        // `send`, which no 64-bit ABI has.
        |_, fd| match IS_ARM64 {
            true => sys!(SYS_sendto, fd, TEXT, TEXT.len(), 0).in_32_bits(ABSENT, 289),
            false => sys!(SYS_sendto, SOCKETCALL_SEND, words![fd, TEXT, TEXT.len(), 0]).in_32_bits(SOCKETCALL, ABSENT),
        },
        |_, fd| sys!(SYS_write, fd, TEXT, TEXT.len()),
        |_, fd| sys!(SYS_writev, fd, words![TEXT, TEXT.len()], 1),
        |_, fd| sys!(SYS_sendto, fd, TEXT, TEXT.len(), 0, 0, 0),
        |_, fd| sys!(SYS_sendmsg, fd, message(None), 0),
        |actor, fd| sys!(SYS_sendfile, fd, actor.open("payload", O_RDONLY).unwrap(), 0, TEXT.len()),
        |actor, fd| {
            let ends = actor.place(Arg::Zeros(8));
            actor.must(&sys!(SYS_pipe, ends));
            actor.send(actor.peek_int(ends + 4).into(), TEXT).unwrap();
            sys!(SYS_splice, actor.peek_int(ends), 0, fd, 0, TEXT.len(), 0)
        },
    ];
    let scene = Scene::new(POLICY);
    let (agent, server) = (scene.agent(), Server::tcp(DENIED_IP));
    scene.file_with("payload", TEXT);
    let (earlier, later) = (agent.call("fetch", &["user"]), agent.call("fetch", &["web"]));
    for route in routes {
        agent.bind(earlier.token).unwrap();
        let pooled = agent.connect(&server.endpoint).unwrap();
        agent.must(&route(&agent, pooled));

        agent.bind(later.token).unwrap();
        let leak = route(&agent, pooled);
        let outcome = agent.perform(&leak);
        assert!(scene.tier() == Tier::Compat || outcome == REFUSED, "{leak}: {outcome:?}");

        // Dropped bytes must not follow once the connection is in clean hands again.
        agent.bind(earlier.token).unwrap();
        agent.send(pooled, "!").ok();
        agent.close(pooled).unwrap();
        let expected = if scene.tier() == Tier::Lsm { "secret!" } else { "secret" };
        assert_eq!(server.receive_until_stuck(), expected, "{leak}");
    }
    let events = scene.events();
    events.assert_has(json!({"call": later.id, "op": "send", "target": server.target(), "verdict": "block"}));
}

#[test]
fn a_refused_send_stays_held_after_its_agent_has_ended() {
    let scene = Scene::new(POLICY);
    let (agent, server) = (scene.agent(), Server::tcp(DENIED_IP));
    let (earlier, later) = (agent.call("fetch", &["user"]), agent.call("fetch", &["web"]));
    agent.bind(earlier.token).unwrap();
    let pooled = agent.connect(&server.endpoint).unwrap();
    agent.send(pooled, "clean").unwrap();

    // A stopped daemon cannot reset the connection, so the closed socket is left trying to send.
    scene.signal(libc::SIGSTOP);
    agent.bind(later.token).unwrap();
    agent.send(pooled, "tainted").ok();
    drop(agent);
    scene.signal(libc::SIGCONT);
    wait_until("the agent to be retired", || scene.status()["agents"] == json!([]));
    assert_eq!(server.receive_until_stuck(), "clean");
}

#[test]
fn a_datagram_on_a_socket_that_was_connected_before_is_prevented() {
    let scene = Scene::new(POLICY);
    let (agent, server) = (scene.agent(), Server::udp(DENIED_IP));
    let fd = agent.connect(&server.endpoint).unwrap();
    assert_eq!(agent.tainted().send(fd, TEXT), REFUSED);
    agent.clean().send(fd, "hello").unwrap();
    assert_eq!(server.receive(), "hello");
}

#[test]
fn reaching_a_unix_socket_is_prevented() {
    let scene = Scene::new(
        r#"rules: [{rule: no-sockets, sink: {connect: ["unix:$DIR/run/*", "unix:@$DIR-*"]}, denied_sources: [web]}]"#,
    );
    let agent = scene.agent();
    let (tainted, clean) = (agent.tainted(), agent.clean());
    let servers = [
        Server::unix(&scene.path("run/stream")),
        Server::unix_datagram(&scene.path("run/datagram")),
        Server::unix(&format!("@{}", host::unique(&format!("{}-", scene.folder)))),
    ];
    for server in &servers {
        tainted.assert_cannot_reach(server);
        clean.assert_can_reach(server);
    }
    tainted.assert_can_reach(&Server::unix(&scene.path("elsewhere")));

    scene.symlink("alias", "run/stream");
    assert_eq!(tainted.connect(&Endpoint::unix(SOCK_STREAM, "alias")), REFUSED);
    let relative = Endpoint::unix(SOCK_DGRAM, "run/datagram");
    assert_eq!(tainted.perform(&sys!(SYS_sendmsg, tainted.socket(&relative), message(Some(&relative)), 0)), REFUSED);
    assert!(!servers.iter().any(Server::was_reached));

    let events = scene.events();
    for server in &servers {
        events.assert_blocked(&tainted, "no-sockets", server.target());
    }
}
