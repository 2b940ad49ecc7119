//! Changes to a policy, and the fewest lines of its text that make them.

use std::ops::Range;

use serde::Serialize;

use super::outline::{LISTS, Outline, RULES, TOOLS, members};
use super::reader::Reader;
use super::yaml::{Entry, Node, Value};
use super::{json, packs, writing};
use crate::diagnostic::Position;

/// Puts `yaml` in the place of `removes` lines, from `line` on. Lines are numbered as before any edit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Edit {
    pub line: usize,
    pub removes: usize,
    pub yaml: String,
}

impl Edit {
    fn new(lines: Range<usize>, yaml: String) -> Self {
        Self { line: lines.start, removes: lines.len(), yaml }
    }
}

fn node(value: Value) -> Node {
    Node { at: Position::START, value, is_plain: false }
}

fn text(text: &str) -> Node {
    node(Value::Text(text.to_owned()))
}

impl Node {
    /// A new key goes before `reason`, which reads best at the end.
    fn set(&mut self, key: &str, value: Self) {
        let mut entries = self.entries().to_vec();
        match entries.iter_mut().find(|entry| entry.key == key) {
            Some(entry) => entry.value = value,
            None => {
                let place = entries.iter().position(|entry| entry.key == "reason").unwrap_or(entries.len());
                entries.insert(place, Entry { key: key.to_owned(), at: self.at, value });
            }
        }
        self.value = Value::Mapping(entries);
    }

    fn push(&mut self, key: &str, item: Self) {
        let known = self.get(key).filter(|it| !it.is_null()).map(Self::items).unwrap_or_default();
        self.set(key, node(Value::List(known.iter().cloned().chain([item]).collect())));
    }
}

/// What comes from a pack is changed by a copy in the policy itself, which takes its place.
#[derive(Clone)]
pub(crate) struct Draft<'t> {
    original: Outline<'t>,
    /// With its packs, and without the changes.
    merged: Node,
    changes: Vec<(&'static str, String, Node)>,
}

impl<'t> Draft<'t> {
    pub fn of(policy: &'t str) -> Option<Self> {
        let original = Outline::read(policy)?;
        let merged = packs::include(&mut Reader::default(), original.root.clone());
        Some(Self { original, merged, changes: Vec::new() })
    }

    fn member(&self, section: &str, name: &str) -> Option<&Node> {
        let changed = self.changes.iter().find(|it| (it.0, &*it.1) == (section, name)).map(|it| &it.2);
        changed.or_else(|| members(&self.merged, section).into_iter().find(|it| it.name == name).map(|it| it.node))
    }

    fn with(&self, section: &'static str, name: &str, change: impl FnOnce(&mut Node)) -> Self {
        let mut member = self.member(section, name).cloned().unwrap_or(node(Value::Null));
        change(&mut member);
        let mut draft = self.clone();
        draft.changes.retain(|it| (it.0, &*it.1) != (section, name));
        draft.changes.push((section, name.to_owned(), member));
        draft
    }

    pub fn with_rule(&self, name: &str, rule: &serde_json::Value) -> Self {
        self.with(RULES, name, |new| *new = json::node(rule))
    }

    pub fn with_list(&self, name: &str, entries: &[&str]) -> Self {
        self.with(LISTS, name, |list| *list = node(Value::List(entries.iter().copied().map(text).collect())))
    }

    pub fn excepting(&self, rule: &str, target: &str) -> Self {
        self.with(RULES, rule, |rule| rule.push("except", text(target)))
    }

    /// Has the rule hold only where `condition` does too.
    pub fn requiring(&self, rule: &str, condition: &str) -> Self {
        self.with(RULES, rule, |rule| {
            let earlier = rule.get("when").and_then(Node::as_text).map(|it| format!("({}) && ", it.trim()));
            rule.set("when", text(&(earlier.unwrap_or_default() + condition)));
        })
    }

    /// Allows `values` through a list of the rule's own, as other rules may use those that it has.
    pub fn listing(&self, rule: &str, values: &[String]) -> Self {
        let name = format!("{rule}-exceptions");
        let source = format!("list:{name}");
        let listed = self.with(LISTS, &name, |list| {
            let known = if list.is_null() { &[] } else { list.items() };
            *list = node(Value::List(known.iter().cloned().chain(values.iter().map(|it| text(it))).collect()));
        });
        let allowed = self.member(RULES, rule).and_then(|rule| rule.get("allowed_sources"));
        if allowed.is_some_and(|allowed| allowed.items().iter().any(|it| it.as_text() == Some(&source))) {
            return listed;
        }
        listed.with(RULES, rule, |rule| rule.push("allowed_sources", text(&source)))
    }

