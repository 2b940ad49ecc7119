//! A guest that boots Debian with systemd from a disk of its own, and can reboot.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::kernel::Kernel;
use super::{Flavour, Guest, initramfs, relay};
use crate::arch::Arch;
use crate::folders::{self, Folders};
use crate::probes::stamp::hash;
use crate::process::Run;
use crate::root::Root;
use crate::setup::apt;

const MODULES: [&str; 6] = ["virtio_pci", "virtio_blk", "crc32c_generic", "ext4", "9pnet_virtio", "9p"];
const PACKAGES: &str = "systemd-sysv,dbus,sudo,curl,python3,man-db,bash-completion,bpftool,prometheus,rpm";
const SOURCES: [&str; 2] = ["/etc/apt/sources.list.d/debian.sources", "/etc/apt/sources.list"];

/// Runs `share`/main.sh as root at each boot, with `share` writable at /mnt, until the guest powers off. Returns whether
/// the script has left a file named `passed` there. What the guest writes to its disk is lost at the end.
pub fn run(folders: &Folders, flavour: Flavour, share: &Path, timeout: Duration) -> Result<bool> {
    ensure!([flavour.arch(), Arch::HOST] == [Arch::Amd64; 2], "the guest with systemd is for x86-64 alone");
    let disk = disk(folders)?;
    let guest = Guest { kernel: Kernel::fetch(folders, flavour, &MODULES)?, ..Guest::prepare(folders, flavour)? };
    folders::write(&share.join("initramfs"), initramfs::pack_script(&guest.kernel, include_bytes!("systemd.sh"))?)?;

    // A panic must not pass for a reboot. The kernel gives words with `=` that it does not know to init, as variables.
    let command_line = format!("{} panic=0 TIER={}", flavour.command_line(), flavour.tier());
    let drive = format!("if=virtio,format=raw,snapshot=on,file={}", disk.display().to_string().replace(',', ",,"));
    let mut qemu = guest.machine(share, timeout);
    qemu.args(["-append", &command_line, "-drive", &drive, "-serial", "file:/dev/stdout"]);
    qemu.args(["-virtfs", "local,path=.,mount_tag=share,security_model=none"]);
    let mut qemu = qemu.spawn().context("cannot start QEMU")?;
    let relayed = relay(qemu.stdout.take().context("QEMU has no pipe")?, &mut io::stdout());
    let exit = qemu.wait().context("cannot wait for QEMU")?;
    relayed.context("cannot pass on the guest's output")?;

    let passed = share.join("passed").exists();
    if !passed {
        eprintln!(
            "xtask: the {flavour} guest failed (QEMU: {exit}). Its console and journal are in {}",
            share.display()
        );
    }
    Ok(passed)
}

fn disk(folders: &Folders) -> Result<PathBuf> {
    let name = format!("debian-{:.8}", hash(PACKAGES.as_bytes()));
    let folder = folders.cached(&name, "disk.img", |folder| {
        apt::provide(&[("mmdebstrap", "mmdebstrap")])?;
        let root = Root::find().context("making the guest's disk needs root, or sudo")?;
        eprintln!("xtask: installing Debian 12 into a disk image in {}", folder.display());
        folders::create(folder)?;
        let (tree, image) = (folder.join("tree"), folder.join("unfinished.img"));
        // Made first, so that it is ours and not root's.
        folders::write(&image, "")?;
        let made = root
            .command("mmdebstrap")
            .args(["--variant=apt", "--include", PACKAGES, "bookworm"])
            .arg(&tree)
            .args(SOURCES.into_iter().find(|sources| Path::new(sources).exists()))
            .run()
            .and_then(|()| root.command("/sbin/mkfs.ext4").args(["-q", "-d"]).args([&tree, &image]).arg("3G").run());
        root.command("rm").args(["-rf", "--one-file-system"]).arg(&tree).run().and(made)?;
        fs::rename(image, folder.join("disk.img")).context("cannot put the disk in place")
    })?;
    Ok(folder.join("disk.img"))
}
