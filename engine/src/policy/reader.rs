//! Takes typed values from the YAML tree. It notes each problem and carries on, so one pass reports them all.

use std::collections::HashMap;

use super::yaml::{Entry, Node, Value};
use crate::diagnostic::{Diagnostic, Flaw, Position, suggest};

/// As YAML 1.1 spells them, which most tools still read.
pub(super) const FLAGS: [(&str, bool); 6] =
    [("true", true), ("false", false), ("yes", true), ("no", false), ("on", true), ("off", false)];

#[derive(Default)]
pub(super) struct Reader {
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

/// A mapping with a fixed set of keys.
pub(super) struct Fields<'n> {
    pub at: Position,
    entries: Vec<&'n Entry>,
    /// It has an unknown key, which is then the likely reason for a missing one.
    pub misspelt: bool,
}

impl<'n> Fields<'n> {
    pub fn get(&self, key: &str) -> Option<&'n Node> {
        self.entries.iter().find(|entry| entry.key == key).map(|entry| &entry.value)
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

impl Node {
    /// Wherever one value may stand, a list may.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }
}

impl Reader {
    pub fn error(&mut self, diagnostic: Diagnostic) {
        self.errors.push(diagnostic);
    }

    pub fn warn(&mut self, diagnostic: Diagnostic) {
        self.warnings.push(diagnostic);
    }

    fn mistyped(&mut self, node: &Node, expected: &str) {
        let found = match &node.value {
            Value::Null => "nothing".to_owned(),
            Value::Text(text) => format!("`{text}`"),
            Value::List(_) => "a list".to_owned(),
            Value::Mapping(_) => "a mapping".to_owned(),
        };
        self.error(node.at.problem(format!("expected {expected}, found {found}")));
    }

    /// The entries of a mapping whose keys are the author's to choose.
    pub fn entries<'n>(&mut self, node: &'n Node, expected: &str) -> Option<Vec<&'n Entry>> {
        let Value::Mapping(entries) = &node.value else {
            self.mistyped(node, expected);
            return None;
        };
        let mut lines = HashMap::new();
        let unique = entries.iter().filter(|entry| {
            let Some(line) = lines.insert(&entry.key, entry.at.line) else { return true };
            let problem = entry.at.problem(format!("duplicate key `{}`", entry.key));
            self.error(problem.help(format!("it is also on line {line}; merge the two")));
            false
        });
        Some(unique.collect())
    }

    pub fn fields<'n>(&mut self, node: &'n Node, keys: &[&str]) -> Option<Fields<'n>> {
        let entries = self.entries(node, &format!("a mapping with keys among `{}`", keys.join("`, `")))?;
        // As in Compose and OpenAPI files, such a key is the author's own, often to hold anchors.
        let entries = entries.into_iter().filter(|entry| !entry.key.starts_with("x-"));
        let (entries, unknown): (Vec<_>, Vec<_>) = entries.partition(|entry| keys.contains(&&*entry.key));
        for Entry { key, at, .. } in &unknown {
            self.error(at.problem(format!("unknown key `{key}`")).help(suggest(key, keys.iter().copied())));
        }
        Some(Fields { at: node.at, entries, misspelt: !unknown.is_empty() })
    }

    pub fn required<'n>(&mut self, fields: &Fields<'n>, key: &str, example: &str) -> Option<&'n Node> {
        let node = fields.get(key);
        if node.is_none() && !fields.misspelt {
            self.error(fields.at.problem(format!("`{key}` is missing")).help(format!("add `{key}: {example}`")));
        }
        node
    }

    /// One scalar, as `parse` reads it.
    pub fn one<'n, T>(&mut self, node: &'n Node, parse: impl FnOnce(&'n str) -> Result<T, Flaw>) -> Option<T> {
        let Some(text) = node.as_text() else {
            self.mistyped(node, "a value");
            return None;
        };
        parse(text).map_err(|flaw| self.error(flaw.at(node.at))).ok()
    }

    /// Any number of scalars.
    pub fn any<'n, T>(&mut self, node: &'n Node, mut parse: impl FnMut(&'n str) -> Result<T, Flaw>) -> Vec<T> {
        node.items().iter().filter_map(|item| self.one(item, &mut parse)).collect()
    }

    /// At least one scalar, for places where an empty list would switch something off.
    pub fn some<'n, T>(&mut self, node: &'n Node, parse: impl FnMut(&'n str) -> Result<T, Flaw>) -> Vec<T> {
        self.refuse_empty(node);
        self.any(node, parse)
    }

    pub fn refuse_empty(&mut self, node: &Node) {
        if node.items().is_empty() {
            self.error(node.at.problem("this list is empty, so nothing would match").help("add a value, or remove it"));
        }
    }

    /// One of a few words, in any letter case.
    pub fn choice<T: Copy>(&mut self, node: &Node, what: &str, choices: &[(&str, T)]) -> Option<T> {
        self.one(node, |text| {
            let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
            chosen.map(|&(_, value)| value).ok_or_else(|| {
                Flaw::new(format!("unknown {what} `{text}`"), suggest(text, choices.iter().map(|&(name, _)| name)))
            })
        })
    }

    /// At least one such word, if there is a `node`.
    pub fn choices<T: Copy>(&mut self, node: Option<&Node>, what: &str, choices: &[(&str, T)]) -> Vec<T> {
        node.into_iter().for_each(|node| self.refuse_empty(node));
        node.into_iter().flat_map(Node::items).filter_map(|item| self.choice(item, what, choices)).collect()
    }

    pub fn flag(&mut self, node: &Node) -> Option<bool> {
        self.choice(node, "answer", &FLAGS)
    }

    /// Whether `mode` says to monitor. Without that key, `inherited` holds.
    pub fn monitors(&mut self, fields: &Fields, inherited: bool) -> bool {
        let chosen = |node| self.choice(node, "mode", &[("enforce", false), ("monitor", true)]);
        fields.get("mode").and_then(chosen).unwrap_or(inherited)
    }
}
