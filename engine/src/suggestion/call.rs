//! Exceptions for what the gate judges.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Act, Candidate, Objection, SuggestedException, literal, quoted, spare};
use crate::call::{Arguments, ToolCall};
use crate::gate::Cast;
use crate::gate::{Finding, gate};
use crate::mask::MARK;
use crate::policy::{Draft, FieldRule, Policy};
use crate::provenance::{EntityKind, Ledger, entities_within, number};
use crate::totals::Totals;

/// Each costs a reading of the policy.
const MAX_VALUES: usize = 32;
/// Nobody would review a longer one.
const MAX_EXCEPTION_BYTES: usize = 2048;

/// A tool call, with its session as it was then.
pub struct Call<'a> {
    pub call: ToolCall<'a>,
    pub ledger: &'a Ledger,
}

/// As a condition spells it. Its strings have fewer escapes than JSON's.
fn constant(value: &Value) -> String {
    let Value::String(text) = value else { return value.to_string() };
    format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'").replace('\n', "\\n"))
}

/// Adds the tests that hold if `place` is `value`. What the log has masked is left open.
fn equals(place: &str, value: &Value, tests: &mut Vec<String>) {
    let parts: Vec<(Value, _)> = match value {
        Value::Object(fields) => fields.iter().map(|(key, value)| (key.as_str().into(), value)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(index, item)| (index.into(), item)).collect(),
        Value::String(text) if text == MARK => return,
        _ => return tests.push(format!("{place} == {}", constant(value))),
    };
    tests.push(format!("size({place}) == {}", parts.len()));
    parts.iter().for_each(|(key, value)| equals(&format!("{place}[{}]", constant(key)), value, tests));
}

fn spelling(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned())
}

/// The fewest of `values` with which `change` passes.
fn fewest<'t>(
    mut values: Vec<Value>,
    change: impl Fn(&[Value]) -> Draft<'t>,
    passes: &dyn Fn(&Draft) -> bool,
) -> Option<Candidate<'t>> {
    if values.is_empty() || values.len() > MAX_VALUES || !passes(&change(&values)) {
        return None;
    }
    for index in (0..values.len()).rev() {
        let value = values.remove(index);
        if values.is_empty() || !passes(&change(&values)) {
            values.insert(index, value);
        }
    }
    let listed: Vec<_> = values.iter().map(|value| quoted(&spelling(value))).collect();
    Some((change(&values), format!("{}, from any source, wherever the rule looks", listed.join(" and "))))
}

impl Call<'_> {
    /// None if the call does not break `rule` of this policy.
    pub fn remedy(&self, policy: &str, rule: &str) -> Option<SuggestedException> {
        super::find(self, policy, rule, self.call.now)
    }

    /// What the rule looks at, as far as the log has it.
    fn values(&self, policy: &Policy, rule: &FieldRule) -> Vec<Value> {
        let (arguments, mut values) = (Arguments::new(self.call.args, &[]), Vec::new());
        Cast::of(policy, &self.call, &arguments).for_each_value(rule, &arguments, |leaf| {
            if rule.inside.is_empty() {
                return values.push(leaf.value.clone());
            }
            for (kind, text) in entities_within(&leaf.text()).into_iter().filter(|it| rule.inside.contains(&it.0)) {
                let amount = number(&text).filter(|_| kind == EntityKind::Amount).and_then(|it| it.parse().ok());
                values.push(amount.map_or(Value::String(text), Value::Number));
            }
        });
        let mut seen = BTreeSet::new();
        let is_usable = |text: &str| !text.contains(MARK) && text.len() <= MAX_EXCEPTION_BYTES;
        values.retain(|value| is_usable(&spelling(value)) && seen.insert(value.to_string()));
        values
    }

    fn allow_values<'t>(
        &self,
        draft: &Draft<'t>,
        policy: &Policy,
        rules: &[&FieldRule],
        passes: &dyn Fn(&Draft) -> bool,
    ) -> Option<Candidate<'t>> {
        let (rule, values) =
            (rules.first()?, rules.iter().flat_map(|rule| self.values(policy, rule)).collect::<Vec<_>>());
        let list = |values: &[Value]| {
            draft.listing(&rule.rule.name, &values.iter().map(|it| literal(&spelling(it))).collect::<Vec<_>>())
        };
        let exclude = |values: &[Value]| {
            let values: Vec<_> = values.iter().map(constant).collect();
            draft.requiring(&rule.rule.name, &format!("!(value in [{}])", values.join(", ")))
        };
        let has_allowed = rule.sources.as_ref().is_some_and(|sources| sources.allowed.is_some());
        let listed = has_allowed.then(|| fewest(values.clone(), list, passes)).flatten();
        listed.or_else(|| fewest(values, exclude, passes))
    }

    fn allow_call<'t>(&self, draft: &Draft<'t>, rule: &str) -> Option<Candidate<'t>> {
        let mut tests = Vec::new();
        equals("tool", &self.call.tool.into(), &mut tests);
        equals("args", &Value::Object(self.call.args.clone()), &mut tests);
        let condition = format!("!({})", tests.join(" && "));
        let is_open = Value::Object(self.call.args.clone()).to_string().contains(MARK);
        let open = if is_open { ", and any value where one is masked" } else { "" };
        (condition.len() <= MAX_EXCEPTION_BYTES && !condition.contains(MARK)).then(|| {
            (
                draft.requiring(rule, &condition),
                format!("calls of {} with these arguments{open}", quoted(self.call.tool)),
            )
        })
    }
}

impl Act for Call<'_> {
    fn objections(&self, policy: &Policy) -> Option<Vec<Objection>> {
        let decision = gate(policy, self.ledger, &Totals::default(), &self.call);
        let objection = |Finding { rule, verdict, monitored, .. }| Objection { rule, verdict, monitored };
        Some(decision.findings.into_iter().map(objection).collect())
    }

    fn amend<'t>(
        &self,
        draft: &Draft<'t>,
        policy: &Policy,
        rule: &str,
        passes: &dyn Fn(&Draft) -> bool,
    ) -> Option<Candidate<'t>> {
        let decision = gate(policy, self.ledger, &Totals::default(), &self.call);
        if let Some(finding) = decision.findings.iter().find(|it| it.rule == rule && !it.questions.is_empty()) {
            let places: Vec<_> = finding.questions.iter().map(|it| it.destination.to_string()).collect();
            let draft = places.iter().fold(draft.clone(), |draft, place| draft.excepting(rule, place));
            let listed = places.iter().map(|place| quoted(place)).collect::<Vec<_>>().join(" and ");
            return passes(&draft).then(|| (draft, format!("{listed}, for every agent and call that the rule covers")));
        }
        let is_meant =
            |it: &&FieldRule| it.rule.name == rule && it.tools.iter().any(|glob| glob.matches(self.call.tool));
        let rules: Vec<_> = policy.field_rules.iter().filter(is_meant).collect();
        // What is excepted from a total is not counted, however often it is sent.
        if rules.first()?.conditions.total.is_some() {
            return None;
        }
        let actor = [("agent", literal(self.call.agent)), ("tool", literal(self.call.tool))];
        let by_value =
            rules.iter().all(|it| it.is_per_value()).then(|| self.allow_values(draft, policy, &rules, passes));
        by_value.flatten().or_else(|| {
            self.allow_call(draft, rule).into_iter().chain(spare(draft, rule, &actor)).find(|(draft, _)| passes(draft))
        })
    }
}
