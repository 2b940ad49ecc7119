//! Routes a request to what serves it, and keeps each sender to what it may ask.

use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::{Value, json};
use sinkwatch_common::text::Name;

use super::Daemon;
use super::live::Watcher;
use super::sender::{Credentials, Sender};
use crate::protocol::{Code, Failure, Greeting, Request, VERSION};
use crate::store::parse_call_name;

const ANONYMOUS: &str = "default";
const BETWEEN_COMPLAINTS: Duration = Duration::from_secs(60);

/// What the daemon remembers about one connection.
pub struct Peer {
    /// The agent name from its `hello`.
    claimed: Option<String>,
    /// The last name and user that the policy was found to allow, and under which policy. Looking users up is slow.
    cleared: Option<(String, u32, u64)>,
    notices: Watcher,
}

impl Peer {
    pub fn new(notices: Watcher) -> Self {
        Self { claimed: None, cleared: None, notices }
    }
}

pub fn name(what: &str, text: &str) -> Result<Name, Failure> {
    Name::new(text)
        .ok_or_else(|| Code::Invalid.because(format!("{what} must be 1 to {} bytes, with no NUL", Name::MAX)))
}

pub fn answer(value: impl Serialize) -> Result<Value, Failure> {
    serde_json::to_value(value).map_err(|error| Code::Internal.because(error))
}

impl Daemon {
    /// Finds out who sent the request, and whether they may.
    pub(super) fn vet(&self, request: &Request, from: Credentials, peer: &mut Peer) -> Result<Sender, Failure> {
        if let Request::Hello { version, agent } = request {
            if *version != VERSION {
                return Err(Code::Version.because(format!("this daemon speaks version {VERSION}, not {version}")));
            }
            let agent = agent.as_deref().unwrap_or(ANONYMOUS);
            name("an agent's name", agent)?;
            peer.claimed = Some(agent.to_owned());
        }
        let claimed = peer.claimed.as_deref().ok_or_else(|| Code::Malformed.because("send `hello` first"))?;
        let sender = self.identify(from, claimed)?;
        match request {
            Request::Reload {}
            | Request::CloseFinding { .. }
            | Request::Switch(_)
            | Request::Enroll { .. }
            | Request::Labels { .. }
                if !sender.is_operator() =>
            {
                return Err(Code::Forbidden.because(match sender.enrolled {
                    Some(_) => "an enrolled process may not do this",
                    None => "only root or the daemon's own user may do this: use sudo",
                }));
            }
            Request::Observe(_) | Request::Call(_) | Request::Tools(_) | Request::Hook(_) | Request::Relay { .. }
                if sender.enrolled.is_none() =>
            {
                self.clear(&sender, peer)?
            }
            Request::Conversation(_) if sender.enrolled.is_none() => self.clear(&sender, peer)?,
            Request::Memory(request) if request.is_an_agents() && sender.enrolled.is_none() => {
                self.clear(&sender, peer)?
            }
            _ => {}
        }
        Ok(sender)
    }

    pub(super) fn serve(&mut self, request: Request, sender: &Sender, peer: &Peer) -> Result<Value, Failure> {
        match request {
            Request::Hello { .. } => answer(Greeting {
                version: VERSION,
                daemon: env!("CARGO_PKG_VERSION").into(),
                tier: self.tier(),
                agent: sender.agent.clone(),
                enrolled: sender.enrolled.is_some(),
                sealed: sender.sealed.is_some(),
            }),
            Request::Observe(request) => self.observe(sender, request).map(|()| json!({})),
            Request::Call(call) => {
                let _timer = self.metrics.decision_seconds.start_timer();
                let decision = self.open_call(sender, call, None)?;
                self.add_to_round(parse_call_name(&decision.call));
                answer(decision)
            }
            Request::Result { call, text } => Ok(json!({ "labels": self.observe_result(sender, &call, text)? })),
            Request::Inspect { call } => answer(self.inspect_call(sender, &call)?),
            Request::End { call } => answer(self.end_call(sender, &call)?),
            Request::Poll { call } => Ok(json!({ "pending": self.is_pending(sender, &call)? })),
            Request::Watch {} => {
                self.live.watch(sender.pid, peer.notices.clone());
                Ok(json!({}))
            }
            Request::Relay { session, name } => answer(self.open_relay(sender, session, name)?),
            Request::Context {} => Ok(json!({ "session": self.shared_session(sender)? })),
            Request::Conversation(request) => answer(self.serve_conversation(sender, request)?),
            Request::Claim(claim) => answer(self.claim_call(sender, &claim)?),
            Request::Hook(request) => self.serve_hook(sender, request),
            Request::Memory(request) => self.serve_memory(sender, request, peer.cleared.is_some()),
            Request::Tools(listing) => answer(self.compare_tools(sender, &listing)?),
            Request::Status {} => answer(self.status(sender)),
            Request::Log(_) => self.admit_log_query(sender).map(|()| Value::Null),
            Request::Launch { agent, uid } => answer(self.plan_launch(sender, &agent, uid)?),
            Request::Join { agent, uid, filter, survey } => {
                self.join_agent(sender, agent, uid, filter, *survey).map(|()| json!({}))
            }
            Request::Approvals {} => answer(self.held_calls(sender)?),
            Request::Approve { call, remember } => answer(self.approve(sender, &call, remember)?),
            Request::Destinations(request) => answer(self.serve_destinations(sender, request)?),
            Request::Deny { call, reason } => answer(self.deny(sender, &call, reason)?),
            Request::CloseFinding { finding, reason } => {
                self.close_finding(sender, finding, reason).map(|()| json!({}))
            }
            Request::Labels { action, path } => answer(self.serve_labels(sender, action, &path)?),
            // It is permitted. The server sees it through, as it takes several turns.
            Request::Reload {} => Ok(Value::Null),
            Request::Switch(order) => answer(self.throw_switch(&order, Some(sender.uid))?),
            Request::Enroll { agent, subject } => answer(self.enroll(agent, &subject)?),
        }
    }

    /// Counts it. If it is our own failure the operator must hear of it too, though not of every one.
    pub(super) fn note_refusal(&mut self, failure: &Failure) {
        self.metrics.count_request_error(failure.code);
        if failure.code == Code::Internal && self.complained.is_none_or(|last| last.elapsed() >= BETWEEN_COMPLAINTS) {
            self.complained = Some(Instant::now());
            tracing::error!("cannot serve a request: {failure}");
        }
    }

    /// An enrolled process was cleared for its name as it joined. Any other merely claims one.
    fn clear(&self, sender: &Sender, peer: &mut Peer) -> Result<(), Failure> {
        let claim = Some((sender.agent.clone(), sender.uid, self.rules.generation));
        if peer.cleared != claim {
            self.check_user(&sender.agent, sender.uid)?;
            peer.cleared = claim;
        }
        Ok(())
    }
}
