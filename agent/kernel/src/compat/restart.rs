//! Restarts a system call that a signal interrupted while it waited for the supervisor.
//!
//! Until the supervisor has received a question, the kernel lets a signal end the wait. Unless the handler has
//! `SA_RESTART`, a call that never ran then fails with EINTR, which no program expects of `opendir` or `mkdir`. So the filter
//! also stops `sigreturn`, and the supervisor sets the saved registers back to just before that call. To the program
//! the signal came a moment sooner.

use std::fs::{self, File};
use std::mem::offset_of;
use std::os::unix::fs::FileExt;
use std::sync::{Mutex, PoisonError};

use libc::{REG_RAX, REG_RSP, ucontext_t};
use sinkwatch_common::interrupted::Interruptions;
use sinkwatch_common::state::{Agent, AgentId};
use sinkwatch_common::syscall::{Abi, Syscall};

use crate::error::Result;
use crate::maps::Table;
use crate::objects::Objects;

/// The end of the instruction that loads the number of each `sigreturn`, and then `syscall` or `int $0x80`.
const SIGRETURN_CODE: [[u8; 6]; 3] =
    [[15, 0, 0, 0, 0x0f, 0x05], [119, 0, 0, 0, 0xcd, 0x80], [173, 0, 0, 0, 0xcd, 0x80]];
const SYSCALL_LENGTH: u64 = 2;

pub struct Restarter {
    agent: AgentId,
    agents: Table<AgentId, Agent>,
    interrupted: Mutex<Table<u32, Interruptions>>,
}

/// Where a signal frame has the saved registers, in bytes from the stack pointer at `sigreturn`.
#[derive(Clone, Copy)]
pub struct Layout {
    width: usize,
    stack: usize,
    /// The instruction pointer is the third register after it.
    result: usize,
}

impl Layout {
    /// None for any other call.
    pub fn of(abi: Abi, syscall: Syscall) -> Option<Self> {
        let (start, width, [stack, result]) = match (abi, syscall) {
            (Abi::X86_64, Syscall::RtSigreturn) => {
                (offset_of!(ucontext_t, uc_mcontext), 8, [REG_RSP as usize, REG_RAX as usize])
            }
            // `struct sigcontext_32` in the kernel's `rt_sigframe_ia32` and `sigframe_ia32`.
            (Abi::I386, Syscall::RtSigreturn) => (160, 4, [7, 11]),
            (Abi::I386, Syscall::Sigreturn) => (0, 4, [7, 11]),
            _ => return None,
        };
        Some(Self { width, stack: start + width * stack, result: start + width * result })
    }
}

/// The registers that a thread in `sigreturn` is about to get back.
struct Frame {
    memory: File,
    address: u64,
    layout: Layout,
}

impl Frame {
    fn of(tid: u32, layout: Layout, is_waiting: impl Fn() -> bool) -> Option<Self> {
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
        is_waiting().then_some(Self { memory, address, layout })
    }

    fn place(&self, offset: usize) -> u64 {
        self.address.wrapping_add(offset as u64)
    }

    fn read(&self, address: u64, length: usize) -> Option<Vec<u8>> {
        let mut bytes = vec![0; length];
        self.memory.read_exact_at(&mut bytes, address).ok().map(|()| bytes)
    }

    fn get(&self, offset: usize) -> Option<u64> {
        let bytes = self.read(self.place(offset), self.layout.width)?;
        Some(bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    /// In one write, so that a supervisor that is killed leaves no half of it.
    fn rewind(&self, number: u64, resume: u64) -> Option<()> {
        let (width, place) = (self.layout.width, self.place(self.layout.result));
        let mut registers = self.read(place, 4 * width)?;
        registers[..width].copy_from_slice(&number.to_le_bytes()[..width]);
        registers[3 * width..].copy_from_slice(&resume.wrapping_sub(SYSCALL_LENGTH).to_le_bytes()[..width]);
        self.memory.write_all_at(&registers, place).ok()
    }
}

impl Restarter {
    pub fn open(objects: &Objects, agent: AgentId) -> Result<Self> {
        let interrupted = Mutex::new(Table::open(objects, "INTERRUPTED")?);
        Ok(Self { agent, agents: Table::open(objects, "AGENTS")?, interrupted })
    }

    /// For a thread that waits in `sigreturn`. None if there was nothing to restart.
    pub fn restart(&self, tid: u32, layout: Layout, is_waiting: impl Fn() -> bool) -> Option<()> {
        let interrupted = || self.interrupted.lock().unwrap_or_else(PoisonError::into_inner);
        let noted = interrupted().get(tid);
        // After `detach` no probe takes notes, so every frame must be read.
        let mut calls = noted.or_else(|| self.agents.get(self.agent).is_none().then(Interruptions::default))?;
        let frame = Frame::of(tid, layout, is_waiting)?;
        let Layout { width, stack, result } = layout;
        let (result, stack, resume) = (frame.get(result)?, frame.get(stack)?, frame.get(result + 3 * width)?);

        let call = calls.iter_mut().find(|call| (call.stack, call.resume) == (stack, resume));
        let number = call.map(|call| std::mem::take(call).number);
        // A second signal can interrupt `sigreturn` itself, and no code follows that. So it needs no note.
        let code = || frame.read(resume.wrapping_sub(6), 6).filter(|code| SIGRETURN_CODE.iter().any(|it| code == it));
        let failed = result == (-i64::from(libc::EINTR)).cast_unsigned() & u64::MAX >> (64 - 8 * width);
        let restarted = number.or_else(|| Some(code()?[0].into())).filter(|_| failed);
        let restarted = restarted.and_then(|number| frame.rewind(number, resume));

        if calls.iter().all(|call| call.stack == 0) {
            interrupted().remove(tid);
        } else {
            interrupted().insert(tid, calls).ok()?;
        }
        restarted
    }
}
