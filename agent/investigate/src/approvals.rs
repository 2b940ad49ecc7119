//! `sinkwatch approvals`, `approve` and `deny`.

use anyhow::Result;
use sinkwatch_api::client::Client;
use sinkwatch_api::protocol::destinations::Span;
use sinkwatch_api::protocol::{HeldCall, Request, Requirement, Standing};
use sinkwatch_api::terminal::{Output, say, say_json};
use sinkwatch_engine::{Evidence, Form};
use sinkwatch_fleet::console;
use sinkwatch_host::home::Home;

use crate::fleet;

#[derive(clap::Args)]
pub struct Approve {
    /// The call's id, as `sinkwatch approvals` shows it
    call: String,
    /// Remember the call's destinations, so that they are not asked about again there
    #[arg(long = "for", value_name = "SPAN")]
    remember: Option<Span>,
    #[command(flatten)]
    fleet: console::Options,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct Deny {
    /// The call's id, as `sinkwatch approvals` shows it
    call: String,
    #[command(flatten)]
    output: Output,
    /// What to tell the agent
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    #[command(flatten)]
    fleet: console::Options,
}

#[derive(clap::Args)]
pub struct List {
    #[command(flatten)]
    fleet: console::Options,
    #[command(flatten)]
    output: Output,
}

/// One line on where something came from. Whatever an agent or a stranger chose is quoted.
pub fn explain(evidence: &Evidence) -> String {
    let Evidence { argument, text, sources, entry, tool, field, span: [start, end], age, .. } = evidence;
    let sources = sources.iter().map(|label| label.as_str()).collect::<Vec<_>>().join(", ");
    let found = match evidence.found {
        Form::Unsearched => {
            return format!("{argument:?} is taken to come from {sources}: there was too much text to search it all");
        }
        Form::Field => "is a field of",
        Form::Text => "is in the text of",
        Form::Similar => "resembles the text of",
        Form::Argument => "was an argument in",
        Form::Echo => "is echoed in",
    };

    let place = [("tool", tool), ("field", field)].map(|(key, it)| it.as_ref().map(|it| format!(", {key} {it:?}")));
    let place: String = place.into_iter().flatten().collect();
    format!("{argument:?}: {text:?} {found} entry {entry} ({sources}{place}, bytes {start}-{end}, {age} s old)")
}

/// The lines by which an approver decides, with the arguments whole.
pub fn describe_held(
    HeldCall { call, host, agent, session, tool, arguments, expires_in, needs, .. }: &HeldCall,
) -> Vec<String> {
    let on = host.as_ref().map(|host| format!(" on {host}")).unwrap_or_default();
    let mut lines =
        vec![format!("{call}  {tool:?} by agent {agent:?}{on} in session {session:?}, denied in {expires_in} s")];
    lines.extend(arguments.iter().map(|(key, value)| format!("  {key:?} = {value}")));
    for Requirement {
        rule, reason, evidence, group, count, approved_by, approvers, lifts, destinations, total, ..
    } in needs
    {
        let who = group
            .as_ref()
            .map_or("the agent's owner or an operator".into(), |group| format!("{count} of the group {group}"));
        lines.push(format!("  rule {rule}: {reason}"));
        lines.extend(destinations.iter().map(|question| format!("    {}", question.describe())));
        let cents = |amount: f64| (amount * 100.0).round() / 100.0;
        lines.extend(total.map(|it| {
            format!("    {} of the limit of {} is used, and this adds {}", cents(it.used), it.limit, cents(it.amount))
        }));
        let by = if approvers.is_empty() { String::new() } else { format!(", by {}", approvers.join(", ")) };
        lines.push(format!(
            "    needs the approval of {who}; {} given so far{by}",
            approved_by.len().max(approvers.len())
        ));
        lines.extend((!lifts.is_empty()).then(|| format!("    lifts {}", lifts.join(", "))));
        lines.extend(evidence.iter().map(|evidence| format!("    {}", explain(evidence))));
    }
    if needs.iter().any(|need| !need.destinations.is_empty()) {
        lines.push(format!(
            "  `sinkwatch approve {call}` allows it once. Add `--for session` or `--for project` to remember it. \
             `sinkwatch deny {call}` refuses it."
        ));
    }
    lines
}

pub fn describe_standing(standing: &Standing) -> String {
    match standing {
        Standing { call, approved: true, .. } => format!("approved {call}"),
        Standing { call, still_needed: 0, .. } => format!("denied {call}"),
        Standing { call, still_needed, .. } => format!("noted; {call} needs {still_needed} more"),
    }
}

pub fn list(home: &Home, List { fleet, output }: List) -> Result<()> {
    let (held, absences): (Vec<HeldCall>, _) = match fleet.connect()? {
        Some(mut console) => fleet::held_calls(&mut console, None)?,
        None => (Client::connect(home)?.ask(&Request::Approvals {})?, fleet::Absences::new()),
    };
    if output.json {
        held.iter().try_for_each(say_json)?;
    } else if held.is_empty() {
        say("no call is waiting for you")?;
    } else {
        held.iter().flat_map(describe_held).try_for_each(|line| say(&line))?;
    }
    fleet::require_all(&absences)
}

pub fn approve(home: &Home, Approve { call, remember, fleet, output }: Approve) -> Result<()> {
    decide(home, &fleet, &Request::Approve { call, remember }, output)
}

pub fn deny(home: &Home, Deny { call, output, reason, fleet }: Deny) -> Result<()> {
    decide(home, &fleet, &Request::Deny { call, reason }, output)
}

fn decide(home: &Home, fleet: &console::Options, request: &Request, output: Output) -> Result<()> {
    let standing: Standing = match fleet.connect()? {
        Some(mut console) => fleet::decide(&mut console, request)?,
        None => Client::connect(home)?.ask(request)?,
    };
    Ok(if output.json { say_json(&standing) } else { say(&describe_standing(&standing)) }?)
}
