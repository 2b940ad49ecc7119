//! The `compat` tier's tracepoints. They run for every system call of the host, so they look at its number first.

use aya_ebpf::macros::raw_tracepoint;
use aya_ebpf::programs::RawTracePointContext;
use sinkwatch_common::control::{Outcome, Stage};
use sinkwatch_common::event::{Event, Fault, Op};
use sinkwatch_common::syscall::{Abi, Arch, Syscall};

use super::{if_enrolled, interruptions, signal};
use crate::judge::files::{judge_guard, judge_open, judge_unix};
use crate::judge::network::judge_flow;
use crate::judge::screening::Cleared;
use crate::kernel::{AF_UNIX, Registers, Thread, arch, current_abi, current_syscall, read_user};
use crate::maps::{TO_SEVER, count};
use crate::tasks::{self, Presence};

/// Whether `number` is one of the calls in `abi`.
macro_rules! is_any {
    ($abi:expr, $number:expr, $($syscall:ident)|+) => {
        match $abi {
            Abi::X86_64 => $(Syscall::$syscall.is(Abi::X86_64, $number))||+,
            Abi::I386 => $(Syscall::$syscall.is(Abi::I386, $number))||+,
            Abi::Arm64 => $(Syscall::$syscall.is(Abi::Arm64, $number))||+,
            Abi::Arm => $(Syscall::$syscall.is(Abi::Arm, $number))||+,
        }
    };
}

/// Whether `is_wanted` takes `number` in either ABI of this machine, which is known without a look at the thread.
#[inline(always)]
pub fn in_either_abi(is_wanted: impl Fn(Abi, u32) -> bool, number: u32) -> bool {
    match arch() {
        Arch::X86_64 => is_wanted(Abi::X86_64, number) || is_wanted(Abi::I386, number),
        Arch::Arm64 => is_wanted(Abi::Arm64, number) || is_wanted(Abi::Arm, number),
    }
}

#[inline(always)]
fn forks(abi: Abi, number: u32) -> bool {
    is_any!(abi, number, Fork | Vfork | Clone | Clone3)
}

#[inline(always)]
pub fn executes(abi: Abi, number: u32) -> bool {
    is_any!(abi, number, Execve | Execveat)
}

#[inline(always)]
fn may_send(abi: Abi, number: u32) -> bool {
    is_any!(abi, number, Write | Writev | Pwritev2 | Send | Sendto | Sendmsg | Sendmmsg)
        || is_any!(abi, number, Sendfile | Sendfile64 | Splice | Socketcall)
}

/// The socket that a `socketcall` acts on, if `wanted` takes the call that it stands for.
#[inline(always)]
fn socketcall_fd(registers: Registers, wanted: impl Fn(Syscall) -> bool) -> Option<u32> {
    Syscall::of_socketcall(registers.argument::<0>(Abi::I386)).filter(|&syscall| wanted(syscall))?;
    read_user(registers.argument::<1>(Abi::I386))
}

/// Judges a send on a TCP connection. A tracepoint cannot refuse it, so the connection is severed before the data
/// reaches it.
#[raw_tracepoint(tracepoint = "sys_enter")]
pub fn sys_enter(context: RawTracePointContext) -> i32 {
    let number = context.arg::<u32>(1);
    interruptions::enter(number);
    // There a new process does not come through `sys_exit`. With the signal pending, the fork fails.
    if arch() == Arch::Arm64 && forks(current_abi(), number) && tasks::presence() == Presence::Condemned {
        signal(Outcome::Kill);
    }
    if !in_either_abi(may_send, number) || tasks::presence() == Presence::Outsider {
        return 0;
    }
    let (thread, registers) = (Thread::current(), Registers(context.arg(0)));
    let abi = current_abi();
    let fd = if !may_send(abi, number) {
        None
    } else if Syscall::Socketcall.is(abi, number) {
        socketcall_fd(registers, |syscall| !matches!(syscall, Syscall::Bind | Syscall::Connect))
    } else if Syscall::Splice.is(abi, number) {
        Some(registers.argument::<2>(abi) as u32)
    } else {
        Some(registers.argument::<0>(abi) as u32)
    };
    let Some(fd) = fd else { return 0 };
    let Some(sock) = thread.file(fd).and_then(|file| file.sock()) else { return 0 };
    if !sock.is_tcp() || sock.peer_port() == [0, 0] {
        return 0;
    }
    let outcome = if_enrolled(|tables, work| {
        (work.flow.sock, work.flow.fd, work.flow.flags) = (sock, fd, Event::SEVERED);
        sock.read_peer(&mut work.flow.peer);
        judge_flow(tables, work, Op::Send)
    });
    if signal(outcome) != Outcome::Proceed && TO_SEVER.insert(sock.0, sock.ports(), 0).is_err() {
        count(Fault::SeverTableFull);
    }
    0
}

