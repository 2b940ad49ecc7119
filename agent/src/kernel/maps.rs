//! Typed access to the pinned maps.

use std::collections::HashSet;
use std::hash::Hash;
use std::os::unix::ffi::OsStrExt;

use anyhow::{Context, Result};
use aya::maps::{Array, HashMap, IterableMap, Map, MapData, MapError, RingBuf};
use bytemuck::Pod;
use rustix::fs::{AtFlags, Mode, OFlags, StatxFlags};
use sinkwatch_common::announced::Host;
use sinkwatch_common::event::{Fault, Repeats};
use sinkwatch_common::state::{Agent, AgentId, Call, OpenCalls, Origin, Piece, Share, Task, Token};

use super::control::Control;
use super::fill::Fill;
use super::mounts;
use super::pins::Pins;
use crate::sys::bpf::Plain;

/// Every map but the workspaces and the diagnostics, which belong to one load of the programs.
pub const PINNED: [&str; 26] = [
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
    "SCRIPTS",
    "HOSTS",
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
];

/// aya checks the sizes of keys and values as it converts.
pub(super) fn open<T: TryFrom<Map, Error = MapError>>(pins: &Pins, name: &str) -> Result<T> {
    let path = pins.map(name);
    MapData::from_pin(&path)
        .and_then(Map::from_map_data)
        .and_then(T::try_from)
        .with_context(|| format!("cannot open the pinned map {}; `sinkwatch detach` removes the pins", path.display()))
}

/// A hash map that the probes change too.
pub struct Table<K, V> {
    name: &'static str,
    map: HashMap<MapData, Plain<K>, Plain<V>>,
}

impl<K: Pod + Eq + Hash, V: Pod> Table<K, V> {
    pub(super) fn open(pins: &Pins, name: &'static str) -> Result<Self> {
        Ok(Self { name, map: open(pins, name)? })
    }

    pub fn get(&self, key: K) -> Option<V> {
        self.map.get(&Plain(key), 0).ok().map(|value| value.0)
    }

    pub fn insert(&mut self, key: K, value: V) -> Result<()> {
        self.map.insert(Plain(key), Plain(value), 0).with_context(|| format!("the kernel table {} is full", self.name))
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
    pub control: Control,
    origins: Table<u64, Origin>,
    agent_levels: Array<MapData, u64>,
    faults: Array<MapData, u64>,
}

impl Maps {
    pub fn open(pins: &Pins) -> Result<Self> {
        Ok(Self {
            agents: Table::open(pins, "AGENTS")?,
            overflowed: Table::open(pins, "OVERFLOWED")?,
            tasks: Table::open(pins, "TASKS")?,
            calls: Table::open(pins, "CALLS")?,
            open_calls: Table::open(pins, "OPEN_CALLS")?,
            repeats: Table::open(pins, "REPEATS")?,
            control: Control::open(pins)?,
            origins: Table::open(pins, "ORIGINS")?,
            agent_levels: open(pins, "AGENT_LEVELS")?,
            faults: open(pins, "FAULTS")?,
        })
    }

    /// Apart from the rest, so that the kill switch also works on the pins of a release that lacked it.
    pub fn hooked(pins: &Pins) -> Result<Table<u32, Host>> {
        Table::open(pins, "HOOKED")
    }

    /// Likewise.
    pub fn shares(pins: &Pins) -> Result<Table<AgentId, Share>> {
        Table::open(pins, "SHARES")
    }

    pub fn events(pins: &Pins) -> Result<RingBuf<MapData>> {
        open(pins, "EVENTS")
    }

    /// Tells the probes at which depths of the cgroup hierarchy to look for agents.
    pub fn set_agent_levels(&mut self, levels: impl Iterator<Item = u32>) -> Result<()> {
        let bits = levels.collect::<HashSet<_>>().into_iter().fold(0, |bits, level| bits << 4 | u64::from(level));
        self.agent_levels.set(0, bits, 0).context("cannot update AGENT_LEVELS")
    }

    pub fn fault(&self, fault: Fault) -> u64 {
        self.faults.get(&(fault as u32), 0).unwrap_or(0)
    }

    /// Tells the probes where the host has each filesystem mounted now.
    pub fn refresh_origins(&mut self) -> Result<()> {
        let mut current = HashSet::new();
        for mount in mounts::origins(&mounts::read()?) {
            // The root's name is the empty prefix.
            let point = mount.point.as_os_str().as_bytes();
            let Some(path) = Piece::new(point.strip_suffix(b"/").unwrap_or(point)) else { continue };
            let Ok(root) = rustix::fs::open(&mount.point, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) else {
                continue;
            };
            // Another mount may cover it. DONT_SYNC keeps a dead network filesystem from stalling the daemon.
            let found =
                rustix::fs::statx(&root, "", AtFlags::EMPTY_PATH | AtFlags::STATX_DONT_SYNC, StatxFlags::MNT_ID);
            if found.is_ok_and(|found| found.stx_mnt_id == mount.id) && self.control.note_origin(&root, path)? {
                current.insert(path.bytes);
            }
        }
        for (dentry, origin) in self.origins.entries() {
            if !current.contains(&origin.path.bytes) {
                self.origins.remove(dentry);
            }
        }
        Ok(())
    }
}
