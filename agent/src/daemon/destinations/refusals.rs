//! Remembers where the kernel refused to let a call go, so that people are asked if the same call is made again.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};
use sinkwatch_common::event::Event;
use sinkwatch_common::state::{Call, CallId};
use sinkwatch_engine::destinations::Place;
use sinkwatch_engine::{Label, Verdict};

use super::Project;
use crate::daemon::approvals::Petition;
use crate::daemon::{Daemon, report};
use crate::store::{Kind, Record};

const KEPT: Duration = Duration::from_secs(60 * 60);
const MAX_ATTEMPTS: usize = 4096;
/// Nobody can answer a question about more.
const MAX_PER_ATTEMPT: usize = 4;
const MAX_HABITS: usize = 64;
/// How the name of the socket begins through which Claude Code's sandbox reaches its proxy.
const SANDBOX_PROXY: &str = "claude-http-";
const RETRY: &str = "If it is needed, make exactly this call again, and the user is asked.";

/// The same for calls of one tool with the same arguments in one session.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Attempt([u8; 32]);

impl Attempt {
    pub fn of(Petition { session, tool, args, .. }: &Petition) -> Self {
        Self(Sha256::digest(serde_json::to_vec(&(session, tool, args)).unwrap_or_default()).into())
    }
}

#[derive(Default)]
pub struct Refusals(HashMap<Attempt, (Instant, Vec<(Place, String)>)>);

impl Refusals {
    pub fn of(&self, attempt: &Attempt) -> Vec<(Place, String)> {
        self.0.get(attempt).map(|(_, refused)| refused.clone()).unwrap_or_default()
    }

    pub fn expire(&mut self) {
        self.0.retain(|_, (since, _)| since.elapsed() < KEPT);
    }

    /// Says whether a retry will be asked about.
    fn add(&mut self, attempt: Attempt, place: Place, rule: &str) -> bool {
        if self.0.len() >= MAX_ATTEMPTS && !self.0.contains_key(&attempt) {
            return false;
        }
        let (_, refused) = self.0.entry(attempt).or_insert_with(|| (Instant::now(), Vec::new()));
        // After a refused lookup the resolver tries the name under each search domain.
        let is_known = |(known, by): &(Place, String)| {
            by == rule && (known.covers(&place) || place.host().starts_with(&format!("{}.", known.host())))
        };
        if !refused.iter().any(is_known) {
            refused.drain(..(refused.len() + 1).saturating_sub(MAX_PER_ATTEMPT));
            refused.push((place, rule.to_owned()));
        }
        true
    }
}

impl Daemon {
    /// For every event from the probes.
    pub(in crate::daemon) fn note_destination(&mut self, event: &Event, record: &mut Record) {
        if record.op == "create" && record.target.rsplit('/').next().is_some_and(|name| name.starts_with(SANDBOX_PROXY))
        {
            self.change_project(event, |project| !std::mem::replace(&mut project.relays_commands, true));
        }
        if record.kind != Kind::Connect
            || event.flags & Event::INET == 0
            || !self.rules.policy.decides_on_destinations()
        {
            return;
        }
        record.details.rights = Some(event.flags >> Event::RIGHTS_SHIFT);
        let Some(place) = record.destination() else { return };
        if record.verdict < Verdict::Block {
            let is_busy = || {
                self.live.open_calls_of(event.pid).any(|call| call.role == Call::HOSTED)
                    || self.live.calls.values().any(|call| call.is_command && call.record.owner == event.pid)
            };
            if event.call == CallId(0) && !record.inferred && !place.is_local() && record.op != "lookup" && !is_busy() {
                self.note_habit(event, place);
            }
            return;
        }
        let Some(rule) = record.rule.clone().filter(|rule| self.rules.policy.asks_about_destinations(rule)) else {
            return;
        };
        let has = |label: Label| record.labels.iter().any(|it| it == label.as_str());
        // Or the answer to the first rule would only lead to a question from the second.
        let stricter = self.rules.policy.rule_that_asks_about_secrets().filter(|_| has(Label::secret()));
        let rule = stricter.map_or(rule, str::to_owned);
        let is_secret = |uid| self.store.vault(uid).is_ok_and(|it| !it.find(place.host().as_bytes()).is_empty());
        // What a coding agent starts beside a command, such as its own updates, is not that command's to ask for.
        let is_bystander = record.inferred && self.live.calls.get(&event.call).is_some_and(|call| call.is_command);
        if has(Label::secret_value()) || is_bystander || record.holder().is_some_and(is_secret) {
            return;
        }
        // What a coding agent's own threads do is for one of its open calls.
        let open = self.live.open_calls_of(event.pid).filter(|_| event.call == CallId(0));
        let attempts: Vec<_> =
            self.live.calls.get(&event.call).into_iter().chain(open).filter_map(|it| it.attempt).collect();
        let asks =
            attempts.into_iter().fold(false, |any, it| self.destinations.refusals.add(it, place.clone(), &rule) | any);
        record.reason.iter_mut().filter(|_| asks).for_each(|reason| *reason += &format!(" {RETRY}"));
    }

    fn note_habit(&mut self, event: &Event, mut place: Place) {
        place.port = place.port.filter(|_| place.address().is_some());
        self.change_project(event, |Project { habits, .. }| {
            let is_new = habits.len() < MAX_HABITS && !habits.contains(&place);
            habits.extend(is_new.then_some(place));
            is_new
        });
    }

    /// `change` says whether it did.
    fn change_project(&mut self, event: &Event, change: impl FnOnce(&mut Project) -> bool) {
        if let Some(agent) = self.agents.get_mut(&event.agent).map(|agent| &mut agent.enrolment)
            && change(&mut agent.project)
        {
            report("store an agent", self.store.save_agent(agent));
        }
    }
}
