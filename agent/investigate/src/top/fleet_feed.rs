//! Asks a fleet for what `top` shows, as if it were one host, and carries out its orders.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use sinkwatch_api::fleet::Reply;
use sinkwatch_api::protocol::{Request, Status};
use sinkwatch_api::record::Record;
use sinkwatch_fleet::console::{self, Console, EventReader, Overview};

use super::feed::{MAX_DENIALS, Snapshot, is_denial};
use crate::approvals::describe_standing;
use crate::fleet;
use crate::story::presentable;

/// It starts with so many batches of events.
const LOOK_BACK: u64 = 256;
/// A fleet may log faster than one reader can follow, and the screen must still be drawn.
const READ_FOR: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct FleetFeed {
    connection: Option<(Console, EventReader)>,
    denials: Vec<Record>,
}

fn connect(options: &console::Options) -> Result<(Console, EventReader)> {
    let mut console = options.connect()?.context("no fleet is named")?;
    console.refresh()?;
    let start = console.end_of_events()?.saturating_sub(LOOK_BACK);
    Ok((console, EventReader::after(start, None)))
}

/// One status with the agents and calls of all, each marked with its host, and the fleet's latches.
fn merge(Overview { orders, hosts }: Overview) -> Option<Status> {
    let marked = hosts.into_iter().filter_map(|host| {
        let mut status = host.status?;
        status.agents.iter_mut().for_each(|it| it.cgroup = format!("{}: {}", host.name, it.cgroup));
        status.calls.iter_mut().for_each(|it| it.session = format!("{}: {}", host.name, it.session));
        Some(status)
    });
    let merged = marked.reduce(|mut all, more| {
        all.agents.extend(more.agents);
        all.calls.extend(more.calls);
        all
    });
    merged.map(|status| Status { latches: orders.latches, ..status })
}

impl FleetFeed {
    fn fill(&mut self, options: &console::Options, snapshot: &mut Snapshot) -> Result<()> {
        let connection = self.connection.take().map_or_else(|| connect(options), Ok)?;
        let (console, reader) = self.connection.insert(connection);
        let overview = console.survey()?;
        snapshot.hosts =
            overview.hosts.iter().map(|it| [it.name.to_string(), it.describe(), it.describe_policy()]).collect();
        snapshot.status = merge(overview);
        snapshot.held = fleet::held_calls(console, None)?.0;
        let until = Timestamp::now() + READ_FOR;
        while Timestamp::now() < until
            && let Some(events) = console.read_events(reader)?
        {
            self.denials.splice(..0, events.iter().rev().filter(is_denial).take(MAX_DENIALS).map(presentable));
            self.denials.truncate(MAX_DENIALS);
        }
        Ok(())
    }

    pub fn next(&mut self, options: &console::Options) -> Snapshot {
        let mut snapshot = Snapshot::default();
        let trouble = self.fill(options, &mut snapshot).err().map(|error| format!("{error:#}"));
        Snapshot { denials: self.denials.clone(), trouble, ..snapshot }
    }
}

/// Returns what to tell the operator.
pub fn carry_out(console: &mut Console, request: &Request) -> Result<String> {
    let Request::Switch(order) = request else { return Ok(describe_standing(&fleet::decide(console, request)?)) };
    let is_done = |reply| matches!(reply, Reply::Applied(it) if it.shortfall().is_none()).then_some(());
    let (done, absences) = console.switch(order)?.1.sort(is_done);
    ensure!(absences.is_empty(), "not confirmed on {}", sinkwatch_api::terminal::joined(absences.keys()));
    Ok(format!("done: {} {}, on {} hosts", order.action.as_str(), order.selector, done.len()))
}
