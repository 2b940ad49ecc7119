//! Tells the probes where btrfs keeps a file's time of birth: see `FileId::add_birth`.

use std::fs;

use aya::maps::{Array, MapData};

use crate::btf::{self, Btf};
use crate::error::{Error, Result};
use crate::objects::Objects;

const MODULE_BTF: &str = "/sys/kernel/btf/btrfs";

fn distance_to_birth(btf: &Btf) -> Option<u32> {
    let offset = |member| btf.offset("btrfs_inode", member);
    // Before Linux 6.7 it is the second half of a `timespec64`.
    let nanoseconds = offset("i_otime_nsec").or_else(|| Some(offset("i_otime")? + 8))?;
    offset("vfs_inode")?.checked_sub(nanoseconds)
}

/// For when btrfs is mounted. Until then its module may not be loaded.
pub fn describe(objects: &Objects) -> Result<()> {
    let mut distance: Array<MapData, u32> = objects.map("BTRFS_BIRTH")?;
    if distance.get(&0, 0).is_ok_and(|known| known != 0) {
        return Ok(());
    }
    let (own, module) = (fs::read(btf::PATH).map_err(Error::file("read", btf::PATH))?, fs::read(MODULE_BTF));
    let own = Btf::parse(&own)?;
    let found = distance_to_birth(&own).or_else(|| distance_to_birth(&own.module(module.as_ref().ok()?)?));
    distance.set(0, found.unwrap_or(0), 0).map_err(Error::table("update", "BTRFS_BIRTH"))
}
