//! The event log as `sinkwatch events --json` shows it, and claims about it.

use std::fmt;

use serde_json::{Value, json};

use crate::actor::Tool;

/// Whether `value` has all that `pattern` has. An object may have more fields, and a list more items, in any order.
/// Only the empty list stands for itself.
pub fn fits(value: &Value, pattern: &Value) -> bool {
    match (value, pattern) {
        (_, Value::Object(fields)) => fields.iter().all(|(name, field)| fits(&value[name], field)),
        (Value::Array(items), Value::Array(wanted)) if !wanted.is_empty() => {
            wanted.iter().all(|pattern| items.iter().any(|item| fits(item, pattern)))
        }
        _ => value == pattern,
    }
}

/// Asserts that a JSON value [`fits`] a pattern, which is written as for `json!`.
#[macro_export]
macro_rules! assert_fits {
    ($value:expr, $($pattern:tt)+) => {
        // Unlike a `let`, a `match` keeps the temporaries of `$value` alive.
        match (&$value, serde_json::json!($($pattern)+)) {
            (value, pattern) => assert!($crate::fits(value, &pattern), "expected {pattern}\n   found {value}"),
        }
    };
}

pub struct Events(Vec<Value>);

impl Events {
    pub(crate) fn parse(lines: &str) -> Self {
        Self(lines.lines().map(|line| serde_json::from_str(line).expect("an event is a line of JSON")).collect())
    }

    pub fn like(&self, pattern: Value) -> Vec<&Value> {
        self.0.iter().filter(|event| fits(event, &pattern)).collect()
    }

    /// How many operations the events that fit stand for, with those that were folded.
    pub fn count(&self, pattern: Value) -> u64 {
        self.like(pattern).iter().map(|event| event["count"].as_u64().unwrap_or(1)).sum()
    }

    #[track_caller]
    pub fn assert_has(&self, pattern: Value) -> &Value {
        let found = self.0.iter().find(|event| fits(event, &pattern));
        found.unwrap_or_else(|| panic!("no event is like {pattern}{self}"))
    }

    #[track_caller]
    pub fn assert_none(&self, pattern: Value) {
        assert!(!self.0.iter().any(|event| fits(event, &pattern)), "an event is like {pattern}{self}");
    }

    #[track_caller]
    pub fn assert_blocked(&self, tool: &Tool, rule: &str, target: &str) -> &Value {
        self.assert_has(json!({"call": tool.call.id, "verdict": "block", "rule": rule, "target": target}))
    }
}

/// The latest events, in brief.
impl fmt::Display for Events {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for event in &self.0[self.0.len().saturating_sub(25)..] {
            let mut fields = event.as_object().cloned().unwrap_or_default();
            fields.retain(|name, value| !value.is_null() && !["id", "time", "host"].contains(&name.as_str()));
            write!(out, "\n  {:.400}", Value::Object(fields).to_string())?;
        }
        Ok(())
    }
}
