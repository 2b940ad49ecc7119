//! The commands that read the log and say what it means, as ordinary clients of the store and the daemon.

pub mod approvals;
mod condensed;
pub mod coverage;
mod cursor;
pub mod diff;
pub mod events;
pub mod explain;
pub mod findings;
pub mod fleet;
pub mod learn;
mod learn_hosts;
pub mod line;
pub mod log_query;
pub mod replay;
pub mod report;
pub mod source;
mod story;
pub mod top;
pub mod transcript;
