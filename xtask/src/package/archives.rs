//! Packs an installation prefix as a .deb for /usr, and as a tarball for /usr/local.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::tree::Tree;
use crate::folders;
use crate::process::Run;

pub const SCRIPTS: [&str; 3] = ["postinst", "prerm", "postrm"];

/// `packaging` is the checkout's folder of that name.
pub fn deb(packaging: &Path, prefix: &Tree, version: &str, to: &Path) -> Result<()> {
    let scratch = tempfile::tempdir().context("cannot create a temporary folder")?;
    let scratch = Tree(scratch.path().to_owned());
    let root = scratch.below("root");
    root.copy(&prefix.0, "usr")?;
    root.copy(&packaging.join("etc"), "etc/sinkwatch")?;

    let files = root.files()?;
    let size = root.command("du").args(["--summarize", "--apparent-size", "-k"]).read()?;
    let control = String::from_utf8(folders::read(&packaging.join("debian/control"))?)?
        .replace("@VERSION@", version)
        .replace("@SIZE@", size.split_whitespace().next().unwrap_or_default())
        .replace("@DEPENDS@", &libraries(&scratch, &root)?);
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

/// The packages that the binary links to, each with the oldest version that has the symbols it uses.
fn libraries(scratch: &Tree, root: &Tree) -> Result<String> {
    // It runs only in what looks like a source package.
    scratch.write("debian/control", "")?;
    folders::create(&root.0.join("DEBIAN"))?;
    let binary = root.0.join("usr/bin/sinkwatch");
    let found = scratch.command("dpkg-shlibdeps").arg("-O").arg(binary).read()?;
    Ok(found.strip_prefix("shlibs:Depends=").context("dpkg-shlibdeps found no libraries")?.to_owned())
}

/// Its files are below one folder, `name`.
pub fn tarball(packaging: &Path, prefix: &Tree, name: &str, to: &Path) -> Result<()> {
    let scratch = tempfile::tempdir().context("cannot create a temporary folder")?;
    let scratch = Tree(scratch.path().to_owned());
    let top = scratch.below(name);
    top.copy(&prefix.0, ".")?;
    // To be copied from there once, so that unpacking a later version leaves the host's own alone.
    top.copy(&packaging.join("etc"), "share/sinkwatch/etc")?;
    // Below /usr/local, zsh looks only there.
    fs::rename(top.0.join("share/zsh/vendor-completions"), top.0.join("share/zsh/site-functions"))?;
    top.publish()?;
    scratch.command("tar").args(["--owner=root:0", "--group=root:0", "--sort=name", "-czf"]).arg(to).arg(name).run()
}
