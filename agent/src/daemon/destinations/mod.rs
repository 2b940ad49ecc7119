//! The daemon's part in deciding on destinations. docs/destinations.md says what that promises.
//!
//! [`projects`] takes in what `run` found, and [`answers`] what people said. From those and from [`refusals`] come the
//! circumstances of each call, and [`grants`] tells the kernel what the gate made of them.

mod answers;
mod grants;
mod projects;
mod refusals;

use std::collections::HashMap;

use anyhow::Result;
use sinkwatch_common::grants::Scope;
use sinkwatch_common::state::AgentId;
use sinkwatch_engine::destinations::{Basis, Circumstances};

pub use self::projects::Project;
pub use self::refusals::Attempt;
use super::Daemon;
use super::approvals::Petition;
use super::sender::Sender;
use crate::store::{Answer, Holder, SessionKey};

#[derive(Default)]
pub struct Destinations {
    /// What each session's grants in the kernel were worked out from.
    published: HashMap<Scope, grants::Inputs>,
    refusals: refusals::Refusals,
}

impl Daemon {
    pub(super) fn project(&self, agent: Option<AgentId>) -> Option<&Project> {
        Some(&self.agents.get(&agent?)?.enrolment.project)
    }

    fn holder_of_project(&self, session: &SessionKey, agent: Option<AgentId>) -> Holder {
        let folder = self.project(agent).and_then(|project| project.folders.first());
        Holder::Project(folder.map_or_else(|| format!("agent:{}", session.agent), |it| it.display().to_string()))
    }

    fn answers_in(&self, session: &SessionKey, agent: Option<AgentId>) -> Result<Vec<Answer>> {
        let holders = [Holder::Session(session.clone()), self.holder_of_project(session, agent)];
        Ok([self.store.answers_for(session.uid, &holders[0])?, self.store.answers_for(session.uid, &holders[1])?]
            .concat())
    }

    /// Those that hold for every call of the session.
    fn common_circumstances(&self, agent: Option<AgentId>, answers: &[Answer], unseen: bool) -> Circumstances {
        let mut circumstances = Circumstances { unseen, ..Circumstances::default() };
        self.project(agent).iter().flat_map(|it| &it.settings).for_each(|setting| circumstances.add(setting));
        for Answer { destination, allowed, with_secrets, .. } in answers {
            let basis = if *with_secrets { Basis::Service } else { Basis::Approved };
            if *allowed {
                circumstances.known.push((destination.clone(), basis));
            } else {
                circumstances.denied.push(destination.clone());
            }
        }
        circumstances
    }

    pub(super) fn circumstances(&self, sender: &Sender, petition: &Petition, hosted: bool) -> Result<Circumstances> {
        let (policy, session) = (&self.rules.policy, &petition.session);
        let mut secrets = self.secrets_handled(sender, petition)?;
        if !policy.decides_on_destinations() {
            secrets.iter_mut().for_each(|secret| secret.services.clear());
            return Ok(Circumstances { secrets, ..Circumstances::default() });
        }
        // Hooks and proxies see only a part of what the model reads.
        let unseen = hosted || sender.sealed.is_some() || self.live.relays_for(sender.pid);
        let answers = self.answers_in(session, sender.enrolled)?;
        let common = self.common_circumstances(sender.enrolled, &answers, unseen);
        for secret in &mut secrets {
            secret.trust(policy, &common.known);
            let given = answers.iter().filter(|it| it.allowed && it.secret.as_ref() == Some(&secret.name));
            secret.services.extend(given.map(|it| it.destination.clone()));
        }
        Ok(Circumstances { secrets, refused: self.destinations.refusals.of(&Attempt::of(petition)), ..common })
    }
}
