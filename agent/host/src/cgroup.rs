//! Cgroups of the v2 hierarchy: what agents are enrolled, frozen and killed by.

use std::fmt;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};
use serde::{Deserialize, Serialize};
use sinkwatch_common::state::AgentId;

use crate::error::{Error, Result, cannot};
use crate::files;
use crate::process::wait_until;

/// By its absolute path.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cgroup(pub PathBuf);

impl fmt::Display for Cgroup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.display().fmt(f)
    }
}

impl Cgroup {
    /// `self` is the root of the hierarchy.
    pub fn of_process(&self, pid: u32) -> Result<Self> {
        let table = files::read(format!("/proc/{pid}/cgroup")).unwrap_or_default();
        let path = table.lines().find_map(|line| line.strip_prefix("0::/")).ok_or(Error::NoProcess(pid))?;
        let mut cgroup = self.0.clone();
        cgroup.extend(Path::new(path));
        Ok(Self(cgroup))
    }

    /// The cgroup of a system unit. Only slices are searched, as any service may name its own children as it likes.
    pub fn of_unit(&self, unit: &str) -> Option<Self> {
        let name = Self::unit_name(unit);
        self.units(&|found| found == name).pop()
    }

    /// As `systemctl` completes it.
    pub fn unit_name(unit: &str) -> String {
        let kinds = [".service", ".scope", ".slice", ".socket", ".mount", ".swap"];
        if kinds.iter().any(|kind| unit.ends_with(kind)) { unit.to_owned() } else { format!("{unit}.service") }
    }

    pub fn units(&self, is_wanted: &dyn Fn(&str) -> bool) -> Vec<Self> {
        let within = |child: Self| match child.name() {
            name if is_wanted(name) => vec![child],
            name if name.ends_with(".slice") => child.units(is_wanted),
            _ => Vec::new(),
        };
        self.children().flat_map(within).collect()
    }

    pub fn name(&self) -> &str {
        self.0.file_name().and_then(|name| name.to_str()).unwrap_or_default()
    }

    pub fn parent(&self) -> Self {
        Self(self.0.parent().unwrap_or(&self.0).to_owned())
    }

    pub fn contains(&self, other: &Self) -> bool {
        other.0.starts_with(&self.0)
    }

    /// How far below `root` it lies.
    pub fn level(&self, root: &Self) -> u32 {
        let depth = self.0.strip_prefix(&root.0).map_or(0, |below| below.components().count());
        u32::try_from(depth).unwrap_or(u32::MAX)
    }

    /// None if it does not exist.
    pub fn id(&self) -> Option<AgentId> {
        files::metadata(&self.0).ok().map(|found| AgentId(found.inode))
    }

    pub fn open(&self) -> Result<File> {
        File::open(&self.0).map_err(cannot("open the cgroup", &self.0))
    }

    pub fn ensure_child(&self, name: &str) -> Result<Self> {
        let child = Self(self.0.join(name));
        match fs::create_dir(&child.0) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                Err(error).map_err(cannot("create the cgroup", &child.0))
            }
            _ => Ok(child),
        }
    }

    pub fn children(&self) -> impl Iterator<Item = Self> {
        files::folders_in(&self.0).into_iter().map(Self)
    }

    /// Itself and all below it, deepest first.
    pub fn tree(&self) -> Vec<Self> {
        let mut tree: Vec<_> = self.children().flat_map(|child| child.tree()).collect();
        tree.push(self.clone());
        tree
    }

    /// Those directly in it.
    pub fn processes(&self) -> Vec<u32> {
        let list = files::read(self.0.join("cgroup.procs")).unwrap_or_default();
        list.lines().filter_map(|pid| pid.parse().ok()).collect()
    }

    pub fn count_processes(&self) -> usize {
        self.tree().iter().map(|cgroup| cgroup.processes().len()).sum()
    }

    fn write(&self, file: &str, value: &str) -> Result<()> {
        fs::write(self.0.join(file), value).map_err(cannot("write to", self.0.join(file)))
    }

    pub fn adopt(&self, pid: u32) -> Result<()> {
        self.write("cgroup.procs", &pid.to_string())
    }

    /// False if that cannot be told, so that doubt never releases an agent.
    pub fn is_empty(&self) -> bool {
        files::read(self.0.join("cgroup.events")).is_ok_and(|events| events.contains("populated 0"))
    }

    /// Waits for a line of `cgroup.events`. False if it has not come by the deadline.
    ///
    /// The kernel holds a notification back until 10 ms after the one before, so this also looks without being told.
    fn wait_for(&self, line: &str, deadline: Instant) -> bool {
        let Ok(events) = File::open(self.0.join("cgroup.events")) else { return true };
        let (mut buffer, mut pause) = ([0; 256], Duration::from_micros(500));
        while let Ok(len) = events.read_at(&mut buffer, 0) {
            if String::from_utf8_lossy(&buffer[..len]).contains(line) {
                break;
            }
            let now = Instant::now();
            if now >= deadline {
                return false;
            }
            if !wait_until(PollFd::new(&events, PollFlags::PRI), deadline.min(now + pause)) {
                pause += pause / 2;
            }
        }
        true
    }

    /// Returns whether every process was gone by the deadline.
    pub fn kill(&self, deadline: Instant) -> Result<bool> {
        self.write("cgroup.kill", "1")?;
        Ok(self.wait_for("populated 0", deadline))
    }

    /// Returns whether every process had stopped by the deadline.
    pub fn freeze(&self, deadline: Instant) -> Result<bool> {
        self.write("cgroup.freeze", "1")?;
        Ok(self.wait_for("frozen 1", deadline))
    }

    pub fn is_told_to_freeze(&self) -> bool {
        files::read(self.0.join("cgroup.freeze")).is_ok_and(|state| state.trim() == "1")
    }

    pub fn thaw(&self) -> Result<()> {
        self.write("cgroup.freeze", "0")
    }

    /// Removes it and all below it, after moving any processes up to its parent.
    pub fn dissolve(&self) -> Result<()> {
        let parent = self.parent();
        for cgroup in self.tree() {
            // A process may fork, or be on its way out, while the rest are moved.
            let mut attempts = 0..1000;
            loop {
                for pid in cgroup.processes() {
                    let _ = parent.adopt(pid);
                }
                match fs::remove_dir(&cgroup.0) {
                    Err(error) if error.kind() == ErrorKind::ResourceBusy && attempts.next().is_some() => {
                        std::thread::yield_now();
                    }
                    Err(error) if error.kind() != ErrorKind::NotFound => {
                        return Err(error).map_err(cannot("remove the cgroup", &cgroup.0));
                    }
                    _ => break,
                }
            }
        }
        Ok(())
    }
}
