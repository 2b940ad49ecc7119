//! Reads what a tool declares that it does, and makes clauses that forbid the rest.

use std::collections::BTreeMap;

use sinkwatch_common::tables::{Sink, Standing};

use super::clause::{Actors, Clause, Role, RuleInfo, Trigger};
use super::lint;
use super::reader::Reader;
use super::roster::{Agent, Roster, Tool};
use super::target::{SINKS, Target};
use super::yaml::Node;
use crate::glob::Glob;

/// Files that any program touches in passing. They are no excuse for an exec or a connect.
const INCIDENTAL: [&str; 6] =
    ["/dev/null", "/dev/tty", "/dev/ptmx", "/dev/pts/*", "**/__pycache__", "**/__pycache__/**"];

#[derive(Clone, Debug, Default)]
pub(super) struct Effects {
    grants: BTreeMap<Sink, Grant>,
    /// Each declaration in words, to tell the model what the tool may do.
    declared: Vec<String>,
}

#[derive(Clone, Debug)]
enum Grant {
    Everything,
    Only(Vec<Target>),
}

impl Effects {
    pub fn read(reader: &mut Reader, node: &Node) -> Self {
        let mut effects = Self::default();
        for item in node.items() {
            if let Some(word) = item.as_text() {
                effects.grants.extend(reader.choice(item, "effect", &SINKS).map(|sink| (sink, Grant::Everything)));
                effects.declared.push(word.to_ascii_lowercase());
            } else if let Some(fields) = reader.fields(item, &SINKS.map(|(key, _)| key)) {
                for (key, sink) in SINKS {
                    fields.get(key).into_iter().for_each(|node| effects.read_narrowed(reader, key, sink, node));
                }
            }
        }
        effects
    }

    fn read_narrowed(&mut self, reader: &mut Reader, key: &str, sink: Sink, node: &Node) {
        lint::paths(reader, node);
        let targets = reader.some(node, |text| Target::parse(text, sink));
        if let Grant::Only(granted) = self.grants.entry(sink).or_insert(Grant::Only(Vec::new())) {
            granted.extend(targets);
        }
        let spelt: Vec<_> = node.items().iter().filter_map(Node::as_text).collect();
        self.declared.push(format!("{key} ({})", spelt.join(", ")));
    }

    /// What these effects permit of `sink`, or None if that is all of it.
    fn permits(&self, sink: Sink) -> Option<&[Target]> {
        match self.grants.get(&sink) {
            Some(Grant::Everything) => None,
            Some(Grant::Only(targets)) => Some(targets),
            None => Some(&[]),
        }
    }

    /// Every program reads, so reads are bounded only for a tool that says which.
    fn bounds(&self, sink: Sink) -> Option<&[Target]> {
        self.permits(sink).filter(|_| sink != Sink::Read || self.grants.contains_key(&sink))
    }

    fn reason(&self) -> String {
        match &self.declared[..] {
            [] => "This tool declares no effects, so it may not run programs, connect or write files.".to_owned(),
            declared => format!("This tool declares only these effects: {}.", declared.join(", ")),
        }
    }
}

/// Past `limit` it stops: tools times agents can be far more than the tables hold, and the compiler will say so.
pub(super) fn clauses(tools: &Roster<Tool>, agents: &Roster<Agent>, limit: usize) -> Vec<Clause> {
    let tools: Vec<_> =
        tools.0.iter().filter_map(|(name, tool)| Some((name, (tool, tool.effects.as_ref()?)))).collect();
    let agents: Vec<_> = agents.0.iter().filter_map(|(name, agent)| Some((name, agent.effects.as_ref()?))).collect();
    let mut clauses = Vec::new();
    for (rank, &(name, (tool, effects))) in tools.iter().enumerate() {
        if clauses.len() > limit {
            break;
        }
        let rule = RuleInfo::new(format!("effects:{}", name.text), effects.reason());
        for (_, sink) in SINKS {
            let Some(permitted) = effects.bounds(sink) else { continue };
            let incidental = if matches!(sink, Sink::Read | Sink::Write) { &INCIDENTAL[..] } else { &[] };
            let clause = Clause {
                excepts: [permitted, &Target::built_in(incidental)].concat(),
                trigger: Trigger::Standing(Standing::InCall),
                only: Actors { tools: vec![name.clone()], ..Actors::default() },
                ceded: Actors { tools: outranking(name, &tools[..rank]), ..Actors::default() },
                action: tool.action,
                monitored: tool.monitored,
                ..Clause::new(rule.clone(), Role::Effects, tool.at, sink, Target::everything(sink))
            };
            clauses.extend(for_each_agent(clause, &agents));
        }
    }
    clauses
}

/// Splits a clause into one for each agent that lists effects of its own, and one for all other agents.
fn for_each_agent(mut general: Clause, agents: &[(&Glob, &Effects)]) -> Vec<Clause> {
    if !agents.iter().any(|(_, effects)| effects.grants.contains_key(&general.sink)) {
        return vec![general];
    }
    let mut clauses = Vec::new();
    for (rank, &(name, effects)) in agents.iter().enumerate() {
        let Some(permitted) = effects.permits(general.sink) else { continue };
        let mut clause = general.clone();
        clause.excepts.extend_from_slice(permitted);
        clause.only.agents = vec![name.clone()];
        clause.ceded.agents = outranking(name, &agents[..rank]);
        clauses.push(clause);
    }
    general.ceded.agents = agents.iter().map(|&(name, _)| name.clone()).collect();
    clauses.push(general);
    clauses
}

/// The more specific names that could overlap with `name`.
fn outranking<T>(name: &Glob, earlier: &[(&Glob, T)]) -> Vec<Glob> {
    let exact = name.is_literal() && name.patterns.len() == 1;
    if exact { Vec::new() } else { earlier.iter().map(|&(name, _)| name.clone()).collect() }
}
