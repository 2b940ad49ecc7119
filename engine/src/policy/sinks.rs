//! Reads the `sink` of a rule, and its `except`.

use sinkwatch_common::tables::Sink;

use super::clause::Argument;
use super::destinations::Concern;
use super::lint;
use super::network::Destination;
use super::reader::{Fields, Reader};
use super::roster::parse_name;
use super::sources::Vocabulary;
use super::target::{Collector, SINKS, Target};
use super::yaml::Node;
use crate::diagnostic::Flaw;
use crate::field::FieldPath;
use crate::glob::{Dialect, Glob};
use crate::provenance::EntityKind;
use crate::roles::{FieldRole, ToolRole};

const SINK_KEYS: [&str; 13] = [
    "tool",
    "does",
    "field",
    "role",
    "inside",
    "exec",
    "subcommand",
    "args",
    "connect",
    "reply",
    "read",
    "write",
    "destination",
];
const ENTITIES: [(&str, EntityKind); 6] = [
    ("address", EntityKind::Address),
    ("link", EntityKind::Link),
    ("path", EntityKind::Path),
    ("account", EntityKind::Account),
    ("amount", EntityKind::Amount),
    ("identifier", EntityKind::Identifier),
];
/// A clause and its argument bits share one 64-bit word.
const MAX_ARGS: usize = 63;

#[derive(Default)]
pub(super) struct Sinks {
    pub tools: Vec<ToolSink>,
    pub kernel: Vec<KernelSink>,
    pub destinations: Vec<Concern>,
    pub destination_excepts: Vec<Target>,
}

pub(super) struct ToolSink {
    pub tools: Vec<Glob>,
    pub does: Vec<ToolRole>,
    pub fields: Vec<FieldPath>,
    pub roles: Vec<FieldRole>,
    pub inside: Vec<EntityKind>,
    pub whole_call: bool,
}

pub(super) struct KernelSink {
    pub sink: Sink,
    pub targets: Vec<Target>,
    pub excepts: Vec<Target>,
    pub args: Vec<Argument>,
}

impl KernelSink {
    fn parse_exception(&self, text: &str) -> Result<Vec<Target>, Flaw> {
        let is_reply = matches!(self.targets.first(), Some(Target::Reply(_)));
        if is_reply { Target::parse_reply(text) } else { Ok(vec![Target::parse(text, self.sink)?]) }
    }
}

impl Sinks {
    pub fn add(&mut self, reader: &mut Reader, node: &Node, context: &Context) {
        let Some(fields) = reader.fields(node, &SINK_KEYS) else { return };
        if fields.is_empty() && !fields.misspelt {
            let help = "give it `tool`, `does`, `exec`, `connect`, `reply`, `read`, `write` or `destination`";
            reader.error(node.at.problem("this sink names nothing").help(help));
        }
        let is_on_calls = ["tool", "does", "role"].iter().any(|key| fields.get(key).is_some());
        if !is_on_calls && ["field", "inside"].iter().any(|key| fields.get(key).is_some()) {
            reader.required(&fields, "tool", "\"*\"");
        }
        if fields.get("args").or(fields.get("subcommand")).is_some() {
            reader.required(&fields, "exec", "\"**\"");
        }
        if is_on_calls {
            let tools = fields.get("tool").map(|node| {
                lint::names(reader, node, "tools", &context.tools);
                reader.some(node, parse_name)
            });
            self.tools.push(ToolSink {
                tools: tools.unwrap_or_else(|| parse_name("*").into_iter().collect()),
                does: reader.choices(fields.get("does"), "role of a tool", &ToolRole::NAMED),
                fields: fields.get("field").map_or_else(Vec::new, |node| reader.some(node, FieldPath::parse)),
                roles: reader.choices(fields.get("role"), "role of a field", &FieldRole::NAMED),
                inside: reader.choices(fields.get("inside"), "kind of thing", &ENTITIES),
                whole_call: fields.get("field").or(fields.get("role")).is_none(),
            });
        }
        if let Some(node) = fields.get("destination") {
            let choices = [("unknown", Concern::Unknown), ("foreign", Concern::Foreign)];
            self.destinations.extend(reader.choice(node, "kind of destination", &choices));
        }
        if let Some(node) = fields.get("reply") {
            let targets = reader.some(node, Target::parse_reply).concat();
            self.kernel.push(KernelSink { sink: Sink::Connect, targets, excepts: Vec::new(), args: Vec::new() });
        }
        for (key, sink) in SINKS {
            let Some(node) = fields.get(key) else { continue };
            lint::paths(reader, node);
            let mut targets = Collector::new(node.items().len());
            reader.some(node, |text| Target::parse(text, sink).map(|target| targets.add(target)));
            let targets = targets.finish();
            let args = if sink == Sink::Exec { read_args(reader, &fields) } else { Vec::new() };
            self.kernel.push(KernelSink { sink, targets, excepts: Vec::new(), args });
        }
    }

    /// Gives each exception to every sink that could have it as a target.
    pub fn read_exceptions(&mut self, reader: &mut Reader, node: &Node) {
        if !self.destinations.is_empty() {
            let mut excepts = Collector::new(node.items().len());
            reader.any(node, |text| Destination::parse(text).map(|to| excepts.add(Target::Network(to))));
            self.destination_excepts = excepts.finish();
            return;
        }
        if self.kernel.is_empty() && !self.tools.is_empty() {
            let help = "let values pass with `allowed_sources: [\"list:NAME\"]`, or tools and agents with `unless`";
            reader.error(node.at.problem("`except` takes targets, and a tool sink has none").help(help));
        }
        let mut excepts: Vec<_> = self.kernel.iter().map(|_| Collector::new(node.items().len())).collect();
        reader.any(node, |text| {
            let outcomes = self.kernel.iter().zip(&mut excepts).map(|(sink, excepts)| {
                sink.parse_exception(text).map(|targets| targets.into_iter().for_each(|it| excepts.add(it)))
            });
            outcomes.reduce(|first, next| first.or_else(|flaw| next.or(Err(flaw)))).unwrap_or(Ok(()))
        });
        for (sink, excepts) in self.kernel.iter_mut().zip(excepts) {
            sink.excepts = excepts.finish();
            lint::exceptions(reader, node, &sink.targets, &sink.excepts);
        }
    }
}

/// From the keys `subcommand` and `args`.
pub(super) fn read_args(reader: &mut Reader, fields: &Fields) -> Vec<Argument> {
    let subcommand = fields.get("subcommand");
    let others = fields.get("args").map_or(&[][..], |node| {
        reader.refuse_empty(node);
        if node.items().len() + usize::from(subcommand.is_some()) > MAX_ARGS {
            reader.error(node.at.problem(format!("a sink can have at most {MAX_ARGS} `args`")));
        }
        node.items()
    });
    let entries = subcommand.map(|node| (node, true)).into_iter().chain(others.iter().map(|node| (node, false)));
    let parse = |text: &str| Glob::parse(text, Dialect::Name);
    entries.map(|(node, is_subcommand)| Argument { choices: reader.some(node, parse), is_subcommand }).collect()
}

/// What the rest of the policy tells a rule.
pub(super) struct Context<'a> {
    pub vocabulary: &'a Vocabulary,
    pub tools: Vec<&'a Glob>,
    pub agents: Vec<&'a Glob>,
    pub monitoring: bool,
}
