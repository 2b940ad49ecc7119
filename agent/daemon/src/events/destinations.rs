//! Learns from events where an agent goes by habit, and where a call was refused, so that its retry is asked about.

use std::sync::Arc;

use sinkwatch_api::record::{Kind, Record};
use sinkwatch_common::event::Event;
use sinkwatch_common::state::{Call, CallId};
use sinkwatch_engine::destinations::Place;
use sinkwatch_engine::{Label, Verdict};
use sinkwatch_gate::log::report;
use sinkwatch_store::enrolment::Project;

use super::denials::attempts_of;
use crate::context::Context;
use crate::state::State;

const MAX_HABITS: usize = 64;
/// How the name of the socket begins through which Claude Code's sandbox reaches its proxy.
const SANDBOX_PROXY: &str = "claude-http-";
const RETRY: &str = "If it is needed, make exactly this call again, and the user is asked.";

/// For every event from the probes.
pub fn note_destination(State { cx, gate, calls, .. }: &mut State, event: &Event, record: &mut Record) {
    if record.op == "create" && record.target.rsplit('/').next().is_some_and(|name| name.starts_with(SANDBOX_PROXY)) {
        change_project(cx, event, |project| !std::mem::replace(&mut project.relays_commands, true));
    }
    if record.kind != Kind::Connect || event.flags & Event::INET == 0 || !cx.rules.policy.decides_on_destinations() {
        return;
    }
    record.details.rights = Some(event.flags >> Event::RIGHTS_SHIFT);
    let Some(place) = record.destination() else { return };
    if record.verdict < Verdict::Block {
        let is_busy = || {
            calls.live.open_calls_of(event.pid).any(|call| call.role == Call::HOSTED)
                || calls.live.calls.values().any(|call| call.is_command && call.record.owner == event.pid)
        };
        let is_own_choice = record.op != "lookup" && !record.details.reply;
        if event.call == CallId(0) && !record.inferred && !place.is_local() && is_own_choice && !is_busy() {
            note_habit(cx, event, place);
        }
        return;
    }
    let Some(rule) = record.rule.clone().filter(|rule| cx.rules.policy.asks_about_destinations(rule)) else {
        return;
    };
    let has = |label: Label| record.labels.iter().any(|it| it == label.as_str());
    // Or the answer to the first rule would only lead to a question from the second.
    let stricter = cx.rules.policy.rule_that_asks_about_secrets().filter(|_| has(Label::secret()));
    let rule = stricter.map_or(rule, str::to_owned);
    let is_secret = |uid| cx.store.vault(uid).is_ok_and(|it| !it.find(place.host().as_bytes()).is_empty());
    // What a coding agent starts beside a command, such as its own updates, is not that command's to ask for.
    let is_bystander = record.inferred && calls.live.calls.get(&event.call).is_some_and(|call| call.is_command);
    if has(Label::secret_value()) || is_bystander || record.holder().is_some_and(is_secret) {
        return;
    }
    let asks = attempts_of(calls, event)
        .fold(false, |any, it| Arc::make_mut(&mut gate.refusals).add(it, place.clone(), &rule) | any);
    record.reason.iter_mut().filter(|_| asks).for_each(|reason| *reason += &format!(" {RETRY}"));
}

fn note_habit(cx: &mut Context, event: &Event, mut place: Place) {
    place.port = place.port.filter(|_| place.address().is_some());
    change_project(cx, event, |Project { habits, .. }| {
        let is_new = habits.len() < MAX_HABITS && !habits.contains(&place);
        habits.extend(is_new.then_some(place));
        is_new
    });
}

/// `change` says whether it did.
fn change_project(cx: &mut Context, event: &Event, change: impl FnOnce(&mut Project) -> bool) {
    if let Some(agent) = cx.agents.get_mut(&event.agent)
        && change(&mut agent.project)
    {
        report("store an agent", cx.store.save_agent(agent));
    }
}
