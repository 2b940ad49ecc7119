//! Tells the kernel where each session and each call may go.

use std::collections::HashSet;

use anyhow::Result;
use sha2::{Digest, Sha256};
use sinkwatch_api::record::SessionKey;
use sinkwatch_common::grants::{Rights, Scope};
use sinkwatch_common::labels::LabelSet;
use sinkwatch_common::state::{AgentId, Call, CallId};
use sinkwatch_engine::Labels;
use sinkwatch_engine::destinations::{Basis, Circumstances, Grant, Setting, distrusted, is_wary, session_grants};
use sinkwatch_gate::Gate;
use sinkwatch_gate::answers::circumstances;
use sinkwatch_gate::log::report;

use super::Calls;
use super::live::LiveCall;
use crate::context::Context;

#[derive(PartialEq)]
pub struct Inputs {
    generation: u64,
    mentions: u64,
    habits: usize,
    is_wary: bool,
    circumstances: Circumstances,
}

/// Two agents of one name can share a session, and work in different projects.
fn scope_of(session: &SessionKey, agent: AgentId) -> Scope {
    let digest =
        Sha256::new().chain_update(agent.0.to_le_bytes()).chain_update(serde_json::to_vec(session).unwrap_or_default());
    Scope(bytemuck::pod_read_unaligned::<u64>(&digest.finalize()[..8]) | 1 << 63)
}

fn set_grants(cx: &mut Context, scope: Scope, agent: AgentId, grants: &[Grant]) -> Result<()> {
    let Some(kernel) = &mut cx.kernel else { return Ok(()) };
    let own = cx.agents.get(&agent).map_or(&[][..], |agent| &agent.project.hosts);
    kernel.grants.set(scope, grants, own.iter().chain(&cx.rules.hosts))
}

/// Takes back a session's leave to go anywhere, if `labels` are a stranger's.
pub fn close_session(cx: &mut Context, session: &SessionKey, labels: &Labels) {
    let is_strangers = labels.iter().any(|label| !["user", "model"].contains(&label.as_str()));
    let Some(kernel) = cx.kernel.as_mut().filter(|_| is_strangers && cx.rules.policy.decides_on_destinations()) else {
        return;
    };
    let agents = cx.agents.iter().filter(|(_, agent)| agent.name == session.agent);
    agents.for_each(|(&agent, _)| kernel.grants.close(scope_of(session, agent)));
}

impl Calls {
    /// The ring must have been drained: what the agent has reached by itself must be known before a stranger's naming it
    /// counts against it.
    fn publish_session(
        &mut self,
        cx: &mut Context,
        gate: &mut Gate,
        session: &SessionKey,
        agent: AgentId,
        unseen: bool,
    ) -> Result<Scope> {
        let scope = scope_of(session, agent);
        let known = self.published.get(&scope);
        let unseen = unseen || known.is_some_and(|known| known.circumstances.unseen);
        let circumstances =
            circumstances(cx.project(Some(agent)), &gate.answers.within(session, cx.project(Some(agent)))?, unseen);
        let ledger = gate.sessions.ledger(session)?;
        let (mentions, is_wary) = (ledger.destinations_version(), is_wary(ledger, &circumstances));

        let habits = cx.project(Some(agent)).map(|project| project.habits.clone()).unwrap_or_default();
        let inputs = Inputs { generation: cx.rules.generation, mentions, habits: habits.len(), is_wary, circumstances };
        if self.published.get(&scope) != Some(&inputs) {
            let policy = &cx.rules.policy;
            let mut grants =
                [session_grants(policy, ledger, &inputs.circumstances), distrusted(policy, ledger)].concat();
            grants.extend(habits.into_iter().map(|place| Grant { place: Some(place), rights: Rights::HABITUAL }));
            self.published.remove(&scope);
            set_grants(cx, scope, agent, &grants)?;
            self.published.insert(scope, inputs);
        }
        Ok(scope)
    }

