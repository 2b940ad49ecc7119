//! Reading another process's memory, and dying along with a child or a parent.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Signal, set_parent_process_death_signal};

use super::checked;

/// Returns how many bytes could be read.
pub fn read_memory(tid: u32, address: u64, buffer: &mut [u8]) -> io::Result<usize> {
    let local = libc::iovec { iov_base: buffer.as_mut_ptr().cast(), iov_len: buffer.len() };
    let remote = libc::iovec { iov_base: address as *mut libc::c_void, iov_len: buffer.len() };
    // SAFETY: only `buffer` is written, within its length. The remote address is never dereferenced in this process.
    let read = unsafe { libc::process_vm_readv(tid.cast_signed(), &raw const local, 1, &raw const remote, 1, 0) };
    checked(read as libc::c_long).map(|_| read.cast_unsigned())
}

/// Has the kernel kill the command if the thread that starts it ends first.
pub fn die_with_parent(command: &mut Command) {
    // SAFETY: between fork and exec this makes one system call, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?)) };
}

/// Ends this process by `signal`, so that its parent sees the same status as if it had run the child itself.
pub fn die_by(signal: i32) -> ! {
    // SAFETY: the default disposition runs no code of ours.
    unsafe { libc::signal(signal, libc::SIG_DFL) };
    let _ = nix::sys::signal::SigSet::all().thread_unblock();
    // SAFETY: it takes a number, and no handler is installed for it.
    unsafe { libc::raise(signal) };
    std::process::exit(128 + signal)
}
