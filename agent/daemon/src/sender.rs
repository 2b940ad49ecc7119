//! Works out who sent a message, from its credentials and the kernel's tables, never from what it says.

use anyhow::{Result, bail};
use sinkwatch_api::protocol::Code;
use sinkwatch_api::protocol::gateway::OnBehalf;
use sinkwatch_common::state::Task;
use sinkwatch_engine::Policy;
use sinkwatch_gate::sender::{Seal, Sender};
use sinkwatch_host::process::{Stat, status_numbers};
use sinkwatch_store::enrolment::Enrolment;

use crate::context::Context;

/// What the kernel attached to a message.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Credentials {
    pub pid: u32,
    pub uid: u32,
}

/// False for a process in a container. The socket is mounted there for an SDK, and not so that its root can command the host.
pub fn shares_our_pids(pid: u32) -> bool {
    status_numbers(pid, "NSpid").is_some_and(|ids| ids.len() == 1)
}

pub fn identify(cx: &Context, Credentials { pid, uid }: Credentials, claimed: &str) -> Result<Sender> {
    let is_operator = uid == 0 || uid == cx.operator;
    let agent = claimed.to_owned();
    let outsider =
        Sender { pid, uid, agent, enrolled: None, container: None, sealed: None, is_operator, on_behalf: None };
    let Some(kernel) = &cx.kernel else { return Ok(outsider) };
    let task = kernel.maps.tasks.get(pid);
    let agent = match task {
        Some(task) => cx.agents.get(&task.agent),
        None => {
            // A sealed process that exits after sending leaves the table, and must not pass for something else.
            let gone = || Code::Forbidden.because("the process that sent this has ended");
            let cgroup = kernel.cgroups.of_process(pid).map_err(|_| gone())?;
            let agent = cx.agents.values().find(|agent| agent.cgroup.contains(&cgroup));
            if Stat::of(pid).is_none_or(|stat| stat.exiting && agent.is_some()) {
                bail!(gone());
            }
            if agent.is_some_and(|agent| kernel.maps.overflowed.get(agent.id()).is_some()) {
                bail!(Code::Limit.because("the task table was full when this process started; raise --max-tasks"));
            }
            agent
        }
    };
    let Some(agent) = agent else { return Ok(Sender { is_operator: is_operator && shares_our_pids(pid), ..outsider }) };
    let seal = |task: Task| {
        let call = kernel.maps.calls.get(task.call);
        Seal {
            token: task.call,
            call: call.map(|call| (call.id, cx.bits.labels_of((call.provenance | task.extra).labels))),
        }
    };
    let sealed = task.filter(Task::is_sealed).map(seal);
    Ok(Sender {
        agent: agent.name.clone(),
        enrolled: Some(agent.id()),
        container: agent.container(),
        sealed,
        is_operator: false,
        ..outsider
    })
}

/// An agent's gateway speaks for its other processes. From outside, so may its user and an operator.
pub fn may_speak_for<'a>(cx: &'a Context, sender: &Sender, task: &Task) -> Option<&'a Enrolment> {
    let is_entitled = |agent: &&Enrolment| {
        sender.enrolled.map_or(sender.is_operator || sender.uid == agent.uid, |own| own == agent.id())
    };
    cx.agents.get(&task.agent).filter(is_entitled).filter(|_| sender.sealed.is_none() && !task.is_sealed())
}

pub fn speak_for(cx: &Context, sender: Sender, client: OnBehalf) -> Result<Sender> {
    let (on_behalf, is_operator) =
        (Some(OnBehalf { sees_all: client.sees_all && sender.sealed.is_none(), ..client }), false);
    if client.pid == sender.pid {
        return Ok(Sender { on_behalf, is_operator, ..sender });
    }
    let task = cx.kernel.as_ref().and_then(|kernel| kernel.maps.tasks.get(client.pid));
    let Some(agent) = task.and_then(|task| may_speak_for(cx, &sender, &task)) else {
        bail!(
            Code::Forbidden
                .because(format!("process {} has ended, or is not one that the sender may speak for", client.pid))
        );
    };
    let uid = if sender.enrolled.is_some() { sender.uid } else { agent.uid };
    Ok(Sender {
        uid,
        agent: agent.name.clone(),
        enrolled: Some(agent.id()),
        container: agent.container(),
        on_behalf,
        is_operator,
        ..sender
    })
}

/// Applies `users` under `agents:` in the policy.
pub fn check_user(policy: &Policy, agent: &str, uid: u32) -> Result<()> {
    let is_user = |user: &String| {
        user.parse() == Ok(uid) || matches!(nix::unistd::User::from_name(user), Ok(Some(u)) if u.uid.as_raw() == uid)
    };
    if let Some(users) = policy.agent_users(agent).filter(|users| !users.iter().any(is_user)) {
        let users = users.join(", ");
        bail!(Code::Forbidden.because(format!("the policy does not let user {uid} run as `{agent}`, only: {users}")));
    }
    Ok(())
}
