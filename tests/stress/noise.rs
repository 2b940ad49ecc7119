//! One agent makes as much work as it can, and another and the kill switch get their turn all the same.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use libc::{SIGCONT, SIGSTOP};
use serde_json::json;
use sinkwatch_tests::{Agent, Endpoint, Scene, Server, User, host, sys, wait_until};

use crate::client::{Client, call, end, mail, observe};
use crate::figures;
use crate::stage::{self, DENIED_IP, OTHER_IP, prose};
use crate::traffic::beside;

/// Far above what an idle machine takes, and below the 5 s after which `kill` stops waiting for the daemon.
const STARVED: Duration = Duration::from_secs(3);

/// A quiet agent makes calls, and the switch kills `doomed`. Returns the median of how far `progress` moved while a
/// request waited.
fn assert_not_starved(scene: &Scene, doomed: &Agent, what: &str, progress: &AtomicUsize) -> usize {
    let mut quiet = Client::connect(scene, "quiet");
    let (mut waits, mut overtaken) = (Vec::new(), Vec::new());
    let mut ask = |request| {
        let (started, before) = (Instant::now(), progress.load(Relaxed));
        let reply = quiet.must(&request);
        waits.push(started.elapsed());
        overtaken.push(progress.load(Relaxed) - before);
        reply
    };
    for _ in 0..20 {
        let decision = ask(mail("s", "ann@team.test"));
        ask(end(&decision));
    }
    let (tool, started) = (doomed.clean(), Instant::now());
    let opened = started.elapsed();
    scene.cli(&format!("kill --call {}", tool.call.id)).assert_success();
    let kill = started.elapsed() - opened;
    assert!(tool.has_ended());

    waits.sort();
    overtaken.sort_unstable();
    let (median, longest) = (waits[waits.len() / 2], waits[waits.len() - 1]);
    figures!("{what}: a quiet agent waited {median:.1?} at the median and {longest:.1?} at most, `kill` {kill:.1?}");
    assert!(longest < STARVED && kill < STARVED);
    overtaken[overtaken.len() / 2]
}

