//! Who sent a request, and what follows from that for its sessions and sources.

use sinkwatch_api::protocol::gateway::OnBehalf;
use sinkwatch_api::protocol::{Code, Failure};
use sinkwatch_api::record::{CallRecord, Container, SessionKey};
use sinkwatch_common::state::{AgentId, CallId, Token};
use sinkwatch_common::text::Name;
use sinkwatch_engine::{Label, Labelling, Labels, Policy, lift};

use crate::Result;

pub struct Sender {
    pub pid: u32,
    pub uid: u32,
    /// The name it is enrolled under, or else the one it claimed.
    pub agent: String,
    pub enrolled: Option<AgentId>,
    pub container: Option<Box<Container>>,
    /// Set if a tool call started it.
    pub sealed: Option<Seal>,
    /// It is root or the daemon's own user, and not enrolled.
    pub is_operator: bool,
    /// Set if it is a gateway. `agent`, `uid` and `enrolled` are then those of its client.
    pub on_behalf: Option<OnBehalf>,
}

pub struct Seal {
    pub token: Token,
    /// With the labels that the process has. None if the call has ended.
    pub call: Option<(CallId, Labels)>,
}

pub fn name(what: &str, text: &str) -> Result<Name> {
    Name::new(text)
        .ok_or_else(|| Code::Invalid.because(format!("{what} must be 1 to {} bytes, with no NUL", Name::MAX)))
}

pub fn tool_name(tool: &str) -> Result<Name> {
    if tool.contains(lift::SEPARATOR) {
        return Err(Code::Invalid.because("a tool's name may not hold the control character U+001F"));
    }
    name("a tool's name", tool)
}

impl Sender {
    pub fn sees_all(&self) -> bool {
        self.on_behalf.is_some_and(|it| it.sees_all)
    }

    pub fn gave_key(&self, call: &CallRecord, key: &str) -> bool {
        call.key.as_deref() == Some(key) && self.check_owner(call).is_ok()
    }

    pub(crate) fn call_has_ended(&self) -> Failure {
        Code::Forbidden.because(format!(
            "process {} belongs to a tool call that has ended, so it can ask for nothing more; start it from a running call",
            self.pid
        ))
    }

    /// The call that it is sealed to.
    pub fn enclosing(&self) -> Result<Option<&(CallId, Labels)>> {
        self.sealed.as_ref().map(|seal| seal.call.as_ref().ok_or_else(|| self.call_has_ended())).transpose()
    }

    pub fn session(&self, id: String) -> Result<SessionKey> {
        name("a session id", &id)?;
        let sealed_to = self.enclosing()?.map(|(call, _)| call.0);
        Ok(SessionKey { agent: self.agent.clone(), uid: self.uid, sealed_to, id })
    }

    /// The id of a process that has ended may be another's by now, so the rest must fit too.
    pub fn check_owner(&self, call: &CallRecord) -> Result<()> {
        if call.owner != self.pid || self.session(call.session.id.clone())? != call.session {
            return Err(
                Code::Forbidden.because("that call belongs to another process; only the one that opened it may ask")
            );
        }
        Ok(())
    }

    pub fn source(&self, policy: &Policy, source: &str) -> Result<Label> {
        let label = policy.source(source).map_err(|unknown| Code::Invalid.because(unknown))?;
        if self.sealed.is_some() && label == Label::user() {
            return Err(
                Code::Forbidden.because("a process that was started by a tool call may not declare `user` text")
            );
        }
        Ok(label)
    }

    /// How the results of `tool` are labelled, if it may say so.
    pub fn returns(&self, policy: &Policy, tool: &str) -> Result<Labelling> {
        tool_name(tool)?;
        let labelling = policy.returns(tool);
        labelling.all().iter().try_for_each(|label| self.source(policy, label.as_str()).map(drop))?;
        Ok(labelling)
    }
}
