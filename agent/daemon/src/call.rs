//! The way of a tool call, from its request to its answer.

use std::sync::Arc;

use anyhow::{Result, bail};
use sinkwatch_api::protocol::{CallRequest, Code, Decision};
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::state::{Call, CallId};
use sinkwatch_engine::FleetTotal;
use sinkwatch_gate::call::PendingCall;
use sinkwatch_gate::case::{Judged, Origin};
use sinkwatch_gate::log::report;
use sinkwatch_gate::ruling::{Permit, Recorded, Terms};
use sinkwatch_gate::sender::Sender;

use crate::calls::Calls;
use crate::context::Context;
use crate::daemon::{Daemon, Shared};
use crate::fleet::totals::{self, Reservation};
use crate::hooks::Hosted;
use crate::state::State;
use crate::threads::{aside, drop_aside};
use crate::{policy, secrets};

/// After so many tries on other threads, a call is judged on the event loop, where nothing can change under it.
const MAX_TRIES_ASIDE: u32 = 3;
/// A reservation is made again if what the call spends has changed meanwhile.
const MAX_RESERVATIONS: u32 = 3;

/// The answer may be given once the store has committed.
pub async fn decide(
    shared: &Shared,
    sender: &Sender,
    request: CallRequest,
    hosted: Option<Hosted>,
    is_large: bool,
) -> Result<Decision> {
    if let Some(decision) = decided(&mut shared.borrow_mut().state, sender, &request)? {
        return Ok(decision);
    }
    let (id, call, terms) = admit(&mut shared.borrow_mut().state, sender, request, hosted)?;
    let judged = judge(shared, sender, (id, call), (terms, &[]), is_large).await?;
    let (judged, reservation) = reserve(shared, sender, judged, terms, is_large).await?;
    let daemon = &mut *shared.borrow_mut();
    let Recorded { answer, permit, call } = record(daemon, sender, judged, terms)?;
    reservation.filter(|_| permit.is_some()).into_iter().for_each(Reservation::keep);
    call.filter(|_| is_large).into_iter().for_each(drop_aside);
    match permit {
        Some(permit) => arm(&mut daemon.state, sender, permit, answer, terms),
        None => Ok(answer),
    }
}

fn decided(
    State { cx, gate, calls, .. }: &mut State,
    sender: &Sender,
    request: &CallRequest,
) -> Result<Option<Decision>> {
    calls.decided(cx, gate, sender, request)
}

/// Holds the request to the limits, and gives it its id.
fn admit(
    state: &mut State,
    sender: &Sender,
    request: CallRequest,
    hosted: Option<Hosted>,
) -> Result<(CallId, PendingCall, Terms)> {
    let State { cx, gate, calls, .. } = state;
    let (approval, patience) = (request.approval.clone(), request.patience()?);
    gate.rates.admit(sender.uid, &sender.agent, std::time::Instant::now())?;
    calls.live.check_room(sender.uid)?;
    let terms = Terms { was_held: approval.is_some(), patience, host: hosted.as_ref().map(|it| (it.host, it.asking)) };
    let call = PendingCall::new(sender, &cx.rules.policy, request, hosted.and_then(|it| it.folder))?;
    let held = approval.map(|name| calls.own_call(cx, sender, &name)).transpose()?;
    gate.lost_text.give_up(&cx.rules.policy, |id, earlier| {
        earlier.session == call.session
            && earlier.owner != sender.pid
            && calls.sync(cx, id).is_none_or(|it| it.sealed == 0)
    });
    report("end expired exceptions", policy::expire_exceptions(cx));
    Ok((held.map_or_else(|| calls.live.ids.draw(), |(id, _)| id), call, terms))
}

/// For a call that counts in a fleet's total: has the fleet set its amounts aside, and judges it by what was left.
async fn reserve(
    shared: &Shared,
    sender: &Sender,
    mut judged: Judged,
    terms: Terms,
    is_large: bool,
) -> Result<(Judged, Option<Reservation>)> {
    for _ in 0..MAX_RESERVATIONS {
        let Some(fleet) = shared.borrow().fleet.clone().filter(|_| totals::concern(&judged)) else {
            return Ok((judged, None));
        };
        let reservation = Reservation::make(&fleet, &judged).await;
        judged = judge(shared, sender, (judged.id, judged.call), (terms, &reservation.totals()), is_large).await?;
        if reservation.covers(&mut judged) {
            return Ok((judged, Some(reservation)));
        }
    }
    bail!(
        Code::Limit
            .because("the policy or the session kept changing while the fleet was asked about this call; try again")
    )
}

