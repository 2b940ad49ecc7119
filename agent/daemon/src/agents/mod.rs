//! Enrolling agents, taking them over from an earlier daemon, and letting them go when they end.

mod admission;
pub mod containers;
mod projects;
mod resolvers;

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};
use sinkwatch_api::protocol::destinations::Survey;
use sinkwatch_api::protocol::{Code, Failure, Filter, Launch, Subject};
use sinkwatch_common::state::AgentId;
use sinkwatch_gate::log::report;
use sinkwatch_gate::sender::{Sender, name};
use sinkwatch_host::cgroup::Cgroup;
use sinkwatch_host::files;
use sinkwatch_host::process::{Stat, owner_of};
use sinkwatch_kernel::maps::Maps;
use sinkwatch_kernel::stopping::{Effect, Stop};
use sinkwatch_policy::survey;
use sinkwatch_root::Root;
use sinkwatch_store::Store;
use sinkwatch_store::enrolment::{Enrolment, Route};

pub use self::admission::retire;
use self::admission::{
    Newcomer, admit, apply_latch, check_latch, check_quota, invalid, kernel, launch, publish_levels,
};
use self::projects::take_survey;
pub use self::projects::{fit_policy_to_agents, note_settings};
pub use self::resolvers::refresh_resolvers;
use crate::context::Context;
use crate::sender::check_user;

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
    check_latch(cx, agent).map(|()| launch(cx))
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
    check_quota(cx, uid)?;
    let (place, project) = (kernel(cx)?.cgroups.of_process(sender.pid)?, take_survey(cx, uid, survey)?);
    let newcomer = Newcomer::new(cx, (name, uid, project), Route::Run, Some(sender.pid));
    let launcher = Stat::of(sender.pid).map(|stat| stat.parent);
    let id = admit(cx, Newcomer { filter: filter.map(|it| it.coverage), launcher, ..newcomer }, &place)?;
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
        let id = admit(cx, Newcomer::new(cx, (name, uid, project), Route::Process, Some(pid)), &cgroup)?;
        cx.root.gather(&cx.agents[&id].cgroup, pid).map(|()| id)?
    } else {
        if cgroup.contains(&kernel(cx)?.cgroups.of_process(std::process::id())?) {
            bail!(invalid(format!("{cgroup} holds the daemon itself")));
        }
        let first = cgroup.tree().iter().flat_map(Cgroup::processes).find_map(|pid| Some((pid, owner_of(pid)?)));
        let uid = first.map_or(0, |(_, uid)| uid);
        let project = take_survey(cx, uid, first.map(|(pid, _)| survey::of_process(pid)).unwrap_or_default())?;
        admit(cx, Newcomer::new(cx, (name, uid, project), Route::Cgroup, first.map(|(pid, _)| pid)), &cgroup)?
    };
    apply_latch(cx, id).map(|()| id)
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
    let supervisors = cx.agents.values().filter_map(|agent| agent.contained.as_ref()?.supervisors.clone());
    Ok(cx.root.taken_over(supervisors.collect())?)
}

pub fn finished(cx: &Context) -> Vec<AgentId> {
    cx.agents.values().filter(|agent| agent.is_over()).map(Enrolment::id).collect()
}

/// Ends what is left of the agents that `launcher` started.
pub fn kill_those_of(cx: &Context, launcher: u32) {
    let agents = cx.agents.values().filter(|agent| agent.launcher == Some(launcher) && !agent.is_over());
    let agents: Vec<_> = agents.map(|agent| agent.cgroup.clone()).collect();
    if !agents.is_empty() {
        report("kill an agent", cx.root.stop(Stop::agents(Effect::Kill, agents)).map(drop));
    }
}
