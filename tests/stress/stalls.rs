//! Clients that stop in the middle of a request, or take no reply.

use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;
use sinkwatch_tests::{meter, wait_until};

use crate::client::{Client, assert_refused};
use crate::{figures, stage};

const ALLOWED_STALL: Duration = Duration::from_secs(30);
const STALLED: &str = "sinkwatch_stalled_clients_total";

/// The daemon echoes the id, so the reply is as long as the request.
fn echo(bytes: usize) -> String {
    format!(r#"{{"op": "context", "id": "{}"}}"#, "x".repeat(bytes))
}

#[test]
fn a_stalled_client_holds_up_nobody_and_is_disconnected_while_an_idle_one_stays() {
    let scene = stage::scene("");
    let [mut mute, mut deaf, mut idle, mut busy] = [(); 4].map(|()| Client::connect(&scene, "agent"));
    let started = Instant::now();
    mute.write(br#"{"op": "observe", "#);
    deaf.send(&echo(4 << 20));

    let mut served = 0;
    while started.elapsed() < ALLOWED_STALL - Duration::from_secs(3) {
        assert_eq!(scene.metrics().get(STALLED), 0.0, "after {:?}", started.elapsed());
        busy.assert_served();
        served += 1;
        thread::sleep(Duration::from_millis(100));
    }
    wait_until("both to be disconnected", || scene.metrics().get(STALLED) == 2.0);
    figures!("both were disconnected after {:.1?}; another was served {served} times meanwhile", started.elapsed());
    assert_refused(&mute.reply(), "limit", "30 s");
    assert_eq!([mute.reply(), deaf.reply()], [json!(null), json!(null)]);
    idle.assert_served();
}

#[test]
fn stalled_clients_hold_a_bounded_amount_of_memory_and_their_user_s_other_requests_pass() {
    const CLIENTS: usize = 100;
    let scene = stage::scene("");
    let (request, mut control) = (echo(8 << 20), Client::connect(&scene, "agent"));
    assert_eq!(control.ask(&request)["id"].as_str().map(str::len), Some(8 << 20));

    for (stall, bytes) in [("mid-request", request.clone()), ("mid-reply", request + "\n")] {
        let refusals = || scene.metrics().refusals("limit") + scene.metrics().get(STALLED);
        let (before, mut clients) = (refusals(), Vec::new());
        let ((), peak) = meter::peak_mib(&scene, || {
            for _ in 0..CLIENTS {
                clients.push_mut(Client::connect(&scene, "agent")).write(bytes.as_bytes());
                control.assert_served();
            }
        });
        let dropped = refusals() - before;
        figures!("{CLIENTS} clients stalled {stall} with 8 MiB each: {dropped} dropped, {peak} MiB held at most");
        assert!(peak < 200 && dropped >= 90.0);
    }
}
