//! Works out who sent a message, from its credentials and the kernel's tables, never from what it says.

use sinkwatch_common::state::{AgentId, Task};

use super::Daemon;
use crate::kernel::process::Stat;
use crate::protocol::{Code, Failure};

/// What the kernel attached to a message.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Credentials {
    pub pid: u32,
    pub uid: u32,
}

pub struct Sender {
    pub pid: u32,
    pub uid: u32,
    /// The name it is enrolled under, or else the one it claimed.
    pub agent: String,
    pub enrolled: Option<AgentId>,
    /// Its entry, if it is sealed.
    pub sealed: Option<Task>,
}

impl Sender {
    pub fn is_operator(&self) -> bool {
        self.enrolled.is_none() && (self.uid == 0 || self.uid == rustix::process::geteuid().as_raw())
    }
}

impl Daemon {
    pub(super) fn identify(&self, Credentials { pid, uid }: Credentials, claimed: &str) -> Result<Sender, Failure> {
        let outsider = Sender { pid, uid, agent: claimed.to_owned(), enrolled: None, sealed: None };
        let Some(kernel) = &self.kernel else { return Ok(outsider) };
        let task = kernel.maps.tasks.get(pid);
        let agent = match task {
            Some(task) => self.agents.get(&task.agent),
            None => {
                // A sealed process that exits after sending leaves the table, and must not pass for something else.
                let gone = || Code::Forbidden.because("the process that sent this has ended");
                let cgroup = kernel.cgroups.of_process(pid).map_err(|_| gone())?;
                let agent = self.agents.values().find(|agent| agent.enrolment.cgroup.contains(&cgroup));
                if Stat::of(pid).is_none_or(|stat| stat.exiting && agent.is_some()) {
                    return Err(gone());
                }
                if agent.is_some_and(|agent| kernel.maps.overflowed.get(agent.enrolment.id()).is_some()) {
                    return Err(Code::Limit.because("the task table was full when this process started"));
                }
                agent
            }
        };
        let Some(agent) = agent.map(|agent| &agent.enrolment) else { return Ok(outsider) };
        Ok(Sender {
            agent: agent.name.clone(),
            enrolled: Some(agent.id()),
            sealed: task.filter(Task::is_sealed),
            ..outsider
        })
    }

    /// Applies `users` under `agents:` in the policy.
    pub(super) fn check_user(&self, agent: &str, uid: u32) -> Result<(), Failure> {
        let is_user = |user: &String| {
            user.parse() == Ok(uid)
                || matches!(nix::unistd::User::from_name(user), Ok(Some(u)) if u.uid.as_raw() == uid)
        };
        match self.rules.policy.agent_users(agent) {
            Some(users) if !users.iter().any(is_user) => Err(Code::Forbidden
                .because(format!("the policy does not let user {uid} run as `{agent}`, only: {}", users.join(", ")))),
            _ => Ok(()),
        }
    }
}
