//! Finds the lines of a policy's text on which a rule, a tool or a list stands.

use std::ops::Range;

use super::packs::{PACKS, Pack};
use super::yaml::{self, Entry, Node, Value};

pub(crate) const RULES: &str = "rules";
pub(crate) const TOOLS: &str = "tools";
pub(crate) const LISTS: &str = "lists";

impl Node {
    pub(super) fn entries(&self) -> &[Entry] {
        if let Value::Mapping(entries) = &self.value { entries } else { &[] }
    }

    pub(super) fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|entry| entry.key == key).map(|entry| &entry.value)
    }
}

/// A rule, or an entry of a section whose keys are names.
pub(super) struct Member<'n> {
    pub name: &'n str,
    pub line: usize,
    pub node: &'n Node,
}

pub(super) fn members<'n>(root: &'n Node, section: &str) -> Vec<Member<'n>> {
    let Some(node) = root.get(section) else { return Vec::new() };
    if section == RULES {
        let rule = |node: &'n Node| Some(Member { name: node.get("rule")?.as_text()?, line: node.at.line, node });
        node.items().iter().filter_map(rule).collect()
    } else {
        node.entries().iter().map(|it| Member { name: &it.key, line: it.at.line, node: &it.value }).collect()
    }
}

/// A text and its tree. Lines count from 1.
#[derive(Clone)]
pub(super) struct Outline<'t> {
    pub lines: Vec<&'t str>,
    pub root: Node,
}

impl<'t> Outline<'t> {
    pub fn read(text: &'t str) -> Option<Self> {
        Some(Self { root: yaml::parse(text.as_bytes()).ok()?, lines: text.lines().collect() })
    }

    /// From `first` up to the next of `starts`, less the comments that lead into that.
    fn extent(&self, first: usize, starts: impl Iterator<Item = usize>) -> Range<usize> {
        let starts = starts.chain(self.root.entries().iter().map(|entry| entry.at.line));
        let next = starts.filter(|&line| line > first).min().unwrap_or(self.lines.len() + 1);
        let is_content = |&line: &usize| self.line(line).trim_start().chars().next().is_some_and(|c| c != '#');
        first..(first..next).rfind(is_content).unwrap_or(first) + 1
    }

    pub fn line(&self, number: usize) -> &'t str {
        self.lines.get(number.wrapping_sub(1)).copied().unwrap_or_default()
    }

    pub fn section(&self, key: &str) -> Option<Range<usize>> {
        let entry = self.root.entries().iter().find(|entry| entry.key == key)?;
        Some(self.extent(entry.at.line, std::iter::empty()))
    }

    pub fn member(&self, section: &str, name: &str) -> Option<Range<usize>> {
        let members = members(&self.root, section);
        Some(self.extent(members.iter().find(|it| it.name == name)?.line, members.iter().map(|it| it.line)))
    }
}

/// The first line of the rule with this name, and its lines as they are written. For `effects:NAME` it is the tool's.
pub fn cite(policy: &str, rule: &str) -> Option<(usize, Vec<String>)> {
    let outline = Outline::read(policy)?;
    let lines = match rule.strip_prefix("effects:") {
        Some(tool) => {
            // Another file may give the tool its effects.
            outline.root.get(TOOLS)?.get(tool)?.get("effects")?;
            outline.member(TOOLS, tool)
        }
        None => outline.member(RULES, rule),
    }?;
    Some((lines.start, lines.map(|line| outline.line(line).to_owned()).collect()))
}

/// In the order in which they give way to each other.
pub fn included_packs(policy: &str) -> Vec<Pack> {
    let root = yaml::parse(policy.as_bytes()).ok();
    let names = root.iter().filter_map(|root| root.get("include")).flat_map(Node::items).filter_map(Node::as_text);
    let named = names.filter_map(|name| PACKS.into_iter().find(|pack| pack.name == name));
    let mut packs = Vec::<Pack>::new();
    for pack in named.flat_map(|pack| [pack].into_iter().chain(included_packs(pack.policy))) {
        packs.extend(packs.iter().all(|known| known.name != pack.name).then_some(pack));
    }
    packs
}
