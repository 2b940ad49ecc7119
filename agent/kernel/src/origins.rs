//! The mounts through which the probes name files.

use std::collections::HashSet;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;

use rustix::fs::{AtFlags, Mode, OFlags, StatxFlags};
use sinkwatch_common::control::OriginNote;
use sinkwatch_common::state::{Origin, Piece};
use sinkwatch_host::mounts;

use crate::control::Program;
use crate::error::Result;
use crate::maps::Table;
use crate::objects::Objects;

/// Tells the probes where the host has each filesystem mounted now.
pub fn refresh(objects: &Objects) -> Result<()> {
    let (mut origins, probe) =
        (Table::<u64, Origin>::open(objects, "ORIGINS")?, Program::open(objects, "note_origin")?);
    let note = |root: &OwnedFd, path| probe.run(&OriginNote { fd: root.as_raw_fd().cast_unsigned().into(), path });
    let (mounts, mut current) = (mounts::read()?, HashSet::new());
    if mounts.iter().any(|mount| mount.kind == "btrfs") {
        crate::btrfs::describe(objects)?;
    }
    for mount in mounts::origins(&mounts) {
        // The root's name is the empty prefix.
        let point = mount.point.as_os_str().as_bytes();
        let Some(path) = Piece::new(point.strip_suffix(b"/").unwrap_or(point)) else { continue };
        let Ok(root) = rustix::fs::open(&mount.point, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) else {
            continue;
        };
        // Another mount may cover it. DONT_SYNC keeps a dead network filesystem from stalling the daemon.
        let found = rustix::fs::statx(&root, "", AtFlags::EMPTY_PATH | AtFlags::STATX_DONT_SYNC, StatxFlags::MNT_ID);
        if found.is_ok_and(|found| found.stx_mnt_id == mount.id) && note(&root, path)? != 0 {
            current.insert(path.bytes);
        }
    }
    for (dentry, origin) in origins.entries() {
        if !current.contains(&origin.path.bytes) {
            origins.remove(dentry);
        }
    }
    Ok(())
}
