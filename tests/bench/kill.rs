//! Killing a call: from the order until the last of its processes is dead.

use std::fs;

use serde_json::{Value, json};
use sinkwatch_tests::actor::execve;
use sinkwatch_tests::{Actor, DIED, Process, Scene, Tool, User, assert_fits, host, patience, sys, wait_until};

use crate::options::Options;
use crate::policy::{self, Reads};
use crate::report::{Report, Row, Target, Unit};
use crate::sample::{interleave, seconds};

const PROCESSES: usize = 100;
const SLEEP: &str = "/usr/bin/sleep";

/// A call whose first process has started the others, each a program of its own.
fn crowd(agent: &Actor) -> (Tool, Vec<Process>) {
    let tool = agent.clean();
    let start = |_| {
        let child = tool.fork();
        assert_eq!(child.perform(&execve(SLEEP, &["sleep", "600"])), DIED, "the channel closes on exec");
        child.pid
    };
    let mut pids: Vec<_> = (1..PROCESSES).map(start).collect();
    let sleeps = |pid: &u32| {
        fs::read_to_string(format!("/proc/{pid}/comm")).is_ok_and(|name| name == "sleep\n")
            && host::state_of(*pid) == 'S'
    };
    wait_until("all to sleep", || pids.iter().all(sleeps));
    pids.push(tool.pid);
    (tool, pids.into_iter().map(|pid| Process::open(pid).unwrap()).collect())
}

#[derive(Clone, Copy)]
enum Way {
    Request,
    Command,
    /// What the kernel alone takes.
    Signals,
}

/// Returns what the switch reports.
fn kill(way: Way, scene: &Scene, operator: &Actor, tool: &Tool, processes: &[Process]) -> Option<Value> {
    match way {
        Way::Request => {
            let selector = json!({"scope": "call", "target": tool.call.id});
            let order = json!({"op": "switch", "action": "kill", "selector": selector, "dry_run": false});
            Some(operator.request(order)["ok"].take())
        }
        Way::Command => {
            let said = scene.command(&format!("kill --json --call {}", tool.call.id)).output().unwrap();
            Some(serde_json::from_slice(&said.stdout).unwrap())
        }
        Way::Signals => {
            processes.iter().for_each(|process| process.signal(libc::SIGKILL).unwrap());
            assert!(processes.iter().all(|process| process.wait(patience())));
            None
        }
    }
}

pub fn run(options: &Options, report: &Report) {
    let scene = Scene::private("", &policy::mixed(policy::USUAL, Reads::Ruled));
    let (agent, operator) = (scene.agent(), scene.outsider(User::Root));
    let bystander = agent.clean();
    // Orphans come to the agent, which reaps them between rounds.
    agent.must(&sys!(SYS_prctl, libc::PR_SET_CHILD_SUBREAPER, 1));
    operator.dial();

    let samples = interleave(options.rounds(20), &[Way::Request, Way::Command, Way::Signals], |way| {
        let ((tool, processes), mut outcome) = (crowd(&agent), None);
        let taken = seconds(|| {
            outcome = kill(*way, &scene, &operator, &tool, &processes);
            // The answer comes only once all are dead.
            assert!(processes.iter().all(Process::has_ended), "a process survived: {outcome:?}");
        });
        outcome.inspect(|outcome| assert_fits!(outcome, {"processes": PROCESSES, "complete": true}));
        assert!(bystander.is_alive());
        assert_eq!(agent.repeat(PROCESSES.try_into().unwrap(), &sys!(SYS_wait4, -1)) as usize, PROCESSES);
        agent.end(&tool.call);
        scene.cli("resume --all").assert_success();
        taken
    });
    let [request, command, signals] = &samples[..] else { unreachable!() };
    let measure = format!("Killing a call of {PROCESSES} processes");
    report.add(Row::new(measure, Unit::Seconds, request).against(signals).target(Target::Under(20e-3)));
    report.add(Row::new("The same by `sinkwatch kill`, start to exit", Unit::Seconds, command).against(signals));
    report.add(Row::new("The same by SIGKILL to each, from who knows them already", Unit::Seconds, signals));
}
