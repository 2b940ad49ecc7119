//! Enrolling agents, taking them over from an earlier daemon, and letting them go when they end.

mod projects;
mod resolvers;

use std::collections::HashSet;

use anyhow::{Context as _, Result, bail, ensure};
use sinkwatch_api::latch::{Action, strictest};
use sinkwatch_api::protocol::destinations::Survey;
use sinkwatch_api::protocol::{Code, Failure, Filter, Launch, Subject};
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_common::state::{self, AgentId, MAX_AGENTS, MAX_CGROUP_LEVEL, Share};
use sinkwatch_gate::log::report;
use sinkwatch_gate::sender::{Sender, name};
use sinkwatch_host::cgroup::Cgroup;
use sinkwatch_host::files;
use sinkwatch_host::process::{Stat, owner_of};
use sinkwatch_host::tier::Tier;
use sinkwatch_kernel::compat::filter;
use sinkwatch_kernel::maps::Maps;
use sinkwatch_kernel::stopping::{Effect, Stop};
use sinkwatch_policy::survey;
use sinkwatch_root::Root;
use sinkwatch_store::Store;
use sinkwatch_store::enrolment::{Enrolment, Project, Route};

use self::projects::take_survey;
pub use self::projects::{fit_policy_to_agents, note_settings};
pub use self::resolvers::refresh_resolvers;
use crate::context::{Context, Kernel};
use crate::sender::check_user;

const MAX_AGENTS_PER_USER: usize = MAX_AGENTS / 4;

fn invalid(message: String) -> Failure {
    Code::Invalid.because(message)
}

fn kernel(cx: &Context) -> Result<&Kernel, Failure> {
    cx.kernel.as_ref().ok_or_else(|| invalid("this daemon runs with --no-kernel, so it enrolls nothing".into()))
}

/// With another store, the labels of running calls would change their meaning and their agents would pass for outsiders.
pub fn check_known(store: &Store, maps: &Maps) -> Result<()> {
    let known: HashSet<_> = store.agents()?.iter().map(Enrolment::id).collect();
    let unknown = maps.agents.entries().iter().filter(|(id, _)| !known.contains(id)).count();
    ensure!(
        unknown == 0,
        "the kernel guards {unknown} agents that this store does not know: put back the store that they were started \
         with, or end them with `sinkwatch detach --kill`"
    );
    Ok(())
}

pub fn plan_launch(cx: &Context, sender: &Sender, agent: &str, uid: u32) -> Result<Launch> {
    name("an agent's name", agent)?;
    if sender.enrolled.is_some() || (sender.uid != 0 && sender.uid != uid) {
        bail!(Code::Forbidden.because("this process is enrolled already, or may not act for that user"));
    }
    check_user(&cx.rules.policy, agent, uid)?;
    if let Some(latch) = strictest(&cx.latches, |selector| selector.selects_agent(agent)) {
        bail!(Code::Forbidden.because(latch.cause().1));
    }
    let coverage = (cx.tier() == Tier::Compat).then_some(cx.rules.coverage);
    let filter = coverage.map(filter::build).unwrap_or_default();
    Ok(Launch { coverage, filter, judges_destinations: cx.rules.policy.decides_on_destinations() })
}

/// Enrolls the sender.
pub fn join(
    cx: &mut Context,
    sender: &Sender,
    (name, uid): (String, u32),
    filter: Option<Filter>,
    survey: Survey,
) -> Result<AgentId> {
    plan_launch(cx, sender, &name, uid)?;
    if cx.agents.values().filter(|agent| agent.uid == uid).count() >= MAX_AGENTS_PER_USER {
        bail!(Code::Limit.because(format!("this user runs {MAX_AGENTS_PER_USER} agents already; end some")));
    }
    let (place, project) = (kernel(cx)?.cgroups.of_process(sender.pid)?, take_survey(cx, uid, survey)?);
    let id = admit(cx, (name, uid, project), Route::Run, (&place, Some(sender.pid)), filter)?;
    let joined = cx.root.join(&cx.agents[&id].cgroup, sender.pid, sender.uid, filter.map(|it| it.listener));
    Ok(joined.map(|()| id).inspect_err(|_| retire(cx, id))?)
}

/// The sender has spoken of a session, so its agent gives provenance.
pub fn note_provenance(cx: &mut Context, sender: &Sender) {
    if let Some(agent) = sender.enrolled.and_then(|id| cx.agents.get_mut(&id)).filter(|agent| agent.is_silent) {
        agent.is_silent = false;
        report("store an agent", cx.store.save_agent(agent));
    }
}

/// Enrolls something that is running already.
pub fn enroll(cx: &mut Context, name: String, subject: &Subject) -> Result<AgentId> {
    let (cgroup, daemon) = (find(cx, subject)?, [std::process::id(), std::os::unix::process::parent_id()]);
    let id = if let Subject::Pid(pid) = *subject {
        let is_ordinary = Stat::of(pid).is_some_and(|stat| !stat.kernel_thread) && pid != 1 && !daemon.contains(&pid);
        let uid = owner_of(pid)
            .filter(|_| is_ordinary)
            .ok_or_else(|| invalid(format!("process {pid} cannot be enrolled")))?;
        let project = take_survey(cx, uid, survey::of_process(pid))?;
        let id = admit(cx, (name, uid, project), Route::Process, (&cgroup, Some(pid)), None)?;
        cx.root.gather(&cx.agents[&id].cgroup, pid).map(|()| id)?
    } else {
        if cgroup.contains(&kernel(cx)?.cgroups.of_process(std::process::id())?) {
            bail!(invalid(format!("{cgroup} holds the daemon itself")));
        }
        let first = cgroup.tree().iter().flat_map(Cgroup::processes).find_map(|pid| Some((pid, owner_of(pid)?)));
        let uid = first.map_or(0, |(_, uid)| uid);
        let project = take_survey(cx, uid, first.map(|(pid, _)| survey::of_process(pid)).unwrap_or_default())?;
        admit(cx, (name, uid, project), Route::Cgroup, (&cgroup, first.map(|(pid, _)| pid)), None)?
    };
    let agent = &cx.agents[&id];
    if let Some(latch) = strictest(&cx.latches, |selector| selector.selects_agent(&agent.name)) {
        let effect = if latch.action == Action::Kill { Effect::Kill } else { Effect::Freeze };
        cx.root.stop(Stop::agents(effect, vec![agent.cgroup.clone()]))?;
    }
    Ok(id)
}

