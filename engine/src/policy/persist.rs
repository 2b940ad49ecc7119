//! Reads `persist`, which says which labels stay on the files that a call writes, and where.

use sinkwatch_common::persist::MAX_ENTRIES;
use sinkwatch_common::tables::Sink;

use super::lint;
use super::reader::Reader;
use super::sources::Vocabulary;
use super::target::Target;
use super::yaml::Node;
use crate::diagnostic::Position;
use crate::label::Labels;

#[derive(Clone, Debug)]
pub(crate) struct Persisted {
    pub at: Position,
    pub labels: Labels,
    /// Those of `labels` that were listed as `after:SOURCE`.
    pub after: Labels,
    pub paths: Vec<Target>,
    pub excepts: Vec<Target>,
}

fn read_entry(reader: &mut Reader, node: &Node, vocabulary: &Vocabulary) -> Option<Persisted> {
    let fields = reader.fields(node, &["labels", "paths", "except"])?;
    let label = |text: &str| {
        let after = text.strip_prefix("after:");
        Ok((vocabulary.label(after.unwrap_or(text))?, after.is_some()))
    };
    let listed = reader.required(&fields, "labels", "[web]").map_or_else(Vec::new, |node| reader.some(node, label));
    let parse = |text| Target::parse(text, Sink::Write);
    let paths = reader.required(&fields, "paths", "[\"/srv/agents/**\"]").map_or_else(Vec::new, |node| {
        lint::paths(reader, node);
        reader.some(node, parse)
    });
    let excepts = fields.get("except").map_or_else(Vec::new, |node| {
        let excepts = reader.any(node, parse);
        lint::exceptions(reader, node, &paths, &excepts);
        excepts
    });
    let after = listed.iter().filter(|(_, after)| *after).map(|(label, _)| label.clone()).collect();
    Some(Persisted { at: node.at, labels: listed.into_iter().map(|(label, _)| label).collect(), after, paths, excepts })
}

/// Adds to `entries`. Those that differ only in their paths become one.
pub(super) fn read(
    reader: &mut Reader,
    node: Option<&Node>,
    vocabulary: &Vocabulary,
    mut entries: Vec<Persisted>,
) -> Vec<Persisted> {
    for item in node.map(Node::items).unwrap_or_default() {
        let Some(new) = read_entry(reader, item, vocabulary) else { continue };
        let alike = |old: &Persisted| old.labels == new.labels && old.after == new.after && old.excepts == new.excepts;
        match entries.iter().position(alike) {
            Some(index) => entries[index].paths.extend(new.paths),
            None if entries.len() < MAX_ENTRIES => entries.push(new),
            None => {
                let problem = item.at.problem(format!("`persist` can have {MAX_ENTRIES} different entries"));
                reader.error(problem.help("let one entry list several labels"));
            }
        }
    }
    entries
}
