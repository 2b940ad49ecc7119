//! Threads, and the registers of the system call that one is in.

use core::ffi::c_void;

use aya_ebpf::helpers::generated as helper;
use sinkwatch_common::layout::Field;
use sinkwatch_common::syscall::Abi;

use super::{File, Object, Thread, address_of, load_member, offset, read};

/// The ids of the current process and thread.
#[inline(always)]
pub fn current_ids() -> (u32, u32) {
    let ids = aya_ebpf::helpers::bpf_get_current_pid_tgid();
    ((ids >> 32) as u32, ids as u32)
}

/// A number in the current thread's `task_struct`. The verifier knows that type and the offset, so this needs no copy.
#[inline(always)]
fn own_number(offset: u64) -> u32 {
    // SAFETY: the helper takes nothing.
    let task = unsafe { helper::bpf_get_current_task_btf() };
    load_member(task.cast::<u8>().wrapping_add(offset as usize))
}

/// The ABI of the system call that the current thread is in.
#[inline(always)]
pub fn current_abi() -> Abi {
    const TS_COMPAT: u32 = 2;
    let status = own_number(offset(Field::TaskThreadInfo) + offset(Field::ThreadStatus));
    if status & TS_COMPAT == 0 { Abi::X86_64 } else { Abi::I386 }
}

/// The number of that call.
#[inline(always)]
pub fn current_syscall() -> u32 {
    // SAFETY: the helper takes nothing.
    let task = unsafe { helper::bpf_get_current_task_btf() };
    // SAFETY: it is given a task that the verifier knows.
    let registers = unsafe { helper::bpf_task_pt_regs(task) } as *const u64;
    load_member::<u64>(registers.wrapping_add(15).cast()) as u32
}

/// Whether the current thread has any seccomp filter.
#[inline(always)]
pub fn is_filtered() -> bool {
    own_number(offset(Field::TaskSeccomp) + offset(Field::SeccompMode)) != 0
}

impl Thread {
    #[inline(always)]
    pub fn current() -> Self {
        // SAFETY: the helper takes nothing and returns a number.
        Self(unsafe { helper::bpf_get_current_task() })
    }

    #[inline(always)]
    pub fn tid(self) -> u32 {
        self.get(Field::TaskTid)
    }

    #[inline(always)]
    pub fn pid(self) -> u32 {
        self.get(Field::TaskPid)
    }

    #[inline(always)]
    pub fn parent(self) -> Self {
        Self(self.get(Field::TaskParent))
    }

    #[inline(always)]
    pub fn is_exiting(self) -> bool {
        const PF_EXITING: u32 = 4;
        self.get::<u32>(Field::TaskFlags) & PF_EXITING != 0
    }

    /// Whether every thread of its process has begun to exit.
    #[inline(always)]
    pub fn process_is_over(self) -> bool {
        Object(self.get(Field::TaskSignal)).get::<u32>(Field::SignalLive) == 0
    }

    /// Whether the kernel is acting with other credentials than the thread's, as an overlay does on its layers.
    #[inline(always)]
    pub fn acts_for_another(self) -> bool {
        self.get::<u64>(Field::TaskCredentials) != self.get::<u64>(Field::TaskOwnCredentials)
    }

    #[inline(always)]
    pub fn root(self) -> [u64; 2] {
        bytemuck::must_cast(Object(self.get(Field::TaskFolders)).get::<[u8; 16]>(Field::FoldersRoot))
    }

    #[inline(always)]
    pub fn program(self) -> File {
        File(Object(self.get(Field::TaskMemory)).get(Field::MemoryProgram))
    }

    /// Where its arguments start and end.
    #[inline(always)]
    pub fn arguments(self) -> (u64, u64) {
        let memory = Object(self.get(Field::TaskMemory));
        (memory.get(Field::MemoryArgumentsStart), memory.get(Field::MemoryArgumentsEnd))
    }

    /// Its environment follows its arguments, up to here.
    #[inline(always)]
    pub fn environment_end(self) -> u64 {
        Object(self.get(Field::TaskMemory)).get(Field::MemoryEnvironmentEnd)
    }

    #[inline(always)]
    pub fn file(self, fd: u32) -> Option<File> {
        let table = Object(Object(self.get(Field::TaskFiles)).get(Field::FilesTable));
        if fd >= table.get(Field::TableSize) {
            return None;
        }
        let file = read(table.get::<u64>(Field::TableFiles).wrapping_add(u64::from(fd) * 8));
        (file != 0).then_some(File(file))
    }
}

/// The registers that a system call was made with: an x86-64 `pt_regs`, whose layout is ABI.
#[derive(Clone, Copy)]
pub struct Registers(pub u64);

impl Registers {
    #[inline(always)]
    pub fn current() -> Self {
        // SAFETY: the helper takes nothing.
        let task = unsafe { helper::bpf_get_current_task_btf() };
        // SAFETY: `task` is the current task, as the helper above returned it.
        Self(address_of(unsafe { helper::bpf_task_pt_regs(task) } as *const c_void))
    }

    #[inline(always)]
    pub fn instruction(self) -> u64 {
        read(self.0.wrapping_add(128))
    }

    #[inline(always)]
    pub fn stack(self) -> u64 {
        read(self.0.wrapping_add(152))
    }

    #[inline(always)]
    pub fn argument<const N: usize>(self, abi: Abi) -> u64 {
        match abi {
            Abi::X86_64 => read(self.0.wrapping_add(const { [112, 104, 96, 56][N] })),
            Abi::I386 => u64::from(read::<u32>(self.0.wrapping_add(const { [40, 88, 96, 104][N] }))),
        }
    }
}
