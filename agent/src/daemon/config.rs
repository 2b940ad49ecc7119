//! The daemon's own configuration file: what is true of this host, as against the policy.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use super::agent_metrics::MetricsConfig;
use super::enroll_entries::EnrollEntry;
use super::rate::Limits;
use crate::audit::retention::Retention;
use crate::otlp::OtlpConfig;
use crate::reader::config::ReaderConfig;
use crate::saved;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    /// The format, 1 if left out.
    #[serde(default)]
    version: Option<u32>,
    #[serde(default)]
    pub enroll: Vec<EnrollEntry>,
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
