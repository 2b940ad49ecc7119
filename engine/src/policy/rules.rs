//! Reads `rules`. A rule becomes a [`FieldRule`] for each tool sink and a [`Clause`] for each kernel sink.

use std::collections::HashMap;

use sinkwatch_common::tables::{Sink, Standing};

use super::clause::{Actors, Clause, Role, RuleInfo, Trigger};
use super::conditions::{self, Approval, Conditions};
use super::destinations::DestinationRule;
use super::lint;
use super::reader::{Fields, Reader};
use super::roster::parse_name;
use super::sinks::{Context, KernelSink, Sinks, ToolSink};
use super::sources::{Source, Sources};
use super::target::Target;
use super::yaml::Node;
use crate::call::ToolCall;
use crate::diagnostic::{Flaw, Position, suggest};
use crate::field::FieldPath;
use crate::glob::{Dialect, Glob};
use crate::lift;
use crate::provenance::EntityKind;
use crate::roles::{FieldRole, ToolRole};
use crate::verdict::{Severity, Verdict};

const RULE_KEYS: [&str; 18] = [
    "rule",
    "sink",
    "allowed_sources",
    "denied_sources",
    "when",
    "older_than",
    "seen",
    "total",
    "finding",
    "except",
    "only",
    "unless",
    "fallback",
    "on_violation",
    "approval",
    "severity",
    "mode",
    "reason",
];
/// Events use these for verdicts that no rule gave.
const RESERVED_NAMES: [&str; 3] = ["kill-switch", "undecidable", "untracked"];
const MAX_NAME_BYTES: usize = 127;

/// A rule on the arguments of a tool call.
#[derive(Clone, Debug)]
pub(crate) struct FieldRule {
    pub rule: RuleInfo,
    pub at: Position,
    pub tools: Vec<Glob>,
    /// If there are any, it is only on those of the tools that have one of these roles.
    pub does: Vec<ToolRole>,
    /// With none, the rule is on all arguments.
    pub fields: Vec<FieldPath>,
    /// If there are any, it is only on those of the arguments that have one of these.
    pub roles: Vec<FieldRole>,
    /// If there are any, the rule is on these things in each value, and not on the value.
    pub inside: Vec<EntityKind>,
    pub sources: Option<Sources>,
    /// It leaves alone the values that another rule [decides](Self::decides_sources).
    pub is_fallback: bool,
    pub conditions: Conditions,
    pub only: Actors,
    pub unless: Actors,
    pub verdict: Verdict,
    pub approval: Option<Approval>,
    pub severity: Option<Severity>,
    pub monitored: bool,
}

impl FieldRule {
    pub(super) fn uses_roles(&self) -> bool {
        let mut sources = self.sources.iter().flat_map(|it| it.allowed.iter().flatten().chain(&it.denied));
        self.is_fallback
            || !(self.does.is_empty() && self.roles.is_empty())
            || sources.any(|source| matches!(source, Source::Record | Source::Delegated | Source::Planted))
    }

    /// Whether it always enforces where its values come from.
    pub fn decides_sources(&self) -> bool {
        let Conditions { when, older_than, seen, total, finding } = &self.conditions;
        let is_plain = when.is_none() && older_than.is_none() && seen.is_none() && total.is_none() && finding.is_none();
        let is_enforced = !self.is_fallback && !self.monitored && self.verdict > Verdict::Alert;
        is_plain && is_enforced && self.picks_fields() && self.sources.as_ref().is_some_and(|it| it.allowed.is_some())
    }

    /// Whether it looks at all in a value that `other` does.
    pub fn sees_as_much_as(&self, other: &Self) -> bool {
        self.inside.is_empty() || (!other.inside.is_empty() && other.inside.iter().all(|it| self.inside.contains(it)))
    }

    pub fn applies(&self, call: &ToolCall) -> bool {
        let is_for_tool = self.tools.is_empty() || self.tools.iter().any(|glob| glob.matches(call.tool));
        is_for_tool && self.only.admits(call) && (self.unless.is_empty() || !self.unless.admits(call))
    }

    pub fn picks_fields(&self) -> bool {
        !(self.fields.is_empty() && self.roles.is_empty())
    }
    /// Whether one value of a call can violate it and another not.
    pub fn is_per_value(&self) -> bool {
        self.sources.is_some() || !self.inside.is_empty() || self.conditions.are_per_value()
    }
}

#[derive(Default)]
pub(super) struct Rules {
    pub fields: Vec<FieldRule>,
    pub clauses: Vec<Clause>,
    pub destinations: Vec<DestinationRule>,
    /// The line on which each name was given.
    pub lines: HashMap<String, usize>,
    pub severities: HashMap<String, Severity>,
    /// Every name under a `lifts`.
    lifted: Vec<Node>,
}

