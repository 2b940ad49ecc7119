//! How a file is known: to the probes, and to the store in a way that no later boot can mistake for one of its own.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use rustix::fs::Stat;
use sinkwatch_common::persist::{FileId, Identity, Layers};
use sinkwatch_kernel::file_maps::FileMaps;
use sinkwatch_kernel::volumes::is_in_memory;
use sinkwatch_root::Root;
use sinkwatch_store::FileKey;

static BOOT: LazyLock<String> =
    LazyLock::new(|| std::fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default().trim().to_owned());

/// Every id under which a file can have labels.
pub fn present(layers: Layers) -> impl Iterator<Item = FileId> {
    layers.into_iter().flat_map(|file| [file, file.without_birth()]).filter(FileId::exists)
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

/// None if there is no regular file at `path`. `admit` sees the very file that is identified, whatever becomes of the path.
pub fn identify_path(
    root: &Root,
    maps: &FileMaps,
    path: &Path,
    admit: impl Fn(&Stat) -> bool,
) -> Result<Option<Identity>> {
    let file = root.locate(path).filter(|file| rustix::fs::fstat(file).is_ok_and(|stat| admit(&stat)));
    Ok(file.map(|file| maps.identifier.identify(file)).transpose()?)
}