/// Keeps `depth` requests waiting on each of `connections` connections of one agent.
fn flood(what: &str, connections: usize, depth: usize, request: impl Fn(usize) -> String + Sync) -> usize {
    let scene = stage::scene("");
    let (doomed, answered) = (scene.agent(), AtomicUsize::new(0));
    assert_not_starved(&scene, &doomed, "at rest", &answered);

    let (mut clients, sent) =
        (Vec::from_iter((0..connections).map(|_| Client::connect(&scene, "noisy"))), AtomicUsize::new(0));
    let pester = |client: &mut Client| {
        client.write((request(sent.fetch_add(1, Relaxed)) + "\n").repeat(depth).as_bytes());
        for reply in (0..depth).map(|_| client.reply()) {
            assert!(reply["ok"].is_object() || reply["error"]["code"] == "limit", "{reply}");
            answered.fetch_add(1, Relaxed);
        }
        true
    };
    let overtaken = beside(&mut clients, pester, || {
        wait_until("the flood to be under way", || sent.load(Relaxed) >= connections && answered.load(Relaxed) > 2);
        assert_not_starved(&scene, &doomed, what, &answered)
    });
    assert_eq!(scene.metrics().get(r#"sinkwatch_kill_switch_total{action="kill"}"#), 2.0);
    figures!("{} were answered, {overtaken} of them ahead of a quiet agent's request", answered.load(Relaxed));
    overtaken
}

#[test]
fn a_flood_of_requests_starves_nobody() {
    const CONNECTIONS: usize = 400;
    let declared = json!([{"path": ["to"], "source": "web"}]);
    let mut refused = call("s", "mail", json!({"to": "mallory@evil.example"}));
    refused["declared"] = declared;
    flood("requests on 400 connections", CONNECTIONS, 20, |_| refused.to_string());
}

#[test]
fn a_flood_of_large_observations_starves_nobody() {
    let text = prose(0, 2 << 20);
    let request = |number| observe(&format!("s{number}"), &text).to_string();
    let overtaken = flood("2 MiB observations on 24 connections", 24, 1, request);
    assert!(overtaken <= 2, "turns go by connection");
}

#[test]
fn a_flood_of_kernel_events_loses_only_its_own_and_each_is_logged_or_counted() {
    const BURST: u32 = 5000;
    const WRITES: u64 = 200;
    let scene = stage::scene("");
    let (noisy, quiet) = (scene.agent_as("noisy", User::Nobody), scene.agent());
    let (tool, servers, file) = (noisy.clean(), [OTHER_IP; 2].map(Server::udp), scene.file("free"));
    let connect = |to: &Endpoint| sys!(SYS_connect, tool.socket(to), tool.place(to.address()), to.length());
    let connects = servers.each_ref().map(|server| connect(&server.endpoint));
    let (made, bystander) = (AtomicUsize::new(0), quiet.tainted());
    assert_not_starved(&scene, &quiet, "at rest", &made);

    let burst = |tool: &mut sinkwatch_tests::Tool| {
        assert_eq!(tool.take_turns(BURST, &connects), BURST);
        made.fetch_add(BURST as usize, Relaxed);
        true
    };
    // A head start, so that the ring is crowded however fast the daemon is.
    scene.signal(SIGSTOP);
    beside(&mut [tool], burst, || {
        wait_until("more events than the ring holds", || made.load(Relaxed) >= 60_000);
        (0..WRITES).for_each(|_| _ = bystander.must(&sys!(SYS_chmod, &file, 0o600)));
        bystander.assert_cannot_write(&scene.path("locked/file"));
        scene.signal(SIGCONT);
        assert_not_starved(&scene, &quiet, "a flood of events", &made);
    });

    let events = scene.events();
    assert_eq!(events.count(json!({"target": file})), WRITES, "the quiet agent's events were dropped");
    events.assert_blocked(&bystander, "no-write", &scene.path("locked/file"));
    let (metrics, made) = (scene.metrics(), f64::from(u32::try_from(made.load(Relaxed)).unwrap()));
    let logged = metrics.get(r#"sinkwatch_agent_events_total{agent="noisy",kind="connect"}"#);
    let dropped = metrics.faults("events_dropped");
    let marked = scene.events_where("--kind lost").count(json!({"target": "events_dropped"}));
    figures!("of {made} events {logged} were logged and {dropped} counted as dropped; the quiet agent lost none");
    // The other is that of its connection to the daemon, which only some tiers log.
    assert!(dropped > 0.0 && (made..=made + 1.0).contains(&(logged + dropped)));
    assert_eq!(marked.to_string(), dropped.to_string());
}

#[test]
fn a_flood_of_different_violations_leaves_room_for_another_agent_s() {
    // A little more than the ring holds. In each further second, the first 1,024 would get in too.
    const PORTS: u16 = 6000;
    let _network = sinkwatch_tests::Network::enter();
    let scene = stage::scene("");
    let (noisy, quiet) = (scene.agent_as("noisy", User::Nobody), scene.agent());
    let (tool, bystander, server) = (noisy.tainted(), quiet.tainted(), Server::udp(DENIED_IP));
    let (socket, length) = (tool.socket(&server.endpoint), server.endpoint.length());

    // With the daemon stopped, the ring fills however fast it is.
    scene.signal(SIGSTOP);
    wait_until("the daemon to stop", || host::state_of(scene.pid()) == 'T');
    for port in 1..=PORTS {
        let to = Endpoint::ip(libc::SOCK_DGRAM, (server.address().ip(), port).into());
        assert_eq!(tool.repeat(10, &sys!(SYS_sendto, socket, "x", 1, 0, to.address(), length)), 0);
    }
    let files: Vec<_> = (0..100).map(|number| scene.path(&format!("locked/{number}"))).collect();
    files.iter().for_each(|file| bystander.assert_cannot_write(file));
    scene.signal(SIGCONT);

    // `events` waits only so long for the daemon to empty the ring.
    scene.status();
    let events = scene.events();
    files.iter().for_each(|file| _ = events.assert_blocked(&bystander, "no-write", file));
    let dropped = scene.metrics().faults("violations_dropped");
    assert!(dropped > 0.0, "the ring did not fill");
    figures!(
        "{} violations were refused, {dropped} of them unlogged; the other agent's 100 are all logged",
        10 * u32::from(PORTS)
    );
}
