//! The host's mount table: where cgroups are, and which mount gives each filesystem its one true name.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, cannot};
use crate::files;

pub const TABLE: &str = "/proc/self/mountinfo";

/// A container's mounts by its own name for each, with the host's if there is one.
pub type Volumes = BTreeMap<String, Option<String>>;

#[derive(Debug, PartialEq)]
pub struct Mount {
    pub id: u64,
    device: String,
    /// The folder of the filesystem that is mounted.
    root: PathBuf,
    pub point: PathBuf,
    pub kind: String,
}

impl Mount {
    /// As the kernel keeps it, which is not how `stat` gives it.
    pub fn device_number(&self) -> Option<u64> {
        let (major, minor) = self.device.split_once(':')?;
        Some(major.parse::<u64>().ok()? << 20 | minor.parse::<u64>().ok()?)
    }
}

/// The table writes white space and backslashes as three octal digits.
fn unescape(mut field: &[u8]) -> PathBuf {
    let mut bytes = Vec::new();
    while let [first, rest @ ..] = field {
        let digits = rest.get(..3).filter(|_| *first == b'\\').and_then(|digits| str::from_utf8(digits).ok());
        let escaped = digits.and_then(|digits| u8::from_str_radix(digits, 8).ok());
        bytes.push(escaped.unwrap_or(*first));
        field = if escaped.is_some() { &rest[3..] } else { rest };
    }
    OsString::from_vec(bytes).into()
}

pub fn parse(table: &[u8]) -> Vec<Mount> {
    let mount = |line: &[u8]| {
        let fields: Vec<_> = line.split(|&byte| byte == b' ').collect();
        let text = |index: usize| Some(str::from_utf8(fields.get(index)?).ok()?.to_owned());
        let separator = 6 + fields.iter().skip(6).position(|field| *field == b"-")?;
        let (root, point) = (unescape(fields[3]), unescape(fields[4]));
        Some(Mount { id: text(0)?.parse().ok()?, device: text(2)?, root, point, kind: text(separator + 1)? })
    };
    table.split(|&byte| byte == b'\n').filter_map(mount).collect()
}

pub fn read() -> Result<Vec<Mount>> {
    Ok(parse(&std::fs::read(TABLE).map_err(cannot("read", TABLE))?))
}

pub fn cgroup_root() -> Result<PathBuf> {
    let whole = |mount: &Mount| mount.kind == "cgroup2" && mount.root == Path::new("/");
    read()?.into_iter().find(whole).map(|mount| mount.point).ok_or(Error::NoCgroups)
}

/// The mounts that show no part of what another shows: for each filesystem the widest, and of equals the first.
pub fn origins(mounts: &[Mount]) -> Vec<&Mount> {
    let mut widest_first: Vec<_> = mounts.iter().collect();
    widest_first.sort_by_key(|mount| mount.root.components().count());
    let mut by_device: HashMap<&str, Vec<&Mount>> = HashMap::new();
    for mount in widest_first {
        let kept = by_device.entry(&mount.device).or_default();
        if !kept.iter().any(|origin| mount.root.starts_with(&origin.root)) {
            kept.push(mount);
        }
    }
    by_device.into_values().flatten().collect()
}

/// Spells a rule's path as the probes will: without symlinks, and through its filesystem's origin.
pub struct Resolver<'a> {
    mounts: &'a [Mount],
    origins: Vec<&'a Mount>,
}

impl<'a> Resolver<'a> {
    pub fn new(mounts: &'a [Mount]) -> Self {
        Self { mounts, origins: origins(mounts) }
    }

    pub fn resolve(&self, path: &Path) -> PathBuf {
        let resolved =
            |existing: &Path| Some(below(files::canonicalize(existing).ok()?, path.strip_prefix(existing).ok()?));
        self.by_origin(path.ancestors().find_map(resolved).unwrap_or_else(|| path.to_owned()))
    }

    /// For a path that has no symlinks.
    pub fn by_origin(&self, real: PathBuf) -> PathBuf {
        self.through_origin(&real).unwrap_or(real)
    }

    fn through_origin(&self, path: &Path) -> Option<PathBuf> {
        let covering = self.mounts.iter().filter(|mount| path.starts_with(&mount.point));
        let mount = covering.max_by_key(|mount| mount.point.as_os_str().len())?;
        self.through(mount, path)
    }

    /// The host's name for a `path` on `mount`, which may be one of another namespace.
    pub fn through(&self, mount: &Mount, path: &Path) -> Option<PathBuf> {
        let inside = below(mount.root.clone(), path.strip_prefix(&mount.point).ok()?);
        let mut origins = self.origins.iter().filter(|origin| origin.device == mount.device);
        origins.find_map(|origin| Some(below(origin.point.clone(), inside.strip_prefix(&origin.root).ok()?)))
    }
}

/// Unlike `join`, this adds no trailing slash for an empty `rest`.
fn below(mut folder: PathBuf, rest: &Path) -> PathBuf {
    folder.extend(rest);
    folder
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &[u8] = b"\
20 1 8:1 / / rw shared:1 - ext4 /dev/sda1 rw
21 20 8:2 /people /my\\040home rw - ext4 /dev/sda2 rw
22 20 8:2 / /data rw shared:2 master:1 - ext4 /dev/sda2 rw
23 20 0:30 /@a /a rw - btrfs /dev/sdb rw
24 20 0:30 /@b /b rw - btrfs /dev/sdb rw
";

    #[test]
    fn a_bind_mount_is_no_origin_but_each_subvolume_is() {
        let mounts = parse(SAMPLE);
        let mut ids: Vec<_> = origins(&mounts).iter().map(|mount| mount.id).collect();
        ids.sort_unstable();
        assert_eq!(ids, [20, 22, 23, 24]);
    }

    #[test]
    fn a_path_under_a_bind_mount_is_spelt_through_its_origin() {
        let mounts = parse(SAMPLE);
        let resolver = Resolver::new(&mounts);
        assert_eq!(resolver.through_origin(Path::new("/my home/ann")), Some("/data/people/ann".into()));
        assert_eq!(resolver.through_origin(Path::new("/b/x")), Some("/b/x".into()));
    }
}
