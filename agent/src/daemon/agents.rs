//! Enrolling agents, taking them over from an earlier daemon, and letting them go when they end.

use std::collections::HashSet;
use std::process::Child;

use anyhow::{Context, Result};
use sinkwatch_common::state::{self, AgentId, MAX_AGENTS, MAX_CGROUP_LEVEL, Share};

use super::destinations::Project;
use super::live::random;
use super::requests::name;
use super::resolvers::own_name_servers;
use super::sender::Sender;
use super::{Daemon, Kernel, report};
use crate::compat::supervisor;
use crate::enrolment::{Enrolment, Route, deadline};
use crate::kernel::Tier;
use crate::kernel::cgroup::Cgroup;
use crate::kernel::maps::Maps;
use crate::kernel::process::{Process, Stat, status_numbers};
use crate::protocol::destinations::Survey;
use crate::protocol::{AgentStatus, Code, Failure, Filter, Launch, Subject};
use crate::store::{Kind, Record, Store};
use crate::switch::{Action, strictest};

const MAX_AGENTS_PER_USER: usize = MAX_AGENTS / 4;

pub struct Agent {
    pub enrolment: Enrolment,
    /// None if it has none, or if an earlier daemon started it. It ends by itself with the last filtered process.
    supervisor: Option<Child>,
    /// The parent of the process that joined.
    pub launcher: Option<u32>,
}

fn invalid(message: String) -> Failure {
    Code::Invalid.because(message)
}

fn owner_of(pid: u32) -> Option<u32> {
    status_numbers(pid, "Uid")?.first().copied()
}

/// Moves a process and its descendants, and theirs that are born meanwhile.
fn gather(pid: u32, from: &Cgroup, into: &Cgroup) -> Result<()> {
    into.adopt(pid)?;
    loop {
        let inside: HashSet<_> = into.processes().into_iter().collect();
        let is_child =
            |pid: &u32| *pid != std::process::id() && Stat::of(*pid).is_some_and(|it| inside.contains(&it.parent));
        if from.processes().into_iter().filter(is_child).filter(|&child| into.adopt(child).is_ok()).count() == 0 {
            return Ok(());
        }
    }
}

/// With another store, the labels of running calls would change their meaning and their agents would pass for outsiders.
pub fn check_known(store: &Store, maps: &Maps) -> Result<()> {
    let known: HashSet<_> = store.agents()?.iter().map(Enrolment::id).collect();
    let unknown = maps.agents.entries().iter().filter(|(id, _)| !known.contains(id)).count();
    anyhow::ensure!(
        unknown == 0,
        "the kernel guards {unknown} agents that this store does not know: put back the store that they were started \
         with, or end them with `sinkwatch detach --kill`"
    );
    Ok(())
}

impl Daemon {
    fn kernel(&mut self) -> Result<&mut Kernel, Failure> {
        self.kernel.as_mut().ok_or_else(|| invalid("this daemon runs with --no-kernel, so it enrolls nothing".into()))
    }

    pub(super) fn plan_launch(&mut self, sender: &Sender, agent: &str, uid: u32) -> Result<Launch, Failure> {
        name("an agent's name", agent)?;
        if sender.enrolled.is_some() || (sender.uid != 0 && sender.uid != uid) {
            return Err(Code::Forbidden.because("this process is enrolled already, or may not act for that user"));
        }
        self.check_user(agent, uid)?;
        self.follow_latch_file();
        if let Some(latch) = strictest(&self.latches, |selector| selector.selects_agent(agent)) {
            return Err(Code::Forbidden.because(latch.cause().1));
        }
        let coverage = (self.tier() == Tier::Compat).then_some(self.rules.coverage);
        Ok(Launch { coverage, judges_destinations: self.rules.policy.decides_on_destinations() })
    }

    pub(super) fn join_agent(
        &mut self,
        sender: &Sender,
        name: String,
        uid: u32,
        filter: Option<Filter>,
        survey: Survey,
    ) -> Result<(), Failure> {
        self.plan_launch(sender, &name, uid)?;
        self.retire_finished_agents();
        if self.agents.values().filter(|agent| agent.enrolment.uid == uid).count() >= MAX_AGENTS_PER_USER {
            return Err(Code::Limit.because(format!("this user runs {MAX_AGENTS_PER_USER} agents already")));
        }
        // We are about to use root's powers on this id, so it must still be the sender's.
        let process = Process::open(sender.pid)?;
        let is_sender = || owner_of(sender.pid) == Some(sender.uid) && !process.has_ended();
        let listener = filter.map(|filter| process.descriptor(filter.listener)).transpose();
        let listener = listener.context("cannot take the seccomp listener from the process")?;
        if !is_sender() {
            return Err(Code::Forbidden.because("the process that sent this has ended"));
        }

        let home = self.kernel()?.cgroups.of_process(sender.pid)?;
        let project = self.take_survey(uid, survey)?;
        let id = self.admit((name, uid, project), Route::Run, (&home, Some(sender.pid)), filter)?;
        let Some(agent) = self.agents.get_mut(&id) else { return Ok(()) };
        agent.launcher = Stat::of(sender.pid).map(|stat| stat.parent);
        if let Some(listener) = listener {
            // It belongs with the unit that launched the agent, so that it does not stop with ours.
            home.adopt(agent.supervisor.insert(supervisor::spawn(id, listener)?).id())?;
        }
        // If any of this fails the cgroup stays empty, and the next tick retires it.
        Ok(if is_sender() { agent.enrolment.cgroup.adopt(sender.pid) } else { Ok(()) }?)
    }

