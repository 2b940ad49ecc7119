//! The key `fleet` of the configuration: a host's credentials, or where they are.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use sinkwatch_api::fleet::{HostCredentials, MemberName};
use sinkwatch_api::record::HOST;
use sinkwatch_host::saved;

/// Picks a host's file from a folder, in place of the machine's name.
const NAME_VARIABLE: &str = "SINKWATCH_FLEET_HOST";

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "the path of a file from `sinkwatch fleet`, or that file's [fleet] table as it was written"
)]
pub enum FleetConfig {
    Path(PathBuf),
    Table(Box<HostCredentials>),
}

#[derive(Deserialize)]
struct HostFile {
    fleet: HostCredentials,
}

impl FleetConfig {
    /// The file or folder that holds the keys. `config` is the configuration's own path.
    pub fn place(&self, config: &Path) -> PathBuf {
        if let Self::Path(path) = self { config.with_file_name("").join(path) } else { config.to_owned() }
    }

    pub fn credentials(&self, config: &Path) -> Result<HostCredentials> {
        let mut path = match self {
            Self::Table(credentials) => return Ok(HostCredentials::clone(credentials)),
            Self::Path(_) => self.place(config),
        };
        if path.is_dir() {
            let name = std::env::var(NAME_VARIABLE).unwrap_or_else(|_| HOST.clone());
            let name = name.parse::<MemberName>().map_err(|error| anyhow!("{name:?} cannot name a host: {error}"))?;
            path.push(format!("{name}.toml"));
        }
        // The parser's own words would quote the keys.
        let load = || toml::from_str::<HostFile>(&saved::read(&path)?).map_err(|error| anyhow!("{}", error.message()));
        let help = "it must be a host's file from `sinkwatch fleet init` or `fleet add`";
        Ok(load().with_context(|| format!("cannot join the fleet with {} ({help})", path.display()))?.fleet)
    }
}
