//! The daemon's own configuration file: what is true of this host, as against the policy.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use sinkwatch_common::state::AgentId;

use super::agent_metrics::MetricsConfig;
use super::rate::Limits;
use crate::audit::retention::Retention;
use crate::otlp::OtlpConfig;
use crate::protocol::Subject;
use crate::reader::config::ReaderConfig;
use crate::saved;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    /// The format, 1 if left out.
    #[serde(default)]
    version: Option<u32>,
    #[serde(default)]
    pub enroll: Vec<Standing>,
    pub latch_file: Option<PathBuf>,
    #[serde(default)]
    pub limits: Limits,
    #[serde(default)]
    pub metrics: MetricsConfig,
    pub otlp: Option<OtlpConfig>,
    pub reader: Option<ReaderConfig>,
    #[serde(default)]
    pub retention: Retention,
}

/// A cgroup to enroll whenever it exists.
#[derive(Clone, Deserialize)]
#[serde(try_from = "Entry")]
pub struct Standing {
    pub agent: String,
    pub subject: Subject,
    /// The cgroup that could not be enrolled, so that the failure is reported once.
    pub failed_on: Option<AgentId>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    agent: String,
    cgroup: Option<PathBuf>,
    unit: Option<String>,
}

impl TryFrom<Entry> for Standing {
    type Error = &'static str;

    fn try_from(Entry { agent, cgroup, unit }: Entry) -> Result<Self, Self::Error> {
        match (cgroup, unit) {
            (Some(cgroup), None) => Ok(Self { agent, subject: Subject::Cgroup(cgroup), failed_on: None }),
            (None, Some(unit)) => Ok(Self { agent, subject: Subject::Unit(unit), failed_on: None }),
            _ => Err("give exactly one of `cgroup` and `unit`"),
        }
    }
}

impl Config {
    pub fn load(path: &Path) -> Result<Self> {
        let load = || {
            let config: Self = toml::from_str(&saved::read(path)?)?;
            anyhow::ensure!(config.version.is_none_or(|version| version == 1), "this sinkwatch reads only version 1");
            Ok(config)
        };
        load().with_context(|| format!("cannot load the configuration {}", path.display()))
    }
}
