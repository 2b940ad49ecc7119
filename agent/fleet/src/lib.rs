//! Joins hosts into a fleet, over NATS JetStream.
//!
//! [`setup`] writes the files of a fleet, [`link`] is a host's end, and [`console`] is a person's. What they say to each
//! other, and who may say it, is in `sinkwatch_api::fleet`.

mod connection;
pub mod console;
mod error;
mod jetstream;
mod keys;
pub mod link;
pub mod metrics;
pub mod setup;
mod streams;
mod subjects;

pub use self::connection::Connection;
pub use self::error::{Error, Result};
