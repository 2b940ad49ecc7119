//! Finds the file that a path names for another thread: from its root and working folder, and with its `/proc/self`.

use std::fs::File;
use std::io::Read;
use std::os::fd::{AsFd, OwnedFd};

use rustix::fs::{AtFlags, FileType, Mode, OFlags, PROC_SUPER_MAGIC, ResolveFlags, StatxFlags};
use rustix::io::{Errno, Result};
use sinkwatch_host::process::{numbers_in_status, status_numbers};

use super::tracee::Tracee;

const MAX_SYMLINKS: u32 = 40;
const HANDLE: OFlags = OFlags::PATH.union(OFlags::CLOEXEC);

#[derive(Clone, Copy, PartialEq)]
pub enum Last {
    /// A final symlink is followed.
    Follow,
    /// It is followed only if a slash comes after it.
    Keep,
    /// The name itself is meant, as when it is made or removed.
    Entry,
}

pub struct Lookup<'a> {
    pub folder: i32,
    /// Empty for `folder` itself.
    pub path: &'a [u8],
    pub last: Last,
    /// Whether `folder` stands in for the root, as `openat2` can ask.
    pub in_folder: bool,
    /// Whether the call can make the last name. If not, one that is free may come back as `Nothing`, which is quicker.
    pub makes: bool,
}

pub enum Found {
    File(OwnedFd),
    /// The last name is free.
    Vacant(OwnedFd, Vec<u8>),
    /// Root may not look further, as on NFS and FUSE. The rest of the path is taken at its word.
    Opaque(OwnedFd, Vec<u8>),
    /// The path leads nowhere, so the call will fail by itself.
    Nothing,
    Unknown,
}

impl Found {
    pub fn kind(&self) -> Option<FileType> {
        let Self::File(file) = self else { return None };
        kind(file).ok()
    }
}

fn kind(file: &OwnedFd) -> Result<FileType> {
    let found = rustix::fs::statx(file, "", AtFlags::EMPTY_PATH | AtFlags::STATX_DONT_SYNC, StatxFlags::TYPE)?;
    Ok(FileType::from_raw_mode(found.stx_mode.into()))
}

/// Its mount and inode.
fn identity(file: impl AsFd) -> Result<(u64, u64)> {
    let found = rustix::fs::statx(file, "", AtFlags::EMPTY_PATH, StatxFlags::MNT_ID | StatxFlags::INO)?;
    Ok((found.stx_mnt_id, found.stx_ino))
}

fn is_in_proc(file: &OwnedFd) -> bool {
    rustix::fs::fstatfs(file).is_ok_and(|found| found.f_type == PROC_SUPER_MAGIC)
}

pub fn resolve(tracee: &Tracee, lookup: &Lookup) -> Found {
    match find(tracee, lookup) {
        Ok(found) => found,
        // ESRCH is from a folder in /proc whose process has ended. Sandboxes make that their root.
        Err(Errno::NOENT | Errno::NOTDIR | Errno::LOOP | Errno::NAMETOOLONG | Errno::SRCH) => Found::Nothing,
        Err(_) => Found::Unknown,
    }
}

fn find(tracee: &Tracee, lookup: &Lookup) -> Result<Found> {
    let root = || if lookup.in_folder { tracee.descriptor(lookup.folder) } else { tracee.root() };
    let absolute = lookup.path.starts_with(b"/");
    if lookup.path.is_empty() {
        return tracee.descriptor(lookup.folder).map(Found::File);
    }
    let start = || if absolute { root() } else { tracee.descriptor(lookup.folder) };
    let shortcuts = tracee.shortcuts.filter(|_| !lookup.in_folder);
    let at_once = || match shortcuts {
        Some(it) if absolute && let Some((root, pid)) = it.root(tracee.tid) => {
            // It has our /proc too, and many a program looks there as it starts.
            let own = lookup
                .path
                .strip_prefix(b"/proc/self/")
                .map(|rest| [format!("/proc/{pid}/").as_bytes(), rest].concat());
            find_at_once(root, &Lookup { path: own.as_deref().unwrap_or(lookup.path), ..*lookup })
        }
        Some(it)
            if !absolute
                && lookup.folder >= 0
                && let Some(folder) = it.descriptor(tracee.tid, lookup.folder) =>
        {
            find_at_once(&folder, lookup)
        }
        _ => find_at_once(&start().ok()?, lookup),
    };
    let slash = lookup.path.ends_with(b"/");
    if !slash && let Some(found) = at_once() {
        return Ok(found);
    }
    let follow = lookup.last == Last::Follow || (slash && lookup.last == Last::Keep);
    Walk { tracee, root: root()?, here: start()?, pending: Vec::new(), symlinks: 0 }.run(lookup.path, follow)
}

