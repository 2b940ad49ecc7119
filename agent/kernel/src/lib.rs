//! The probes from outside: loading them, their maps, the seccomp supervisor, and stopping processes.

pub mod btf;
mod btrfs;
pub mod compat;
pub mod control;
mod error;
pub mod file_maps;
pub mod fill;
pub mod gateway_maps;
pub mod generation;
pub mod maps;
pub mod objects;
pub mod origins;
pub mod pins;
pub mod probes;
pub mod requirements;
pub mod stopping;
pub mod sweep;
pub mod sys;
mod terminal;
mod verifier;
pub mod volumes;

pub use self::error::{Error, Result};
