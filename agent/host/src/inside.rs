//! Reaches a file as another process sees it, such as a container's. No symlink there leads out of that process's root.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags, ResolveFlags};

const LOCATE: OFlags = OFlags::PATH.union(OFlags::CLOEXEC);
const MAX_SETTINGS_BYTES: u64 = 1 << 16;

/// The spelling that [`locate`] takes for the file that `pid` calls `path`.
pub fn path(pid: u32, path: &Path) -> PathBuf {
    Path::new(&format!("/proc/{pid}/root")).join(path.strip_prefix("/").unwrap_or(path))
}

/// A descriptor that can do nothing but name the file. So a path alone does not open a device or a pipe.
pub fn locate(path: &Path) -> io::Result<OwnedFd> {
    let root: PathBuf = path.components().take(4).collect();
    let Some(rest) = path.strip_prefix(&root).ok().filter(|_| root.starts_with("/proc") && root.ends_with("root"))
    else {
        return Ok(rustix::fs::open(path, LOCATE, Mode::empty())?);
    };
    let (root, bounds) =
        (rustix::fs::open(&root, LOCATE, Mode::empty())?, ResolveFlags::IN_ROOT | ResolveFlags::NO_MAGICLINKS);
    Ok(rustix::fs::openat2(root, Path::new(".").join(rest), LOCATE, Mode::empty(), bounds)?)
}

/// Through this, a file that has been checked is opened, whatever has become of its name.
pub fn path_of(file: &impl AsRawFd) -> PathBuf {
    format!("/proc/self/fd/{}", file.as_raw_fd()).into()
}

/// A small file such as /etc/hosts. It is not ours, so anything but a regular file with some text is an error.
pub fn read_settings(pid: u32, name: &Path) -> io::Result<String> {
    let (file, mut text) = (File::from(locate(&path(pid, name))?), String::new());
    if !file.metadata().is_ok_and(|it| it.is_file() && it.len() != 0) {
        return Err(io::ErrorKind::InvalidData.into());
    }
    File::open(path_of(&file))?.take(MAX_SETTINGS_BYTES).read_to_string(&mut text).map(|_| text)
}
