//! Runs workloads under each setting in turn, and checks that whatever should have captured them did.

use std::fs;

use serde_json::json;
use sinkwatch_tests::{Actor, Agent, Scene, User, host, patience, wait_until};

use super::clock;
use super::peer::Peer;
use super::workload::Workload;
use crate::policy::{self, Reads, USUAL};
use crate::sample::{self, Sample};

#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    /// No daemon runs, and no probe is attached.
    Native,
    /// Not enrolled, beside an idle agent: without one, `compat` would detach its system call tracepoints.
    Outsider,
    /// Sealed to a call with the label `web`.
    Guarded {
        rules: usize,
        reads: Reads,
    },
    /// The same, under the `workstation` pack.
    Packed,
    Watched(Peer),
}

/// Of one operation, in seconds.
#[derive(Clone, Copy)]
struct Cost {
    whole: f64,
    daemon: f64,
}

/// What one workload cost under each setting: in all, without the daemon's share, and that share.
pub struct Costs(Vec<(Setting, [Sample; 3])>);

impl Costs {
    fn under(&self, setting: Setting) -> &[Sample; 3] {
        &self.0.iter().find(|(measured, _)| *measured == setting).expect("that setting was measured").1
    }

    pub fn of(&self, setting: Setting) -> &Sample {
        &self.under(setting)[0]
    }

    /// It means something only where the daemon has no processor of its own.
    pub fn without_daemon(&self, setting: Setting) -> &Sample {
        &self.under(setting)[1]
    }

    pub fn daemon(&self, setting: Setting) -> &Sample {
        &self.under(setting)[2]
    }
}

/// Instructions do not drift as time does, and under emulation a change of setting is slow. So where they are counted,
/// each setting has all its rounds at once.
pub fn compare<const N: usize>(
    scene: &Scene,
    settings: &[Setting],
    workloads: [&Workload; N],
    rounds: usize,
) -> [Costs; N] {
    let (visits, takes) = if clock::counts_instructions() { (1, rounds) } else { (rounds, 1) };
    let visit = |setting, takes| Visit { scene, workloads, takes }.under(setting);
    // Fills the caches.
    visit(Setting::Native, 1);
    let mut taken = vec![Vec::new(); settings.len()];
    for round in 0..visits {
        for index in sample::order(round, settings.len()) {
            taken[index].extend(visit(settings[index], takes));
        }
    }
    std::array::from_fn(|workload| {
        let summary = |(&setting, rounds): (_, &Vec<[Cost; N]>)| {
            let parts: [fn(Cost) -> f64; 3] = [|it| it.whole, |it| it.whole - it.daemon, |it| it.daemon];
            (setting, parts.map(|part| rounds.iter().map(|round| part(round[workload])).collect()))
        };
        Costs(settings.iter().zip(&taken).map(summary).collect())
    })
}

/// One stay in a setting, during which each workload runs `takes` times.
struct Visit<'a, const N: usize> {
    scene: &'a Scene,
    workloads: [&'a Workload; N],
    takes: usize,
}

