//! What root does to agents. It acts only on cgroups that it guards, and on the processes in them.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;
use std::path::{Component, Path};

use rustix::event::{PollFd, PollFlags};
use rustix::net::{SocketType, sockopt};
use sinkwatch_common::state::{AgentId, MAX_AGENTS};
use sinkwatch_host::cgroup::Cgroup;
use sinkwatch_host::home::Home;
use sinkwatch_host::mounts::{self, Volumes};
use sinkwatch_host::process::{Process, Stat, owner_of};
use sinkwatch_host::tier::Tier;
use sinkwatch_kernel::compat::supervisor::Post;
use sinkwatch_kernel::maps::Maps;
use sinkwatch_kernel::objects::Objects;
use sinkwatch_kernel::origins;
use sinkwatch_kernel::pins::Pins;
use sinkwatch_kernel::probes::{KernelTypes, Probes, Sizes};
use sinkwatch_kernel::stopping::{self, Stop};

use crate::error::{Error, Result, check};
use crate::keeper::Keeper;

/// How the name of a cgroup of our own begins.
const PREFIX: &str = "sinkwatch-";

/// Of one user.
const MAX_RUNTIMES: usize = 2 * MAX_AGENTS;

pub struct Agents {
    /// The newest rule tables. With them open, `/proc/PID/fdinfo` shows their memory too.
    pub tables: Option<std::os::fd::OwnedFd>,
    pub probes: Probes,
    pub objects: Objects,
    pins: Pins,
    maps: Maps,
    hierarchy: Cgroup,
    guarded: HashMap<AgentId, Cgroup>,
    supervisors: HashMap<AgentId, Keeper>,
    /// Those of containers, each with its user: one for the container's program, and one for each `exec`. They end by themselves.
    runtimes: Vec<(AgentId, u32, Keeper)>,
}

impl Agents {
    pub fn attach(types: KernelTypes, pins: Pins, tier: Option<Tier>, sizes: Sizes) -> Result<Self> {
        pins.create()?;
        let mut probes = Probes::load(types, pins.clone(), tier, sizes)?;
        if let Some(mut logger) = probes.diagnostics.take() {
            std::thread::Builder::new().name("diagnostics".into()).spawn(move || {
                while rustix::io::retry_on_intr(|| {
                    rustix::event::poll(&mut [PollFd::new(&logger, PollFlags::IN)], None)
                })
                .is_ok()
                {
                    logger.flush();
                }
            })?;
        }
        let (objects, hierarchy) = (Objects::Pinned(pins.clone()), Cgroup(mounts::cgroup_root()?));
        let (guarded, supervisors, runtimes) = Default::default();
        Ok(Self {
            tables: None,
            probes,
            maps: Maps::open(&objects)?,
            objects,
            pins,
            hierarchy,
            guarded,
            supervisors,
            runtimes,
        })
    }

    pub fn are_none(&self) -> bool {
        self.maps.agents.entries().is_empty()
    }

    fn check_path(&self, cgroup: &Cgroup) -> Result<()> {
        let is_plain = cgroup.0.components().all(|part| part != Component::ParentDir);
        check(is_plain && self.hierarchy.contains(cgroup), format!("{cgroup} is no cgroup"))
    }

    fn id_of(&self, cgroup: &Cgroup) -> Result<AgentId> {
        let id = cgroup.id().filter(|id| self.guarded.get(id) == Some(cgroup));
        id.ok_or_else(|| Error::Refused(format!("{cgroup} is no agent's cgroup")))
    }

    /// By descriptor, so that the id cannot pass to another after the check.
    fn process_of_an_agent(&self, pid: u32) -> Result<Process> {
        let (process, cgroup) = (Process::open(pid)?, self.hierarchy.of_process(pid)?);
        check(self.guarded.values().any(|agent| agent.contains(&cgroup)), format!("process {pid} is no agent's"))?;
        Ok(process)
    }

