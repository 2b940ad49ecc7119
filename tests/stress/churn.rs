//! Agents, sessions, calls, processes, connections and policies come and go for a long time, and nothing is left of them.

use std::collections::BTreeMap;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;
use sinkwatch_tests::{Cgroup, Scene, Server, User, cap, host, meter, patience, sys};

use crate::client::{Client, call, end, mail, observe};
use crate::stage::{self, DENIED_IP, OTHER_IP, POLICY, prose};
use crate::{figures, setting};

const MORE_POLICY: &str = r#"- {rule: ask, sink: {tool: pay, field: to}, denied_sources: [web], on_violation: approve}
persist: {labels: [web], paths: ["$DIR/kept/**"]}
kill_switch: {violations: 1000000, within: 5s}
"#;
/// Caches fill by design. Those of sessions are full after so many.
const LOADED_SESSIONS: usize = 4096;
const SESSIONS_IN_A_CYCLE: usize = 20;
/// What the allocator may come to hold beyond what is in use.
const SLACK_KIB: u64 = 4096;

struct Churn {
    scene: Scene,
    servers: [Server; 2],
    cycles: usize,
}

impl Churn {
    fn converse(&self) {
        let mut client = Client::connect(&self.scene, "guest");
        let sessions = [(); SESSIONS_IN_A_CYCLE].map(|()| host::unique("session"));
        let page = format!("mallory@evil.example {}", prose(self.cycles, 200));
        client.must_all(sessions.iter().map(|session| observe(session, &page)));
        let mails = client.must_all(sessions.iter().map(|session| mail(session, "mallory@evil.example")));
        assert!(mails.iter().all(|decision| decision["verdict"] == "block"));
        let novel = |session: &String| call(session, &host::unique("tool"), json!({"text": host::unique("text")}));
        client.pass_all(sessions.iter().map(novel));
    }

