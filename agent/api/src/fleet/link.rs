//! What the daemon's worker and its *link* say to each other, as lines of JSON. The link is the process that talks NATS.
//!
//! The worker's first line is the host's [`HostCredentials`](super::HostCredentials).

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use sinkwatch_engine::Spend;
use sinkwatch_engine::correlate::Indicator;

use super::credentials::MemberName;
use super::message::Reply;

pub const MAX_LINE: u64 = 8 << 20;
/// The most that the worker has the link send at once.
pub const MAX_PAYLOAD: usize = 700 << 10;
/// A call is refused or held if its fleet's totals take longer than this.
pub const RESERVE_WITHIN: Duration = Duration::from_secs(3);

#[derive(Serialize, Deserialize)]
pub enum ToLink {
    /// It is answered by a [`FromLink::Done`] with the same number.
    Job(u64, Job),
    Reply {
        to: String,
        reply: Reply,
    },
    /// Counts an amount whatever the limit. This and the next are tried until they succeed.
    Charge(Spend),
    Refund(Spend),
}

#[derive(Serialize, Deserialize)]
pub enum Job {
    /// The text of the policy with this digest.
    FetchPolicy(String),
    /// Counts an amount unless that would pass the limit.
    Reserve { spend: Spend, limit: f64 },
    /// A batch with the same `id` is stored only once.
    Store { stream: Stream, id: Option<String>, payload: Box<RawValue> },
    /// The next that were shared after this place in the stream. It waits until there are some.
    FetchFingerprints { after: u64 },
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stream {
    /// A list of records.
    Events,
    Checkpoints,
    Heartbeats,
    /// A list of [`Fingerprints`].
    Fingerprints,
}

/// What the correlator keeps of a text that one of a user's agents has stored.
#[derive(Serialize, Deserialize)]
pub struct Fingerprints {
    pub uid: u32,
    pub indicator: Indicator,
}

#[derive(Serialize, Deserialize)]
pub enum Done {
    Policy(String),
    /// What the total stood at before, and whether the amount was counted.
    Reserved {
        used: f64,
        taken: bool,
    },
    Stored,
    Fingerprints {
        until: u64,
        found: Vec<(MemberName, Fingerprints)>,
    },
}

#[derive(Serialize, Deserialize)]
pub enum FromLink {
    Done(u64, Result<Done, String>),
    /// A [`Signed`](super::Signed) message that nobody has checked, and where a reply goes.
    Message {
        text: String,
        reply_to: Option<String>,
    },
    /// The stored orders have been passed on, or cannot be had for now.
    CaughtUp,
    Connected,
    Disconnected(String),
    Dropped(Dropped),
    /// A machine that calls itself this is running with the same credentials.
    Twin(String),
}

/// Why a message from the fleet had no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dropped {
    Malformed,
    Oversized,
    Unauthorized,
    Replayed,
}

impl Dropped {
    pub const ALL: [Self; 4] = [Self::Malformed, Self::Oversized, Self::Unauthorized, Self::Replayed];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Malformed => "malformed",
            Self::Oversized => "oversized",
            Self::Unauthorized => "unauthorized",
            Self::Replayed => "replayed",
        }
    }
}
