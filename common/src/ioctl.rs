//! The `ioctl` commands that a rule can refuse.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ioctl {
    /// Types into a terminal.
    Inject,
    /// Gives a file on ext4 another generation, and so another identity.
    SetGeneration,
    Chattr,
    /// These three act on a name in the folder on btrfs: see [`name_at`].
    MakeSubvolume,
    RemoveSubvolume,
    /// The argument starts with the descriptor of the subvolume to copy.
    Snapshot,
}

macro_rules! commands {
    ($($($command:literal)|+ => $meaning:expr,)+) => {
        impl Ioctl {
            pub const COMMANDS: &[u32] = &[$($($command,)+)+];

            #[inline(always)]
            pub const fn of(command: u32) -> Option<Self> {
                match command {
                    $($($command)|+ => Some($meaning),)+
                    _ => None,
                }
            }
        }
    };
}

commands! {
    // TIOCSTI
    0x5412 => Ioctl::Inject,
    // FS_IOC_SETVERSION and EXT4_IOC_SETVERSION, for 64 and 32 bits
    0x4008_7602 | 0x4004_7602 | 0x4008_6604 | 0x4004_6604 => Ioctl::SetGeneration,
    // FS_IOC_SETFLAGS for 64 and 32 bits, and FS_IOC_FSSETXATTR
    0x4008_6602 | 0x4004_6602 | 0x401c_5820 => Ioctl::Chattr,
    // BTRFS_IOC_SUBVOL_CREATE, SNAP_DESTROY and SNAP_CREATE, each with its second version
    0x5000_940e | 0x5000_9418 => Ioctl::MakeSubvolume,
    0x5000_940f | 0x5000_943f => Ioctl::RemoveSubvolume,
    0x5000_9401 | 0x5000_9417 => Ioctl::Snapshot,
}

/// Where the second versions have their flags.
pub const SUBVOLUME_FLAGS: u64 = 16;

/// How far into the argument of a btrfs command the name is.
#[inline(always)]
pub const fn name_at(command: u32) -> u64 {
    if command & 0xff < 0x10 { 8 } else { 56 }
}

/// Whether a removal with this word at [`SUBVOLUME_FLAGS`] has a number in place of the name.
#[inline(always)]
pub const fn removes_by_number(command: u32, flags: u64) -> bool {
    name_at(command) > SUBVOLUME_FLAGS && flags & 1 << 4 != 0
}
