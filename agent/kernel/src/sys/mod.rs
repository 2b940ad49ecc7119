//! The few system calls that no dependency wraps.

#![allow(unsafe_code)]

pub mod bpf;
pub mod handle;
pub mod heap;
pub mod process;
pub mod ring;
pub mod seccomp;

use std::io;

fn checked(result: libc::c_long) -> io::Result<libc::c_long> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// Takes ownership of the descriptor that a system call has just returned.
fn new_descriptor(result: libc::c_long) -> io::Result<std::os::fd::OwnedFd> {
    let fd = i32::try_from(checked(result)?).map_err(io::Error::other)?;
    // SAFETY: every caller passes the result of a call that creates a descriptor, so nothing else owns it.
    Ok(unsafe { std::os::fd::FromRawFd::from_raw_fd(fd) })
}