    pub(super) fn enroll(&mut self, name: String, subject: &Subject) -> Result<AgentStatus, Failure> {
        self.retire_finished_agents();
        let cgroup = self.find(subject)?;
        let id = if let Subject::Pid(pid) = *subject {
            let ordinary =
                Stat::of(pid).is_some_and(|stat| !stat.kernel_thread) && pid != 1 && pid != std::process::id();
            let uid = owner_of(pid)
                .filter(|_| ordinary)
                .ok_or_else(|| invalid(format!("process {pid} cannot be enrolled")))?;
            let project = self.take_survey(uid, Survey::of_process(pid))?;
            let id = self.admit((name, uid, project), Route::Process, (&cgroup, Some(pid)), None)?;
            gather(pid, &cgroup, &self.agents[&id].enrolment.cgroup)?;
            id
        } else {
            if cgroup.contains(&self.kernel()?.cgroups.of_process(std::process::id())?) {
                return Err(invalid(format!("{cgroup} holds the daemon itself")));
            }
            let first = cgroup.tree().iter().flat_map(Cgroup::processes).find_map(|pid| Some((pid, owner_of(pid)?)));
            let uid = first.map_or(0, |(_, uid)| uid);
            let project = self.take_survey(uid, first.map(|(pid, _)| Survey::of_process(pid)).unwrap_or_default())?;
            self.admit((name, uid, project), Route::Cgroup, (&cgroup, first.map(|(pid, _)| pid)), None)?
        };
        let agent = &self.agents[&id].enrolment;
        match strictest(&self.latches, |selector| selector.selects_agent(&agent.name)).map(|latch| latch.action) {
            Some(Action::Kill) => agent.cgroup.kill(deadline()).map(drop)?,
            Some(_) => agent.cgroup.freeze(deadline()).map(drop)?,
            None => {}
        }
        Ok(self.agent_status(agent))
    }

    /// The cgroup that `subject` is, or is in.
    pub(super) fn find(&mut self, subject: &Subject) -> Result<Cgroup, Failure> {
        let root = &self.kernel()?.cgroups;
        match subject {
            Subject::Pid(pid) => root.of_process(*pid).map_err(|error| invalid(format!("{error:#}"))),
            Subject::Unit(unit) => root.of_unit(unit).ok_or_else(|| invalid(format!("the unit {unit} is not running"))),
            Subject::Cgroup(path) => {
                // Either as mounted, or as /proc/PID/cgroup spells it.
                let below = path.strip_prefix(&root.0).or(path.strip_prefix("/")).unwrap_or(path);
                let found = root.0.join(below).canonicalize().ok().map(Cgroup);
                let found = found.filter(|found| root.contains(found) && found.0.is_dir());
                found.ok_or_else(|| invalid(format!("{} is not a cgroup below {root}", path.display())))
            }
        }
    }

    /// Guards `place` itself for [`Route::Cgroup`], and otherwise a new, empty cgroup in it.
    fn admit(
        &mut self,
        (agent, uid, project): (String, u32, Project),
        route: Route,
        (place, first_process): (&Cgroup, Option<u32>),
        filter: Option<Filter>,
    ) -> Result<AgentId, Failure> {
        let spelt = name("an agent's name", &agent)?;
        let whole = route == Route::Cgroup;
        let overlaps = |other: &Cgroup| other.contains(place) || (whole && place.contains(other));
        if let Some(other) = self.agents.values().map(|other| &other.enrolment).find(|other| overlaps(&other.cgroup)) {
            return Err(invalid(format!("that overlaps the agent `{}`, which is enrolled already", other.name)));
        }
        let kernel = self.kernel()?;
        if place.level(&kernel.cgroups) + u32::from(!whole) > MAX_CGROUP_LEVEL {
            return Err(Code::Limit.because(format!("{place} is more than {MAX_CGROUP_LEVEL} levels deep")));
        }
        // Under the launcher's, so that its unit still stops and limits the agent.
        let cgroup = if whole { place.clone() } else { place.ensure_child(&format!("sinkwatch-{:016x}", random()))? };
        if !whole {
            report("note this daemon's home on a cgroup", self.home.note_on(&cgroup));
        }
        let id = cgroup.id().with_context(|| format!("{cgroup} has gone"))?;
        let filter = filter.map(|filter| filter.coverage);
        let mut enrolment = Enrolment {
            id: id.0,
            name: agent,
            uid,
            cgroup,
            route,
            filter,
            holds_severed: false,
            resolvers: first_process.map(own_name_servers).unwrap_or_default(),
            project,
        };

        let guarded = self.guard(&mut enrolment, spelt);
        self.agents.insert(id, Agent { enrolment, supervisor: None, launcher: None });
        if let Err(error) = guarded.and_then(|()| self.update_watch(self.agents.len() == 1)) {
            self.retire(id);
            return Err(error.into());
        }
        self.log_agent("enroll", id);
        Ok(id)
    }

