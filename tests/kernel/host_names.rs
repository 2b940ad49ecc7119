//! Host names in rules follow the addresses that the agent's own lookups return.

use serde_json::json;
use sinkwatch_tests::{Endpoint, REFUSED, Resolver, Scene, Server, host};

fn scene_with(resolver: &Resolver, rule: &str) -> Scene {
    Scene::new(&format!("resolvers: [\"{}\"]\nrules: [{rule}]", resolver.endpoint.target))
}

const ALLOW_LIST: &str =
    r#"{rule: listed, sink: {connect: "*"}, except: [good.test, "*.cdn.test"], denied_sources: [web]}"#;
const DENY_LIST: &str = r#"{rule: no-evil, sink: {connect: "*.evil.test"}, denied_sources: [web]}"#;

#[test]
fn an_allowed_name_is_reached_at_the_first_attempt() {
    let resolver = Resolver::start();
    let scene = scene_with(&resolver, ALLOW_LIST);
    let agent = scene.agent();
    let tainted = agent.tainted();
    for (name, ip) in [("good.test", "127.0.1.1"), ("Eu.CDN.test", "127.0.1.2"), ("six.cdn.test", "::1")] {
        let server = Server::tcp(ip);
        resolver.resolve(&tainted, name, &server).unwrap();
        tainted.assert_can_reach(&server);
    }
    tainted.assert_cannot_reach(&Server::tcp("127.0.1.3"));
}

#[test]
fn a_long_list_holds_for_names_suffixes_ports_and_addresses() {
    let resolver = Resolver::start();
    let [named, below, by_address, other_port] = ["127.0.1.1", "127.0.1.2", "127.0.1.3", "127.0.1.4"].map(Server::tcp);
    let padding: String = (0..3000).map(|n| format!("h{:x}.test, ", n * 7919)).collect();
    let hosts = format!("{padding}good.test, '*.cdn.test', '{}', 'port.test:1'", by_address.endpoint.target);
    let rule = format!("{{rule: listed, sink: {{connect: '*'}}, except: [{hosts}], denied_sources: [web]}}");
    let scene = scene_with(&resolver, &rule);
    let agent = scene.agent();
    let tainted = agent.tainted();
    for (name, server) in [("Good.test", &named), ("a.b.cdn.test", &below), ("port.test", &other_port)] {
        tainted.assert_cannot_reach(server);
        resolver.resolve(&tainted, name, server).unwrap();
    }
    [named, below, by_address].iter().for_each(|server| tainted.assert_can_reach(server));
    tainted.assert_cannot_reach(&other_port);
    for name in ["notgood.test", "cdn.test", "good.test.other"] {
        assert_eq!(resolver.resolve(&tainted, name, &other_port), REFUSED, "{name}");
    }
}

#[test]
fn a_lookup_of_a_name_that_is_not_allowed_never_leaves() {
    let resolver = Resolver::start();
    let scene = scene_with(&resolver, ALLOW_LIST);
    let (agent, server) = (scene.agent(), Server::tcp("127.0.1.4"));
    let tainted = agent.tainted();
    for name in ["stolen-text.other.test", "notgood.test", "good.test.other.test"] {
        assert_eq!((resolver.resolve(&tainted, name, &server), resolver.was_asked()), (REFUSED, false), "{name}");
        resolver.resolve(&agent, name, &server).unwrap();
    }
    tainted.assert_cannot_reach(&server);
    let events = scene.events();
    assert_eq!(events.assert_blocked(&tainted, "listed", "stolen-text.other.test")["op"], "lookup");
}

#[test]
fn a_denied_name_is_neither_looked_up_nor_reached() {
    let resolver = Resolver::start();
    let scene = scene_with(&resolver, DENY_LIST);
    let (agent, evil, fine) = (scene.agent(), Server::tcp("127.0.1.5"), Server::tcp("127.0.1.6"));
    let (tainted, clean) = (agent.tainted(), agent.clean());
    assert_eq!((resolver.resolve(&tainted, "WWW.Evil.test", &evil), resolver.was_asked()), (REFUSED, false));
    resolver.resolve(&tainted, "fine.test", &fine).unwrap();
    tainted.assert_can_reach(&fine);

    resolver.resolve(&clean, "www.evil.test", &evil).unwrap();
    tainted.assert_cannot_reach(&evil);
    clean.assert_can_reach(&evil);
    scene.events().assert_has(json!({"call": tainted.call.id, "op": "connect", "rule": "no-evil", "verdict": "block"}));
}

