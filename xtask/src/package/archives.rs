//! Packs an installation prefix as a .deb and an .rpm for /usr, and as a tarball for /usr/local.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::tree::Tree;
use super::{Staged, elf};
use crate::folders;
use crate::process::Run;
use crate::setup::apt;

pub const SCRIPTS: [&str; 3] = ["postinst", "prerm", "postrm"];

pub fn deb(Staged { packaging, prefix, arch, .. }: &Staged, version: &str, to: &Path) -> Result<()> {
    let scratch = tempfile::tempdir().context("cannot create a temporary folder")?;
    let root = Tree(scratch.path().join("root"));
    root.copy(&prefix.0, "usr")?;
    root.copy(&packaging.join("etc"), "etc/sinkwatch")?;

    let files = root.files()?;
    let size = root.command("du").args(["--summarize", "--apparent-size", "-k"]).read()?;
    let control = String::from_utf8(folders::read(&packaging.join("debian/control"))?)?
        .replace("@VERSION@", version)
        .replace("@ARCH@", &arch.to_string())
        .replace("@SIZE@", size.split_whitespace().next().unwrap_or_default())
        .replace("@DEPENDS@", &libraries(&prefix.0.join("bin/sinkwatch"))?);
    let (settings, others): (Vec<_>, Vec<_>) = files.iter().partition(|file| file.starts_with("etc/"));
    root.write("DEBIAN/control", control)?;
    root.write("DEBIAN/conffiles", settings.iter().map(|file| format!("/{file}\n")).collect::<String>())?;
    root.write("DEBIAN/md5sums", root.command("md5sum").args(others).read()? + "\n")?;
    for script in SCRIPTS {
        root.copy(&packaging.join("debian").join(script), &format!("DEBIAN/{script}"))?;
        root.set_mode(&format!("DEBIAN/{script}"), 0o755)?;
    }
    root.publish()?;
    // Endpoints and their tokens go there.
    root.set_mode("etc/sinkwatch/config.toml", 0o600)?;
    root.command("dpkg-deb").args(["--root-owner-group", "-Zgzip", "-z6", "--build", "."]).arg(to).read().map(drop)
}

/// The packages that the binary links to. dpkg-shlibdeps could tell only for this machine's architecture.
fn libraries(binary: &Path) -> Result<String> {
    let is_provided =
        |name: &&String| ["libc.so.6", "libm.so.6"].contains(&name.as_str()) || name.starts_with("ld-linux");
    if let Some(other) = elf::libraries(binary)?.iter().find(|name| !is_provided(name)) {
        bail!("the binary now links to {other}: name its package in {}", file!());
    }
    Ok(format!("libc6 (>= 2.{})", elf::glibc_minor_version(binary)?))
}

pub fn rpm(Staged { packaging, prefix, arch, .. }: &Staged, version: &str, to: &Path) -> Result<()> {
    apt::provide(&[("rpmbuild", "rpm")])?;
    let scratch = tempfile::tempdir().context("cannot create a temporary folder")?;
    let scratch = Tree(scratch.path().to_owned());
    let root = scratch.below("staged");
    root.copy(&prefix.0, "usr")?;
    root.copy(&packaging.join("etc"), "etc/sinkwatch")?;
    move_zsh_completions(&root.below("usr"))?;
    root.publish()?;

    let (top, name) = (scratch.0.display().to_string(), "built.rpm");
    let mut rpmbuild = scratch.command("rpmbuild");
    for (macro_name, value) in
        [("_topdir", top.as_str()), ("_dbpath", &top), ("_rpmfilename", name), ("release_version", version)]
    {
        rpmbuild.args(["--define", &format!("{macro_name} {value}")]);
    }
    rpmbuild.args(["--quiet", "-bb", "--target", &format!("{}-linux", arch.machine())]);
    rpmbuild.arg(packaging.join("rpm/sinkwatch.spec")).read()?;
    folders::write(to, folders::read(&scratch.0.join("RPMS").join(name))?)
}

/// Its files are below one folder, `name`.
pub fn tarball(Staged { packaging, prefix, static_binary, .. }: &Staged, name: &str, to: &Path) -> Result<()> {
    let scratch = tempfile::tempdir().context("cannot create a temporary folder")?;
    let scratch = Tree(scratch.path().to_owned());
    let top = scratch.below(name);
    top.copy(&prefix.0, ".")?;
    top.copy(static_binary, "bin/sinkwatch")?;
    top.copy(Path::new("/usr/share/common-licenses/LGPL-2.1"), "share/doc/sinkwatch/LICENSE-LGPL-2.1")?;
    // To be copied from there once, so that unpacking a later version leaves the host's own alone.
    top.copy(&packaging.join("etc"), "share/sinkwatch/etc")?;
    move_zsh_completions(&top)?;
    top.publish()?;
    scratch.command("tar").args(["--owner=root:0", "--group=root:0", "--sort=name", "-czf"]).arg(to).arg(name).run()
}

/// Only in Debian's /usr does zsh look for a vendor's.
fn move_zsh_completions(prefix: &Tree) -> Result<()> {
    fs::rename(prefix.0.join("share/zsh/vendor-completions"), prefix.0.join("share/zsh/site-functions"))
        .context("cannot move the completions for zsh")
}
