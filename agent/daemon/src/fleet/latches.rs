//! Holds this host to its fleet's latches.

use anyhow::Result;
use jiff::Timestamp;
use sinkwatch_api::fleet::{MemberName, Orders};
use sinkwatch_api::latch::{Action, FLEET, Order, Outcome, Scope, Selector};
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_gate::log::report;

use super::{Fleet, INBOX};
use crate::state::State;
use crate::switch;

/// What an order would reach. The id of a fleet's latch is not that of any on this host.
pub fn dry_run(State { cx, calls, .. }: &mut State, order: &Order) -> Result<Option<Outcome>> {
    let order = Order { dry_run: true, ..order.clone() };
    let outcome = (order.selector.scope != Scope::Latch).then(|| switch::throw(cx, calls, &order, None)).transpose()?;
    Ok(outcome.map(|mut outcome| {
        outcome.kept.retain(|latch| !latch.is_the_fleets());
        outcome
    }))
}

/// A resume also lifts what was set on this host, as by the automatic kill switch, but not what came after it.
fn lift_own_latches(
    State { cx, calls, .. }: &mut State,
    given: Timestamp,
    order: &Order,
    reach: &mut Outcome,
) -> Result<()> {
    reach.kept.extend(reach.latches.extract_if(.., |latch| latch.time > given));
    reach.latches.iter().try_for_each(|latch| {
        let selector = Selector { scope: Scope::Latch, target: Some(latch.id.to_string()), within_agent: None };
        switch::throw(cx, calls, &Order { selector, ..order.clone() }, None).map(drop)
    })
}

/// Carries out the resumes between the orders with the serial `known` and these.
fn resume_missed(state: &mut State, orders: &Orders, known: u32) -> Result<()> {
    for resume in orders.resumes.iter().filter(|it| known < it.serial && it.serial < orders.serial) {
        let order = Order { action: Action::Resume, selector: resume.selector.clone(), reason: None, dry_run: false };
        if let Some(mut reach) = dry_run(state, &order)? {
            lift_own_latches(state, resume.time, &order, &mut reach)?;
        }
    }
    Ok(())
}

impl Fleet {
    /// Returns whether every process has responded.
    pub fn set_latches(&self, State { cx, calls, .. }: &mut State, by: Option<&MemberName>) -> Result<bool> {
        let inbox = self.inbox.borrow();
        // The commit of the latches makes this durable too. A full disk must not keep them from being enforced.
        let stored = cx.store.save_fleet_value(INBOX, &*inbox);
        let declared = switch::declare(cx, calls, (FLEET, by.map(MemberName::as_str)), &inbox.latches());
        self.has_unstored_latches.set(stored.is_err() || declared.is_err());
        stored.map_err(Into::into).and(declared)
    }

    pub fn tend(&self, state: &mut State) {
        if self.has_unstored_latches.get() {
            report("set the fleet's latches", self.set_latches(state, None).map(drop));
        }
    }

    /// `known` is the serial of the orders that this host had before, if any.
    pub fn carry_out(
        &self,
        state: &mut State,
        (orders, known): (&Orders, Option<u32>),
        change: Option<&Order>,
        by: &MemberName,
    ) -> Result<Option<Outcome>> {
        let mut line = Record::new(Kind::Switch, "declare", FLEET.into());
        (line.reason, line.details.operator) = (Some(format!("orders {}", orders.serial)), Some(by.to_string()));
        state.cx.log.record([line]);
        let reach = change.map(|order| dry_run(state, order));
        let complete = self.set_latches(state, Some(by))?;
        known.map_or(Ok(()), |known| resume_missed(state, orders, known))?;
        let Some((order, mut reach)) = change.zip(reach.transpose()?.flatten()) else { return Ok(None) };
        if order.action == Action::Resume {
            lift_own_latches(state, orders.time, order, &mut reach)?;
        } else {
            reach.latches.clear();
        }
        Ok(Some(Outcome { complete, dry_run: false, ..reach }))
    }
}
