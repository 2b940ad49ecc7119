//! Asks filesystems whether a labelled file still exists.

use std::os::fd::{AsFd, OwnedFd};

use rustix::fs::{Mode, OFlags};
use sinkwatch_common::persist::FileId;
use sinkwatch_host::mounts;

use crate::error::Result;
use crate::file_maps::Identifier;
use crate::sys::handle;

const EXT: u32 = 0xef53;
const XFS: u32 = 0x5846_5342;
const TMPFS: u32 = 0x0102_1994;
const RAMFS: u32 = 0x8584_58f6;

pub fn is_in_memory(magic: u32) -> bool {
    matches!(magic, TMPFS | RAMFS)
}

/// Whether the file exists on the filesystem of `root`. None if that does not say.
fn look_up(root: &OwnedFd, file: FileId) -> Option<bool> {
    let [low, high]: [u32; 2] = bytemuck::cast(file.inode);
    let found = match file.magic {
        EXT => handle::open(root.as_fd(), 1, &[low, file.generation]),
        XFS => handle::open(root.as_fd(), 0x81, &[low, high, file.generation]),
        _ => return None,
    };
    found.map_or_else(|error| (error.raw_os_error() == Some(libc::ESTALE)).then_some(false), |_| Some(true))
}

/// The mounted filesystems that can be asked for a file by its id. While this lives they cannot be unmounted.
pub struct Volumes(Vec<([u64; 2], OwnedFd)>);

impl Volumes {
    pub fn open(identifier: &Identifier) -> Result<Self> {
        let open = |mount: &mounts::Mount| {
            let flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::CLOEXEC;
            let root = rustix::fs::open(&mount.point, flags, Mode::empty()).ok()?;
            let id = identifier.identify(&root).ok()?.layers[0];
            // One that cannot find its own root would call every file deleted.
            (look_up(&root, id) == Some(true)).then_some((id.volume, root))
        };
        let mounts = mounts::read()?;
        // Not tmpfs: it finds only the files that someone has asked a handle for, and anyone can ask for its root's.
        let askable = |mount: &&mounts::Mount| matches!(&*mount.kind, "ext2" | "ext3" | "ext4" | "xfs");
        Ok(Self(mounts::origins(&mounts).into_iter().filter(askable).filter_map(open).collect()))
    }

    /// None if there is no telling. Copies of one disk image share a UUID, so each is asked.
    pub fn has(&self, file: FileId) -> Option<bool> {
        let alike = self.0.iter().filter(|(volume, _)| *volume == file.volume);
        alike.map(|(_, root)| look_up(root, file)).reduce(|one, other| Some(one? || other?))?
    }
}
