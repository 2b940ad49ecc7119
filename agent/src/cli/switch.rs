//! `sinkwatch kill`, `freeze` and `resume`: through the daemon, or without it if it is dead or deaf.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::Output;
use super::terminal::{printable, say, say_json};
use crate::client::Client;
use crate::home::Home;
use crate::kernel::maps::Maps;
use crate::kernel::pins::Pins;
use crate::protocol::{Code, Failure, Request};
use crate::store::Store;
use crate::switch::{self, Action, Latch, Order, Outcome, Scope, Selector};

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
    output: Output,
}

#[derive(Debug, thiserror::Error)]
#[error("an enrolled process may not do this")]
pub struct Enrolled;

/// The pinned maps, if there are any. An enrolled process is refused, as the daemon would refuse it.
pub fn maps_for_operator(pins: &Pins) -> Result<Option<Maps>> {
    let maps = pins.exist().then(|| Maps::open(pins)).transpose()?;
    let enrolled = maps.as_ref().is_some_and(|maps| maps.tasks.get(std::process::id()).is_some());
    ensure!(!enrolled, Enrolled);
    Ok(maps)
}

fn throw_alone(home: &Home, order: &Order) -> Result<Outcome> {
    let maps = maps_for_operator(&Pins::of(home)).and_then(|maps| home.prepare().map(|()| maps));
    let maps = maps.context("no daemon answers, and the switch cannot be thrown without it")?;
    match Store::open(&home.database()) {
        Ok(store) => switch::throw(&store, maps.as_ref(), order, Some(rustix::process::getuid().as_raw())),
        Err(error) => switch::carry_out(order, Err(error), None, maps.as_ref()),
    }
}

pub fn throw(home: &Home, action: Action, options: Options) -> Result<()> {
    let Options { call, session, tool, agent, latch, reason, dry_run, output, all: _ } = options;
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

    let ask = |mut client: Client| client.ask(&Request::Switch(order.clone()));
    let outcome: Outcome =
        match Client::try_connect(home, DAEMON_TIMEOUT).and_then(|client| client.map(ask).transpose()) {
            Ok(Some(outcome)) => outcome,
            Err(error) if error.downcast_ref::<Failure>().is_some_and(|failure| failure.code != Code::Limit) => {
                return Err(error);
            }
            // Orders are idempotent, so it does not matter whether the daemon got this one.
            _ => throw_alone(home, &order)?,
        };
    if output.json {
        say_json(&outcome)?;
    } else {
        let Outcome { latches, agents, calls, processes, .. } = &outcome;
        let ids = super::status::joined(latches.iter().map(|latch| latch.id));
        let latched = match action {
            Action::Resume if latches.is_empty() && !outcome.kept.is_empty() => "nothing lifted".into(),
            Action::Resume if latches.is_empty() => "no latch matches".into(),
            Action::Resume if !dry_run => format!("lifted latch {ids}"),
            _ if dry_run => "nothing changed in this dry run".into(),
            _ => format!("latch {ids} holds until `sinkwatch resume`"),
        };
        let (verb, agents, calls) = (action.as_str(), agents.len(), calls.len());
        say(&format!("{verb} {}: {agents} agents, {calls} calls, {processes} processes; {latched}", order.selector))?;
    }
    ensure!(outcome.complete, "some processes have not responded yet, perhaps stuck in the kernel; the latch holds");
    let kept = outcome.kept.iter().map(|Latch { id, selector, declared_in, .. }| {
        let file = printable(declared_in.as_deref().unwrap_or_default());
        format!("latch {id} on {} still holds: it is declared in {file}", printable(&selector.to_string()))
    });
    ensure!(
        outcome.kept.is_empty(),
        "{}\n`resume` cannot lift a declared latch: take it out of the file that the daemon follows",
        kept.collect::<Vec<_>>().join("\n")
    );
    Ok(())
}
