//! The one shape that rules, effects, labelled files and built-in guards all take on their way to the kernel.

use sinkwatch_common::state::RuleId;
use sinkwatch_common::tables::{Action, Sink, Standing};

use super::sources::Sources;
use super::target::Target;
use crate::call::ToolCall;
use crate::diagnostic::Position;
use crate::glob::Glob;
use crate::hash::stable_hash;
use crate::label::Labels;

/// What an event needs in order to name the rule that decided it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleInfo {
    pub id: RuleId,
    pub name: String,
    pub reason: String,
}

impl RuleInfo {
    pub(crate) fn new(name: impl Into<String>, reason: impl Into<String>) -> Self {
        let (name, reason) = (name.into(), reason.into());
        // Ids outlive the daemon in pinned maps.
        let hash = stable_hash(name.bytes().chain([0]).chain(reason.bytes()));
        Self { id: RuleId(hash.max(1)), name, reason }
    }
}

/// Why a clause exists. Among equally strict clauses the first in this order is named, as it says the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Rule,
    Guard,
    Effects,
    Labelling,
    Logging,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Trigger {
    Standing(Standing),
    Sources(Sources),
}

/// Holds if every list that is not empty has a match.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Actors {
    pub agents: Vec<Glob>,
    pub tools: Vec<Glob>,
    pub programs: Vec<Target>,
}

impl Actors {
    /// For a rule that names no program.
    pub fn admits(&self, call: &ToolCall) -> bool {
        let admits = |globs: &[Glob], name| globs.is_empty() || globs.iter().any(|glob| glob.matches(name));
        admits(&self.agents, call.agent) && admits(&self.tools, call.tool)
    }

    pub fn is_empty(&self) -> bool {
        self.agents.is_empty() && self.tools.is_empty() && self.programs.is_empty()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Argument {
    pub choices: Vec<Glob>,
    /// It counts only as the first word after the program's options.
    pub is_subcommand: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Clause {
    pub rule: RuleInfo,
    pub role: Role,
    pub at: Position,
    pub sink: Sink,
    pub targets: Vec<Target>,
    pub excepts: Vec<Target>,
    /// Each of these must be among the program's arguments.
    pub args: Vec<Argument>,
    pub trigger: Trigger,
    pub only: Actors,
    pub unless: Actors,
    /// Agents, tools and programs that `only` may match, but that a more specific entry speaks for.
    pub ceded: Actors,
    pub action: Action,
    pub monitored: bool,
    pub gives: Labels,
}

impl Clause {
    /// A clause that always blocks `targets`, for anyone.
    pub fn new(rule: RuleInfo, role: Role, at: Position, sink: Sink, targets: Vec<Target>) -> Self {
        Self {
            rule,
            role,
            at,
            sink,
            targets,
            excepts: Vec::new(),
            args: Vec::new(),
            trigger: Trigger::Standing(Standing::Always),
            only: Actors::default(),
            unless: Actors::default(),
            ceded: Actors::default(),
            action: Action::Block,
            monitored: false,
            gives: Labels::new(),
        }
    }

    pub fn names_unix_sockets(&self) -> bool {
        self.sink == Sink::Connect && !self.targets.iter().all(Target::is_network)
    }

    pub fn names_hosts(&self) -> bool {
        self.targets.iter().chain(&self.excepts).any(Target::is_host_name)
    }
}
