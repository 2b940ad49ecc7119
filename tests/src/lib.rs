//! The harness for tests that run the real `sinkwatch` binary against a real kernel.
//!
//! A test sets a [`Scene`] with a policy, starts an [`Agent`] in it, and has that [`Actor`] and its children make
//! system calls. Then it looks at the effect, on a file or a [`Server`], and at the [`Events`].
//!
//! The tests need root, and read these variables, which `cargo xtask test` sets:
//!
//! | Variable | Meaning |
//! |---|---|
//! | `SINKWATCH_BIN`, `SINKWATCH_ACTOR` | The binary under test, and this package's `sinkwatch-actor` |
//! | `SINKWATCH_TEST_TIER` | If set, the tier that the daemon must pick |
//! | `SINKWATCH_TEST_GUEST` | Set in an emulated guest, where everything takes twenty times as long |

pub mod actor;
pub mod cap;
mod cgroup;
mod command;
mod events;
pub mod host;
mod instance;
pub mod janitor;
pub mod meter;
mod network;
mod resolver;
mod scene;
mod server;
mod snapshot;
mod sys;
mod wait;

pub use actor::{Actor, Arg, Call, DIED, Failure, OUTSIDE, Outcome, REFUSED, Syscall, Tool, UNKNOWN};
pub use cgroup::Cgroup;
pub use command::{Finish, Finished, Running};
pub use events::{Events, fits};
pub use host::User;
pub use instance::{Instance, Metrics, Tier};
pub use network::Network;
pub use resolver::Resolver;
pub use scene::{Agent, Scene};
pub use server::{Endpoint, Server};
pub use snapshot::Snapshot;
pub use sys::Process;
pub use sys::wait_for_input;
pub use wait::{patience, wait_for, wait_until};
