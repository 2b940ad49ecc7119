//! Payments go on while each of sinkwatch's processes is killed in turn.

use std::thread;
use std::time::Duration;

use libc::SIGKILL;
use serde_json::{Value, json};
use sinkwatch_tests::{Instance, Process, host, wait_for, wait_until};

use crate::client::{Client, call, end};
use crate::stage::{self, POLICY, scramble};
use crate::suspect::Suspect;
use crate::traffic::beside;
use crate::{figures, rounds};

const BUDGET: &str = "- {rule: budget, sink: {tool: pay, field: amount}, total: {above: 1000000000, within: 24h}, on_violation: approve}";

/// Pays 1 at a time, as the protocol asks of an SDK. At every other outage it gives up, and at the rest it asks again.
struct Payer<'a> {
    instance: &'a Instance,
    client: Option<Client>,
    backlog: Vec<Value>,
    outages: u32,
    paid: u32,
}

impl Payer<'_> {
    fn ask(&mut self, request: &Value) -> Option<Value> {
        loop {
            let mut client = self
                .client
                .take()
                .unwrap_or_else(|| wait_for("a daemon", || Client::try_connect(self.instance, "payer")));
            self.backlog.retain(|kept| client.ask(kept).is_null());
            let mut reply = client.ask(request);
            if !reply.is_null() {
                self.client = Some(client);
                return Some(reply["ok"].take()).filter(Value::is_object);
            }
            self.outages += 1;
            if self.outages.is_multiple_of(2) {
                return None;
            }
        }
    }

    fn pay(&mut self) -> bool {
        let (mut request, key) = (call("till", "pay", json!({"amount": 1})), host::unique("key"));
        request["key"] = key.clone().into();
        let decision = self.ask(&request).unwrap_or_default();
        if decision["proceed"] == true && self.ask(&json!({"op": "confirm", "call": decision["call"]})).is_some() {
            self.paid += 1;
            self.backlog.push(end(&decision));
        } else {
            self.backlog.push(json!({"op": "cancel", "key": key, "call": decision["call"]}));
        }
        true
    }
}

#[test]
fn kill_9_on_each_process_charges_every_payment_once_and_leaves_no_call_open() {
    let scene = stage::without_daemon();
    scene.write_policy(&format!("{POLICY}{BUDGET}"));
    scene.start("--tier compat");
    let agent = scene.agent();
    let mut suspect = Suspect::new(&scene, &agent);
    let mut payers =
        [(); 4].map(|()| Payer { instance: &scene, client: None, backlog: Vec::new(), outages: 0, paid: 0 });
    let kill = |pid: u32| {
        let process = Process::open(pid).unwrap();
        process.signal(SIGKILL).unwrap();
        wait_until("it to end", || process.has_ended());
    };

    suspect.assert_held_during(|| {
        beside(&mut payers, Payer::pay, || {
            for round in 0..rounds() as usize {
                let pause = || thread::sleep(Duration::from_micros(scramble(round) as u64 % 50_000));
                kill(wait_for("a supervisor", || scene.supervisor()));
                pause();
                kill(scene.status()["worker_pid"].as_u64().unwrap().try_into().unwrap());
                scene.status();
                wait_for("a supervisor", || scene.supervisor());
                pause();
                scene.stop(SIGKILL);
                scene.start("--tier compat");
            }
        });
    });

    payers
        .iter_mut()
        .for_each(|payer| wait_until("the backlog to be sent", || payer.ask(&json!({"op": "status"})).is_some()));
    assert!(scene.status()["calls"].as_array().unwrap().iter().all(|call| call["tool"] != "pay"));
    Client::connect(&scene, "payer").must(&call("till", "pay", json!({"amount": 2e9})));
    let (paid, outages) = payers.iter().fold((0, 0), |sum, it| (sum.0 + it.paid, sum.1 + it.outages));
    assert_eq!(scene.cli("approvals --json").json()["needs"][0]["total"]["used"], f64::from(paid));
    let withdrawn = scene.events_where("--kind agent").count(json!({"op": "withdraw"}));
    figures!("{} kills of each process; {} denied operations, none through", rounds(), suspect.refusals);
    figures!("{paid} payments charged once each, across {outages} broken requests; {withdrawn} calls withdrawn");
}