impl Rules {
    pub fn read(reader: &mut Reader, section: Option<&Node>, context: &Context) -> Self {
        let mut rules = Self::default();
        for item in section.map(Node::items).unwrap_or_default() {
            if let Some(rule) = reader.fields(item, &RULE_KEYS) {
                rules.add(reader, &rule, context);
            }
        }
        rules
    }

    fn add(&mut self, reader: &mut Reader, fields: &Fields, context: &Context) {
        let name = reader.required(fields, "rule", "NAME").and_then(|node| self.read_name(reader, node));
        let mut sinks = Sinks::default();
        if let Some(node) = reader.required(fields, "sink", "{connect: \"*\"}") {
            reader.refuse_empty(node);
            node.items().iter().for_each(|item| sinks.add(reader, item, context));
        }
        if let Some(node) = fields.get("except") {
            sinks.read_exceptions(reader, node);
        }
        check_destination(reader, fields, &sinks);
        let sources = context.vocabulary.condition(reader, fields, !sinks.kernel.is_empty());
        let [only, unless] = ["only", "unless"].map(|key| {
            fields.get(key).and_then(|node| read_actors(reader, key, node, &sinks, context)).unwrap_or_default()
        });
        let conditions = Conditions::read(reader, fields, context.vocabulary);
        for (key, node) in conditions::KEYS.iter().filter_map(|key| Some((key, fields.get(key)?))) {
            if !sinks.kernel.is_empty() {
                reader.error(
                    node.at.problem(format!("a kernel sink cannot test `{key}`")).help("it is for `tool` sinks"),
                );
            }
        }
        let per_value = sources.is_some() || conditions.are_per_value();
        let verdict = fields.get("on_violation").map(|node| read_verdict(reader, node, &sinks, per_value));
        let approval = self.read_approval(reader, fields, verdict.unwrap_or(Some(Verdict::Block)));
        let verdict = verdict.flatten().unwrap_or(Verdict::Block);
        let is_fallback = fields.get("fallback").and_then(|node| {
            if sinks.tools.is_empty() {
                reader.error(node.at.problem("`fallback` is for rules on tools").help("remove it"));
            }
            reader.flag(node)
        });
        let is_fallback = is_fallback.unwrap_or(false);
        let severities = Severity::ALL.map(|severity| (severity.as_str(), severity));
        let severity = fields.get("severity").and_then(|node| reader.choice(node, "severity", &severities));
        let monitored = reader.monitors(fields, context.monitoring);
        let reason = fields.get("reason").and_then(|node| reader.one(node, |text| Ok(text.trim().to_owned())));

        let Some(name) = name else { return };
        let rule = RuleInfo::new(name, reason.unwrap_or_else(|| format!("The rule `{name}` does not allow this.")));
        let at = fields.at;
        self.severities.extend(severity.map(|severity| (name.to_owned(), severity)));
        self.destinations.extend(sinks.destinations.first().map(|&concern| DestinationRule {
            rule: rule.clone(),
            at,
            concern,
            except: sinks.destination_excepts,
            only: only.clone(),
            unless: unless.clone(),
            verdict,
            approval: approval.clone(),
            severity,
            monitored,
        }));
        self.fields.extend(sinks.tools.into_iter().map(|ToolSink { tools, does, fields, roles, inside, .. }| {
            FieldRule {
                rule: rule.clone(),
                at,
                tools,
                does,
                fields,
                roles,
                inside,
                sources: sources.clone(),
                is_fallback,
                conditions: conditions.clone(),
                only: only.clone(),
                unless: unless.clone(),
                verdict,
                approval: approval.clone(),
                severity,
                monitored,
            }
        }));
        let Some(action) = verdict.action() else { return };
        self.clauses.extend(sinks.kernel.into_iter().map(|KernelSink { sink, targets, excepts, args }| Clause {
            excepts,
            args,
            trigger: sources.clone().map_or(Trigger::Standing(Standing::Always), Trigger::Sources),
            only: only.clone(),
            unless: unless.clone(),
            action,
            monitored,
            ..Clause::new(rule.clone(), Role::Rule, at, sink, targets)
        }));
    }

    /// `verdict` is None if it is misspelt.
    fn read_approval(&mut self, reader: &mut Reader, fields: &Fields, verdict: Option<Verdict>) -> Option<Approval> {
        let node = fields.get("approval");
        if verdict? != Verdict::Approve {
            reader.error(node?.at.problem("this rule holds no call").help("add `on_violation: approve`"));
            return None;
        }
        let (approval, lifts) = Approval::read(reader, node);
        self.lifted
            .extend(lifts.map(Node::items).unwrap_or_default().iter().filter(|it| it.as_text().is_some()).cloned());
        Some(approval)
    }

