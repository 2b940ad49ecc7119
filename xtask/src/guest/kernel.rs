//! Takes a kernel, the modules that a guest needs and a static busybox out of Debian's packages.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::Flavour;
use crate::folders::{self, Folders};
use crate::probes::stamp::hash;
use crate::process::Run;
use crate::setup::apt::{self, Archive};

/// A cache folder with `vmlinuz`, `busybox` and `modules`, whose names sort in the order they must be loaded in.
pub struct Kernel {
    pub folder: PathBuf,
}

impl Kernel {
    pub fn fetch(folders: &Folders, flavour: Flavour, modules: &[&str]) -> Result<Self> {
        let name = format!("linux-{}-{}-{:.8}", flavour.series(), flavour.arch(), hash(modules.join(" ").as_bytes()));
        let folder = folders.cached(&name, "vmlinuz", |folder| {
            download(flavour, modules, folder).with_context(|| {
                format!(
                    "cannot get Debian's Linux {flavour}. Without apt, copy {} from a machine with it",
                    folder.display()
                )
            })
        })?;
        Ok(Self { folder })
    }
}

fn download(flavour: Flavour, wanted: &[&str], folder: &Path) -> Result<()> {
    apt::provide(&[("xzcat", "xz-utils")])?;
    let (scratch, (suites, metapackage)) = (folder.join("scratch"), flavour.source());
    let archive = Archive::of_debian(&scratch, suites, flavour.arch())?;
    // Point releases come and go, so ask the metapackage which one is current.
    let release = archive.dependencies(&[&metapackage])?;
    let release = release.iter().find_map(|package| package.strip_prefix("linux-image-"));
    let release = release.with_context(|| format!("{metapackage} names no kernel"))?;
    eprintln!("xtask: unpacking Linux {release} and busybox into {}", folder.display());
    // Newer releases come in parts.
    let image = format!("linux-image-{release}");
    let parts = archive.dependencies(&[&image])?;
    let parts = parts.iter().filter(|part| part.ends_with(release)).chain([&image]);
    let tree = scratch.join("tree");
    archive.unpack(&parts.map(String::as_str).collect::<Vec<_>>(), &tree)?;
    Archive::of_debian(&scratch.join("busybox"), &["bookworm"], flavour.arch())?.unpack(&["busybox-static"], &tree)?;

    let mut files = HashMap::new();
    index(&tree, &mut files)?;
    let take = |name: &str, to: PathBuf| {
        let file = files.get(name).with_context(|| format!("the packages hold no {name}"))?;
        fs::copy(file, &to).with_context(|| format!("cannot write {}", to.display()))
    };
    take("busybox", folder.join("busybox"))?;
    let mut modules = Modules { files: &files, folder, added: Vec::new() };
    folders::create(&folder.join("modules"))?;
    wanted.iter().try_for_each(|name| modules.add(name))?;
    take(&format!("vmlinuz-{release}"), folder.join("image")).or_else(|_| take("vmlinuz", folder.join("image")))?;
    folders::remove(&scratch)?;
    fs::rename(folder.join("image"), folder.join("vmlinuz")).context("cannot put the kernel in place")
}

/// Maps the name of each file under `tree` to its path, leaving out documentation and hooks.
fn index(tree: &Path, files: &mut HashMap<String, PathBuf>) -> Result<()> {
    for entry in fs::read_dir(tree).with_context(|| format!("cannot list {}", tree.display()))? {
        let entry = entry?;
        if !entry.file_type()?.is_dir() {
            files.insert(entry.file_name().to_string_lossy().into_owned(), entry.path());
        } else if entry.file_name() != "share" {
            index(&entry.path(), files)?;
        }
    }
    Ok(())
}

struct Modules<'a> {
    files: &'a HashMap<String, PathBuf>,
    folder: &'a Path,
    added: Vec<String>,
}

impl Modules<'_> {
    /// Adds a module after those it depends on. One that has no file is built into the kernel.
    fn add(&mut self, name: &str) -> Result<()> {
        if self.added.iter().any(|added| added == name) {
            return Ok(());
        }
        let module = if let Some(packed) = self.files.get(&format!("{name}.ko.xz")) {
            // Unpacking once here saves an emulated CPU from doing it at every boot.
            let plain = packed.with_extension("");
            let output = File::create(&plain).with_context(|| format!("cannot write {}", plain.display()))?;
            Command::new("xzcat").arg(packed).stdout(output).run()?;
            folders::read(&plain)?
        } else if let Some(plain) = self.files.get(&format!("{name}.ko")) {
            folders::read(plain)?
        } else {
            return Ok(());
        };
        dependencies(&module).into_iter().try_for_each(|dependency| self.add(dependency))?;
        folders::write(&self.folder.join(format!("modules/{:02}-{name}.ko", self.added.len())), &module)?;
        self.added.push(name.to_owned());
        Ok(())
    }
}

/// Reads the `depends=` entry of a module's .modinfo section.
fn dependencies(module: &[u8]) -> Vec<&str> {
    let entry = module.split(|&byte| byte == 0).find_map(|entry| entry.strip_prefix(b"depends="));
    entry.and_then(|names| str::from_utf8(names).ok()).unwrap_or_default().split_terminator(',').collect()
}
