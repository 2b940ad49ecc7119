//! Labels the result of a command that may have run as another call.
//!
//! A process with the words of several calls is sealed to one, and what it gains goes there. The model chooses the words,
//! so it could otherwise read a secret in one call's name and be shown it in another's.

use anyhow::Result;
use sinkwatch_common::event::{Event, Op};
use sinkwatch_common::state::{Call, CallId};
use sinkwatch_engine::Labels;
use sinkwatch_gate::log::report;

use crate::state::State;

/// For every event from the probes.
pub fn note_exec(state: &mut State, event: &Event) {
    let call = state.calls.live.calls.get_mut(&event.call).filter(|_| event.op == Op::Exec as u32);
    let Some(call) = call.filter(|call| call.role == Call::HOSTED) else { return };
    if event.flags & Event::INFERRED == 0 {
        // It has started, so the user has said yes.
        if call.ambiguous_calls.take().is_some() && !call.asked.is_empty() {
            let (pid, agent) = (call.record.owner, call.agent);
            report("tell the kernel where a host may go", state.calls.publish_host(&mut state.cx, pid, agent));
        }
    } else if event.other == call.record.owner {
        let fellows = state.calls.live.calls.values_mut().filter(|call| call.open && call.record.owner == event.other);
        fellows.filter_map(|call| call.ambiguous_calls.as_mut()).for_each(|calls| _ = calls.insert(event.call));
    }
}

pub fn gained_by_ambiguous_calls(state: &mut State, id: CallId) -> Result<Labels> {
    let mut gained = Labels::new();
    for other in state.calls.live.calls.get(&id).and_then(|call| call.ambiguous_calls.clone()).unwrap_or_default() {
        gained.extend(state.calls.record_of(&state.cx, other)?.into_iter().flat_map(|call| call.gained));
    }
    Ok(gained)
}
