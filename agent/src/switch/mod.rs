//! The kill switch. It needs only the store and the pinned maps, so root can use it while no daemon runs.

pub mod declared;
mod latch;
pub mod latch_list;
pub mod sweep;
mod terminal;

use std::collections::HashSet;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use sinkwatch_common::state::{Call, Token};
use sinkwatch_engine::Verdict;

pub use self::latch::{Action, CallNames, Latch, Order, RULE, Scope, Selector, strictest};
pub use self::sweep::FREEZER;
pub use self::terminal::kill_agent;
use crate::enrolment::{Enrolment, deadline};
use crate::kernel::cgroup::Cgroup;
use crate::kernel::maps::Maps;
use crate::store::{Kind, Record, Store, call_name};

#[derive(Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub action: Action,
    pub dry_run: bool,
    /// Those set, or for `resume` those lifted.
    pub latches: Vec<Latch>,
    /// Those that `resume` selects but may not lift, as a file declares them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kept: Vec<Latch>,
    pub agents: Vec<String>,
    pub calls: Vec<String>,
    pub processes: usize,
    /// False if some process had not yet died or stopped when we gave up waiting.
    pub complete: bool,
}

/// Carries out `order`, given by the user `uid`.
pub fn throw(store: &Store, maps: Option<&Maps>, order: &Order, uid: Option<u32>) -> Result<Outcome> {
    ensure!(order.action == Action::Resume || order.selector.scope != Scope::Latch, "only `resume` takes a latch");
    carry_out(order, store.transaction(|| record(store, order, uid)), Some(store), maps)
}

/// A full disk or a damaged store must not save a rogue process. If the order was not `recorded`, that is reported
/// once the processes are dealt with.
pub fn carry_out(
    order: &Order,
    recorded: Result<Vec<Latch>>,
    store: Option<&Store>,
    maps: Option<&Maps>,
) -> Result<Outcome> {
    let (latches, failure) = match recorded {
        Ok(latches) => (latches, None),
        Err(error) if order.action == Action::Resume || order.dry_run => return Err(error.context("nothing changed")),
        Err(error) => (vec![new_latch(order)], Some(error)),
    };
    let (action, dry_run) = (order.action, order.dry_run);
    let (kept, latches) = latches.into_iter().partition(|latch| latch.declared_in.is_some());
    let mut outcome =
        Outcome { action, dry_run, latches, kept, agents: vec![], calls: vec![], processes: 0, complete: true };
    if let Some(maps) = maps {
        let reach = Reach::of(&outcome.latches, store, maps)?;
        reach.describe(maps, &mut outcome);
        if !dry_run {
            outcome.complete = match action {
                Action::Kill => reach.kill(maps)?,
                Action::Freeze => reach.freeze(maps)?,
                Action::Resume => reach.resume(maps, &store.map_or(Ok(Vec::new()), Store::latches)?)?,
            };
        }
    }
    let Some(failure) = failure else { return Ok(outcome) };
    let (verb, processes) = (action.as_str(), outcome.processes);
    Err(failure.context(format!("the {verb} reached {processes} processes, but its latch could not be stored")))
}

fn new_latch(order: &Order) -> Latch {
    let Order { action, selector, reason, .. } = order.clone();
    Latch { id: 0, action, selector, reason, time: jiff::Timestamp::now(), declared_in: None }
}

/// Sets or lifts latches, and returns them, with the declared ones that it would not lift.
fn record(store: &Store, order: &Order, uid: Option<u32>) -> Result<Vec<Latch>> {
    let mut latches = store.latches()?;
    if order.action == Action::Resume {
        latches.retain(|latch| order.selector.lifts(latch));
    } else {
        // A declared latch does not stand in for this one, which must outlast it.
        latches.retain(|it| it.action == order.action && it.selector == order.selector && it.declared_in.is_none());
    }
    let is_new = order.action != Action::Resume && latches.is_empty();
    latches.extend(is_new.then(|| new_latch(order)));
    if order.dry_run {
        return Ok(latches);
    }
    for latch in &mut latches {
        if is_new {
            latch.id = store.add_latch(latch)?;
        } else if latch.declared_in.is_some() {
            let mut refusal = log_line(&Order { selector: latch.selector.clone(), ..order.clone() }, uid);
            (refusal.verdict, refusal.details.declared_in) = (Verdict::Block, latch.declared_in.clone());
            store.append(&refusal)?;
        } else if order.action == Action::Resume {
            store.remove_latch(latch.id)?;
        }
    }
    if latches.is_empty() || latches.iter().any(|latch| latch.declared_in.is_none()) {
        store.append(&log_line(order, uid))?;
    }
    Ok(latches)
}

