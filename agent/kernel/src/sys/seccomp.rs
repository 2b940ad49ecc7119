//! Installing a seccomp filter, and answering its notifications.

use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};

use libc::{seccomp_notif, seccomp_notif_resp, sock_filter, sock_fprog};
use rustix::mm::{MapFlags, ProtFlags, mmap};

use super::{checked, new_descriptor};

/// Filters this thread and all that it starts, for good. Each word is a `sock_filter`. Returns the listener.
pub fn install(filter: &[u64]) -> io::Result<OwnedFd> {
    let len = u16::try_from(filter.len()).map_err(io::Error::other)?;
    let program = sock_fprog { len, filter: filter.as_ptr().cast::<sock_filter>().cast_mut() };
    // WAIT_KILLABLE_RECV: once the supervisor has a question, a signal no longer fails the call with EINTR.
    // SPEC_ALLOW: this is no sandbox against speculation, so it should not pay for one.
    let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER
        | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV
        | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    // SAFETY: `program` describes `filter`, which the kernel copies and does not write.
    new_descriptor(unsafe {
        libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &raw const program)
    })
}

/// A place for one notification in shared memory, where it outlasts the process that received it.
pub struct Slot(*mut seccomp_notif);

// SAFETY: no two slots overlap, and their memory is never unmapped.
unsafe impl Send for Slot {}

impl Slot {
    pub fn all_in(memory: impl AsFd, count: usize) -> io::Result<Vec<Self>> {
        let (length, access) = (count * size_of::<seccomp_notif>(), ProtFlags::READ | ProtFlags::WRITE);
        rustix::fs::ftruncate(&memory, length as u64)?;
        // SAFETY: the kernel chooses the address, so nothing of ours is replaced.
        let start = unsafe { mmap(std::ptr::null_mut(), length, access, MapFlags::SHARED, memory, 0) }?;
        Ok((0..count).map(|index| Self(start.cast::<seccomp_notif>().wrapping_add(index))).collect())
    }

    pub fn last(&self) -> seccomp_notif {
        // SAFETY: it is mapped and aligned, and the structure holds only integers.
        unsafe { self.0.read() }
    }
}

pub struct Listener(pub OwnedFd);

impl Listener {
    /// # Safety
    ///
    /// `argument` must be what `request` takes, and valid for the kernel's reads and writes.
    unsafe fn ioctl(&self, request: libc::Ioctl, argument: usize) -> io::Result<()> {
        // SAFETY: as the caller promises.
        checked(unsafe { libc::ioctl(self.0.as_raw_fd(), request, argument) }.into()).map(drop)
    }

    /// Makes the asker and the supervisor hand one CPU back and forth. It needs Linux 6.6, and is only faster.
    pub fn prefer_same_cpu(&self) {
        const SYNC_WAKE_UP: usize = 1;
        // SAFETY: this request takes a number.
        let _ = unsafe { self.ioctl(libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS, SYNC_WAKE_UP) };
    }

    /// The kernel writes the notification straight into `slot`.
    pub fn receive(&self, slot: &Slot) -> io::Result<seccomp_notif> {
        // SAFETY: the slot has room for one, and only this thread uses it. The kernel requires it to be zeroed.
        unsafe { slot.0.write_bytes(0, 1) };
        // SAFETY: the request's number encodes the size of the structure that it fills.
        unsafe { self.ioctl(libc::SECCOMP_IOCTL_NOTIF_RECV, slot.0 as usize) }?;
        Ok(slot.last())
    }

    /// Whether the thread still waits, and so whether what was read under its id was really its own.
    pub fn is_pending(&self, id: u64) -> bool {
        // SAFETY: this request reads one `u64`.
        unsafe { self.ioctl(libc::SECCOMP_IOCTL_NOTIF_ID_VALID, &raw const id as usize) }.is_ok()
    }

    /// Lets the call go on, or fails it with `errno`.
    pub fn answer(&self, id: u64, errno: Option<i32>) -> io::Result<()> {
        const CONTINUE: u32 = 1;
        let flags = if errno.is_none() { CONTINUE } else { 0 };
        let response = seccomp_notif_resp { id, val: 0, error: -errno.unwrap_or(0), flags };
        // SAFETY: this request reads one response.
        unsafe { self.ioctl(libc::SECCOMP_IOCTL_NOTIF_SEND, &raw const response as usize) }
    }
}
