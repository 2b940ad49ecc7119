//! A person's file, such as operator.toml.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sinkwatch_api::fleet::{Access, Key, MemberName, Signed};
use sinkwatch_host::saved;

use crate::error::{Error, Result};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PersonCredentials {
    pub name: MemberName,
    pub signing_key: Key,
    /// The public key that signs the roster.
    pub authority: Key,
    /// Each host's `report_key` is derived from it.
    pub reports_key: Key,
    /// The size that the stream of events is made with.
    pub event_bytes: u64,
    pub nats: Access,
    /// The hosts and the roster when this file was written. The fleet may have later ones.
    pub members: Signed,
}

/// The error quotes nothing from the file, which holds keys.
pub(crate) fn read_toml<T: DeserializeOwned>(path: &Path, what: &str) -> Result<T> {
    let failed = |cause| Error::Read { path: path.to_owned(), cause };
    let text = saved::read(path).map_err(|error| failed(error.to_string()))?;
    toml::from_str(&text).map_err(|error| failed(format!("{}; give {what}", error.message())))
}

impl PersonCredentials {
    pub fn load(path: &Path) -> Result<Self> {
        read_toml(path, "a person's file from `sinkwatch fleet init` or `fleet add`, such as operator.toml")
    }
}
