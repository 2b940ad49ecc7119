//! What the correlator reports, and the chain of evidence behind it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::mask::Secrets;
use crate::policy::Operation;
use crate::provenance::Moment;

const EXCERPT_BYTES: usize = 160;

/// A place in the kill chain, earliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Delivery,
    Persistence,
    Collection,
    Staging,
    Recall,
    Evasion,
    Execution,
    Exfiltration,
}

impl Stage {
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Delivery => "delivery",
            Self::Persistence => "persistence",
            Self::Collection => "collection",
            Self::Staging => "staging",
            Self::Recall => "recall",
            Self::Evasion => "evasion",
            Self::Execution => "execution",
            Self::Exfiltration => "exfiltration",
        }
    }
}

/// Whose step the correlator is being shown, and when.
#[derive(Clone, Copy, Debug)]
pub struct EventContext<'a> {
    pub user: u32,
    pub agent: &'a str,
    pub session: Option<&'a str>,
    pub call: Option<&'a str>,
    pub tool: Option<&'a str>,
    /// Its id in the log.
    pub event: Option<i64>,
    pub now: Moment,
}

impl EventContext<'_> {
    /// Links are stored and logged, so `matched` must be a name or a stranger's words, and never sensitive text.
    pub(super) fn link(&self, stage: Stage, what: impl Into<String>, matched: &str) -> Link {
        let (mut matched, mut secrets) = (excerpt(matched, 8 * EXCERPT_BYTES).to_owned(), Secrets::default());
        secrets.find_in(&matched);
        secrets.mask(&mut matched);
        Link {
            stage,
            time: self.now.as_secs(),
            host: None,
            agent: self.agent.to_owned(),
            session: self.session.map(str::to_owned),
            call: self.call.map(str::to_owned),
            tool: self.tool.map(str::to_owned),
            event: self.event,
            what: what.into(),
            matched: excerpt(&matched, EXCERPT_BYTES).to_owned(),
        }
    }
}

pub(super) fn excerpt(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// One step of an attack. docs/guides/detection.md describes each field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    pub stage: Stage,
    pub time: u64,
    /// Set if the step was taken on another host of the fleet.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
    pub agent: String,
    pub session: Option<String>,
    pub call: Option<String>,
    pub tool: Option<String>,
    pub event: Option<i64>,
    pub what: String,
    pub matched: String,
}

/// Adds a link. A full chain keeps its start and its end.
pub(super) fn lengthen(chain: &mut Vec<Link>, link: Link, most: usize) {
    if !chain.contains(&link) {
        if chain.len() >= most {
            chain.remove(most / 2);
        }
        chain.push(link);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub id: u64,
    pub operation: Operation,
    /// The furthest that was reached or tried.
    pub stage: Stage,
    pub agent: String,
    pub uid: u32,
    /// It holds no text that an agent chose.
    pub summary: String,
    pub chain: Vec<Link>,
    /// Further steps with the same subject join this finding.
    pub(super) subject: u64,
    #[serde(rename = "clues")]
    pub(super) indicators: BTreeSet<u64>,
}

/// A finding that has no id yet. Its stage is that of its last link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct PendingFinding {
    pub operation: Operation,
    pub subject: u64,
    pub summary: String,
    pub chain: Vec<Link>,
    pub indicators: Vec<u64>,
}
