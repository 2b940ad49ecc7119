//! What hosts and people say to each other in a fleet. `sinkwatch_fleet` carries it.
//!
//! The daemon's worker checks every signature itself, so neither a server nor the process that talks to it is trusted.

mod credentials;
mod inbox;
mod lineage;
pub mod link;
mod message;
mod orders;
mod signed;

pub use self::credentials::{Access, HostCredentials, Key, MemberName};
pub use self::inbox::{Age, Inbox};
pub use self::message::{Applied, HostFinding, Message, Reply, describe_twin};
pub use self::orders::{Canary, MAX_POLICY_BYTES, Orders, Rollout, policy_digest};
pub use self::signed::{AUTHORITY, Person, Refusal, Role, Roster, Signed, SignedRoster, Signer, Trust};
pub use crate::protocol::Health;
