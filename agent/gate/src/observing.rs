//! Adds text to a session: what its agent says that the model was shown, and the results of its calls.

use jiff::Timestamp;
use serde_json::{Map, Value};
use sinkwatch_api::outcomes::{moment, now};
use sinkwatch_api::protocol::{Code, ObserveRequest};
use sinkwatch_api::record::{Kind, Record, SessionKey, call_name, parse_call_name};
use sinkwatch_common::state::CallId;
use sinkwatch_engine::destinations::Circumstances;
use sinkwatch_engine::mask::Secrets;

use sinkwatch_engine::{Entry, Label, Labels, Observed, Policy, ToolCall, gate};

use crate::Result;
use crate::call::random;
use crate::gate::Gate;
use crate::long_entry::Searched;
use crate::sender::Sender;
use crate::sessions::MUCH_BYTES;

impl Gate {
    /// The text to add for a request. None if it is to be added only once, and is there already.
    pub fn read_observation(
        &mut self,
        policy: &Policy,
        sender: &Sender,
        request: ObserveRequest,
    ) -> Result<Option<(SessionKey, Observed)>> {
        let ObserveRequest { session, text, source, tool, args, once, written, lost } = request;
        let session = sender.session(session)?;
        let labelling = match (&source, &tool) {
            (Some(source), None) if args.is_none() => Labels::from([sender.source(policy, source)?]).into(),
            (None, Some(tool)) => sender.returns(policy, tool)?,
            _ => return Err(Code::Malformed.because("give either `source`, or `tool` and perhaps its `args`")),
        };
        if lost {
            self.lost_text.note(&session, labelling.all());
            return self.store_lost_text().map(|()| None);
        }
        let known = once && self.sessions.has(&session, &text, labelling.all())?;
        let call = tool.map(|tool| self.recall_call(policy, &session, &tool, &args.unwrap_or_default(), known));
        let call = call.transpose().inspect_err(|_| self.lost_text.note(&session, labelling.all()))?;
        let time = written.map_or_else(now, |written| moment(written).min(now()));
        Ok((!known).then_some((session, Observed { text, labelling, time, call })))
    }

    /// If the store does not take the text, its session is marked with its sources instead.
    pub fn add_text(&mut self, policy: &Policy, session: &SessionKey, observed: Observed) -> Result<()> {
        let sources = observed.labelling.all();
        observed.call.as_deref().and_then(parse_call_name).into_iter().for_each(|id| self.lost_text.arrived(id));
        self.store_text(policy, session, observed).inspect_err(|_| self.lost_text.note(session, sources.clone()))?;
        if self.log.store.has_deferred() {
            self.lost_text.note_uncommitted(session, sources);
        }
        Ok(())
    }

    /// What is put into memory can act long after, so the log shows when it was written.
    fn store_text(&mut self, policy: &Policy, session: &SessionKey, observed: Observed) -> Result<()> {
        if observed.text.len() < MUCH_BYTES {
            self.note_text(policy, session, &observed, &Searched::for_secrets(&observed))?;
        }
        let labels = observed.labelling.all();
        let mut line = Record::new(Kind::Memory, "observe", format!("{} bytes", observed.text.len()));
        (line.agent, line.session) = (Some(session.agent.clone()), Some(session.id.clone()));
        (line.call, line.details.written) =
            (observed.call.clone(), Timestamp::UNIX_EPOCH.checked_add(observed.time).ok());
        line.details.owner = Some(session.uid);
        line.set_labels(&labels);
        line.details.entry = Some(self.sessions.add(session, Entry::Observed(observed))?);
        self.log.record(labels.contains(&Label::memory()).then_some(line));
        Ok(())
    }

    /// Notes the arguments of a call that was made before this session was known, so that its result cannot vouch for
    /// them. It has run, so no rule applies. Returns an id for it.
    ///
    /// A result that is `known` may be that of another call, as `ok` is of many.
    fn recall_call(
        &mut self,
        policy: &Policy,
        session: &SessionKey,
        tool: &str,
        args: &Map<String, Value>,
        known: bool,
    ) -> Result<String> {
        let (id, agent, inherited) = (call_name(CallId(random())), &session.agent, &Labels::new());
        let (circumstances, now) = (Circumstances::NONE, now());
        let call =
            ToolCall { id: &id, agent, session: &session.id, tool, args, declared: &[], inherited, circumstances, now };
        let judged = gate(policy, self.sessions.ledger(session)?, &self.charges.totals, &call);
        if known && !judged.issued.outlasts_its_result() {
            return Ok(id);
        }
        let masked = Secrets::of_call(args, &[], &judged.evidence).masked(&judged.issued);
        self.sessions.save(session, &Entry::Issued(masked).into())?;
        self.sessions.note_stored(session, Entry::Issued(judged.issued).into());
        Ok(id)
    }
}
