//! Judges a log again under a candidate policy. docs/guides/tuning.md says what the log cannot tell.
//!
//! History stays as it was: a call that ran is in its session's ledger, whatever the candidate says of it. What
//! changes is how each text is labelled, and with that each later call.

mod acts;
mod calls;
mod unseen;

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use sinkwatch_common::matcher::Move;

pub use self::calls::Session;
pub use self::unseen::unseen;
use crate::compile::{Compiled, Host, compile};
use crate::diagnostic::PolicyErrors;
use crate::label::LabelBits;
use crate::logged::Outcome;
use crate::policy::Policy;
use crate::totals::Totals;

/// A policy with its tables.
pub struct Fitted {
    pub policy: Policy,
    compiled: Compiled,
    bits: LabelBits,
}

impl Fitted {
    pub fn new(policy: Policy, host: &Host) -> Result<Self, PolicyErrors> {
        let mut bits = LabelBits::default();
        Ok(Self { compiled: compile(&policy, &mut bits, host)?, policy, bits })
    }
}

#[derive(Clone, Copy)]
pub struct Policies<'a> {
    /// The one that was in force at the event.
    pub then: &'a Fitted,
    pub candidate: &'a Fitted,
}

/// Why the log cannot say what the candidate would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Gap {
    Truncated,
    Masked,
    Removed,
    Findings,
    Inferred,
    Switch,
    Unclear,
    Unexplained,
    NoPolicy,
    Lost,
}

impl Gap {
    pub const fn explanation(self) -> &'static str {
        match self {
            Self::Truncated => "arguments that it depends on were too long to log",
            Self::Masked => "arguments that it depends on are masked",
            Self::Removed => "retention has removed its call, or its session's text",
            Self::Findings => "it depends on cross-session findings",
            Self::Inferred => "it was the work of one of several calls",
            Self::Switch => "the kill switch or a full table decided it, and no rule",
            Self::Unclear => "it depends on something that the event does not record",
            Self::Unexplained => "the policy of that time does not give the logged verdict either",
            Self::NoPolicy => "the policy of that time was not kept, or no longer loads",
            Self::Lost => "the kernel had no room to report it",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Retried {
    Same,
    Changed { from: Outcome, to: Outcome },
    Unknown(Gap),
}

impl Retried {
    fn of(from: &Outcome, to: Outcome) -> Self {
        if from.is_like(&to) { Self::Same } else { Self::Changed { from: from.clone(), to } }
    }
}

/// What sessions share.
#[derive(Default)]
pub struct Backtest {
    totals: Totals,
    /// Agents whose totals lack an amount.
    uncounted: HashSet<String>,
    /// What was lately made at a path, since the event of a rename does not say what moves.
    made: HashMap<String, Move>,
}

fn is_switch(outcome: &Outcome) -> bool {
    matches!(outcome.rule.as_deref(), Some("kill-switch" | "untracked" | "persist:full"))
}
