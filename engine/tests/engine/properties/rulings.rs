//! In a policy of many mixed rules, the tables give the verdict that going through the rules one by one does.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::{Value, json};
use sinkwatch_common::Wire;
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::tables::Action;
use sinkwatch_engine::Verdict;
use sinkwatch_engine::evaluate::Actor;

use super::globs::path_matches;
use super::{numbered, seeded};
use crate::machine::{Machine, exec, framework, read, tool, write};

type Names = Vec<&'static str>;

const SINKS: &[&str] = &["read", "write", "exec"];
const GLOBS: &[&str] = &["/a/a", "/a/b", "/b/a", "/b/c", "/a/*", "/c/**", "**/c"];
const PATHS: &[&str] = &["/a/a", "/a/b", "/a/c", "/b/a", "/b/c", "/c/a/b", "/d"];
const ARGUMENTS: &[&str] = &["-a", "-b", "-c"];
const TOOLS: &[&str] = &["one", "two"];
const LABELS: &[&str] = &["user", "web", "file", "model"];

fn some(names: &'static [&'static str], most: usize) -> impl Strategy<Value = Names> {
    subsequence(names, 0..=most)
}

#[derive(Clone, Debug)]
struct Rule {
    sink: &'static str,
    target: &'static str,
    args: Names,
    excepts: Names,
    only: Names,
    unless: Names,
    allowed: Option<Names>,
    denied: Names,
    denied_after: Names,
    verdict: Verdict,
    monitored: bool,
}

#[derive(Clone, Debug)]
struct Act {
    sink: &'static str,
    path: &'static str,
    args: Names,
    tool: Option<&'static str>,
    labels: Names,
    after: Names,
}

impl Rule {
    fn spell(&self) -> Value {
        let mode = if self.monitored { "monitor" } else { "enforce" };
        let mut rule = json!({"sink": {self.sink: self.target}, "except": self.excepts, "on_violation": self.verdict, "mode": mode});
        if !self.args.is_empty() {
            rule["sink"]["args"] = json!(self.args);
        }
        for (key, tools) in [("only", &self.only), ("unless", &self.unless)].iter().filter(|it| !it.1.is_empty()) {
            rule[key] = json!({"tool": tools});
        }
        self.allowed.iter().for_each(|allowed| rule["allowed_sources"] = json!(allowed));
        let after = self.denied_after.iter().map(|label| format!("after:{label}"));
        let denied: Vec<_> = self.denied.iter().map(ToString::to_string).chain(after).collect();
        if !denied.is_empty() {
            rule["denied_sources"] = json!(denied);
        }
        rule
    }

    fn is_armed_by(&self, Act { labels, after, .. }: &Act) -> bool {
        (self.allowed.is_none() && self.denied.is_empty() && self.denied_after.is_empty())
            || self.allowed.as_ref().is_some_and(|allowed| labels.iter().any(|label| !allowed.contains(label)))
            || self.denied.iter().any(|label| labels.contains(label))
            || self.denied_after.iter().any(|label| labels.contains(label) || after.contains(label))
    }

    fn is_violated_by(&self, act: &Act) -> bool {
        let names_tool = |tools: &Names| act.tool.is_some_and(|tool| tools.contains(&tool));
        self.sink == act.sink
            && path_matches(self.target, act.path)
            && !self.excepts.iter().any(|glob| path_matches(glob, act.path))
            && self.args.iter().all(|argument| act.args.contains(argument))
            && (self.only.is_empty() || names_tool(&self.only))
            && !names_tool(&self.unless)
            && self.is_armed_by(act)
    }
}

prop_compose! {
    fn rule()(
        (sink, target, args, excepts) in (select(SINKS), select(GLOBS), some(ARGUMENTS, 2), some(GLOBS, 1)),
        (only, unless) in (some(TOOLS, 1), some(TOOLS, 1)),
        (allowed, denied, denied_after) in (option::weighted(0.3, some(LABELS, 3)), some(LABELS, 1), some(LABELS, 1)),
        verdict in select(&[Verdict::Alert, Verdict::Block, Verdict::Kill][..]),
        monitored in prop::bool::weighted(0.3),
    ) -> Rule {
        let args = if sink == "exec" { args } else { Vec::new() };
        Rule { sink, target, args, excepts, only, unless, allowed, denied, denied_after, verdict, monitored }
    }
}

prop_compose! {
    fn act()(
        (sink, path, args) in (select(SINKS), select(PATHS), some(ARGUMENTS, 3)),
        call in option::weighted(0.9, (select(TOOLS), some(LABELS, 2), some(LABELS, 1))),
    ) -> Act {
        let tool = call.as_ref().map(|call| call.0);
        let (_, labels, after) = call.unwrap_or_default();
        Act { sink, path, args, tool, labels, after }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    /// With enough rules to fill several words of a clause set.
    #[test]
    fn the_strictest_enforced_and_monitored_rules_are_named_and_no_label_is_missed(
        rules in vec(rule(), 1..160),
        files in vec((select(GLOBS), select(&LABELS[1..3])), 1..4),
        acts in vec(act(), 96),
    ) {
        let entries: Value = files.iter().map(|(path, label)| json!({"path": path, "label": label})).collect();
        let machine = Machine::new(&format!("files: {entries}\n{}", numbered(rules.iter().map(Rule::spell))));
        for act in &acts {
            let provenance = Provenance { labels: machine.labels(&act.labels), after: machine.labels(&act.after) };
            let actor = Actor { provenance, ..act.tool.map_or(framework(), tool) };
            let ruling = machine.ruling(actor, match act.sink {
                "read" => read(act.path),
                "write" => write(act.path),
                _ => exec(act.path, &act.args),
            });

            let found = [(false, ruling.rule, ruling.action), (true, ruling.monitored_rule, ruling.monitored_action)];
            for (monitored, named, action) in found {
                let is_violated = |rule: &&Rule| rule.monitored == monitored && rule.is_violated_by(act);
                let strictest = rules.iter().filter(is_violated).map(|rule| rule.verdict).max();
                let named = machine.name(named).parse().ok().map(|n: usize| &rules[n]);
                prop_assert_eq!(Verdict::from(Action::from_wire(action).unwrap()), strictest.unwrap_or(Verdict::Allow), "{:?}", act);
                prop_assert_eq!(named.filter(is_violated).map(|rule| rule.verdict), strictest, "{:?}", act);
            }
            if act.sink == "read" {
                let given = files.iter().filter(|(glob, _)| act.tool.is_some() && path_matches(glob, act.path));
                prop_assert_eq!(ruling.gives, machine.labels(&given.map(|it| it.1).collect::<Names>()), "{:?}", act);
            }
        }
    }
}