    /// Makes the kernel rules that approvals name give way to them.
    pub fn allow_lifting(&self, reader: &mut Reader, clauses: &mut [Clause]) {
        let can_lift = |clause: &Clause| matches!(clause.role, Role::Rule | Role::Effects);
        for (at, name) in self.lifted.iter().filter_map(|node| Some((node.at, node.as_text()?))) {
            let known = || clauses.iter().filter(|clause| can_lift(clause)).map(|clause| clause.rule.name.as_str());
            if known().all(|known| known != name) {
                reader
                    .error(at.problem(format!("`{name}` is not a rule on a kernel sink")).help(suggest(name, known())));
            }
            for clause in clauses.iter_mut().filter(|clause| can_lift(clause) && clause.rule.name == name) {
                clause.ceded.tools.push(lift::lifting(name));
            }
        }
    }

    fn read_name<'n>(&mut self, reader: &mut Reader, node: &'n Node) -> Option<&'n str> {
        reader.one(node, |name| {
            if RESERVED_NAMES.contains(&name) || name.contains(':') {
                let help = format!("names with `:`, and `{}`, are sinkwatch's own", RESERVED_NAMES.join("`, `"));
                Err(Flaw::new(format!("the rule name `{name}` is reserved"), help))
            } else if name.is_empty() || name.len() > MAX_NAME_BYTES || name.contains(char::is_control) {
                Err(Flaw::new("this cannot name a rule", format!("use one line of 1 to {MAX_NAME_BYTES} bytes")))
            } else if let Some(line) = self.lines.insert(name.to_owned(), node.at.line) {
                Err(Flaw::new(format!("duplicate rule name `{name}`"), format!("it is also on line {line}")))
            } else {
                Ok(name)
            }
        })
    }
}

fn check_destination(reader: &mut Reader, rule: &Fields, sinks: &Sinks) {
    if sinks.destinations.is_empty() {
        return;
    }
    if sinks.destinations.len() + sinks.tools.len() + sinks.kernel.len() > 1 {
        reader.error(rule.at.problem("a `destination` must be its rule's only sink").help("write a rule for each"));
    }
    for key in ["allowed_sources", "denied_sources"].into_iter().chain(conditions::KEYS) {
        if let Some(node) = rule.get(key) {
            let problem = node.at.problem(format!("a rule on destinations cannot test `{key}`"));
            reader.error(problem.help("narrow it with `except`, `only` or `unless`"));
        }
    }
}

fn read_actors(reader: &mut Reader, key: &str, node: &Node, sinks: &Sinks, context: &Context) -> Option<Actors> {
    let keys = ["agent", "tool", "program", "script"];
    let fields = reader.fields(node, &keys[..if key == "unless" { 4 } else { 3 }])?;
    if fields.is_empty() && !fields.misspelt {
        reader.error(node.at.problem("this condition is empty").help("give it `agent`, `tool` or `program`"));
    }
    let mut names = |key, section, declared| {
        fields.get(key).map_or_else(Vec::new, |node| {
            lint::names(reader, node, section, declared);
            reader.some(node, parse_name)
        })
    };
    let (agents, tools) = (names("agent", "agents", &context.agents), names("tool", "tools", &context.tools));
    let mut programs = fields.get("program").map_or_else(Vec::new, |node| {
        if !sinks.tools.is_empty() || !sinks.destinations.is_empty() {
            reader.error(node.at.problem("a tool call has no program").help("`program` is for kernel sinks"));
        }
        reader.some(node, |text| Target::parse(text, Sink::Exec))
    });
    if let Some(node) = fields.get("script") {
        if fields.get("program").is_none() {
            reader.error(
                node.at.problem("`script` narrows the `program` of an `unless`").help("name the interpreter there"),
            );
        }
        let scripts = reader.some(node, |text| Glob::parse(text, Dialect::Path));
        let interpreters = programs.iter().filter_map(|it| if let Target::Path(glob) = it { Some(glob) } else { None });
        programs = interpreters
            .flat_map(|it| scripts.iter().map(|script| Target::Script(it.clone(), script.clone())))
            .collect();
    }
    Some(Actors { agents, tools, programs })
}

fn read_verdict(reader: &mut Reader, node: &Node, sinks: &Sinks, conditional: bool) -> Option<Verdict> {
    let choices = [Verdict::Block, Verdict::Alert, Verdict::Strip, Verdict::Approve, Verdict::Kill];
    let verdict = reader.choice(node, "verdict", &choices.map(|verdict| (verdict.as_str(), verdict)))?;
    if verdict.action().is_none() && !sinks.kernel.is_empty() {
        reader
            .error(node.at.problem(format!("a kernel sink cannot `{verdict}`")).help("use `block`, `alert` or `kill`"));
    } else if verdict == Verdict::Strip
        && (!sinks.destinations.is_empty()
            || !conditional && sinks.tools.iter().any(|sink| sink.whole_call && sink.inside.is_empty()))
    {
        reader.error(node.at.problem("there is nothing to strip").help("name a `field`, or use `block`"));
    }
    Some(verdict)
}
