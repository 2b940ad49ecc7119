//! Makes the log tamper-evident: its records form a hash [`chain`], of which [`checkpoint`]s are signed.
//!
//! docs/reference/audit.md has the formats, and what this does and does not prove.

pub mod chain;
pub mod checkpoint;
mod kept;
pub mod retention;
pub mod verify;
