//! Attaching programs by descriptor. aya cannot pin every kind of cgroup link, nor attach without one, nor without
//! keeping every instruction of the object.

use std::ffi::CString;
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use super::{checked, new_descriptor};

/// Lets aya move any plain data in and out of maps.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Plain<T>(pub T);

// SAFETY: `bytemuck::Pod` promises what aya asks for: no padding, no pointers, and any bytes are a value.
unsafe impl<T: bytemuck::Pod> aya::Pod for Plain<T> {}
// SAFETY: a transparent wrapper with no invariant of its own.
unsafe impl<T> bytemuck::TransparentWrapper<T> for Plain<T> {}

/// Values of `enum bpf_attach_type`.
#[derive(Clone, Copy)]
pub enum CgroupHook {
    Ingress = 0,
    Egress = 1,
    SockCreate = 2,
    Connect4 = 10,
    Connect6 = 11,
    Setsockopt = 22,
}

/// Each command here takes a leading part of `union bpf_attr`, and the kernel reads the rest as zeros.
fn bpf<const N: usize>(command: libc::c_int, attributes: &[u64; N]) -> libc::c_long {
    // SAFETY: the kernel reads no more than the given size. None of our commands writes back, and the only pointers
    // among the attributes are to names that outlive the call.
    unsafe { libc::syscall(libc::SYS_bpf, command, attributes.as_ptr(), size_of_val(attributes)) }
}

fn pair(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

fn number(fd: BorrowedFd) -> u32 {
    fd.as_raw_fd().cast_unsigned()
}

/// The program stays attached for as long as the link is open or pinned.
pub fn link(program: BorrowedFd, cgroup: BorrowedFd, hook: CgroupHook) -> io::Result<OwnedFd> {
    const BPF_LINK_CREATE: libc::c_int = 28;
    new_descriptor(bpf(BPF_LINK_CREATE, &[pair(number(program), number(cgroup)), hook as u64]))
}

/// The program stays attached until the cgroup is removed and its last socket is gone.
pub fn attach_for_life(program: BorrowedFd, cgroup: BorrowedFd, hook: CgroupHook) -> io::Result<()> {
    const BPF_PROG_ATTACH: libc::c_int = 8;
    const BPF_F_ALLOW_MULTI: u32 = 2;
    let attributes = [pair(number(cgroup), number(program)), pair(hook as u32, BPF_F_ALLOW_MULTI)];
    checked(bpf(BPF_PROG_ATTACH, &attributes)).map(drop)
}

/// Like [`link`]. An LSM program has no `tracepoint`, as it was loaded for its hook.
pub fn trace(program: BorrowedFd, tracepoint: Option<&str>) -> io::Result<OwnedFd> {
    const BPF_RAW_TRACEPOINT_OPEN: libc::c_int = 17;
    let name = tracepoint.map(CString::new).transpose()?;
    let address = name.as_ref().map_or(0, |name| name.as_ptr() as u64);
    new_descriptor(bpf(BPF_RAW_TRACEPOINT_OPEN, &[address, number(program).into()]))
}

pub fn pin(object: BorrowedFd, path: &Path) -> io::Result<()> {
    const BPF_OBJ_PIN: libc::c_int = 6;
    let path = CString::new(path.as_os_str().as_bytes())?;
    checked(bpf(BPF_OBJ_PIN, &[path.as_ptr() as u64, number(object).into()])).map(drop)
}

pub fn open_pin(path: &Path) -> io::Result<OwnedFd> {
    const BPF_OBJ_GET: libc::c_int = 7;
    let path = CString::new(path.as_os_str().as_bytes())?;
    new_descriptor(bpf(BPF_OBJ_GET, &[path.as_ptr() as u64, 0]))
}

/// Runs a raw tracepoint's program once in this thread, with the address of `request`, and returns its result.
pub fn run<T>(program: BorrowedFd, request: &T) -> io::Result<u32> {
    const BPF_PROG_TEST_RUN: libc::c_int = 10;
    let mut arguments = [0_u64; 12];
    arguments[0] = std::ptr::from_ref(request).expose_provenance() as u64;
    let (size, context) = (size_of_val(&arguments) as u64, arguments.as_ptr().expose_provenance() as u64);
    let mut attributes = [number(program).into(), 0, 0, 0, 0, size, context];
    // SAFETY: the kernel reads the arguments, which outlive the call, and writes only the result, into the first word.
    checked(unsafe {
        libc::syscall(libc::SYS_bpf, BPF_PROG_TEST_RUN, attributes.as_mut_ptr(), size_of_val(&attributes))
    })?;
    Ok(bytemuck::cast::<u64, [u32; 2]>(attributes[0])[1])
}
