//! Writes a policy's tree as YAML again, in the style of the manual: an entry to a line.

use super::yaml::{Node, Value};

/// A YAML string that means `text`, and holds nothing that a terminal or an editor would act on.
pub fn quoted(text: &str) -> String {
    let spell = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".to_owned(),
        ' '..='~' => c.to_string(),
        '\0'..='\u{ffff}' => format!("\\u{:04x}", u32::from(c)),
        _ => format!("\\U{:08x}", u32::from(c)),
    };
    format!("\"{}\"", text.chars().map(spell).collect::<String>())
}

/// `in_flow` is inside brackets, where a comma would end it.
fn scalar(text: &str, may_be_plain: bool, in_flow: bool) -> String {
    let is_harmless = |c: char| c.is_ascii_alphanumeric() || " -_./".contains(c) || (!in_flow && ",'()".contains(c));
    let is_bounded = text.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '/') && !text.ends_with(' ');
    if may_be_plain && is_bounded && text != "null" && text.chars().all(is_harmless) {
        text.to_owned()
    } else {
        quoted(text)
    }
}

pub(super) fn value(node: &Node, in_flow: bool) -> String {
    match &node.value {
        Value::Null => "null".to_owned(),
        Value::Text(text) => scalar(text, node.is_plain, in_flow),
        Value::List(items) => format!("[{}]", items.iter().map(|it| value(it, true)).collect::<Vec<_>>().join(", ")),
        Value::Mapping(entries) => {
            let entries =
                entries.iter().map(|it| format!("{}: {}", scalar(&it.key, true, true), value(&it.value, true)));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
    }
}

/// An entry of a mapping if it has a key, or else an item of a list.
pub(super) fn member(key: Option<&str>, node: &Node, indent: &str) -> String {
    match (key, &node.value) {
        (Some(key), _) => format!("{indent}{}: {}\n", scalar(key, true, true), value(node, false)),
        (None, Value::Mapping(entries)) if !entries.is_empty() => {
            let lines = entries.iter().enumerate().map(|(index, entry)| {
                member(Some(&entry.key), &entry.value, &format!("{indent}{} ", if index == 0 { '-' } else { ' ' }))
            });
            lines.collect()
        }
        (None, _) => format!("{indent}- {}\n", value(node, false)),
    }
}

pub(super) fn section(key: &str, node: &Node) -> String {
    let members: String = match &node.value {
        Value::Mapping(entries) => entries.iter().map(|it| member(Some(&it.key), &it.value, "  ")).collect(),
        Value::List(items) if key == "rules" => items.iter().map(|item| member(None, item, "  ")).collect(),
        _ => String::new(),
    };
    if members.is_empty() { member(Some(key), node, "") } else { format!("{key}:\n{members}") }
}

pub(super) fn document(root: &Node) -> String {
    root.entries().iter().map(|entry| section(&entry.key, &entry.value)).collect()
}
