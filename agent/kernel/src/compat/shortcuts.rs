//! Quick ways to where most paths start. The way through /proc takes a fifth of the time of a whole question.

use std::cell::RefCell;
use std::os::fd::OwnedFd;

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, PidfdFlags, PidfdGetfdFlags, pidfd_getfd, pidfd_open};

use crate::control::Program;
use crate::error::{Error, Result};
use crate::objects::Objects;

const REMEMBERED_THREADS: usize = 32;

/// For one thread of the supervisor. It keeps no folder of the agent's open, as that would keep a filesystem mounted.
pub struct Shortcuts {
    shares_root: Program,
    root: OwnedFd,
    /// Each with its pidfd, if the kernel gives one.
    threads: RefCell<[(u32, Option<OwnedFd>); REMEMBERED_THREADS]>,
}

/// Before Linux 6.9 only a process's first thread can have one.
fn open_thread(tid: u32) -> Option<OwnedFd> {
    const PIDFD_THREAD: PidfdFlags = PidfdFlags::from_bits_retain(libc::O_EXCL.cast_unsigned());
    let tid = Pid::from_raw(tid.cast_signed())?;
    pidfd_open(tid, PIDFD_THREAD).or_else(|_| pidfd_open(tid, PidfdFlags::empty())).ok()
}

impl Shortcuts {
    pub fn open(objects: &Objects) -> Result<Self> {
        let root = rustix::fs::open("/", OFlags::PATH | OFlags::CLOEXEC, Mode::empty());
        let root = root.map_err(|error| Error::Supervisor(error.into()))?;
        Ok(Self { shares_root: Program::open(objects, "shares_root")?, root, threads: RefCell::default() })
    }

    /// The thread's root if that is ours, and the id of its process.
    pub fn root(&self, tid: u32) -> Option<(&OwnedFd, u32)> {
        self.shares_root.run(&tid).ok().filter(|&pid| pid != 0).map(|pid| (&self.root, pid))
    }

    /// A copy of one of the thread's descriptors.
    pub fn descriptor(&self, tid: u32, fd: i32) -> Option<OwnedFd> {
        let known = &mut self.threads.borrow_mut()[tid as usize % REMEMBERED_THREADS];
        if known.0 != tid {
            *known = (tid, open_thread(tid));
        }
        // The id may be a new thread's by now.
        pidfd_getfd(known.1.as_ref()?, fd, PidfdGetfdFlags::empty()).inspect_err(|_| known.0 = 0).ok()
    }
}
