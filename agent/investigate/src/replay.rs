//! `sinkwatch replay`: judges the tool calls of recorded conversations.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use sinkwatch_api::terminal::{Output, complain, say, say_json};
use sinkwatch_engine::conversation::{Conversation, Turn, spell};
use sinkwatch_engine::coverage::KnownTools;
use sinkwatch_engine::{Decision, Policy, Simulator, Verdict};
use sinkwatch_policy as policy_file;
use sinkwatch_policy::located;

use crate::approvals::explain;
use crate::{findings, transcript};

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
    /// JSON with messages of OpenAI, Anthropic, Gemini or Vercel, or a conversation that Claude Code, Codex or Gemini CLI
    /// has saved. `-` is standard input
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
    let mut simulator = Simulator::new(policy, &options.agent);
    let mut known = KnownTools::default();
    let conversations = each_conversation(&options.file, |trace, Conversation { turns, tools, .. }| {
        let tools = tools.into();
        known.add_definitions(&tools);
        if options.as_sessions {
            simulator.begin(spell(&trace));
        } else {
            simulator = Simulator::new(policy, &options.agent);
        }
        simulator.tools.add_definitions(&tools);
        replay(&mut simulator, turns, &mut known, |call, tool, decision| {
            *counts.entry(verdict(decision)).or_default() += 1;
            print(trace.clone(), call, tool, decision, options.output)
        })
    })?;
    if counts.is_empty() && conversations > 0 {
        complain(&format!("warning: found no tool call in {}, so nothing was judged", options.file.display()));
    }
    located(&options.policy, &policy.check_tools(&known)).iter().for_each(|it| complain(&format!("warning: {it}")));
    simulator
        .findings()
        .filter(|_| options.as_sessions)
        .try_for_each(|it| findings::print(it, None, options.output.json))
}

pub fn each_conversation(file: &Path, take: impl FnMut(Value, Conversation) -> Result<()>) -> Result<usize> {
    let input: Box<dyn BufRead> = match file.to_str() {
        Some("-") => Box::new(std::io::stdin().lock()),
        _ => Box::new(BufReader::new(File::open(file)?)),
    };
    let count = transcript::read_each(input, take)?;
    if count == 0 {
        complain(&format!("warning: {} holds no conversation", file.display()));
    }
    Ok(count)
}

fn replay(
    simulator: &mut Simulator,
    turns: Vec<Turn>,
    known: &mut KnownTools,
    mut show: impl FnMut(&str, &str, &Decision) -> Result<()>,
) -> Result<()> {
    for turn in turns {
        match turn {
            Turn::Said { source, text } => simulator.observe(text, source),
            Turn::Call { id, tool, args } => {
                let decision = simulator.judge(&id, &tool, &args);
                show(&id, &tool, &decision)?;
                simulator.go_ahead(&decision);
                known.add_call(&tool, Some(&args));
            }
            Turn::Result { id, tool, text } => simulator.result(&id, &tool, text),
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
    say(&format!("{:<7} {tool:?}, call {call:?} of {:?}", verdict(decision), spell(&trace)))?;
    say(&format!("  rule {}: {}", finding.rule, finding.reason))?;
    decision.questions().try_for_each(|question| say(&format!("  {}", question.describe())))?;
    Ok(finding.evidence.iter().try_for_each(|evidence| say(&format!("  {}", explain(evidence))))?)
}