/// A large call is judged on another thread, while only its own session waits.
async fn judge(
    shared: &Shared,
    sender: &Sender,
    (id, mut call): (CallId, PendingCall),
    (terms, fleet_totals): (Terms, &[FleetTotal]),
    is_large: bool,
) -> Result<Judged> {
    let _lease = is_large.then(|| shared.borrow_mut().state.gate.sessions.lease(&call.session));
    let mut tries_left = if is_large { MAX_TRIES_ASIDE } else { 0 };
    loop {
        let (case, files) = {
            let State { cx, gate, calls, .. } = &mut drained(shared, sender).state;
            let files = secrets::named_files(cx, sender, call.folder.clone());
            let case = gate.open_case(&cx.rules.policy, id, call, origin(cx, calls, sender, terms))?;
            (case.with_fleet_totals(fleet_totals.to_vec()), files)
        };
        if tries_left == 0 {
            return Ok(case.judge(&files));
        }
        let judged = aside(move || case.judge(&files)).await?;
        let State { cx, gate, .. } = &drained(shared, sender).state;
        if gate.is_current(&cx.rules.policy, &judged) {
            return Ok(judged);
        }
        (call, tries_left) = (judged.call, tries_left - 1);
    }
}

/// A violation that is still in the ring may be the one that trips the automatic kill switch, and a write there may be
/// the staging of what this call sends.
fn drained<'a>(shared: &'a Shared, sender: &Sender) -> std::cell::RefMut<'a, Daemon> {
    let mut daemon = shared.borrow_mut();
    let policy = Arc::clone(&daemon.state.cx.rules.policy);
    if !policy.breakers().is_empty() || policy.detects() || policy.decides_on_destinations() {
        daemon.drain_for(sender);
    }
    daemon
}

fn origin<'a>(cx: &'a Context, calls: &Calls, sender: &'a Sender, terms: Terms) -> Origin<'a> {
    let is_partial = || terms.host.is_some() || sender.sealed.is_some() || calls.live.relays_for(sender.pid);
    let has_unseen_text = sender.on_behalf.map_or_else(is_partial, |it| !it.sees_all);
    Origin { sender, project: cx.project(sender.enrolled), has_unseen_text }
}

/// A hook has more to store before it answers, so only other calls share a commit.
fn record(Daemon { state, batch, .. }: &mut Daemon, sender: &Sender, judged: Judged, terms: Terms) -> Result<Recorded> {
    let (State { cx, gate, calls, .. }, id) = (state, judged.id);
    let recorded = cx.store.deferring(terms.host.is_none(), || {
        gate.record(cx.in_force(), judged, origin(cx, calls, sender, terms), terms)
    })?;
    batch.calls.extend(cx.store.has_deferred().then_some(id));
    Ok(recorded)
}

/// Enters the call in the kernel. The call that its sender is sealed to gains its labels too.
fn arm(
    State { cx, gate, calls, .. }: &mut State,
    sender: &Sender,
    permit: Permit,
    mut answer: Decision,
    terms: Terms,
) -> Result<Decision> {
    let Permit { id, record, known_as, after, grants, attempt, asked, secrets } = permit;
    let provenance = Provenance { labels: cx.bits.set_of(&answer.labels), after: cx.bits.set_of(&after) };
    let role = terms.host.map_or(0, |_| Call::HOSTED);
    let has_key = record.key.is_some();
    let entered = calls.enter(cx, gate, sender, (id, record, known_as), (provenance, grants), role);
    answer.token = entered.inspect_err(|_| report("refund a call", gate.charges.refund(id)))?.map(|token| token.0);
    cx.add_labels(sender.sealed.as_ref().map(|seal| seal.token), &answer.labels, &after)?;
    calls.live.change(id, |call| (call.attempt, call.asked, call.secrets) = (attempt, asked, secrets));
    calls.live.change(id, |call| call.decision = has_key.then(|| answer.clone()));
    Ok(answer)
}
