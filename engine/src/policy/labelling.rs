//! Reads `files` and `destinations`, which label the calls that touch them.

use sinkwatch_common::tables::{Action, Sink, Standing};

use super::clause::{Clause, Role, RuleInfo, Trigger};
use super::lint;
use super::reader::Reader;
use super::sinks::read_args;
use super::sources::Vocabulary;
use super::target::Target;
use super::yaml::Node;

pub(super) struct Section {
    pub key: &'static str,
    keys: &'static [&'static str],
    example: &'static str,
    sink: Sink,
}

pub(super) const SECTIONS: [Section; 2] = [
    Section { key: "files", keys: &["path", "args", "except", "label"], example: "\"**/.env\"", sink: Sink::Read },
    Section { key: "destinations", keys: &["connect", "except", "label"], example: "\"*\"", sink: Sink::Connect },
];

impl Section {
    pub fn read(&self, reader: &mut Reader, node: &Node, vocabulary: &mut Vocabulary, monitored: bool) -> Vec<Clause> {
        let parse = |text| Target::parse(text, self.sink);
        let mut clauses = Vec::<Clause>::new();
        for item in node.items() {
            let Some(entry) = reader.fields(item, self.keys) else { continue };
            let args = read_args(reader, &entry);
            let sink = if args.is_empty() { self.sink } else { Sink::Exec };
            let targets = reader.required(&entry, self.keys[0], self.example).map_or_else(Vec::new, |node| {
                lint::paths(reader, node);
                reader.some(node, parse)
            });
            let excepts = entry.get("except").map_or_else(Vec::new, |node| {
                let excepts = reader.any(node, parse);
                lint::exceptions(reader, node, &targets, &excepts);
                excepts
            });
            let labels = reader.required(&entry, "label", "secret").map(|node| vocabulary.given(reader, node));

            for label in labels.unwrap_or_default() {
                let alike = |clause: &&mut Clause| {
                    clause.gives.contains(&label) && clause.excepts == excepts && clause.args == args
                };
                if let Some(clause) = clauses.iter_mut().find(alike) {
                    clause.targets.extend_from_slice(&targets);
                    continue;
                }
                let reason = format!(
                    "Under its new name this would lose the label `{label}`, so it may not be renamed or linked."
                );
                let rule = RuleInfo::new(format!("{}:{label}", self.key), reason);
                clauses.push(Clause {
                    excepts: excepts.clone(),
                    args: args.clone(),
                    // It is what the program is told to do that gives the label, whatever its name.
                    action: if args.is_empty() { Action::Block } else { Action::Allow },
                    trigger: Trigger::Standing(Standing::InCall),
                    monitored,
                    gives: [label].into(),
                    ..Clause::new(rule, Role::Labelling, item.at, sink, targets.clone())
                });
            }
        }
        clauses
    }
}
