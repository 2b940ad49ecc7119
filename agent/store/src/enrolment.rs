//! An enrolled agent as the store remembers it.

use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sinkwatch_api::record::Container;
use sinkwatch_common::state::AgentId;
use sinkwatch_engine::Folders;
use sinkwatch_engine::destinations::{Place, Setting};
use sinkwatch_engine::secrets::Variable;
use sinkwatch_host::cgroup::Cgroup;
use sinkwatch_host::mounts::Volumes;
use sinkwatch_host::tier::Coverage;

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
    /// The parent of the process that joined.
    #[serde(default)]
    pub launcher: Option<u32>,
    /// It has yet to send a call or a text, so no rule on sources can apply to it.
    #[serde(default)]
    pub is_silent: bool,
    /// The search domains of its own resolv.conf.
    #[serde(default)]
    pub search: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contained: Option<Contained>,
}

/// What is kept of an agent that is a container.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Contained {
    pub container: Container,
    /// Its first process, through which its files are reached.
    pub pid: u32,
    /// It was enrolled before its program started.
    pub from_start: bool,
    /// The pending id and the cgroup of its supervisors, if it has a filter.
    pub supervisors: Option<(u64, Cgroup)>,
    /// How many seccomp filters each of its processes starts with, if ours is among them.
    #[serde(default)]
    pub filters: u32,
    pub volumes: Volumes,
}

impl Contained {
    /// The host's name for a file, if it has one.
    pub fn on_host(&self, path: &Path) -> Option<PathBuf> {
        let volume = |folder: &Path| Some((self.volumes.get(folder.to_str()?)?, path.strip_prefix(folder).ok()?));
        let (folder, rest) = path.ancestors().find_map(volume)?;
        Some(Path::new(folder.as_ref()?).iter().chain(rest).collect())
    }
}

impl Enrolment {
    pub fn id(&self) -> AgentId {
        AgentId(self.id)
    }

    pub fn container(&self) -> Option<Box<Container>> {
        self.contained.as_ref().map(|it| it.container.clone().into())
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

    /// Where it cannot be told, it is not: an agent that is over gets released.
    pub fn is_over(&self) -> bool {
        match sinkwatch_host::files::metadata(&self.cgroup.0) {
            Ok(found) => found.inode != self.id || (self.owns_cgroup() && self.cgroup.is_empty()),
            Err(error) => error.kind() == std::io::ErrorKind::NotFound,
        }
    }
}

/// Where an agent works, as it was before the agent started.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Project {
    pub folders: Vec<PathBuf>,
    pub home: Option<PathBuf>,
    /// The part of those, and of its links, that the policy's paths are fitted to.
    pub anchors: Folders,
    pub settings: Vec<Setting>,
    pub variables: Vec<Variable>,
    pub hosts: Vec<(String, IpAddr)>,
    /// Where the agent's own code has gone outside any call, such as to its model.
    pub habits: Vec<Place>,
    /// Its commands have no network of their own, and reach it through a proxy in the agent's threads.
    pub relays_commands: bool,
}
