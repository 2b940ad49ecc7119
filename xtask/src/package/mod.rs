//! `cargo xtask package`: builds the .deb and the tarball, and tries them under systemd.

mod archives;
mod contents;
mod licences;
mod manual;
mod tree;

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;

use self::manual::Manual;
use self::tree::{Tree, names};
use crate::folders::{self, Folders};
use crate::guest::{Flavour, systemd};
use crate::process::{Run, cargo};
use crate::setup::apt;

/// From the checkout, and to where below the prefix.
const FILES: [(&str, &str); 15] = [
    ("packaging/sinkwatch.service", "lib/systemd/system/sinkwatch.service"),
    ("packaging/tmpfiles.conf", "lib/tmpfiles.d/sinkwatch.conf"),
    ("packaging/guard.conf", "share/sinkwatch/guard.conf"),
    ("packaging/copyright", "share/doc/sinkwatch/copyright"),
    ("LICENSE-MIT", "share/doc/sinkwatch/LICENSE-MIT"),
    ("LICENSE-APACHE", "share/doc/sinkwatch/LICENSE-APACHE"),
    ("ebpf/LICENSE-GPL-2.0", "share/doc/sinkwatch/LICENSE-GPL-2.0"),
    ("SECURITY.md", "share/doc/sinkwatch/SECURITY.md"),
    ("CHANGELOG.md", "share/doc/sinkwatch/CHANGELOG.md"),
    ("docs", "share/doc/sinkwatch"),
    ("policies/schema.json", "share/sinkwatch/policy.schema.json"),
    ("sdk/python/src", "share/sinkwatch/python"),
    ("examples/demo/agent.py", "share/sinkwatch/example-agent.py"),
    ("dashboards", "share/sinkwatch/dashboards"),
    ("examples/fleet", "share/sinkwatch/fleet"),
];

/// It is there to end a hang, not to judge speed.
const TIMEOUT: Duration = Duration::from_secs(60 * 60);

#[derive(Args)]
pub struct Options {
    /// Package this binary, instead of building one
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// Then install, upgrade, reboot and remove them under systemd, in a QEMU guest
    #[arg(long)]
    test: bool,
    /// The kernels to test on
    #[arg(long, value_delimiter = ',', default_value = "6.12,6.12-nolsm", requires = "test")]
    kernel: Vec<Flavour>,
    /// Upgrade from this package, instead of from the new one under a lower version
    #[arg(long, value_name = "DEB", requires = "test")]
    upgrade_from: Option<PathBuf>,
    /// The parts of tests/package to run
    #[arg(long, value_name = "PART", value_delimiter = ',', requires = "test")]
    only: Vec<String>,
}

/// What both archives install.
struct Staged {
    prefix: Tree,
    packaging: PathBuf,
    version: &'static str,
}

impl Staged {
    fn new(folders: &Folders, binary: &Path, folder: &Path) -> Result<Self> {
        apt::provide(&[("dpkg-shlibdeps", "dpkg-dev")])?;
        let (prefix, manual) = (Tree(folder.join("prefix")), Manual::of(binary)?);
        folders::remove(&prefix.0)?;
        prefix.copy(binary, "bin/sinkwatch")?;
        FILES.into_iter().try_for_each(|(from, to)| prefix.copy(&folders.root.join(from), to))?;
        prefix.write("share/doc/sinkwatch/LICENSE-THIRD-PARTY", licences::third_party(folders)?)?;
        manual.write(&prefix)?;
        prefix.command("gzip").args(["-9", "--no-name", "--recursive", "share/man"]).run()?;
        Ok(Self { prefix, packaging: folders.root.join("packaging"), version: manual.version })
    }

