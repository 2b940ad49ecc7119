//! Kernel objects, read through checked copies at offsets that the loader took from BTF. A failed read gives zeros.

mod files;
mod identity;
mod memory;
mod sockets;
mod threads;
mod typed;

use aya_ebpf::Global;
use sinkwatch_common::layout::{FIELDS, Field};
use sinkwatch_common::syscall::Arch;

pub use self::files::{Joint, Link, Opened, Path};
use self::memory::Plain;
pub use self::memory::{Space, address_of, copy, copy_user_string, read, read_user};
pub use self::sockets::{AF_UNIX, IPPROTO_TCP, IPPROTO_UDP, SOCK_STREAM, mapped};
pub use self::threads::{Registers, current_abi, current_ids, current_syscall, is_filtered};
pub use self::typed::TypedFile;

/// The value of a global until the loader sets it. The linker merges equal constants, so each needs one of its own.
pub const fn placeholder(serial: u32) -> u32 {
    0x5eed_0000 + serial
}

#[unsafe(no_mangle)]
static ARCH: Global<u32> = Global::new(placeholder(64));

/// The verifier knows the value, and removes the code for the other architecture.
#[inline(always)]
pub fn arch() -> Arch {
    if ARCH.load() == Arch::Arm64 as u32 { Arch::Arm64 } else { Arch::X86_64 }
}

#[unsafe(no_mangle)]
static LAYOUT: [u32; FIELDS] = [placeholder(0); FIELDS];

#[inline(always)]
fn offset(field: Field) -> u64 {
    // SAFETY: an element of a static. The read is volatile because the loader replaces the value.
    u64::from(unsafe { core::ptr::read_volatile(&raw const LAYOUT[field as usize]) })
}

macro_rules! objects {
    ($($(#[$doc:meta])* $name:ident,)+) => {$(
        $(#[$doc])*
        #[repr(transparent)]
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub struct $name(pub u64);

        impl $name {
            #[inline(always)]
            fn get<T: Plain + Default>(self, field: Field) -> T {
                read(self.0.wrapping_add(offset(field)))
            }
        }
    )+};
}

objects! {
    /// Any structure that is only passed through.
    Object,
    /// A `task_struct`.
    Thread,
    File,
    Dentry,
    /// A `struct mount`, or 0 where a hook is given none.
    Mount,
    Inode,
    SuperBlock,
    /// A `linux_binprm`.
    Execution,
    Sock,
}

/// For a place within a structure whose type the verifier knows.
#[inline(always)]
fn load_member<T: Copy>(place: *const u8) -> T {
    // SAFETY: the verifier refuses the program unless this is a member of that structure.
    unsafe { place.cast::<T>().read_volatile() }
}
