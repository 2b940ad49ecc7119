//! Finds what the operator has listed, so that no learnt rule forbids it.

use serde_json::Value;

use super::PREFIX;
use crate::glob::{Dialect, Glob};
use crate::policy::{quoted, with_packs};

pub(super) struct Lists(Value);

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(if value.is_null() { &[] } else { std::slice::from_ref(value) }, Vec::as_slice)
}

/// Without `globs`, any name matches, and so does none.
fn admits(globs: &Value, name: Option<&str>) -> bool {
    let matches = |glob: &Value| Some(Glob::parse(glob.as_str()?, Dialect::Name).ok()?.matches(name?));
    globs.is_null() || items(globs).iter().any(|glob| matches(glob) == Some(true))
}

impl Lists {
    pub fn of(policy: &str) -> Self {
        Self(with_packs(policy))
    }

    /// The targets, as YAML, that `tool`'s effects name, or that a rule excepts which forbids all of the sink `key`.
    pub fn targets(&self, key: &str, agent: &str, tool: Option<&str>) -> Vec<String> {
        let is_all = |sink: &Value| items(&sink[key]).iter().any(|target| target == "*" || target == "**");
        let allow_lists = items(&self.0["rules"]).iter().filter(|rule| {
            !rule["rule"].as_str().is_some_and(|name| name.starts_with(PREFIX))
                && items(&rule["sink"]).iter().any(is_all)
                && admits(&rule["only"]["agent"], Some(agent))
                && admits(&rule["only"]["tool"], tool)
        });
        let effects = tool.map_or(&[][..], |tool| items(&self.0["tools"][tool]["effects"]));
        let lists = allow_lists.map(|rule| &rule["except"]).chain(effects.iter().map(|effect| &effect[key]));
        lists.flat_map(items).map(|entry| entry.as_str().map_or_else(|| entry.to_string(), quoted)).collect()
    }
}
