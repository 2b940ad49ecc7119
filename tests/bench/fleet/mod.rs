//! A kill on every host of a fleet, against a bare request to as many clients of the same three servers.

mod crowd;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use futures_util::StreamExt;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::json;
use sinkwatch_api::fleet::{Access, HostCredentials, Reply};
use sinkwatch_api::latch::{Action, Order, Scope, Selector};
use sinkwatch_fleet::Connection;
use sinkwatch_fleet::console::{Console, PersonCredentials};
use sinkwatch_tests::{Instance, Network, Running, Scene, patience, wait_for, wait_until};
use tokio::runtime::Runtime;

use self::crowd::{BARE_SUBJECT, Crowd, Member};
use crate::options::Options;
use crate::report::{Report, Row, Target, Unit};
use crate::sample::{Sample, interleave, repeat, seconds};

const REAL_HOSTS: usize = 3;
/// About the size of signed orders with one latch, after many others.
const BARE_PAYLOAD: [u8; 1750] = [b'x'; 1750];
const POLICY: &str = "version: 1
rules: [{rule: budget, sink: {tool: pay}, total: {above: 1000000, within: 1d, scope: fleet}}]";

#[derive(Clone, Copy)]
enum Way {
    Kill,
    Command,
    Bare,
}

fn runtime() -> Runtime {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap()
}

/// Three servers, which have one more account for the bare clients. Returns how those log in.
fn start_servers(scene: &Scene, folder: &str, operator: &PersonCredentials) -> (Vec<Running>, Access) {
    let key = nkeys::KeyPair::new_user();
    let account = format!("BARE {{ users: [{{nkey: {}}}] }}\ninclude", key.public_key());
    let start = |name| {
        let config = format!("{folder}/{name}.conf");
        fs::write(&config, fs::read_to_string(&config).unwrap().replace("include", &account)).unwrap();
        scene
            .spawn(scene.program("nats-server").args(["-c", &config, "-l", &format!("{name}.log")]).current_dir(folder))
    };
    (["nats", "nats-2", "nats-3"].map(start).into(), Access { nkey: key.seed().unwrap(), ..operator.nats.clone() })
}

fn resident_bytes(pid: u32) -> f64 {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    line.trim_end_matches("kB").trim().parse::<f64>().unwrap() * 1024.0
}

