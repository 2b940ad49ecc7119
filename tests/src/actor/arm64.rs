//! How an actor on arm64 makes the calls that it cannot make as it does on x86-64.

use std::fs::File;
use std::os::fd::{IntoRawFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::process::{self, Command};
use std::sync::Once;
use std::{env, io};

use libc::{AT_FDCWD, AT_REMOVEDIR, AT_SYMLINK_NOFOLLOW, O_CREAT, O_TRUNC, O_WRONLY};
use rustix::fs::MemfdFlags;

use super::syscall::{Arg, Syscall};
use crate::host::{self, SITE};
use crate::{sys, words};

/// Stands for the number of a call that arm64 lacks.
const LACKING: i64 = -1;

/// The numbers that [`sys!`] looks up.
#[allow(non_upper_case_globals)]
pub mod numbers {
    pub use libc::*;

    macro_rules! lacking {
        ($($name:ident)+) => { $(#[cfg(target_arch = "aarch64")] pub const $name: i64 = super::LACKING;)+ };
    }
    lacking!(SYS_open SYS_creat SYS_mkdir SYS_mknod SYS_rmdir SYS_unlink SYS_rename SYS_link SYS_symlink SYS_chmod);
    lacking!(SYS_chown SYS_lchown SYS_utime SYS_utimes SYS_futimesat SYS_dup2 SYS_pipe SYS_renameat);
}

/// For a call that arm64 lacks, the one that a C library makes in its place.
pub fn replacement(syscall: &Syscall) -> Option<Syscall> {
    if syscall.number != LACKING {
        return None;
    }
    let [a, b, c, d] = std::array::from_fn(|index| syscall.args.get(index).cloned().unwrap_or(Arg::Number(0)));
    Some(match (syscall.name.as_str(), &b, &c) {
        ("SYS_open", ..) => sys!(SYS_openat, AT_FDCWD, a, b, c),
        ("SYS_creat", ..) => sys!(SYS_openat, AT_FDCWD, a, O_CREAT | O_WRONLY | O_TRUNC, b),
        ("SYS_mkdir", ..) => sys!(SYS_mkdirat, AT_FDCWD, a, b),
        ("SYS_mknod", ..) => sys!(SYS_mknodat, AT_FDCWD, a, b, c),
        ("SYS_rmdir", ..) => sys!(SYS_unlinkat, AT_FDCWD, a, AT_REMOVEDIR),
        ("SYS_unlink", ..) => sys!(SYS_unlinkat, AT_FDCWD, a, 0),
        ("SYS_rename", ..) => sys!(SYS_renameat2, AT_FDCWD, a, AT_FDCWD, b, 0),
        // The kernel has this one, and only the `libc` crate lacks it.
        ("SYS_renameat", ..) => Syscall::new("SYS_renameat", 38, vec![a, b, c, d]),
        ("SYS_link", ..) => sys!(SYS_linkat, AT_FDCWD, a, AT_FDCWD, b, 0),
        ("SYS_symlink", ..) => sys!(SYS_symlinkat, a, AT_FDCWD, b),
        ("SYS_chmod", ..) => sys!(SYS_fchmodat, AT_FDCWD, a, b),
        ("SYS_chown", ..) => sys!(SYS_fchownat, AT_FDCWD, a, b, c, 0),
        ("SYS_lchown", ..) => sys!(SYS_fchownat, AT_FDCWD, a, b, c, AT_SYMLINK_NOFOLLOW),
        ("SYS_utime", Arg::Words(times), _) => {
            sys!(SYS_utimensat, AT_FDCWD, a, words![times[0].clone(), 0, times[1].clone(), 0], 0)
        }
        ("SYS_utimes", Arg::Number(0), _) => sys!(SYS_utimensat, AT_FDCWD, a, 0, 0),
        ("SYS_futimesat", _, Arg::Number(0)) => sys!(SYS_utimensat, a, b, 0, 0),
        ("SYS_dup2", ..) => sys!(SYS_dup3, a, b, 0),
        ("SYS_pipe", ..) => sys!(SYS_pipe2, a, 0),
        _ => panic!("nothing replaces {syscall}"),
    })
}

const HELPER: &str = "call32";

/// Puts the program that [`in_32_bit_child`] needs beside the actor.
pub fn provide_helper() {
    static DONE: Once = Once::new();
    DONE.call_once(|| host::assemble_32_bit(include_str!("call32.s"), &[], &format!("{}/{HELPER}", SITE.folder)));
}

/// Only a 32-bit program can make a 32-bit call, so a child makes it. That has the actor's descriptors and serves the same
/// tool call. It hands back what it opens, and if it is killed or executes a program, the actor ends as it does.
#[cfg_attr(not(target_arch = "aarch64"), expect(dead_code))]
pub fn in_32_bit_child(syscall: &Syscall) -> io::Result<i64> {
    // As in call32.s.
    const BASE: i64 = 0x1000_0000;
    const EXIT: i64 = 1;
    const SENDMSG: i64 = 296;
    const UNANSWERED: i32 = i32::MIN;

    let memory = File::from(rustix::fs::memfd_create(HELPER, MemfdFlags::CLOEXEC)?);
    // The list of calls comes first.
    let mut free = 0x100;
    let mut store = |bytes: &[u8]| {
        let offset = free;
        memory.write_all_at(bytes, offset).expect("room in memory");
        free += bytes.len().next_multiple_of(8) as u64;
        BASE + offset.cast_signed()
    };
    let mut place = |arg: &Arg| arg.place(size_of::<u32>(), &mut store);

    // The result goes where a control message has its descriptor.
    let rights = place(&words![16, libc::SOL_SOCKET, libc::SCM_RIGHTS, UNANSWERED]);
    let (result, ignored) = (rights + 12, place(&Arg::Zeros(4)));
    let mut calls = vec![(syscall.number, syscall.args.iter().map(&mut place).collect(), result)];
    let opens = syscall.name.starts_with("SYS_open");
    if opens {
        calls.push((SENDMSG, vec![1, place(&words![0, 0, words!["", 1], 1, rights, 16, 0])], ignored));
    }
    calls.push((EXIT, Vec::new(), ignored));
    let words = calls.into_iter().flat_map(|(number, mut args, result)| {
        args.resize(6, 0);
        args.into_iter().chain([number, result])
    });
    memory.write_all_at(&words.flat_map(|word| word.to_le_bytes().into_iter().take(4)).collect::<Vec<_>>(), 0)?;

    let (near, far) = UnixStream::pair()?;
    let mut child = Command::new(env::current_exe()?.with_file_name(HELPER));
    let status = child.stdin(memory.try_clone()?).stdout(OwnedFd::from(far)).status()?;
    let mut answer = [0; 4];
    memory.read_exact_at(&mut answer, (result - BASE).cast_unsigned())?;
    match (i32::from_le_bytes(answer), status.code()) {
        (_, None) => sys::Process::open(process::id())?.signal(libc::SIGKILL).map(|()| 0),
        (UNANSWERED, Some(code)) => process::exit(code),
        (0.., _) if opens => Ok(sys::receive_descriptor(&near)?.into_raw_fd().into()),
        (answer, _) => Ok(answer.into()),
    }
}
