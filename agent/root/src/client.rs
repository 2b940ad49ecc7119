//! The worker's end. Each request takes a channel for itself, so a slow one holds up no other thread's.

use std::fs::File;
use std::io;
use std::net::SocketAddr;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use serde::de::DeserializeOwned;
use sinkwatch_common::persist::FileId;
use sinkwatch_common::state::AgentId;
use sinkwatch_host::cgroup::Cgroup;
use sinkwatch_host::files::{self, Query};
use sinkwatch_host::mounts::Volumes;
use sinkwatch_host::tier::Tier;
use sinkwatch_kernel::objects::Objects;
use sinkwatch_kernel::stopping::Stop;

use crate::error::{Error, Result};
use crate::protocol::{Fault, ProbeRequest, Program, Readiness, Request};
use crate::{channel, looking};

pub struct Root {
    /// The socket over which new channels are sent, and those that are idle.
    channels: Mutex<(UnixStream, Vec<UnixStream>)>,
}

fn exchange<T: DeserializeOwned>(channel: &UnixStream, request: &Request) -> Result<(T, Vec<OwnedFd>)> {
    let reply = channel::send(channel, request, &[]).and_then(|()| channel::receive(channel));
    match reply.map_err(Error::Channel)? {
        (Ok::<Vec<u8>, Fault>(answer), descriptors) => {
            Ok((postcard::from_bytes(&answer).map_err(|error| Error::Channel(io::Error::other(error)))?, descriptors))
        }
        (Err((Some(number), _)), _) => Err(io::Error::from_raw_os_error(number).into()),
        (Err((None, message)), _) => Err(Error::Failed(message)),
    }
}

fn only<T: From<OwnedFd>>(((), mut descriptors): ((), Vec<OwnedFd>)) -> Result<T> {
    descriptors.pop().map(T::from).ok_or(Error::Channel(io::Error::other("the worker has too many open files")))
}

impl Root {
    /// Through standard input. From now on [`files`] asks it for what this process may not see.
    pub fn connect() -> Result<Arc<Self>> {
        let root = Arc::new(Self::over(io::stdin().as_fd().try_clone_to_owned()?.into()));
        let own = Arc::clone(&root);
        files::delegate(Box::new(move |query, path| own.look(query, path)));
        Ok(root)
    }

    pub(crate) fn over(control: UnixStream) -> Self {
        Self { channels: Mutex::new((control, Vec::new())) }
    }

    fn channel(&self) -> Result<UnixStream> {
        let (control, idle) = &mut *self.channels.lock().unwrap_or_else(PoisonError::into_inner);
        let open = || {
            let (ours, theirs) = UnixStream::pair()?;
            channel::send(control, &(), &[theirs.into()]).map(|()| ours)
        };
        idle.pop().map_or_else(open, Ok).map_err(Error::Channel)
    }

    fn ask<T: DeserializeOwned>(&self, request: &Request) -> Result<(T, Vec<OwnedFd>)> {
        let channel = self.channel()?;
        let reply = exchange(&channel, request);
        if !matches!(reply, Err(Error::Channel(_))) {
            self.channels.lock().unwrap_or_else(PoisonError::into_inner).1.push(channel);
        }
        reply
    }

    fn probes<T: DeserializeOwned>(&self, request: ProbeRequest) -> Result<T> {
        Ok(self.ask(&Request::Probes(request))?.0)
    }

    pub(crate) fn look(&self, query: Query, path: &Path) -> io::Result<files::Answer> {
        match self.ask(&Request::Look { query, path: path.into() }) {
            Ok((answer, _)) => Ok(answer),
            Err(Error::File(error)) => Err(error),
            Err(error) => Err(io::Error::other(error)),
        }
    }

    pub fn attach(&self, labels_files: bool) -> Result<(Tier, Objects)> {
        self.ask(&Request::Attach { labels_files }).map(|(tier, given)| (tier, Objects::Given(given)))
    }

    fn open(&self, path: &Path, reader: Option<u32>) -> Option<OwnedFd> {
        match looking::open(path, reader) {
            Err(Error::File(error)) if error.kind() == io::ErrorKind::PermissionDenied => {
                self.ask(&Request::Open { path: path.into(), reader }).and_then(only).ok()
            }
            opened => opened.ok(),
        }
    }

    /// A regular file that `uid` could read too.
    pub fn open_for(&self, uid: u32, path: &Path) -> Option<File> {
        self.open(path, Some(uid)).map(File::from)
    }

