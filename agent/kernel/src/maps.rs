//! Typed access to the pinned maps.

use std::collections::HashSet;
use std::hash::Hash;

use aya::maps::{Array, HashMap, IterableMap, MapData};
use bytemuck::Pod;
use sinkwatch_common::announced::Host;
use sinkwatch_common::event::{Fault, Repeats};
use sinkwatch_common::state::{Agent, AgentId, Call, OpenCalls, Share, Task, Token};

use crate::control::Control;
use crate::error::{Error, Result};
use crate::objects::Objects;
use crate::sys::bpf::Plain;
pub use crate::sys::ring::Ring;

/// Every map but the workspaces and the diagnostics, which belong to one load of the programs.
pub const PINNED: [&str; 35] = [
    "TABLES",
    "AGENTS",
    "AGENT_LEVELS",
    "OVERFLOWED",
    "SHARES",
    "TASKS",
    "CALLS",
    "OPEN_CALLS",
    "HOOKED",
    "ORIGINS",
    "TOP",
    "SCRIPTS",
    "HOSTS",
    "SEARCH_DOMAINS",
    "CONNECTIONS",
    "TO_SEVER",
    "SOCKET_MARKS",
    "EVENTS",
    "REPEATS",
    "FAULTS",
    "FILE_MARKS",
    "WRITERS",
    "CARRIED",
    "COPYING_UP",
    "IDENTITY",
    "GRANTS",
    "SCOPES",
    "FIRST_ARGUMENTS",
    "INTERRUPTED",
    "BTRFS_BIRTH",
    "UNUSED_SLOTS",
    "CALLERS",
    "REDIRECTS",
    "TUNNELS",
    "VOLUMES",
];

/// A hash map that the probes change too.
pub struct Table<K, V> {
    name: &'static str,
    map: HashMap<MapData, Plain<K>, Plain<V>>,
}

impl<K: Pod + Eq + Hash, V: Pod> Table<K, V> {
    pub fn open(objects: &Objects, name: &'static str) -> Result<Self> {
        Ok(Self { name, map: objects.map(name)? })
    }

    pub fn get(&self, key: K) -> Option<V> {
        self.map.get(&Plain(key), 0).ok().map(|value| value.0)
    }

    pub fn insert(&mut self, key: K, value: V) -> Result<()> {
        self.map.insert(Plain(key), Plain(value), 0).map_err(|_| Error::Full(self.name))
    }

    /// The only way to fail is that it is gone already.
    pub fn remove(&mut self, key: K) {
        let _ = self.map.remove(&Plain(key));
    }

    /// Has every entry that is there from start to end. The kernel starts over when the key in hand is deleted, so keys
    /// can come twice.
    pub fn entries(&self) -> Vec<(K, V)> {
        let mut seen = HashSet::new();
        let keys = self.map.keys().map_while(Result::ok).filter(|key| seen.insert(key.0));
        keys.filter_map(|key| Some((key.0, self.get(key.0)?))).collect()
    }

    pub fn capacity(&self) -> usize {
        self.map.map().info().map_or(0, |info| info.max_entries() as usize)
    }

    pub fn fill(&self) -> Fill {
        let capacity = self.capacity();
        let keys: HashSet<_> = self.map.keys().map_while(Result::ok).take(2 * capacity).map(|key| key.0).collect();
        Fill { entries: keys.len().min(capacity), capacity }
    }
}

pub struct Maps {
    pub agents: Table<AgentId, Agent>,
    pub overflowed: Table<AgentId, u64>,
    pub tasks: Table<u32, Task>,
    pub calls: Table<Token, Call>,
    pub open_calls: Table<u32, OpenCalls>,
    pub repeats: Table<Repeats, u64>,
    pub hooked: Table<u32, Host>,
    pub shares: Table<AgentId, Share>,
    pub control: Control,

    agent_levels: Array<MapData, u64>,
    faults: Array<MapData, u64>,
}

impl Maps {
    pub fn open(objects: &Objects) -> Result<Self> {
        Ok(Self {
            agents: Table::open(objects, "AGENTS")?,
            overflowed: Table::open(objects, "OVERFLOWED")?,
            tasks: Table::open(objects, "TASKS")?,
            calls: Table::open(objects, "CALLS")?,
            open_calls: Table::open(objects, "OPEN_CALLS")?,
            repeats: Table::open(objects, "REPEATS")?,
            control: Control::open(objects)?,
            hooked: Table::open(objects, "HOOKED")?,
            shares: Table::open(objects, "SHARES")?,
            agent_levels: objects.map("AGENT_LEVELS")?,
            faults: objects.map("FAULTS")?,
        })
    }

    /// The events that wait for the daemon.
    pub fn events(objects: &Objects) -> Result<Ring> {
        let size = MapData::from_fd(objects.descriptor("EVENTS")?).and_then(|map| map.info());
        let size = size.map_err(Error::table("open", "EVENTS"))?.max_entries() as usize;
        Ring::new(objects.descriptor("EVENTS")?, size).map_err(Error::table("open", "EVENTS"))
    }

    /// Tells the probes at which depths of the cgroup hierarchy to look for agents.
    pub fn set_agent_levels(&mut self, levels: impl Iterator<Item = u32>) -> Result<()> {
        let bits = levels.collect::<HashSet<_>>().into_iter().fold(0, |bits, level| bits << 4 | u64::from(level));
        self.agent_levels.set(0, bits, 0).map_err(Error::table("update", "AGENT_LEVELS"))
    }

    /// Has the probes treat an agent's processes like any others.
    pub fn forget_agent(&mut self, id: AgentId) {
        self.agents.remove(id);
        self.overflowed.remove(id);
        self.tasks
            .entries()
            .into_iter()
            .filter(|(_, task)| task.agent == id)
            .for_each(|(tid, _)| self.tasks.remove(tid));
        self.shares.remove(id);
    }

    pub fn fault(&self, fault: Fault) -> u64 {
        self.faults.get(&(fault as u32), 0).unwrap_or(0)
    }
}

#[derive(Clone, Copy)]
pub struct Fill {
    pub entries: usize,
    pub capacity: usize,
}