    /// Returns the .deb and the tarball, checked.
    fn pack(&self, folders: &Folders, folder: &Path) -> Result<[PathBuf; 2]> {
        let name = format!("sinkwatch-{}-x86_64", self.version);
        let deb = folder.join(format!("sinkwatch_{}_amd64.deb", self.version));
        let tarball = folder.join(format!("{name}.tar.gz"));
        archives::deb(&self.packaging, &self.prefix, self.version, &deb)?;
        archives::tarball(&self.packaging, &self.prefix, &name, &tarball)?;
        let archives = [deb, tarball];
        contents::check(folders, &archives).map(|()| archives)
    }
}

/// The `package` stage of the tests, which packs the binary that they have built.
pub fn check(folders: &Folders, binary: &Path) -> Result<()> {
    let scratch = tempfile::tempdir().context("cannot create a temporary folder")?;
    Staged::new(folders, binary, scratch.path())?.pack(folders, scratch.path()).map(drop)
}

pub fn run(folders: &Folders, options: &Options) -> Result<ExitCode> {
    let binary = options.binary.as_ref().map_or_else(|| compile(folders), |given| Ok(given.canonicalize()?));
    let binary = binary.context("cannot get the binary")?;
    let folder = folders.target.join("dist");
    let staged = Staged::new(folders, &binary, &folder)?;
    let archives = staged.pack(folders, &folder)?;
    archives.iter().for_each(|archive| println!("{}", archive.display()));

    let mut passed = true;
    for &flavour in options.kernel.iter().filter(|_| options.test) {
        println!("\n== {flavour}");
        passed &= try_out(folders, options, &staged, &archives, flavour)?;
    }
    folders::remove(&staged.prefix.0)?;
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Panic messages name their source files, so this build renames the folders that libraries are in.
fn compile(folders: &Folders) -> Result<PathBuf> {
    apt::provide(&[("cc", "build-essential")])?;
    cargo(&folders.root).args(["fetch", "--locked", "--target", licences::TARGET]).run()?;
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let sources = home.context("set HOME or CARGO_HOME")?.join("registry/src");
    let sysroot = std::process::Command::new("rustc").args(["--print", "sysroot"]).read()?;
    let mut local = vec![(folders.root.clone(), "."), (sysroot.into(), "/rust"), (folders.target.clone(), "target")];
    local.extend(names(&sources)?.iter().map(|registry| (sources.join(registry), "/crates")));
    let flags: Vec<_> = local.iter().map(|(from, to)| format!("--remap-path-prefix={}={to}", from.display())).collect();

    // In a folder of its own, as other flags would make the tests' build start again.
    let target = folders.target.join("dist/build");
    cargo(&folders.root)
        .args(["build", "--release", "--locked", "--package", "sinkwatch", "--target-dir"])
        .arg(&target)
        // This adds to the flags in .cargo/config.toml, where a variable would replace them.
        .arg(format!("--config=target.{}.rustflags={}", licences::TARGET, serde_json::to_string(&flags)?))
        .run()?;
    let binary = target.join("release/sinkwatch");
    let named = contents::mentions(&binary, &sources)?;
    ensure!(!named, "{} still names {}", binary.display(), sources.display());
    Ok(binary)
}

/// Runs tests/package in a guest, whose /mnt has those scripts and the archives.
fn try_out(folders: &Folders, options: &Options, staged: &Staged, new: &[PathBuf], flavour: Flavour) -> Result<bool> {
    let share = Tree(folders.target.join(format!("test-logs/package-{flavour}")));
    folders::remove(&share.0)?;
    share.copy(&folders.root.join("tests/package"), ".")?;
    share.copy(&folders.root.join("docs/start/install.md"), "install.md")?;
    share.write("asked", options.only.join(" "))?;
    for archive in new {
        share.copy(archive, &format!("dist/{}", archive.file_name().unwrap_or_default().display()))?;
    }
    match &options.upgrade_from {
        Some(earlier) => share.copy(earlier, "earlier.deb")?,
        None => {
            let lower = format!("{}~earlier", staged.version);
            archives::deb(&staged.packaging, &staged.prefix, &lower, &share.0.join("earlier.deb"))?;
        }
    }
    systemd::run(folders, flavour, &share.0, TIMEOUT)
}
