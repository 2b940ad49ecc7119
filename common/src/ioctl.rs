//! The `ioctl` commands that a rule can refuse.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ioctl {
    /// Types into a terminal.
    Inject,
    /// Gives a file on ext4 another generation, and so another identity.
    SetGeneration,
    Chattr,
    /// These three act on a name in the folder on btrfs, which is this far into the argument.
    MakeSubvolume(u64),
    RemoveSubvolume(u64),
    /// The argument starts with the descriptor of the subvolume to copy.
    Snapshot(u64),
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
    0x5000_940e => Ioctl::MakeSubvolume(8),
    0x5000_9418 => Ioctl::MakeSubvolume(56),
    0x5000_940f => Ioctl::RemoveSubvolume(8),
    0x5000_943f => Ioctl::RemoveSubvolume(56),
    0x5000_9401 => Ioctl::Snapshot(8),
    0x5000_9417 => Ioctl::Snapshot(56),
}

/// Whether the argument of a removal, with this word at [`SUBVOLUME_FLAGS`], has a number in place of the name.
#[inline(always)]
pub const fn removes_by_number(name_at: u64, flags: u64) -> bool {
    name_at > SUBVOLUME_FLAGS && flags & 1 << 4 != 0
}

pub const SUBVOLUME_FLAGS: u64 = 16;