    fn guard(&mut self, agent: &mut Enrolment, name: sinkwatch_common::text::Name) -> Result<()> {
        let resolvers = self.resolvers_for(agent);
        let kernel = self.kernel()?;
        agent.holds_severed = agent.owns_cgroup() && kernel.probes.hold_severed(&agent.cgroup)?;
        self.store.save_agent(agent)?;
        let kernel = self.kernel()?;
        kernel.probes.guard(agent.id(), &agent.cgroup, agent.holds_severed)?;
        let free_tasks = kernel.sizes.tasks_for_one(kernel.maps.tasks.capacity());
        kernel.shares.insert(agent.id(), Share { free_tasks, ..Share::default() })?;
        let flags = if agent.owns_cgroup() { state::Agent::LAUNCHED } else { 0 };
        kernel.maps.agents.insert(agent.id(), state::Agent { name, flags, resolvers })
    }

    /// Tells the probes where agents are. `switched` is whether the first has come or the last has gone.
    fn update_watch(&mut self, switched: bool) -> Result<()> {
        let Some(kernel) = &mut self.kernel else { return Ok(()) };
        if switched {
            kernel.probes.watch_syscalls(!self.agents.is_empty())?;
        }
        kernel.maps.set_agent_levels(self.agents.values().map(|agent| agent.enrolment.cgroup.level(&kernel.cgroups)))
    }

    fn log_agent(&mut self, op: &str, id: AgentId) {
        let Some(agent) = self.agents.get(&id).map(|agent| &agent.enrolment) else { return };
        let mut record = Record::new(Kind::Agent, op, agent.cgroup.to_string());
        (record.agent, record.details.uid) = (Some(agent.name.clone()), Some(agent.uid));
        record.details.owner = agent.owner();
        self.record(&[record]);
    }

    pub(super) fn take_over_agents(&mut self) -> Result<()> {
        let Some(kernel) = &mut self.kernel else { return Ok(()) };
        for enrolment in self.store.agents()? {
            if !enrolment.is_over() {
                kernel.probes.guard(enrolment.id(), &enrolment.cgroup, enrolment.holds_severed)?;
            }
            self.agents.insert(enrolment.id(), Agent { enrolment, supervisor: None, launcher: None });
        }
        self.update_watch(true)?;
        self.kernel.iter().for_each(|kernel| kernel.probes.drop_other_tier());
        Ok(())
    }

    fn retire(&mut self, id: AgentId) {
        // Its last events need its name.
        self.drain();
        self.collect_repeats();
        self.log_agent("retire", id);
        let Some((agent, kernel)) = self.agents.remove(&id).zip(self.kernel.as_mut()) else { return };
        let released = agent.enrolment.release(&kernel.pins, &mut kernel.maps);
        report("release an agent", released.and_then(|()| self.store.remove_agent(id)));
        kernel.shares.remove(id);
        if let Some(mut supervisor) = agent.supervisor {
            report(
                "stop a supervisor",
                supervisor.kill().and_then(|()| supervisor.wait()).map(drop).map_err(Into::into),
            );
        }
        report("update the probes", self.update_watch(self.agents.is_empty()));
    }

    pub(super) fn retire_finished_agents(&mut self) {
        let over = self.agents.iter().filter(|(_, agent)| agent.enrolment.is_over());
        over.map(|(&id, _)| id).collect::<Vec<_>>().into_iter().for_each(|id| self.retire(id));
    }

    /// Ends what is left of the agents that `launcher` started.
    pub(super) fn end_agents_of(&mut self, launcher: u32) {
        for agent in self.agents.values().filter(|agent| agent.launcher == Some(launcher) && !agent.enrolment.is_over())
        {
            report("kill an agent", crate::switch::kill_agent(&agent.enrolment.cgroup, deadline()).map(drop));
        }
        self.retire_finished_agents();
    }
}
