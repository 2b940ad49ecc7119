//! What `status` shows, and the gauges.

use anyhow::Result;
use sinkwatch_api::latch::strictest;
use sinkwatch_api::protocol::{AgentStatus, CallStatus, Status};
use sinkwatch_api::record::{Container, call_name};
use sinkwatch_common::state::{AgentId, Call};
use sinkwatch_gate::sender::Sender;
use sinkwatch_host::files;
use sinkwatch_host::tier::Tier;
use sinkwatch_store::enrolment::{Enrolment, Route};

use crate::agents::containers::has_unfiltered_process;
use crate::context::Context;
use crate::daemon::Daemon;

use crate::policy;
use crate::state::State;
use crate::switch::doubtful_latches;

fn weaknesses(cx: &Context, agent: &Enrolment) -> Vec<String> {
    let (compat, needed) = (cx.tier() == Tier::Compat, cx.rules.coverage);
    let overflowed = cx.kernel.as_ref().is_some_and(|kernel| kernel.maps.overflowed.get(agent.id()).is_some());
    let contained = agent.contained.as_ref();
    let supervised_as = contained.and_then(|it| it.supervisors.as_ref()).map_or(agent.id(), |(id, _)| AgentId(*id));
    let weaknesses = [
        (
            contained.is_some_and(|it| !it.from_start),
            "its container ran before it was enrolled; restart it, with NRI on or `sinkwatch-runc` as its runtime",
        ),
        (
            compat && agent.filter.is_none() && contained.is_some(),
            "its container has no seccomp filter: a denied open, exec or Unix connect kills afterwards, and deletes, renames, \
             links and chmods are missed; make `sinkwatch-runc` its runtime",
        ),
        (
            has_unfiltered_process(agent),
            "a process in its container has no seccomp filter, so its deletes, renames, links and chmods are missed; \
             end it, and `exec` through `sinkwatch-runc`",
        ),
        (
            agent.filter.is_some()
                && cx.root.is_supervised(supervised_as).is_ok_and(|is| !is)
                && agent.cgroup.count_processes() != 0,
            "its supervisor was killed while no daemon could start another, so the system calls that it filters fail; restart it",
        ),
        (
            compat && agent.filter.is_none() && contained.is_none(),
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
            compat && agent.filter.is_some_and(|filter| filter.only_monitors && !needed.only_monitors),
            "it started in monitor mode, so it can still get round file rules with io_uring; restart it",
        ),
        (
            overflowed,
            "it ran out of room in the task table, so processes that did not fit are killed; raise --max-tasks",
        ),
    ];
    weaknesses.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.to_owned()).collect()
}

pub fn of_agent(cx: &Context, agent: &Enrolment) -> AgentStatus {
    AgentStatus {
        name: agent.name.clone(),
        uid: agent.uid,
        cgroup: agent.cgroup.to_string(),
        launched: agent.route == Route::Run,
        processes: agent.cgroup.count_processes(),
        filter: agent.filter,
        degraded: weaknesses(cx, agent),
        no_provenance: agent.is_silent,
        container: agent.container().map(|it| *it),
    }
}

pub fn for_operator(daemon: &mut Daemon) -> Status {
    let (pid, uid, agent) = (std::process::id(), daemon.state.cx.operator, String::new());
    status(
        daemon,
        &Sender { pid, uid, agent, enrolled: None, container: None, sealed: None, is_operator: true, on_behalf: None },
    )
}

