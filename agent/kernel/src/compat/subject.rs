//! Whose filter a supervisor answers.
//!
//! A container inherits its filter from its runtime, which has it before the container has a cgroup. So that supervisor
//! starts with a [pending](AgentId::pending) id, and lets all through until a thread of a container asks.

use std::sync::OnceLock;

use sinkwatch_common::state::{AgentId, Task};

use super::restart::Restarter;
use crate::error::Result;
use crate::maps::Table;
use crate::objects::Objects;

pub struct Subject {
    known: OnceLock<(AgentId, Option<Restarter>)>,
    tasks: Table<u32, Task>,
    objects: Objects,
}

impl Subject {
    pub fn open(objects: Objects, agent: AgentId) -> Result<Self> {
        let known =
            if agent.is_pending() { OnceLock::new() } else { (agent, Some(Restarter::open(&objects, agent)?)).into() };
        Ok(Self { known, tasks: Table::open(&objects, "TASKS")?, objects })
    }

    /// None while the thread that asks is a runtime's, outside any container.
    pub fn agent(&self, tid: u32) -> Option<&(AgentId, Option<Restarter>)> {
        self.known.get().or_else(|| {
            let agent = self.tasks.get(tid)?.agent;
            Some(self.known.get_or_init(|| (agent, Restarter::open(&self.objects, agent).ok())))
        })
    }
}
