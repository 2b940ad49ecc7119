//! The `lsm` tier: verdicts on the objects that the kernel is about to act on, so there is nothing to race.

use aya_ebpf::Global;
use aya_ebpf::macros::lsm;
use aya_ebpf::programs::LsmContext;
use sinkwatch_common::control::{Outcome, Stage};
use sinkwatch_common::event::Op;

use sinkwatch_common::syscall::Syscall;
use sinkwatch_common::text::Slot;

use super::syscall::{opens, sets_times};
use super::{answer, argument, if_enrolled};
use crate::judge::exec::judge_exec;
use crate::judge::files::{judge_guard, judge_move, judge_open, judge_path, judge_unix};
use crate::judge::naming::{alias, volume_name};
use crate::judge::network::judge_flow;
use crate::judge::screening::clear;
use crate::kernel::{
    Dentry, Execution, File, Mount, Path, Registers, Sock, SuperBlock, Thread, TypedFile, current_abi, current_ids,
    current_syscall, placeholder, read,
};
use crate::tasks::{self, Presence};

/// The entry that two arguments name: a folder's path, and a dentry in it.
#[inline(always)]
fn child(context: &LsmContext, folder: u64, dentry: u64) -> Path {
    Path { mount: Path::at(argument(context, folder)).mount, dentry: Dentry(argument(context, dentry)) }
}

/// Some hooks are not given the mount.
#[inline(always)]
fn unmounted(context: &LsmContext, dentry: u64) -> Path {
    Path { mount: Mount(0), dentry: Dentry(argument(context, dentry)) }
}

/// An open that creates or truncates passes two hooks. `file_open` is the one that logs it.
#[inline(always)]
fn unless_opening() -> Stage {
    if opens(current_abi(), current_syscall()) { Stage::Before } else { Stage::Only }
}

/// Declares the hooks that write to one path.
macro_rules! write_hooks {
    ($($hook:ident($name:literal): $op:ident, $stage:expr, $path:expr;)+) => {$(
        #[lsm(hook = $name)]
        pub fn $hook(context: LsmContext) -> i32 {
            let path: fn(&LsmContext) -> Path = $path;
            answer(if_enrolled(|tables, work| {
                work.target.set(path(&context));
                judge_path(tables, work, Op::$op, $stage)
            }))
        }
    )+};
}

write_hooks! {
    path_mknod("path_mknod"): Create, unless_opening(), |context| child(context, 0, 1);
    path_mkdir("path_mkdir"): Mkdir, Stage::Only, |context| child(context, 0, 1);
    path_unlink("path_unlink"): Delete, Stage::Only, |context| child(context, 0, 1);
    path_rmdir("path_rmdir"): Delete, Stage::Only, |context| child(context, 0, 1);
    path_truncate("path_truncate"): Truncate, unless_opening(), |context| Path::at(argument(context, 0));
    file_truncate("file_truncate"): Truncate, unless_opening(), |context| File(argument(context, 0)).path();
    path_chmod("path_chmod"): Chmod, Stage::Only, |context| Path::at(argument(context, 0));
    path_chown("path_chown"): Chown, Stage::Only, |context| Path::at(argument(context, 0));
}

/// An overlay notes things in attributes of its layers, in the midst of a caller's operation. Only root can name these.
#[inline(always)]
fn is_overlay_bookkeeping(name: u64) -> bool {
    read::<u64>(name) == u64::from_ne_bytes(*b"trusted.") && read::<u64>(name + 8) == u64::from_ne_bytes(*b"overlay.")
}

/// Declares the hooks for extended attributes, which can hold permissions.
macro_rules! attribute_hooks {
    ($($hook:ident($name:literal),)+) => {$(
        #[lsm(hook = $name)]
        pub fn $hook(context: LsmContext) -> i32 {
            answer(if_enrolled(|tables, work| {
                if is_overlay_bookkeeping(argument(&context, 2)) {
                    return Outcome::Proceed;
                }
                work.target.set(unmounted(&context, 1));
                judge_path(tables, work, Op::Xattr, Stage::Only)
            }))
        }
    )+};
}