#[inline(always)]
pub fn opens(abi: Abi, number: u32) -> bool {
    is_any!(abi, number, Open | Creat | Openat | Openat2 | OpenByHandleAt)
}

#[inline(always)]
pub fn sets_times(abi: Abi, number: u32) -> bool {
    is_any!(abi, number, Utime | Utimes | Futimesat | Utimensat | Utimensat64)
}

#[inline(always)]
fn is_checked(abi: Abi, number: u32) -> bool {
    opens(abi, number) || forks(abi, number) || is_any!(abi, number, Connect | Socketcall)
}

#[inline(always)]
fn open_flags(registers: Registers, abi: Abi, number: u32) -> u32 {
    const O_TRUNC: u32 = 0o1000;
    if Syscall::Creat.is(abi, number) {
        O_TRUNC
    } else if Syscall::Open.is(abi, number) {
        registers.argument::<1>(abi) as u32
    } else if Syscall::Openat2.is(abi, number) {
        read_user(registers.argument::<2>(abi)).unwrap_or(0)
    } else {
        registers.argument::<2>(abi) as u32
    }
}

/// Judges what was really opened or connected to, and ends processes that are condemned. On x86 a new process comes
/// through here before its first instruction, so a killed call cannot outrun the sweep by forking.
#[raw_tracepoint(tracepoint = "sys_exit")]
pub fn sys_exit(context: RawTracePointContext) -> i32 {
    let registers = Registers(context.arg(0));
    let (number, result) = (current_syscall(), context.arg::<i64>(1));
    interruptions::leave(registers, number, result);
    if !in_either_abi(is_checked, number) {
        return 0;
    }
    match tasks::presence() {
        Presence::Outsider => return 0,
        Presence::Enrolled => {}
        Presence::Condemned => {
            signal(Outcome::Kill);
            return 0;
        }
    }
    let thread = Thread::current();
    let abi = current_abi();
    if result < 0 {
        return 0;
    }
    if opens(abi, number) {
        let Some(file) = thread.file(result as u32) else { return 0 };
        let flags = open_flags(registers, abi, number);
        signal(if_enrolled(|tables, work| {
            work.opened.copy_from(file, flags);
            match work.opened.path.dentry.memory_of() {
                Some(other) => judge_guard(tables, work, Op::Trace, Stage::After, other),
                None => judge_open(tables, work, Stage::After, Cleared::None),
            }
        }));
        return 0;
    }
    let fd = if Syscall::Socketcall.is(abi, number) {
        socketcall_fd(registers, |syscall| syscall == Syscall::Connect)
    } else {
        Syscall::Connect.is(abi, number).then(|| registers.first_argument_at_exit(abi) as u32)
    };
    if let Some(sock) = fd.and_then(|fd| thread.file(fd)).and_then(|file| file.sock())
        && sock.family() == AF_UNIX
    {
        signal(if_enrolled(|tables, work| judge_unix(tables, work, sock.unix_peer(), Op::Connect, Stage::After)));
    }
    0
}
