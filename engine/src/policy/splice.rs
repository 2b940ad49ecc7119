//! Adds rules to the text of a policy. Its comments and layout stay, unless it is too unusual to edit by the line.

use std::collections::BTreeSet;

use super::writing;
use super::yaml::{self, Entry, Node};
use crate::diagnostic::Diagnostic;

pub(crate) struct Base<'a> {
    text: &'a str,
    sections: Vec<Entry>,
    /// Each rule, and whether it stays.
    rules: Vec<(Node, bool)>,
}

/// A rule that is for one agent.
pub(crate) struct Scoped<'a> {
    pub name: &'a str,
    pub agent: &'a str,
    /// Those of its sink, if that names one.
    pub tool: Option<&'a str>,
    pub field: Option<&'a str>,
}

impl<'a> Scoped<'a> {
    fn of(rule: &'a Node) -> Option<Self> {
        let text = |section, key| rule.get(section)?.get(key)?.as_text();
        let (name, agent) = (rule.get("rule")?.as_text()?, text("only", "agent")?);
        Some(Self { name, agent, tool: text("sink", "tool"), field: text("sink", "field") })
    }
}

impl<'a> Base<'a> {
    pub fn read(text: &'a str, is_replaced: impl Fn(Scoped) -> bool) -> Result<Self, Diagnostic> {
        let root = yaml::parse(text.as_bytes())?;
        let rules = root.get("rules").filter(|rules| !rules.is_null()).map(Node::items).unwrap_or_default();
        let rules = rules.iter().map(|rule| (rule.clone(), !Scoped::of(rule).is_some_and(&is_replaced))).collect();
        Ok(Self { text, sections: root.entries().to_vec(), rules })
    }

    fn kept(&self) -> impl Iterator<Item = &Node> {
        self.rules.iter().filter(|(_, stays)| *stays).map(|(rule, _)| rule)
    }

    pub fn rule_names(&self) -> BTreeSet<String> {
        self.kept().filter_map(|rule| rule.get("rule")?.as_text()).map(str::to_owned).collect()
    }

    /// The entries, as YAML, that a person has put into the lists of the rule `name`, which is being replaced. They are
    /// those on a line that `is_ours` does not know.
    pub fn additions(&self, name: &str, is_ours: impl Fn(&str) -> bool) -> Vec<String> {
        let is_named = |rule: &&Node| rule.get("rule").and_then(Node::as_text) == Some(name);
        let Some(rule) = self.rules.iter().filter(|(_, stays)| !stays).map(|(rule, _)| rule).find(is_named) else {
            return Vec::new();
        };
        let lines: Vec<_> = self.text.lines().collect();
        let is_added = |item: &&Node| !lines.get(item.at.line - 1).is_some_and(|line| is_ours(line));
        let tools = rule
            .get("unless")
            .filter(|_| rule.get("sink").is_some_and(|it| it.get("tool").is_some()))
            .and_then(|it| it.get("tool"));
        let listed = rule.get("except").into_iter().chain(tools).flat_map(Node::items).filter(is_added);
        let sources = rule.get("allowed_sources").into_iter().flat_map(Node::items);
        let lists = sources.filter(|it| it.as_text().is_some_and(|source| source.starts_with("list:")));
        listed.chain(lists).map(|item| writing::value(item, true)).collect()
    }

    /// `added` are the lines of a YAML list.
    pub fn with_rules(&self, added: &[String], enforce: bool) -> String {
        let rewritten = self.rewritten(added, enforce);
        let meaning = |text: &str| Base::read(text, |_| false).ok().map(|it| it.rewritten(&[], false));
        self.edited(added, enforce).filter(|edited| meaning(edited) == meaning(&rewritten)).unwrap_or(rewritten)
    }

    fn rewritten(&self, added: &[String], enforce: bool) -> String {
        let section = |it: &Entry| {
            if enforce && it.key == "mode" { "mode: enforce\n".into() } else { writing::section(&it.key, &it.value) }
        };
        let sections = self.sections.iter().filter(|it| it.key != "rules").map(section);
        let kept = self.kept().map(|rule| writing::member(None, rule, "  "));
        sections.chain(["rules:\n".into()]).chain(kept).chain(added.iter().map(|line| format!("  {line}\n"))).collect()
    }

    /// A guess, which the caller checks.
    fn edited(&self, added: &[String], enforce: bool) -> Option<String> {
        let mut lines: Vec<_> = self.text.lines().map(str::to_owned).collect();
        if let Some(mode) = self.sections.iter().find(|it| enforce && it.key == "mode") {
            // A comment there is about the mode that it was.
            *lines.get_mut(mode.at.line - 1)? = "mode: enforce".into();
        }
        let Some(at) = self.sections.iter().position(|it| it.key == "rules") else {
            lines.push("rules:".into());
            lines.extend(added.iter().map(|line| format!("  {line}")));
            return Some(lines.join("\n"));
        };
        let (start, next) = (self.sections[at].at.line - 1, self.sections.get(at + 1));
        let body = lines.get(start..next.map_or(lines.len(), |next| next.at.line - 1))?;
        let mut end = start + 1 + body.iter().rposition(|line| !line.trim().is_empty() && !line.starts_with('#'))?;
        let first = self.rules.first().and_then(|(rule, _)| lines.get(rule.at.line - 1));
        let indent = " ".repeat(first.map_or(2, |line| line.len() - line.trim_start().len()));
        if self.rules.is_empty() {
            lines[start] = "rules:".into();
        }
        lines.splice(end..end, added.iter().map(|line| format!("{indent}{line}")));
        for (rule, stays) in self.rules.iter().rev() {
            let from = (rule.at.line - 1).min(end);
            if !stays {
                lines.drain(from..end);
            }
            end = from;
        }
        Some(lines.join("\n"))
    }
}
