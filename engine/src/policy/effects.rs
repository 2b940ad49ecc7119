//! Reads what a tool declares that it does, and makes clauses that forbid the rest.

use std::collections::BTreeMap;

use sinkwatch_common::tables::Sink;

use super::lint;
use super::reader::Reader;
use super::target::{SINKS, Target};
use super::yaml::Node;

/// Files that any program touches in passing. They are no excuse for an exec or a connect.
pub(super) const INCIDENTAL: [&str; 6] =
    ["/dev/null", "/dev/tty", "/dev/ptmx", "/dev/pts/*", "**/__pycache__", "**/__pycache__/**"];

#[derive(Clone, Debug, Default)]
pub(super) struct Effects {
    pub(super) grants: BTreeMap<Sink, Grant>,
    /// Each declaration in words, to tell the model what the tool may do.
    declared: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Grant {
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
    pub(super) fn permits(&self, sink: Sink) -> Option<&[Target]> {
        match self.grants.get(&sink) {
            Some(Grant::Everything) => None,
            Some(Grant::Only(targets)) => Some(targets),
            None => Some(&[]),
        }
    }

    /// Every program reads, so reads are bounded only for a tool that says which.
    pub(super) fn bounds(&self, sink: Sink) -> Option<&[Target]> {
        self.permits(sink).filter(|_| sink != Sink::Read || self.grants.contains_key(&sink))
    }

    pub(super) fn reason(&self) -> String {
        match &self.declared[..] {
            [] => "This tool declares no effects, so it may not run programs, connect or write files.".to_owned(),
            declared => format!("This tool declares only these effects: {}.", declared.join(", ")),
        }
    }
}
