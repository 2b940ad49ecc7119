//! Hands an MCP call that a host's hook has had judged to the proxy that carries it out, so that it is judged once.
//!
//! A proxy gets a call only if its own host has an open one to that tool with exactly those arguments, and gets each call
//! once. In every other case it is told nothing, and has the call judged itself.

use std::collections::HashMap;

use anyhow::{Result, bail};
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use sinkwatch_api::latch::strictest;
use sinkwatch_api::protocol::hook::{Before, Claim, Claimed};
use sinkwatch_api::protocol::{Code, Decision, stripped};
use sinkwatch_api::record::{CallRecord, Kind, call_name, parse_call_name};
use sinkwatch_common::state::{Call, CallId};
use sinkwatch_engine::Verdict;
use sinkwatch_gate::call::{about, names};
use sinkwatch_gate::sender::Sender;

use super::Hooks;
use super::host::close_hosted;
use crate::ancestry::client_of;
use crate::state::State;

/// How every host begins the name of an MCP tool.
const PREFIX: &str = "mcp_";

/// A call that a hook is about to have judged.
pub struct Proposed {
    args: Value,
    was_held: bool,
}

impl Proposed {
    /// Behind a gateway, any tool may be a server's.
    pub fn of(before: &Before, sender: &Sender) -> Option<Self> {
        let proposed = || Self { args: before.args.clone().into(), was_held: before.approval.is_some() };
        (before.tool.starts_with(PREFIX) || sender.on_behalf.is_some()).then(proposed)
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
    format!("_{}", plain(tool)).ends_with(&format!("_{}", plain(name)))
}

/// Gives a call a second id. A program that the host started meanwhile is sealed to the first, which so stays in use.
fn continue_call(state: &mut State, first: CallId, record: &CallRecord) -> Result<CallId> {
    let id = state.calls.live.ids.draw();
    let mut line = about(Kind::Agent, "relay", id, record);
    (line.details.from, line.details.pid) = (Some(call_name(first)), Some(record.owner));
    state.cx.store.end_call(first, Some(line.time))?;
    state.cx.log.record([line]);
    Ok(id)
}

/// Whether a proxy has taken the call over. It then stays open for as long as the server may be working on it.
pub fn is_claimed(state: &State, id: CallId) -> bool {
    state.calls.live.calls.get(&id).is_some_and(|call| call.role & Call::HOSTED == 0)
}

impl Hooks {
    pub fn offer_to_proxies(&mut self, state: &State, proposed: Option<Proposed>, decision: &Decision) {
        let id = parse_call_name(&decision.call).filter(|_| decision.proceed);
        let Some((Proposed { mut args, was_held }, id)) = proposed.zip(id) else { return };
        let unclaimed = &mut self.unclaimed.0;
        unclaimed.retain(|id, _| state.calls.live.calls.get(id).is_some_and(|call| call.open));
        if decision.stripped.iter().all(|path| stripped::remove(&mut args, path).is_some()) {
            let approved = was_held && decision.verdict != Verdict::Approve;
            unclaimed.extend(args.as_object().map(|args| (id, Unclaimed { digest: digest(args), approved })));
        }
    }

    fn find_unclaimed(&self, state: &State, sender: &Sender, claim: &Claim) -> Option<CallId> {
        let (host, digest) = (client_of(&state.cx, sender)?.pid, digest(&claim.args));
        let alike = self.unclaimed.0.iter().filter(|(_, it)| it.digest == digest);
        let alike = alike.filter(|(_, it)| it.approved || !claim.needs_approval);
        let mut calls: Vec<_> = alike.filter_map(|(&id, _)| Some((id, state.calls.live.calls.get(&id)?))).collect();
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
        (is_certain && !state.cx.rules.policy.singles_out(&claim.tool, &newest.record.tool)).then_some(*id)
    }

    /// None if the proxy must have the call judged.
    pub fn claim_call(&mut self, state: &mut State, sender: &Sender, claim: &Claim) -> Result<Option<Claimed>> {
        // A server is sealed, and is no proxy.
        let Some(id) = sender.sealed.is_none().then(|| self.find_unclaimed(state, sender, claim)).flatten() else {
            return Ok(None);
        };
        let entry = state.calls.sync(&state.cx, id);
        let Some(call) = state.calls.live.calls.get(&id) else { return Ok(None) };
        let (mut record, known_as, secrets) = (call.record.clone(), call.known_as, call.secrets.clone());
        let (grants, attempt) = (call.grants.clone(), call.attempt);
        let provenance = entry.map_or(call.provenance, |entry| entry.provenance);

        let (name, proxied) = (call_name(id), CallRecord { tool: claim.tool.clone(), ..record.clone() });
        let latch = strictest(&state.cx.latches, |it| {
            [&record, &proxied].iter().any(|call| it.selects_call(&names(&name, call)))
        });
        if let Some((rule, reason)) = record.killed.clone().or(latch.map(|latch| latch.cause())) {
            bail!(Code::Forbidden.because(format!("call {name} was stopped by the rule `{rule}`: {reason}")));
        }

        // The kernel cannot give a call another owner. So the host's entry goes, and the proxy gets one with the same
        // labels and lifts. Since the call is marked closed first, this is not stored as its end.
        let approved = self.unclaimed.0.remove(&id).is_some_and(|it| it.approved);
        state.calls.live.calls.entry(id).and_modify(|call| call.open = false);
        close_hosted(state, id, false)?;
        state.forget_finished_calls();
        record.owner = sender.pid;
        let id = if state.calls.live.calls.contains_key(&id) { continue_call(state, id, &record)? } else { id };
        state.cx.store.save_call(id, &record)?;
        let session = record.session.id.clone();
        state.calls.enter(&mut state.cx, &mut state.gate, sender, (id, record, known_as), (provenance, grants), 0)?;
        state.calls.live.calls.entry(id).and_modify(|call| (call.secrets, call.attempt) = (secrets, attempt));
        Ok(Some(Claimed { call: call_name(id), session, approved }))
    }
}
