//! `sinkwatch approvals`, `approve` and `deny`.

use anyhow::Result;
use sinkwatch_engine::{Evidence, Form};

use super::Output;
use super::terminal::{say, say_json};
use crate::client::Client;
use crate::home::Home;
use crate::protocol::{HeldCall, Request, Requirement, Standing};

#[derive(clap::Args)]
pub struct Approve {
    /// The call's id, as `sinkwatch approvals` shows it
    call: String,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct Deny {
    #[command(flatten)]
    target: Approve,
    /// What to tell the agent
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
}

/// One line on where something came from. Whatever an agent or a stranger chose is quoted.
pub fn explain(evidence: &Evidence) -> String {
    let Evidence { argument, text, sources, entry, tool, field, span: [start, end], age, .. } = evidence;
    let found = match evidence.found {
        Form::Field => "is a field of",
        Form::Text => "is in the text of",
        Form::Similar => "resembles the text of",
        Form::Argument => "was an argument in",
        Form::Echo => "is echoed in",
    };
    let sources = sources.iter().map(|label| label.as_str()).collect::<Vec<_>>().join(", ");
    let place = [("tool", tool), ("field", field)].map(|(key, it)| it.as_ref().map(|it| format!(", {key} {it:?}")));
    let place: String = place.into_iter().flatten().collect();
    format!("{argument:?}: {text:?} {found} entry {entry} ({sources}{place}, bytes {start}-{end}, {age} s old)")
}

fn show_need(Requirement { rule, reason, evidence, group, count, approved_by, lifts, .. }: &Requirement) -> Result<()> {
    say(&format!("  rule {rule}: {reason}"))?;
    let who = group.as_ref().map_or("an operator".into(), |group| format!("{count} of the group {group}"));
    say(&format!("    needs {who}, and has {}", approved_by.len()))?;
    if !lifts.is_empty() {
        say(&format!("    lifts {}", lifts.join(", ")))?;
    }
    Ok(evidence.iter().try_for_each(|evidence| say(&format!("    {}", explain(evidence))))?)
}

pub fn list(home: &Home, output: Output) -> Result<()> {
    let held: Vec<HeldCall> = Client::connect(home)?.ask(&Request::Approvals {})?;
    if output.json {
        return Ok(held.iter().try_for_each(say_json)?);
    }
    if held.is_empty() {
        say("no call is waiting for you")?;
    }
    for HeldCall { call, agent, session, tool, arguments, expires_in, needs, .. } in &held {
        say(&format!("{call}  {tool:?} by agent {agent:?} in session {session:?}, denied in {expires_in} s"))?;
        arguments.iter().try_for_each(|(key, value)| say(&format!("  {key:?} = {value}")))?;
        needs.iter().try_for_each(show_need)?;
    }
    Ok(())
}

pub fn approve(home: &Home, Approve { call, output }: Approve) -> Result<()> {
    decide(home, &Request::Approve { call }, output)
}

pub fn deny(home: &Home, Deny { target: Approve { call, output }, reason }: Deny) -> Result<()> {
    decide(home, &Request::Deny { call, reason }, output)
}

fn decide(home: &Home, request: &Request, output: Output) -> Result<()> {
    let standing: Standing = Client::connect(home)?.ask(request)?;
    Ok(match &standing {
        _ if output.json => say_json(&standing),
        Standing { call, approved: true, .. } => say(&format!("approved {call}")),
        Standing { call, still_needed: 0, .. } => say(&format!("denied {call}")),
        Standing { call, still_needed, .. } => say(&format!("noted; {call} needs {still_needed} more")),
    }?)
}
