//! The messages of the memory guard.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use sinkwatch_engine::memory::scan::Match;
use sinkwatch_engine::memory::{Envelope, Statement, Visibility, Withheld};
use sinkwatch_engine::{Labels, Verdict};

pub const MAX_RECORDS_PER_REQUEST: usize = 1024;
pub const MAX_BYTES_PER_REQUEST: usize = 4 << 20;

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "lowercase", deny_unknown_fields)]
pub enum MemoryRequest {
    Write(Batch<Draft>),
    Recall(Batch<Retrieved>),
    Pack(PackRequest),
    Delete(Batch<Deletion>),
    /// Logs and refuses a deletion that a model asked for and no person approved.
    Decline(Batch<Deletion>),
    Rule {},

    List(Selection),
    Show {
        record: String,
    },
    Promote {
        record: String,
        clear: Labels,
    },
    /// Without `confirm` the answer is a preview.
    Forget {
        record: String,
        confirm: Option<String>,
    },
}

impl MemoryRequest {
    /// The session and the call in which an agent asks. None for the rest, which people ask.
    pub fn origin(&self) -> Option<(&str, Option<&str>)> {
        match self {
            Self::Write(Batch { session, call, .. })
            | Self::Recall(Batch { session, call, .. })
            | Self::Pack(PackRequest { session, call, .. })
            | Self::Delete(Batch { session, call, .. })
            | Self::Decline(Batch { session, call, .. }) => Some((session, call.as_deref())),
            _ => None,
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Batch<T> {
    pub session: String,
    pub store: Option<String>,
    pub call: Option<String>,
    pub records: Vec<T>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PackRequest {
    pub session: String,
    pub store: Option<String>,
    pub call: Option<String>,
    pub records: Vec<Retrieved>,
    pub query: Option<String>,
    pub limit: Option<usize>,
    /// In seconds.
    pub stale_after: Option<f64>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draft {
    pub text: String,
    pub key: Option<String>,
    pub kind: Option<Statement>,
    pub visibility: Option<Visibility>,
    pub source: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Retrieved {
    pub text: String,
    pub key: Option<String>,
    pub score: Option<f64>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deletion {
    pub text: Option<String>,
    pub key: Option<String>,
}

/// A text as it should be stored or shown.
#[derive(Clone, Serialize)]
pub struct Guarded {
    /// Its place in the request.
    pub index: usize,
    pub text: String,
    pub envelope: Envelope,
    pub removed: Vec<Match>,
}

#[derive(Serialize)]
pub struct Dropped {
    pub index: usize,
    pub reason: Withheld,
}

#[derive(Default, Serialize)]
pub struct Recollection {
    pub records: Vec<Guarded>,
    pub dropped: Vec<Dropped>,
}

#[derive(Serialize)]
pub struct Pack {
    pub pack: String,
    pub text: String,
    #[serde(flatten)]
    pub recollection: Recollection,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Selection {
    pub store: Option<String>,
    pub key: Option<String>,
    pub digest: Option<String>,
    /// The `next` of the page before.
    pub after: Option<i64>,
}

#[derive(Serialize, Deserialize)]
pub struct Page {
    pub records: Vec<Envelope>,
    pub next: Option<i64>,
}

/// A pack or a call that a record got into.
#[derive(Serialize, Deserialize)]
pub struct Reach {
    pub id: String,
    pub time: Timestamp,
    pub agent: Option<String>,
    pub session: Option<String>,
    pub tool: Option<String>,
    pub verdict: Verdict,
}

#[derive(Serialize, Deserialize)]
pub struct Dossier {
    #[serde(flatten)]
    pub envelope: Envelope,
    pub packs: Vec<Reach>,
    pub calls: Vec<Reach>,
    /// In a preview, the id that confirms it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confirm: Option<String>,
}

pub fn digest(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}