    pub fn create_cgroup(&self, home: &Home, parent: &Cgroup) -> Result<(Cgroup, bool)> {
        self.check_path(parent)?;
        let cgroup = parent.ensure_child(&format!("{PREFIX}{:016x}", RandomState::new().hash_one(())))?;
        if let Err(error) = home.note_on(&cgroup) {
            tracing::warn!("MCP proxies that lack SINKWATCH_HOME will not find this daemon: {error}");
        }
        let holds_severed = self.probes.hold_severed(&cgroup).inspect_err(|_| drop(cgroup.dissolve()))?;
        Ok((cgroup, holds_severed))
    }

    pub fn guard(&mut self, cgroup: Cgroup, holds_severed: bool) -> Result<()> {
        self.check_path(&cgroup)?;
        let own = self.hierarchy.of_process(std::process::id())?;
        check(!cgroup.contains(&own), format!("{cgroup} holds the daemon itself"))?;
        let id = cgroup.id().ok_or_else(|| Error::Refused(format!("{cgroup} has gone")))?;
        self.probes.guard(id, &cgroup, holds_severed)?;
        if self.guarded.is_empty() {
            self.probes.watch_syscalls(true)?;
        }
        self.guarded.insert(id, cgroup);
        Ok(())
    }

    pub fn is_supervised(&self, id: AgentId) -> bool {
        let of_runtimes = self.runtimes.iter().filter(|(known, ..)| *known == id).map(|(.., keeper)| keeper);
        self.supervisors.get(&id).into_iter().chain(of_runtimes).any(Keeper::has_supervisor)
    }

    pub fn taken_over(&mut self, containers: Vec<(u64, Cgroup)>) -> Result<()> {
        for (id, cgroup) in containers.into_iter().map(|(id, cgroup)| (AgentId(id), cgroup)) {
            self.check_path(&cgroup)?;
            if !self.runtimes.iter().any(|(known, _, _)| *known == id) {
                self.runtimes.extend(Keeper::take_over(id, &cgroup).map(|keeper| (id, 0, keeper)));
            }
        }
        for (&id, cgroup) in &self.guarded {
            if !self.supervisors.contains_key(&id) {
                self.supervisors.extend(Keeper::take_over(id, &cgroup.parent()).map(|keeper| (id, keeper)));
            }
        }
        if self.guarded.is_empty() {
            self.probes.watch_syscalls(false)?;
        }
        self.probes.drop_other_tier();
        Ok(())
    }

    /// A process only ever moves one level down, so it stays within the limits that were set for it.
    fn check_move(&self, cgroup: &Cgroup, pid: u32) -> Result<AgentId> {
        let is_ours = |stat: Stat| pid == std::process::id() || stat.parent == std::process::id() || stat.kernel_thread;
        check(pid != 1 && !Stat::of(pid).is_none_or(is_ours), format!("process {pid} cannot be enrolled"))?;
        let is_above = cgroup.name().starts_with(PREFIX) && self.hierarchy.of_process(pid)? == cgroup.parent();
        check(is_above, format!("{cgroup} was not made for process {pid}"))?;
        self.id_of(cgroup)
    }

    pub fn join(&mut self, cgroup: &Cgroup, pid: u32, uid: u32, listener: Option<i32>) -> Result<()> {
        let (process, id) = (Process::open(pid)?, self.check_move(cgroup, pid)?);
        let check_user =
            || check(owner_of(pid) == Some(uid) && !process.has_ended(), format!("process {pid} has ended"));
        check_user()?;
        if let Some(listener) = listener {
            let started = process
                .descriptor(listener)
                .and_then(Post::new)
                .and_then(|post| Keeper::start(post, id, &cgroup.parent()));
            self.supervisors.insert(id, started.map_err(|source| Error::Listener { pid, source })?);
        }
        check_user()?;
        // Under cgroup v2 a runtime puts a container beside its own cgroup, and that must still be within the agent's.
        let may_run_containers = uid == 0 && self.hierarchy.0 == Path::new("/sys/fs/cgroup");
        Ok(if may_run_containers { cgroup.ensure_child("main")?.adopt(pid) } else { cgroup.adopt(pid) }?)
    }

