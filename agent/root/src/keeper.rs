//! Keeps a seccomp supervisor running for an agent on the `compat` tier.

use std::io;
use std::process::Child;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use sinkwatch_common::state::AgentId;
use sinkwatch_host::cgroup::Cgroup;
use sinkwatch_host::process::Process;
use sinkwatch_kernel::compat::supervisor::{Post, serves};

/// A supervisor that keeps dying is started no more often than this.
const BETWEEN_STARTS: Duration = Duration::from_millis(100);

/// Holds the running supervisor. It is empty once there is none, and none is to follow.
#[derive(Clone)]
pub struct Keeper(Arc<Mutex<Option<Arc<Process>>>>);

/// `cgroup` is that of what launched the agent, so that the supervisor does not stop with us.
fn spawn(post: &Post, agent: AgentId, cgroup: &Cgroup) -> io::Result<(Child, Arc<Process>)> {
    let mut child = post.spawn(agent)?;
    let placed = cgroup.adopt(child.id()).and_then(|()| Process::open(child.id()));
    let process = placed.map_err(io::Error::other).inspect_err(|_| drop(child.kill().and(child.wait())))?;
    Ok((child, process.into()))
}

impl Keeper {
    pub fn start(post: Post, agent: AgentId, cgroup: &Cgroup) -> io::Result<Self> {
        let (child, process) = spawn(&post, agent, cgroup)?;
        Self::keep((Some(child), process), Some(post), agent, cgroup.clone())
    }

    /// For the supervisor that an earlier daemon started, if it still runs.
    pub fn take_over(agent: AgentId, cgroup: &Cgroup) -> Option<Self> {
        let pid = cgroup.processes().into_iter().find(|&pid| serves(pid, agent))?;
        let process = Process::open(pid).ok().filter(|_| serves(pid, agent))?;
        let post = Post::of(&process);
        Self::keep((None, process.into()), post, agent, cgroup.clone()).ok()
    }

    fn keep(
        first: (Option<Child>, Arc<Process>),
        post: Option<Post>,
        agent: AgentId,
        cgroup: Cgroup,
    ) -> io::Result<Self> {
        let (mut child, mut process) = first;
        let keeper = Self(Arc::new(Mutex::new(Some(Arc::clone(&process)))));
        let own = keeper.clone();
        thread::Builder::new().name("keeper".into()).spawn(move || {
            loop {
                let began = Instant::now();
                while !process.wait(Instant::now() + Duration::from_secs(3600)) {}
                drop(child.take().map(|mut child| child.wait()));
                thread::sleep(BETWEEN_STARTS.saturating_sub(began.elapsed()));
                let mut running = own.running();
                let Some(post) = running.take().and(post.as_ref()).filter(|post| post.is_needed()) else { return };
                tracing::error!("the supervisor of the agent in {cgroup} has ended; another starts now");
                match spawn(post, agent, &cgroup) {
                    Ok((next, next_process)) => (child, process) = (Some(next), next_process),
                    Err(error) => return tracing::error!("cannot start a supervisor: {error}"),
                }
                *running = Some(Arc::clone(&process));
            }
        })?;
        Ok(keeper)
    }

    fn running(&self) -> MutexGuard<'_, Option<Arc<Process>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn has_supervisor(&self) -> bool {
        self.running().is_some()
    }

    pub fn stop(self) {
        self.running().take().into_iter().for_each(|process| process.kill());
    }
}
