//! Groups and counts what a backtest finds, and prints it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use serde::Serialize;
use serde_json::json;
use sinkwatch_api::record::Record;
use sinkwatch_api::terminal::{Output, say, say_json, say_table};
use sinkwatch_engine::backtest::{Gap, Retried};
use sinkwatch_engine::logged::Outcome;

const MAX_EXAMPLES: usize = 5;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Change {
    from: Outcome,
    to: Outcome,
    agent: Option<String>,
    tool: Option<String>,
    kind: &'static str,
}

#[derive(Default)]
struct Group {
    count: u64,
    /// The first event with each of the first few targets.
    examples: Vec<Example>,
}

#[derive(Serialize)]
struct Example {
    id: Option<i64>,
    target: String,
}

impl Group {
    fn add(&mut self, record: &Record) {
        self.count += record.count;
        if self.examples.len() < MAX_EXAMPLES && self.examples.iter().all(|it| it.target != record.target) {
            self.examples.push(Example { id: record.id, target: record.target.clone() });
        }
    }

    fn ids(&self) -> String {
        self.examples.iter().filter_map(|it| it.id).map(|id| id.to_string()).collect::<Vec<_>>().join(" ")
    }
}

#[derive(Default)]
pub struct Summary {
    unchanged: u64,
    changes: BTreeMap<Change, Group>,
    gaps: BTreeMap<Gap, Group>,
    /// Parts of the candidate whose effect no event shows.
    pub not_covered: BTreeSet<String>,
}

impl Summary {
    pub fn add(&mut self, record: &Record, retried: Retried) {
        match retried {
            Retried::Same => self.unchanged += record.count,
            Retried::Unknown(gap) => self.gaps.entry(gap).or_default().add(record),
            Retried::Changed { from, to } => {
                let (agent, tool, kind) = (record.agent.clone(), record.tool.clone(), record.kind.as_str());
                self.changes.entry(Change { from, to, agent, tool, kind }).or_default().add(record);
            }
        }
    }

    pub fn print(&self, output: Output) -> Result<()> {
        let Self { unchanged, gaps, not_covered, .. } = self;
        let mut changes: Vec<_> = self.changes.iter().collect();
        changes.sort_by_key(|(_, group)| Reverse(group.count));
        let changed: u64 = changes.iter().map(|(_, group)| group.count).sum();
        let not_replayed: u64 = gaps.values().map(|group| group.count).sum();
        if output.json {
            let changes = changes.iter().map(|(Change { from, to, agent, tool, kind }, Group { count, examples })| {
                json!({"from": from, "to": to, "agent": agent, "tool": tool, "kind": kind, "count": count, "examples": examples})
            });
            let gaps = gaps.iter().map(|(why, it)| json!({"why": why, "count": it.count, "examples": it.examples}));
            return Ok(say_json(&json!({
                "changed": changed, "unchanged": unchanged, "not_replayed": not_replayed,
                "changes": changes.collect::<Vec<_>>(), "gaps": gaps.collect::<Vec<_>>(), "not_covered": not_covered,
            }))?);
        }
        say(&format!("{changed} changed, {unchanged} unchanged, {not_replayed} could not be replayed"))?;
        let rows = changes.iter().map(|(Change { from, to, agent, tool, kind }, group)| {
            let rule = if to.verdict >= from.verdict { &to.rule } else { &from.rule };
            let [rule, agent, tool] = [rule, agent, tool].map(|name| name.clone().unwrap_or_else(|| "-".into()));
            let target = group.examples.first().map(|it| it.target.as_str()).unwrap_or_default();
            [
                group.count.to_string(),
                format!("{from} -> {to}"),
                rule,
                agent,
                tool,
                group.ids(),
                format!("{kind} {target}"),
            ]
        });
        say_table(["COUNT", "VERDICT", "RULE", "AGENT", "TOOL", "EVENTS", "SUCH AS"], rows)?;
        let rows = gaps.iter().map(|(gap, group)| [group.count.to_string(), gap.explanation().into(), group.ids()]);
        say_table(["COUNT", "NOT REPLAYED, SINCE", "EVENTS"], rows)?;
        if !not_covered.is_empty() {
            say("")?;
            let names = not_covered.iter().map(String::as_str).collect::<Vec<_>>().join(", ");
            say(&format!("More may change: the log lacks the reads or the labels that these act on: {names}"))?;
        }
        Ok(())
    }
}
