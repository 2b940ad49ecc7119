//! Tells whether a policy knows a tool by one of its two names in particular.
//!
//! A coding agent calls an MCP tool `mcp__files__delete`, and its server calls it `delete`. One judgement under the first
//! name can stand for both, unless the policy says something about the second alone.

use super::Policy;
use super::roster::parse_name;
use super::yaml::{Entry, Node, Value};
use crate::glob::Glob;

/// Read from the YAML tree, so that it covers every section that names tools.
#[derive(Clone, Debug, Default)]
pub(crate) struct ToolNames {
    patterns: Vec<Glob>,
    /// A `when` uses the variable `tool`, and so may pick out any name.
    in_condition: bool,
}

impl ToolNames {
    pub(super) fn of(root: &Node) -> Self {
        let (mut texts, mut in_condition, mut pending) = (Vec::new(), false, vec![root]);
        while let Some(node) = pending.pop() {
            let entries = match &node.value {
                Value::Mapping(entries) => entries,
                Value::List(items) => {
                    pending.extend(items);
                    continue;
                }
                Value::Null | Value::Text(_) => continue,
            };
            for Entry { key, value, .. } in entries {
                match (key.as_str(), &value.value) {
                    // To pass over an exemption is never less strict.
                    ("unless", _) => continue,
                    ("tools", Value::Mapping(tools)) => texts.extend(tools.iter().map(|tool| tool.key.as_str())),
                    ("tool" | "tools", _) => texts.extend(value.items().iter().filter_map(Node::as_text)),
                    ("when", Value::Text(text)) => {
                        in_condition |= text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == "tool");
                    }
                    _ => {}
                }
                pending.push(value);
            }
        }
        texts.sort_unstable();
        texts.dedup();
        Self { patterns: texts.into_iter().filter_map(|text| parse_name(text).ok()).collect(), in_condition }
    }
}

impl Policy {
    /// Whether it may say something about the tool `name` that it does not say about `other`.
    pub fn singles_out(&self, name: &str, other: &str) -> bool {
        let ToolNames { patterns, in_condition } = &self.tool_names;
        name != other && (*in_condition || patterns.iter().any(|glob| glob.matches(name) && !glob.matches(other)))
    }
}

#[cfg(test)]
mod tests {
    use super::Policy;

    #[test]
    fn a_name_is_singled_out_wherever_a_pattern_fits_it_alone() {
        for (section, expected) in [
            ("tools: {delete: {returns: web}}", true),
            ("rules: {rule: r, sink: {tool: [other, 'del*']}}", true),
            ("rules: {rule: r, sink: {write: '**'}, only: {tool: delete}}", true),
            ("rules: {rule: r, sink: {tool: '*'}, when: \"tool.startsWith('del')\"}", true),
            ("detect: {actions: {tool: delete, field: path}}", true),
            ("tools: {'*delete': {returns: web}}", false),
            ("rules: {rule: r, sink: {tool: 'mcp_*'}}", false),
            ("rules: {rule: r, sink: {write: '**'}, unless: {tool: delete}}", false),
        ] {
            let policy = Policy::parse(format!("version: 1\n{section}").as_bytes()).unwrap();
            assert_eq!(policy.singles_out("delete", "mcp__files__delete"), expected, "{section}");
            assert!(!policy.singles_out("delete", "delete"));
        }
    }
}
