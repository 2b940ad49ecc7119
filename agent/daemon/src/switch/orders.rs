//! Carries out an order of the kill switch. It needs only the store and the maps, so root can do it while no daemon runs.

use std::collections::{HashMap, HashSet};
use std::thread;

use anyhow::{Error, Result, ensure};
use sinkwatch_api::latch::{Action, CallNames, Latch, Order, Outcome, RULE, Scope, Selector};
use sinkwatch_api::record::{Kind, Record, call_name};
use sinkwatch_common::state::{Agent, AgentId, Call, Token};
use sinkwatch_engine::Verdict;
use sinkwatch_host::cgroup::Cgroup;
use sinkwatch_host::mounts;
use sinkwatch_kernel::maps::Maps;
use sinkwatch_kernel::stopping::{Effect, PATIENCE, Stop};
use sinkwatch_kernel::sweep;
use sinkwatch_store::Store;
use sinkwatch_store::enrolment::{Enrolment, Project, Route};

/// The way to the processes.
#[derive(Clone, Copy)]
pub struct Lever<'a> {
    pub maps: &'a Maps,
    /// Takes root. Says whether every process has responded.
    pub pull: &'a (dyn Fn(Stop) -> Result<bool> + Sync),
}

/// Every agent, for those who must end them. Of one that the store cannot name, the kernel knows enough for that.
pub fn all_agents(store: Option<&Store>, maps: &Maps) -> Result<Vec<Enrolment>> {
    let mut all = store.and_then(|store| store.agents().ok()).unwrap_or_default();
    let mut unknown: HashMap<_, _> = maps.agents.entries().into_iter().collect();
    all.iter().for_each(|known| _ = unknown.remove(&known.id()));
    if !unknown.is_empty() {
        all.extend(Cgroup(mounts::cgroup_root()?).tree().into_iter().filter_map(|cgroup| {
            let (AgentId(id), agent) = unknown.remove_entry(&cgroup.id()?)?;
            let route = if agent.flags & Agent::LAUNCHED == 0 { Route::Cgroup } else { Route::Run };
            let (name, resolvers) = (agent.name.as_str().to_owned(), Vec::new());
            let project = Project::default();
            Some(Enrolment {
                contained: None,
                id,
                name,
                uid: 0,
                cgroup,
                route,
                filter: None,
                holds_severed: false,
                resolvers,
                project,
                launcher: None,
                is_silent: false,
                search: Vec::new(),
            })
        }));
    }
    Ok(all)
}

/// Carries out `order`, given by the user `uid`.
pub fn throw(store: &Store, kernel: Option<Lever>, order: &Order, uid: Option<u32>) -> Result<Outcome> {
    ensure!(order.action == Action::Resume || order.selector.scope != Scope::Latch, "only `resume` takes a latch");
    let record = || store.durably(|| record(store, order, uid));
    match kernel {
        Some(lever) if order.action == Action::Kill && !order.dry_run => kill_while(record, order, store, lever),
        _ => carry_out(order, record(), Some(store), kernel),
    }
}

/// A kill does not wait for the disk. A freeze must, since only its latch lets it be undone.
fn kill_while(
    record: impl FnOnce() -> Result<Vec<Latch>>,
    order: &Order,
    store: &Store,
    lever: Lever,
) -> Result<Outcome> {
    let reach = match Reach::of(&[new_latch(order)], Some(store), lever.maps) {
        Ok(reach) => reach,
        Err(error) => return record().and(Err(error)),
    };
    let mut outcome = outcome_of(order, Vec::new());
    reach.describe(lever.maps, &mut outcome);
    let (recorded, complete) = thread::scope(|scope| {
        let (killing, recorded) = (thread::Builder::new().spawn_scoped(scope, || reach.kill(lever)), record());
        // A fork bomb may have left no room for a thread.
        (recorded, killing.ok().and_then(|it| it.join().ok()).unwrap_or_else(|| reach.kill(lever)))
    });
    outcome.complete = complete?;
    outcome.latches = recorded.map_err(|failure| not_stored(failure, &outcome))?;
    Ok(outcome)
}

fn outcome_of(&Order { action, dry_run, .. }: &Order, latches: Vec<Latch>) -> Outcome {
    let (kept, latches) = latches.into_iter().partition(|latch| latch.declared_in.is_some());
    Outcome { action, dry_run, latches, kept, agents: vec![], calls: vec![], processes: 0, complete: true }
}

