//! What the daemon hands to an export, which knows the outside protocol.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;

use crate::protocol::HeldCall;
use crate::record::{CallRecord, EndedCall, Record};

pub type Error = Box<dyn std::error::Error + Send + Sync>;
/// Tells somebody of a held call. It may block.
pub type Notifier = Box<dyn Fn(&HeldCall) -> Result<(), Error> + Send>;
/// Sends a batch, and returns how many spans that made and what the receiver said. It may block.
pub type SpanSender = Box<dyn Fn(&Batch) -> Result<(u64, Answer), Error> + Send>;

/// How to set up each export. These read key files, so they are called before the daemon gives up root.
#[derive(Clone, Copy)]
pub struct Exports {
    pub otlp: fn(&OtlpConfig) -> Result<SpanSender, Error>,
    pub webhook: fn(&str) -> Result<Notifier, Error>,
}

/// The `[otlp]` table of the daemon's configuration.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OtlpConfig {
    pub url: String,
    pub headers_file: Option<PathBuf>,
    #[serde(default)]
    pub arguments: bool,
    #[serde(default = "default_timeout")]
    pub timeout_seconds: NonZeroU32,
}

fn default_timeout() -> NonZeroU32 {
    const { NonZeroU32::new(10).unwrap() }
}

pub struct Batch {
    pub events: Vec<Record>,
    /// Each with what it came to after its verdict.
    pub calls: Vec<(EndedCall, Option<CallRecord>)>,
}

pub enum Answer {
    /// All but so many spans.
    Taken {
        rejected: u64,
    },
    /// It will never take these.
    Invalid,
    TooLarge,
    /// Any other status. It may pass, as an outage does, or a wrong key once it is mended.
    Later {
        status: u16,
        after: Option<Duration>,
    },
}
