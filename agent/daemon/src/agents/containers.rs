//! Enrolls the containers that a runtime's hook or the watcher brings.

use anyhow::{Context as _, Result, bail};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use sinkwatch_api::protocol::Code;
use sinkwatch_api::protocol::containers::{Arrival, ContainerRequest};
use sinkwatch_common::state::AgentId;
use sinkwatch_gate::approver::ENROLLED;
use sinkwatch_gate::sender::Sender;
use sinkwatch_host::cgroup::Cgroup;
use sinkwatch_host::files;
use sinkwatch_host::process::{Stat, status_numbers};
use sinkwatch_policy::survey;
use sinkwatch_store::enrolment::{Contained, Enrolment, Route};

use super::admission::{Newcomer, admit, apply_latch, check_latch, check_quota, invalid, kernel, launch, retire};
use super::projects::take_container_survey;
use super::resolvers::ResolvConf;
use crate::context::Context;
use crate::sender::{check_user, shares_our_pids};

/// They go into every event.
const MAX_NAME_BYTES: usize = 2048;
/// An id that is shorter could be part of any cgroup's name by chance.
const LONG_ID: usize = 32;

/// Of a container, when looking for one without the filter. The newest are looked at, since an `exec` comes late.
const MAX_PROCESSES: usize = 64;

fn count_filters(pid: u32) -> Option<u32> {
    status_numbers(pid, "Seccomp_filters")?.first().copied()
}

/// A program that has come into a container round its runtime's wrapper.
pub fn has_unfiltered_process(agent: &Enrolment) -> bool {
    let Some(contained) = agent.contained.as_ref().filter(|it| it.filters != 0) else { return false };
    // Until it becomes the program, a runtime's process may have yet to install the profile.
    let has_started = |pid| Stat::of(pid).is_some_and(|stat| !stat.exiting) && !is_runtime(pid);
    let newest = agent.cgroup.tree().into_iter().flat_map(|it| it.processes().into_iter().rev());
    newest
        .take(MAX_PROCESSES)
        .any(|pid| count_filters(pid).is_some_and(|count| count < contained.filters) && has_started(pid))
}

fn is_runtime(pid: u32) -> bool {
    files::read(format!("/proc/{pid}/comm")).is_ok_and(|name| ["runc", "crun"].iter().any(|it| name.starts_with(it)))
}

fn pending_id(container: &str) -> AgentId {
    AgentId::pending(Sha256::digest(container).first_chunk().copied().map_or(0, u64::from_le_bytes))
}

pub fn serve(cx: &mut Context, sender: &Sender, request: ContainerRequest) -> Result<Value> {
    if sender.enrolled.is_some() {
        bail!(Code::Forbidden.because(ENROLLED));
    } else if !shares_our_pids(sender.pid) {
        bail!(Code::Forbidden.because("this runtime is in a container itself; select that container instead"));
    }
    match request {
        ContainerRequest::Filter {} => return Ok(serde_json::to_value(launch(cx))?),
        ContainerRequest::Supervise { container, listener } => {
            cx.root.supervise_runtime(pending_id(&container), sender.pid, sender.uid, listener)?;
        }
        ContainerRequest::Enroll(arrival) => enroll(cx, sender, *arrival)?,
    }
    Ok(json!({}))
}

/// The one that is named after the container, since its first process may have moved further down.
fn cgroup_of(cx: &Context, sender: &Sender, Arrival { container, pid, .. }: &Arrival) -> Result<Cgroup> {
    let root = &kernel(cx)?.cgroups;
    let own = root.of_process(*pid).map_err(|error| invalid(error.to_string()))?;
    let above = own.0.ancestors().map(|path| Cgroup(path.into()));
    let named = above.filter(|it| container.id.len() >= LONG_ID && it.name().contains(&container.id)).last();
    let cgroup = named.unwrap_or(own);
    let others = [sender.pid, std::process::id(), Stat::of(*pid).map_or(1, |stat| stat.parent)];
    if others.into_iter().any(|other| root.of_process(other).is_ok_and(|it| cgroup.contains(&it))) {
        bail!(invalid(format!(
            "the container {} has no cgroup of its own in the v2 hierarchy; let its runtime make one",
            container.title()
        )));
    }
    if !sender.is_operator && !files::metadata(&cgroup.0).is_ok_and(|it| it.uid == sender.uid) {
        bail!(Code::Forbidden.because(format!("{cgroup} is not a cgroup of user {}", sender.uid)));
    }
    Ok(cgroup)
}

fn enroll(cx: &mut Context, sender: &Sender, arrival: Arrival) -> Result<()> {
    let cgroup = cgroup_of(cx, sender, &arrival)?;
    let Arrival { agent, container, pid, rootfs, filter, has_profile, uid, environment, folder, hosts, resolvers } =
        arrival;
    // Two hooks may bring it, and the watcher too. Or an agent has started it.
    if cx.agents.values().any(|it| it.cgroup.contains(&cgroup)) {
        return Ok(());
    }
    if serde_json::to_vec(&container)?.len() > MAX_NAME_BYTES {
        bail!(Code::Limit.because(format!("a container's id, names and image may have {MAX_NAME_BYTES} bytes in all")));
    }
    let uid = if sender.is_operator { uid } else { sender.uid };
    if !sender.is_operator {
        check_user(&cx.rules.policy, &agent, uid).and(check_quota(cx, uid))?;
    }
    if rootfs.is_some() {
        check_latch(cx, &agent)?;
    }
    let place = kernel(cx)?.cgroups.of_process(sender.pid)?;
    let supervisors = filter.map(|_| (pending_id(&container.id).0, place));
    let newcomer = Newcomer {
        name: agent,
        uid,
        project: take_container_survey(cx, uid, survey::of_container(&environment, folder, &hosts))?,
        route: Route::Cgroup,
        filter,
        dns: ResolvConf::parse(&resolvers),
        contained: Some(Contained {
            container,
            pid,
            from_start: rootfs.is_some(),
            supervisors,
            filters: filter.and(count_filters(pid)).map_or(0, |count| count + u32::from(has_profile)),
            volumes: Default::default(),
        }),
        launcher: None,
    };
    let id = admit(cx, newcomer, &cgroup)?;
    let volumes = cx
        .root
        .note_volumes(&cgroup, pid, rootfs.as_deref().unwrap_or("/".as_ref()))
        .inspect_err(|_| retire(cx, id))?;
    let enrolment = cx.agents.get_mut(&id).context("the container has ended")?;
    enrolment.contained.iter_mut().for_each(|it| it.volumes.clone_from(&volumes));
    cx.store.save_agent(enrolment)?;
    apply_latch(cx, id)
}
