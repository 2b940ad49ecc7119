//! Hands an MCP call that a host's hook has had judged to the proxy that carries it out, so that it is judged once.
//!
//! A proxy gets a call only if its own host has an open one to that tool with exactly those arguments, and gets each call
//! once. In every other case it is told nothing, and has the call judged itself.

use std::collections::HashMap;

use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use sinkwatch_common::state::{Call, CallId};
use sinkwatch_engine::Verdict;

use crate::daemon::Daemon;
use crate::daemon::calls::names;
use crate::daemon::gating::about;
use crate::daemon::sender::Sender;
use crate::protocol::hook::{Before, Claim, Claimed};
use crate::protocol::{Code, Decision, Failure, stripped};
use crate::store::{CallRecord, Kind, call_name, parse_call_name};
use crate::switch::strictest;

/// How every host begins the name of an MCP tool.
const PREFIX: &str = "mcp_";

/// A call that a hook is about to have judged.
pub struct Proposed {
    args: Value,
    was_held: bool,
}

impl Proposed {
    pub fn of(before: &Before) -> Option<Self> {
        let proposed = || Self { args: before.args.clone().into(), was_held: before.approval.is_some() };
        before.tool.starts_with(PREFIX).then(proposed)
    }
}

struct Unclaimed {
    /// Of its arguments, less those that were stripped.
    digest: [u8; 32],
    /// It was held, and a person approved it.
    approved: bool,
}

/// The MCP calls that hooks have let go ahead. After a restart there are none, so those are judged again.
#[derive(Default)]
pub struct UnclaimedCalls(HashMap<CallId, Unclaimed>);

fn digest(args: &Map<String, Value>) -> [u8; 32] {
    Sha256::digest(serde_json::to_vec(args).unwrap_or_default()).into()
}

/// Whether `tool` is a host's name for a server's tool `name`. Each host replaces other characters with `_`.
fn is_named(tool: &str, name: &str) -> bool {
    let plain = |text: &str| text.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    plain(tool).ends_with(&format!("_{}", plain(name)))
}

impl Daemon {
    pub(super) fn offer_to_proxies(&mut self, proposed: Option<Proposed>, decision: &Decision) {
        let id = parse_call_name(&decision.call).filter(|_| decision.proceed);
        let Some((Proposed { mut args, was_held }, id)) = proposed.zip(id) else { return };
        let unclaimed = &mut self.unclaimed_calls.0;
        unclaimed.retain(|id, _| self.live.calls.get(id).is_some_and(|call| call.open));
        if decision.stripped.iter().all(|path| stripped::remove(&mut args, path).is_some()) {
            let approved = was_held && decision.verdict != Verdict::Approve;
            unclaimed.extend(args.as_object().map(|args| (id, Unclaimed { digest: digest(args), approved })));
        }
    }

    fn find_unclaimed(&self, sender: &Sender, claim: &Claim) -> Option<CallId> {
        let (host, digest) = (self.client_of(sender)?.pid, digest(&claim.args));
        let alike = self.unclaimed_calls.0.iter().filter(|(_, it)| it.digest == digest);
        let alike = alike.filter(|(_, it)| it.approved || !claim.needs_approval);
        let mut calls: Vec<_> = alike.filter_map(|(&id, _)| Some((id, self.live.calls.get(&id)?))).collect();
        calls.retain(|(_, call)| {
            let CallRecord { session, tool, owner, .. } = &call.record;
            let is_hosts = (*owner, &session.agent, session.uid) == (host, &sender.agent, sender.uid);
            call.open && is_hosts && (*tool == claim.tool || is_named(tool, &claim.name))
        });
        if calls.iter().any(|(_, call)| call.record.tool == claim.tool) {
            calls.retain(|(_, call)| call.record.tool == claim.tool);
        }
        // An earlier one may be left from a time when the user said no.
        let (id, newest) = calls.iter().max_by_key(|(_, call)| call.since)?;
        // Two servers can each have a tool of this name, and then it is not known which one the sender serves.
        let is_certain = calls.iter().all(|(_, call)| call.record.tool == newest.record.tool);
        (is_certain && !self.rules.policy.singles_out(&claim.tool, &newest.record.tool)).then_some(*id)
    }

    /// None if the proxy must have the call judged.
    pub(in crate::daemon) fn claim_call(&mut self, sender: &Sender, claim: &Claim) -> Result<Option<Claimed>, Failure> {
        // A server is sealed, and is no proxy.
        let Some(id) = sender.sealed.is_none().then(|| self.find_unclaimed(sender, claim)).flatten() else {
            return Ok(None);
        };
        let entry = self.sync_call(id);
        let Some(call) = self.live.calls.get(&id) else { return Ok(None) };
        let (mut record, known_as, secrets) = (call.record.clone(), call.known_as, call.secrets.clone());
        let (grants, attempt) = (call.grants.clone(), call.attempt);
        let provenance = entry.map_or(call.provenance, |entry| entry.provenance);

        let (name, proxied) = (call_name(id), CallRecord { tool: claim.tool.clone(), ..record.clone() });
        let latch =
            strictest(&self.latches, |it| [&record, &proxied].iter().any(|call| it.selects_call(&names(&name, call))));
        if let Some((rule, reason)) = record.killed.clone().or(latch.map(|latch| latch.cause())) {
            return Err(Code::Forbidden.because(format!("call {name} was stopped by the rule `{rule}`: {reason}")));
        }

        // The kernel cannot give a call another owner. So the host's entry goes, and the proxy gets one with the same
        // labels and lifts. Since the call is marked closed first, this is not stored as its end.
        let approved = self.unclaimed_calls.0.remove(&id).is_some_and(|it| it.approved);
        self.live.calls.entry(id).and_modify(|call| call.open = false);
        self.close_hosted(id, false)?;
        record.owner = sender.pid;
        let id = if self.live.calls.contains_key(&id) { self.continue_call(id, &record)? } else { id };
        self.store.save_call(id, &record)?;
        let session = record.session.id.clone();
        self.enter(sender, id, record, known_as, (provenance, grants), 0)?;
        self.live.calls.entry(id).and_modify(|call| (call.secrets, call.attempt) = (secrets, attempt));
        Ok(Some(Claimed { call: call_name(id), session, approved }))
    }

    /// Gives a call a second id. A program that the host started meanwhile is sealed to the first, which so stays in use.
    fn continue_call(&mut self, first: CallId, record: &CallRecord) -> Result<CallId, Failure> {
        let id = self.live.ids.next();
        let mut line = about(Kind::Agent, "relay", id, record);
        (line.details.from, line.details.pid) = (Some(call_name(first)), Some(record.owner));
        self.store.end_call(first, Some(line.time))?;
        self.record(&[line]);
        Ok(id)
    }

    /// Whether a proxy has taken the call over. It then stays open for as long as the server may be working on it.
    pub(super) fn is_claimed(&self, id: CallId) -> bool {
        self.live.calls.get(&id).is_some_and(|call| call.role & Call::HOSTED == 0)
    }
}
