//! Host names in rules follow the addresses that the agent's own lookups return.

use serde_json::json;
use sinkwatch_tests::{REFUSED, Resolver, Scene, Server};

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
