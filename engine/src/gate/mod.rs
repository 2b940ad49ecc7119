//! Judges a tool call by the rules on its fields, and finds the labels that it takes into the kernel.

mod arguments;
mod judge;
mod recipients;
mod removals;

use serde_json::{Map, Value};

use self::arguments::{Arguments, Step};
pub use self::arguments::{Declared, PathStep};
use self::judge::Judge;
use self::removals::Removals;
use crate::glob::Glob;
use crate::label::{Label, Labels};
use crate::policy::{Actors, FieldRule, Policy};
use crate::provenance::Ledger;
use crate::verdict::Verdict;

#[derive(Clone, Copy, Debug)]
pub struct ToolCall<'a> {
    pub agent: &'a str,
    pub tool: &'a str,
    pub args: &'a Map<String, Value>,
    pub declared: &'a [Declared],
    /// The labels of the call that a sealed sender belongs to. Every value carries them, but they vouch for none.
    pub inherited: &'a Labels,
}

/// A rule that a call violates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub verdict: Verdict,
    pub rule: String,
    pub reason: String,
    /// The first value at fault, like `to[1].email`. Empty if the call itself is the violation.
    pub field: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    pub verdict: Verdict,
    /// The strictest enforced rule.
    pub finding: Option<Finding>,
    /// The strictest monitored rule.
    pub monitored: Option<Finding>,
    /// The union of the arguments' labels. If the call goes ahead stripped, of those that are left.
    pub labels: Labels,
    /// What the session has seen, if some value is the model's and so may be a paraphrase of any of that.
    pub after: Labels,
    /// What to remove from the arguments, in this order.
    pub stripped: Vec<Vec<PathStep>>,
}

pub fn gate(policy: &Policy, ledger: &Ledger, call: &ToolCall) -> Decision {
    let arguments = Arguments::new(call.args, call.declared);
    let mut judge = Judge::new(ledger, &arguments, call.inherited);
    let mut removals = Removals::default();
    let (mut enforced, mut monitored) = (None::<Finding>, None);
    for rule in policy.field_rules.iter().filter(|rule| applies(rule, call)) {
        let Some(field) = find_fault(rule, &arguments, &mut judge, &mut removals) else { continue };
        let strictest = if rule.monitored { &mut monitored } else { &mut enforced };
        if strictest.as_ref().is_none_or(|finding| rule.verdict > finding.verdict) {
            let (name, reason) = (rule.rule.name.clone(), rule.rule.reason.clone());
            *strictest = Some(Finding { verdict: rule.verdict, rule: name, reason, field });
        }
    }

    let verdict = enforced.as_ref().map_or(Verdict::Allow, |finding| finding.verdict);
    let mut labels = call.inherited.clone();
    arguments.for_each_leaf(&[], |leaf| {
        if verdict != Verdict::Strip || !removals.covers(leaf.path) {
            labels.extend(judge.origin(&leaf).labels().cloned());
        }
    });
    let after = if labels.iter().any(Label::is_model) { ledger.seen().clone() } else { Labels::new() };
    Decision { verdict, finding: enforced, monitored, labels, after, stripped: removals.in_order() }
}

fn applies(rule: &FieldRule, call: &ToolCall) -> bool {
    let admits = |globs: &[Glob], name| globs.is_empty() || globs.iter().any(|glob| glob.matches(name));
    let holds = |actors: &Actors| admits(&actors.agents, call.agent) && admits(&actors.tools, call.tool);
    admits(&rule.tools, call.tool) && holds(&rule.only) && (rule.unless.is_empty() || !holds(&rule.unless))
}

/// Names the first value that violates `rule`. If the rule strips, all such values are added to `removals`.
fn find_fault<'a>(
    rule: &FieldRule,
    arguments: &Arguments<'a>,
    judge: &mut Judge,
    removals: &mut Removals<'a>,
) -> Option<String> {
    if rule.fields.is_empty() && rule.sources.is_none() {
        return Some(String::new());
    }
    let strips = rule.verdict == Verdict::Strip && !rule.monitored;
    let all_arguments = [Vec::new()];
    let mut first = None;
    for field in if rule.fields.is_empty() { &all_arguments[..] } else { &rule.fields } {
        arguments.for_each_leaf(field, |leaf| {
            if (first.is_some() && !strips)
                || rule.sources.as_ref().is_some_and(|sources| !judge.violates(&leaf, sources))
            {
                return;
            }
            first.get_or_insert_with(|| spell(leaf.path));
            match (strips, &rule.sources) {
                (true, Some(_)) => removals.add_value(&leaf),
                (true, None) => removals.add_field(&leaf),
                (false, _) => {}
            }
        });
    }
    first
}

fn spell(path: &[Step]) -> String {
    let steps = path.iter().enumerate().map(|(depth, step)| match step {
        Step::Key(key) if depth == 0 => (*key).to_owned(),
        Step::Key(key) => format!(".{key}"),
        Step::Index(index) => format!("[{index}]"),
    });
    steps.collect()
}
