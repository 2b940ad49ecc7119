//! Tells calls of the denials that may have been theirs. The kernel names no call when a process serves several.

use sinkwatch_common::event::Event;
use sinkwatch_common::state::{Call, CallId};
use sinkwatch_engine::Verdict;

use super::Daemon;
use crate::store::Record;

const MAX_DENIALS: usize = 64;

impl Daemon {
    pub(super) fn share_denial(&mut self, event: &Event, record: &Record) {
        // A coding agent's own threads fetch pages for its calls, and may relay their traffic.
        let is_for_a_call = record.inferred || record.details.rights.is_some();
        let is_shared = event.call == CallId(0) && is_for_a_call && record.verdict >= Verdict::Block;
        let Some(maps) = self.kernel.as_ref().filter(|_| is_shared).map(|kernel| &kernel.maps) else { return };
        let task = maps.tasks.get(event.pid);
        let owner =
            task.and_then(|it| if it.is_sealed() { Some(maps.calls.get(it.call)?.owner) } else { Some(it.pid) });
        // Of a process that has ended, only the agent is known.
        let served = |call: Call| {
            call.agent == event.agent && owner.map_or(call.flags & Call::RELAYED != 0, |owner| owner == call.owner)
        };
        for call in self.live.calls.values_mut().filter(|it| it.open && it.inferred_denials.len() < MAX_DENIALS) {
            if call.token.and_then(|token| maps.calls.get(token)).is_some_and(served) {
                call.inferred_denials.push(record.clone().into());
            }
        }
    }
}
