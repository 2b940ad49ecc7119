//! Reading another process's memory.

use std::io;

use super::checked;

/// Returns how many bytes could be read.
pub fn read_memory(tid: u32, address: u64, buffer: &mut [u8]) -> io::Result<usize> {
    let local = libc::iovec { iov_base: buffer.as_mut_ptr().cast(), iov_len: buffer.len() };
    let remote = libc::iovec { iov_base: address as *mut libc::c_void, iov_len: buffer.len() };
    // SAFETY: only `buffer` is written, within its length. The remote address is never dereferenced in this process.
    let read = unsafe { libc::process_vm_readv(tid.cast_signed(), &raw const local, 1, &raw const remote, 1, 0) };
    checked(read as libc::c_long).map(|_| read.cast_unsigned())
}
