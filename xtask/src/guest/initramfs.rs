//! Packs the boot scripts, the kernel's modules and one job into an initramfs.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::kernel::Kernel;
use crate::folders;
use crate::job::Job;

/// The folders over which boot.sh mounts an empty tmpfs.
const COVERED: [&str; 4] = ["/tmp", "/var/tmp", "/run", "/dev/shm"];

const FOLDER: usize = 0o040_755;
const FILE: usize = 0o100_755;

/// `visible` are host paths that the guest must see wherever they lie, as it does those that `job` names.
pub fn pack(kernel: &Kernel, job: &Job, visible: &[PathBuf]) -> Result<Vec<u8>> {
    let command: Vec<_> = job.spelled_out().iter().map(|word| quote(word)).collect();
    let uncovered: String = uncovered(job, visible).iter().map(|path| format!("{}\n", path.display())).collect();

    let mut archive = bootable(kernel, include_bytes!("boot.sh"))?;
    archive.add("init.sh", FILE, include_bytes!("init.sh"));
    archive.add("job.sh", FILE, format!("exec {}\n", command.join(" ")).as_bytes());
    archive.add("uncovered", FILE, uncovered.as_bytes());
    Ok(archive.finish())
}

/// For a guest whose first process, the script `init`, needs only busybox and the modules.
pub fn pack_script(kernel: &Kernel, init: &[u8]) -> Result<Vec<u8>> {
    bootable(kernel, init).map(Cpio::finish)
}

fn bootable(kernel: &Kernel, init: &[u8]) -> Result<Cpio> {
    let mut archive = Cpio::default();
    archive.add("init", FILE, init);
    archive.add("busybox", FILE, &folders::read(&kernel.folder.join("busybox"))?);
    archive.add("modules", FOLDER, &[]);
    let modules = kernel.folder.join("modules");
    for module in fs::read_dir(&modules).with_context(|| format!("cannot list {}", modules.display()))? {
        let module = module?;
        archive.add(&format!("modules/{}", module.file_name().display()), FILE, &folders::read(&module.path())?);
    }
    Ok(archive)
}

/// The entries of the covered folders that lead to something the job needs.
fn uncovered(job: &Job, visible: &[PathBuf]) -> BTreeSet<PathBuf> {
    let values = job.variables.values().flat_map(|value| value.split(':'));
    let named = values.chain(job.words.iter().map(String::as_str)).map(Path::new).filter(|path| path.is_absolute());
    named
        .chain(visible.iter().chain([&job.folder]).map(PathBuf::as_path))
        .filter_map(|path| path.canonicalize().ok())
        .filter_map(|path| {
            let is_entry = |path: &&Path| COVERED.iter().any(|covered| path.parent() == Some(Path::new(covered)));
            path.ancestors().find(is_entry).map(Path::to_owned)
        })
        .collect()
}

fn quote(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}

/// An archive in cpio's "newc" format, the one that the kernel unpacks.
#[derive(Default)]
struct Cpio(Vec<u8>);

impl Cpio {
    fn add(&mut self, name: &str, mode: usize, contents: &[u8]) {
        // inode, mode, uid, gid, links, time, size, four device numbers, the name's length, checksum
        let fields = [0, mode, 0, 0, 1, 0, contents.len(), 0, 0, 0, 0, name.len() + 1, 0];
        let fields: String = fields.iter().map(|field| format!("{field:08x}")).collect();
        self.append(format!("070701{fields}{name}\0").as_bytes());
        self.append(contents);
    }

    fn append(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
        self.0.resize(self.0.len().next_multiple_of(4), 0);
    }

    fn finish(mut self) -> Vec<u8> {
        self.add("TRAILER!!!", 0, &[]);
        self.0
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;
    use crate::process::Run;

    #[test]
    fn a_quoted_word_reaches_the_job_unchanged() {
        let word = "it's $HOME, `id`; \"*\" \\\n!";
        assert_eq!(Command::new("sh").arg("-c").arg(format!("printf %s {}", quote(word))).read().unwrap(), word);
    }

    #[test]
    fn only_what_the_job_names_in_tmp_is_uncovered() {
        let [named, other] = [(); 2].map(|()| tempfile::tempdir_in("/tmp").unwrap());
        fs::write(named.path().join("script"), "").unwrap();
        let uncovered = uncovered(&Job::new("/tmp", [named.path().join("script")]), &[]);
        assert!(uncovered.contains(named.path()));
        assert!(!uncovered.contains(other.path()) && !uncovered.contains(Path::new("/tmp")));
    }
}
