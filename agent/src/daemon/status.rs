//! What `status` shows, and the gauges.

use sinkwatch_common::state::Call;

use super::Daemon;
use super::sender::Sender;
use crate::enrolment::{Enrolment, Route};
use crate::kernel::Tier;
use crate::protocol::{AgentStatus, CallStatus, Status};
use crate::store::call_name;
use crate::switch::strictest;

impl Daemon {
    fn weaknesses(&self, agent: &Enrolment) -> Vec<String> {
        let (compat, needed) = (self.tier() == Tier::Compat, self.rules.coverage);
        let overflowed = self.kernel.as_ref().is_some_and(|kernel| kernel.maps.overflowed.get(agent.id()).is_some());
        let weaknesses = [
            (
                compat && agent.filter.is_none(),
                "it has no seccomp filter: a denied open, exec or Unix connect kills afterwards, and deletes, renames, \
                 links, chmods and sends on sockets from before enrolment are missed; start it with `sinkwatch run`",
            ),
            (
                compat && agent.filter.is_some_and(|filter| needed.reads && !filter.reads),
                "read rules came after it started, so a denied read kills afterwards; restart it",
            ),
            (
                compat && agent.filter.is_some_and(|filter| needed.datagrams && !filter.datagrams),
                "Unix socket rules came after it started, so datagrams to them are missed; restart it",
            ),
            (
                overflowed,
                "it ran out of room in the task table, so processes that did not fit are killed; raise --max-tasks",
            ),
        ];
        weaknesses.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.to_owned()).collect()
    }

    pub(super) fn agent_status(&self, agent: &Enrolment) -> AgentStatus {
        AgentStatus {
            name: agent.name.clone(),
            uid: agent.uid,
            cgroup: agent.cgroup.to_string(),
            launched: agent.route == Route::Run,
            processes: agent.cgroup.count_processes(),
            filter: agent.filter,
            degraded: self.weaknesses(agent),
        }
    }

    pub(super) fn status(&mut self, sender: &Sender) -> Status {
        self.drain();
        self.account_losses();
        self.expire_calls();
        self.retire_finished_agents();
        // A tool has no business knowing what the agent's other calls are.
        let visible = |uid: u32| sender.is_operator() || (uid == sender.uid && sender.sealed.is_none());

        let mut calls = Vec::new();
        for id in self.live.calls.keys().copied().collect::<Vec<_>>() {
            let frozen = self.sync_call(id).is_some_and(|entry| entry.flags & Call::FROZEN != 0);
            let Some(call) = self.live.calls.get(&id).filter(|call| visible(call.record.session.uid)) else { continue };
            let state = match (call.record.killed.is_some(), frozen, call.open) {
                (true, ..) => "killed",
                (_, true, _) => "frozen",
                (.., true) => "open",
                _ => "ended",
            };
            let record = call.record.clone();
            let (agent, session) = (record.session.agent, record.session.id);
            calls.push(CallStatus {
                id: call_name(id),
                agent,
                session,
                tool: record.tool,
                labels: record.labels,
                state: state.into(),
            });
        }
        calls.sort_by(|a, b| (&a.agent, &a.session, &a.id).cmp(&(&b.agent, &b.session, &b.id)));

        let agents = self.agents.values().map(|agent| &agent.enrolment).filter(|agent| visible(agent.uid));
        Status {
            version: env!("CARGO_PKG_VERSION").into(),
            tier: self.tier(),
            pid: std::process::id(),
            metrics_addr: self.metrics_addr,
            policy: self.policy_status(),
            agents: agents.map(|agent| self.agent_status(agent)).collect(),
            calls,
            latches: self.latches.iter().filter(|_| sender.is_operator()).cloned().collect(),
            latch_file: self.latch_file.as_ref().filter(|_| sender.is_operator()).map(|file| file.status.clone()),
            unmatched: if sender.is_operator() {
                [self.idle_enroll_entries(), self.doubtful_latches()].concat()
            } else {
                Vec::new()
            },
        }
    }

    pub(super) fn scrape(&mut self) -> anyhow::Result<String> {
        self.drain();
        self.account_losses();
        let enrolments = self.agents.values().map(|agent| &agent.enrolment);
        let enrolments: Vec<_> = enrolments.map(|it| (it.name.as_str(), !self.weaknesses(it).is_empty())).collect();
        let degraded = enrolments.iter().filter(|(_, degraded)| *degraded).count();
        let calls = self.live.calls.values().map(|call| call.record.session.agent.as_str());
        let is_latched = |name: &str| strictest(&self.latches, |selector| selector.selects_agent(name)).is_some();
        self.metrics.by_agent.take_stock(enrolments, calls, is_latched);

        let metrics = &self.metrics;
        let fills = self.kernel.as_mut().and_then(|kernel| kernel.census.take(&kernel.maps, &kernel.files));
        fills.into_iter().flatten().try_for_each(|(table, fill)| metrics.set_fill(table, fill))?;
        // A store that fails must not take the metrics that say so with it.
        if let Ok(bytes) = self.store.bytes() {
            metrics.store_bytes.set(bytes.try_into()?);
        }
        let journal = std::fs::metadata(self.home.database().with_extension("db-wal"));
        metrics.journal_bytes.set(journal.map_or(0, |file| file.len()).try_into()?);
        for (gauge, value) in [
            (&metrics.agents, self.agents.len()),
            (&metrics.degraded_agents, degraded),
            (&metrics.live_calls, self.live.calls.len()),
            (&metrics.sessions, self.sessions.len()),
            (&metrics.latches, self.latches.len()),
            (&metrics.held_calls, self.holds.waiting()),
        ] {
            gauge.set(i64::try_from(value)?);
        }
        metrics.render()
    }
}
