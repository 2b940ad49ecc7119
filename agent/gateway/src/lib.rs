//! The gateway: an HTTP server on loopback that gives provenance to an agent whose code cannot be changed.
//!
//! [`server`] admits each request and passes it to one of three parts. [`model`] stands before a model's API, [`mcp`] before a
//! remote MCP server, and [`api`] serves agents that ask for themselves. [`tunnels`] stands before the agent's HTTP proxy.
//! All are clients of the daemon, through [`link`], and all run on one thread.

mod api;
mod callers;
mod conversations;
mod daemon;
mod digest;
mod http;
mod link;
pub mod mcp;
mod model;
mod providers;
mod runtime;
mod server;
pub mod service;
mod settings;
mod sockets;
mod sse;
mod tunnels;
mod upstream;

pub use self::settings::{Error, Proxies, RemoteServer, Settings, TOKEN_VARIABLE};
