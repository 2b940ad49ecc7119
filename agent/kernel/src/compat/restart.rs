//! Restarts a system call that a signal interrupted while it waited for the supervisor.
//!
//! Until the supervisor has received a question, the kernel lets a signal end the wait. Unless the handler has
//! `SA_RESTART`, a call that never ran then fails with EINTR, which no program expects of `opendir` or `mkdir`. So the filter
//! also stops `rt_sigreturn`, and the supervisor sets the saved registers back to just before that call. To the program
//! the signal came a moment sooner.

use std::fs::{self, File};
use std::mem::offset_of;
use std::os::unix::fs::FileExt;
use std::sync::{Mutex, PoisonError};

use libc::{REG_RAX, REG_RIP, REG_RSP, ucontext_t};
use sinkwatch_common::interrupted::Interruptions;
use sinkwatch_common::state::{Agent, AgentId};

use crate::error::Result;
use crate::maps::Table;
use crate::objects::Objects;

const SIGRETURN: u64 = 15;
/// The end of `mov $15, %rax`, and `syscall`.
const SIGRETURN_CODE: [u8; 6] = [15, 0, 0, 0, 0x0f, 0x05];
const SYSCALL_LENGTH: u64 = 2;

pub struct Restarter {
    agent: AgentId,
    agents: Table<AgentId, Agent>,
    interrupted: Mutex<Table<u32, Interruptions>>,
}

/// The registers that a thread in `rt_sigreturn` is about to get back.
struct Frame {
    memory: File,
    address: u64,
}

impl Frame {
    fn of(tid: u32, is_waiting: impl Fn() -> bool) -> Option<Self> {
        // The kernel shows the stack pointer once the thread has gone to sleep.
        let state = loop {
            match fs::read_to_string(format!("/proc/{tid}/syscall")).ok()? {
                state if !state.starts_with("running") => break state,
                _ if is_waiting() => std::thread::yield_now(),
                _ => return None,
            }
        };
        let address = u64::from_str_radix(state.split(' ').nth(7)?.strip_prefix("0x")?, 16).ok()?;
        let memory = File::options().read(true).write(true).open(format!("/proc/{tid}/mem")).ok()?;
        is_waiting().then_some(Self { memory, address })
    }

    fn place(&self, register: i32) -> u64 {
        self.address.wrapping_add(offset_of!(ucontext_t, uc_mcontext) as u64 + 8 * u64::from(register.cast_unsigned()))
    }

    fn read<const N: usize>(&self, address: u64) -> Option<[u8; N]> {
        let mut bytes = [0; N];
        self.memory.read_exact_at(&mut bytes, address).ok().map(|()| bytes)
    }

    fn get(&self, register: i32) -> Option<u64> {
        self.read(self.place(register)).map(u64::from_ne_bytes)
    }

    /// In one write, so that a supervisor that is killed leaves no half of it.
    fn rewind(&self, number: u64, resume: u64) -> Option<()> {
        let [_, rcx, rsp, _]: [u64; 4] = bytemuck::cast(self.read::<32>(self.place(REG_RAX))?);
        let registers = [number, rcx, rsp, resume.wrapping_sub(SYSCALL_LENGTH)];
        self.memory.write_all_at(bytemuck::bytes_of(&registers), self.place(REG_RAX)).ok()
    }
}

impl Restarter {
    pub fn open(objects: &Objects, agent: AgentId) -> Result<Self> {
        let interrupted = Mutex::new(Table::open(objects, "INTERRUPTED")?);
        Ok(Self { agent, agents: Table::open(objects, "AGENTS")?, interrupted })
    }

    /// For a thread that waits in `rt_sigreturn`. None if there was nothing to restart.
    pub fn restart(&self, tid: u32, is_waiting: impl Fn() -> bool) -> Option<()> {
        let interrupted = || self.interrupted.lock().unwrap_or_else(PoisonError::into_inner);
        let noted = interrupted().get(tid);
        // After `detach` no probe takes notes, so every frame must be read.
        let mut calls = noted.or_else(|| self.agents.get(self.agent).is_none().then(Interruptions::default))?;
        let frame = Frame::of(tid, is_waiting)?;
        let (result, stack, resume) = (frame.get(REG_RAX)?, frame.get(REG_RSP)?, frame.get(REG_RIP)?);

        let call = calls.iter_mut().find(|call| (call.stack, call.resume) == (stack, resume));
        let number = call.map(|call| std::mem::take(call).number);
        // A second signal can interrupt `rt_sigreturn` itself, and no code follows that. So it needs no note.
        let is_sigreturn = || frame.read(resume.wrapping_sub(SIGRETURN_CODE.len() as u64)) == Some(SIGRETURN_CODE);
        let failed = result.cast_signed() == -i64::from(libc::EINTR);
        let restarted = number.or_else(|| is_sigreturn().then_some(SIGRETURN)).filter(|_| failed);
        let restarted = restarted.and_then(|number| frame.rewind(number, resume));

        if calls.iter().all(|call| call.stack == 0) {
            interrupted().remove(tid);
        } else {
            interrupted().insert(tid, calls).ok()?;
        }
        restarted
    }
}