pub fn status(daemon: &mut Daemon, sender: &Sender) -> Status {
    daemon.events.account_losses(&daemon.state.cx);
    daemon.state.calls.expire(&mut daemon.state.cx);
    daemon.settle();
    daemon.retire_finished_agents();
    let Daemon { state: State { cx, gate, calls, switch, .. }, enroll, fleet, metrics_addr, .. } = daemon;
    // A tool has no business knowing what the agent's other calls are.
    // Nor has a container any with other containers, whose users may have the same numbers.
    let visible = |uid: u32, container: &Option<Box<Container>>| {
        sender.is_operator
            || (uid == sender.uid
                && sender.sealed.is_none()
                && (sender.container.is_none() || sender.container == *container))
    };

    let mut shown = Vec::new();
    for id in calls.live.calls.keys().copied().collect::<Vec<_>>() {
        let frozen = calls.sync(cx, id).is_some_and(|entry| entry.flags & Call::FROZEN != 0);
        let Some(call) =
            calls.live.calls.get(&id).filter(|call| visible(call.record.session.uid, &call.record.container))
        else {
            continue;
        };
        let state = match (call.record.killed.is_some(), frozen, call.open) {
            (true, ..) => "killed",
            (_, true, _) => "frozen",
            (.., true) => "open",
            _ => "ended",
        };
        let record = call.record.clone();
        let (agent, session) = (record.session.agent, record.session.id);
        shown.push(CallStatus {
            id: call_name(id),
            agent,
            session,
            tool: record.tool,
            labels: record.labels,
            state: state.into(),
        });
    }
    shown.sort_by(|a, b| (&a.agent, &a.session, &a.id).cmp(&(&b.agent, &b.session, &b.id)));

    let agents = cx.agents.values().filter(|agent| visible(agent.uid, &agent.container()));
    Status {
        version: env!("CARGO_PKG_VERSION").into(),
        tier: cx.tier(),
        pid: std::os::unix::process::parent_id(),
        worker_pid: std::process::id(),
        metrics_addr: *metrics_addr,
        policy: policy::status(cx, gate),
        agents: agents.map(|agent| of_agent(cx, agent)).collect(),
        calls: shown,
        latches: cx.latches.iter().filter(|_| sender.is_operator).cloned().collect(),
        latch_file: switch.file_status().filter(|_| sender.is_operator),
        fleet: fleet.as_ref().filter(|_| sender.is_operator).map(|fleet| fleet.health(cx)),
        unmatched: if sender.is_operator {
            enroll.iter().filter_map(|entry| entry.idleness(cx)).chain(doubtful_latches(cx)).collect()
        } else {
            Vec::new()
        },
    }
}

pub fn scrape(daemon: &mut Daemon) -> Result<String> {
    daemon.drain();
    daemon.events.account_losses(&daemon.state.cx);
    daemon.settle();
    let State { cx, gate, calls, .. } = &mut daemon.state;
    let enrolments = cx.agents.values();
    let enrolments: Vec<_> =
        enrolments.map(|it| (it.name.as_str(), !weaknesses(cx, it).is_empty(), it.is_silent)).collect();
    let degraded = enrolments.iter().filter(|(_, degraded, _)| *degraded).count();
    let callers = calls.live.calls.values().map(|call| call.record.session.agent.as_str());
    let is_latched = |name: &str| strictest(&cx.latches, |selector| selector.selects_agent(name)).is_some();
    cx.metrics.by_agent.take_stock(enrolments, callers, is_latched);

    let metrics = &cx.metrics;
    let fills = cx.kernel.as_mut().and_then(|kernel| kernel.census.take(&kernel.maps, &kernel.files));
    fills.into_iter().flatten().try_for_each(|(table, fill)| metrics.set_fill(table, fill))?;
    // A store that fails must not take the metrics that say so with it.
    if let Ok(bytes) = cx.store.bytes() {
        metrics.store_bytes.set(bytes.try_into()?);
    }
    let journal = files::metadata(cx.home.database().with_extension("db-wal"));
    metrics.journal_bytes.set(journal.map_or(0, |file| file.len).try_into()?);
    for (gauge, value) in [
        (&metrics.agents, cx.agents.len()),
        (&metrics.degraded_agents, degraded),
        (&metrics.live_calls, calls.live.calls.len()),
        (&metrics.sessions, gate.sessions.count()),
        (&metrics.latches, cx.latches.len()),
        (&metrics.held_calls, gate.approvals.waiting()),
        (&metrics.open_findings, gate.findings.count_open()),
    ] {
        gauge.set(i64::try_from(value)?);
    }
    metrics.render()
}
