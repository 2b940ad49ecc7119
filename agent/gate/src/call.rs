//! A tool call as the gate knows it: what is asked for, its id, and its lines in the log.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use serde_json::{Map, Value};
use sinkwatch_api::latch::CallNames;
use sinkwatch_api::protocol::CallRequest;
use sinkwatch_api::record::{CallRecord, Kind, Record, SessionKey, call_name};
use sinkwatch_common::state::CallId;
use sinkwatch_engine::{Declared, Policy};
use sinkwatch_engine::{ToolRole, by_description};

use crate::Result;
use crate::sender::{Sender, name, tool_name};

/// What is asked for.
pub struct PendingCall {
    pub session: SessionKey,
    pub tool: String,
    pub args: Map<String, Value>,
    pub declared: Vec<Declared>,
    /// Where its command starts, if that is not where its sender is.
    pub folder: Option<PathBuf>,
    pub key: Option<String>,
    /// What the tool does, by the description that came with the call.
    pub described_as: Option<ToolRole>,
}

/// An approval is good for exactly this, under any key.
impl PartialEq for PendingCall {
    fn eq(&self, other: &Self) -> bool {
        let Self { session, tool, args, declared, folder, key: _, described_as: _ } = self;
        (session, tool, args, declared, folder)
            == (&other.session, &other.tool, &other.args, &other.declared, &other.folder)
    }
}

impl PendingCall {
    pub fn new(sender: &Sender, policy: &Policy, request: CallRequest, folder: Option<PathBuf>) -> Result<Self> {
        let CallRequest { session, tool, args, declared, key, description, .. } = request;
        key.as_ref().map(|key| name("a call's key", key)).transpose()?;
        tool_name(&tool)?;
        let declared =
            declared.into_iter().map(|it| Ok(Declared { source: sender.source(policy, &it.source)?, path: it.path }));
        Ok(Self {
            declared: declared.collect::<Result<_>>()?,
            session: sender.session(session)?,
            tool,
            args,
            folder,
            key,
            described_as: description.as_deref().and_then(by_description),
        })
    }
}

/// Ids need to be distinct, not secret: the kernel and the daemon check who uses one.
pub fn random() -> u64 {
    RandomState::new().hash_one(()).max(1)
}

/// Counts up from a random place in the high bits, so that calls that follow each other share pages of the store's
/// indexes. The low bits are random, so that a mistyped id is no other call's.
pub struct CallIds(u64);

impl Default for CallIds {
    fn default() -> Self {
        Self(random())
    }
}

impl CallIds {
    const RANDOM_BITS: u32 = 24;

    pub fn draw(&mut self) -> CallId {
        self.0 = self.0.wrapping_add(1);
        CallId((self.0 << Self::RANDOM_BITS | random() >> (u64::BITS - Self::RANDOM_BITS)).max(1))
    }
}

/// A record that says whose call it is about.
pub fn about(kind: Kind, op: &str, id: CallId, call: &CallRecord) -> Record {
    let mut line = Record::new(kind, op, call.tool.clone());
    (line.agent, line.session) = (Some(call.session.agent.clone()), Some(call.session.id.clone()));
    (line.call, line.tool) = (Some(call_name(id)), Some(call.tool.clone()));
    (line.details.owner, line.details.container) = (Some(call.session.uid), call.container.clone());
    line.set_labels(&call.labels);
    line
}

/// Longer arguments are judged whole, but left out of the log.
pub const MAX_LOGGED_ARGUMENTS: usize = 16 << 10;

pub fn names<'a>(id: &'a str, call: &'a CallRecord) -> CallNames<'a> {
    CallNames { id, agent: &call.session.agent, session: &call.session.id, tool: &call.tool }
}

/// Whether it has at most `limit` bytes as JSON. This stops at the limit.
pub(crate) fn fits(value: &impl serde::Serialize, limit: usize) -> bool {
    struct Room(usize);
    impl std::io::Write for Room {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.0 = self.0.checked_sub(bytes.len()).ok_or(std::io::ErrorKind::WriteZero)?;
            Ok(bytes.len())
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    serde_json::to_writer(Room(limit), value).is_ok()
}
