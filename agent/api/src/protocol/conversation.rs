//! What `sinkwatch hook` tells the daemon about a conversation, besides the event that it was run for.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConversationRequest {
    pub session: String,
    pub step: ConversationStep,
}

/// The answer to each is a [`Progress`].
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum ConversationStep {
    Status {
        transcript: String,
    },
    /// The host says that it has resumed or forked a conversation, but not which.
    Continued {},
    /// `parent` is the session that it was forked from. `had_turns` is whether its model has spoken in it before.
    Origin {
        parent: Option<String>,
        had_turns: bool,
    },
    /// The command of the open call `key` goes on, as what the host calls `task`.
    Background {
        key: String,
        task: String,
    },
    /// What commands printed after the event for their result, or before it. `tool` labels it if none of them is known;
    /// without that it is then dropped.
    Output {
        text: String,
        of: Commands,
        tool: Option<String>,
    },
    /// The transcript has been searched for such output up to here.
    Searched {
        transcript: String,
        offset: u64,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Commands {
    Tasks(Vec<String>),
    /// All that were started from this time on, and have no result yet.
    UnfinishedSince(Timestamp),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Progress {
    /// For `status`: whether the session's origin is known.
    pub settled: bool,
    /// For `status`: how far the transcript has been searched.
    pub offset: u64,
    /// The session has just been found to have a past that the daemon has not seen.
    pub unseen_past: bool,
}
