//! `sinkwatch policy check` and `policy reload`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use serde_json::json;
use sinkwatch_api::client::Client;
use sinkwatch_api::protocol::{AgentStatus, PolicyStatus, Request, Status};
use sinkwatch_api::terminal::{Output, say, say_json, say_table};
use sinkwatch_engine::coverage::{KnownTools, nameless};
use sinkwatch_engine::{Diagnostic, LabelBits, RuleSummary, SinkKind, Verdict};
use sinkwatch_host::home::Home;
use sinkwatch_host::saved;
use sinkwatch_host::tier::{Coverage, Tier};
use sinkwatch_investigate::coverage;
use sinkwatch_kernel::{probes, requirements};
use sinkwatch_policy::{PolicyFile, located};

/// What a rule comes to. `filter` is the agent's seccomp filter, which only the `compat` tier has a use for.
fn strength(rule: &RuleSummary, tier: Tier, filter: Option<Coverage>) -> &'static str {
    use SinkKind as S;
    let acts = match (rule.monitored, rule.verdict) {
        (_, Verdict::Allow) => Err("labels"),
        (true, _) | (_, Verdict::Alert) => Err("detects"),
        _ => Ok(()),
    };
    match (rule.sink, tier, filter, acts) {
        (S::Field, .., Ok(())) => "prevents",
        (S::Field, .., Err(only)) => only,
        (_, Tier::None, ..) => "misses",
        (S::Write, Tier::Compat, None, Err(_)) => "detects opens, misses the rest",
        (.., Err(only)) => only,
        (S::Address | S::Host, ..) | (_, Tier::Lsm, ..) => "prevents",
        (S::Write, _, None, _) => "kills afterwards on opens, misses the rest",
        (_, _, None, _) | (S::Read, _, Some(Coverage { reads: false, .. }), _) => "kills afterwards",
        (S::Unix, _, Some(Coverage { datagrams: false, .. }), _) => "prevents unless raced, misses datagrams",
        _ => "prevents unless raced",
    }
}

/// The tier that rules would run on, how we know, and the agents that run already.
fn this_host(home: &Home) -> Result<(Tier, String, Vec<AgentStatus>)> {
    if let Ok(Some(mut client)) = Client::if_running(home) {
        let status: Status = client.ask(&Request::Status {})?;
        return Ok((status.tier, "as the running daemon has it".into(), status.agents));
    }
    let (tier, basis) = match requirements::check().and_then(|()| probes::lsm_obstacle()) {
        Ok(None) => (Tier::Lsm, "by trial".into()),
        Ok(Some(_)) => (Tier::Compat, "by trial".into()),
        Err(_) if requirements::root().is_err() => (Tier::Compat, "assumed, as only root can try for lsm".into()),
        Err(error) => (Tier::None, format!("{error:#}")),
    };
    Ok((tier, basis, Vec::new()))
}

#[derive(Serialize)]
struct Row {
    rule: String,
    line: usize,
    sink: &'static str,
    verdict: Verdict,
    monitored: bool,
    strength: &'static str,
    /// The running agents for which it is less.
    weakened: Vec<Weakened>,
}

#[derive(Serialize)]
struct Weakened {
    agent: String,
    strength: &'static str,
}

fn row(rule: RuleSummary, tier: Tier, agents: &[AgentStatus]) -> Row {
    let best = strength(&rule, tier, Some(Coverage { reads: true, datagrams: true, only_monitors: false }));
    let each = agents
        .iter()
        .map(|agent| Weakened { agent: agent.name.clone(), strength: strength(&rule, tier, agent.filter) });
    let weakened = each.filter(|it| it.strength != best).collect();
    let RuleSummary { rule, line, sink, verdict, monitored, .. } = rule;
    Row { rule, line, sink: sink.as_str(), verdict, monitored, strength: best, weakened }
}

fn diagnostics(list: &[Diagnostic]) -> Vec<serde_json::Value> {
    list.iter()
        .map(|it| json!({"line": it.line, "column": it.column, "message": it.message, "help": it.help}))
        .collect()
}

