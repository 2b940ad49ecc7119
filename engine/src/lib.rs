//! sinkwatch's decisions, as pure functions: no I/O, no clock, no privileges.
//!
//! A [`Policy`] is used in two ways. [`gate()`] judges a tool call by tracing its arguments through the session's
//! [`Ledger`]. [`compile()`] makes the tables by which the kernel judges what the call then does, and [`evaluate`]
//! reads those tables as the kernel would.

#![forbid(unsafe_code)]

pub mod backtest;
mod breaker;
mod call;
mod compile;
mod condition;
pub mod conversation;
pub mod coreset;
pub mod correlate;
pub mod coverage;
pub mod destinations;
mod diagnostic;
pub mod drafting;
pub mod english;
pub mod evaluate;
mod field;
mod gate;
mod glob;
mod hash;
mod label;
pub mod learn;
pub mod lift;
mod list;
pub mod logged;
pub mod mask;
pub mod memory;
mod pattern;
mod place;
mod policy;
mod provenance;
mod roles;
pub mod secrets;
mod simulator;
pub mod suggestion;
mod totals;
mod verdict;
mod words;

pub use self::breaker::{Breaker, BreakerAction, BreakerScope, Tally};
pub use self::call::{Declared, PathStep, ToolCall};
pub use self::compile::{Compiled, Folders, Host, compile};
pub use self::diagnostic::{Diagnostic, PolicyErrors, near_miss};
pub use self::gate::{Decision, Finding, gate};
pub use self::glob::NamePattern;
pub use self::label::{Label, LabelBits, Labels, UnknownSource};
pub use self::policy::{
    Act, Approval, Case, Expectation, Expiry, PACKS, Pack, Policy, RuleInfo, RuleSummary, SCHEMA, SinkKind, Step,
    duration, instant,
};
pub use self::provenance::{
    Encoding, EntityKind, Entry, Evidence, Forgotten, Form, Issued, Labelling, Ledger, Mention, Moment, Observed,
    Pages, Passage, Reading, Recalled, Yield,
};
pub use self::roles::{ToolRole, by_description};
pub use self::simulator::{Mismatch, Simulator};
pub use self::totals::{Account, Excess, FleetTotal, MAX_FLEET_WINDOW, Spend, Totals};
pub use self::verdict::{Severity, Verdict};
