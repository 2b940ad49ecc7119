//! The mounts through which the probes name files: the host's, and each container's.

use std::collections::HashSet;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use rustix::fs::{AtFlags, Mode, OFlags, StatxFlags};
use sinkwatch_common::control::{OriginNote, VolumeNote};
use sinkwatch_common::state::{AgentId, Origin, Piece, Volume, VolumeKey};
use sinkwatch_host::inside;
use sinkwatch_host::mounts::{self, Volumes};

use crate::control::Program;
use crate::error::{Error, Result};
use crate::maps::Table;
use crate::objects::Objects;

/// A container has these where the host has them.
const KERNEL_VIEWS: [&str; 5] = ["proc", "sysfs", "cgroup", "cgroup2", "devpts"];

/// Another mount may cover it. DONT_SYNC keeps a dead network filesystem from stalling the daemon.
fn is_top_of(folder: &OwnedFd, mount: &mounts::Mount) -> bool {
    let found = rustix::fs::statx(folder, "", AtFlags::EMPTY_PATH | AtFlags::STATX_DONT_SYNC, StatxFlags::MNT_ID);
    found.is_ok_and(|found| found.stx_mnt_id == mount.id)
}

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
        if is_top_of(&root, mount) && note(&root, path)? != 0 {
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

/// Tells the probes where a container's runtime has put each mount. `root` is where `pid` has the container's files now.
/// Returns the container's name for each, with the host's if it has one.
pub fn note_volumes(objects: &Objects, agent: AgentId, pid: u32, root: &Path) -> Result<Volumes> {
    let (own, mut volumes) = (mounts::read()?, Volumes::new());
    let host = mounts::Resolver::new(&own);
    let (table, probe) = (format!("/proc/{pid}/mountinfo"), Program::open(objects, "note_volume")?);
    let mounts = mounts::parse(&std::fs::read(&table).map_err(Error::file("read", &table))?);
    // Of two mounts of one folder the first counts, so it is noted last.
    for mount in mounts.iter().rev().filter(|it| !KERNEL_VIEWS.contains(&it.kind.as_str())) {
        let Ok(below) = mount.point.strip_prefix(root).map(|it| it.as_os_str().as_bytes()) else { continue };
        let path = Piece::new(&if below.is_empty() { Vec::new() } else { [b"/", below].concat() });
        let (Some(path), Ok(top)) = (path, inside::locate(&inside::path(pid, &mount.point))) else { continue };
        let volume = Volume { is_image: (below.is_empty() && mount.kind.contains("overlay")).into(), path };
        let note = VolumeNote { agent, fd: top.as_raw_fd().cast_unsigned().into(), volume };
        if !is_top_of(&top, mount) {
            continue;
        } else if probe.run(&note)? == 0 {
            return Err(Error::Full("VOLUMES"));
        }
        let on_host = host.through(mount, &mount.point).filter(|_| volume.is_image == 0);
        volumes.insert(format!("/{}", String::from_utf8_lossy(below)), on_host.map(|it| it.to_string_lossy().into()));
    }
    Ok(volumes)
}

pub fn forget_volumes(objects: &Objects, agent: AgentId) -> Result<()> {
    let mut volumes = Table::<VolumeKey, Volume>::open(objects, "VOLUMES")?;
    volumes.entries().into_iter().filter(|([owner, _], _)| *owner == agent.0).for_each(|(key, _)| volumes.remove(key));
    Ok(())
}
