//! The daemon's privileged process, and the way to it.
//!
//! `sinkwatch daemon` is two processes. This one stays root, and starts a *worker* that gives up every privilege and
//! does all the rest. It takes the few [requests](protocol::Request) that the worker cannot do without, and checks each.
//! It never sees an agent's text, and this crate cannot even call the code that reads it.

mod agents;
mod channel;
mod children;
mod client;
mod error;
mod keeper;
mod looking;
mod protocol;
mod server;
mod supervisor;
mod watcher;

pub use self::client::{Child, Root};
pub use self::error::Error;
pub use self::protocol::{Program, Readiness};
pub use self::server::Settings;
pub use self::supervisor::supervise;
pub use self::watcher::watch_containers;