attribute_hooks! {
    inode_setxattr("inode_setxattr"),
    inode_removexattr("inode_removexattr"),
    inode_set_acl("inode_set_acl"),
    inode_remove_acl("inode_remove_acl"),
}

/// For the hooks that many system calls share, and that are not given the mount. A filesystem that the host has not
/// mounted has no names to judge by.
#[inline(always)]
fn change_inode(path: Path, op: Op) -> i32 {
    answer(if_enrolled(|tables, work| {
        work.walk.place.set(path);
        let is_unnamed = !volume_name(work, Slot::Spare)
            && alias(work, Slot::Spare, false)
            && work.case.text(Slot::Spare).is_empty();
        if is_unnamed || Thread::current().acts_for_another() {
            return Outcome::Proceed;
        }
        work.target.set(path);
        judge_path(tables, work, op, Stage::Only)
    }))
}

/// Which argument of `inode_setattr` is the dentry. Linux 6.9 put another before it.
#[unsafe(no_mangle)]
static SETATTR_DENTRY: Global<u32> = Global::new(placeholder(3));

#[lsm(hook = "inode_setattr")]
pub fn inode_setattr(context: LsmContext) -> i32 {
    if !sets_times(current_abi(), current_syscall()) {
        return 0;
    }
    change_inode(unmounted(&context, SETATTR_DENTRY.load().into()), Op::Utime)
}

/// The `ioctl`s that lead here have been judged, with their mount.
#[lsm(hook = "inode_file_setattr")]
pub fn inode_file_setattr(context: LsmContext) -> i32 {
    if !Syscall::FileSetattr.is(current_abi(), current_syscall()) {
        return 0;
    }
    change_inode(unmounted(&context, 0), Op::Chattr)
}

#[lsm(hook = "file_open")]
pub fn file_open(context: LsmContext) -> i32 {
    const FMODE_EXEC: u32 = 0x20;
    answer(if_enrolled(|tables, work| {
        let file = TypedFile::of_argument(context.arg(0));
        work.opened.load_from(file);
        // The kernel's own open of a program is judged as an exec.
        if work.opened.flags & FMODE_EXEC != 0 {
            return Outcome::Proceed;
        }
        judge_open(tables, work, Stage::Only, clear(tables, work.opened.path, file))
    }))
}

#[lsm(hook = "path_symlink")]
pub fn path_symlink(context: LsmContext) -> i32 {
    answer(if_enrolled(|tables, work| {
        work.target.set(child(&context, 0, 1));
        judge_move(tables, work, Op::Symlink)
    }))
}

#[lsm(hook = "path_link")]
pub fn path_link(context: LsmContext) -> i32 {
    answer(if_enrolled(|tables, work| {
        // A link cannot cross mounts.
        work.source.set(child(&context, 1, 0));
        work.target.set(child(&context, 1, 2));
        judge_move(tables, work, Op::Link)
    }))
}

#[lsm(hook = "path_rename")]
pub fn path_rename(context: LsmContext) -> i32 {
    const RENAME_EXCHANGE: u32 = 2;
    answer(if_enrolled(|tables, work| {
        if context.arg::<u32>(4) & RENAME_EXCHANGE != 0 {
            work.source.set(child(&context, 2, 3));
            work.target.set(child(&context, 0, 1));
            let outcome = judge_move(tables, work, Op::Rename);
            if outcome != Outcome::Proceed {
                return outcome;
            }
        }
        work.source.set(child(&context, 0, 1));
        work.target.set(child(&context, 2, 3));
        judge_move(tables, work, Op::Rename)
    }))
}

/// Runs for the program, and again for each interpreter. The arguments are still the caller's to change, so
/// `sched_process_exec` checks them again.
#[lsm(hook = "bprm_check_security")]
pub fn bprm_check_security(context: LsmContext) -> i32 {
    answer(if_enrolled(|tables, work| {
        let (execution, registers) = (Execution(argument(&context, 0)), Registers::current());
        let abi = current_abi();
        let at = Syscall::Execveat.is(abi, current_syscall());
        let vector = if at { registers.argument::<2>(abi) } else { registers.argument::<1>(abi) };
        work.arguments.set_vector(vector, abi.width() as u64);
        work.target.set(execution.file().path());
        let stage = if execution.is_script() { Stage::Only } else { Stage::Before };
        judge_exec(tables, work, stage, execution.is_interpreter())
    }))
}

