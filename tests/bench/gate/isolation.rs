//! How long one agent's heavy work holds up another agent's calls.

use std::thread;
use std::time::Instant;

use serde_json::json;
use sinkwatch_tests::{Scene, host};

use super::MEGABYTE;
use super::client::{Connection, line};
use super::texts::Author;
use crate::options::Options;
use crate::policy::{self, Reads};
use crate::report::{Report, Row, Target, Unit};
use crate::sample::Sample;
use crate::stalls::Stalls;

/// With its quoting and the rest of the request, this is just under the longest message.
const LONGEST_TEXT: usize = (16 << 20) - (512 << 10);
const LARGE_SESSION: usize = 10 * MEGABYTE;

fn connect(scene: &Scene, agent: &str) -> Connection {
    Connection::to(&scene.socket(), &line(&json!({"op": "hello", "version": 1, "agent": agent})))
}

fn call(session: &str, text: &str) -> String {
    line(&json!({"op": "call", "session": session, "tool": "write_file", "args": {"content": text}}))
}

fn observe(session: &str, text: &str) -> String {
    line(&json!({"op": "observe", "session": session, "source": "web", "text": text}))
}

/// The slowest of the calls that one agent makes, back to back, while another waits for its answer to `request`: as it
/// was timed, and without the time for which the machine stood still.
fn slowest_beside(scene: &Scene, request: &str) -> [f64; 2] {
    let (mut heavy, mut light, small) = (connect(scene, "heavy"), connect(scene, "light"), call("small", "a note"));
    light.call_and_end(&small);
    let (stalls, waits) = Stalls::during(|| {
        thread::scope(|scope| {
            let (work, mut waits) = (scope.spawn(|| _ = heavy.ask(request)), Vec::new());
            while !work.is_finished() {
                let start = Instant::now();
                light.call_and_end(&small);
                waits.push(start..Instant::now());
            }
            waits
        })
    });
    let slowest =
        [waits.iter().map(|wait| wait.end - wait.start).max(), waits.iter().map(|it| stalls.deduct_from(it)).max()];
    slowest.map(|wait| wait.unwrap().as_secs_f64())
}

pub fn run(options: &Options, report: &Report) {
    let scene = Scene::private("", &policy::mixed(policy::USUAL, Reads::Ruled));
    let pages = Author::new(1).pages(LARGE_SESSION);
    let mut text = Author::new(2).pages(LONGEST_TEXT).concat();
    text.truncate(LONGEST_TEXT);
    let mut filler = connect(&scene, "heavy");
    pages.iter().for_each(|page| _ = filler.ask(&observe("large", page)));

    let row = |beside: &str, measure: &mut dyn FnMut() -> [f64; 2]| {
        // The first warms up.
        let rounds: Vec<_> = (0..=options.rounds(7)).map(|_| measure()).skip(1).collect();
        let [timed, own] = [0, 1].map(|column| Sample::from_iter(rounds.iter().map(|round| round[column])));
        report.add(Row::new(format!("The slowest call beside another agent's {beside}"), Unit::Seconds, &timed));
        report.add(Row::new("The same, less the machine's stalls", Unit::Seconds, &own).target(Target::Under(0.02)));
    };
    row("call of 16 MiB", &mut || slowest_beside(&scene, &call("large", &text)));
    row("text of 16 MiB", &mut || slowest_beside(&scene, &observe(&host::unique("session"), &text)));
    row("reload of a 10 MB session", &mut || {
        scene.stop(libc::SIGTERM).assert_success();
        scene.start("");
        slowest_beside(&scene, &call("large", "a note"))
    });
}
