//! Threads, and the registers of the system call that one is in.

use core::ffi::c_void;

use aya_ebpf::helpers::generated as helper;
use sinkwatch_common::layout::Field;
use sinkwatch_common::syscall::{Abi, Arch};

use super::{File, Object, Thread, address_of, arch, load_member, offset, read};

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

/// Likewise in the registers that it entered the kernel with.
#[inline(always)]
fn own_register(field: Field) -> u32 {
    // SAFETY: the helper takes nothing.
    let task = unsafe { helper::bpf_get_current_task_btf() };
    // SAFETY: it is given a task that the verifier knows.
    let registers = unsafe { helper::bpf_task_pt_regs(task) } as *const u8;
    load_member(registers.wrapping_add(offset(field) as usize))
}

/// The ABI of the system call that the current thread is in.
#[inline(always)]
pub fn current_abi() -> Abi {
    const TS_COMPAT: u32 = 2;
    const PSR_MODE32_BIT: u32 = 0x10;
    match arch() {
        Arch::X86_64 if own_number(offset(Field::TaskThreadInfo) + offset(Field::SyscallMode)) & TS_COMPAT == 0 => {
            Abi::X86_64
        }
        Arch::X86_64 => Abi::I386,
        Arch::Arm64 if own_register(Field::SyscallMode) & PSR_MODE32_BIT == 0 => Abi::Arm64,
        Arch::Arm64 => Abi::Arm,
    }
}

/// The number of that call.
#[inline(always)]
pub fn current_syscall() -> u32 {
    own_register(Field::SyscallNumber)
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

/// The registers that a system call was made with: a `pt_regs`. The places of the general registers in it are ABI.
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
        read(self.0.wrapping_add(offset(Field::RegistersInstruction)))
    }

    #[inline(always)]
    fn word(self, abi: Abi, place: u64) -> u64 {
        let word: u64 = read(self.0.wrapping_add(place));
        if abi.width() == 4 { word & 0xffff_ffff } else { word }
    }

    #[inline(always)]
    pub fn stack(self, abi: Abi) -> u64 {
        match abi {
            Abi::X86_64 | Abi::I386 => read(self.0.wrapping_add(152)),
            Abi::Arm64 => self.word(abi, 31 * 8),
            Abi::Arm => self.word(abi, 13 * 8),
        }
    }

    /// What the register that gets the result held before the call.
    #[inline(always)]
    pub fn overwritten(self) -> u64 {
        read(self.0.wrapping_add(offset(Field::SyscallOverwritten)))
    }

    /// Once the call has returned, the first is to be had only from [`Self::first_argument_at_exit`].
    #[inline(always)]
    pub fn argument<const N: usize>(self, abi: Abi) -> u64 {
        let place = match abi {
            Abi::X86_64 => const { [112, 104, 96, 56][N] },
            Abi::I386 => const { [40, 88, 96, 104][N] },
            Abi::Arm64 | Abi::Arm => 8 * N as u64,
        };
        self.word(abi, place)
    }

    /// On Arm the result has taken its register.
    #[inline(always)]
    pub fn first_argument_at_exit(self, abi: Abi) -> u64 {
        match abi {
            Abi::X86_64 | Abi::I386 => self.argument::<0>(abi),
            Abi::Arm64 | Abi::Arm => self.word(abi, offset(Field::SyscallOverwritten)),
        }
    }
}