fn not_stored(failure: Error, outcome: &Outcome) -> Error {
    let (verb, processes) = (outcome.action.as_str(), outcome.processes);
    failure.context(format!("the {verb} reached {processes} processes, but its latch could not be stored"))
}

/// A full disk or a damaged store must not save a rogue process. If the order was not `recorded`, that is reported
/// once the processes are dealt with.
pub fn carry_out(
    order: &Order,
    recorded: Result<Vec<Latch>>,
    store: Option<&Store>,
    kernel: Option<Lever>,
) -> Result<Outcome> {
    let (latches, failure) = match recorded {
        Ok(latches) => (latches, None),
        Err(error) if order.action == Action::Resume || order.dry_run => return Err(error.context("nothing changed")),
        Err(error) => (vec![new_latch(order)], Some(error)),
    };
    let mut outcome = outcome_of(order, latches);
    if let Some(lever) = kernel {
        let reach = Reach::of(&outcome.latches, store, lever.maps)?;
        reach.describe(lever.maps, &mut outcome);
        if !order.dry_run {
            outcome.complete = match order.action {
                Action::Kill => reach.kill(lever)?,
                Action::Freeze => reach.freeze(lever)?,
                Action::Resume => reach.resume(lever, &store.map_or(Ok(Vec::new()), Store::latches)?)?,
            };
        }
    }
    let Some(failure) = failure else { return Ok(outcome) };
    Err(not_stored(failure, &outcome))
}

pub(super) fn new_latch(order: &Order) -> Latch {
    let Order { action, selector, reason, .. } = order.clone();
    Latch { id: 0, action, selector, reason, time: jiff::Timestamp::now(), declared_in: None, operator: None }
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

pub(super) fn log_line(order: &Order, uid: Option<u32>) -> Record {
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
pub(super) struct Reach {
    all_agents: Vec<Enrolment>,
    agents: Vec<Enrolment>,
    calls: Vec<(Token, Call)>,
}

impl Reach {
    pub fn of(latches: &[Latch], store: Option<&Store>, maps: &Maps) -> Result<Self> {
        let mut all_agents = all_agents(store, maps)?;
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

    fn stop(&self, effect: Effect, calls: &[(Token, Call)]) -> Stop {
        let agents = self.agents.iter().map(|agent| agent.cgroup.clone()).collect();
        Stop { effect, agents, tokens: calls.iter().map(|(token, _)| token.0).collect(), patience: PATIENCE }
    }

    pub fn kill(&self, Lever { maps, pull }: Lever) -> Result<bool> {
        self.calls.iter().try_for_each(|(token, _)| maps.control.change_flags(*token, Call::KILLED, 0))?;
        pull(self.stop(Effect::Kill, &self.calls))
    }

    pub fn freeze(&self, Lever { maps, pull }: Lever) -> Result<bool> {
        // A frozen agent's calls need no latch of their own: it would only fail what they are doing as they stop.
        let calls = if self.agents.is_empty() { &self.calls[..] } else { &[] };
        calls.iter().try_for_each(|(token, _)| maps.control.change_flags(*token, Call::FROZEN, 0))?;
        pull(self.stop(Effect::Freeze, calls))
    }

    /// Thaws what none of the `remaining` latches holds. A killed call stays killed.
    pub fn resume(&self, Lever { maps, pull }: Lever, remaining: &[Latch]) -> Result<bool> {
        let freezes = || remaining.iter().filter(|latch| latch.action == Action::Freeze).map(|latch| &latch.selector);
        for (token, call) in &self.calls {
            if !freezes()
                .any(|selector| !matches!(selector.scope, Scope::Agent | Scope::All) && self.selects(selector, call))
            {
                maps.control.change_flags(*token, 0, Call::FROZEN)?;
            }
        }
        pull(Stop::agents(Effect::ThawCalls, self.all_agents.iter().map(|agent| agent.cgroup.clone()).collect()))?;
        let released = |agent: &&Enrolment| !freezes().any(|selector| selector.selects_agent(&agent.name));
        pull(Stop::agents(
            Effect::Thaw,
            self.agents.iter().filter(released).map(|agent| agent.cgroup.clone()).collect(),
        ))
    }
}
