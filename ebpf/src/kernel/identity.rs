//! Tells files apart by what a rename, a remount or a reboot does not change.

use sinkwatch_common::layout::Field;
use sinkwatch_common::persist::FileId;

use super::memory::read_into;
use super::{Dentry, Inode, Object, SuperBlock, offset, read};

impl SuperBlock {
    /// Whether the regular files of such a filesystem hold what is written to them, unlike the kernel's own.
    #[inline(always)]
    pub fn holds_data(magic: u64) -> bool {
        const SYSFS: u64 = 0x6265_6572;
        const CGROUP2: u64 = 0x6367_7270;
        !matches!(magic, Self::PROC | SYSFS | CGROUP2)
    }
}

impl Inode {
    pub const REGULAR: u16 = 0o10_0000;

    #[inline(always)]
    fn filesystem(self) -> SuperBlock {
        SuperBlock(self.get(Field::InodeSuper))
    }

    #[inline(always)]
    pub fn is_overlaid(self) -> bool {
        self.filesystem().magic() == SuperBlock::OVERLAY
    }

    /// A null inode gives all zeros.
    #[inline(always)]
    pub fn identify(self, file: &mut FileId) {
        let filesystem = self.filesystem();
        read_into(filesystem.0.wrapping_add(offset(Field::SuperUuid)), &mut file.volume);
        if file.volume[0] == 0 {
            file.volume[1] = filesystem.get::<u32>(Field::SuperDevice).into();
        }
        file.inode = self.get(Field::InodeNumber);
        file.generation = self.get(Field::InodeGeneration);
        file.magic = filesystem.magic() as u32;
    }

    /// A word of the `ovl_inode` that this is part of, counted from its own end. Overlayfs is usually a module, and the
    /// kernel's BTF does not describe those.
    #[inline(always)]
    fn overlay_word(self, index: u64) -> u64 {
        read(self.0.wrapping_add(offset(Field::InodeSize)).wrapping_add(index * 8))
    }

    /// Of an overlay's inode. Null until the file is copied up.
    #[inline(always)]
    pub fn upper(self) -> Self {
        Dentry(self.overlay_word(0)).inode()
    }

    /// Of an overlay's inode. Null for a file that was made in the overlay.
    #[inline(always)]
    pub fn lower(self) -> Self {
        const MAX_LAYERS: u32 = 500;
        // Since Linux 6.5 this points at a count, and that many pairs of layer and dentry. Before, it was the first half
        // of such a pair, and a layer starts with an address.
        let stack = Object(self.overlay_word(1));
        let counted = (1..=MAX_LAYERS).contains(&read::<u32>(stack.0));
        let dentry = if counted { read(stack.0.wrapping_add(16)) } else { self.overlay_word(2) };
        Dentry(if stack.0 == 0 { 0 } else { dentry }).inode()
    }
}
