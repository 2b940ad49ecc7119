//! The host service, as two processes: a small privileged one (see `sinkwatch_root`), and the worker that is made here.
//!
//! [`service`] starts the worker and runs its event loop. A request comes in through [`server`], and [`requests`] routes
//! it. A tool call then takes the way in [`call`], and what its processes do is logged by [`events`].

mod agent_metrics;
mod agents;
mod ancestry;
mod auditor;
mod call;
mod calls;
mod clock;
mod config;
mod context;
mod daemon;
pub mod detach;
mod enroll_entries;
mod events;
mod exporter;
mod fair_queue;
mod file_labels;
mod fleet;
mod gateways;
mod grant_maps;
mod hooks;
mod http;
mod log_queries;
mod long_entries;
mod membership;
mod metrics;
mod options;
mod policy;
mod readiness;
mod reading;
mod registry;
mod reload;
mod requests;
mod rules;
mod secrets;
mod sender;
mod server;
mod service;
mod startup;
mod state;
mod status;
pub mod switch;
mod text_usage;
mod threads;
mod usage;

pub use self::hooks::mark;
pub use self::options::Options;
pub use self::service::run;
