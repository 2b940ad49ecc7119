//! Tells the kernel where each session and each call may go.

use std::collections::HashSet;

use anyhow::Result;
use sha2::{Digest, Sha256};
use sinkwatch_common::grants::{Rights, Scope};
use sinkwatch_common::labels::LabelSet;
use sinkwatch_common::state::{AgentId, Call, CallId};
use sinkwatch_engine::Labels;
use sinkwatch_engine::destinations::{Basis, Circumstances, Grant, Setting, distrusted, is_wary, session_grants};

use crate::daemon::live::LiveCall;
use crate::daemon::{Daemon, report};
use crate::store::SessionKey;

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

impl Daemon {
    fn set_grants(&mut self, scope: Scope, agent: AgentId, grants: &[Grant]) -> Result<()> {
        let Some(kernel) = &mut self.kernel else { return Ok(()) };
        let own = self.agents.get(&agent).map_or(&[][..], |agent| &agent.enrolment.project.hosts);
        kernel.grants.set(scope, grants, own.iter().chain(&self.rules.hosts))
    }

    fn publish_session(&mut self, session: &SessionKey, agent: AgentId, unseen: bool) -> Result<Scope> {
        let scope = scope_of(session, agent);
        let known = self.destinations.published.get(&scope);
        let unseen = unseen || known.is_some_and(|known| known.circumstances.unseen);
        let circumstances = self.common_circumstances(Some(agent), &self.answers_in(session, Some(agent))?, unseen);
        let ledger = self.sessions.ledger(&self.store, session)?;
        let (mentions, is_wary) = (ledger.destinations_version(), is_wary(ledger, &circumstances));
        if known.is_none_or(|known| known.mentions != mentions) {
            // What the agent has reached by itself must be known before a stranger's naming it counts against it.
            self.drain();
        }
        let habits = self.project(Some(agent)).map(|project| project.habits.clone()).unwrap_or_default();
        let inputs =
            Inputs { generation: self.rules.generation, mentions, habits: habits.len(), is_wary, circumstances };
        if self.destinations.published.get(&scope) != Some(&inputs) {
            let (policy, ledger) = (&self.rules.policy, self.sessions.ledger(&self.store, session)?);
            let mut grants =
                [session_grants(policy, ledger, &inputs.circumstances), distrusted(policy, ledger)].concat();
            grants.extend(habits.into_iter().map(|place| Grant { place: Some(place), rights: Rights::HABITUAL }));
            self.destinations.published.remove(&scope);
            self.set_grants(scope, agent, &grants)?;
            self.destinations.published.insert(scope, inputs);
        }
        Ok(scope)
    }

    /// For a live call. Until then its commands reach nothing but this machine and the public sites.
    pub(in crate::daemon) fn publish_call(&mut self, id: CallId) -> Result<()> {
        let call =
            self.live.calls.get(&id).filter(|it| it.token.is_some() && self.rules.policy.decides_on_destinations());
        let Some(call) = call else { return Ok(()) };
        let (session, agent, role, owner) = (call.record.session.clone(), call.agent, call.role, call.record.owner);
        let (grants, is_open) = (call.grants.clone(), call.open);
        let scope = self.publish_session(&session, agent, role != 0)?;
        if !grants.is_empty() {
            self.set_grants(Scope::of_call(id), agent, &grants)?;
        }
        let Some(kernel) = &mut self.kernel else { return Ok(()) };
        kernel.grants.join(Scope::of_call(id), scope)?;
        if role & Call::HOSTED != 0 && is_open {
            kernel.grants.join(Scope::of_process(owner), scope)?;
            self.publish_host(owner, agent)?;
        }
        Ok(())
    }

    /// A coding agent fetches pages in its own threads. If its sandbox also sends commands' traffic through them, they go
    /// only where a command may for as long as one lives.
    pub(in crate::daemon) fn publish_host(&mut self, pid: u32, agent: AgentId) -> Result<()> {
        let commands = || self.live.calls.values().filter(|call| call.is_command && call.record.owner == pid);
        let relays = self.project(Some(agent)).is_some_and(|it| it.relays_commands) && commands().next().is_some();
        let is_agreed =
            |call: &&LiveCall| call.asked.is_empty() || !relays || (call.is_command && call.stand_ins.is_none());
        let mut grants: Vec<_> =
            self.live.open_calls_of(pid).filter(is_agreed).flat_map(|it| it.grants.clone()).collect();
        if relays {
            // Any build may fetch packages. A forge takes far more than git sends, so it needs a command that is a client.
            let runs_clients = grants.iter().any(|grant| grant.rights.has(Rights::CLIENT));
            for (place, is_forge) in self.rules.policy.client_sites().filter(|it| runs_clients || !it.1) {
                let rights = if is_forge { Rights::KNOWN | Rights::SERVICE } else { Rights::ALL };
                grants.push(Grant { place: Some(place), rights });
            }
            // The kernel cannot see whether it is git that pushes, nor what a command that has outlived its call reads.
            let remotes = self.project(Some(agent)).into_iter().flat_map(|it| &it.settings);
            let remote =
                |it: &Setting| Grant { place: Some(it.place.clone()), rights: Rights::KNOWN | Rights::SERVICE };
            grants.extend(remotes.filter(|it| it.basis == Basis::Remote).map(remote));
            let unwatched = if commands().all(|call| call.open) { LabelSet::EMPTY } else { self.inspected_labels() };
            let rights = Rights::DISTRUSTED | Rights::RELAYING | Rights::assuming(unwatched);
            grants.push(Grant { place: None, rights });
        }
        if grants.is_empty() && self.kernel.as_ref().is_none_or(|it| !it.grants.has(Scope::of_process(pid))) {
            return Ok(());
        }
        self.set_grants(Scope::of_process(pid), agent, &grants)
    }

    /// After a change that bears on running calls: another policy, or an answer.
    pub(in crate::daemon) fn publish_all(&mut self) {
        let ids: Vec<_> = self.live.calls.keys().copied().collect();
        ids.into_iter().for_each(|id| report("tell the kernel where a call may go", self.publish_call(id)));
    }

    /// Commands that are still running are held to a stranger's text from the moment that it is observed.
    pub(in crate::daemon) fn close_session(&mut self, session: &SessionKey, labels: &Labels) {
        let is_strangers = labels.iter().any(|label| !["user", "model"].contains(&label.as_str()));
        let Some(kernel) = self.kernel.as_mut().filter(|_| is_strangers && self.rules.policy.decides_on_destinations())
        else {
            return;
        };
        let agents = self.agents.iter().filter(|(_, agent)| agent.enrolment.name == session.agent);
        agents.for_each(|(&agent, _)| kernel.grants.close(scope_of(session, agent)));
    }

    pub(in crate::daemon) fn expire_grants(&mut self) {
        let Some(kernel) = &mut self.kernel else { return };
        let calls = self.live.calls.iter().filter(|(_, call)| call.token.is_some());
        let live: HashSet<_> = calls
            .flat_map(|(&id, call)| {
                let host = (call.role & Call::HOSTED != 0 && (call.open || call.is_command))
                    .then_some(Scope::of_process(call.record.owner));
                [Scope::of_call(id)].into_iter().chain(host)
            })
            .collect();
        kernel.grants.retain(|scope| live.contains(&scope));
        self.destinations.published.retain(|&scope, _| kernel.grants.has(scope));
        self.destinations.refusals.expire();
    }
}
