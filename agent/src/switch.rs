//! `sinkwatch kill`, `freeze` and `resume`: through the daemon, or without it if it is dead or deaf.

use std::time::Duration;

use anyhow::{Result, ensure};
use sinkwatch_api::client::{Client, Error};
use sinkwatch_api::latch::{Action, Latch, Order, Outcome, Scope, Selector};
use sinkwatch_api::protocol::{Code, Request};
use sinkwatch_api::terminal::{Output, complain, printable, say, say_json};
use sinkwatch_daemon::switch::throw_alone;
use sinkwatch_engine::near_miss;
use sinkwatch_fleet::console;
use sinkwatch_host::home::Home;
use sinkwatch_store::Store;

/// Longer than the daemon waits for processes to die.
const DAEMON_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("scope").required(true))]
pub struct Options {
    /// One tool call and every process that it started
    #[arg(long, group = "scope", value_name = "ID")]
    call: Option<String>,
    /// Every call of a session
    #[arg(long, group = "scope", value_name = "ID")]
    session: Option<String>,
    /// Every call of a tool
    #[arg(long, group = "scope", value_name = "NAME")]
    tool: Option<String>,
    /// An agent, with all its processes
    #[arg(long, group = "scope", value_name = "NAME")]
    agent: Option<String>,
    /// Every agent
    #[arg(long, group = "scope")]
    all: bool,
    /// For `resume`: one latch, by the id that `status` shows
    #[arg(long, group = "scope", value_name = "ID")]
    latch: Option<String>,
    /// Kept in the log, and told to refused calls
    #[arg(long)]
    reason: Option<String>,
    /// Say what would be affected, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    fleet: console::Options,
    #[command(flatten)]
    output: Output,
}

pub fn throw(home: &Home, action: Action, options: Options) -> Result<()> {
    let Options { call, session, tool, agent, latch, reason, dry_run, fleet, output, all: _ } = options;
    let named = [
        (Scope::Call, call),
        (Scope::Session, session),
        (Scope::Tool, tool),
        (Scope::Agent, agent),
        (Scope::Latch, latch),
    ];
    let (scope, target) = named.into_iter().find(|(_, target)| target.is_some()).unwrap_or((Scope::All, None));
    ensure!(target.as_deref() != Some(""), "that name is empty");
    let order = Order { action, selector: Selector { scope, target, within_agent: None }, reason, dry_run };
    if let Some(console) = fleet.connect()? {
        return crate::fleet::switch::throw(console, &order, output);
    }

    let ask = |mut client: Client| client.ask(&Request::Switch(order.clone()));
    let outcome: Outcome =
        match Client::try_connect(home, DAEMON_TIMEOUT).and_then(|client| client.map(ask).transpose()) {
            Ok(Some(outcome)) => outcome,
            Err(Error::Refused(failure)) if failure.code != Code::Limit => return Err(failure.into()),
            // Orders are idempotent, so it does not matter whether the daemon got this one.
            _ => throw_alone(home, &order)?,
        };
    if output.json {
        say_json(&outcome)?;
    } else {
        let Outcome { latches, agents, calls, processes, .. } = &outcome;
        let ids = sinkwatch_api::terminal::joined(latches.iter().map(|latch| latch.id));
        let latched = match action {
            Action::Resume if latches.is_empty() && !outcome.kept.is_empty() => "nothing lifted".into(),
            Action::Resume if latches.is_empty() => "no latch matches".into(),
            Action::Resume if !dry_run => format!("lifted latch {ids}"),
            _ if dry_run => "nothing changed in this dry run".into(),
            _ => format!("latch {ids} holds until `sinkwatch resume --latch {ids}`"),
        };
        let (verb, agents, calls) = (action.as_str(), agents.len(), calls.len());
        say(&format!("{verb} {}: {agents} agents, {calls} calls, {processes} processes; {latched}", order.selector))?;
    }
    if action != Action::Resume && outcome.agents.is_empty() && outcome.calls.is_empty() {
        doubt_name(home, &order.selector).iter().for_each(|doubt| complain(doubt));
    }
    ensure!(outcome.complete, "some processes have not responded yet, perhaps stuck in the kernel; the latch holds");
    let kept = outcome.kept.iter().map(|latch @ Latch { selector, declared_in, .. }| {
        let file = declared_in.as_deref().filter(|_| !latch.is_the_fleets());
        let why = file.map(|file| format!(": it is declared in {}", printable(file))).unwrap_or_default();
        format!("latch {} on {} still holds{why}", latch.name(), printable(&selector.to_string()))
    });
    let help = if outcome.kept.iter().all(Latch::is_the_fleets) {
        "an operator can, with `resume --fleet`"
    } else {
        "take it out of the file that the daemon follows"
    };
    ensure!(
        outcome.kept.is_empty(),
        "{}\n`resume` cannot lift a declared latch: {help}",
        kept.collect::<Vec<_>>().join("\n")
    );
    Ok(())
}

/// A latch may be set ahead of an agent's first start, but more often the name is mistyped.
fn doubt_name(home: &Home, selector: &Selector) -> Option<String> {
    let name = selector.target.as_deref().filter(|_| selector.scope == Scope::Agent)?;
    let known = Store::open_read_only(&home.database()).and_then(|store| store.agent_names()).ok()?;
    let help = near_miss(name, known.iter().map(String::as_str)).map(|it| format!("did you mean `{it}`?"));
    let help = help.unwrap_or_else(|| "`sinkwatch status` lists those that run".into());
    known
        .iter()
        .all(|it| it != name)
        .then(|| format!("no agent named `{name}` has ever been seen here, so nothing was stopped; {help}"))
}