/// Most paths mean the same to us as to the thread, and the kernel can walk them in one go. What may differ is where
/// `/proc/self` leads, and where `..` stops in a path that starts outside the thread's root.
fn find_at_once(start: &OwnedFd, &Lookup { path, last, makes, .. }: &Lookup) -> Option<Found> {
    let absolute = path.starts_with(b"/");
    if !absolute && path.split(|&byte| byte == b'/').any(|name| name == b"..") {
        return None;
    }
    let bounds = if absolute { ResolveFlags::IN_ROOT } else { ResolveFlags::BENEATH };
    let open = |path, flags, links| rustix::fs::openat2(start, path, HANDLE | flags, Mode::empty(), bounds | links);
    let flags = if last == Last::Follow { OFlags::empty() } else { OFlags::NOFOLLOW };
    match open(path, flags, ResolveFlags::NO_SYMLINKS) {
        Ok(file) => Some(Found::File(file)),
        Err(Errno::NOENT) if !makes => Some(Found::Nothing),
        Err(Errno::NOENT) => {
            let (folder, name) = path.split_at(path.iter().rposition(|&byte| byte == b'/').map_or(0, |at| at + 1));
            let folder =
                open(if folder.is_empty() { b"." } else { folder }, OFlags::DIRECTORY, ResolveFlags::NO_SYMLINKS);
            Some(Found::Vacant(folder.ok()?, name.to_vec()))
        }
        // A link may lead through /proc/self, so now only a file that is found elsewhere counts.
        Err(Errno::LOOP) => {
            open(path, flags, ResolveFlags::NO_MAGICLINKS).ok().filter(|file| !is_in_proc(file)).map(Found::File)
        }
        Err(_) => None,
    }
}

struct Walk<'a> {
    tracee: &'a Tracee<'a>,
    root: OwnedFd,
    here: OwnedFd,
    /// The names still to walk, last first.
    pending: Vec<Vec<u8>>,
    symlinks: u32,
}

impl Walk<'_> {
    fn push(&mut self, path: &[u8]) {
        self.pending.extend(path.rsplit(|&byte| byte == b'/').filter(|name| !name.is_empty()).map(<[u8]>::to_vec));
    }

    fn open(&self, name: &[u8], flags: OFlags) -> Result<OwnedFd> {
        rustix::fs::openat(&self.here, name, HANDLE | flags, Mode::empty())
    }

    fn run(mut self, path: &[u8], follow: bool) -> Result<Found> {
        self.push(path);
        while let Some(name) = self.pending.pop() {
            let last = self.pending.is_empty();
            if name == b".." && identity(&self.here)? == identity(&self.root)? {
                continue;
            }
            // Asking for a folder also triggers an automount.
            if !last && let Ok(folder) = self.open(&name, OFlags::NOFOLLOW | OFlags::DIRECTORY) {
                self.here = folder;
                continue;
            }
            match self.open(&name, OFlags::NOFOLLOW) {
                Ok(link) if (follow || !last) && kind(&link)? == FileType::Symlink => self.follow(&name, &link)?,
                Ok(file) => self.here = file,
                Err(Errno::NOENT) if last => return Ok(Found::Vacant(self.here, name)),
                Err(Errno::ACCESS) => {
                    self.pending.push(name);
                    self.pending.retain(|name| name != b".");
                    self.pending.reverse();
                    let climbs = self.pending.iter().any(|name| name == b"..");
                    return Ok(if climbs {
                        Found::Unknown
                    } else {
                        Found::Opaque(self.here, self.pending.join(&b'/'))
                    });
                }
                Err(error) => return Err(error),
            }
        }
        Ok(Found::File(self.here))
    }

    fn follow(&mut self, name: &[u8], link: &OwnedFd) -> Result<()> {
        const PROC_ROOT_INODE: u64 = 1;
        self.symlinks += 1;
        if self.symlinks > MAX_SYMLINKS {
            return Err(Errno::LOOP);
        }
        if is_in_proc(link) {
            if identity(&self.here)?.1 != PROC_ROOT_INODE {
                // A link such as fd/3 leads to the object itself, whoever follows it.
                self.here = self.open(name, OFlags::empty())?;
                return Ok(());
            }
            if name == b"self" || name == b"thread-self" {
                let own = self.own_folder(name == b"thread-self")?;
                self.push(own.as_bytes());
                return Ok(());
            }
        }
        let target = rustix::fs::readlinkat(link, "", Vec::new())?.into_bytes();
        if target.starts_with(b"/") {
            self.here = rustix::io::fcntl_dupfd_cloexec(&self.root, 0)?;
        }
        self.push(&target);
        Ok(())
    }

    /// What `self` means to the thread in the proc filesystem that we are at. That shows one of the PID namespaces it is
    /// in: the one in which its id for that level names a process of its own innermost namespace and id.
    fn own_folder(&self, thread: bool) -> Result<String> {
        let ids = |key| status_numbers(self.tracee.tid, key).ok_or(Errno::IO);
        let (pids, tids) = (ids("NStgid")?, ids("NSpid")?);
        let namespace = rustix::fs::stat(format!("/proc/{}/ns/pid", self.tracee.tid))?.st_ino;
        let is_tracee = |level: &usize| {
            let folder = tids[*level];
            let there = rustix::fs::statat(&self.here, format!("{folder}/ns/pid"), AtFlags::empty());
            there.is_ok_and(|there| there.st_ino == namespace)
                && self.ids_of(folder).as_deref() == Some(&tids[*level..])
        };
        let level = (0..pids.len().min(tids.len())).find(is_tracee).ok_or(Errno::NOENT)?;
        Ok(if thread { format!("{}/task/{}", pids[level], tids[level]) } else { pids[level].to_string() })
    }

    fn ids_of(&self, tid: u32) -> Option<Vec<u32>> {
        let flags = OFlags::RDONLY | OFlags::CLOEXEC | OFlags::NONBLOCK;
        let status =
            rustix::fs::openat2(&self.here, format!("{tid}/status"), flags, Mode::empty(), ResolveFlags::NO_XDEV);
        let mut bytes = Vec::with_capacity(4096);
        File::from(status.ok()?).read_to_end(&mut bytes).ok()?;
        numbers_in_status(&String::from_utf8_lossy(&bytes), "NSpid")
    }
}
