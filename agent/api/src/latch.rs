//! Latches: the standing orders that the kill switch leaves behind.

use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::record::Cause;

pub const RULE: &str = "kill-switch";
/// The `declared_in` of a fleet's latch. That of a latch file is an absolute path.
pub const FLEET: &str = "fleet";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Resume,
    Freeze,
    Kill,
}

impl Action {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Resume => "resume",
            Self::Freeze => "freeze",
            Self::Kill => "kill",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    Call,
    Session,
    Tool,
    Agent,
    All,
    /// One latch, by its id. Only for resuming.
    Latch,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selector {
    pub scope: Scope,
    /// None for `All`.
    pub target: Option<String>,
    /// Narrows it to one agent, as the automatic kill switch does: two agents may use the same session id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within_agent: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    pub action: Action,
    pub selector: Selector,
    pub reason: Option<String>,
    pub dry_run: bool,
}

/// The names that a call can be selected by.
pub struct CallNames<'a> {
    pub id: &'a str,
    pub agent: &'a str,
    pub session: &'a str,
    pub tool: &'a str,
}

impl Selector {
    fn names(&self, name: &str) -> bool {
        self.target.as_deref() == Some(name)
    }

    pub fn selects_agent(&self, agent: &str) -> bool {
        self.scope == Scope::All || (self.scope == Scope::Agent && self.names(agent))
    }

    pub fn selects_call(&self, call: &CallNames) -> bool {
        self.within_agent.as_deref().is_none_or(|agent| agent == call.agent)
            && match self.scope {
                Scope::Call => self.names(call.id),
                Scope::Session => self.names(call.session),
                Scope::Tool => self.names(call.tool),
                Scope::Agent | Scope::All | Scope::Latch => self.selects_agent(call.agent),
            }
    }

    /// Whether resuming this lifts `latch`.
    pub fn lifts(&self, latch: &Latch) -> bool {
        match self.scope {
            Scope::All => true,
            Scope::Latch => self.names(&latch.id.to_string()),
            scope => scope == latch.selector.scope && self.target == latch.selector.target,
        }
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let scope = match self.scope {
            Scope::Call => "call",
            Scope::Session => "session",
            Scope::Tool => "tool",
            Scope::Agent => "agent",
            Scope::Latch => "latch",
            Scope::All => return f.write_str("everything"),
        };
        write!(f, "{scope} {}", self.target.as_deref().unwrap_or_default())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Latch {
    pub id: i64,
    pub action: Action,
    #[serde(flatten)]
    pub selector: Selector,
    pub reason: Option<String>,
    pub time: Timestamp,
    /// The file that it comes from, or `fleet`. Only that can lift it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub declared_in: Option<String>,
    /// The person of the fleet who has set it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub operator: Option<String>,
}

impl Latch {
    pub fn is_the_fleets(&self) -> bool {
        self.declared_in.as_deref() == Some(FLEET)
    }

    /// What a host calls it. Its id there is not the fleet's, where that id may be another latch's.
    pub fn name(&self) -> String {
        if self.is_the_fleets() { "of the fleet".into() } else { self.id.to_string() }
    }

    /// What a refused call is told.
    pub fn cause(&self) -> Cause {
        let state = if self.action == Action::Kill { "killed" } else { "frozen" };
        let reason = self.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
        let until = match &self.declared_in {
            Some(_) if self.is_the_fleets() => "`sinkwatch resume --fleet`",
            Some(_) => "it is taken out of the latch file",
            None => "`sinkwatch resume`",
        };
        (RULE.into(), format!("{} is {state} until {until} (latch {}){reason}", self.selector, self.name()))
    }
}

/// The strictest of the latches that `holds` picks.
pub fn strictest(latches: &[Latch], holds: impl Fn(&Selector) -> bool) -> Option<&Latch> {
    latches.iter().filter(|latch| holds(&latch.selector)).max_by_key(|latch| latch.action)
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub action: Action,
    pub dry_run: bool,
    /// Those set, or for `resume` those lifted.
    pub latches: Vec<Latch>,
    /// Those that `resume` selects but may not lift, as a file declares them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kept: Vec<Latch>,
    pub agents: Vec<String>,
    pub calls: Vec<String>,
    pub processes: usize,
    /// False if some process had not yet died or stopped when we gave up waiting.
    pub complete: bool,
}
