//! The answer to `status`.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};
use sinkwatch_engine::Labels;
use sinkwatch_host::tier::{Coverage, Tier};

use crate::latch::Latch;
use crate::record::Container;

#[derive(Serialize, Deserialize)]
pub struct Status {
    pub version: String,
    pub tier: Tier,
    pub pid: u32,
    /// The process without privileges, which serves the socket.
    #[serde(default)]
    pub worker_pid: u32,
    pub metrics_addr: SocketAddr,
    pub policy: PolicyStatus,
    pub agents: Vec<AgentStatus>,
    pub calls: Vec<CallStatus>,
    pub latches: Vec<Latch>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub latch_file: Option<LatchFileStatus>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fleet: Option<Health>,
    /// About the entries of the configuration and of the latch file that match nothing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unmatched: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct LatchFileStatus {
    pub path: String,
    /// SHA-256 of the content that this daemon last applied.
    pub digest: Option<String>,
    /// Why it is refused as it is now.
    pub error: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct PolicyStatus {
    pub path: String,
    pub digest: String,
    pub rules: usize,
    pub mode: String,
    pub warnings: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct AgentStatus {
    pub name: String,
    pub uid: u32,
    pub cgroup: String,
    pub launched: bool,
    pub processes: usize,
    pub filter: Option<Coverage>,
    /// The ways in which rules are weaker for it than they read.
    pub degraded: Vec<String>,
    /// It has sent no call and no text, so rules on sources do nothing for it.
    #[serde(default)]
    pub no_provenance: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub container: Option<Container>,
}

#[derive(Serialize, Deserialize)]
pub struct CallStatus {
    pub id: String,
    pub agent: String,
    pub session: String,
    pub tool: String,
    pub labels: Labels,
    /// `open`, `frozen`, `killed`, or `ended` for one whose processes live on.
    pub state: String,
}

/// Where a host stands with its fleet. It is a part of `status`, and the host's heartbeat.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Health {
    pub host: String,
    pub connected: bool,
    /// The serial of the orders that it has.
    pub orders: u32,
    /// The servers have later orders that do not follow from those, so they have lost data.
    pub diverged: bool,
    /// SHA-256 of the policy in force.
    pub policy: String,
    /// That policy is the fleet's, and not the host's own file.
    pub policy_from_fleet: bool,
    pub policy_error: Option<String>,
    /// Events that the fleet does not have yet.
    pub backlog: i64,
    /// Messages that were dropped or refused since the daemon started.
    pub dropped: u64,
    /// The name of another machine that has run with this host's file.
    pub twin: Option<String>,
}
