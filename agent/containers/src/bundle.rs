//! The parts of an OCI bundle's config.json that are of use here.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use sinkwatch_api::protocol::containers::Labels;

use crate::error::{Result, read_json};

pub const CONFIG: &str = "config.json";

pub struct Bundle {
    pub id: String,
    pub folder: PathBuf,
    pub spec: Spec,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Spec {
    pub annotations: Labels,
    pub mounts: Vec<Mount>,
    pub process: Process,
    pub hooks: Option<Hooks>,
    pub linux: Linux,
    root: Root,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Mount {
    pub destination: PathBuf,
    pub source: PathBuf,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Process {
    pub env: Vec<String>,
    pub cwd: PathBuf,
    user: User,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct User {
    uid: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Hooks {
    pub create_runtime: Vec<Hook>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Hook {
    pub args: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Linux {
    uid_mappings: Vec<Mapping>,
    pub seccomp: Option<Seccomp>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Seccomp {
    pub listener_path: String,
}

#[derive(Deserialize)]
struct Mapping {
    #[serde(rename = "containerID")]
    inside: u32,
    #[serde(rename = "hostID")]
    outside: u32,
    size: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Root {
    path: PathBuf,
}

impl Bundle {
    pub fn read(id: &str, folder: &Path) -> Result<Self> {
        Ok(Self { id: id.to_owned(), folder: folder.to_owned(), spec: read_json(&folder.join(CONFIG))? })
    }

    pub fn rootfs(&self) -> PathBuf {
        let path = self.folder.join(&self.spec.root.path);
        path.canonicalize().unwrap_or(path)
    }

    /// By the host's numbers.
    pub fn uid(&self) -> u32 {
        let uid = self.spec.process.user.uid;
        let mapped =
            |it: &Mapping| it.outside.checked_add(uid.checked_sub(it.inside).filter(|offset| *offset < it.size)?);
        self.spec.linux.uid_mappings.iter().find_map(mapped).unwrap_or(uid)
    }
}