    pub fn supervise_runtime(&mut self, id: AgentId, pid: u32, uid: u32, listener: i32) -> Result<()> {
        let (process, cgroup) = (Process::open(pid)?, self.hierarchy.of_process(pid)?);
        check(
            id.is_pending() && owner_of(pid) == Some(uid) && !process.has_ended(),
            format!("process {pid} has ended"),
        )?;
        self.runtimes.retain(|(.., keeper)| keeper.has_supervisor());
        let running = self.runtimes.iter().filter(|(_, user, _)| *user == uid).count();
        check(
            running < MAX_RUNTIMES,
            format!("user {uid} has {MAX_RUNTIMES} containers and `exec`s running; end some"),
        )?;
        let started =
            process.descriptor(listener).and_then(Post::new).and_then(|post| Keeper::start(post, id, &cgroup));
        self.runtimes.push((id, uid, started.map_err(|source| Error::Listener { pid, source })?));
        Ok(())
    }

    pub fn note_volumes(&self, cgroup: &Cgroup, pid: u32, root: &Path) -> Result<Volumes> {
        let id = self.id_of(cgroup)?;
        check(cgroup.contains(&self.hierarchy.of_process(pid)?), format!("process {pid} is not in {cgroup}"))?;
        // The image may have been mounted only just now.
        origins::refresh(&self.objects)?;
        Ok(origins::note_volumes(&self.objects, id, pid, root)?)
    }

    /// Also moves the descendants that are born meanwhile.
    pub fn gather(&self, cgroup: &Cgroup, pid: u32) -> Result<()> {
        self.check_move(cgroup, pid)?;
        cgroup.adopt(pid)?;
        loop {
            let inside: HashSet<_> = cgroup.processes().into_iter().collect();
            let is_child =
                |pid: &u32| *pid != std::process::id() && Stat::of(*pid).is_some_and(|it| inside.contains(&it.parent));
            let children = cgroup.parent().processes().into_iter().filter(is_child);
            if children.filter(|&child| cgroup.adopt(child).is_ok()).count() == 0 {
                return Ok(());
            }
        }
    }

    pub fn release(&mut self, id: AgentId, cgroup: &Cgroup, is_ours: bool) -> Result<()> {
        self.check_path(cgroup)?;
        check(!is_ours || cgroup.name().starts_with(PREFIX), format!("{cgroup} is not ours to remove"))?;
        let released = stopping::release(&self.pins, &mut self.maps, id, cgroup, is_ours);
        self.supervisors.remove(&id).into_iter().for_each(Keeper::stop);
        if self.guarded.remove(&id).is_some() && self.guarded.is_empty() {
            self.probes.watch_syscalls(false)?;
        }
        Ok(released.and(if is_ours { Ok(()) } else { origins::forget_volumes(&self.objects, id) })?)
    }

    pub fn stop(&self, stop: &Stop) -> Result<bool> {
        // One that was guarded under an earlier daemon may have ended since, and not be released yet.
        let is_agents = |cgroup: &Cgroup| cgroup.id().is_none_or(|id| self.pins.agent(id).exists());
        for cgroup in &stop.agents {
            self.check_path(cgroup).and(check(is_agents(cgroup), format!("{cgroup} is no agent's cgroup")))?;
        }
        Ok(stop.carry_out(&self.maps)?)
    }

    pub fn kill(&self, pid: u32) -> Result<()> {
        self.process_of_an_agent(pid).map(|process| process.kill())
    }

    /// So that the user of a severed connection gets an error, instead of waiting for an answer that cannot come.
    pub fn reset(&self, pid: u32, fd: i32, peer: SocketAddr, local_port: u16) -> Result<()> {
        let socket = self.process_of_an_agent(pid)?.descriptor(fd)?;
        let address = |found: Option<rustix::net::SocketAddrAny>| found.and_then(|it| SocketAddr::try_from(it).ok());
        let remote =
            address(rustix::net::getpeername(&socket).ok().flatten()).map(|it| (it.ip().to_canonical(), it.port()));
        let is_same = sockopt::socket_type(&socket) == Ok(SocketType::STREAM)
            // Behind a proxy, the socket's own peer is the gateway.
            && remote.is_some_and(|it| it == (peer.ip().to_canonical(), peer.port()) || it.0.is_loopback())
            && address(rustix::net::getsockname(&socket).ok()).map(|it| it.port()) == Some(local_port);
        check(is_same, "that descriptor is another socket by now")?;
        Ok(rustix::net::connect_unspec(&socket).map_err(std::io::Error::from)?)
    }
}
