//! Filesystems as holders of labelled files: what to call one on disk, and whether a file on it still exists.

use std::os::fd::{AsFd, OwnedFd};
use std::sync::LazyLock;

use anyhow::Result;
use rustix::fs::{Mode, OFlags};
use sinkwatch_common::persist::FileId;

use super::file_maps::FileMaps;
use super::mounts;
use crate::store::FileKey;
use crate::sys::handle;

const EXT: u32 = 0xef53;
const XFS: u32 = 0x5846_5342;
const TMPFS: u32 = 0x0102_1994;
const RAMFS: u32 = 0x8584_58f6;

static BOOT: LazyLock<String> =
    LazyLock::new(|| std::fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default().trim().to_owned());

pub fn is_in_memory(magic: u32) -> bool {
    matches!(magic, TMPFS | RAMFS)
}

pub fn key_of(FileId { volume: [high, low], inode, generation, magic }: FileId) -> FileKey {
    let boot = if high == 0 || is_in_memory(magic) { format!("@{}", *BOOT) } else { String::new() };
    FileKey { volume: format!("{high:016x}{low:016x}{boot}"), inode, generation, magic }
}

/// None for a name that only an earlier boot could read.
pub fn volume_named(name: &str) -> Option<[u64; 2]> {
    let (digits, boot) = name.split_once('@').unwrap_or((name, &BOOT));
    let (high, low) = digits.split_at_checked(16).filter(|_| boot == *BOOT)?;
    Some([u64::from_str_radix(high, 16).ok()?, u64::from_str_radix(low, 16).ok()?])
}

pub fn id_of(&FileKey { ref volume, inode, generation, magic }: &FileKey) -> Option<FileId> {
    Some(FileId { volume: volume_named(volume)?, inode, generation, magic })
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
    pub fn open(maps: &FileMaps) -> Result<Self> {
        let open = |mount: &mounts::Mount| {
            let flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::CLOEXEC;
            let root = rustix::fs::open(&mount.point, flags, Mode::empty()).ok()?;
            let id = maps.identify(&root).ok()?.layers[0];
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
