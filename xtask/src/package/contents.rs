//! Checks what the .deb and the tarball hold, without installing them.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::tree::Tree;
use crate::folders::{self, Folders};
use crate::process::Run;

/// Files below the prefix, each with something that it must say.
const EXPECTED: [(&str, &str); 9] = [
    ("share/sinkwatch/dashboards/alerts.yml", "SinkwatchDenial"),
    ("lib/systemd/system/sinkwatch.service", "Type=notify"),
    ("share/sinkwatch/guard.conf", "sinkwatch run"),
    ("share/man/man1/sinkwatch.1.gz", r"sinkwatch\-daemon(1)"),
    ("share/man/man1/sinkwatch-run.1.gz", r"\-\-allow\-privileges"),
    ("share/man/man1/sinkwatch-policy-check.1.gz", "Check a policy file"),
    ("share/bash-completion/completions/sinkwatch", "lsm compat"),
    ("share/fish/vendor_completions.d/sinkwatch.fish", "allow-privileges"),
    ("share/doc/sinkwatch/LICENSE-THIRD-PARTY", "Tokio Contributors"),
];

pub fn check(folders: &Folders, [deb, tarball]: &[PathBuf; 2]) -> Result<()> {
    let scratch = tempfile::tempdir().context("cannot create a temporary folder")?;
    let scratch = Tree(scratch.path().to_owned());
    let (root, local) = (scratch.below("root"), scratch.below("local"));
    scratch.command("dpkg-deb").arg("--raw-extract").args([deb, &root.0]).run()?;
    folders::create(&local.0)?;
    local.command("tar").args(["--strip-components=1", "-xf"]).arg(tarball).run()?;

    check_control(&root)?;
    check_prefix(folders, &root.below("usr"))?;
    check_prefix(folders, &local)?;

    let policy = root.0.join("etc/sinkwatch/policy.yaml");
    let report = Command::new(local.0.join("bin/sinkwatch")).args(["policy", "check"]).arg(&policy).read()?;
    ensure!(report.contains("monitor"), "the default policy does not monitor:\n{report}");
    let mode = root.0.join("etc/sinkwatch/config.toml").metadata()?.permissions().mode();
    ensure!(mode & 0o077 == 0, "others can read config.toml");
    Ok(())
}

fn check_control(root: &Tree) -> Result<()> {
    let control = root.below("DEBIAN");
    expect(&control, "control", "Depends: libc6 (>= 2.")?;
    expect(&control, "conffiles", "/etc/sinkwatch/config.toml\n/etc/sinkwatch/policy.yaml")?;
    root.command("md5sum").args(["--check", "--quiet", "DEBIAN/md5sums"]).run()?;
    super::archives::SCRIPTS.into_iter().try_for_each(|script| control.command("sh").args(["-n", script]).run())
}

fn check_prefix(folders: &Folders, prefix: &Tree) -> Result<()> {
    EXPECTED.into_iter().try_for_each(|(path, text)| expect(prefix, path, text))?;
    prefix.command("bash").args(["-n", "share/bash-completion/completions/sinkwatch"]).run()?;
    ensure!(!prefix.0.join("share/man/man1/sinkwatch-supervise.1.gz").exists(), "a hidden command has a man page");
    // Not the binary, which the tests build without renaming folders.
    for local in [folders.root.join("agent"), folders.root.join("packaging"), folders.target.clone()] {
        ensure!(!mentions(&prefix.0.join("share"), &local)?, "a packaged file names {}", local.display());
    }
    Ok(())
}

fn expect(tree: &Tree, path: &str, text: &str) -> Result<()> {
    ensure!(tree.command("zcat").args(["--force", path]).read()?.contains(text), "{path} lacks `{text}`");
    Ok(())
}

/// Whether a file, or one below a folder, has the path of `local` in it.
pub fn mentions(within: &Path, local: &Path) -> Result<bool> {
    let status = Command::new("grep").arg("-qrF").args([local, within]).finish()?;
    ensure!(matches!(status.code(), Some(0 | 1)), "cannot search {}", within.display());
    Ok(status.success())
}
