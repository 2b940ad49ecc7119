//! Turns a system call's registers into what it means to do.

use libc::{AT_EMPTY_PATH, AT_FDCWD, AT_SYMLINK_FOLLOW, AT_SYMLINK_NOFOLLOW};
use rustix::io::Result;
use sinkwatch_common::event::Op;
use sinkwatch_common::ioctl::{Ioctl, SUBVOLUME_FLAGS, name_at, removes_by_number};
use sinkwatch_common::syscall::Syscall;

use super::resolve::Last;
use super::tracee::Tracee;

/// A path as the caller gave it.
#[derive(Clone, Copy)]
pub struct Given {
    pub folder: i32,
    /// The address of the string. None for `folder` itself.
    pub path: Option<u64>,
    pub last: Last,
    /// Whether an empty string means `folder` itself.
    pub may_be_empty: bool,
}

pub enum Intent {
    Open {
        given: Given,
        flags: i32,
        in_folder: bool,
    },
    /// Acts on a file that exists.
    Change(Op, Given),
    /// Likewise, on one that the caller does not name.
    ChangeUnknown(Op),
    /// Makes a name that does not.
    Make(Op, Given),
    Link {
        from: Given,
        to: Given,
    },
    Rename {
        from: Given,
        to: Given,
        flags: u64,
    },
    Exec {
        given: Given,
        arguments: u64,
    },
    /// Each address is a pointer and a length.
    Reach(Op, Vec<(u64, u64)>),
    Bind {
        address: u64,
        len: u64,
    },
    /// The id is as the caller's PID namespace has it.
    Trace(Option<u32>),
    Inject,
    /// The address of the filesystem type's name.
    Mount(u64),
    Nothing,
}

/// The kernel looks only at the low half of a register that holds an `int`.
#[allow(clippy::cast_possible_truncation)]
fn int(register: u64) -> i32 {
    register as i32
}

fn at(folder: u64, path: u64, last: Last) -> Given {
    Given { folder: int(folder), path: Some(path), last, may_be_empty: false }
}

fn here(path: u64, last: Last) -> Given {
    Given { folder: AT_FDCWD, ..at(0, path, last) }
}

fn descriptor(fd: u64) -> Given {
    Given { path: None, ..at(fd, 0, Last::Follow) }
}

/// For calls that take `AT_EMPTY_PATH` and `AT_SYMLINK_NOFOLLOW`.
fn flagged(folder: u64, path: u64, flags: i32) -> Given {
    let last = if flags & AT_SYMLINK_NOFOLLOW == 0 { Last::Follow } else { Last::Keep };
    let may_be_empty = flags & AT_EMPTY_PATH != 0;
    Given { folder: int(folder), path: (path != 0 || !may_be_empty).then_some(path), last, may_be_empty }
}

fn open(folder: i32, path: u64, flags: i32, in_folder: bool) -> Intent {
    const EXCLUSIVE: i32 = libc::O_CREAT | libc::O_EXCL;
    const O_EMPTYPATH: i32 = 1 << 26;
    let last = if flags & libc::O_NOFOLLOW != 0 || flags & EXCLUSIVE == EXCLUSIVE { Last::Keep } else { Last::Follow };
    Intent::Open {
        given: Given { folder, may_be_empty: flags & O_EMPTYPATH != 0, ..here(path, last) },
        flags,
        in_folder,
    }
}

/// The destinations of `count` message headers. A `mmsghdr` is eight words long, and starts with a `msghdr`.
fn destinations(tracee: &Tracee, headers: u64, count: u64) -> Result<Vec<(u64, u64)>> {
    const UIO_MAXIOV: usize = 1024;
    let count = (int(count).cast_unsigned() as usize).min(UIO_MAXIOV);
    (0..count).map(|index| Ok((tracee.word(headers, 8 * index)?, tracee.word(headers, 8 * index + 1)?))).collect()
}

fn ioctl(tracee: &Tracee, fd: u64, command: u32, data: u64) -> Result<Intent> {
    let entry = at(fd, data.wrapping_add(name_at(command)), Last::Entry);
    Ok(match Ioctl::of(command) {
        Some(Ioctl::Inject) => Intent::Inject,
        Some(Ioctl::SetGeneration | Ioctl::Chattr) => Intent::Change(Op::Chattr, descriptor(fd)),
        Some(Ioctl::MakeSubvolume) => Intent::Make(Op::Mkdir, entry),
        Some(Ioctl::RemoveSubvolume) => match tracee.number(data.wrapping_add(SUBVOLUME_FLAGS), 8)? {
            flags if removes_by_number(command, flags) => Intent::ChangeUnknown(Op::Delete),
            _ => Intent::Change(Op::Delete, entry),
        },
        Some(Ioctl::Snapshot) => Intent::Link { from: descriptor(tracee.number(data, 4)?), to: entry },
        None => Intent::Nothing,
    })
}

