//! `cargo xtask package`: builds the .deb, the .rpm, the tarball and the container image, and tries them under systemd.

mod archives;
mod contents;
mod elf;
mod image;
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
use crate::arch::Arch;
use crate::build::Build;
use crate::folders::{self, Folders};
use crate::guest::{Flavour, systemd};
use crate::process::{Run, cargo};
use crate::setup::{cross, rust};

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
    /// The architecture to build for
    #[arg(long, default_value_t = Arch::HOST)]
    arch: Arch,
    /// Package the tests' build, which is less optimised and names this machine's folders
    #[arg(long)]
    quick: bool,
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

/// What all three archives install.
struct Staged {
    prefix: Tree,
    /// The tarball has this one instead.
    static_binary: PathBuf,
    /// The checkout's folder of that name.
    packaging: PathBuf,
    version: &'static str,
    arch: Arch,
}

impl Staged {
    fn new(folders: &Folders, build: &Build, folder: &Path) -> Result<Self> {
        let (arch, binary, static_binary) = (build.arch, build.binary("sinkwatch")?, build.static_binary(folders)?);
        let (prefix, manual) = (Tree(folder.join("prefix")), Manual::of(cross::command(arch, static_binary)?)?);
        folders::remove(&prefix.0)?;
        prefix.copy(binary, "bin/sinkwatch")?;
        for runtime in ["runc", "crun"] {
            prefix.command("ln").args(["-s", "sinkwatch", &format!("bin/sinkwatch-{runtime}")]).run()?;
        }
        FILES.into_iter().try_for_each(|(from, to)| prefix.copy(&folders.root.join(from), to))?;
        prefix.write("share/doc/sinkwatch/LICENSE-THIRD-PARTY", licences::third_party(folders, arch)?)?;
        manual.write(&prefix)?;
        prefix.command("gzip").args(["-9", "--no-name", "--recursive", "share/man"]).run()?;
        let packaging = folders.root.join("packaging");
        Ok(Self { prefix, static_binary: static_binary.to_owned(), packaging, version: manual.version, arch })
    }

    /// Returns the .deb, the .rpm and the tarball, checked.
    fn pack(&self, folders: &Folders, folder: &Path) -> Result<[PathBuf; 3]> {
        let (version, arch, machine) = (self.version, self.arch, self.arch.machine());
        let name = format!("sinkwatch-{version}-{machine}");
        let deb = folder.join(format!("sinkwatch_{version}_{arch}.deb"));
        let rpm = folder.join(format!("sinkwatch-{version}-1.{machine}.rpm"));
        let tarball = folder.join(format!("{name}.tar.gz"));
        archives::deb(self, version, &deb)?;
        archives::rpm(self, version, &rpm)?;
        archives::tarball(self, &name, &tarball)?;
        let archives = [deb, rpm, tarball];
        contents::check(folders, arch, &archives).map(|()| archives)
    }
}

/// The `package` and `cross` stages of the tests, which pack what those have built.
pub fn check(folders: &Folders, build: &Build) -> Result<()> {
    let scratch = tempfile::tempdir().context("cannot create a temporary folder")?;
    Staged::new(folders, build, scratch.path())?.pack(folders, scratch.path())?;
    contents::check_lookups(folders, build)
}

/// For the `containers` stage of the tests.
pub fn image(folders: &Folders, build: &Build, name: &str) -> Result<PathBuf> {
    let (scratch, file) = (
        tempfile::tempdir().context("cannot create a temporary folder")?,
        folders.target.join(format!("{name}.oci.tar")),
    );
    image::pack(&Staged::new(folders, build, scratch.path())?, &file).map(|()| file)
}

pub fn run(folders: &Folders, options: &Options) -> Result<ExitCode> {
    ensure!(!options.test || options.arch == Arch::Amd64, "--test has a guest for amd64 alone");
    let build = match options.quick {
        false => compile(folders, options.arch)?,
        true if options.arch == Arch::HOST => Build::everything(folders)?,
        true => Build::for_emulation(folders, options.arch)?,
    };
    let folder = folders.target.join("dist");
    let staged = Staged::new(folders, &build, &folder)?;
    let archives = staged.pack(folders, &folder)?;
    let image = folder.join(format!("sinkwatch-{}-{}.oci.tar", staged.version, staged.arch));
    image::pack(&staged, &image)?;
    archives.iter().chain([&image]).for_each(|archive| println!("{}", archive.display()));

    let mut passed = true;
    for &flavour in options.kernel.iter().filter(|_| options.test) {
        println!("\n== {flavour}");
        passed &= try_out(folders, options, &staged, &archives, flavour)?;
    }
    folders::remove(&staged.prefix.0)?;
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The build that is shipped. Panic messages name their source files, so it renames the folders that libraries are in.
pub fn compile(folders: &Folders, arch: Arch) -> Result<Build> {
    let target = arch.rust_target();
    cargo(&folders.root).args(["fetch", "--locked", "--target", &target]).run()?;
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let sources = home.context("set HOME or CARGO_HOME")?.join("registry/src");
    let mut local = vec![(folders.root.clone(), "."), (rust::sysroot()?, "/rust"), (folders.cache.clone(), "/rust")];
    local.push((folders.target.clone(), "target"));
    local.extend(names(&sources)?.iter().map(|registry| (sources.join(registry), "/crates")));
    let flags: Vec<_> = local.iter().map(|(from, to)| format!("--remap-path-prefix={}={to}", from.display())).collect();

    // In a folder of its own, as other flags would make the tests' build start again.
    let folder = format!("--target-dir={}", folders.target.join("dist/build").display());
    // This adds to the flags in .cargo/config.toml, where a variable would replace them.
    let flags = format!("--config=target.{target}.rustflags={}", serde_json::to_string(&flags)?);
    let build = Build::with(folders, arch, &["--release", "--package=sinkwatch", &folder, &flags])?;
    for binary in [build.binary("sinkwatch")?, build.static_binary(folders)?] {
        ensure!(!contents::mentions(binary, &sources)?, "{} still names {}", binary.display(), sources.display());
    }
    Ok(build)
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
    let lower = format!("{}~earlier", staged.version);
    match &options.upgrade_from {
        Some(earlier) => share.copy(earlier, "earlier.deb")?,
        None => archives::deb(staged, &lower, &share.0.join("earlier.deb"))?,
    }
    archives::rpm(staged, &lower, &share.0.join("earlier.rpm"))?;
    systemd::run(folders, flavour, &share.0, TIMEOUT)
}
