//! Reads `rules`. A rule becomes a [`FieldRule`] for each tool sink and a [`Clause`] for each kernel sink.

use std::collections::HashMap;

use sinkwatch_common::tables::{Sink, Standing};

use super::clause::{Actors, Clause, Role, RuleInfo, Trigger};
use super::lint;
use super::reader::{Fields, Reader};
use super::roster::parse_name;
use super::sources::{Sources, Vocabulary};
use super::target::{SINKS, Target};
use super::yaml::Node;
use crate::diagnostic::{Flaw, Position};
use crate::glob::{Dialect, Glob};
use crate::verdict::Verdict;

const RULE_KEYS: [&str; 10] =
    ["rule", "sink", "allowed_sources", "denied_sources", "except", "only", "unless", "on_violation", "mode", "reason"];
const SINK_KEYS: [&str; 7] = ["tool", "field", "exec", "args", "connect", "read", "write"];
/// Events use these for verdicts that no rule gave.
const RESERVED_NAMES: [&str; 3] = ["kill-switch", "undecidable", "untracked"];
const MAX_NAME_BYTES: usize = 127;
/// A clause and its argument bits share one 64-bit word.
const MAX_ARGS: usize = 63;

/// A rule on the arguments of a tool call.
#[derive(Clone, Debug)]
pub(crate) struct FieldRule {
    pub rule: RuleInfo,
    pub at: Position,
    pub tools: Vec<Glob>,
    /// Each is a path of keys. With none, the rule is on all arguments.
    pub fields: Vec<Vec<Glob>>,
    pub sources: Option<Sources>,
    pub only: Actors,
    pub unless: Actors,
    pub verdict: Verdict,
    pub monitored: bool,
}

/// What the rest of the policy tells a rule.
pub(super) struct Context<'a> {
    pub vocabulary: &'a Vocabulary,
    pub tools: Vec<&'a Glob>,
    pub agents: Vec<&'a Glob>,
    pub monitoring: bool,
}

#[derive(Default)]
pub(super) struct Rules {
    pub fields: Vec<FieldRule>,
    pub clauses: Vec<Clause>,
    /// The line on which each name was given.
    pub lines: HashMap<String, usize>,
}

#[derive(Default)]
struct Sinks {
    tools: Vec<ToolSink>,
    kernel: Vec<KernelSink>,
}

struct ToolSink {
    tools: Vec<Glob>,
    fields: Vec<Vec<Glob>>,
    whole_call: bool,
}

struct KernelSink {
    sink: Sink,
    targets: Vec<Target>,
    excepts: Vec<Target>,
    args: Vec<Vec<Glob>>,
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
        let sources = context.vocabulary.condition(reader, fields, !sinks.kernel.is_empty());
        let [only, unless] = ["only", "unless"]
            .map(|key| fields.get(key).and_then(|node| read_actors(reader, node, &sinks, context)).unwrap_or_default());
        let verdict = fields.get("on_violation").and_then(|node| read_verdict(reader, node, &sinks, sources.is_some()));
        let verdict = verdict.unwrap_or(Verdict::Block);
        let monitored = reader.monitors(fields, context.monitoring);
        let reason = fields.get("reason").and_then(|node| reader.one(node, |text| Ok(text.trim().to_owned())));

