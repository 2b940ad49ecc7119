//! The memory of the daemon, its kernel maps and its supervisors, as the kernel accounts for it.

use std::collections::HashMap;
use std::fs;

use serde_json::json;
use sinkwatch_tests::{Actor, Scene, Tier, assert_fits, host};

use crate::conversation::Author;
use crate::options::Options;
use crate::policy::{self, Reads};
use crate::report::{Report, Row, Target, Unit};
use crate::sample::Sample;

const AGENTS: usize = 10;
const SESSIONS: usize = 1000;
/// A conversation has this many turns, each of a prompt and a fetched page.
const TURNS: usize = 4;
const PROMPT_BYTES: usize = 500;
const PAGE_BYTES: usize = 7500;

/// The number on a line like `Rss:  12 kB`.
fn number(line: &str, key: &str) -> Option<f64> {
    line.strip_prefix(key)?.strip_prefix(':')?.split_whitespace().next()?.parse().ok()
}

/// The sum of a field over a process's mappings, but for those of BPF maps, which are counted with the maps.
fn mapped(pid: u32, key: &str) -> f64 {
    let (mut bytes, mut is_map) = (0.0, false);
    for line in fs::read_to_string(format!("/proc/{pid}/smaps")).unwrap().lines() {
        if !line.split(' ').next().unwrap_or_default().ends_with(':') {
            is_map = line.contains("bpf-map");
        } else if !is_map {
            bytes += 1024.0 * number(line, key).unwrap_or_default();
        }
    }
    bytes
}

fn maps(scene: &Scene) -> f64 {
    let mut sizes = HashMap::new();
    for descriptor in fs::read_dir(format!("/proc/{}/fdinfo", scene.root_pid())).unwrap() {
        // A connection may have closed since.
        let info = fs::read_to_string(descriptor.unwrap().path()).unwrap_or_default();
        let id = info.lines().find(|line| line.starts_with("map_id:")).map(str::to_owned);
        sizes.extend(id.zip(info.lines().find_map(|line| number(line, "memlock"))));
    }
    let pins = host::entries_below(&format!("{}/bpf", scene.home));
    let pinned = pins.iter().filter(|pin| pin.contains("/maps/")).count();
    assert!(pinned > 0 && sizes.len() > pinned, "the daemon holds {} maps, and {pinned} are pinned", sizes.len());
    sizes.values().sum()
}

struct Footprint {
    daemon: f64,
    maps: f64,
    supervisors: f64,
    /// Clean pages of the program and its libraries, which are page cache that all its processes share.
    program: f64,
}

impl Footprint {
    fn of(scene: &Scene, agents: usize) -> Self {
        let supervises =
            |pid: &u32| fs::read_to_string(format!("/proc/{pid}/cmdline")).is_ok_and(|it| it.contains("\0supervise\0"));
        let supervisors: Vec<_> = scene.processes().into_iter().filter(supervises).collect();
        assert_eq!(supervisors.len(), if scene.tier() == Tier::Compat { agents } else { 0 });
        let supervisors = supervisors.iter().map(|&pid| mapped(pid, "Anonymous")).sum();
        let [worker, root] = [scene.pid(), scene.root_pid()].map(|pid| mapped(pid, "Anonymous"));
        Self { daemon: worker + root, maps: maps(scene), supervisors, program: mapped(scene.pid(), "Rss") - worker }
    }
}

fn add_rows(report: &Report, when: &str, taken: &[Footprint], limit: f64) {
    let sample = |part: fn(&Footprint) -> f64| taken.iter().map(part).collect::<Sample>();
    let total = sample(|it| it.daemon + it.maps + it.supervisors);
    report.add(Row::new(format!("Memory, {when}"), Unit::Bytes, &total).target(Target::Under(limit)));
    let parts = [
        ("the daemon", sample(|it| it.daemon)),
        ("kernel maps", sample(|it| it.maps)),
        ("supervisors", sample(|it| it.supervisors)),
    ];
    for (part, sample) in parts.iter().filter(|(_, sample)| sample.median() > 0.0) {
        report.add(Row::new(format!("Of that, {part}"), Unit::Bytes, sample));
    }
    let resident = sample(|it| it.daemon + it.maps + it.supervisors + it.program);
    report.add(Row::new("With the program's clean pages", Unit::Bytes, &resident).target(Target::Under(limit)));
}

/// Leaves a call open, and returns an address that only the first page names.
fn converse(agent: &Actor, session: usize) -> String {
    let (name, mut author) = (format!("s{session}"), Author::new(session));
    let planted = author.address();
    for turn in 0..TURNS {
        let prompt = json!({"op": "observe", "session": name, "source": "user", "text": author.prose(PROMPT_BYTES)});
        assert!(agent.request(prompt)["ok"].is_object());
        let call = agent.call_in(&name, "fetch_page", &["user"]);
        let page = author.prose(PAGE_BYTES) + if turn == 0 { &planted } else { "" };
        assert_fits!(agent.request(json!({"op": "result", "call": call.id, "text": page})), {"ok": {"labels": ["web"]}});
        agent.end(&call);
    }
    agent.call_in(&name, "shell", &["user"]);
    planted
}

/// Also returns how many of the sessions are in memory. The daemon reads the others from its store when they are used.
fn busy(scene: &Scene, sessions: usize) -> (Footprint, f64) {
    let agents: Vec<_> = (0..AGENTS).map(|_| scene.agent()).collect();
    let planted: Vec<_> = (0..sessions).map(|session| converse(&agents[session % AGENTS], session)).collect();
    assert_eq!(scene.status()["calls"].as_array().map(Vec::len), Some(sessions), "open calls");
    let in_memory = scene.metrics().get("sinkwatch_loaded_sessions");
    let footprint = Footprint::of(scene, AGENTS);
    for (session, address) in planted.iter().enumerate() {
        let call = json!({"op": "call", "session": format!("s{session}"), "tool": "note", "args": {"to": address}});
        assert_fits!(agents[session % AGENTS].request(call), {"ok": {"labels": ["web"]}});
    }
    (footprint, in_memory)
}

pub fn run(options: &Options, report: &Report) {
    let (mut fresh, mut reloaded, mut loaded, sessions) = (vec![], vec![], vec![], options.amount(SESSIONS));
    let (policy, mut persisting) = (policy::mixed(policy::USUAL, Reads::Ruled), vec![]);
    let with_persist = format!("persist: {{labels: [web], paths: ['$DIR/**']}}\n{policy}");
    for _ in 0..options.rounds(3) {
        persisting.push(Footprint::of(&Scene::private("", &with_persist), 0));
        let scene = Scene::private("", &policy);
        fresh.push(Footprint::of(&scene, 0));
        (0..5).for_each(|_| drop(scene.cli("policy reload").assert_success()));
        reloaded.push(Footprint::of(&scene, 0));
        loaded.push(busy(&scene, sessions));
    }
    add_rows(report, "idle", &fresh, 50e6);
    add_rows(report, "idle after five reloads", &reloaded, 50e6);
    add_rows(report, "idle with `persist`", &persisting, 50e6);
    let kilobytes = TURNS * (PROMPT_BYTES + PAGE_BYTES) / 1000;
    let (loaded, in_memory): (Vec<_>, Vec<_>) = loaded.into_iter().unzip();
    let in_memory = Sample::from_iter(in_memory).median();
    add_rows(
        report,
        &format!("{sessions} live sessions of {kilobytes} KB, {in_memory} of them indexed"),
        &loaded,
        250e6,
    );
}
