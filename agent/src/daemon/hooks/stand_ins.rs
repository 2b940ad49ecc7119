//! Labels the result of a command that may have run as another call.
//!
//! A process with the words of several calls is sealed to one, and what it gains goes there. The model chooses the words,
//! so it could otherwise read a secret in one call's name and be shown it in another's.

use anyhow::Result;
use sinkwatch_common::event::{Event, Op};
use sinkwatch_common::state::{Call, CallId};
use sinkwatch_engine::Labels;

use crate::daemon::{Daemon, report};

impl Daemon {
    /// For every event from the probes.
    pub(in crate::daemon) fn note_stand_in(&mut self, event: &Event) {
        let call = self.live.calls.get_mut(&event.call).filter(|_| event.op == Op::Exec as u32);
        let Some(call) = call.filter(|call| call.role == Call::HOSTED) else { return };
        if event.flags & Event::INFERRED == 0 {
            // It has started, so the user has said yes.
            if call.stand_ins.take().is_some() && !call.asked.is_empty() {
                let (pid, agent) = (call.record.owner, call.agent);
                report("tell the kernel where a host may go", self.publish_host(pid, agent));
            }
        } else if event.other == call.record.owner {
            let fellows = self.live.calls.values_mut().filter(|call| call.open && call.record.owner == event.other);
            fellows.filter_map(|call| call.stand_ins.as_mut()).for_each(|calls| _ = calls.insert(event.call));
        }
    }

    pub(super) fn gained_by_stand_ins(&mut self, id: CallId) -> Result<Labels> {
        let mut gained = Labels::new();
        for other in self.live.calls.get(&id).and_then(|call| call.stand_ins.clone()).unwrap_or_default() {
            gained.extend(self.call_record(other)?.into_iter().flat_map(|call| call.gained));
        }
        Ok(gained)
    }
}