        let Some(name) = name else { return };
        let rule = RuleInfo::new(name, reason.unwrap_or_else(|| format!("The rule `{name}` does not allow this.")));
        let at = fields.at;
        self.fields.extend(sinks.tools.into_iter().map(|ToolSink { tools, fields, .. }| FieldRule {
            rule: rule.clone(),
            at,
            tools,
            fields,
            sources: sources.clone(),
            only: only.clone(),
            unless: unless.clone(),
            verdict,
            monitored,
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

impl Sinks {
    fn add(&mut self, reader: &mut Reader, node: &Node, context: &Context) {
        let Some(fields) = reader.fields(node, &SINK_KEYS) else { return };
        if fields.is_empty() && !fields.misspelt {
            let help = "give it `tool`, `exec`, `connect`, `read` or `write`";
            reader.error(node.at.problem("this sink names nothing").help(help));
        }
        for (key, owner, example) in [("field", "tool", "\"*\""), ("args", "exec", "\"**\"")] {
            if fields.get(key).is_some() {
                reader.required(&fields, owner, example);
            }
        }
        if let Some(tools) = fields.get("tool") {
            lint::names(reader, tools, "tools", &context.tools);
            self.tools.push(ToolSink {
                tools: reader.some(tools, parse_name),
                fields: fields.get("field").map_or_else(Vec::new, |node| reader.some(node, parse_field)),
                whole_call: fields.get("field").is_none(),
            });
        }
        for (key, sink) in SINKS {
            let Some(node) = fields.get(key) else { continue };
            lint::paths(reader, node);
            let targets = reader.some(node, |text| Target::parse(text, sink));
            let args = fields.get("args").filter(|_| sink == Sink::Exec).map(|node| read_args(reader, node));
            self.kernel.push(KernelSink { sink, targets, excepts: Vec::new(), args: args.unwrap_or_default() });
        }
    }

    /// Gives each exception to every sink that could have it as a target.
    fn read_exceptions(&mut self, reader: &mut Reader, node: &Node) {
        if self.kernel.is_empty() && !self.tools.is_empty() {
            let help = "let values pass with `allowed_sources: [\"list:NAME\"]`, or tools and agents with `unless`";
            reader.error(node.at.problem("`except` takes targets, and a tool sink has none").help(help));
        }
        reader.any(node, |text| {
            let outcomes =
                self.kernel.iter_mut().map(|sink| Target::parse(text, sink.sink).map(|t| sink.excepts.push(t)));
            outcomes.reduce(|first, next| first.or_else(|flaw| next.or(Err(flaw)))).unwrap_or(Ok(()))
        });
        for sink in &self.kernel {
            lint::exceptions(reader, node, &sink.targets, &sink.excepts);
        }
    }
}

fn parse_field(text: &str) -> Result<Vec<Glob>, Flaw> {
    if text.contains('[') || text.split('.').any(str::is_empty) {
        let help = "write keys joined by dots, like `to.email`; a list needs no index, as all its items are checked";
        return Err(Flaw::new(format!("`{text}` is not a field"), help));
    }
    text.split('.').map(|key| Glob::parse(key, Dialect::Name)).collect()
}

fn read_args(reader: &mut Reader, node: &Node) -> Vec<Vec<Glob>> {
    reader.refuse_empty(node);
    if node.items().len() > MAX_ARGS {
        reader.error(node.at.problem(format!("a sink can have at most {MAX_ARGS} `args`")));
    }
    node.items().iter().map(|choices| reader.some(choices, |text| Glob::parse(text, Dialect::Name))).collect()
}

fn read_actors(reader: &mut Reader, node: &Node, sinks: &Sinks, context: &Context) -> Option<Actors> {
    let fields = reader.fields(node, &["agent", "tool", "program"])?;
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
    let programs = fields.get("program").map_or_else(Vec::new, |node| {
        if !sinks.tools.is_empty() {
            reader.error(node.at.problem("a tool call has no program").help("`program` is for kernel sinks"));
        }
        reader.some(node, |text| Target::parse(text, Sink::Exec))
    });
    Some(Actors { agents, tools, programs })
}

fn read_verdict(reader: &mut Reader, node: &Node, sinks: &Sinks, conditional: bool) -> Option<Verdict> {
    let choices = [Verdict::Block, Verdict::Alert, Verdict::Strip, Verdict::Approve, Verdict::Kill];
    let verdict = reader.choice(node, "verdict", &choices.map(|verdict| (verdict.as_str(), verdict)))?;
    if verdict.action().is_none() && !sinks.kernel.is_empty() {
        reader
            .error(node.at.problem(format!("a kernel sink cannot `{verdict}`")).help("use `block`, `alert` or `kill`"));
    } else if verdict == Verdict::Strip && !conditional && sinks.tools.iter().any(|sink| sink.whole_call) {
        reader.error(node.at.problem("there is nothing to strip").help("name a `field`, or use `block`"));
    } else if verdict == Verdict::Approve {
        reader.warn(node.at.problem("this version refuses such calls instead of holding them for approval"));
    }
    Some(verdict)
}
