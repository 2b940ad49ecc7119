//! `sinkwatch replay`: judges the tool calls of recorded conversations.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use sinkwatch_engine::{Decision, Label, Policy, Rehearsal, Verdict};

use super::approvals::explain;
use super::terminal::{complain, say, say_json};
use super::{Output, findings};
use crate::policy_file::{self, located};
use crate::transcript::{self, Turn, spell};

#[derive(clap::Args)]
pub struct Options {
    /// The policy file
    #[arg(long, value_name = "FILE")]
    policy: PathBuf,
    /// The agent's name, for rules with `only` or `unless`
    #[arg(long, value_name = "NAME", default_value = "default")]
    agent: String,
    /// Take the conversations for one agent's sessions, in order, and end with the findings
    #[arg(long)]
    as_sessions: bool,
    #[command(flatten)]
    output: Output,
    /// A line {"id", "messages"} for each conversation, in OpenAI's chat format. `-` is standard input
    file: PathBuf,
}

pub fn run(options: &Options) -> Result<()> {
    let (policy, _) = policy_file::parse(&options.policy)?;
    located(&options.policy, policy.warnings()).iter().for_each(|warning| complain(&format!("warning: {warning}")));
    let mut counts = BTreeMap::new();
    replay_file(&policy, options, &mut counts).with_context(|| format!("cannot replay {}", options.file.display()))?;
    if !options.output.json {
        let each: String = counts.iter().map(|(verdict, count)| format!(", {count} {verdict}")).collect();
        say(&format!("{} calls{each}", counts.values().sum::<usize>()))?;
    }
    Ok(())
}

fn replay_file(policy: &Policy, options: &Options, counts: &mut BTreeMap<Verdict, usize>) -> Result<()> {
    let mut rehearsal = Rehearsal::new(policy, &options.agent);
    each_conversation(&options.file, |trace, turns| {
        if options.as_sessions {
            rehearsal.begin(spell(trace.clone()));
        } else {
            rehearsal = Rehearsal::new(policy, &options.agent);
        }
        replay(&mut rehearsal, turns, |call, tool, decision| {
            *counts.entry(verdict(decision)).or_default() += 1;
            print(trace.clone(), call, tool, decision, options.output)
        })
    })?;
    rehearsal
        .findings()
        .filter(|_| options.as_sessions)
        .try_for_each(|it| findings::print(it, None, options.output.json))
}

pub(super) fn each_conversation(file: &Path, take: impl FnMut(Value, Vec<Turn>) -> Result<()>) -> Result<()> {
    let input: Box<dyn BufRead> = match file.to_str() {
        Some("-") => Box::new(std::io::stdin().lock()),
        _ => Box::new(BufReader::new(File::open(file)?)),
    };
    if transcript::read_each(input, take)? == 0 {
        complain(&format!("warning: {} holds no conversation", file.display()));
    }
    Ok(())
}

fn replay(
    rehearsal: &mut Rehearsal,
    turns: Vec<Turn>,
    mut show: impl FnMut(&str, &str, &Decision) -> Result<()>,
) -> Result<()> {
    let (mut tools, mut latest) = (HashMap::new(), String::new());
    for turn in turns {
        match turn {
            Turn::Prompt(text) => rehearsal.observe(text, Label::user()),
            Turn::Call { id, tool, args } => {
                let decision = rehearsal.judge(&id, &tool, &args);
                show(&id, &tool, &decision)?;
                rehearsal.go_ahead(&decision);
                tools.insert(id.clone(), tool);
                latest = id;
            }
            Turn::Result { id, text } => {
                let id = id.as_ref().unwrap_or(&latest);
                rehearsal.result(id, tools.get(id).map_or("", String::as_str), text);
            }
        }
    }
    Ok(())
}

/// As in the log, a monitored rule shows as an alert.
fn verdict(decision: &Decision) -> Verdict {
    decision.monitored().map_or(decision.verdict, |_| decision.verdict.max(Verdict::Alert))
}

fn print(trace: Value, call: &str, tool: &str, decision: &Decision, output: Output) -> Result<()> {
    let finding = decision.findings.first();
    if output.json {
        return Ok(say_json(&json!({
            "trace": trace,
            "call": call,
            "tool": tool,
            "verdict": verdict(decision),
            "rule": finding.map(|it| &it.rule),
            "reason": finding.map(|it| &it.reason),
            "severity": finding.and_then(|it| it.severity),
            "field": finding.map(|it| &it.field),
            "would": decision.monitored().map(|it| it.verdict),
            "labels": decision.labels,
            "stripped": decision.stripped,
            "evidence": decision.evidence,
            "questions": decision.questions().collect::<Vec<_>>(),
        }))?);
    }
    let Some(finding) = finding else { return Ok(()) };
    say(&format!("{:<7} {tool:?}, call {call:?} of {:?}", verdict(decision), spell(trace)))?;
    say(&format!("  rule {}: {}", finding.rule, finding.reason))?;
    decision.questions().try_for_each(|question| say(&format!("  {}", question.describe())))?;
    Ok(finding.evidence.iter().try_for_each(|evidence| say(&format!("  {}", explain(evidence))))?)
}
