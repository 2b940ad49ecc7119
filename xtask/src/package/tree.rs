//! A folder that is being filled for an archive.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::folders;
use crate::process::Run;

pub struct Tree(pub PathBuf);

impl Tree {
    pub fn below(&self, path: &str) -> Self {
        Self(self.0.join(path))
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        let file = self.0.join(path);
        folders::create(file.parent().unwrap_or(&self.0))?;
        folders::write(&file, contents)
    }

    /// Copies a file, or a folder without its hidden files and caches. Of a mode, only whether it is executable is kept.
    pub fn copy(&self, from: &Path, path: &str) -> Result<()> {
        if let Some(target) = fs::read_link(from).ok().filter(|target| target.parent() == Some("".as_ref())) {
            // A link to its neighbour.
            folders::create(self.0.join(path).parent().unwrap_or(&self.0))?;
            return Ok(std::os::unix::fs::symlink(target, self.0.join(path))?);
        } else if !from.is_dir() {
            self.write(path, folders::read(from)?)?;
            let is_program = from.metadata()?.permissions().mode() & 0o100 != 0;
            return self.set_mode(path, if is_program { 0o755 } else { 0o644 });
        }
        for name in names(from)?.iter().filter(|name| !name.starts_with('.') && *name != "__pycache__") {
            self.copy(&from.join(name), &format!("{path}/{name}"))?;
        }
        Ok(())
    }

    pub fn set_mode(&self, path: &str, mode: u32) -> Result<()> {
        let file = self.0.join(path);
        fs::set_permissions(&file, Permissions::from_mode(mode))
            .with_context(|| format!("cannot set the mode of {}", file.display()))
    }

    /// Undoes the builder's umask.
    pub fn publish(&self) -> Result<()> {
        self.command("chmod").args(["-R", "u=rwX,go=rX,a-s", "."]).run()
    }

    /// The paths of all its files, in order.
    pub fn files(&self) -> Result<Vec<String>> {
        let listing = self.command("find").args(["-type", "f", "-printf", "%P\n"]).read()?;
        let mut files: Vec<_> = listing.lines().map(String::from).collect();
        files.sort();
        Ok(files)
    }

    /// A program to run in it.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0);
        command
    }
}

/// What is directly in `folder`, in order.
pub fn names(folder: &Path) -> Result<Vec<String>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let mut names = entries.map(|entry| Ok(entry?.file_name().display().to_string())).collect::<Result<Vec<_>>>()?;
    names.sort();
    Ok(names)
}
