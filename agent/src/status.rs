//! `sinkwatch status` and `sinkwatch enroll`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;
use sinkwatch_api::client::Client;
use sinkwatch_api::fleet::{Health, describe_twin};
use sinkwatch_api::protocol::{AgentStatus, LatchFileStatus, Request, Status, Subject};
use sinkwatch_api::terminal::{Output, joined, say, say_json, say_table};
use sinkwatch_fleet::console;
use sinkwatch_host::home::Home;
use sinkwatch_investigate::coverage;

pub fn say_weaknesses(agent: &AgentStatus) -> std::io::Result<()> {
    let place = agent.container.as_ref().map(|it| format!(" in {}", it.title())).unwrap_or_default();
    agent.degraded.iter().try_for_each(|weakness| say(&format!("degraded: {}{place}: {weakness}", agent.name)))
}

#[derive(clap::Args)]
pub struct Options {
    /// Show instead the rules whose sink nothing in the log has matched. This reads the whole log
    #[arg(long, conflicts_with = "fleet")]
    unmatched_rules: bool,
    #[command(flatten)]
    fleet: console::Options,
    #[command(flatten)]
    output: Output,
}

fn show_unmatched(home: &Home, output: Output) -> Result<()> {
    let (rules, warnings) = coverage::unmatched(home)?;
    if output.json {
        return Ok(say_json(&json!({"unmatched_rules": rules, "warnings": warnings}))?);
    }
    if rules.is_empty() {
        say("every rule has matched its sink")?;
    }
    say_table(
        ["NEVER MATCHED", "LINE", "SINK"],
        rules.into_iter().map(|it| [it.rule, it.line.to_string(), joined(it.sinks)]),
    )?;
    Ok(warnings.iter().try_for_each(|warning| say(&format!("warning: {warning}")))?)
}

pub fn show(home: &Home, &Options { unmatched_rules, ref fleet, output }: &Options) -> Result<()> {
    if let Some(console) = fleet.connect()? {
        return crate::fleet::status::show(console, output);
    }
    if unmatched_rules {
        return show_unmatched(home, output);
    }
    let status: Status = Client::connect(home)?.ask(&Request::Status {})?;
    if output.json {
        return Ok(say_json(&status)?);
    }
    let Status {
        version, tier, pid, metrics_addr, policy, agents, calls, latches, latch_file, fleet, unmatched, ..
    } = status;
    say(&format!("daemon   {version}, pid {pid}, {tier} tier"))?;
    let source = if fleet.as_ref().is_some_and(|it| it.policy_from_fleet) { "the fleet's" } else { &policy.path };
    say(&format!("policy   {source}: {} rules, {} mode, sha256 {:.12}", policy.rules, policy.mode, policy.digest))?;
    say(&format!("metrics  http://{metrics_addr}/metrics"))?;
    if let Some(Health { host, connected, backlog, policy_error, twin, .. }) = fleet {
        let state = if connected { "connected" } else { "NOT connected" };
        say(&format!("fleet    {state} as {host}, with {backlog} events to send"))?;
        policy_error.iter().try_for_each(|error| say(&format!("warning: the fleet's policy is refused: {error}")))?;
        twin.iter().try_for_each(|twin| say(&format!("warning: {}", describe_twin(&host, twin))))?;
    }
    if let Some(LatchFileStatus { path, digest, error }) = latch_file {
        let applied = digest.map_or("nothing read yet".into(), |digest| format!("sha256 {digest:.12}"));
        say(&format!("latches  {path}: {applied}"))?;
        error.iter().try_for_each(|error| say(&format!("warning: the latch file is refused: {error}")))?;
    }
    policy.warnings.iter().chain(&unmatched).try_for_each(|warning| say(&format!("warning: {warning}")))?;

    let agent_row =
        |it: &AgentStatus| [it.name.clone(), it.uid.to_string(), it.processes.to_string(), it.cgroup.clone()];
    say_table(["AGENT", "USER", "PROCESSES", "CGROUP"], agents.iter().map(agent_row))?;
    let container_row = |agent: &AgentStatus| {
        let it = agent.container.as_ref()?;
        Some([it.title(), agent.name.clone(), format!("{:.12}", it.id), it.image.clone().unwrap_or_default()])
    };
    say_table(["CONTAINER", "AGENT", "ID", "IMAGE"], agents.iter().filter_map(container_row))?;
    agents.iter().try_for_each(say_weaknesses)?;
    for AgentStatus { name, .. } in agents.iter().filter(|agent| agent.no_provenance) {
        say(&format!(
            "no provenance: {name} has sent no call and no text, so rules on sources do nothing for it; it needs an SDK, hooks, `sinkwatch mcp`, or `run --gateway` and the base URL which that sets"
        ))?;
    }
    say_table(
        ["CALL", "STATE", "AGENT", "SESSION", "TOOL", "LABELS"],
        calls.into_iter().map(|it| [it.id, it.state, it.agent, it.session, it.tool, joined(it.labels)]),
    )?;
    Ok(say_table(
        ["LATCH", "ACTION", "ON", "SINCE", "REASON"],
        latches.into_iter().map(|it| {
            let since = format!("{:.0}", it.time);
            let declared = if it.declared_in.is_some() && !it.is_the_fleets() { " (declared)" } else { "" };
            [
                it.name() + declared,
                it.action.as_str().into(),
                it.selector.to_string(),
                since,
                it.reason.unwrap_or_default(),
            ]
        }),
    )?)
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("subject").required(true))]
pub struct Enroll {
    /// The name to enroll it under
    #[arg(long, value_name = "NAME")]
    agent: String,
    /// A process, with its descendants
    #[arg(long, group = "subject")]
    pid: Option<u32>,
    /// A systemd unit, until it stops
    #[arg(long, group = "subject")]
    unit: Option<String>,
    /// A cgroup and all below it, such as a container's
    #[arg(long, group = "subject", value_name = "PATH")]
    cgroup: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

pub fn enroll(home: &Home, Enroll { agent, pid, unit, cgroup, output }: Enroll) -> Result<()> {
    let subject = pid.map(Subject::Pid).or(unit.map(Subject::Unit)).or(cgroup.map(Subject::Cgroup));
    let subject = subject.context("say what to enroll")?;
    let agent: AgentStatus = Client::connect(home)?.ask(&Request::Enroll { agent, subject })?;
    if output.json {
        return Ok(say_json(&agent)?);
    }
    say(&format!("enrolled {} processes as {} in {}", agent.processes, agent.name, agent.cgroup))?;
    Ok(say_weaknesses(&agent)?)
}
