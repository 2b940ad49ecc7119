//! Asks the daemon and the log for what `top` shows, and carries out its orders.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sinkwatch_api::client::Client;
use sinkwatch_api::filter::Filter;
use sinkwatch_api::latch::Outcome;
use sinkwatch_api::protocol::{HeldCall, Request, Status};
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_engine::Verdict;
use sinkwatch_host::home::Home;
use sinkwatch_store::Store;

use crate::approvals::describe_standing;
use crate::story::presentable;

const PATIENCE: Duration = Duration::from_secs(10);
pub const MAX_DENIALS: usize = 100;
/// How many of the latest events are searched for those.
const WINDOW: i64 = 50_000;

#[derive(Default)]
pub struct Snapshot {
    pub status: Option<Status>,
    pub held: Vec<HeldCall>,
    /// Newest first.
    pub denials: Vec<Record>,
    pub trouble: Option<String>,
    /// In a fleet: each host's name, state and policy.
    pub hosts: Vec<[String; 3]>,
}

#[derive(Default)]
pub struct Feed {
    denials: Vec<Record>,
    done: i64,
}

/// Anew each time, so that a daemon that has restarted is no special case.
fn connect(home: &Home) -> Result<Client> {
    Client::try_connect(home, PATIENCE)?.context("no daemon is listening; waiting for one")
}

pub fn is_denial(it: &&Record) -> bool {
    let is_refusal = ![Verdict::Allow, Verdict::Approve].contains(&it.verdict) && it.kind != Kind::Approval;
    is_refusal && it.rule.is_some() && (it.verdict != Verdict::Alert || it.details.would.is_some())
}

impl Feed {
    fn read_log(&mut self, home: &Home) -> Result<()> {
        let store = Store::open_read_only(&home.database()).context("denials are for root or the daemon's user")?;
        let last = store.last_event()?;
        let filter = Filter {
            verdict: vec![Verdict::Alert, Verdict::Strip, Verdict::Block, Verdict::Kill],
            ..Filter::default()
        };
        let events = store.events(&filter, self.done.max(last - WINDOW), last)?;
        self.denials.splice(..0, events.iter().rev().filter(is_denial).take(MAX_DENIALS).map(presentable));
        self.denials.truncate(MAX_DENIALS);
        self.done = last;
        Ok(())
    }

    pub fn next(&mut self, home: &Home) -> Snapshot {
        let mut snapshot = Snapshot::default();
        let asked = connect(home).and_then(|mut client| {
            snapshot.status = Some(client.ask(&Request::Status {})?);
            snapshot.held = client.ask(&Request::Approvals {})?;
            Ok(())
        });
        let trouble = asked.and(self.read_log(home)).err().map(|error| format!("{error:#}"));
        Snapshot { denials: self.denials.clone(), trouble, ..snapshot }
    }
}

/// Returns what to tell the operator.
pub fn carry_out(home: &Home, request: &Request) -> Result<String> {
    let Request::Switch(order) = request else { return Ok(describe_standing(&connect(home)?.ask(request)?)) };
    let Outcome { processes, complete, kept, .. } = connect(home)?.ask(request)?;
    ensure!(kept.is_empty(), "that latch is the latch file's or the fleet's; lift it there");
    ensure!(complete, "some processes have not responded yet; the latch holds");
    Ok(format!("done: {} {}, {processes} processes", order.action.as_str(), order.selector))
}
