//! What can become of a tool call or an operation.

use std::fmt;

use serde::{Deserialize, Serialize};
use sinkwatch_common::tables::Action;

/// Ordered mildest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Allow,
    Alert,
    Strip,
    Approve,
    Block,
    Kill,
}

impl Verdict {
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Alert => "alert",
            Self::Strip => "strip",
            Self::Approve => "approve",
            Self::Block => "block",
            Self::Kill => "kill",
        }
    }

    /// None if the kernel cannot do this.
    pub(crate) const fn action(self) -> Option<Action> {
        match self {
            Self::Allow => Some(Action::Allow),
            Self::Alert => Some(Action::Alert),
            Self::Strip | Self::Approve => None,
            Self::Block => Some(Action::Block),
            Self::Kill => Some(Action::Kill),
        }
    }
}

impl From<Action> for Verdict {
    fn from(action: Action) -> Self {
        match action {
            Action::Allow => Self::Allow,
            Action::Alert => Self::Alert,
            Action::Block => Self::Block,
            Action::Kill => Self::Kill,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// How much a violation matters to those who read the log. It does not change the verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Low,
    Medium,
    High,
    Critical,
}

impl Severity {
    pub(crate) const ALL: [Self; 4] = [Self::Low, Self::Medium, Self::High, Self::Critical];

    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
            Self::Critical => "critical",
        }
    }
}

/// A kind of attack across sessions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Operation {
    Accumulate,
    Compose,
    Launder,
    InjectOnReader,
}

pub type Operations = std::collections::BTreeSet<Operation>;

impl Operation {
    pub const ALL: [Self; 4] = [Self::Accumulate, Self::Compose, Self::Launder, Self::InjectOnReader];

    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Accumulate => "accumulate",
            Self::Compose => "compose",
            Self::Launder => "launder",
            Self::InjectOnReader => "inject-on-reader",
        }
    }
}
