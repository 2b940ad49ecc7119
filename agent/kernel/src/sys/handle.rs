//! Finding a file by its handle, which works whatever it is called by now.

use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};

use super::new_descriptor;

/// `kind` and `words` are as the filesystem of `mount` encodes them. The descriptor is an `O_PATH` one.
pub fn open(mount: BorrowedFd, kind: u32, words: &[u32]) -> io::Result<OwnedFd> {
    let len = u32::try_from(size_of_val(words)).map_err(io::Error::other)?;
    let handle = [&[len, kind], words].concat();
    let flags = libc::O_PATH | libc::O_CLOEXEC;
    // SAFETY: `handle` is a `struct file_handle` with as many bytes as it says, and the kernel only reads it.
    new_descriptor(unsafe { libc::syscall(libc::SYS_open_by_handle_at, mount.as_raw_fd(), handle.as_ptr(), flags) })
}
