//! Checked copies from kernel and user memory.

use core::ffi::c_void;

use aya_ebpf::helpers::generated as helper;
use sinkwatch_common::repeat::opaque;

#[derive(Clone, Copy)]
pub enum Space {
    Kernel,
    User,
}

/// Copies `len` bytes, or as many as fit. False if the memory is not there.
#[inline(always)]
pub fn copy(space: Space, from: u64, len: u64, to: &mut [u8]) -> bool {
    let len = opaque(len).min(to.len() as u64) as u32;
    let (to, from) = (to.as_mut_ptr().cast(), from as *const c_void);
    0 == match space {
        // SAFETY: `len` is within `to`, and the helper checks the source.
        Space::Kernel => unsafe { helper::bpf_probe_read_kernel(to, len, from) },
        // SAFETY: likewise.
        Space::User => unsafe { helper::bpf_probe_read_user(to, len, from) },
    }
}

/// Copies a string and ends it with a NUL, cutting it if need be. Returns the length with the NUL.
#[inline(always)]
pub fn copy_user_string(from: u64, to: &mut [u8]) -> Option<u32> {
    // SAFETY: the length is that of `to`, and the helper checks the source.
    let len = unsafe { helper::bpf_probe_read_user_str(to.as_mut_ptr().cast(), to.len() as u32, from as *const _) };
    (len > 0).then_some(len as u32)
}

/// A type for which any bytes are a value.
pub trait Plain: Copy {}
impl Plain for u8 {}
impl Plain for u16 {}
impl Plain for u32 {}
impl Plain for u64 {}
impl<const N: usize> Plain for [u8; N] {}
impl Plain for [u64; 2] {}
impl Plain for super::Link {}
impl Plain for super::Joint {}

#[inline(always)]
pub fn read_into<T: Plain>(address: u64, value: &mut T) {
    // SAFETY: the length is that of `value`, which is `Plain`, and the helper checks the source.
    unsafe { helper::bpf_probe_read_kernel(core::ptr::from_mut(value).cast(), size_of::<T>() as u32, address as _) };
}

#[inline(always)]
pub fn read<T: Plain + Default>(address: u64) -> T {
    let mut value = T::default();
    read_into(address, &mut value);
    value
}

#[inline(always)]
pub fn read_user<T: Plain + Default>(address: u64) -> Option<T> {
    let mut value = T::default();
    // SAFETY: as in `read_into`.
    let failed = unsafe { helper::bpf_probe_read_user((&raw mut value).cast(), size_of::<T>() as u32, address as _) };
    (failed == 0).then_some(value)
}

/// A pointer's address as a plain number. The verifier allows no arithmetic on most pointers, and a copy is the only
/// way to make it forget that a value is one.
#[inline(always)]
pub fn address_of<T>(pointer: *const T) -> u64 {
    read((&raw const pointer) as u64)
}