impl<const N: usize> Visit<'_, N> {
    fn under(&self, setting: Setting) -> Vec<[Cost; N]> {
        let scene = self.scene;
        match setting {
            Setting::Native => {
                self.remove_daemon();
                self.measure(&scene.outsider(User::Root), &[], |_| {})
            }
            Setting::Outsider => {
                self.enforce(&policy::mixed(USUAL, Reads::Ruled));
                self.with_agent(|_| self.measure(&scene.outsider(User::Root), &[], |_| {}))
            }
            Setting::Guarded { rules, reads } => {
                self.enforce(&policy::mixed(rules, reads));
                self.with_agent(|agent| self.guarded(agent, reads))
            }
            Setting::Packed => {
                self.enforce("include: workstation");
                self.with_agent(|agent| self.guarded(agent, Reads::Ruled))
            }
            Setting::Watched(peer) => {
                self.remove_daemon();
                let watch = peer.watch(scene);
                let actor = scene.outsider(User::Root);
                let costs = self.measure(&actor, &watch.prefix(), |actor| watch.catch_up(actor));
                self.expected().for_each(|(kind, count)| watch.assert_captured(kind, count));
                costs
            }
        }
    }

    /// Waits for the daemon to retire the agent too, which would otherwise fall into the next measurement.
    fn with_agent<T>(&self, work: impl FnOnce(&Agent) -> T) -> T {
        let agent = self.scene.root_agent();
        let (result, cgroup) = (work(&agent), agent.cgroup().to_owned());
        drop(agent);
        wait_until("the agent to be retired", || !host::exists(&cgroup));
        result
    }

    fn guarded(&self, agent: &Agent, reads: Reads) -> Vec<[Cost; N]> {
        let tool = agent.tainted();
        // The daemon logs all that has happened before it reports on a call.
        let costs = self.measure(&tool, &[], |_| drop(agent.inspect(&tool.call)));

        let events = self.scene.events_where(&format!("--call {}", tool.call.id));
        for (kind, count) in self.expected() {
            let logged = events.count(json!({"kind": kind, "labels": ["web"], "verdict": "allow"}));
            assert!(logged >= count as u64, "{logged} of {count} {kind} events were logged{events}");
        }
        assert_eq!(events.count(json!({})), events.count(json!({"verdict": "allow"})), "a rule was broken{events}");
        self.scene.events_where("--kind lost").assert_none(json!({}));
        // So the process that was measured was held to the rules.
        tool.assert_cannot_write(&self.scene.path("other/.git/hooks/pre-commit"));
        if reads == Reads::Ruled {
            tool.assert_cannot_read(&self.scene.file("home/.ssh/id_ed25519"));
        }
        costs
    }

    fn expected(&self) -> impl Iterator<Item = (&'static str, usize)> {
        self.workloads.iter().flat_map(|workload| &workload.events).map(|&(kind, count)| (kind, count * self.takes))
    }

    fn enforce(&self, policy: &str) {
        if self.scene.is_running() {
            self.scene.reload(policy);
        } else {
            self.scene.write_policy(policy);
            self.scene.start("");
        }
    }

    fn remove_daemon(&self) {
        if self.scene.is_running() {
            self.scene.stop(libc::SIGTERM).assert_success();
            self.scene.cli("detach --kill").assert_success();
        }
        assert_eq!(host::mounts_below(&self.scene.home), [""; 0], "the probes are still pinned");
        // The kernel takes seconds to let go of LSM programs, which would meanwhile make native work look dearer.
        let is_trampoline = |symbol: &str| symbol.contains(" bpf_trampoline_") && symbol.ends_with("[bpf]");
        let is_hooked = || fs::read_to_string("/proc/kallsyms").unwrap().lines().any(is_trampoline);
        wait_until("the guest to let go of its hooks", || !(host::is_guest() && is_hooked()));
    }

    /// `catch_up` returns once whatever watches has dealt with the run, so that none of that falls into the next.
    fn measure(&self, actor: &Actor, prefix: &[String], catch_up: impl Fn(&Actor)) -> Vec<[Cost; N]> {
        actor.allow(10 * patience());
        let daemon = || {
            if self.scene.is_running() {
                clock::used_by(self.scene.pid()) + clock::used_by(self.scene.root_pid())
            } else {
                0.0
            }
        };
        let run = |workload: &Workload| {
            let command: Vec<_> = prefix.iter().chain(&workload.command).map(String::as_str).collect();
            let (daemon_before, start) = (daemon(), clock::now());
            assert_eq!(actor.run(&command), Ok(0), "{}", workload.name);
            let finished = clock::now();
            catch_up(actor);
            let end = if clock::counts_instructions() { clock::now() } else { finished };
            let operations = workload.operations as f64;
            Cost { whole: (end - start) / operations, daemon: (daemon() - daemon_before) / operations }
        };
        (0..self.takes).map(|_| self.workloads.map(run)).collect()
    }
}
