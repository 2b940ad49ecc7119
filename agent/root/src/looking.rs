//! What the worker may see of files through root.

use std::fs::File;
use std::os::fd::OwnedFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use sinkwatch_host::files::{Answer, Query};
use sinkwatch_host::inside::{locate, path_of, read_settings};

use crate::error::{Result, check};

const OF_PROCESSES: &str = "stat status cgroup cmdline comm environ net/unix net/tcp net/tcp6 net/udp net/udp6";
const OF_CGROUPS: [&str; 3] = ["cgroup.procs", "cgroup.events", "cgroup.freeze"];

fn is_about_a_process(path: &Path) -> bool {
    let parts = path.to_str().and_then(|path| path.strip_prefix("/proc/")?.split_once('/'));
    parts.is_some_and(|(pid, file)| pid.parse::<u32>().is_ok() && OF_PROCESSES.split(' ').any(|known| known == file))
}

/// `settings` are the files that the daemon was told to follow.
pub fn look(query: Query, path: &Path, settings: &[PathBuf]) -> Result<Answer> {
    if !matches!(query, Query::Read { .. })
        || is_about_a_process(path)
        || settings.contains(&std::path::absolute(path)?)
    {
        return Ok(query.run(path)?);
    }
    let refusal = format!("the worker may not read {}", path.display());
    check(OF_CGROUPS.iter().any(|name| path.ends_with(name)), &refusal)?;
    let file = locate(path)?;
    check(rustix::fs::fstatfs(&file).is_ok_and(|it| it.f_type == libc::CGROUP2_SUPER_MAGIC), refusal)?;
    Ok(query.run(&path_of(&file))?)
}

pub fn open(path: &Path, reader: Option<u32>) -> Result<OwnedFd> {
    let file = File::from(locate(path)?);
    let found = file.metadata()?;
    check(found.is_file(), "that is no regular file")?;
    let Some(uid) = reader else { return Ok(file.into()) };
    check(uid == 0 || found.uid() == uid || found.mode() & 0o004 != 0, "that user may not read the file")?;
    // Files in /proc and /sys claim to be empty or one page long, and reading some of them has effects.
    check(!rustix::fs::fstatfs(&file).is_ok_and(|it| it.f_blocks == 0), "that file is on no disk")?;
    Ok(File::open(path_of(&file))?.into())
}

pub fn resolv_conf_of(pid: u32) -> Result<String> {
    Ok(read_settings(pid, "/etc/resolv.conf".as_ref())?
        .lines()
        .filter(|line| ["nameserver", "search", "domain"].iter().any(|key| line.starts_with(key)))
        .collect::<Vec<_>>()
        .join("\n"))
}