fn log_line(order: &Order, uid: Option<u32>) -> Record {
    let selector = &order.selector;
    let target = |scope| selector.target.clone().filter(|_| selector.scope == scope);
    let mut record = Record::new(Kind::Switch, order.action.as_str(), selector.to_string());
    (record.call, record.session, record.tool) = (target(Scope::Call), target(Scope::Session), target(Scope::Tool));
    record.agent = target(Scope::Agent).or_else(|| selector.within_agent.clone());
    record.verdict = match order.action {
        Action::Kill => Verdict::Kill,
        Action::Freeze => Verdict::Block,
        Action::Resume => Verdict::Allow,
    };
    (record.rule, record.reason, record.details.uid) = (Some(RULE.into()), order.reason.clone(), uid);
    record
}

/// The running agents and live calls that some latches select.
struct Reach {
    all_agents: Vec<Enrolment>,
    agents: Vec<Enrolment>,
    calls: Vec<(Token, Call)>,
}

impl Reach {
    fn of(latches: &[Latch], store: Option<&Store>, maps: &Maps) -> Result<Self> {
        let mut all_agents = Enrolment::all(store, maps)?;
        all_agents.retain(Enrolment::has_cgroup);
        let selected = |agent: &&Enrolment| latches.iter().any(|latch| latch.selector.selects_agent(&agent.name));
        let agents = all_agents.iter().filter(selected).cloned().collect();
        let mut reach = Self { all_agents, agents, calls: Vec::new() };
        let mut calls = maps.calls.entries();
        calls.retain(|(_, call)| latches.iter().any(|latch| reach.selects(&latch.selector, call)));
        reach.calls = calls;
        Ok(reach)
    }

    fn selects(&self, selector: &Selector, call: &Call) -> bool {
        let agent = self.all_agents.iter().find(|agent| agent.id() == call.agent).map_or("", |agent| &agent.name);
        let (session, tool) = (call.session.as_str(), call.tool.as_str());
        selector.selects_call(&CallNames { id: &call_name(call.id), agent, session, tool })
    }

    fn tokens(&self) -> HashSet<Token> {
        self.calls.iter().map(|(token, _)| *token).collect()
    }

    fn describe(&self, maps: &Maps, outcome: &mut Outcome) {
        outcome.agents = self.agents.iter().map(|agent| agent.name.clone()).collect();
        outcome.calls = self.calls.iter().map(|(_, call)| call_name(call.id)).collect();
        outcome.processes = match self.agents.iter().map(|agent| agent.cgroup.count_processes()).sum() {
            0 => sweep::sealed_processes(maps, &self.tokens()).len(),
            whole_agents => whole_agents,
        };
    }

    /// Tries every agent, whatever happens to the others.
    fn each_agent(&self, act: impl Fn(&Cgroup) -> Result<bool>) -> Result<bool> {
        let results: Vec<_> = self.agents.iter().map(|agent| act(&agent.cgroup)).collect();
        results.into_iter().try_fold(true, |all, result| Ok(all & result?))
    }

    fn kill(&self, maps: &Maps) -> Result<bool> {
        let deadline = deadline();
        self.calls.iter().try_for_each(|(token, _)| maps.control.change_flags(*token, Call::KILLED, 0))?;
        Ok(self.each_agent(|cgroup| kill_agent(cgroup, deadline))? & sweep::kill(maps, &self.tokens(), deadline))
    }

    fn freeze(&self, maps: &Maps) -> Result<bool> {
        let deadline = deadline();
        // A frozen agent's calls need no latch of their own: it would only fail what they are doing as they stop.
        if !self.agents.is_empty() {
            return self.each_agent(|cgroup| cgroup.freeze(deadline));
        }
        self.calls.iter().try_for_each(|(token, _)| maps.control.change_flags(*token, Call::FROZEN, 0))?;
        sweep::freeze(maps, &self.tokens(), deadline)
    }

    /// Thaws what none of the `remaining` latches holds. A killed call stays killed.
    fn resume(&self, maps: &Maps, remaining: &[Latch]) -> Result<bool> {
        let freezes = || remaining.iter().filter(|latch| latch.action == Action::Freeze).map(|latch| &latch.selector);
        for (token, call) in &self.calls {
            if !freezes()
                .any(|selector| !matches!(selector.scope, Scope::Agent | Scope::All) && self.selects(selector, call))
            {
                maps.control.change_flags(*token, 0, Call::FROZEN)?;
            }
        }
        self.all_agents.iter().for_each(|agent| sweep::thaw(maps, &agent.cgroup));
        let released = |agent: &&Enrolment| !freezes().any(|selector| selector.selects_agent(&agent.name));
        self.agents.iter().filter(released).try_for_each(|agent| agent.cgroup.thaw())?;
        Ok(true)
    }
}