pub fn decode(tracee: &Tracee, syscall: Syscall, [a, b, c, d, e, f]: [u64; 6]) -> Result<Intent> {
    use Intent::{Change, Make};
    use Last::{Entry, Follow, Keep};
    use Syscall as S;
    Ok(match syscall {
        S::Open => open(AT_FDCWD, a, int(b), false),
        S::Creat => open(AT_FDCWD, a, libc::O_CREAT | libc::O_WRONLY | libc::O_TRUNC, false),
        S::Openat => open(int(a), b, int(c), false),
        S::Openat2 => {
            let (flags, bounds) = (tracee.number(c, 8)?, tracee.number(c.wrapping_add(16), 8)?);
            open(int(a), b, int(flags), bounds & libc::RESOLVE_IN_ROOT != 0)
        }

        S::Truncate | S::Truncate64 => Change(Op::Truncate, here(a, Follow)),
        S::Ftruncate | S::Ftruncate64 => Change(Op::Truncate, descriptor(a)),
        S::Unlink | S::Rmdir => Change(Op::Delete, here(a, Entry)),
        S::Unlinkat => Change(Op::Delete, at(a, b, Entry)),
        S::Chmod => Change(Op::Chmod, here(a, Follow)),
        S::Fchmod => Change(Op::Chmod, descriptor(a)),
        S::Fchmodat => Change(Op::Chmod, at(a, b, Follow)),
        S::Fchmodat2 => Change(Op::Chmod, flagged(a, b, int(d))),
        S::Chown | S::Chown16 => Change(Op::Chown, here(a, Follow)),
        S::Lchown | S::Lchown16 => Change(Op::Chown, here(a, Keep)),
        S::Fchown | S::Fchown16 => Change(Op::Chown, descriptor(a)),
        S::Fchownat => Change(Op::Chown, flagged(a, b, int(e))),
        S::Setxattr | S::Removexattr => Change(Op::Xattr, here(a, Follow)),
        S::Lsetxattr | S::Lremovexattr => Change(Op::Xattr, here(a, Keep)),
        S::Fsetxattr | S::Fremovexattr => Change(Op::Xattr, descriptor(a)),
        S::Setxattrat | S::Removexattrat => Change(Op::Xattr, flagged(a, b, int(c))),
        S::Utime | S::Utimes => Change(Op::Utime, here(a, Follow)),
        S::Futimesat | S::Utimensat | S::Utimensat64 if b == 0 => Change(Op::Utime, descriptor(a)),
        S::Futimesat => Change(Op::Utime, at(a, b, Follow)),
        S::Utimensat | S::Utimensat64 => Change(Op::Utime, flagged(a, b, int(d))),
        S::FileSetattr => Change(Op::Chattr, flagged(a, b, int(e))),

        S::Mkdir => Make(Op::Mkdir, here(a, Entry)),
        S::Mkdirat => Make(Op::Mkdir, at(a, b, Entry)),
        S::Mknod => Make(Op::Create, here(a, Entry)),
        S::Mknodat => Make(Op::Create, at(a, b, Entry)),
        S::Symlink => Make(Op::Symlink, here(b, Entry)),
        S::Symlinkat => Make(Op::Symlink, at(b, c, Entry)),

        S::Link => Intent::Link { from: here(a, Keep), to: here(b, Entry) },
        S::Linkat => {
            let keep = if int(e) & AT_SYMLINK_FOLLOW == 0 { AT_SYMLINK_NOFOLLOW } else { 0 };
            Intent::Link { from: flagged(a, b, int(e) & AT_EMPTY_PATH | keep), to: at(c, d, Entry) }
        }
        S::Rename => Intent::Rename { from: here(a, Entry), to: here(b, Entry), flags: 0 },
        S::Renameat | S::Renameat2 => {
            let flags = if syscall == S::Renameat2 { e } else { 0 };
            Intent::Rename { from: at(a, b, Entry), to: at(c, d, Entry), flags }
        }

        S::Execve => Intent::Exec { given: here(a, Follow), arguments: b },
        S::Execveat => Intent::Exec { given: flagged(a, b, int(e)), arguments: c },

        S::Bind => Intent::Bind { address: b, len: c },
        S::Connect => Intent::Reach(Op::Connect, vec![(b, c)]),
        S::Sendto => Intent::Reach(Op::Send, vec![(e, f)]),
        S::Sendmsg => Intent::Reach(Op::Send, destinations(tracee, b, 1)?),
        S::Sendmmsg => Intent::Reach(Op::Send, destinations(tracee, b, c)?),
        S::Socketcall => {
            let Some(inner) = Syscall::of_socketcall(a) else { return Ok(Intent::Nothing) };
            let mut arguments = [0; 6];
            for (index, argument) in arguments.iter_mut().enumerate().take(if inner == S::Sendto { 6 } else { 3 }) {
                *argument = tracee.word(b, index)?;
            }
            return decode(tracee, inner, arguments);
        }

        S::Ptrace => Intent::Trace(Some(int(b).cast_unsigned())),
        S::ProcessVmReadv | S::ProcessVmWritev => Intent::Trace(Some(int(a).cast_unsigned())),
        // Another thread could swap the descriptor, so its process counts as unknown.
        S::PidfdGetfd => Intent::Trace(None),
        S::Ioctl => ioctl(tracee, a, int(b).cast_unsigned(), c)?,
        S::Mount if c != 0 && d & (libc::MS_BIND | libc::MS_REMOUNT | libc::MS_MOVE) == 0 => Intent::Mount(c),
        S::Fsopen => Intent::Mount(a),
        _ => Intent::Nothing,
    })
}
