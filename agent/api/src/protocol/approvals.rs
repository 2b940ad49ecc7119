//! What approvers are told of held calls.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use sinkwatch_engine::destinations::Question;
use sinkwatch_engine::{Evidence, Excess, Labels, Severity};

#[derive(Serialize, Deserialize)]
pub struct HeldCall {
    pub call: String,
    /// In a fleet: where it waits, and what tells this wait from any other of the same call.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hold: Option<String>,
    pub agent: String,
    pub session: String,
    pub tool: String,
    pub arguments: Map<String, Value>,
    pub labels: Labels,
    /// In seconds.
    pub expires_in: u64,
    pub needs: Vec<Requirement>,
}

/// What one rule asks before a held call may run.
#[derive(Serialize, Deserialize)]
pub struct Requirement {
    pub rule: String,
    pub reason: String,
    pub severity: Option<Severity>,
    pub field: String,
    pub evidence: Vec<Evidence>,
    pub group: Option<String>,
    pub count: u32,
    pub approved_by: Vec<u32>,
    /// The people of the fleet who have approved.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub approvers: Vec<String>,
    pub lifts: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub destinations: Vec<Question>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total: Option<Excess>,
}

/// Where a held call stands after someone has approved or denied it.
#[derive(Serialize, Deserialize)]
pub struct Standing {
    pub call: String,
    pub approved: bool,
    pub still_needed: usize,
}
