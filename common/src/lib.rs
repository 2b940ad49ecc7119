//! What the probes and userspace share: the layout of every map, and the matcher that reads the rule tables.
//!
//! The same source is compiled for the host and for the BPF target, so nothing here allocates or can panic.

#![no_std]
#![cfg_attr(target_arch = "bpf", feature(asm_experimental_arch))]

pub mod announced;
pub mod clause_set;
pub mod control;
pub mod dns;
pub mod event;
pub mod gateway;
pub mod grants;
pub mod interrupted;
pub mod ioctl;
pub mod labels;
pub mod layout;
pub mod matcher;
pub mod persist;
pub mod repeat;
pub mod state;
pub mod syscall;
pub mod tables;
pub mod text;

/// Names the folder of pinned maps. Raise it with any change to a type that lives in a pinned map.
pub const ABI_VERSION: u32 = 1;

/// A value that crosses the kernel boundary, or a BPF function call, as a plain number.
pub trait Wire: Sized {
    fn from_wire(number: u32) -> Option<Self>;
}

impl Wire for u32 {
    #[inline(always)]
    fn from_wire(number: u32) -> Option<Self> {
        Some(number)
    }
}

impl Wire for bool {
    #[inline(always)]
    fn from_wire(number: u32) -> Option<Self> {
        Some(number != 0)
    }
}

/// Declares an enum that is [`Wire`].
#[macro_export]
macro_rules! wire_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident,)+ }) => {
        $(#[$meta])*
        #[repr(u32)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { $($(#[$doc])* $variant,)+ }

        #[allow(dead_code)]
        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)+];
            pub const COUNT: usize = Self::ALL.len();
        }

        impl $crate::Wire for $name {
            #[inline(always)]
            fn from_wire(number: u32) -> Option<Self> {
                match number {
                    $(_ if number == Self::$variant as u32 => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }
    };
}
