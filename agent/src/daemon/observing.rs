//! Adds text to a session: what its agent says that the model was shown, and the results of its calls.

use serde_json::{Map, Value};
use sinkwatch_common::state::CallId;
use sinkwatch_engine::destinations::Circumstances;
use sinkwatch_engine::mask::Secrets;
use sinkwatch_engine::{Entry, Labelling, Labels, Observed, ToolCall, gate};

use super::Daemon;
use super::gating::tool_name;
use super::live::random;
use super::sender::Sender;
use super::sessions::{Wait, moment, now};
use crate::protocol::{Code, Failure, ObserveRequest, Request};
use crate::store::{SessionKey, call_name, parse_call_name};

impl Daemon {
    /// The indexing that a request must wait for.
    pub(super) fn prepare_session(&mut self, request: &Request, sender: &Sender) -> Result<Option<Wait>, Failure> {
        let (session, bytes) = match request {
            Request::Call(call) => (&call.session, 0),
            Request::Observe(ObserveRequest { session, text, .. }) => (session, text.len()),
            Request::Result { call, text } => match parse_call_name(call).and_then(|id| self.live.calls.get(&id)) {
                Some(call) => (&call.record.session.id, text.len()),
                None => return Ok(None),
            },
            _ => return Ok(None),
        };
        let session = self.session_of(sender, session.clone())?;
        Ok(self.sessions.prepare(&self.store, &session, bytes)?)
    }

    pub(super) fn observe(&mut self, sender: &Sender, request: ObserveRequest) -> Result<(), Failure> {
        let ObserveRequest { session, text, source, tool, args, once, written } = request;
        let session = self.session_of(sender, session)?;
        let labelling = match (&source, &tool) {
            (Some(source), None) if args.is_none() => Labels::from([self.source(sender, source)?]).into(),
            (None, Some(tool)) => self.returns(sender, tool)?,
            _ => return Err(Code::Malformed.because("give either `source`, or `tool` and perhaps its `args`")),
        };
        let known = once && self.sessions.has(&self.store, &session, &text, labelling.all())?;
        let recall = |tool: String| self.recall_call(&session, &tool, &args.unwrap_or_default(), known);
        let call = tool.map(recall).transpose()?;
        let time = written.map_or_else(now, |written| moment(written).min(now()));
        if known { Ok(()) } else { self.add_text(&session, Observed { text, labelling, time, call }) }
    }

    /// How the results of `tool` are labelled, if the sender may say so.
    pub(super) fn returns(&self, sender: &Sender, tool: &str) -> Result<Labelling, Failure> {
        tool_name(tool)?;
        let labelling = self.rules.policy.returns(tool);
        labelling.all().iter().try_for_each(|label| self.source(sender, label.as_str()).map(drop))?;
        Ok(labelling)
    }

    /// Notes the arguments of a call that was made before this session was known, so that its result cannot vouch for
    /// them. It has run, so no rule applies. Returns an id for it.
    ///
    /// A result that is `known` may be that of another call, as `ok` is of many.
    fn recall_call(
        &mut self,
        session: &SessionKey,
        tool: &str,
        args: &Map<String, Value>,
        known: bool,
    ) -> Result<String, Failure> {
        let (id, agent, inherited) = (call_name(CallId(random())), &session.agent, &Labels::new());
        let (circumstances, now) = (Circumstances::NONE, now());
        let call =
            ToolCall { id: &id, agent, session: &session.id, tool, args, declared: &[], inherited, circumstances, now };
        let judged = gate(&self.rules.policy, self.sessions.ledger(&self.store, session)?, &self.totals, &call);
        if known && !judged.issued.outlasts_its_result() {
            return Ok(id);
        }
        let masked = Secrets::of_call(args, &[], &judged.evidence).masked(&judged.issued);
        self.store.defer(|| self.store.save_entry(session, &Entry::Issued(masked)))?;
        self.sessions.note_stored(session, Entry::Issued(judged.issued));
        Ok(id)
    }
}
