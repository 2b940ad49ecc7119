//! How many kernel events a second the daemon joins with their call and stores.

use std::thread;
use std::time::{Duration, Instant};

use sinkwatch_tests::{Scene, Server, Syscall, Tool, User, sys};

use crate::options::Options;
use crate::policy::{self, Reads};
use crate::report::{Report, Row, Target, Unit};
use crate::sample::{Sample, repeat};

const TARGET: f64 = 50_000.0;
/// A little over the target, since the clock also runs while the last events are stored.
const OFFERED: u32 = 52_000;
const BURSTS_A_SECOND: u32 = 100;
/// The ring holds under half a second of these events, so it cannot hide a daemon that is too slow.
const SECONDS: usize = 4;

struct Source<'a> {
    scene: &'a Scene,
    tool: Tool,
    /// Two of each, which take turns, so that every event needs a line of its own.
    connects: [Syscall; 2],
    writes: [Syscall; 2],
}

/// What became of the events of one round.
struct Fate {
    stored_a_second: f64,
    dropped: f64,
}

impl Source<'_> {
    /// How many events the daemon has stored, and how many were dropped, once it has emptied the ring.
    fn counts(&self) -> (f64, f64) {
        self.scene.status();
        let metrics = self.scene.metrics();
        assert_eq!(metrics.get("sinkwatch_unlogged_events_total"), 0.0, "the store refused events");
        let logged = |kind| metrics.get(&format!(r#"sinkwatch_events_total{{kind="{kind}",verdict="allow"}}"#));
        (logged("connect") + logged("write"), metrics.faults("events_dropped"))
    }

    /// `cause` returns how many events it has caused.
    fn follow(&self, cause: impl FnOnce() -> u32) -> Fate {
        let ((stored_before, dropped_before), start) = (self.counts(), Instant::now());
        let caused = f64::from(cause());
        let (stored, dropped) = self.counts();
        let (stored, dropped) = (stored - stored_before, dropped - dropped_before);
        assert_eq!(stored + dropped, caused, "events were neither stored nor counted as dropped");
        Fate { stored_a_second: stored / start.elapsed().as_secs_f64(), dropped }
    }

    /// A quarter of the events are writes.
    fn steady(&self, seconds: u32) -> u32 {
        let (start, burst) = (Instant::now(), OFFERED / BURSTS_A_SECOND);
        let burst = |number| {
            thread::sleep((Duration::from_secs(1) * number / BURSTS_A_SECOND).saturating_sub(start.elapsed()));
            let first = self.tool.must(&self.writes[1]);
            let writes = 1 + self.tool.take_turns(burst / 4, &self.writes);
            self.tool.must(&sys!(SYS_close_range, first, u32::MAX, 0));
            writes + self.tool.take_turns(burst - writes, &self.connects)
        };
        (0..seconds * BURSTS_A_SECOND).map(burst).sum()
    }

    fn flood(&self, seconds: u32) -> u32 {
        let end = Instant::now() + Duration::from_secs(seconds.into());
        std::iter::from_fn(|| (Instant::now() < end).then(|| self.tool.take_turns(5000, &self.connects))).sum()
    }
}

pub fn run(options: &Options, report: &Report) {
    let scene = Scene::private("", &policy::mixed(policy::USUAL, Reads::Ruled));
    // It gets no seccomp filter this way. One that had could not cause events fast enough on the `compat` tier.
    let (agent, servers) = (scene.outsider(User::Nobody), ["127.0.0.1"; 2].map(Server::udp));
    scene.cli(&format!("enroll --agent {} --pid {}", scene.name, agent.pid)).assert_success();
    let (tool, endpoints) = (agent.tainted(), servers.each_ref().map(|server| &server.endpoint));
    let connects = endpoints.map(|to| sys!(SYS_connect, tool.socket(to), to.address(), to.length()));
    let files = ["file", "test"].map(|name| scene.file(&format!("project/src/module/{name}.rs")));
    let writes = files.each_ref().map(|file| sys!(SYS_open, file, libc::O_WRONLY));
    let source = Source { scene: &scene, tool, connects, writes };
    let (rounds, seconds) = (options.rounds(3), u32::try_from(options.amount(SECONDS)).unwrap());

    let fates: Vec<_> = (0..rounds).map(|_| source.follow(|| source.steady(seconds))).collect();
    let newest = scene.events_where("--since 1s --kind write");
    assert!(newest.count(serde_json::json!({"call": source.tool.call.id, "tool": "shell", "labels": ["web"]})) > 0);
    let dropped: f64 = fates.iter().map(|fate| fate.dropped).sum();
    let stored: Sample = fates.iter().map(|fate| fate.stored_a_second).collect();
    let measure = format!("Kernel events stored, of {OFFERED} offered a second: {dropped} dropped");
    report.add(Row::new(measure, Unit::PerSecond, &stored).target(Target::AtLeast(TARGET)).provided(dropped == 0.0));

    let most = repeat(rounds, || source.follow(|| source.flood(seconds.div_ceil(2))).stored_a_second);
    report.add(Row::new("Kernel events stored under a flood", Unit::PerSecond, &most));
}
