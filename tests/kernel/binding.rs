//! Work is attributed to the right call, however threads and processes come and go.

use std::thread;

use serde_json::json;
use sinkwatch_tests::actor::execve;
use sinkwatch_tests::{Endpoint, OUTSIDE, REFUSED, Scene, Server, UNKNOWN, host, sys, wait_until};

use crate::{DENIED_IP, POLICY};

#[test]
fn a_thread_is_judged_as_the_call_that_it_is_bound_to() {
    let scene = Scene::new(POLICY);
    let (agent, file) = (scene.agent(), scene.file("locked/file"));
    let (tainted, clean) = (agent.call("edit", &["web"]), agent.call("edit", &["user"]));
    for unhindered in [clean.token, OUTSIDE] {
        agent.bind(tainted.token).unwrap();
        agent.assert_cannot_write(&file);
        agent.bind(unhindered).unwrap();
        agent.assert_can_write(&file);
    }

    let events = scene.events();
    for (call, verdict) in [(Some(tainted.id), "block"), (Some(clean.id), "allow"), (None, "allow")] {
        events.assert_has(json!({"call": call, "target": file, "verdict": verdict}));
    }
    events.assert_none(json!({"target": file, "inferred": true}));
}

#[test]
fn concurrent_calls_on_threads_are_never_mixed_up() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let workers = ["web", "user"].repeat(8).into_iter().map(|source| {
        let work = (scene.path(&host::unique("locked/file")), Server::tcp(DENIED_IP));
        (agent.thread(), agent.call("shell", &[source]), source == "web", work)
    });
    let expected: Vec<_> = thread::scope(|scope| {
        let running = workers.collect::<Vec<_>>().into_iter().map(|(worker, call, tainted, (file, server))| {
            scope.spawn(move || {
                worker.bind(call.token).unwrap();
                let child = worker.fork();
                if tainted {
                    child.assert_cannot_write(&file);
                    worker.assert_cannot_reach(&server);
                } else {
                    child.assert_can_write(&file);
                    assert!(worker.connect(&server.endpoint).is_ok());
                }
                // The server goes along so that no other can be given its port.
                (call.id, file, server)
            })
        });
        running.collect::<Vec<_>>().into_iter().map(|worker| worker.join().unwrap()).collect()
    });

    let events = scene.events();
    for (call, file, server) in &expected {
        for target in [file, server.target()] {
            let own = events.assert_has(json!({"target": target, "call": call}));
            assert!(events.like(json!({"target": target})).iter().all(|event| event["call"] == own["call"]));
        }
    }
}

#[test]
fn a_thread_that_is_not_bound_is_judged_as_every_open_call() {
    let scene = Scene::new(POLICY);
    let (agent, file) = (scene.agent(), scene.file("locked/file"));
    let (new, unknown) = (agent.thread(), agent.thread());
    unknown.bind(UNKNOWN).unwrap();
    let _clean = agent.call("edit", &["user"]);
    new.assert_can_write(&file);

    let tainted = agent.call("edit", &["web"]);
    new.assert_cannot_write(&file);
    unknown.assert_cannot_write(&file);
    let child = new.fork();
    agent.end(&tainted);
    new.assert_can_write(&file);
    child.assert_cannot_write(&file);
    assert_eq!(scene.events().count(json!({"target": file, "verdict": "block", "inferred": true})), 3);
}

#[test]
fn only_an_open_call_of_the_same_process_can_be_bound() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let call = agent.call("edit", &["user"]);
    assert_eq!(agent.fork().bind(call.token), REFUSED);
    assert_eq!(agent.bind(call.token ^ (1 << 20)), REFUSED);
    assert_eq!(agent.bind(call.token), Ok(0));
    agent.end(&call);
    assert_eq!(agent.bind(call.token), REFUSED);
}

#[test]
fn a_socket_that_is_not_marked_binds_nothing() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    agent.bind(agent.call("edit", &["web"]).token).unwrap();
    let ordinary = agent.socket(&Endpoint::ip(libc::SOCK_DGRAM, ([127, 0, 0, 1], 0).into()));
    assert_eq!(agent.set_send_buffer(ordinary, OUTSIDE), Ok(0));
    agent.assert_cannot_write(&scene.path("locked/file"));
}

#[test]
fn descendants_stay_sealed_through_exec_daemonising_and_the_end_of_the_call() {
    let scene = Scene::new(POLICY);
    let (agent, file) = (scene.agent(), scene.path("locked/file"));
    let tainted = agent.tainted();
    let orphan = tainted.daemonise();
    agent.end(&tainted.call);
    let successor = agent.clean();

    orphan.thread().assert_cannot_write(&file);
    assert_eq!(tainted.shell("touch locked/file 2>/dev/null"), Ok(1));
    assert!(!host::exists(&file));
    successor.assert_can_write(&file);
    assert_eq!(scene.events().count(json!({"call": tainted.call.id, "target": file, "verdict": "block"})), 2);
}

#[test]
fn a_process_keeps_its_call_when_its_main_thread_exits_and_another_thread_execs() {
    let scene = Scene::new(POLICY);
    let (agent, file) = (scene.agent(), scene.path("locked/file"));
    let tainted = agent.tainted();
    let survivor = tainted.thread();
    tainted.begin(&sys!(SYS_exit, 0));
    wait_until("the main thread to exit", || host::state_of(tainted.pid) == 'Z');
    survivor.assert_cannot_write(&file);

    survivor.close(libc::STDERR_FILENO.into()).unwrap();
    let touch = execve("/usr/bin/touch", &["touch", &file, "mark"]);
    assert_eq!(agent.see_through(&survivor, &touch), Ok(1));
    assert_eq!([host::exists(&file), host::exists(&scene.path("mark"))], [false, true]);
    scene.events().assert_has(json!({"call": tainted.call.id, "program": "/usr/bin/touch", "verdict": "block"}));
}
