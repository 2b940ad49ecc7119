//! What can go wrong in a fleet.

use std::io;
use std::path::PathBuf;

use sinkwatch_api::fleet::{MemberName, Refusal};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: String },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{} exists already; choose another folder or name, or use `sinkwatch fleet add`", .0.display())]
    Exists(PathBuf),
    #[error("the name `{0}` is taken; choose another, or revoke it first")]
    Taken(MemberName),
    #[error("the fleet has no `{0}`; `sinkwatch status --fleet` lists its members")]
    NoMember(MemberName),
    #[error(
        "cannot connect to the fleet at {servers}: {cause}; check that nats-server runs there, with a certificate that this fleet trusts, and has loaded this member"
    )]
    Connect { servers: String, cause: String },
    #[error(
        "the fleet's servers do not answer; most of them must be running and able to reach each other, and a new fleet's first command needs all of them"
    )]
    Unavailable,
    #[error(
        "the fleet has no stream {0} yet; any command of an operator's makes it, such as `sinkwatch status --fleet`"
    )]
    NoStream(&'static str),
    /// Somebody else wrote first.
    #[error("others keep changing the same thing in the fleet; try again")]
    Conflict,
    #[error("the fleet's server refuses a request on {stream}: {description}; see its log")]
    Server { stream: &'static str, description: String },
    #[error("{0} is not as this fleet's members wrote it; check who can reach the servers")]
    Corrupt(&'static str),
    #[error("{what} is larger than the fleet's limit of {} KiB; {help}", limit >> 10)]
    TooLarge { what: &'static str, limit: usize, help: &'static str },
    #[error("the fleet does not have the policy {0}; push it again")]
    NoPolicy(String),
    #[error(
        "these servers cannot keep {0} copies; give more with --server, or --existing if one address stands for a cluster"
    )]
    TooFewServers(usize),
    #[error(
        "the servers know of no pushed policy, so there is nothing to roll back; if they have lost data, run `sinkwatch fleet sync`"
    )]
    NothingToRollBack,
    #[error("cannot make a key or a certificate: {0}")]
    Keys(String),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    /// Whether it can pass by itself, as when the servers elect a leader.
    pub(crate) fn may_pass(&self) -> bool {
        matches!(self, Self::Unavailable | Self::Conflict)
    }
}
