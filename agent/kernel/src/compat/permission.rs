//! Finds out whether the kernel would let a thread open a file, without opening it.

use std::fs;
use std::os::fd::AsRawFd;

use nix::unistd::{setfsgid, setfsuid};
use rustix::fs::{Access, AtFlags, FileType};
use rustix::io::{Errno, Result};
use rustix::process::Gid;
use sinkwatch_host::process::numbers_in_status;

use super::resolve::Found;
use super::tracee::Tracee;

/// Has this thread meet files as `tracee` does, for good. None if that has capabilities, which we cannot imitate.
fn imitate(tid: u32) -> Option<()> {
    let status = String::from_utf8_lossy(&fs::read(format!("/proc/{tid}/status")).ok()?).into_owned();
    let numbers = |key| numbers_in_status(&status, key);
    // The set is in hexadecimal, in which zero reads the same.
    numbers("CapEff").filter(|set| set == &[0])?;
    rustix::thread::set_thread_groups(&numbers("Groups")?.into_iter().map(Gid::from_raw).collect::<Vec<_>>()).ok()?;
    setfsgid((*numbers("Gid")?.get(3)?).into());
    setfsuid((*numbers("Uid")?.get(3)?).into());
    Some(())
}

fn check(found: &Found, flags: i32) -> Result<()> {
    let writes = flags & (libc::O_ACCMODE | libc::O_TRUNC) != 0;
    let file = match (found, found.kind()) {
        (Found::Opaque(..), _) => return Err(Errno::ACCESS),
        (_, Some(kind)) if kind != FileType::Directory && flags & libc::O_DIRECTORY != 0 => return Err(Errno::NOTDIR),
        (_, Some(FileType::Symlink)) => return Err(Errno::LOOP),
        (_, Some(FileType::Directory)) if writes => return Err(Errno::ISDIR),
        (Found::File(file), _) => file,
        _ => return Ok(()),
    };
    let mut access = Access::empty();
    access.set(Access::READ_OK, flags & libc::O_ACCMODE != libc::O_WRONLY);
    access.set(Access::WRITE_OK, writes);
    let path = format!("/proc/thread-self/fd/{}", file.as_raw_fd());
    match rustix::fs::accessat(rustix::fs::CWD, path, access, AtFlags::EACCESS) {
        Err(errno @ (Errno::ACCESS | Errno::ROFS)) => Err(errno),
        _ => Ok(()),
    }
}

/// The error that the open would certainly end in. `find` walks its path, and is run with the thread's permissions.
pub fn try_open(tracee: &Tracee, flags: i32, find: impl FnOnce(&Tracee) -> Found + Send) -> Result<()> {
    let (tid, abi) = (tracee.tid, tracee.abi);
    let attempt = move || imitate(tid).map_or(Ok(()), |()| check(&find(&Tracee::new(tid, abi, None)), flags));
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().spawn_scoped(scope, attempt);
        thread.ok().and_then(|thread| thread.join().ok()).unwrap_or(Ok(()))
    })
}
