//! Serves a process that hands its calls to a long-lived child, as the MCP proxy does.

use sinkwatch_common::labels::Provenance;
use sinkwatch_common::state::{Call, CallId, Token};
use sinkwatch_engine::Labels;

use super::Daemon;
use super::gating::{about, tool_name};
use super::live::random;
use super::sender::Sender;
use crate::kernel::process::Stat;
use crate::protocol::{Code, Failure, Relay};
use crate::store::{CallRecord, Kind, SessionKey, call_name};

impl Daemon {
    pub(super) fn open_relay(&mut self, sender: &Sender, session: String, name: String) -> Result<Relay, Failure> {
        let session = self.session_of(sender, session)?;
        let (id, token) = self.open_standing(sender, sender.pid, session, name, Call::RELAYED)?;
        Ok(Relay { call: call_name(id), token: token.map(|token| token.0) })
    }

    /// Opens a call that no model asked for, so there is nothing to judge. A latch reaches it as it does any other.
    pub(super) fn open_standing(
        &mut self,
        sender: &Sender,
        owner: u32,
        session: SessionKey,
        tool: String,
        role: u64,
    ) -> Result<(CallId, Option<Token>), Failure> {
        let (id, known_as) = (CallId(random()), tool_name(&tool)?);
        self.live.check_room(sender.uid)?;
        let record = CallRecord { session, tool, owner, labels: Labels::new(), gained: Labels::new(), killed: None };
        let mut line = about(Kind::Agent, "stand", id, &record);
        (line.details.pid, line.details.uid) = (Some(owner), Some(sender.uid));
        if role == Call::HOSTED {
            line.details.hook_programs = self.list_hook_programs(sender, owner);
        }
        self.store.save_call(id, &record)?;
        self.record(&[line]);
        Ok((id, self.enter(sender, id, record, known_as, (Provenance::default(), Vec::new()), Call::STANDING | role)?))
    }

    /// The session that the proxies of one client share.
    pub(super) fn shared_session(&self, sender: &Sender) -> Result<String, Failure> {
        let gone = || Code::NotFound.because("the program that started this one has ended");
        let client = self.client_of(sender).ok_or_else(gone)?.pid;
        // With its start, since the id will be another's one day. That counts from boot, and so does not tell boots apart.
        let boot = std::fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default();
        let own = || Some(format!("mcp-{boot:.8}-{client}-{}", Stat::of(client)?.started));
        self.hook_session(sender, client).or_else(own).ok_or_else(gone)
    }
}
