//! An enrolled agent as the store remembers it, and how to let go of one.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sinkwatch_common::state::{Agent, AgentId};

use crate::compat::filter::Coverage;
use crate::daemon::destinations::Project;
use crate::kernel::cgroup::Cgroup;
use crate::kernel::maps::Maps;
use crate::kernel::mounts;
use crate::kernel::pins::{self, Pins};
use crate::store::Store;
use crate::switch::FREEZER;

/// How long to wait for processes to die or stop. One in an uninterruptible sleep may take longer.
const PATIENCE: Duration = Duration::from_secs(3);

pub fn deadline() -> Instant {
    Instant::now() + PATIENCE
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Route {
    /// Started by `run`.
    Run,
    /// A running process, moved into a new cgroup.
    Process,
    /// Someone else's cgroup.
    Cgroup,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Enrolment {
    pub id: u64,
    pub name: String,
    pub uid: u32,
    pub cgroup: Cgroup,
    pub route: Route,
    /// What its seccomp filter covers, if it has one.
    pub filter: Option<Coverage>,
    /// Whether its cgroup has the program that holds severed connections attached for life.
    pub holds_severed: bool,
    /// The name servers of its own resolv.conf, where that is not the host's.
    pub resolvers: Vec<SocketAddr>,
    #[serde(default)]
    pub project: Project,
}

impl Enrolment {
    /// Every agent, for those who must end them. Of one that the store cannot name, the kernel knows enough for that.
    pub fn all(store: Option<&Store>, maps: &Maps) -> Result<Vec<Self>> {
        let mut all = store.and_then(|store| store.agents().ok()).unwrap_or_default();
        let mut unknown: HashMap<_, _> = maps.agents.entries().into_iter().collect();
        all.iter().for_each(|known| _ = unknown.remove(&known.id()));
        if !unknown.is_empty() {
            all.extend(Cgroup(mounts::cgroup_root()?).tree().into_iter().filter_map(|cgroup| {
                let (AgentId(id), agent) = unknown.remove_entry(&cgroup.id()?)?;
                let route = if agent.flags & Agent::LAUNCHED == 0 { Route::Cgroup } else { Route::Run };
                let (name, resolvers) = (agent.name.as_str().to_owned(), Vec::new());
                let project = Project::default();
                Some(Self { id, name, uid: 0, cgroup, route, filter: None, holds_severed: false, resolvers, project })
            }));
        }
        Ok(all)
    }

    pub fn id(&self) -> AgentId {
        AgentId(self.id)
    }

    pub fn owns_cgroup(&self) -> bool {
        self.route != Route::Cgroup
    }

    /// Who may read what it does outside any call. Someone else's cgroup can hold the processes of many users.
    pub fn owner(&self) -> Option<u32> {
        self.owns_cgroup().then_some(self.uid)
    }

    /// The path may have been removed, or made again for something else.
    pub fn has_cgroup(&self) -> bool {
        self.cgroup.id() == Some(self.id())
    }

    pub fn is_over(&self) -> bool {
        !self.has_cgroup() || (self.owns_cgroup() && !self.cgroup.is_populated())
    }

    /// Stops guarding it. Processes that are still running go on, thawed, in the cgroup they came from.
    pub fn release(&self, pins: &Pins, maps: &mut Maps) -> Result<()> {
        maps.agents.remove(self.id());
        maps.overflowed.remove(self.id());
        for (tid, task) in maps.tasks.entries() {
            if task.agent == self.id() {
                maps.tasks.remove(tid);
            }
        }
        pins::remove_folder(&pins.agent(self.id()))?;
        if self.has_cgroup() && self.owns_cgroup() {
            self.cgroup.dissolve()?;
        } else if self.has_cgroup() {
            self.cgroup.tree().iter().filter(|cgroup| cgroup.name() == FREEZER).try_for_each(Cgroup::dissolve)?;
        }
        Ok(())
    }
}
