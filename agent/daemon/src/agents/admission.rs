//! Puts a cgroup under guard, and lets it go again.

use anyhow::{Context as _, Result, bail};
use sinkwatch_api::latch::{Action, strictest};
use sinkwatch_api::protocol::{Code, Failure, Launch};
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_common::state::{self, AgentId, MAX_AGENTS, MAX_CGROUP_LEVEL, Share};
use sinkwatch_gate::log::report;
use sinkwatch_gate::sender::name;
use sinkwatch_host::cgroup::Cgroup;
use sinkwatch_host::tier::{Coverage, Tier};
use sinkwatch_kernel::compat::filter;
use sinkwatch_kernel::stopping::{Effect, Stop};
use sinkwatch_store::enrolment::{Contained, Enrolment, Project, Route};

use super::resolvers::{self, ResolvConf};
use crate::context::{Context, Kernel};

const MAX_AGENTS_PER_USER: usize = MAX_AGENTS / 4;

/// The parts of an [`Enrolment`] that are known before it has a cgroup.
pub struct Newcomer {
    pub name: String,
    pub uid: u32,
    pub project: Project,
    pub route: Route,
    pub filter: Option<Coverage>,
    pub dns: ResolvConf,
    pub contained: Option<Contained>,
    pub launcher: Option<u32>,
}

impl Newcomer {
    pub fn new(
        cx: &Context,
        (name, uid, project): (String, u32, Project),
        route: Route,
        first_process: Option<u32>,
    ) -> Self {
        let dns = first_process.map(|pid| resolvers::own_settings(cx, pid)).unwrap_or_default();
        Self { name, uid, project, route, filter: None, dns, contained: None, launcher: None }
    }
}

pub fn invalid(message: String) -> Failure {
    Code::Invalid.because(message)
}

pub fn kernel(cx: &Context) -> Result<&Kernel, Failure> {
    cx.kernel.as_ref().ok_or_else(|| invalid("this daemon runs with --no-kernel, so it enrolls nothing".into()))
}

pub fn check_quota(cx: &Context, uid: u32) -> Result<()> {
    if cx.agents.values().filter(|agent| agent.uid == uid).count() >= MAX_AGENTS_PER_USER {
        bail!(Code::Limit.because(format!("this user runs {MAX_AGENTS_PER_USER} agents already; end some")));
    }
    Ok(())
}

/// Nothing starts under a latched name.
pub fn check_latch(cx: &Context, agent: &str) -> Result<()> {
    if let Some(latch) = strictest(&cx.latches, |selector| selector.selects_agent(agent)) {
        bail!(Code::Forbidden.because(latch.cause().1));
    }
    Ok(())
}

/// For what was running already.
pub fn apply_latch(cx: &Context, id: AgentId) -> Result<()> {
    let agent = &cx.agents[&id];
    if let Some(latch) = strictest(&cx.latches, |selector| selector.selects_agent(&agent.name)) {
        let effect = if latch.action == Action::Kill { Effect::Kill } else { Effect::Freeze };
        cx.root.stop(Stop::agents(effect, vec![agent.cgroup.clone()]))?;
    }
    Ok(())
}

pub fn launch(cx: &Context) -> Launch {
    let coverage = (cx.tier() == Tier::Compat).then_some(cx.rules.coverage);
    let filter = coverage.map(filter::build).unwrap_or_default();
    Launch { coverage, filter, judges_destinations: cx.rules.policy.decides_on_destinations() }
}

/// Guards `place` itself for [`Route::Cgroup`], and otherwise a new, empty cgroup in it.
pub fn admit(cx: &mut Context, newcomer: Newcomer, place: &Cgroup) -> Result<AgentId> {
    let Newcomer { name: agent, uid, project, route, filter, dns, contained, launcher } = newcomer;
    let (spelt, whole) = (name("an agent's name", &agent)?, route == Route::Cgroup);
    let overlaps = |other: &Cgroup| other.contains(place) || (whole && place.contains(other));
    if let Some(other) = cx.agents.values().find(|other| overlaps(&other.cgroup)) {
        bail!(invalid(format!("that overlaps the agent `{}`, which is enrolled already", other.name)));
    }
    if place.level(&kernel(cx)?.cgroups) + u32::from(!whole) > MAX_CGROUP_LEVEL {
        bail!(Code::Limit.because(format!("{place} is more than {MAX_CGROUP_LEVEL} levels deep")));
    }
    // Under the launcher's, so that its unit still stops and limits the agent.
    let (cgroup, holds_severed) = if whole { (place.clone(), false) } else { cx.root.create_cgroup(place)? };
    let id = cgroup.id().with_context(|| format!("{cgroup} has gone"))?;
    let enrolment = Enrolment {
        id: id.0,
        name: agent,
        uid,
        cgroup,
        route,
        filter,
        holds_severed,
        resolvers: dns.servers,
        search: dns.search,
        is_silent: true,
        project,
        launcher,
        contained,
    };
    let guarded = guard(cx, &enrolment, spelt);
    cx.agents.insert(id, enrolment);
    guarded.and_then(|()| publish_levels(cx)).inspect_err(|_| retire(cx, id))?;
    log(cx, "enroll", &cx.agents[&id]);
    Ok(id)
}

fn guard(cx: &mut Context, agent: &Enrolment, name: sinkwatch_common::text::Name) -> Result<()> {
    let host = ResolvConf::of_host(cx);
    let resolvers = resolvers::resolvers_for(cx, agent, &host);
    cx.store.save_agent(agent)?;
    cx.root.guard(&agent.cgroup, agent.holds_severed)?;
    let Some(kernel) = &mut cx.kernel else { return Ok(()) };
    resolvers::publish_search(kernel, agent, &host)?;
    let Kernel { maps, sizes, .. } = kernel;
    maps.shares
        .insert(agent.id(), Share { free_tasks: sizes.tasks_for_one(maps.tasks.capacity()), ..Share::default() })?;
    let flags = match &agent.contained {
        Some(it) if it.from_start => state::Agent::CONTAINER | state::Agent::FROM_START,
        Some(_) => state::Agent::CONTAINER,
        None if agent.owns_cgroup() => state::Agent::LAUNCHED,
        None => 0,
    };
    Ok(maps.agents.insert(agent.id(), state::Agent { name, flags, resolvers })?)
}

/// Tells the probes where agents are.
pub fn publish_levels(cx: &mut Context) -> Result<()> {
    let Some(kernel) = &mut cx.kernel else { return Ok(()) };
    Ok(kernel.maps.set_agent_levels(cx.agents.values().map(|agent| agent.cgroup.level(&kernel.cgroups)))?)
}

fn log(cx: &Context, op: &str, agent: &Enrolment) {
    let mut record = Record::new(Kind::Agent, op, agent.cgroup.to_string());
    (record.agent, record.details.uid, record.details.owner) =
        (Some(agent.name.clone()), Some(agent.uid), agent.owner());
    record.details.container = agent.container();
    cx.log.record([record]);
}

pub fn retire(cx: &mut Context, id: AgentId) {
    let Some(agent) = cx.agents.remove(&id) else { return };
    log(cx, "retire", &agent);
    cx.awaiting_gateway.remove(&id);
    if let Some(kernel) = &mut cx.kernel {
        kernel.search_domains.remove(id);
        kernel.gateways.forget_agent(id);
    }
    let release =
        || anyhow::Ok(cx.root.release(id, &agent.cgroup, agent.owns_cgroup()).map(|()| cx.store.remove_agent(id))??);
    report("release an agent", release());
    report("update the probes", publish_levels(cx));
}
