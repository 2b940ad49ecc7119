//! What `run` tells the daemon of a project, and what people tell it of destinations.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sinkwatch_engine::destinations::{Place, Setting};
use sinkwatch_engine::secrets::Found;

use crate::record::SessionKey;

/// What is there before the agent starts.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Survey {
    pub home: Option<PathBuf>,
    /// The project's folder, and then the one that the agent starts in if that is another.
    pub folders: Vec<PathBuf>,
    /// Symlinks, and settings folders that a variable has moved, each with where it leads.
    pub links: BTreeMap<PathBuf, PathBuf>,
    pub environment: Vec<Setting>,
    pub files: Vec<SettingsFile>,
    /// Those of the environment and of clients' own files.
    pub secrets: Vec<Found>,
    /// The agent's /etc/hosts.
    pub hosts: Vec<(String, IpAddr)>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SettingsFile {
    pub path: PathBuf,
    pub settings: Vec<Setting>,
    pub secrets: Vec<Found>,
}

/// How long an approval of destinations holds, beyond its call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Span {
    Session,
    Project,
}

/// The answer to each is a list of [`Answer`](self::Answer)s.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "lowercase", deny_unknown_fields)]
pub enum DestinationsRequest {
    List {},
    Allow { owner: u32, project: PathBuf, destination: Place, secret: Option<String> },
    Revoke { answer: i64 },
}

/// For whom an answer holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Holder {
    Session(SessionKey),
    Project(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    /// The store gives it.
    #[serde(default)]
    pub id: i64,
    /// The user whose agents it is for.
    pub owner: u32,
    #[serde(flatten)]
    pub holder: Holder,
    pub destination: Place,
    pub allowed: bool,
    /// Calls that have read a secret may go there too.
    pub with_secrets: bool,
    /// So may the value of this variable.
    pub secret: Option<String>,
    pub by: u32,
    pub time: Timestamp,
}
