//! A policy's tree as JSON, and JSON as a policy's tree.

use serde_json::Value as Json;

use super::reader::Reader;
use super::yaml::{self, Entry, Node, Value};
use super::{packs, writing};
use crate::diagnostic::Position;

/// JSON keeps no order, so keys are written in this one, and then the rest.
const ORDER: &str = "case agent steps observe call rule sink tool does field role inside exec read write connect subcommand args \
    allowed_sources denied_sources when total above within except only unless on_violation";
const LAST: [&str; 3] = ["expect", "rule", "reason"];

pub(super) fn json(node: &Node) -> Json {
    match &node.value {
        Value::Null => Json::Null,
        Value::Text(text) => {
            let typed = serde_json::from_str(text)
                .ok()
                .filter(|it: &Json| node.is_plain && (it.is_number() || it.is_boolean()));
            typed.unwrap_or_else(|| text.as_str().into())
        }
        Value::List(items) => items.iter().map(json).collect(),
        Value::Mapping(entries) => entries.iter().map(|entry| (entry.key.clone(), json(&entry.value))).collect(),
    }
}

pub(super) fn node(json: &Json) -> Node {
    let value = match json {
        Json::Null => Value::Null,
        Json::Array(items) => Value::List(items.iter().map(node).collect()),
        Json::Object(entries) => {
            let last =
                |key: &str| LAST.iter().position(|it| *it == key && (key != "rule" || entries.contains_key("expect")));
            let mut entries = Vec::from_iter(entries);
            entries
                .sort_by_key(|(key, _)| (last(key), ORDER.split(' ').position(|it| it == *key).unwrap_or(usize::MAX)));
            let entry =
                |(key, value): (&String, _)| Entry { key: key.clone(), at: Position::START, value: node(value) };
            Value::Mapping(entries.into_iter().map(entry).collect())
        }
        Json::String(text) => Value::Text(text.clone()),
        other => Value::Text(other.to_string()),
    };
    Node { at: Position::START, value, is_plain: true }
}

/// A policy with the packs that it includes. Null if it is no YAML.
pub(crate) fn with_packs(policy: &str) -> Json {
    yaml::parse(policy.as_bytes()).map_or(Json::Null, |root| json(&packs::include(&mut Reader::default(), root)))
}

/// A test case as an item of a list, with a line for each step.
pub(crate) fn as_yaml(case: &Json) -> String {
    let mut case = case.clone();
    let steps = case.as_object_mut().and_then(|case| case.remove("steps")).unwrap_or_default();
    let step = |step| format!("    - {}\n", writing::value(&node(step), false));
    writing::member(None, &node(&case), "")
        + "  steps:\n"
        + &steps.as_array().into_iter().flatten().map(step).collect::<String>()
}
