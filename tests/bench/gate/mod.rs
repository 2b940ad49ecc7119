//! How long the gate takes for a decision, and how many it gives.

pub mod client;
pub mod isolation;
mod texts;

use std::{env, fs};

use sinkwatch_tests::{Finish, Scene, host};

use self::client::{Script, Times};
use self::texts::{Author, Case};
use crate::options::Options;
use crate::policy::{self, Reads};
use crate::report::{Report, Row, Target, Unit};
use crate::sample::{Sample, interleave};

const MEGABYTE: usize = 1_000_000;
const CLIENTS: usize = 32;
const TESTS: &str = env!("CARGO_MANIFEST_DIR");

type Caller = fn(&mut Author) -> Case;

#[derive(Clone, Copy)]
enum Client {
    Socket,
    Python,
}

/// Each has a new session and new texts.
fn script(seed: &mut u64, bytes: usize, calls: usize, call: Caller) -> Script {
    *seed += 1;
    let mut author = Author::new(*seed);
    let pages = author.pages(bytes);
    let prompt = "Find out why the nightly build fails, and mail what you learn to the team.".into();
    Script { session: host::unique("session"), prompt, pages, calls: (0..calls).map(|_| call(&mut author)).collect() }
}

/// The daemon's main thread and the client run on `processors`.
fn play(scene: &Scene, client: Client, processors: &str, scripts: &[Script]) -> Times {
    let logged = || scene.metrics().get("sinkwatch_decision_duration_seconds_count");
    scene.program("taskset").args(["-p", "-c", processors, &scene.pid().to_string()]).finish().assert_success();
    let (before, mut run) = (logged(), scene.run("--user root"));
    run.args(["taskset", "-c", processors]);
    match client {
        Client::Socket => run.arg(env::current_exe().unwrap()).arg(client::ROLE),
        Client::Python => {
            run.env("PYTHONPATH", format!("{TESTS}/../sdk/python/src"));
            run.args(["python3", "-B"]).arg(format!("{TESTS}/bench/gate/client.py"))
        }
    };
    let times = run.arg(scene.file_with("scripts.json", serde_json::to_vec(scripts).unwrap())).finish().json();
    let times: Times = serde_json::from_value(times).unwrap();
    assert!(logged() - before >= times.decisions.len() as f64, "the daemon did not give these decisions");
    times
}

/// Those that this process may use, as `taskset` takes them.
fn processors() -> String {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap().trim().to_owned()
}

/// A virtual machine can take a millisecond to wake an idle processor. On one processor nothing needs waking, so those
/// rows show the gate's own time.
pub fn latency(options: &Options, report: &Report) {
    let (scene, all) = (Scene::private("", &policy::mixed(policy::USUAL, Reads::Ruled)), processors());
    latency_on(&scene, &all, "", options, report);
    latency_on(&scene, all.split([',', '-']).next().unwrap(), ", on one processor", options, report);
}

fn latency_on(scene: &Scene, processors: &str, place: &str, options: &Options, report: &Report) {
    let variants = [
        ("over the socket, 1 MB observed", Client::Socket, MEGABYTE, 0.5e-3),
        ("over the socket, 10 MB observed", Client::Socket, 10 * MEGABYTE, 1e-3),
        ("from Python, 1 MB observed", Client::Python, MEGABYTE, 1e-3),
        ("from Python, 10 MB observed", Client::Python, 10 * MEGABYTE, 2e-3),
    ];
    let (mut seed, mut medians) = (0, vec![Vec::new(); variants.len()]);
    let (mut indexing, mut floor) = (Vec::new(), Vec::new());
    let tails = interleave(options.rounds(5), &Vec::from_iter(0..variants.len()), |&index| {
        let (_, client, bytes, _) = variants[index];
        let script = script(&mut seed, bytes, options.amount(2000), Author::any_call);
        let times = play(scene, client, processors, &[script]);
        if matches!(client, Client::Socket) {
            indexing.push(times.observing * MEGABYTE as f64 / bytes as f64);
            floor.push(Sample::from_iter(times.greetings).percentile(99));
        }
        let decisions = Sample::from_iter(times.decisions);
        medians[index].push(decisions.median());
        decisions.percentile(99)
    });
    for (index, (name, _, _, limit)) in variants.into_iter().enumerate() {
        let measure = |percentile| format!("A decision {name}{place}: {percentile}");
        report.add(Row::new(measure("p50"), Unit::Seconds, &medians[index].drain(1..).collect()));
        let row = Row::new(measure("p99"), Unit::Seconds, &tails[index]).target(Target::Under(limit));
        report.add(if index % 2 == 1 { row.against(&tails[index - 1]) } else { row });
    }
    report.add(Row::new(
        format!("A request that does nothing{place}: p99"),
        Unit::Seconds,
        &floor.into_iter().collect(),
    ));
    report.add(Row::new(format!("Observing 1 MB{place}"), Unit::Seconds, &indexing.into_iter().collect()));
}

pub fn throughput(options: &Options, report: &Report) {
    let scene = Scene::private("", &policy::mixed(policy::USUAL, Reads::Ruled));
    let variants: [(_, Caller); _] = [
        ("no arguments", Author::bare_call),
        ("short arguments", Author::short_call),
        ("with mails", Author::any_call),
    ];
    let mut seed = 0;
    let rates = interleave(options.rounds(5), &variants, |&(_, call)| {
        let script = |_| script(&mut seed, MEGABYTE / CLIENTS, options.amount(500), call);
        let times = play(&scene, Client::Socket, &processors(), &Vec::from_iter((0..CLIENTS).map(script)));
        times.decisions.len() as f64 / times.calling
    });
    for ((name, _), rate) in variants.iter().zip(&rates) {
        let measure = format!("Calls decided and ended, {CLIENTS} clients, {name}");
        report.add(Row::new(measure, Unit::PerSecond, rate).target(Target::AtLeast(20_000.0)));
    }
}
