//! Brings the containers that the configuration selects to the daemon.
//!
//! One way is certain: an OCI [`hook`], which enrolls a container before its program starts. The [`runtime`] wrapper and the
//! [`nri`] plugin each add that hook to a container. The [`watcher`] finds those that started without it.
//!
//! All of this runs as whoever runs the containers, and reads what their runtime reads, never what an agent has written.

mod additions;
mod bundle;
mod daemon;
mod engines;
mod error;
pub mod hook;
mod nri;
pub mod runtime;
pub mod watcher;

pub use self::error::Error;
