//! The kill switch's part in the kernel: killing, freezing, thawing and releasing agents and calls.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use sinkwatch_common::state::{AgentId, Token};
use sinkwatch_host::cgroup::Cgroup;

use crate::error::Result;
use crate::maps::Maps;
use crate::pins::{self, Pins};
use crate::sweep::{self, FREEZER};
use crate::terminal::kill_agent;

/// How long to wait for processes to die or stop. One in an uninterruptible sleep may take longer.
pub const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Effect {
    Kill,
    Freeze,
    Thaw,
    /// Within the agents, the processes of the calls that are no longer frozen.
    ThawCalls,
}

/// Whoever gives it has flagged the calls already.
#[derive(Debug, Serialize, Deserialize)]
pub struct Stop {
    pub effect: Effect,
    pub agents: Vec<Cgroup>,
    pub tokens: Vec<u32>,
    pub patience: Duration,
}

impl Stop {
    pub fn agents(effect: Effect, agents: Vec<Cgroup>) -> Self {
        Self { effect, agents, tokens: Vec::new(), patience: PATIENCE }
    }

    /// Returns whether every process had responded in time. Each agent is tried, whatever happens to the others.
    pub fn carry_out(&self, maps: &Maps) -> Result<bool> {
        let deadline = Instant::now() + self.patience.min(PATIENCE);
        let tokens: HashSet<_> = self.tokens.iter().copied().map(Token).collect();
        let on_agent = |agent: &Cgroup| match self.effect {
            Effect::Kill => kill_agent(agent, deadline),
            Effect::Freeze => agent.freeze(deadline),
            Effect::Thaw => agent.thaw().map(|()| true),
            Effect::ThawCalls => {
                sweep::thaw(maps, agent);
                Ok(true)
            }
        };
        let agents: Vec<_> = self.agents.iter().map(on_agent).collect();
        let calls = match self.effect {
            Effect::Kill => sweep::kill(maps, &tokens, deadline),
            Effect::Freeze if !tokens.is_empty() => sweep::freeze(maps, &tokens, deadline)?,
            _ => true,
        };
        agents.into_iter().try_fold(calls, |all, agent| Ok(all & agent?))
    }
}

/// Stops guarding an agent. Processes that are still running go on, thawed, in the cgroup that they came from.
pub fn release(pins: &Pins, maps: &mut Maps, id: AgentId, cgroup: &Cgroup, is_ours: bool) -> Result<()> {
    maps.forget_agent(id);
    pins::remove_folder(&pins.agent(id))?;
    // The path may have been removed, or made again for something else.
    let ours = if cgroup.id() != Some(id) {
        Vec::new()
    } else if is_ours {
        vec![cgroup.clone()]
    } else {
        cgroup.tree().into_iter().filter(|cgroup| cgroup.name() == FREEZER).collect()
    };
    Ok(ours.iter().try_for_each(Cgroup::dissolve)?)
}