/// The cgroup that `subject` is, or is in.
pub fn find(cx: &Context, subject: &Subject) -> Result<Cgroup, Failure> {
    let root = &kernel(cx)?.cgroups;
    match subject {
        Subject::Pid(pid) => root.of_process(*pid).map_err(|error| invalid(error.to_string())),
        Subject::Unit(unit) => root.of_unit(unit).ok_or_else(|| invalid(format!("the unit {unit} is not running"))),
        Subject::Cgroup(path) => {
            // Either as mounted, or as /proc/PID/cgroup spells it.
            let below = path.strip_prefix(&root.0).or(path.strip_prefix("/")).unwrap_or(path);
            let found = files::canonicalize(root.0.join(below)).ok().map(Cgroup);
            let found =
                found.filter(|found| root.contains(found) && files::metadata(&found.0).is_ok_and(|it| it.is_dir()));
            found.ok_or_else(|| invalid(format!("{} is not a cgroup below {root}", path.display())))
        }
    }
}

/// Guards `place` itself for [`Route::Cgroup`], and otherwise a new, empty cgroup in it.
fn admit(
    cx: &mut Context,
    (agent, uid, project): (String, u32, Project),
    route: Route,
    (place, first_process): (&Cgroup, Option<u32>),
    filter: Option<Filter>,
) -> Result<AgentId> {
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
    let dns = first_process.map(|pid| resolvers::own_settings(cx, pid)).unwrap_or_default();
    let enrolment = Enrolment {
        id: id.0,
        name: agent,
        uid,
        cgroup,
        route,
        filter: filter.map(|filter| filter.coverage),
        holds_severed,
        resolvers: dns.servers,
        search: dns.search,
        is_silent: true,
        project,
        launcher: first_process.filter(|_| route == Route::Run).and_then(Stat::of).map(|stat| stat.parent),
    };
    let guarded = guard(cx, &enrolment, spelt);
    cx.agents.insert(id, enrolment);
    guarded.and_then(|()| publish_levels(cx)).inspect_err(|_| retire(cx, id))?;
    log(cx, "enroll", &cx.agents[&id]);
    Ok(id)
}

fn guard(cx: &mut Context, agent: &Enrolment, name: sinkwatch_common::text::Name) -> Result<()> {
    let host = resolvers::ResolvConf::of_host(cx);
    let resolvers = resolvers::resolvers_for(cx, agent, &host);
    cx.store.save_agent(agent)?;
    cx.root.guard(&agent.cgroup, agent.holds_severed)?;
    let Some(kernel) = &mut cx.kernel else { return Ok(()) };
    resolvers::publish_search(kernel, agent, &host)?;
    let Kernel { maps, sizes, .. } = kernel;
    maps.shares
        .insert(agent.id(), Share { free_tasks: sizes.tasks_for_one(maps.tasks.capacity()), ..Share::default() })?;
    let flags = if agent.owns_cgroup() { state::Agent::LAUNCHED } else { 0 };
    Ok(maps.agents.insert(agent.id(), state::Agent { name, flags, resolvers })?)
}

/// Tells the probes where agents are.
fn publish_levels(cx: &mut Context) -> Result<()> {
    let Some(kernel) = &mut cx.kernel else { return Ok(()) };
    Ok(kernel.maps.set_agent_levels(cx.agents.values().map(|agent| agent.cgroup.level(&kernel.cgroups)))?)
}

fn log(cx: &Context, op: &str, agent: &Enrolment) {
    let mut record = Record::new(Kind::Agent, op, agent.cgroup.to_string());
    (record.agent, record.details.uid, record.details.owner) =
        (Some(agent.name.clone()), Some(agent.uid), agent.owner());
    cx.log.record([record]);
}

/// This comes before the tables are replaced, as an earlier daemon's probes may not understand the new ones.
pub fn replace_probes(store: &Store, root: &Root) -> Result<()> {
    let mut running = store.agents()?.into_iter().filter(|agent| !agent.is_over());
    Ok(running.try_for_each(|agent| root.guard(&agent.cgroup, agent.holds_severed))?)
}

pub fn take_over(cx: &mut Context) -> Result<()> {
    if cx.kernel.is_none() {
        return Ok(());
    }
    for agent in cx.store.agents()? {
        cx.agents.insert(agent.id(), agent);
    }
    publish_levels(cx)?;
    Ok(cx.root.taken_over()?)
}

pub fn finished(cx: &Context) -> Vec<AgentId> {
    cx.agents.values().filter(|agent| agent.is_over()).map(Enrolment::id).collect()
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

/// Ends what is left of the agents that `launcher` started.
pub fn kill_those_of(cx: &Context, launcher: u32) {
    let agents = cx.agents.values().filter(|agent| agent.launcher == Some(launcher) && !agent.is_over());
    let agents: Vec<_> = agents.map(|agent| agent.cgroup.clone()).collect();
    if !agents.is_empty() {
        report("kill an agent", cx.root.stop(Stop::agents(Effect::Kill, agents)).map(drop));
    }
}
