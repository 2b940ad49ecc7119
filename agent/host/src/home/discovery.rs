//! Lets a process find its agent's daemon without the environment, which Codex does not pass on to MCP servers.
//!
//! The daemon writes its home on each cgroup that it makes, as an extended attribute. Only root can change that.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use rustix::fs::XattrFlags;

use super::Home;
use crate::cgroup::Cgroup;
use crate::error::{Result, cannot};
use crate::mounts;

const ATTRIBUTE: &str = "user.sinkwatch.home";

fn noted_on(cgroup: &Path) -> Option<Home> {
    let mut value = [0; libc::PATH_MAX as usize];
    let length = rustix::fs::getxattr(cgroup, ATTRIBUTE, &mut value).ok()?;
    let private = (length > 0).then(|| OsStr::from_bytes(&value[..length]).into());
    (cgroup.metadata().ok()?.uid() == 0).then_some(Home { private, key_files: Vec::new() })
}

impl Home {
    pub fn note_on(&self, cgroup: &Cgroup) -> Result<()> {
        let value = self.private().map_or(&[][..], |folder| folder.as_os_str().as_bytes());
        rustix::fs::setxattr(&cgroup.0, ATTRIBUTE, value, XattrFlags::empty())
            .map_err(cannot("set an attribute of", &cgroup.0))
    }

    /// Unless the environment has chosen a home: that of the daemon which enrolled this process, if one did.
    pub fn or_own_agents(&self) -> Self {
        let find = || {
            let own = Cgroup(mounts::cgroup_root().ok()?).of_process(std::process::id()).ok()?;
            own.0.ancestors().find_map(noted_on)
        };
        self.private.is_none().then(find).flatten().unwrap_or_else(|| self.clone())
    }
}
