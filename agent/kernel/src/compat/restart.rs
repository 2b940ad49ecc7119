//! Restarts a system call that a signal interrupted while it waited for the supervisor.
//!
//! Until the supervisor has received a question, the kernel lets a signal end the wait. Unless the handler has
//! `SA_RESTART`, a call that never ran then fails with EINTR, which no program expects of `opendir` or `mkdir`. So the filter
//! also stops `sigreturn`, and the supervisor sets the saved registers back to just before that call. To the program
//! the signal came a moment sooner.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::sync::{Mutex, PoisonError};

use sinkwatch_common::interrupted::Interruptions;
use sinkwatch_common::state::{Agent, AgentId};
use sinkwatch_common::syscall::{Abi, Syscall};

use crate::error::Result;
use crate::maps::Table;
use crate::objects::Objects;

pub struct Restarter {
    agent: AgentId,
    agents: Table<AgentId, Agent>,
    interrupted: Mutex<Table<u32, Interruptions>>,
}

/// Where a signal frame has the saved registers.
#[derive(Clone, Copy)]
pub struct Layout {
    abi: Abi,
    /// In bytes from the stack pointer at `sigreturn`.
    start: u64,
    /// These three count registers from there.
    result: usize,
    stack: usize,
    resume: usize,
}

impl Layout {
    /// None for any other call.
    pub fn of(abi: Abi, syscall: Syscall) -> Option<Self> {
        // From each architecture's `struct sigcontext`, and what precedes it in the kernel's `rt_sigframe` or `sigframe`.
        let (start, [result, stack, resume]) = match (abi, syscall) {
            (Abi::X86_64, Syscall::RtSigreturn) => (40, [13, 15, 16]),
            (Abi::I386, Syscall::RtSigreturn) => (160, [11, 7, 14]),
            (Abi::I386, Syscall::Sigreturn) => (0, [11, 7, 14]),
            (Abi::Arm64, Syscall::RtSigreturn) => (312, [0, 31, 32]),
            (Abi::Arm, Syscall::RtSigreturn) => (160, [0, 13, 15]),
            (Abi::Arm, Syscall::Sigreturn) => (32, [0, 13, 15]),
            _ => return None,
        };
        Some(Self { abi, start, result, stack, resume })
    }
}

/// The registers that a thread in `sigreturn` is about to get back.
struct Frame {
    memory: File,
    address: u64,
    layout: Layout,
    /// Up to the flags, which follow the instruction pointer.
    registers: Vec<u64>,
}

fn read(memory: &File, address: u64, length: usize) -> Option<Vec<u8>> {
    let mut bytes = vec![0; length];
    memory.read_exact_at(&mut bytes, address).ok().map(|()| bytes)
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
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
        let stack = u64::from_str_radix(state.split(' ').nth(7)?.strip_prefix("0x")?, 16).ok()?;
        let memory = File::options().read(true).write(true).open(format!("/proc/{tid}/mem")).ok()?;
        let (address, width) = (stack.wrapping_add(layout.start), layout.abi.width());
        let registers = read(&memory, address, (layout.resume + 2) * width)?.chunks(width).map(little_endian).collect();
        is_waiting().then_some(Self { memory, address, layout, registers })
    }

    fn stack_and_resume(&self) -> (u64, u64) {
        (self.registers[self.layout.stack], self.registers[self.layout.resume])
    }

    fn has_failed_with_eintr(&self) -> bool {
        let mask = u64::MAX >> (64 - 8 * self.layout.abi.width());
        self.registers[self.layout.result] == (-i64::from(libc::EINTR)).cast_unsigned() & mask
    }

    /// Of the instruction that makes a system call.
    fn instruction_length(&self) -> u64 {
        const THUMB: u64 = 1 << 5;
        match self.layout.abi {
            Abi::X86_64 | Abi::I386 => 2,
            Abi::Arm if self.registers[self.layout.resume + 1] & THUMB != 0 => 2,
            Abi::Arm | Abi::Arm64 => 4,
        }
    }

    /// If the thread would resume just after a `sigreturn`, the number of that call.
    fn interrupted_sigreturn(&self) -> Option<u64> {
        let code = read(&self.memory, self.stack_and_resume().1.wrapping_sub(6), 6)?;
        let (abi, number) = match (self.layout.abi, &code[..], self.instruction_length()) {
            // The end of the instruction that loads the number, and then `syscall` or `int $0x80`.
            (Abi::X86_64 | Abi::I386, &[number, 0, 0, 0, 0x0f, 0x05], _) => (Abi::X86_64, number.into()),
            (Abi::X86_64 | Abi::I386, &[number, 0, 0, 0, 0xcd, 0x80], _) => (Abi::I386, number.into()),
            // `svc`. The number is still in its register.
            (Abi::Arm64, [.., 0x01, 0, 0, 0xd4], _) => (Abi::Arm64, self.registers[8]),
            (Abi::Arm, [.., 0xef], 4) | (Abi::Arm, [.., 0xdf], 2) => (Abi::Arm, self.registers[7]),
            _ => return None,
        };
        Layout::of(abi, Syscall::identify(abi, number.try_into().ok()?)?).map(|_| number)
    }

    /// In one write, so that a supervisor that is killed leaves no half of it.
    fn rewind(mut self, overwritten: u64) -> Option<()> {
        let Layout { abi, result, resume, .. } = self.layout;
        self.registers[resume] = self.registers[resume].wrapping_sub(self.instruction_length());
        self.registers[result] = overwritten;
        let bytes = self.registers.iter().flat_map(|register| register.to_le_bytes().into_iter().take(abi.width()));
        self.memory.write_all_at(&bytes.collect::<Vec<_>>(), self.address).ok()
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

        let call = calls.iter_mut().find(|call| (call.stack, call.resume) == frame.stack_and_resume());
        let noted = call.map(|call| std::mem::take(call).overwritten);
        // A second signal can interrupt `sigreturn` itself, and no code follows that. So it needs no note.
        let overwritten = noted.or_else(|| frame.interrupted_sigreturn()).filter(|_| frame.has_failed_with_eintr());
        let restarted = overwritten.and_then(|overwritten| frame.rewind(overwritten));

        if calls.iter().all(|call| call.stack == 0) {
            interrupted().remove(tid);
        } else {
            interrupted().insert(tid, calls).ok()?;
        }
        restarted
    }
}
