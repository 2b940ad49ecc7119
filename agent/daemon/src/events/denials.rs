//! What is left to do once the kernel has refused something.

use std::sync::Arc;

use sinkwatch_api::record::{Kind, Record};
use sinkwatch_common::event::Event;
use sinkwatch_common::state::{Call, CallId, RuleId, Task};
use sinkwatch_engine::Verdict;
use sinkwatch_gate::refusals::Attempt;

use crate::calls::Calls;
use crate::context::Context;
use crate::state::State;

const MAX_DENIALS: usize = 64;

/// A rule that only might have applied has a reason that would mislead.
pub fn explain_undecidable(event: &Event, record: &mut Record) {
    const ARGUMENTS: &str =
        "sinkwatch cannot check so many arguments against this rule. Give fewer at a time, as xargs does.";
    const PATH: &str =
        "sinkwatch cannot tell the file's whole path, perhaps because it has over 4 KiB, so this rule could apply.";
    let is_for_want_of_room = [event.rule, event.monitored_rule].contains(&RuleId::LABELS_FULL);
    if record.details.undecidable && record.rule.is_some() && event.rule != RuleId::KILL_SWITCH && !is_for_want_of_room
    {
        let is_for_arguments = record.kind == Kind::Exec && record.details.truncated && !record.target.is_empty();
        record.reason = Some(if is_for_arguments { ARGUMENTS } else { PATH }.into());
    }
}

/// What a coding agent's own threads do is for one of its open calls.
pub fn attempts_of<'a>(calls: &'a Calls, event: &'a Event) -> impl Iterator<Item = Attempt> + 'a {
    let open = calls.live.open_calls_of(event.pid).filter(|_| event.call == CallId(0));
    calls.live.calls.get(&event.call).into_iter().chain(open).filter_map(|it| it.attempt)
}

/// For the conditions that read `refused_by`, when the call is made again.
pub fn note_liftable_refusal(State { cx, gate, calls, .. }: &mut State, event: &Event, record: &Record) {
    let refusing = record.rule.as_ref().filter(|_| record.verdict >= Verdict::Block);
    let Some(rule) = refusing.filter(|&rule| cx.rules.policy.liftable().contains(rule)) else { return };
    attempts_of(calls, event).for_each(|attempt| Arc::make_mut(&mut gate.refusals).add_rule(attempt, rule));
}

/// Tells calls of a denial that may have been theirs. The kernel names no call when a process serves several.
pub fn share_denial(cx: &Context, calls: &mut Calls, event: &Event, record: &Record) {
    // A coding agent's own threads fetch pages for its calls, and may relay their traffic.
    let is_for_a_call = record.inferred || record.details.rights.is_some();
    let is_shared = event.call == CallId(0) && is_for_a_call && record.verdict >= Verdict::Block;
    let Some(maps) = cx.kernel.as_ref().filter(|_| is_shared).map(|kernel| &kernel.maps) else { return };
    let task = maps.tasks.get(event.pid);
    let owner = task.and_then(|it| if it.is_sealed() { Some(maps.calls.get(it.call)?.owner) } else { Some(it.pid) });
    // Of a process that has ended, only the agent is known.
    let served = |call: Call| {
        call.agent == event.agent && owner.map_or(call.flags & Call::RELAYED != 0, |owner| owner == call.owner)
    };
    for call in calls.live.calls.values_mut().filter(|it| it.open && it.inferred_denials.len() < MAX_DENIALS) {
        if call.token.and_then(|token| maps.calls.get(token)).is_some_and(served) {
            call.inferred_denials.push(record.clone().into());
        }
    }
}

/// Does what the hook that refused an operation could not. That fails only if the process or its socket has gone.
pub fn finish_refusal(cx: &Context, event: &Event) {
    // The id may have been reused since the event.
    let task = cx.kernel.as_ref().and_then(|kernel| kernel.maps.tasks.get(event.tid));
    let Some(task) = task.filter(|task| task.agent == event.agent) else { return };
    if event.flags & Event::SEVERED != 0 {
        let _ = cx.root.reset(event.pid, event.other.cast_signed(), event.endpoint.into(), event.local_port);
    }
    if task.flags & Task::DOOMED != 0 && task.pid == event.pid {
        let _ = cx.root.kill(event.pid);
    }
}
