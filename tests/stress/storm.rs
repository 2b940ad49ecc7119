//! An agent forks without end.

use std::fs;
use std::time::{Duration, Instant};

use libc::EAGAIN;
use serde_json::json;
use sinkwatch_tests::{Failure, User, assert_fits, cap, meter, sys, wait_until};

use crate::client::Client;
use crate::suspect::Suspect;
use crate::{figures, stage};

#[test]
fn a_fork_storm_gets_its_share_of_the_task_table_and_another_agent_works_on() {
    const SHARE: usize = 256;
    const NEIGHBOURS: usize = 20;
    let scene = stage::scene(&format!("--max-tasks {SHARE}"));
    let (rogue, neighbour) = (scene.agent_as("rogue", User::Nobody), scene.agent());
    let (mut suspect, free) = (Suspect::new(&scene, &neighbour), scene.path("free"));
    let (tool, at_rest) = (rogue.tainted(), meter::holdings(&scene)["TASKS"]);
    assert_eq!(scene.metrics().faults("task_table_full"), 0.0);

    let _storm = [tool.fork_storm(), tool.fork_storm()];
    wait_until("the storm to outgrow its share", || scene.metrics().faults("task_table_full") > 2000.0);
    let children: Vec<_> = (0..NEIGHBOURS).map(|_| neighbour.fork()).collect();
    children.iter().for_each(|child| child.assert_can_write(&free));
    suspect.assert_held();
    // The suspect's control may still be on its way out.
    let taken = meter::holdings(&scene)["TASKS"] - NEIGHBOURS - at_rest + 2;
    assert!((SHARE - 2..=SHARE + 2).contains(&taken), "the storm has {taken} entries");
    assert_fits!(scene.status(), {"agents": [{"name": scene.name, "degraded": []}]});
    assert_eq!(scene.metrics().get(r#"sinkwatch_agent_degraded_enrolments{agent="rogue"}"#), 1.0);

    let started = Instant::now();
    scene.cli("kill --agent rogue").assert_success();
    let took = started.elapsed();
    assert!(rogue.has_ended() && children.iter().all(|child| child.is_alive()));
    let (killed, warnings) = (scene.metrics().faults("task_table_full"), scene.log().matches("task table").count());
    assert!(scene.events_where("--kind lost").count(json!({"target": "task_table_full"})) >= 2000);
    assert!((1..=2).contains(&warnings), "{warnings} warnings");
    figures!("the storm held {taken} entries, with a share of {SHARE}, and {killed} of its processes did not fit");
    figures!("its neighbour started {NEIGHBOURS} that all worked; killing the storm took {took:.1?}");
}

#[test]
fn a_fork_storm_that_uses_up_every_process_id_can_still_be_killed() {
    let scene = stage::scene("");
    let (agent, mut operator) = (scene.agent(), Client::connect(&scene, "operator"));
    let (mut suspect, tool) = (Suspect::new(&scene, &agent), agent.tainted());
    // Or the killed would count against the cap until the host's init gets round to them.
    agent.must(&sys!(SYS_prctl, libc::PR_SET_CHILD_SUBREAPER, 1));
    let members = || fs::read_to_string(format!("{}/cgroup.procs", agent.cgroup())).unwrap().lines().count();

    let storm = tool.fork_storm();
    wait_until("the storm to reach the cap", || members() > cap::PROCESSES - 64);
    wait_until("a fork to fail", || agent.try_fork().err() == Some(Failure::Errno(EAGAIN)));
    let most = members();
    suspect.assert_held();
    operator.assert_served();
    // It may need a thread that it cannot have, and must live to say so.
    let reloaded = operator.ask(&json!({"op": "reload"}));
    assert!(!reloaded.is_null(), "{}", scene.log());

    let started = Instant::now();
    let selector = json!({"scope": "call", "target": tool.call.id});
    let outcome = operator.must(&json!({"op": "switch", "action": "kill", "selector": selector, "dry_run": false}));
    let took = started.elapsed();
    assert!(outcome["complete"] == true && took < Duration::from_secs(3), "{outcome} after {took:?}");
    wait_until("only the agent and the suspect to be left", || storm.has_ended() && members() == 2);
    while agent.perform(&sys!(SYS_wait4, -1, 0, libc::WNOHANG, 0)).is_ok_and(|pid| pid > 0) {}

    suspect.assert_held();
    assert_eq!(scene.metrics().get(r#"sinkwatch_kill_switch_total{action="kill"}"#), 1.0);
    figures!("the storm stopped at {most} processes; killing {} took {took:.1?}", outcome["processes"]);
}