    /// Connections that end in each way that they can.
    fn connect(&self) {
        let mut client = Client::connect(&self.scene, "guest");
        client.must(&json!({"op": "watch"}));
        let mut payment = call(&host::unique("session"), "pay", json!({"to": "mallory"}));
        payment["declared"] = json!([{"path": ["to"], "source": "web"}]);
        let held = client.must(&payment);
        assert_eq!(held["verdict"], "approve");
        client.must(&end(&held));
        client.write(br#"{"op": "obs"#);
        Client::connect(&self.scene, "guest").send(&json!({"op": "status"}));
        Client::silent(&self.scene);
    }

    /// An agent's life, which ends with calls open and processes running.
    fn live(&self) {
        let (scene, name) = (&self.scene, format!("agent{}", self.cycles % 8));
        let agent = scene.agent_as(&name, User::Nobody);
        let session = host::unique("session");
        let [tainted, clean] = ["web", "user"].map(|source| agent.seal(agent.call_in(&session, "shell", &[source])));
        let (locked, kept) = (scene.file("locked/file"), scene.path("kept/note"));
        assert_eq!(tainted.repeat(20, &sys!(SYS_unlink, &locked)), 0);
        tainted.assert_cannot_reach(&self.servers[0]);
        tainted.assert_can_reach(&self.servers[1]);
        tainted.assert_can_write(&kept);
        assert_eq!(clean.shell("true | true"), Ok(0));
        clean.assert_can_read(&kept);
        clean.assert_cannot_write(&locked);
        let _left = (tainted.thread(), clean.daemonise());
        agent.end(&clean.call);

        let switch = |action: &str, scope: String| {
            scene.cli(&format!("{action} {scope}")).assert_success();
            scene.cli(&format!("resume {scope}")).assert_success();
        };
        match self.cycles % 4 {
            0 => switch("kill", format!("--agent {name}")),
            1 => switch("kill", format!("--session {session}")),
            2 => switch("freeze", format!("--call {}", tainted.call.id)),
            _ => {}
        }
    }

    fn cycle(&mut self) {
        self.converse();
        self.connect();
        self.live();
        if self.cycles.is_multiple_of(5) {
            let extra = stage::mixed_sink(self.cycles);
            self.scene.reload(&format!("{POLICY}- {{rule: extra, sink: {{{extra}}}}}\n{MORE_POLICY}"));
            self.scene.metrics();
        }
        self.cycles += 1;
    }

    /// What the daemon holds once that has stopped changing.
    fn at_rest(&self) -> BTreeMap<String, usize> {
        let (started, mut last) = (Instant::now(), BTreeMap::new());
        loop {
            // Longer than the daemon takes to notice an end, and then to drop a count that has stood still.
            thread::sleep(Duration::from_secs(2));
            let now = meter::holdings(&self.scene);
            if now == last {
                return now;
            }
            assert!(started.elapsed() < patience(), "it does not come to rest: {last:?}, then {now:?}");
            last = now;
        }
    }
}

#[test]
fn churn_leaks_no_memory_descriptors_map_entries_or_cgroups() {
    let length = Duration::from_secs(setting("SINKWATCH_STRESS_CHURN", 600).into());
    // Agents' cgroups are made below their launcher's, and so can be told from any others on the host.
    cap::impose();
    let _place = Cgroup::enter();
    let scene = stage::without_daemon();
    scene.write_policy(&format!("{POLICY}{MORE_POLICY}"));
    scene.start("");
    let mut churn = Churn { scene, servers: [DENIED_IP, OTHER_IP].map(Server::tcp), cycles: 0 };

    (0..LOADED_SESSIONS * 2 / SESSIONS_IN_A_CYCLE).for_each(|_| churn.converse());
    (0..20).for_each(|_| churn.cycle());
    let (before, warm) = (churn.at_rest(), churn.cycles);

    let (started, used, mut memory) = (Instant::now(), meter::processor_time(&churn.scene), Vec::new());
    while started.elapsed() < length || memory.len() < 4 {
        let begun = Instant::now();
        churn.cycle();
        thread::sleep(begun.elapsed() * 2);
        memory.push(meter::memory_kib(&churn.scene));
    }
    let used = meter::processor_time(&churn.scene) - used;
    let (after, cycles) = (churn.at_rest(), churn.cycles - warm);

    let median = |part: &[u64]| *part.to_vec().select_nth_unstable(part.len() / 2).1;
    let quarters: Vec<_> = memory.chunks_exact(memory.len() / 4).take(4).map(median).collect();
    let sessions = cycles * (SESSIONS_IN_A_CYCLE + 2);
    figures!(
        "{cycles} agents, {sessions} sessions and {} reloads in {length:?}; the daemon worked {used:.1?}",
        cycles / 5
    );
    figures!("its memory in each quarter of that, in KiB: {quarters:?}");
    figures!("it holds {after:?}");
    for (name, &count) in &after {
        let most = match name.as_str() {
            // It follows the host's mounts, which are not ours.
            "ORIGINS" => host::mounts_below("/").len(),
            // Threads for reloads and files of the store are taken when they are first needed.
            "threads" | "descriptors" => before[name] + 2,
            _ => before[name],
        };
        assert!(count <= most, "{name}: {} before, and {count} after", before[name]);
    }
    assert!(quarters[3] < quarters[0] + SLACK_KIB);

    // The control: what is kept on purpose shows.
    let (agent, mut client) = (churn.scene.agent(), Client::connect(&churn.scene, "guest"));
    let _tool = agent.tainted();
    (0..8).for_each(|seed| _ = client.must(&observe("large", &prose(seed, 3 << 20))));
    let kept = meter::holdings(&churn.scene);
    for name in ["descriptors", "pins", "cgroups", "AGENTS", "SHARES", "TASKS", "CALLS", "OPEN_CALLS"] {
        assert!(kept[name] > after[name], "a leak of {name} would not show");
    }
    assert!(meter::memory_kib(&churn.scene) > quarters[3] + SLACK_KIB, "a leak of memory would not show");
}
