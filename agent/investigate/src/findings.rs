//! `sinkwatch findings`: what the correlator has found.

use std::fmt::Write;

use anyhow::{Context, Result};
use jiff::Timestamp;
use serde_json::{Value, json};
use sinkwatch_api::client::Client;
use sinkwatch_api::fleet::{MemberName, Message};
use sinkwatch_api::protocol::Request;
use sinkwatch_api::terminal::{say, say_json, say_table};
use sinkwatch_engine::correlate::{Finding, Link};
use sinkwatch_fleet::console::{self, Console};
use sinkwatch_host::home::Home;
use sinkwatch_store::Closure;

use crate::fleet;
use crate::source::open_log;

#[derive(clap::Args)]
pub struct Options {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    fleet: console::Options,
    /// With --fleet: only this host's. `show` and `close` need it, since each host numbers its own
    #[arg(long, value_name = "NAME", requires = "fleet", global = true)]
    host: Option<MemberName>,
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

pub fn run(home: &Home, Options { command, selection, fleet, host, json }: Options) -> Result<()> {
    let command = command.unwrap_or(Command::List(selection));
    if let Some(console) = fleet.connect()? {
        return run_for_fleet(console, host, command, json);
    }
    match command {
        Command::List(selection) => list(
            open_log(home)?.findings(None)?.into_iter().map(|(it, closed)| (None, it, closed)).collect(),
            &selection,
            json,
        ),
        Command::Show { id } => show(home, id, json),
        Command::Close { id, reason } => {
            Client::connect(home)?.ask::<Value>(&Request::CloseFinding { finding: id.into(), reason })?;
            if json { show(home, id, json) } else { Ok(say(&format!("closed finding {id}"))?) }
        }
    }
}

fn run_for_fleet(mut console: Console, host: Option<MemberName>, command: Command, json: bool) -> Result<()> {
    let (id, reason) = match command {
        Command::List(selection) => {
            let (found, absences) = fleet::findings(&mut console, host.as_ref(), None)?;
            return list(found, &selection, json).and_then(|()| fleet::require_all(&absences));
        }
        Command::Show { id } => (id, None),
        Command::Close { id, reason } => (id, Some(reason)),
    };
    let host = host.context("each host numbers its own findings: add `--host NAME`")?;
    if let Some(reason) = reason {
        fleet::ask_one(&mut console, &host, &Message::CloseFinding { host: host.clone(), id: id.into(), reason })?;
        if !json {
            return Ok(say(&format!("closed finding {id} on {host}"))?);
        }
    }
    let found = fleet::noting_absences(fleet::findings(&mut console, Some(&host), Some(id))?).pop();
    let (_, finding, closed) = found.with_context(|| format!("{host} has shown no finding {id}"))?;
    print(&finding, closed.as_ref(), json)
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

fn list(mut findings: Vec<fleet::Found>, Selection { all, agent }: &Selection, json: bool) -> Result<()> {
    findings
        .retain(|(_, it, closed)| (*all || closed.is_none()) && agent.as_ref().is_none_or(|name| *name == it.agent));
    if json {
        for (host, finding, closed) in &findings {
            let mut object = as_json(finding, closed.as_ref());
            host.iter().for_each(|host| object["host"] = host.as_str().into());
            say_json(&object)?;
        }
        return Ok(());
    }
    say(&format!("{} open", findings.iter().filter(|(.., closed)| closed.is_none()).count()))?;
    let rows = findings.iter().map(|(host, it, closed)| {
        let state = if closed.is_some() { "closed" } else { "open" };
        let (id, latest) = (
            host.as_ref().map_or(it.id.to_string(), |host| format!("{} on {host}", it.id)),
            it.chain.last().map(time).unwrap_or_default(),
        );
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
    if let Some(Closure { time, uid, operator, reason }) = closed {
        let by = operator.clone().unwrap_or(format!("user {uid}"));
        say(&format!("closed at {time:.0} by {by}: {reason:?}"))?;
    }
    for link in chain {
        let mut whose = format!("agent {:?}", link.agent);
        for (key, name) in
            [("host", &link.host), ("session", &link.session), ("tool", &link.tool), ("call", &link.call)]
        {
            name.iter().try_for_each(|name| write!(whose, ", {key} {name:?}"))?;
        }
        link.event.iter().try_for_each(|event| write!(whose, ", event {event}"))?;
        say("")?;
        say(&format!("  {}  {:<12}  {whose}", time(link), link.stage.as_str()))?;
        let matched = if link.matched.is_empty() { String::new() } else { format!(": {:?}", link.matched) };
        say(&format!("    {}{matched}", link.what))?;
    }
    Ok(())
}
