//! Reads `files` and `destinations`, which label the calls that touch them.

use sinkwatch_common::tables::{Sink, Standing};

use super::clause::{Clause, Role, RuleInfo, Trigger};
use super::lint;
use super::reader::Reader;
use super::sources::Vocabulary;
use super::target::Target;
use super::yaml::Node;

pub(super) struct Section {
    pub key: &'static str,
    target_key: &'static str,
    example: &'static str,
    sink: Sink,
}

pub(super) const SECTIONS: [Section; 2] = [
    Section { key: "files", target_key: "path", example: "\"**/.env\"", sink: Sink::Read },
    Section { key: "destinations", target_key: "connect", example: "\"*\"", sink: Sink::Connect },
];

impl Section {
    pub fn read(&self, reader: &mut Reader, node: &Node, vocabulary: &mut Vocabulary, monitored: bool) -> Vec<Clause> {
        let parse = |text| Target::parse(text, self.sink);
        let mut clauses = Vec::<Clause>::new();
        for item in node.items() {
            let Some(entry) = reader.fields(item, &[self.target_key, "except", "label"]) else { continue };
            let targets = reader.required(&entry, self.target_key, self.example).map_or_else(Vec::new, |node| {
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
                let alike = |clause: &&mut Clause| clause.gives.contains(&label) && clause.excepts == excepts;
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
                    trigger: Trigger::Standing(Standing::InCall),
                    monitored,
                    gives: [label].into(),
                    ..Clause::new(rule, Role::Labelling, item.at, self.sink, targets.clone())
                });
            }
        }
        clauses
    }
}