#[lsm(hook = "unix_stream_connect")]
pub fn unix_stream_connect(context: LsmContext) -> i32 {
    answer(if_enrolled(|tables, work| judge_unix(tables, work, Sock(argument(&context, 1)), Op::Connect, Stage::Only)))
}

#[lsm(hook = "unix_may_send")]
pub fn unix_may_send(context: LsmContext) -> i32 {
    answer(if_enrolled(|tables, work| {
        judge_unix(tables, work, Sock::of_socket(argument(&context, 1)), Op::Send, Stage::Only)
    }))
}

#[inline(always)]
fn send(sock: impl FnOnce() -> Option<Sock>) -> i32 {
    match tasks::presence() {
        Presence::Outsider => return 0,
        Presence::Enrolled => {}
        Presence::Condemned => return answer(Outcome::Kill),
    }
    // The rest is judged packet by packet, or by the hooks for Unix sockets.
    let Some(sock) = sock().filter(|sock| sock.is_tcp() && sock.peer_port() != [0, 0]) else { return 0 };
    answer(if_enrolled(|tables, work| {
        (work.flow.sock, work.flow.fd, work.flow.flags) = (sock, 0, 0);
        sock.read_peer(&mut work.flow.peer);
        judge_flow(tables, work, Op::Send)
    }))
}

#[lsm(hook = "socket_sendmsg")]
pub fn socket_sendmsg(context: LsmContext) -> i32 {
    send(|| Some(Sock::of_socket(argument(&context, 0))))
}

/// Before Linux 6.5, `splice` and `sendfile` go round `socket_sendmsg`. This is attached only there.
#[lsm(hook = "file_permission")]
pub fn file_permission(context: LsmContext) -> i32 {
    const MAY_WRITE: i32 = 2;
    if context.arg::<i32>(1) & MAY_WRITE == 0 { 0 } else { send(|| File(argument(&context, 0)).sock()) }
}

#[inline(always)]
fn guard(op: Op, other: impl FnOnce() -> u32) -> i32 {
    answer(if_enrolled(|tables, work| judge_guard(tables, work, op, Stage::Only, other())))
}

/// Also guards `/proc/PID/mem`, `process_vm_writev` and `pidfd_getfd`.
#[lsm(hook = "ptrace_access_check")]
pub fn ptrace_access_check(context: LsmContext) -> i32 {
    const PTRACE_MODE_ATTACH: u32 = 2;
    if context.arg::<u32>(1) & PTRACE_MODE_ATTACH == 0 {
        return 0;
    }
    guard(Op::Trace, || Thread(argument(&context, 0)).tid())
}

#[lsm(hook = "sb_kern_mount")]
pub fn sb_kern_mount(context: LsmContext) -> i32 {
    if SuperBlock(argument(&context, 0)).magic() == SuperBlock::OVERLAY { guard(Op::Mount, || 0) } else { 0 }
}

/// Stops a killed call from outrunning the sweep by forking.
#[lsm(hook = "task_alloc")]
pub fn task_alloc(context: LsmContext) -> i32 {
    const CLONE_INTO_CGROUP: u64 = 1 << 33;
    match tasks::presence() {
        Presence::Condemned => answer(Outcome::Kill),
        Presence::Enrolled if argument(&context, 1) & CLONE_INTO_CGROUP != 0 => guard(Op::Migrate, || 0),
        _ => 0,
    }
}

/// The loader's own thread.
#[unsafe(no_mangle)]
static TRIAL_THREAD: Global<u32> = Global::new(placeholder(2));

/// Attached for the length of one open by the loader, to see whether this kernel obeys LSM programs.
#[lsm(hook = "file_open")]
pub fn trial(_context: LsmContext) -> i32 {
    const ECANCELED: i32 = 125;
    if current_ids().1 == TRIAL_THREAD.load() { -ECANCELED } else { 0 }
}
