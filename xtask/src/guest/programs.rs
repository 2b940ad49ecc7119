//! Debian's programs for a guest that cannot run the host's.

use std::path::PathBuf;

use anyhow::Result;

use crate::arch::Arch;
use crate::folders::{self, Folders};
use crate::probes::stamp::hash;
use crate::setup::apt::Archive;

/// A shell, and what the kernel suite runs.
const PACKAGES: [&str; 9] = [
    "bash",
    "dash",
    "coreutils",
    "gzip",
    "util-linux",
    "mount",
    "iproute2",
    "btrfs-progs",
    "binutils-arm-linux-gnueabihf",
];

/// The folders of /usr that boot.sh replaces.
pub const FOLDERS: [&str; 3] = ["bin", "sbin", "lib"];
pub const PATH: &str = "/usr/sbin:/usr/bin";

/// Returns their /usr.
pub fn fetch(folders: &Folders, arch: Arch) -> Result<PathBuf> {
    let name = format!("programs-{arch}-{:.8}", hash(PACKAGES.join(" ").as_bytes()));
    let folder = folders.cached(&name, "complete", |folder| {
        eprintln!("xtask: unpacking Debian's programs for {arch} into {}", folder.display());
        let scratch = folder.join("scratch");
        let archive = Archive::of_debian(&scratch, &["trixie"], arch)?;
        let needed = archive.lacking(&PACKAGES)?;
        archive.unpack(&needed.iter().map(String::as_str).chain(PACKAGES).collect::<Vec<_>>(), folder)?;
        folders::remove(&scratch)?;
        folders::write(&folder.join("complete"), "")
    })?;
    Ok(folder.join("usr"))
}