    /// Adds an actor to `unless`, and returns those of its names that were used. All the keys of an `unless` must hold
    /// together, so one that has several can take no other actor.
    pub fn sparing<'a>(&self, rule: &str, actor: &'a [(&'a str, String)]) -> Option<(Self, &'a [(&'a str, String)])> {
        let mut unless = self.member(RULES, rule)?.get("unless").cloned().unwrap_or(node(Value::Null));
        let used = match unless.entries() {
            [] => actor,
            [only] => std::slice::from_ref(actor.iter().find(|(key, _)| *key == only.key)?),
            _ => return None,
        };
        for (key, name) in used {
            if unless.get(key).is_some() { unless.push(key, text(name)) } else { unless.set(key, text(name)) }
        }
        (!used.is_empty()).then(|| (self.with(RULES, rule, |rule| rule.set("unless", unless)), used))
    }

    /// Gives `tool` the effects of the entry `like`, which may be a glob over many tools, and these too.
    pub fn granting(&self, like: &str, tool: &str, sink: &str, targets: &[String]) -> Self {
        let model = self.member(TOOLS, like);
        self.with(TOOLS, tool, |tool| {
            for key in ["effects", "on_violation", "mode"] {
                model.and_then(|model| model.get(key)).into_iter().for_each(|value| tool.set(key, value.clone()));
            }
            for target in targets {
                let mut effect = node(Value::Null);
                effect.set(sink, text(target));
                tool.push("effects", effect);
            }
        })
    }

    fn changes_in(&self, section: &str) -> impl Iterator<Item = (&str, &Node)> {
        self.changes.iter().filter(move |it| it.0 == section).map(|(_, name, node)| (&**name, node))
    }

    fn sections(&self) -> impl Iterator<Item = &'static str> {
        [LISTS, TOOLS, RULES].into_iter().filter(|section| self.changes_in(section).next().is_some())
    }

    /// The policy's own tree, with the changes.
    fn tree(&self) -> Node {
        let mut root = self.original.root.clone();
        for section in self.sections() {
            let mut all: Vec<_> = members(&root, section).iter().map(|it| (it.name, it.node)).collect();
            for (name, changed) in self.changes_in(section) {
                match all.iter_mut().find(|(known, _)| *known == name) {
                    Some(member) => member.1 = changed,
                    None => all.push((name, changed)),
                }
            }
            let all = all.into_iter().map(|(key, it)| Entry { key: key.to_owned(), at: it.at, value: it.clone() });
            let value = match section {
                RULES => Value::List(all.map(|entry| entry.value).collect()),
                _ => Value::Mapping(all.collect()),
            };
            root.set(section, node(value));
        }
        root
    }

    fn section_edit(&self, tree: &Node, section: &str) -> Option<Edit> {
        let end = self.original.lines.len() + 1;
        Some(Edit::new(
            self.original.section(section).unwrap_or(end..end),
            writing::section(section, tree.get(section)?),
        ))
    }

    fn member_edits(&self, tree: &Node, section: &str) -> Vec<Edit> {
        let first = members(&self.original.root, section).first().map(|member| self.original.line(member.line));
        let Some((first, lines)) = first.zip(self.original.section(section)).filter(|(_, lines)| lines.len() > 1)
        else {
            return self.section_edit(tree, section).into_iter().collect();
        };
        let indent = &first[..first.len() - first.trim_start().len()];
        let edit = |(name, node)| {
            let lines = self.original.member(section, name).unwrap_or(lines.end..lines.end);
            Edit::new(lines, writing::member(Some(name).filter(|_| section != RULES), node, indent))
        };
        self.changes_in(section).map(edit).collect()
    }

    fn apply(&self, edits: &[Edit]) -> String {
        let (mut text, mut next) = (String::new(), 1);
        let copy =
            |text: &mut String, lines: Range<usize>| lines.for_each(|it| text.extend([self.original.line(it), "\n"]));
        for edit in edits {
            copy(&mut text, next..edit.line);
            text.push_str(&edit.yaml);
            next = edit.line + edit.removes;
        }
        copy(&mut text, next..self.original.lines.len() + 1);
        text
    }

    /// The edits in the order of their lines, and the text that they give. Brackets or anchors can keep a few lines from
    /// being replaced alone, so each way is read back, and the last one rewrites it all.
    pub fn edits(&self) -> (Vec<Edit>, String) {
        let tree = self.tree();
        let whole = writing::document(&tree);
        let by_member: Vec<_> = self.sections().flat_map(|section| self.member_edits(&tree, section)).collect();
        let by_section = self.sections().filter_map(|section| self.section_edit(&tree, section)).collect();
        for mut edits in [by_member, by_section] {
            edits.sort_by_key(|edit| (edit.line, edit.removes, !edit.yaml.starts_with([' ', '-'])));
            let text = self.apply(&edits);
            if Outline::read(&text).is_some_and(|read| writing::document(&read.root) == whole) {
                return (edits, text);
            }
        }
        (vec![Edit::new(1..self.original.lines.len() + 1, whole.clone())], whole)
    }
}
