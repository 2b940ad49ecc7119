//! What the operator asks, and is told, about a file's labels.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use sinkwatch_engine::{Evidence, Labels};

use crate::record::Inheritance;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LabelsAction {
    Show,
    Clear,
}

impl LabelsAction {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Show => "show",
            Self::Clear => "clear",
        }
    }
}

/// docs/reference/file-labels.md describes each field.
#[derive(Serialize, Deserialize)]
pub struct FileReport {
    pub path: String,
    pub labels: Labels,
    pub dormant: Labels,
    pub writers: Vec<String>,
    pub chain: Vec<ChainLink>,
    pub truncated: bool,
}

/// A call that a file's labels came through.
#[derive(Serialize, Deserialize)]
pub struct ChainLink {
    pub call: String,
    pub time: Option<jiff::Timestamp>,
    pub agent: String,
    pub session: String,
    pub tool: String,
    pub labels: Labels,
    pub arguments: Option<Map<String, Value>>,
    pub evidence: Vec<Evidence>,
    pub inherited: Vec<Inheritance>,
}
