//! Takes a kernel, the modules that a guest needs and a static busybox out of Debian's packages.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::folders::{self, Folders};
use crate::probes::stamp::hash;
use crate::process::Run;
use crate::setup::apt::Archive;

/// A cache folder with `vmlinuz`, `busybox` and `modules`, whose names sort in the order they must be loaded in.
pub struct Kernel {
    pub folder: PathBuf,
}

impl Kernel {
    pub fn fetch(folders: &Folders, series: &str, modules: &[&str]) -> Result<Self> {
        let name = format!("linux-{series}-{:.8}", hash(modules.join(" ").as_bytes()));
        let folder = folders.cached(&name, "vmlinuz", |folder| {
            download(series, modules, folder).with_context(|| {
                format!(
                    "cannot get Debian's Linux {series}. Debian 12 has it; elsewhere, copy {} from such a machine",
                    folder.display()
                )
            })
        })?;
        Ok(Self { folder })
    }
}

fn download(series: &str, wanted: &[&str], folder: &Path) -> Result<()> {
    let scratch = folder.join("scratch");
    let archive = Archive::open(&scratch)?;
    // Point releases come and go, so ask the metapackages which one is current.
    let package = archive
        .dependencies(&["linux-image-amd64", &format!("linux-image-{series}-amd64")])?
        .into_iter()
        .find(|package| package.starts_with(&format!("linux-image-{series}.")))
        .context("this system's package sources do not offer it")?;
    eprintln!("xtask: unpacking {package} and busybox-static into {}", folder.display());
    let tree = scratch.join("tree");
    archive.unpack(&[&package, "busybox-static"], &tree)?;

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
    take(&package.replace("linux-image", "vmlinuz"), folder.join("image"))?;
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
            Command::new(self.folder.join("busybox")).arg("xzcat").arg(packed).stdout(output).run()?;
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
