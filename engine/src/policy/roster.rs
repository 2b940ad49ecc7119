//! Reads `tools` and `agents`, whose keys are globs over names.

use std::cmp::Reverse;

use serde_json::{Map, Value};
use sinkwatch_common::tables::Action;
use sinkwatch_common::text::Name;

use super::effects::Effects;
use super::reader::{Fields, Reader};
use super::sources::Vocabulary;
use super::yaml::Node;
use crate::diagnostic::{Flaw, Position};
use crate::field::FieldPath;
use crate::glob::{Dialect, Glob};
use crate::label::Labels;
use crate::roles::{FieldRole, ToolRole};

/// Entries by name, most specific first. For each key, the first match that has the key decides.
#[derive(Clone, Debug)]
pub(super) struct Roster<T>(pub Vec<(Glob, T)>);

#[derive(Clone, Debug)]
pub(super) struct Tool {
    pub at: Position,
    pub returns: Option<Labels>,
    pub parts: Option<Vec<(String, Labels)>>,
    pub free_text: Option<bool>,
    /// Some(None) is `infer`, which undoes the `does` of a wider entry.
    pub does: Option<Option<ToolRole>>,
    pub roles: Option<Vec<(String, FieldRole)>>,
    pub runs: Option<Vec<String>>,
    pub fetches: Option<Vec<FieldPath>>,
    pub reaches: Option<Vec<FieldPath>>,
    pub effects: Option<Effects>,
    pub action: Action,
    pub monitored: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Agent {
    pub users: Option<Vec<String>>,
    pub purpose: Option<String>,
    pub effects: Option<Effects>,
}

/// The arguments of a tool that say where it will go.
pub(crate) struct Reach<'p> {
    pub runs: &'p [String],
    pub fetches: &'p [FieldPath],
    pub reaches: &'p [FieldPath],
}

impl Reach<'_> {
    /// Each shell command, with the name of its argument.
    pub fn commands<'a>(&self, args: &'a Map<String, Value>) -> Vec<(String, &'a Value)> {
        self.runs.iter().filter_map(|name| Some((name.clone(), args.get(name)?))).collect()
    }
}

impl<T> Roster<T> {
    fn read(
        reader: &mut Reader,
        section: Option<&Node>,
        keys: &[&str],
        mut read: impl FnMut(&mut Reader, &Fields, Position) -> T,
    ) -> Self {
        let mut entries = Vec::new();
        for entry in section.and_then(|node| reader.entries(node, "a mapping with names as keys")).unwrap_or_default() {
            let name = parse_name(&entry.key).map_err(|flaw| reader.error(flaw.at(entry.at))).ok();
            let value = reader.fields(&entry.value, keys).map(|fields| read(reader, &fields, entry.at));
            entries.extend(name.zip(value));
        }
        entries.sort_by_cached_key(|(name, _)| Reverse(name.specificity()));
        Self(entries)
    }

    pub fn find<'a, V>(&'a self, name: &str, key: impl Fn(&'a T) -> Option<V>) -> Option<V> {
        self.0.iter().find_map(|(glob, entry)| key(entry).filter(|_| glob.matches(name)))
    }

    pub fn names(&self) -> Vec<&Glob> {
        self.0.iter().map(|(name, _)| name).collect()
    }
}

pub(super) fn parse_name(text: &str) -> Result<Glob, Flaw> {
    let glob = Glob::parse(text, Dialect::Name)?;
    if glob.patterns.iter().any(|pattern| pattern.0.is_empty() || pattern.fixed_bytes() > Name::MAX) {
        return Err(Flaw::new(format!("no name can match `{text}`"), format!("names have 1 to {} bytes", Name::MAX)));
    }
    Ok(glob)
}

pub(super) fn read_tools(
    reader: &mut Reader,
    section: Option<&Node>,
    vocabulary: &mut Vocabulary,
    monitoring: bool,
) -> Roster<Tool> {
    const ACTIONS: [(&str, Action); 3] = [("block", Action::Block), ("alert", Action::Alert), ("kill", Action::Kill)];
    Roster::read(
        reader,
        section,
        &[
            "returns",
            "parts",
            "free_text",
            "does",
            "roles",
            "runs",
            "fetches",
            "reaches",
            "effects",
            "on_violation",
            "mode",
        ],
        |reader, tool, at| {
            if let Some(node) = tool.get("on_violation").or(tool.get("mode"))
                && tool.get("effects").is_none()
                && !tool.misspelt
            {
                reader.error(node.at.problem("this applies to `effects`, and the tool has none").help("add `effects`"));
            }
            let free_text = tool.get("free_text").and_then(|node| reader.flag(node));
            if let Some(node) = tool.get("parts").filter(|_| free_text == Some(true)) {
                reader.error(node.at.problem("free text has no parts").help("remove `parts` or `free_text`"));
            }
            let action = tool.get("on_violation").and_then(|node| reader.choice(node, "verdict", &ACTIONS));
            Tool {
                at,
                returns: tool.get("returns").map(|node| vocabulary.given(reader, node)),
                parts: tool.get("parts").map(|node| read_parts(reader, node, vocabulary)),
                free_text,
                does: tool.get("does").and_then(|node| read_does(reader, node)),
                roles: tool.get("roles").map(|node| read_roles(reader, node)),
                runs: tool.get("runs").map(|node| reader.any(node, |name| Ok(name.to_owned()))),
                fetches: tool.get("fetches").map(|node| reader.any(node, FieldPath::parse)),
                reaches: tool.get("reaches").map(|node| reader.any(node, FieldPath::parse)),
                effects: tool.get("effects").map(|node| Effects::read(reader, node)),
                action: action.unwrap_or(Action::Block),
                monitored: reader.monitors(tool, monitoring),
            }
        },
    )
}

fn read_does(reader: &mut Reader, node: &Node) -> Option<Option<ToolRole>> {
    let named = ToolRole::NAMED.map(|(name, role)| (name, Some(role)));
    reader.choice(node, "role of a tool", &[&named[..], &[("infer", None)]].concat())
}

fn read_roles(reader: &mut Reader, node: &Node) -> Vec<(String, FieldRole)> {
    let entries = reader.entries(node, "a mapping of keys to roles").unwrap_or_default().into_iter();
    entries
        .filter_map(|it| Some((it.key.clone(), reader.choice(&it.value, "role of a field", &FieldRole::NAMED)?)))
        .collect()
}

fn read_parts(reader: &mut Reader, node: &Node, vocabulary: &mut Vocabulary) -> Vec<(String, Labels)> {
    let entries = reader.entries(node, "a mapping of fields to sources").unwrap_or_default();
    let parts = entries.into_iter().map(|entry| {
        if let Err(flaw) = FieldPath::parse(&entry.key) {
            reader.error(flaw.at(entry.at));
        }
        (entry.key.clone(), vocabulary.given(reader, &entry.value))
    });
    parts.collect()
}

pub(super) fn read_agents(reader: &mut Reader, section: Option<&Node>) -> Roster<Agent> {
    Roster::read(reader, section, &["users", "purpose", "effects"], |reader, agent, _| Agent {
        purpose: agent.get("purpose").and_then(|node| reader.one(node, |text| Ok(text.to_owned()))),
        users: agent.get("users").map(|node| reader.any(node, |user| Ok(user.to_owned()))),
        effects: agent.get("effects").map(|node| Effects::read(reader, node)),
    })
}
