//! The daemon's own configuration file: what is true of this host, as against the policy.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use sinkwatch_api::export::OtlpConfig;
use sinkwatch_gate::rates::Limits;
use sinkwatch_host::saved;
use sinkwatch_store::audit::retention::Retention;

use crate::agent_metrics::MetricsConfig;
use crate::enroll_entries::EnrollEntry;
use crate::fleet::FleetConfig;
use crate::options::Options;
use crate::reading::ReaderConfig;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    /// The format, 1 if left out.
    #[serde(default)]
    version: Option<u32>,
    #[serde(default)]
    pub enroll: Vec<EnrollEntry>,
    pub fleet: Option<FleetConfig>,
    latch_file: Option<PathBuf>,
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
    pub fn of(options: &Options) -> Result<Self> {
        let config = options.config.as_deref().map(Self::load).transpose()?.unwrap_or_default();
        ensure!(config.enroll.is_empty() || !options.no_kernel, "--no-kernel cannot `enroll` anything");
        Ok(config)
    }

    pub fn latch_file<'a>(&'a self, options: &'a Options) -> Option<&'a PathBuf> {
        options.latch_file.as_ref().or(self.latch_file.as_ref())
    }

    /// In JSON, if it selects any containers.
    pub fn selectors(&self) -> Result<Option<String>> {
        let selectors: Vec<_> = self.enroll.iter().filter_map(EnrollEntry::selector).collect();
        Ok((!selectors.is_empty()).then(|| serde_json::to_string(&selectors)).transpose()?)
    }

    /// Itself and the latch file, by their absolute paths.
    pub fn own_files(&self, options: &Options) -> Result<Vec<PathBuf>> {
        Ok(options.config.iter().chain(self.latch_file(options)).map(std::path::absolute).collect::<Result<_, _>>()?)
    }

    fn load(path: &Path) -> Result<Self> {
        let load = || {
            let config: Self = toml::from_str(&saved::read(path)?)?;
            ensure!(config.version.is_none_or(|version| version == 1), "this sinkwatch reads only version 1");
            Ok(config)
        };
        load().with_context(|| format!("cannot load the configuration {}", path.display()))
    }
}
