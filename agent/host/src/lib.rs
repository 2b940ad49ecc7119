//! This machine as any process sees it: where an instance keeps its files, and the mounts, cgroups and processes.

pub mod background;
pub mod cgroup;
mod error;
pub mod files;
pub mod home;
pub mod identity;
pub mod inside;
pub mod mounts;
pub mod paths;
pub mod process;
pub mod saved;
pub mod signals;
pub mod tier;

pub use self::error::{Error, Result};
