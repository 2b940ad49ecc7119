//! Answers the worker, with a thread for each channel.

use std::io::{self, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use libsystemd::daemon::{NotifyState, notify, watchdog_enabled};
use rustix::fs::Mode;
use serde::Serialize;
use sinkwatch_common::state::AgentId;
use sinkwatch_host::home::Home;
use sinkwatch_host::tier::Tier;
use sinkwatch_kernel::file_maps::Identifier;
use sinkwatch_kernel::objects::SHARED;
use sinkwatch_kernel::pins::Pins;
use sinkwatch_kernel::probes::{KernelTypes, Sizes};
use sinkwatch_kernel::sys::heap;
use sinkwatch_kernel::volumes::Volumes;
use sinkwatch_kernel::{generation, origins};

use crate::agents::Agents;
use crate::children::Child;
use crate::error::{Error, Result, check};
use crate::protocol::{Fault, ProbeRequest, Program, Readiness, Request};
use crate::{channel, looking};

const MAX_CHANNELS: usize = 256;

/// What the operator has chosen. The worker can change none of it.
pub struct Settings {
    pub home: Home,
    /// None under `--no-kernel`.
    pub probes: Option<(Option<Tier>, Sizes)>,
    /// The policy and the latch file, by their absolute paths.
    pub files: Vec<PathBuf>,
    /// Whom the reader becomes.
    pub reader: Option<u32>,
    /// It serves `run --policy`. Then it has its agent's environment, and must not speak for that service.
    pub hosted: bool,
}

pub struct Server {
    pub settings: Settings,
    agents: Mutex<Option<Agents>>,
    /// Read while the first worker compiles its policy.
    kernel_types: Mutex<Option<KernelTypes>>,
    /// It outlasts a worker, so that clients wait for the next instead of finding no daemon.
    listener: Mutex<Option<UnixListener>>,
    /// How many workers have become ready.
    starts: AtomicU32,
    launcher: u32,
}

type Reply = (Vec<u8>, Vec<OwnedFd>);

fn handing(answer: &impl Serialize, descriptors: impl IntoIterator<Item = OwnedFd>) -> Result<Reply> {
    Ok((postcard::to_stdvec(answer).map_err(io::Error::other)?, descriptors.into_iter().collect()))
}

fn plain(answer: impl Serialize) -> Result<Reply> {
    handing(&answer, [])
}

/// Anyone may connect; what they may do is decided for each message.
fn listen(path: &Path) -> io::Result<UnixListener> {
    // We hold the lock, so a socket that is there is a dead daemon's.
    let _ = std::fs::remove_file(path);
    // By the mask, since a chmod afterwards would follow a symlink that had been put in its place.
    let mask = rustix::process::umask(Mode::from_raw_mode(0o111));
    let listener = UnixListener::bind(path);
    rustix::process::umask(mask);
    let listener = listener?;
    rustix::net::sockopt::set_socket_passcred(&listener, true)?;
    Ok(listener)
}

impl Server {
    pub fn new(settings: Settings) -> Self {
        let (agents, kernel_types, listener, starts) = Default::default();
        Self { settings, agents, kernel_types, listener, starts, launcher: std::os::unix::process::parent_id() }
    }

    pub fn starts(&self) -> u32 {
        self.starts.load(Ordering::Relaxed)
    }

    pub fn agents(&self) -> MutexGuard<'_, Option<Agents>> {
        self.agents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Until the worker has gone.
    pub fn accept(self: Arc<Self>, control: &UnixStream) {
        if self.settings.probes.is_some() && self.agents().is_none() {
            // A failure comes again when they are needed.
            *self.kernel_types.lock().unwrap_or_else(PoisonError::into_inner) =
                heap::on_own_thread(KernelTypes::read).ok().and_then(|read| read.ok());
        }
        while let Ok(((), channels)) = channel::receive(control) {
            for channel in channels.into_iter().filter(|_| Arc::strong_count(&self) < MAX_CHANNELS) {
                let server = Arc::clone(&self);
                // If there is no thread for it, the worker finds it closed.
                let _ = std::thread::Builder::new().spawn(move || server.serve(&channel.into()));
            }
        }
    }

    fn serve(&self, channel: &UnixStream) -> io::Result<()> {
        let mut child = None;
        loop {
            let (reply, descriptors) = match self.answer(channel::receive(channel)?.0, &mut child) {
                Ok((answer, descriptors)) => (Ok::<_, Fault>(answer), descriptors),
                Err(Error::File(error)) => (Err((error.raw_os_error(), error.to_string())), Vec::new()),
                Err(error) => (Err((None, error.with_causes())), Vec::new()),
            };
            channel::send(channel, &reply, &descriptors)?;
        }
    }

    fn answer(&self, request: Request, child: &mut Option<Child>) -> Result<Reply> {
        let Settings { home, files, reader, .. } = &self.settings;
        match request {
            Request::Attach { labels_files } => self.attach(labels_files),
            Request::Probes(request) => self.use_probes(request),
            Request::Look { query, path } => plain(looking::look(query, path.as_ref(), files)?),
            Request::Open { path, reader } => handing(&(), [looking::open(path.as_ref(), reader)?]),
            Request::Resolvers { pid } => plain(looking::resolv_conf_of(pid)?),
            Request::Start(program) => {
                let (what, started) = match program {
                    Program::Reader => ("the reader", Child::reader(*reader)),
                    Program::FleetLink => ("the fleet's link", Child::fleet_link()),
                    Program::LogQuery { uid } => {
                        // To the system calls, the highest id means "stay as you are".
                        check(uid != u32::MAX, "that is no user")?;
                        ("the process that reads the log", Child::log_query(home, uid))
                    }
                };
                let (started, socket) = started.map_err(|source| Error::Start { what, source })?;
                *child = Some(started);
                handing(&(), [socket])
            }
            Request::Finish { kill } => plain(child.take().map(|mut child| child.finish(kill)).transpose()?.flatten()),
            Request::Listen => {
                let (mut kept, path) = (self.listener.lock().unwrap_or_else(PoisonError::into_inner), home.socket());
                let listener =
                    kept.take().map_or_else(|| listen(&path), Ok).map_err(|source| Error::Listen { path, source })?;
                handing(&(), [kept.insert(listener).try_clone()?.into()])
            }
            Request::Ready { status } => self.ready(&status.replace(char::is_control, " ")),
            // The daemon of `run --policy` is not meant to be there afterwards.
            Request::Monitoring(only) => plain(home.note_monitoring(only && !self.settings.hosted)?),
            Request::Alive => plain(notify(false, &[NotifyState::Watchdog]).map(drop)?),
        }
    }

    fn attach(&self, labels_files: bool) -> Result<Reply> {
        let (tier, sizes) = self.settings.probes.ok_or(Error::Refused("this daemon has no probes".into()))?;
        let (sizes, mut kept) = (if labels_files { sizes } else { sizes.without_persistence() }, self.agents());
        let attach = || {
            let types = self.kernel_types.lock().unwrap_or_else(PoisonError::into_inner).take();
            Agents::attach(types.map_or_else(KernelTypes::read, Ok)?, Pins::of(&self.settings.home), tier, sizes)
        };
        let agents = kept.take().map_or_else(|| heap::on_own_thread(attach)?, Ok)?;
        let agents = kept.insert(agents);
        origins::refresh(&agents.objects)?;
        heap::trim();
        let shared: std::result::Result<Vec<_>, _> =
            SHARED.iter().map(|name| agents.objects.descriptor(name)).collect();
        handing(&agents.probes.tier, shared?)
    }

    fn use_probes(&self, request: ProbeRequest) -> Result<Reply> {
        let mut agents = self.agents();
        let agents = agents.as_mut().ok_or(Error::Refused("no probes are attached".into()))?;
        match request {
            ProbeRequest::NewTables => handing(&(), [agents.tables.insert(generation::create()?).try_clone()?]),
            ProbeRequest::Remount => plain(origins::refresh(&agents.objects)?),
            ProbeRequest::CreateCgroup { parent } => plain(agents.create_cgroup(&self.settings.home, &parent)?),
            ProbeRequest::Guard { cgroup, holds_severed } => plain(agents.guard(cgroup, holds_severed)?),
            ProbeRequest::IsSupervised { id } => plain(agents.is_supervised(AgentId(id))),
            ProbeRequest::TakenOver(containers) => plain(agents.taken_over(containers)?),
            ProbeRequest::SuperviseRuntime { id, pid, uid, listener } => {
                plain(agents.supervise_runtime(AgentId(id), pid, uid, listener)?)
            }
            ProbeRequest::NoteVolumes { cgroup, pid, root } => {
                plain(agents.note_volumes(&cgroup, pid, root.as_ref())?)
            }
            ProbeRequest::Join { cgroup, pid, uid, listener } => plain(agents.join(&cgroup, pid, uid, listener)?),
            ProbeRequest::Gather { cgroup, pid } => plain(agents.gather(&cgroup, pid)?),
            ProbeRequest::Release { id, cgroup, is_ours } => plain(agents.release(AgentId(id), &cgroup, is_ours)?),
            ProbeRequest::Stop(stop) => plain(agents.stop(&stop)?),
            ProbeRequest::Kill { pid } => plain(agents.kill(pid)?),
            ProbeRequest::Reset { pid, fd, peer, local_port } => plain(agents.reset(pid, fd, peer, local_port)?),
            ProbeRequest::FilesExist(files) => {
                let volumes = Volumes::open(&Identifier::open(&agents.objects)?)?;
                plain(files.into_iter().map(|file| volumes.has(bytemuck::cast(file))).collect::<Vec<_>>())
            }
        }
    }

    fn ready(&self, status: &str) -> Result<Reply> {
        let (is_first, hosted) = (self.starts.fetch_add(1, Ordering::Relaxed) == 0, self.settings.hosted);
        tracing::info!("ready {status}");
        if hosted && is_first {
            writeln!(io::stdout(), "ready")?;
        } else if !hosted
            && let Err(error) = notify(false, &[NotifyState::Ready, NotifyState::Status(format!("Guarding {status}"))])
        {
            tracing::warn!("cannot tell systemd that the daemon is ready: {error}");
        }
        let pipe = hosted.then(|| io::stdin().as_fd().try_clone_to_owned()).transpose()?;
        handing(&Readiness { launcher: self.launcher, watchdog: watchdog_enabled(false).filter(|_| !hosted) }, pipe)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use sinkwatch_host::cgroup::Cgroup;
    use sinkwatch_host::files::Query;

    use super::*;
    use crate::Root;

    #[test]
    fn the_worker_reads_only_its_settings_and_what_a_user_could() {
        let folder = tempfile::tempdir().unwrap();
        let [policy, private, link] = ["policy", "private", "cgroup.procs"].map(|name| folder.path().join(name));
        for path in [&policy, &private] {
            std::fs::write(path, "text").unwrap();
            std::fs::set_permissions(path, PermissionsExt::from_mode(0o600)).unwrap();
        }
        symlink(&private, &link).unwrap();
        let home = Home::from_environment().unwrap();
        let server =
            Server::new(Settings { home, probes: None, files: vec![policy.clone()], reader: None, hosted: false });
        let (ours, theirs) = UnixStream::pair().unwrap();
        std::thread::spawn(move || Arc::new(server).accept(&theirs));
        let (root, pid) = (Root::over(ours), std::process::id());

        let reads = |path: &Path| root.look(Query::Read { limit: 9, may_wait: false }, path).is_ok();
        assert!(reads(&policy) && reads(format!("/proc/{pid}/stat").as_ref()));
        let through_proc = [format!("/proc/{pid}/root{}", private.display()), format!("/proc/{pid}/maps")];
        assert!(!reads(&private) && !reads(&link) && !through_proc.iter().any(|path| reads(path.as_ref())));

        let owner = rustix::process::geteuid().as_raw();
        assert!(root.open_for(owner, &private).is_some() && root.open_for(owner + 1, &private).is_none());
        assert!(root.open_for(owner, "/dev/zero".as_ref()).is_none() && root.locate(folder.path()).is_none());
        assert!(std::fs::File::from(root.locate(&private).unwrap()).read(&mut [0]).is_err());
        assert!(root.attach(false).is_err() && root.guard(&Cgroup("/".into()), false).is_err());
    }
}
