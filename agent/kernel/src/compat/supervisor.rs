//! The process that answers one agent's seccomp filter.
//!
//! It holds no policy, only the pinned probe that it asks, so it needs neither the daemon nor word of a reload. If it
//! dies, the daemon starts another. With no daemon to do that, the filtered calls fail with ENOSYS.

use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Instant;

use nix::sys::signal::SigSet;
use rustix::event::{PollFd, PollFlags};
use rustix::fs::MemfdFlags;
use rustix::process::{Pid, Signal};
use sinkwatch_common::Wire;
use sinkwatch_common::control::{Outcome, Question, Stage};
use sinkwatch_common::state::AgentId;
use sinkwatch_common::syscall::Syscall;
use sinkwatch_host::home::Home;
use sinkwatch_host::process::{Process, owner_of, wait_until};

use super::check::{Refusal, SyscallCheck};
use super::crew::{Crew, Member};
use super::decode::decode;
use super::filter::abi_of;
use super::restart::Layout;
use super::shortcuts::Shortcuts;
use super::subject::Subject;
use super::tracee::Tracee;
use crate::control::Program;
use crate::error::{Error, Result};
use crate::objects::Objects;
use crate::pins::Pins;
use crate::sys::seccomp::{Listener, Slot};

/// Finding a file can block, on a slow mount or on a FUSE server that is itself waiting for an answer.
const WORKERS: usize = 4;

/// What a supervisor leaves to its successor: its standard input and output.
pub struct Post {
    listener: OwnedFd,
    /// The memory of its slots. A call that it had received would otherwise wait for ever.
    slots: OwnedFd,
}

fn is_open_on(fd: &OwnedFd, name: &str) -> bool {
    let target = std::fs::read_link(format!("/proc/self/fd/{}", fd.as_raw_fd()));
    target.is_ok_and(|target| target.to_string_lossy().starts_with(name))
}

/// Whether no process has the filter any more. From then on every attempt to receive fails at once.
fn has_hung_up(listener: &OwnedFd) -> bool {
    wait_until(PollFd::new(listener, PollFlags::empty()), Instant::now())
}

impl Post {
    pub fn new(listener: OwnedFd) -> io::Result<Self> {
        if !is_open_on(&listener, "anon_inode:seccomp notify") {
            return Err(io::Error::other("that descriptor is not a seccomp listener"));
        }
        Ok(Self { listener, slots: rustix::fs::memfd_create("slots", MemfdFlags::CLOEXEC)? })
    }

    pub fn of(supervisor: &Process) -> Option<Self> {
        let slots = supervisor.descriptor(1).ok().filter(|slots| is_open_on(slots, "/memfd:slots"))?;
        Some(Self { listener: supervisor.descriptor(0).ok()?, slots })
    }

    /// Whether any process still has the filter.
    pub fn is_needed(&self) -> bool {
        !has_hung_up(&self.listener)
    }

    pub fn spawn(&self, agent: AgentId) -> io::Result<Child> {
        let mut command = Command::new("/proc/self/exe");
        command.arg0("sinkwatch").args(["supervise", &agent.0.to_string()]);
        command.stdin(self.listener.try_clone()?).stdout(self.slots.try_clone()?).stderr(Stdio::null()).spawn()
    }
}

pub fn serves(pid: u32, agent: AgentId) -> bool {
    let words = format!("sinkwatch\0supervise\0{}\0", agent.0);
    owner_of(pid) == Some(0) && std::fs::read(format!("/proc/{pid}/cmdline")).is_ok_and(|it| it == words.as_bytes())
}

struct Supervisor {
    subject: Subject,
    listener: Listener,
    answer: Program,
    crew: Crew,
}

/// Serves the listener on standard input until no process has the filter.
pub fn run(home: &Home, agent: AgentId) -> Result<()> {
    let objects = Objects::Pinned(Pins::of(home));
    let shortcuts = (0..WORKERS).map(|_| Shortcuts::open(&objects)).collect::<Result<_>>()?;
    let answer = Program::open(&objects, "answer")?;
    supervise(Subject::open(objects, agent)?, answer, shortcuts).map_err(Error::Supervisor)
}

