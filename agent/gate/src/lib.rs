//! Judges tool calls, and keeps what judging takes: sessions, approvals, totals, memories and findings.
//!
//! It knows nothing of the kernel or of sockets. A call passes through [`Gate::open_case`], [`Case::judge`], which can run on
//! any thread, and [`Gate::record`].

pub mod answers;
pub mod approvals;
pub mod approver;
pub mod call;
pub mod case;
pub mod charges;
pub mod definitions;
pub mod findings;
mod gate;
mod history;
pub mod lineage;
pub mod log;
pub mod long_entry;
pub mod lost_text;
pub mod memory;
mod observing;
mod page_file;
pub mod rates;
pub mod refusals;
pub mod ruling;
pub mod sender;
pub mod sessions;

pub use self::gate::{Gate, InForce};

pub type Result<T> = std::result::Result<T, sinkwatch_api::protocol::Failure>;
