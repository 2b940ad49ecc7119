//! The policy packs that are built in, and `include`, which merges them into a policy.

use super::reader::Reader;
use super::yaml::{self, Entry, Node, Value};
use crate::diagnostic::{Flaw, Position, suggest};

#[derive(Clone, Copy, Debug)]
pub struct Pack {
    pub name: &'static str,
    pub policy: &'static str,
    pub cases: &'static str,
}

macro_rules! packs {
    ($($name:literal),*) => {
        [$(Pack {
            name: $name,
            policy: include_str!(concat!("../../../policies/", $name, ".yaml")),
            cases: include_str!(concat!("../../../policies/", $name, ".test.yaml")),
        }),*]
    };
}

pub const PACKS: [Pack; 9] = packs![
    "coding-agent",
    "support",
    "finance",
    "data",
    "health-records",
    "workstation",
    "public-sites",
    "any-tool",
    "across-sessions"
];

/// The policy with the packs that it includes. Its own entries win, and then those of the pack named first.
pub(super) fn include(reader: &mut Reader, mut root: Node) -> Node {
    let Some(names) = find(&root, "include").filter(|names| !names.is_null()).cloned() else { return root };
    let (mut pending, mut merged): (Vec<_>, Vec<_>) = (names.items().iter().rev().cloned().collect(), Vec::new());
    while let Some(item) = &pending.pop() {
        let pack = reader.one(item, |name| {
            let unknown = || Flaw::new(format!("unknown pack `{name}`"), suggest(name, PACKS.map(|pack| pack.name)));
            PACKS.iter().find(|pack| pack.name == name).ok_or_else(unknown)
        });
        let pack = pack.filter(|pack| !merged.contains(&pack.name));
        merged.extend(pack.map(|pack| pack.name));
        match pack.map(|pack| yaml::parse(pack.policy.as_bytes())) {
            Some(Ok(mut pack)) => {
                relocate(&mut pack, item.at);
                pending.extend(find(&pack, "include").iter().flat_map(|names| names.items().iter().rev()).cloned());
                merge_sections(&mut root, pack);
            }
            Some(Err(problem)) => reader.error(problem),
            None => {}
        }
    }
    root
}

fn find<'n>(mapping: &'n Node, key: &str) -> Option<&'n Node> {
    let Value::Mapping(entries) = &mapping.value else { return None };
    entries.iter().find(|entry| entry.key == key).map(|entry| &entry.value)
}

/// A pack's lines are not in the author's file, so whatever is said about them points at the `include`.
fn relocate(node: &mut Node, at: Position) {
    node.at = at;
    match &mut node.value {
        Value::List(items) => items.iter_mut().for_each(|item| relocate(item, at)),
        Value::Mapping(entries) => entries.iter_mut().for_each(|entry| {
            entry.at = at;
            relocate(&mut entry.value, at);
        }),
        _ => {}
    }
}

/// Adds the entries of `theirs` that `own` lacks, and lets `merge` settle the rest.
fn merge_entries(own: &mut Node, theirs: Node, merge: impl Fn(&str, &mut Node, Node)) {
    let (Value::Mapping(own), Value::Mapping(theirs)) = (&mut own.value, theirs.value) else { return };
    for entry in theirs.into_iter().filter(|entry| !["version", "include"].contains(&&*entry.key)) {
        match own.iter_mut().find(|own| own.key == entry.key) {
            Some(Entry { value, .. }) if value.is_null() => *value = entry.value,
            Some(Entry { value, .. }) => merge(&entry.key, value, entry.value),
            None => own.push(entry),
        }
    }
}

fn merge_sections(own: &mut Node, pack: Node) {
    merge_entries(own, pack, |section, own, theirs| match section {
        "lists" => merge_entries(own, theirs, |_, _, _| {}),
        "detect" => {}
        "secrets" => merge_entries(own, theirs, |key, own, theirs| match key {
            "services" => merge_entries(own, theirs, |_, _, _| {}),
            _ => own.value = Value::List([own.items(), theirs.items()].concat()),
        }),
        "tools" | "agents" => merge_entries(own, theirs, |_, own, theirs| merge_entries(own, theirs, |_, _, _| {})),
        _ => {
            let name = |item| find(item, "rule").and_then(Node::as_text);
            let is_replaced = |item| name(item).is_some() && own.items().iter().any(|own| name(own) == name(item));
            let added = theirs.items().iter().filter(|item| !is_replaced(item));
            own.value = Value::List(own.items().iter().chain(added).cloned().collect());
        }
    });
}