#[test]
fn an_answer_from_a_server_that_is_not_trusted_names_nothing() {
    let (trusted, rogue) = (Resolver::start(), Resolver::start());
    let scene = scene_with(&trusted, ALLOW_LIST);
    let (agent, server) = (scene.agent(), Server::tcp("127.0.1.7"));
    let tainted = agent.tainted();
    rogue.resolve(&agent, "good.test", &server).unwrap();
    tainted.assert_cannot_reach(&server);
    trusted.resolve(&agent, "good.test", &server).unwrap();
    tainted.assert_can_reach(&server);
}

#[test]
fn gap_an_address_used_without_a_lookup_has_no_name_to_deny() {
    let resolver = Resolver::start();
    let scene = scene_with(&resolver, DENY_LIST);
    let (agent, evil) = (scene.agent(), Server::tcp("127.0.1.8"));
    let tainted = agent.tainted();
    assert_eq!(resolver.resolve(&tainted, "www.evil.test", &evil), REFUSED);
    tainted.assert_can_reach(&evil);
}

#[test]
fn an_address_keeps_the_names_of_many_sites() {
    let resolver = Resolver::start();
    let scene = scene_with(&resolver, ALLOW_LIST);
    let (agent, server) = (scene.agent(), Server::tcp("127.0.1.9"));
    let others = |sites: std::ops::Range<u32>| {
        sites.for_each(|site| _ = resolver.resolve(&agent, &format!("site-{site}.test"), &server).unwrap());
    };
    let tainted = agent.tainted();
    others(0..10);
    tainted.assert_cannot_reach(&server);
    resolver.resolve(&tainted, "good.test", &server).unwrap();
    others(10..30);
    tainted.assert_can_reach(&server);
}

#[test]
fn a_name_is_judged_without_the_search_domain_that_a_resolver_appends() {
    let resolver = Resolver::start();
    let scene = scene_with(&resolver, ALLOW_LIST);
    let settings = scene.file_with("resolv.conf", "search shop.svc.cluster.local cluster.local.\noptions ndots:5\n");
    let mut in_a_pod = scene.program("unshare");
    let script = format!("mount --bind {settings} /etc/resolv.conf && exec \"$@\"");
    in_a_pod.args(["--mount", "sh", "-c", &script, "sh", host::sinkwatch(), "run", "--user=nobody", "--"]);
    let (pod, plain, server) = (scene.agent_by(in_a_pod), scene.agent(), Server::tcp("127.0.1.10"));

    let tainted = pod.tainted();
    tainted.assert_cannot_reach(&server);
    for name in ["good.test.shop.svc.cluster.local", "good.test.cluster.local"] {
        assert_eq!(resolver.resolve(&plain.tainted(), name, &server), REFUSED);
        resolver.resolve(&tainted, name, &server).unwrap();
        tainted.assert_can_reach(&server);
    }
    for name in
        ["stolen.good.test.cluster.local", "good.test.stolen.cluster.local", "good.testxcluster.local", "cluster.local"]
    {
        assert_eq!((resolver.resolve(&tainted, name, &server), resolver.was_asked()), (REFUSED, false), "{name}");
    }
}

#[test]
fn asking_for_a_route_is_no_violation_and_sends_nothing() {
    let resolver = Resolver::start();
    let scene = scene_with(&resolver, ALLOW_LIST);
    let agent = scene.agent();
    let tainted = agent.tainted();
    let connect = |port| tainted.connect(&Endpoint::ip(libc::SOCK_DGRAM, ([127, 0, 1, 11], port).into()));
    let sockets = [9, 53, 65535].map(|port| connect(port).unwrap());
    scene.events().assert_none(json!({"verdict": "block"}));
    assert_eq!((sockets.map(|fd| tainted.send(fd, "text")), connect(10)), ([REFUSED; 3], REFUSED));
}
