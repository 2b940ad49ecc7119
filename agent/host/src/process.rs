//! Other processes, held by descriptor so that a reused id is never mistaken for them.

use std::os::fd::OwnedFd;
use std::time::Instant;

use rustix::event::{PollFd, PollFlags};
use rustix::io::Errno;
use rustix::process::{Pid, PidfdFlags, PidfdGetfdFlags, Signal};

use crate::error::{Error, Result};
use crate::files;

pub struct Process(OwnedFd);

/// False if the deadline came first.
pub fn wait_until(fd: PollFd, deadline: Instant) -> bool {
    let mut fds = [fd];
    loop {
        let left = deadline.saturating_duration_since(Instant::now()).try_into().ok();
        match rustix::event::poll(&mut fds, left.as_ref()) {
            Err(Errno::INTR) => {}
            ready => return ready.is_ok_and(|ready| ready > 0),
        }
    }
}

impl Process {
    pub fn open(pid: u32) -> Result<Self> {
        let opened =
            Pid::from_raw(pid.cast_signed().max(0)).map(|pid| rustix::process::pidfd_open(pid, PidfdFlags::empty()));
        Ok(Self(opened.unwrap_or(Err(Errno::SRCH)).map_err(|cause| Error::Process { pid, cause })?))
    }

    pub fn has_gone(pid: u32) -> bool {
        Self::open(pid).ok().is_none_or(|process| process.has_ended())
    }

    pub fn kill(&self) {
        // The only way to fail is that it has ended.
        let _ = rustix::process::pidfd_send_signal(&self.0, Signal::KILL);
    }

    /// False if it has not ended by the deadline.
    pub fn wait(&self, deadline: Instant) -> bool {
        wait_until(PollFd::new(&self.0, PollFlags::IN), deadline)
    }

    pub fn has_ended(&self) -> bool {
        self.wait(Instant::now())
    }

    /// A copy of one of its descriptors.
    pub fn descriptor(&self, fd: i32) -> std::io::Result<OwnedFd> {
        Ok(rustix::process::pidfd_getfd(&self.0, fd, PidfdGetfdFlags::empty())?)
    }
}

/// The time since boot, as [`Stat::started`] counts it.
pub fn clock_ticks() -> u64 {
    let up = rustix::time::clock_gettime(rustix::time::ClockId::Boottime);
    (up.tv_sec * 100 + up.tv_nsec / 10_000_000).cast_unsigned()
}

/// What `/proc/PID/stat` says.
pub struct Stat {
    pub parent: u32,
    pub exiting: bool,
    /// By a signal or a debugger.
    pub stopped: bool,
    pub kernel_thread: bool,
    /// Whether its group is the one that its terminal serves.
    pub foreground: bool,
    /// In clock ticks since boot.
    pub started: u64,
    /// It leads the job that has its terminal's input.
    pub leads_foreground: bool,
}

impl Stat {
    pub fn of(pid: u32) -> Option<Self> {
        const PF_EXITING: u64 = 4;
        const PF_KTHREAD: u64 = 0x20_0000;
        let line = files::read(format!("/proc/{pid}/stat")).ok()?;
        // The name, in brackets, is the process's own to choose. No bracket follows it.
        let after_name = line.rsplit(')').next()?;
        let field = |index| after_name.split_ascii_whitespace().nth(index)?.parse::<u64>().ok();
        let (parent, flags, started) = (field(1)?.try_into().ok()?, field(6)?, field(19)?);
        let (exiting, kernel_thread) = (flags & PF_EXITING != 0, flags & PF_KTHREAD != 0);
        let (foreground, leads_foreground) = (field(5) == Some(field(2)?), field(5) == Some(pid.into()));
        let stopped = after_name.trim_start().starts_with(['T', 't']);
        Some(Self { parent, exiting, stopped, kernel_thread, foreground, started, leads_foreground })
    }
}

/// The numbers on one line of `/proc/PID/status`, such as `Uid` or `NSpid`.
pub fn status_numbers(pid: u32, key: &str) -> Option<Vec<u32>> {
    numbers_in_status(&files::read(format!("/proc/{pid}/status")).ok()?, key)
}

pub fn numbers_in_status(status: &str, key: &str) -> Option<Vec<u32>> {
    let line = status.split('\n').find_map(|line| line.strip_prefix(key)?.strip_prefix(':'))?;
    line.split_ascii_whitespace().map(|number| number.parse().ok()).collect()
}

/// Its real user.
pub fn owner_of(pid: u32) -> Option<u32> {
    status_numbers(pid, "Uid")?.first().copied()
}