#[derive(clap::Args)]
pub struct Check {
    file: PathBuf,
    /// Check the rules' fields against these tools: a JSON list of definitions, as OpenAI, Anthropic, Gemini or MCP spell them
    #[arg(long, value_name = "FILE")]
    tools: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

pub fn add_definitions(known: &mut KnownTools, path: &Path) -> Result<()> {
    let definitions = saved::read(path).map_err(anyhow::Error::from).and_then(|text| Ok(serde_json::from_str(&text)?));
    let definitions = definitions.with_context(|| format!("cannot read the tools in {}", path.display()))?;
    if let Some(place) = nameless(&definitions) {
        bail!("tool {} in {} has no `name`; give it one", place + 1, path.display());
    }
    let count = known.add_definitions(&definitions);
    ensure!(count > 0, "{} defines no tool: expected a JSON list of objects, each with a `name`", path.display());
    Ok(())
}

pub fn check(home: &Home, Check { file: path, tools, output }: &Check) -> Result<ExitCode> {
    let file = match PolicyFile::load(path, home, &[], &mut LabelBits::default()) {
        Err(error) if output.json => {
            let sinkwatch_policy::Error::Bad(bad) = error else { return Err(error.into()) };
            let errors = diagnostics(&bad.errors.0);
            say_json(&json!({"ok": false, "errors": errors, "warnings": [], "rules": []}))?;
            return Ok(ExitCode::FAILURE);
        }
        file => file?,
    };
    let mut known = coverage::recently_called(home);
    tools.iter().try_for_each(|path| add_definitions(&mut known, path))?;
    let unknown_fields = file.policy.check_tools(&known);
    let (tier, basis, agents) = this_host(home)?;
    let rows: Vec<_> = file.policy.summaries().into_iter().map(|rule| row(rule, tier, &agents)).collect();
    if output.json {
        let warnings = diagnostics(&[file.policy.warnings(), &unknown_fields].concat());
        say_json(&json!({"ok": true, "tier": tier, "errors": [], "warnings": warnings, "rules": rows}))?;
        return Ok(ExitCode::SUCCESS);
    }
    say(&format!("{}: ok, {} rules. Tier: {tier}, {basis}", path.display(), file.policy.rule_count()))?;
    [file.warnings(), located(path, &unknown_fields)]
        .iter()
        .flatten()
        .try_for_each(|warning| say(&format!("warning: {warning}")))?;
    let cells = |row: &Row| {
        let verdict = format!("{}{}", row.verdict.as_str(), if row.monitored { " (monitor)" } else { "" });
        [row.rule.clone(), row.line.to_string(), row.sink.into(), verdict, row.strength.into()]
    };
    say_table(["RULE", "LINE", "SINK", "VERDICT", "ON THIS HOST"], rows.iter().map(cells))?;
    let weakened = rows.iter().flat_map(|row| row.weakened.iter().map(move |it| (row, it)));
    say_table(
        ["RULE", "SINK", "IS WEAKER FOR AGENT", "WHERE IT"],
        weakened.map(|(row, it)| [row.rule.clone(), row.sink.into(), it.agent.clone(), it.strength.into()]),
    )?;
    Ok(ExitCode::SUCCESS)
}

pub fn reload(home: &Home, output: Output) -> Result<()> {
    let mut client = Client::connect(home)?;
    let policy: PolicyStatus = client.ask(&Request::Reload {})?;
    if output.json {
        return Ok(say_json(&policy)?);
    }
    let Status { agents, fleet, .. } = client.ask(&Request::Status {})?;
    let instead =
        if fleet.is_some_and(|it| it.policy_from_fleet) { "the fleet's policy, which stands in for " } else { "" };
    say(&format!("reloaded {instead}{}: {} rules, {} mode", policy.path, policy.rules, policy.mode))?;
    policy.warnings.iter().try_for_each(|warning| say(&format!("warning: {warning}")))?;
    Ok(agents.iter().try_for_each(crate::status::say_weaknesses)?)
}
