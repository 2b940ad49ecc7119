//! Builds the seccomp filter.

use libc::{BPF_ABS, BPF_JEQ, BPF_JGT, BPF_JMP, BPF_JSET, BPF_K, BPF_LD, BPF_RET, BPF_W};
use sinkwatch_common::ioctl::Ioctl;
use sinkwatch_common::syscall::{Abi, Arch, HIGHEST_KNOWN, Syscall};
use sinkwatch_host::tier::Coverage;

/// What `seccomp_data.arch` is in a 64-bit call.
const NATIVE: u32 = match Arch::HOST {
    Arch::X86_64 => 0xc000_003e,
    Arch::Arm64 => 0xc000_00b7,
};

/// `cacheflush` and `set_tls`, whose numbers are far above the rest. No 32-bit Arm C library starts without the second.
const ARM_PRIVATE_CALLS: [u32; 2] = [0xf_0002, 0xf_0005];

pub fn abi_of(audit_arch: u32) -> Abi {
    Arch::HOST.abis()[usize::from(audit_arch != NATIVE)]
}

enum Treatment {
    Pass,
    Ask,
    Fail(i32),
    /// Ask if the argument with this index has any of these bits or none, is one of these values, or is not null.
    AskIfBits(u32, i32),
    AskUnlessBits(u32, i32),
    AskIfAmong(u32, &'static [u32]),
    AskIfSet(u32),
    /// Fail what would change a file's generation, and ask about the other commands that matter.
    Ioctl,
}

fn treatment(syscall: Syscall, coverage: Coverage) -> Treatment {
    use Syscall as S;
    const WRITING: i32 = libc::O_ACCMODE | libc::O_CREAT | libc::O_TRUNC;
    const ATTACH_OR_SEIZE: &[u32] = &[16, 0x4206];
    let unless_monitoring = |errno| if coverage.only_monitors { Treatment::Pass } else { Treatment::Fail(errno) };
    match syscall {
        S::Open if !coverage.reads => Treatment::AskIfBits(1, WRITING),
        S::Openat if !coverage.reads => Treatment::AskIfBits(2, WRITING),
        // A handle on a path gives no access to its file.
        S::Open => Treatment::AskUnlessBits(1, libc::O_PATH),
        S::Openat => Treatment::AskUnlessBits(2, libc::O_PATH),
        S::Sendto if coverage.datagrams => Treatment::AskIfSet(4),
        S::Sendmsg | S::Sendmmsg if coverage.datagrams => Treatment::Ask,
        S::Socketcall if coverage.datagrams => Treatment::AskIfAmong(0, &[2, 3, 11, 16, 20]),
        S::Socketcall => Treatment::AskIfAmong(0, &[2, 3]),
        S::Ptrace => Treatment::AskIfAmong(0, ATTACH_OR_SEIZE),
        S::Ioctl if coverage.only_monitors => Treatment::AskIfAmong(1, Ioctl::COMMANDS),
        S::Ioctl => Treatment::Ioctl,
        S::Sendto | S::Sendmsg | S::Sendmmsg => Treatment::Pass,
        _ if syscall.is_unfiltered() => Treatment::Pass,
        // These do their work where neither the filter nor the tracepoints look.
        S::IoUringSetup | S::IoUringEnter | S::IoUringRegister | S::OpenByHandleAt => unless_monitoring(libc::EPERM),
        // `clone3` can start a process in another cgroup, by a flag that a filter cannot read. Callers of these two fall
        // back on older calls when they are missing.
        S::Clone3 | S::IoSetup => unless_monitoring(libc::ENOSYS),
        _ => Treatment::Ask,
    }
}

/// A `sock_filter`, as one little-endian word.
fn instruction(code: u32, k: u32, skip_if_true: usize, skip_if_false: usize) -> u64 {
    let short = |skip| u64::from(u8::try_from(skip).expect("blocks are a few instructions long"));
    u64::from(code) | short(skip_if_true) << 16 | short(skip_if_false) << 24 | u64::from(k) << 32
}

/// Loads a word of `struct seccomp_data`.
fn load(offset: u32) -> u64 {
    instruction(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0)
}

fn jump(test: u32, k: u32, skip_if_true: usize, skip_if_false: usize) -> u64 {
    instruction(BPF_JMP | test | BPF_K, k, skip_if_true, skip_if_false)
}

fn finish(action: u32) -> u64 {
    instruction(BPF_RET | BPF_K, action, 0, 0)
}

fn fail(errno: i32) -> u64 {
    finish(libc::SECCOMP_RET_ERRNO | errno.cast_unsigned())
}

fn block(treatment: &Treatment) -> Vec<u64> {
    let (pass, ask) = (finish(libc::SECCOMP_RET_ALLOW), finish(libc::SECCOMP_RET_USER_NOTIF));
    let low_half = |argument: u32| 16 + 8 * argument;
    match *treatment {
        Treatment::Pass => vec![pass],
        Treatment::Ask => vec![ask],
        Treatment::Fail(errno) => vec![fail(errno)],
        Treatment::AskIfBits(argument, bits) => {
            vec![load(low_half(argument)), jump(BPF_JSET, bits.cast_unsigned(), 1, 0), pass, ask]
        }
        Treatment::AskUnlessBits(argument, bits) => {
            vec![load(low_half(argument)), jump(BPF_JSET, bits.cast_unsigned(), 0, 1), pass, ask]
        }
        Treatment::AskIfAmong(argument, values) => {
            let tests = values.iter().enumerate().map(|(index, &value)| jump(BPF_JEQ, value, values.len() - index, 0));
            [load(low_half(argument))].into_iter().chain(tests).chain([pass, ask]).collect()
        }
        Treatment::Ioctl => {
            let refused = Ioctl::COMMANDS.iter().filter(|&&it| Ioctl::of(it) == Some(Ioctl::SetGeneration));
            let refusals = refused.flat_map(|&command| [jump(BPF_JEQ, command, 0, 1), fail(libc::EPERM)]);
            let rest = block(&Treatment::AskIfAmong(1, Ioctl::COMMANDS));
            [load(low_half(1))].into_iter().chain(refusals).chain(rest).collect()
        }
        Treatment::AskIfSet(argument) => {
            let (low, high) = (load(low_half(argument)), load(low_half(argument) + 4));
            vec![low, jump(BPF_JEQ, 0, 0, 3), high, jump(BPF_JEQ, 0, 0, 1), pass, ask]
        }
    }
}

fn section(abi: Abi, coverage: Coverage) -> Vec<u64> {
    // The x32 ABI has its numbers up there too.
    let unknown = if coverage.only_monitors { finish(libc::SECCOMP_RET_ALLOW) } else { fail(libc::ENOSYS) };
    let mut section = vec![load(0)];
    for number in ARM_PRIVATE_CALLS.into_iter().filter(|_| abi == Abi::Arm) {
        section.extend([jump(BPF_JEQ, number, 0, 1), finish(libc::SECCOMP_RET_ALLOW)]);
    }
    section.extend([jump(BPF_JGT, HIGHEST_KNOWN, 0, 1), unknown]);
    for &syscall in Syscall::ALL {
        if let Some(number) = syscall.number(abi) {
            let block = block(&treatment(syscall, coverage));
            section.push(jump(BPF_JEQ, number, 0, block.len()));
            section.extend(block);
        }
    }
    section.push(finish(libc::SECCOMP_RET_ALLOW));
    section
}

pub fn build(coverage: Coverage) -> Vec<u64> {
    let [native, narrow] = Arch::HOST.abis().map(|abi| section(abi, coverage));
    let past_native = instruction(BPF_JMP | libc::BPF_JA, u32::try_from(native.len()).expect("a short program"), 0, 0);
    [vec![load(4), jump(BPF_JEQ, NATIVE, 1, 0), past_native], native, narrow].concat()
}