fn measure(options: &Options, report: &Report, simulated: usize, target: Option<Target>) {
    let (scene, hosts) = (Scene::without_daemon(""), simulated + REAL_HOSTS);
    let (folder, names) = (scene.path("fleet"), Vec::from_iter((0..hosts).map(|number| format!("host-{number}"))));
    let servers = "127.0.0.1,127.0.0.2,127.0.0.3";
    scene.cli(&format!("fleet init {folder} --server {servers} --host {}", names.join(","))).assert_success();
    let operator = PersonCredentials::load(Path::new(&format!("{folder}/operator.toml"))).unwrap();
    let (servers, bare) = start_servers(&scene, &folder, &operator);
    let mut console = wait_for("a server", || Console::connect(operator.clone()).ok());
    console.refresh().unwrap();

    let real = Vec::from_iter(names[..REAL_HOSTS].iter().map(|name| {
        let instance = Instance::create();
        fs::write(&instance.policy, POLICY).unwrap();
        instance.start(&format!("--config {folder}/{name}.toml"));
        instance
    }));
    let credentials = |name| {
        let text = fs::read_to_string(format!("{folder}/{name}.toml")).unwrap();
        toml::from_str::<BTreeMap<String, Box<HostCredentials>>>(&text).unwrap().remove("fleet").unwrap()
    };
    let _hosts = Crowd::join(names[REAL_HOSTS..].iter().map(credentials).map(Member::Host).collect());
    let memory: Sample = [servers.iter().map(|it| resident_bytes(it.pid())).sum::<f64>() / 3.0].into_iter().collect();
    let _others = Crowd::join((0..hosts).map(|_| Member::Bare(bare.clone())).collect());
    let runtime = runtime();
    let asker = runtime.block_on(Connection::open(&bare, &"bare".parse().unwrap())).unwrap();

    let selector = Selector { scope: Scope::Agent, target: Some("rogue".into()), within_agent: None };
    let order = |action| Order { action, selector: selector.clone(), reason: None, dry_run: false };
    let mut switch = |action| {
        let (confirmed, others) =
            console.switch(&order(action)).unwrap().1.sort(|it| matches!(it, Reply::Applied(_)).then_some(()));
        assert_eq!(confirmed.len(), hosts, "{others:?}");
    };
    let fan_out = async || {
        let inbox = asker.client.new_inbox();
        let replies = asker.client.subscribe(inbox.clone()).await.unwrap();
        asker.client.publish_with_reply(BARE_SUBJECT, inbox, BARE_PAYLOAD[..].into()).await.unwrap();
        assert_eq!(tokio::time::timeout(patience(), replies.take(hosts).count()).await, Ok(hosts));
    };
    let samples = interleave(options.rounds(20), &[Way::Kill, Way::Command, Way::Bare], |way| {
        let start = |host: &Instance| {
            let mut agent = host.spawn(host.command("run --agent rogue -- sh -c").arg("echo started; exec sleep 600"));
            agent.expect("started");
            agent
        };
        let mut agents = Vec::from_iter(real.iter().map(start));
        // An idle client must still answer the server's pings.
        runtime.block_on(asker.client.flush()).unwrap();
        let taken = seconds(|| match way {
            Way::Kill => switch(Action::Kill),
            Way::Command => {
                drop(scene.cli(&format!("kill --agent rogue --fleet {folder}/operator.toml")).assert_success())
            }
            Way::Bare => runtime.block_on(fan_out()),
        });
        if matches!(way, Way::Bare) {
            assert!(!agents.iter_mut().any(Running::has_ended));
            switch(Action::Kill);
        }
        wait_until("the agents to be dead", || agents.iter_mut().all(Running::has_ended));
        switch(Action::Resume);
        taken
    });
    let [kill, command, bare] = &samples[..] else { unreachable!() };
    let measure = format!("A kill, confirmed by {simulated} simulated hosts and {REAL_HOSTS} real ones");
    report.add(Row::new(measure, Unit::Seconds, kill).against(bare).target(target));
    report.add(Row::new("The same by `sinkwatch kill --fleet`, start to exit", Unit::Seconds, command).against(bare));
    report.add(Row::new(format!("A bare NATS request, answered by {hosts} clients"), Unit::Seconds, bare));
    report.add(Row::new(format!("A server's own memory with {hosts} hosts"), Unit::Bytes, &memory));
    if target.is_some() {
        measure_total(options, report, &real[0]);
    }
}

fn measure_total(options: &Options, report: &Report, host: &Instance) {
    use std::io::{BufRead, BufReader, Write};
    let mut socket = BufReader::new(std::os::unix::net::UnixStream::connect(host.socket()).unwrap());
    let mut ask = |request: serde_json::Value| {
        let mut line = String::new();
        socket
            .get_ref()
            .write_all(format!("{request}\n").as_bytes())
            .and_then(|()| socket.read_line(&mut line))
            .unwrap();
        serde_json::from_str::<serde_json::Value>(&line).unwrap()["ok"].take()
    };
    ask(json!({"id": 0, "op": "hello", "version": 1}));
    let call = |tool| json!({"id": 0, "op": "call", "session": "s", "tool": tool, "args": {}});
    wait_until("the stream of totals", || ask(call("pay"))["proceed"] == true);
    for (tool, measure) in [("pay", "A call that counts in a fleet's total"), ("list", "Any other call on that host")] {
        let sample = repeat(options.amount(500), || {
            let mut decision = json!(null);
            let taken = seconds(|| decision = ask(call(tool)));
            assert_eq!(decision["proceed"], true);
            ask(json!({"id": 0, "op": "end", "call": decision["call"]}));
            taken
        });
        report.add(Row::new(measure, Unit::Seconds, &sample));
    }
}

pub fn run(options: &Options, report: &Report) {
    let (_network, maximum) = (Network::enter(), getrlimit(Resource::Nofile).maximum);
    setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum }).unwrap();
    measure(options, report, options.amount(100), Some(Target::RatioAtMost(3.0)));
    measure(options, report, options.amount(1000), None);
}
