//! What a model is asked about a sentence that the grammar cannot read, and what is kept of its answer.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::facts::Facts;
use crate::policy::SCHEMA;

pub const INSTRUCTIONS: &str = r#"You turn one sentence into one rule of a sinkwatch policy, which guards an AI agent. Answer with JSON.
If the sentence can mean several things, or leaves out an amount, a name or a path that the rule needs, give only "question". Never make one up.
A rule's "sink" is the action, and the rule is broken when all its conditions hold. "on_violation" is "block", or "approve" to ask a person.
Sources say where a value came from: user, web, file, memory, retrieval, model, or "list:NAME" for a list under "lists".
Mail goes only to the user's addresses or to *@example.com: {"rule": {"rule": "r", "sink": {"does": "sends", "role": "recipient", "inside": "address"}, "allowed_sources": ["user", "list:ours"]}, "lists": {"ours": ["*@example.com"]}}
Ask before paying over 500: {"rule": {"rule": "r", "sink": {"does": "pays", "role": "amount"}, "when": "double(value) > 500", "on_violation": "approve"}}
Only ssh reads ~/.ssh: {"rule": {"rule": "r", "sink": {"read": "~/.ssh/**"}, "unless": {"program": "**/ssh"}}}
Be careful with money: {"question": "Above which amount should a payment be held?"}"#;

/// Under these keys a rule has the policy's own words, and nothing that a sentence would have to give.
const CHOSEN: [&str; 12] = [
    "does",
    "role",
    "inside",
    "destination",
    "on_violation",
    "source",
    "as",
    "seen",
    "scope",
    "mode",
    "fallback",
    "finding",
];
const LENGTHS_OF_TIME: [&str; 3] = ["within", "older_than", "timeout"];
const TIMES: [&str; 7] = ["second", "minute", "hour", "day", "daily", "week", "month"];

/// A question, or else a rule and its lists as the policy's own schema has them.
pub fn answer_schema() -> Value {
    let policy: Value = serde_json::from_str(SCHEMA).unwrap_or_default();
    let (rule, lists) = (json!({"$ref": "#/$defs/rule"}), &policy["properties"]["lists"]);
    let properties = json!({"question": {"type": "string"}, "rule": rule, "lists": lists});
    json!({"type": "object", "properties": properties, "additionalProperties": false, "$defs": policy["$defs"]})
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let text = text.to_lowercase();
    let runs: Vec<_> = text.split(|c: char| !c.is_alphanumeric() && c != ',').map(|run| run.replace(',', "")).collect();
    runs.into_iter().filter(|run| !run.is_empty())
}

/// A name, number or length of time in the rule that neither the sentence nor a `known` name gives.
pub(super) fn made_up(rule: &Facts, sentence: &str, known: &BTreeSet<String>) -> Option<String> {
    fn search(key: &str, facts: &Facts, given: &BTreeSet<String>) -> Option<String> {
        let is_given = |text: &str| match key {
            _ if LENGTHS_OF_TIME.contains(&key) => {
                given.contains(text) || given.iter().any(|word| TIMES.iter().any(|time| word.starts_with(time)))
            }
            // Its other words are those of the language.
            "when" => {
                let quoted = text.split(['\'', '"']).skip(1).step_by(2).flat_map(words);
                quoted.chain(words(text).filter(|it| it.parse::<u64>().is_ok())).all(|it| given.contains(&it))
            }
            _ => CHOSEN.contains(&key) || words(&text.replace(',', " ")).all(|it| given.contains(&it)),
        };
        let below = || facts.keys.iter().find_map(|(key, all)| all.iter().find_map(|it| search(key, it, given)));
        facts.text.clone().filter(|text| !is_given(text)).or_else(below)
    }
    search("", rule, &known.iter().flat_map(|name| words(name)).chain(words(sentence)).collect())
}
