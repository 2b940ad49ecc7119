//! `sinkwatch findings`: what the correlator has found.

use std::fmt::Write;

use anyhow::{Context, Result};
use jiff::Timestamp;
use serde_json::{Value, json};
use sinkwatch_api::client::Client;
use sinkwatch_api::protocol::Request;
use sinkwatch_api::terminal::{say, say_json, say_table};
use sinkwatch_engine::correlate::{Finding, Link};
use sinkwatch_host::home::Home;
use sinkwatch_store::Closure;

use crate::source::open_log;

#[derive(clap::Args)]
pub struct Options {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    selection: Selection,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Args)]
struct Selection {
    /// Closed findings too
    #[arg(long)]
    all: bool,
    /// Only this agent's findings
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the open findings. This is the default
    List(Selection),
    /// Show a finding with its chain of evidence
    Show { id: u32 },
    /// Close a finding, so that it bears on no further call. This is logged
    Close {
        id: u32,
        /// Why, for the log
        #[arg(long, value_name = "TEXT")]
        reason: String,
    },
}

pub fn run(home: &Home, Options { command, selection, json }: Options) -> Result<()> {
    match command.unwrap_or(Command::List(selection)) {
        Command::List(selection) => list(home, &selection, json),
        Command::Show { id } => show(home, id, json),
        Command::Close { id, reason } => {
            Client::connect(home)?.ask::<Value>(&Request::CloseFinding { finding: id.into(), reason })?;
            if json { show(home, id, json) } else { Ok(say(&format!("closed finding {id}"))?) }
        }
    }
}

pub(crate) fn as_json(
    Finding { id, operation, stage, agent, uid, summary, chain, .. }: &Finding,
    closed: Option<&Closure>,
) -> Value {
    json!({
        "id": id,
        "operation": operation,
        "stage": stage,
        "agent": agent,
        "uid": uid,
        "summary": summary,
        "chain": chain,
        "closed": closed,
    })
}

pub(crate) fn time(link: &Link) -> String {
    Timestamp::from_second(link.time.cast_signed()).map_or_else(|_| link.time.to_string(), |time| time.to_string())
}

fn list(home: &Home, Selection { all, agent }: &Selection, json: bool) -> Result<()> {
    let mut findings = open_log(home)?.findings(None)?;
    findings.retain(|(it, closed)| (*all || closed.is_none()) && agent.as_ref().is_none_or(|name| *name == it.agent));
    if json {
        return Ok(findings.iter().try_for_each(|(finding, closed)| say_json(&as_json(finding, closed.as_ref())))?);
    }
    say(&format!("{} open", findings.iter().filter(|(_, closed)| closed.is_none()).count()))?;
    let rows = findings.iter().map(|(it, closed)| {
        let state = if closed.is_some() { "closed" } else { "open" };
        let (id, latest) = (it.id.to_string(), it.chain.last().map(time).unwrap_or_default());
        [&*id, state, it.operation.as_str(), it.stage.as_str(), &it.agent, &latest, &it.summary].map(str::to_owned)
    });
    Ok(say_table(["ID", "STATE", "OPERATION", "STAGE", "AGENT", "LATEST", "SUMMARY"], rows)?)
}

fn show(home: &Home, id: u32, json: bool) -> Result<()> {
    let (finding, closed) =
        open_log(home)?.findings(Some(id))?.pop().with_context(|| format!("there is no finding {id}"))?;
    print(&finding, closed.as_ref(), json)
}

/// Whatever an agent or a stranger chose is quoted.
pub(crate) fn print(finding: &Finding, closed: Option<&Closure>, json: bool) -> Result<()> {
    if json {
        return Ok(say_json(&as_json(finding, closed))?);
    }
    let Finding { id, operation, stage, agent, uid, summary, chain, .. } = finding;
    say(&format!("finding {id}: {} by agent {agent:?} of user {uid}, at {}", operation.as_str(), stage.as_str()))?;
    say(summary)?;
    if let Some(Closure { time, uid, reason }) = closed {
        say(&format!("closed at {time:.0} by user {uid}: {reason:?}"))?;
    }
    for link in chain {
        let mut whose = format!("agent {:?}", link.agent);
        for (key, name) in [("session", &link.session), ("tool", &link.tool), ("call", &link.call)] {
            name.iter().try_for_each(|name| write!(whose, ", {key} {name:?}"))?;
        }
        link.event.iter().try_for_each(|event| write!(whose, ", event {event}"))?;
        say("")?;
        say(&format!("  {}  {:<12}  {whose}", time(link), link.stage.as_str()))?;
        say(&format!("    {}: {:?}", link.what, link.matched))?;
    }
    Ok(())
}