    /// A regular file, which can be identified but not read.
    pub fn locate(&self, path: &Path) -> Option<OwnedFd> {
        self.open(path, None)
    }

    pub fn resolv_conf_of(&self, pid: u32) -> Option<String> {
        Some(self.ask(&Request::Resolvers { pid }).ok()?.0)
    }

    pub fn start(&self, program: Program) -> Result<Child> {
        let channel = self.channel()?;
        Ok(Child { socket: only(exchange(&channel, &Request::Start(program))?)?, channel })
    }

    pub fn listen(&self) -> Result<UnixListener> {
        only(self.ask(&Request::Listen)?)
    }

    /// Also returns the pipe that a hosted daemon's launcher holds open.
    pub fn ready(&self, status: String) -> Result<(Readiness, Option<OwnedFd>)> {
        self.ask(&Request::Ready { status }).map(|(readiness, mut pipe)| (readiness, pipe.pop()))
    }

    pub fn alive(&self) -> Result<()> {
        self.ask(&Request::Alive).map(|((), _)| ())
    }

    pub fn new_tables(&self) -> Result<OwnedFd> {
        only(self.ask(&Request::Probes(ProbeRequest::NewTables))?)
    }

    pub fn follow_mounts(&self) -> Result<()> {
        self.probes(ProbeRequest::Remount)
    }

    /// Also returns whether it holds severed connections.
    pub fn create_cgroup(&self, parent: &Cgroup) -> Result<(Cgroup, bool)> {
        self.probes(ProbeRequest::CreateCgroup { parent: parent.clone() })
    }

    pub fn guard(&self, cgroup: &Cgroup, holds_severed: bool) -> Result<()> {
        self.probes(ProbeRequest::Guard { cgroup: cgroup.clone(), holds_severed })
    }

    pub fn taken_over(&self, containers: Vec<(u64, Cgroup)>) -> Result<()> {
        self.probes(ProbeRequest::TakenOver(containers))
    }

    pub fn supervise_runtime(&self, AgentId(id): AgentId, pid: u32, uid: u32, listener: i32) -> Result<()> {
        self.probes(ProbeRequest::SuperviseRuntime { id, pid, uid, listener })
    }

    pub fn note_volumes(&self, cgroup: &Cgroup, pid: u32, root: &Path) -> Result<Volumes> {
        self.probes(ProbeRequest::NoteVolumes { cgroup: cgroup.clone(), pid, root: root.into() })
    }

    pub fn join(&self, cgroup: &Cgroup, pid: u32, uid: u32, listener: Option<i32>) -> Result<()> {
        self.probes(ProbeRequest::Join { cgroup: cgroup.clone(), pid, uid, listener })
    }

    pub fn is_supervised(&self, AgentId(id): AgentId) -> Result<bool> {
        self.probes(ProbeRequest::IsSupervised { id })
    }

    pub fn note_monitoring(&self, only: bool) -> Result<()> {
        self.ask(&Request::Monitoring(only)).map(|((), _)| ())
    }

    pub fn gather(&self, cgroup: &Cgroup, pid: u32) -> Result<()> {
        self.probes(ProbeRequest::Gather { cgroup: cgroup.clone(), pid })
    }

    pub fn release(&self, AgentId(id): AgentId, cgroup: &Cgroup, is_ours: bool) -> Result<()> {
        self.probes(ProbeRequest::Release { id, cgroup: cgroup.clone(), is_ours })
    }

    /// Returns whether every process had responded in time.
    pub fn stop(&self, stop: Stop) -> Result<bool> {
        self.probes(ProbeRequest::Stop(stop))
    }

    pub fn kill(&self, pid: u32) -> Result<()> {
        self.probes(ProbeRequest::Kill { pid })
    }

    pub fn reset(&self, pid: u32, fd: i32, peer: SocketAddr, local_port: u16) -> Result<()> {
        self.probes(ProbeRequest::Reset { pid, fd, peer, local_port })
    }

    pub fn files_exist(&self, files: impl Iterator<Item = FileId>) -> Result<Vec<Option<bool>>> {
        self.probes(ProbeRequest::FilesExist(files.map(bytemuck::cast).collect()))
    }
}

/// A process that root has started for the worker. It is killed when this is dropped.
pub struct Child {
    /// One of a pair, which has no name that anything else could connect to.
    pub socket: UnixStream,
    channel: UnixStream,
}

impl Child {
    /// Its exit status, or None if a signal has ended it.
    pub fn finish(self, kill: bool) -> Result<Option<i32>> {
        Ok(exchange(&self.channel, &Request::Finish { kill })?.0)
    }
}
