//! Checks what the archives hold, without installing them on this machine.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::elf;
use super::tree::Tree;
use crate::arch::Arch;
use crate::build::Build;
use crate::folders::{self, Folders};
use crate::process::Run;
use crate::root::Root;
use crate::setup::{apt, cross, python};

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

pub fn check(folders: &Folders, arch: Arch, [deb, rpm, tarball]: &[PathBuf; 3]) -> Result<()> {
    let scratch = tempfile::tempdir().context("cannot create a temporary folder")?;
    let scratch = Tree(scratch.path().to_owned());
    let [from_deb, from_rpm, local] = ["deb", "rpm", "local"].map(|name| scratch.below(name));
    scratch.command("dpkg-deb").arg("--raw-extract").args([deb, &from_deb.0]).run()?;
    check_control(&from_deb, arch)?;
    install_rpm(rpm, arch, &from_rpm)?;
    folders::create(&local.0)?;
    local.command("tar").args(["--strip-components=1", "-xf"]).arg(tarball).run()?;

    for root in [&from_deb, &from_rpm] {
        let mode = root.0.join("etc/sinkwatch/config.toml").metadata()?.permissions().mode();
        ensure!(mode & 0o077 == 0, "others can read config.toml in {}", root.0.display());
    }
    for (prefix, settings, is_static) in [
        (from_deb.below("usr"), from_deb.below("etc/sinkwatch"), false),
        (from_rpm.below("usr"), from_rpm.below("etc/sinkwatch"), false),
        (local.below("."), local.below("share/sinkwatch/etc"), true),
    ] {
        check_prefix(folders, &prefix)?;
        let binary = prefix.0.join("bin/sinkwatch");
        ensure!(elf::is_position_independent(&binary)?, "{} cannot be loaded at a random address", binary.display());
        ensure!(elf::is_static(&binary)? == is_static, "{} is linked in the wrong way", binary.display());
        let runtime = prefix.0.join("bin/sinkwatch-runc").read_link();
        ensure!(runtime.is_ok_and(|it| it == Path::new("sinkwatch")), "sinkwatch-runc is no link to the binary");
        let policy = settings.0.join("policy.yaml");
        let report = cross::command(arch, &binary)?.args(["policy", "check"]).arg(policy).read()?;
        ensure!(report.contains("monitor"), "the default policy does not monitor:\n{report}");
    }
    Ok(())
}

/// Holds the static binary's lookups of users and hosts against the other's.
pub fn check_lookups(folders: &Folders, build: &Build) -> Result<()> {
    let Some(root) = Root::find() else {
        println!("xtask: there is no root here, so the static binary's lookups are NOT tested");
        return Ok(());
    };
    apt::provide(&[("ip", "iproute2")])?;
    let mut test = root.command("unshare");
    test.args(["--mount", "--net"]).arg(python::interpreter()?).arg(folders.root.join("tests/package/lookups.py"));
    test.arg(cross::compiler(build.arch)?);
    for binary in [build.static_binary(folders)?, build.binary("sinkwatch")?] {
        test.arg(serde_json::to_string(&cross::words(build.arch, binary)?)?);
    }
    test.run()
}

/// Into a scratch root, which has no shell for the scripts: `package --test` runs those.
fn install_rpm(package: &Path, arch: Arch, root: &Tree) -> Result<()> {
    let query = |words: &[&str]| Command::new("rpm").args(["--query", "--package"]).args(words).arg(package).read();
    for (question, answer) in [
        ("--queryformat=%{ARCH}", arch.machine()),
        ("--requires", "libc.so.6(GLIBC_2."),
        ("--configfiles", "/etc/sinkwatch/config.toml\n/etc/sinkwatch/policy.yaml"),
    ] {
        ensure!(query(&[question])?.contains(answer), "`rpm --query {question}` does not say {answer}");
    }
    for script in ["%{POSTIN}", "%{PREUN}", "%{POSTUN}"] {
        let script = query(&["--queryformat", script])?;
        ensure!(script.contains("systemctl"), "the .rpm lacks a script");
        Command::new("sh").args(["-n", "-c", &script]).run()?;
    }
    folders::create(&root.0)?;
    // It enters the root with `chroot`. For another user, a namespace of that user's own allows that.
    let mut rpm = Command::new("unshare");
    rpm.args((!matches!(Root::find(), Some(Root::Already))).then_some("--map-root-user"));
    rpm.args(["rpm", "--quiet", "--dbpath=/var/lib/rpm", "--root"]).arg(&root.0);
    rpm.args(["--install", "--nodeps", "--noscripts", "--ignorearch"]).arg(package).run()
}

fn check_control(root: &Tree, arch: Arch) -> Result<()> {
    let control = root.below("DEBIAN");
    expect(&control, "control", &format!("Architecture: {arch}\n"))?;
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