fn supervise(subject: Subject, answer: Program, shortcuts: Vec<Shortcuts>) -> io::Result<()> {
    // The agent's terminal and its service's SIGTERM must not take the supervisor away while the agent shuts down.
    SigSet::all().thread_block()?;
    rustix::process::setsid()?;
    let listener = Listener(io::stdin().as_fd().try_clone_to_owned()?);
    listener.prefer_same_cpu();
    let supervisor = Arc::new(Supervisor { subject, listener, answer, crew: Crew::default() });
    std::env::set_current_dir("/")?;
    let own = Arc::clone(&supervisor);
    let has_backlog = |it: &Supervisor| wait_until(PollFd::new(&it.listener.0, PollFlags::IN), Instant::now());
    let overseer = std::thread::Builder::new().spawn(move || own.crew.oversee(|| has_backlog(&own)))?;
    for (slot, shortcuts) in Slot::all_in(io::stdout(), WORKERS)?.into_iter().zip(shortcuts) {
        let (supervisor, overseer) = (Arc::clone(&supervisor), overseer.thread().clone());
        std::thread::Builder::new()
            .spawn(move || supervisor.serve(&slot, &shortcuts, supervisor.crew.join(overseer)))?;
    }
    // Asking for no event still reports the hang-up.
    while rustix::event::poll(&mut [PollFd::new(&supervisor.listener.0, PollFlags::empty())], None).is_err() {}
    Ok(())
}

impl Supervisor {
    fn serve(&self, slot: &Slot, shortcuts: &Shortcuts, mut member: Member) {
        // One that the last supervisor did not live to answer.
        let mut next = Some(slot.last()).filter(|left| self.listener.is_pending(left.id));
        loop {
            // Both fail if the thread was interrupted or killed meanwhile, which leaves nothing to do.
            if let Some(notification) = next.take().or_else(|| member.take_turn(|| self.listener.receive(slot)).ok()) {
                let _ = self.listener.answer(notification.id, self.judge(&notification, shortcuts));
            } else if has_hung_up(&self.listener.0) {
                return;
            }
        }
    }

    /// The errno to fail the call with, if any.
    fn judge(&self, notification: &libc::seccomp_notif, shortcuts: &Shortcuts) -> Option<i32> {
        let (data, tid) = (&notification.data, notification.pid);
        let &(agent, ref restarter) = self.subject.agent(tid)?;
        let abi = abi_of(data.arch);
        let Some(syscall) = Syscall::identify(abi, data.nr.cast_unsigned()) else { return Some(libc::ENOSYS) };
        if let Some(layout) = Layout::of(abi, syscall) {
            restarter.as_ref()?.restart(tid, layout, || self.listener.is_pending(notification.id));
            return None;
        }
        // A 64-bit process can make a 32-bit call with anything in the upper halves, which the kernel ignores.
        let arguments = data.args.map(|argument| if abi.width() == 4 { argument & 0xffff_ffff } else { argument });

        let tracee = &Tracee::new(tid, abi, Some(shortcuts));
        let ask = &|question: Question| {
            // A trial has no effect, so it does not matter whose it really was.
            if question.stage == Stage::Trial as u32 || self.listener.is_pending(notification.id) {
                // The kernel judges, labels and logs it. A question that fails is a refusal.
                let outcome = self.answer.run(&Question { agent, tid, ..question });
                outcome.ok().and_then(Outcome::from_wire).unwrap_or(Outcome::Refuse)
            } else {
                Outcome::Refuse
            }
        };
        let intent = decode(tracee, syscall, arguments).map_err(Refusal::Fail);
        match intent.and_then(|intent| SyscallCheck { tracee, ask }.judge(intent)) {
            Ok(()) => None,
            Err(Refusal::Fail(errno)) => Some(errno.raw_os_error()),
            Err(Refusal::Kill) => {
                // A signal to a thread's id goes to its process, and the thread keeps its id while it waits for us.
                if let Some(pid) =
                    Pid::from_raw(tid.cast_signed()).filter(|_| self.listener.is_pending(notification.id))
                {
                    let _ = rustix::process::kill_process(pid, Signal::KILL);
                }
                Some(libc::EPERM)
            }
        }
    }
}