    /// For a live call. Until then its commands reach nothing but this machine and the public sites.
    pub fn publish_call(&mut self, cx: &mut Context, gate: &mut Gate, id: CallId) -> Result<()> {
        let call =
            self.live.calls.get(&id).filter(|it| it.token.is_some() && cx.rules.policy.decides_on_destinations());
        let Some(call) = call else { return Ok(()) };
        let (session, agent, role, owner) = (call.record.session.clone(), call.agent, call.role, call.record.owner);
        let (grants, is_open, unseen) = (call.grants.clone(), call.open, call.has_unseen_text);
        let scope = self.publish_session(cx, gate, &session, agent, unseen)?;
        if !grants.is_empty() {
            set_grants(cx, Scope::of_call(id), agent, &grants)?;
        }
        let Some(kernel) = &mut cx.kernel else { return Ok(()) };
        kernel.grants.join(Scope::of_call(id), scope)?;
        if role & Call::HOSTED != 0 && is_open {
            kernel.grants.join(Scope::of_process(owner), scope)?;
            self.publish_host(cx, owner, agent)?;
        }
        Ok(())
    }

    /// A coding agent fetches pages in its own threads. If its sandbox also sends commands' traffic through them, they go
    /// only where a command may for as long as one lives.
    pub fn publish_host(&self, cx: &mut Context, pid: u32, agent: AgentId) -> Result<()> {
        let commands = || self.live.calls.values().filter(|call| call.is_command && call.record.owner == pid);
        let relays = cx.project(Some(agent)).is_some_and(|it| it.relays_commands) && commands().next().is_some();
        let is_agreed =
            |call: &&LiveCall| call.asked.is_empty() || !relays || (call.is_command && call.ambiguous_calls.is_none());
        let mut grants: Vec<_> =
            self.live.open_calls_of(pid).filter(is_agreed).flat_map(|it| it.grants.clone()).collect();
        if relays {
            // Any build may fetch packages. A forge takes far more than git sends, so it needs a command that is a client.
            let runs_clients = grants.iter().any(|grant| grant.rights.has(Rights::CLIENT));
            for (place, is_forge) in cx.rules.policy.client_sites().filter(|it| runs_clients || !it.1) {
                let rights = if is_forge { Rights::KNOWN | Rights::SERVICE } else { Rights::ALL };
                grants.push(Grant { place: Some(place), rights });
            }
            // The kernel cannot see whether it is git that pushes, nor what a command that has outlived its call reads.
            let remotes = cx.project(Some(agent)).into_iter().flat_map(|it| &it.settings);
            let remote =
                |it: &Setting| Grant { place: Some(it.place.clone()), rights: Rights::KNOWN | Rights::SERVICE };
            grants.extend(remotes.filter(|it| it.basis == Basis::Remote).map(remote));
            let unwatched = if commands().all(|call| call.open) { LabelSet::EMPTY } else { cx.inspected_labels() };
            let rights = Rights::DISTRUSTED | Rights::RELAYING | Rights::assuming(unwatched);
            grants.push(Grant { place: None, rights });
        }
        if grants.is_empty() && cx.kernel.as_ref().is_none_or(|it| !it.grants.has(Scope::of_process(pid))) {
            return Ok(());
        }
        set_grants(cx, Scope::of_process(pid), agent, &grants)
    }

    /// After a change that bears on running calls: another policy, or an answer.
    pub fn publish_all(&mut self, cx: &mut Context, gate: &mut Gate) {
        let ids: Vec<_> = self.live.calls.keys().copied().collect();
        ids.into_iter().for_each(|id| report("tell the kernel where a call may go", self.publish_call(cx, gate, id)));
    }

    pub fn expire_grants(&mut self, cx: &mut Context) {
        let Some(kernel) = &mut cx.kernel else { return };
        let calls = self.live.calls.iter().filter(|(_, call)| call.token.is_some());
        let live: HashSet<_> = calls
            .flat_map(|(&id, call)| {
                let host = (call.role & Call::HOSTED != 0 && (call.open || call.is_command))
                    .then_some(Scope::of_process(call.record.owner));
                [Scope::of_call(id)].into_iter().chain(host)
            })
            .collect();
        kernel.grants.retain(|scope| live.contains(&scope));
        self.published.retain(|&scope, _| kernel.grants.has(scope));
    }
}
