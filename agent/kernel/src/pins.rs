//! The folder on a BPF filesystem that keeps maps and programs alive when no daemon runs.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rustix::mount::{MountFlags, UnmountFlags};
use sinkwatch_common::ABI_VERSION;
use sinkwatch_common::state::AgentId;
use sinkwatch_host::home::{Home, is_bpffs};

use crate::error::{Error, Result, require};

#[derive(Clone)]
pub struct Pins {
    root: PathBuf,
    /// Whether `root` is a mount of our own.
    own_mount: bool,
}

/// A folder that is already gone counts as removed.
pub fn remove_folder(path: &Path) -> Result<()> {
    match fs::remove_dir_all(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error).map_err(Error::file("remove", path)),
        _ => Ok(()),
    }
}

impl Pins {
    pub fn of(home: &Home) -> Self {
        let (root, own_mount) = home.pins();
        Self { root, own_mount }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    fn folder(&self, name: &str) -> PathBuf {
        self.root.join(format!("v{ABI_VERSION}")).join(name)
    }

    pub fn map(&self, name: &str) -> PathBuf {
        self.folder("maps").join(name)
    }

    pub fn program(&self, name: &str) -> PathBuf {
        self.folder("programs").join(name)
    }

    /// The links of programs that see the whole host.
    pub fn links(&self) -> PathBuf {
        self.folder("links")
    }

    /// The links of the programs on one agent's cgroup.
    pub fn agent(&self, agent: AgentId) -> PathBuf {
        self.folder("agents").join(agent.0.to_string())
    }

    /// Whether a daemon has got as far as being able to guard agents.
    pub fn exist(&self) -> bool {
        self.program("amend").exists()
    }

    pub fn create(&self) -> Result<()> {
        let root = &self.root;
        fs::create_dir_all(root).map_err(Error::file("create", root))?;
        require(!root.is_symlink(), format_args!("{} is a symlink; remove it", root.display()))?;
        if !is_bpffs(root) {
            let flags = MountFlags::NOSUID | MountFlags::NODEV | MountFlags::NOEXEC;
            rustix::mount::mount("bpf", root, "bpf", flags, c"mode=0700")
                .map_err(Error::file("mount a BPF filesystem on", root))?;
        }
        for name in ["maps", "programs", "links", "agents"] {
            fs::create_dir_all(self.folder(name)).map_err(Error::file("write to", root))?;
        }
        Ok(())
    }

    /// Detaches every program, and frees every map that no process holds.
    pub fn remove(&self) -> Result<()> {
        let root = &self.root;
        if !self.own_mount {
            return remove_folder(root);
        }
        if is_bpffs(root) {
            // Unmounting alone would not do if the mount was copied into another namespace.
            remove_folder(&root.join(format!("v{ABI_VERSION}")))?;
            rustix::mount::unmount(root, UnmountFlags::DETACH | UnmountFlags::NOFOLLOW)
                .map_err(Error::file("unmount", root))?;
        }
        // An empty folder that stays does no harm.
        let _ = fs::remove_dir(root);
        Ok(())
    }
}

/// Pins something at `path`. What was there goes only once its successor is in place, so an upgrade leaves no gap.
pub fn replace(path: &Path, pin: impl FnOnce(&Path) -> io::Result<()>) -> Result<()> {
    let mut staging = path.as_os_str().to_owned();
    staging.push("-new");
    // Left by a daemon that was killed just here.
    let _ = fs::remove_file(&staging);
    pin(Path::new(&staging)).and_then(|()| fs::rename(&staging, path)).map_err(Error::file("pin", path))
}
