//! A call counts once if its tool runs and not at all if it does not, whatever becomes of the messages about it.

use anyhow::{Result, bail};
use sinkwatch_api::protocol::{CallRequest, Code, Decision};
use sinkwatch_api::record::Kind;
use sinkwatch_common::state::CallId;
use sinkwatch_gate::Gate;
use sinkwatch_gate::call::about;
use sinkwatch_gate::sender::Sender;

use super::Calls;
use crate::context::Context;

/// An answer without which a tool does not run.
#[derive(Clone, Copy)]
pub enum Delivery {
    Decision(CallId),
    Confirmation(CallId),
}

impl Calls {
    fn find(&self, gate: &Gate, sender: &Sender, key: &str) -> Option<CallId> {
        let open = self.live.open_calls_of(sender.pid).find(|call| call.record.key.as_deref() == Some(key));
        open.map(|call| call.id).or_else(|| gate.charges.find(sender, key)).or_else(|| gate.lost_text.find(sender, key))
    }

    /// The decision that a call has had already, if it is being sent again. An earlier daemon's is not known, so that
    /// call is withdrawn, to be judged anew.
    pub fn decided(
        &mut self,
        cx: &mut Context,
        gate: &mut Gate,
        sender: &Sender,
        request: &CallRequest,
    ) -> Result<Option<Decision>> {
        let Some(id) = request.key.as_ref().and_then(|key| self.find(gate, sender, key)) else { return Ok(None) };
        let Some(call) = self.live.calls.get_mut(&id).filter(|call| call.open && call.decision.is_some()) else {
            return self.withdraw(cx, gate, id, "its owner did not get the decision, and asked again").map(|()| None);
        };
        if (&call.record.tool, &call.record.session.id) != (&request.tool, &request.session) {
            bail!(Code::Invalid.because("another open call has that `key`; give each call a key of its own"));
        }
        call.was_resent = true;
        Ok(call.decision.clone())
    }

    pub fn confirm(&mut self, cx: &Context, gate: &mut Gate, sender: &Sender, call: &str) -> Result<CallId> {
        let (id, record) = self.own_call(cx, sender, call)?;
        if record.key.is_none() {
            bail!(Code::NotFound.because("the call was withdrawn, or has no `key`; do not run its tool"));
        }
        // An earlier daemon may have answered one already.
        let is_first = gate.charges.confirm(id)?;
        self.live.change(id, |call| call.was_confirmed_again |= !is_first);
        Ok(id)
    }

    /// It is no error if the call never arrived.
    pub fn cancel(
        &mut self,
        cx: &mut Context,
        gate: &mut Gate,
        sender: &Sender,
        key: &str,
        call: Option<&str>,
    ) -> Result<()> {
        let named = call.map(|call| self.own_call(cx, sender, call)).transpose()?;
        let named = named.filter(|(_, record)| record.key.as_deref() == Some(key)).map(|(id, _)| id);
        let id = named.or_else(|| self.find(gate, sender, key));
        id.map_or(Ok(()), |id| self.withdraw(cx, gate, id, "its owner gave up before the tool ran"))
    }

    /// The call stays if its owner has asked again, since that answer may have arrived.
    pub fn undelivered(&mut self, cx: &mut Context, gate: &mut Gate, delivery: Delivery) -> Result<()> {
        let (Delivery::Decision(id) | Delivery::Confirmation(id)) = delivery;
        gate.approvals.withdraw(id);
        let is_only_answer = match delivery {
            Delivery::Decision(_) => self.live.get(id).is_some_and(|call| !call.was_resent),
            Delivery::Confirmation(_) => self.live.get(id).is_some_and(|call| !call.was_confirmed_again),
        };
        if is_only_answer {
            self.withdraw(cx, gate, id, "its owner had hung up before the answer")?;
        }
        Ok(())
    }

    pub fn withdraw_unconfirmed(&mut self, cx: &mut Context, gate: &mut Gate) -> Result<()> {
        gate.charges.overdue().into_iter().try_for_each(|id| self.withdraw(cx, gate, id, "it was never confirmed"))
    }

    /// Closes and refunds a call whose tool has not run. It loses its key, so that it cannot be confirmed after all.
    pub fn withdraw(&mut self, cx: &mut Context, gate: &mut Gate, id: CallId, why: &str) -> Result<()> {
        let Some(mut record) = self.record_of(cx, id)? else { return Ok(gate.charges.refund(id)?) };
        record.key = None;
        cx.store.save_call(id, &record)?;
        self.live.change(id, |call| call.record.key = None);
        gate.charges.refund(id)?;
        gate.lost_text.arrived(id);
        let mut line = about(Kind::Agent, "withdraw", id, &record);
        line.reason = Some(format!("The tool did not run: {why}."));
        cx.log.record([line]);
        self.close(cx, id)
    }
}
