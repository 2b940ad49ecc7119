//! Gets Debian's packages, either installed on the system or unpacked into a folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};

use crate::arch::Arch;
use crate::folders;
use crate::process::{Run, which};
use crate::root::Root;

/// Installs the package of each `(program, package)` whose program is not in PATH. An absolute path can name any file.
pub fn provide(programs: &[(&str, &str)]) -> Result<()> {
    let missing: Vec<_> =
        programs.iter().filter(|(program, _)| which(program).is_none()).map(|&(_, package)| package).collect();
    if missing.is_empty() { Ok(()) } else { install(&missing) }
}

/// Installs packages on the system. One that would start a service is for `Archive::unpack` instead.
pub fn install(packages: &[&str]) -> Result<()> {
    // apt fails where it finds itself running.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let names = packages.join(" ");
    ensure!(which("apt-get").is_some(), "missing: {names}. Those are Debian's names: install your distribution's");
    let root = Root::find().with_context(|| {
        format!("missing: {names}. Installing needs root: ask for `apt-get install --no-install-recommends {names}`")
    })?;
    eprintln!("xtask: installing {names} with apt-get");
    // needrestart, where it is hooked into apt, would restart services.
    let apt_get = ["DEBIAN_FRONTEND=noninteractive", "NEEDRESTART_SUSPEND=1", "apt-get", "-qq"];
    root.command("env").args(apt_get).arg("update").run()?;
    root.command("env").args(apt_get).args(["install", "--no-install-recommends"]).args(packages).read().map(drop)
}

/// Package sources, seen through a private, fresh index. It needs no root and changes nothing outside its folder.
pub struct Archive {
    folder: PathBuf,
    options: Vec<String>,
}

impl Archive {
    /// The system's own sources.
    pub fn open(folder: &Path) -> Result<Self> {
        Self::update(folder, Vec::new())
    }

    /// Any of Debian's suites, for any architecture. No package counts as installed.
    pub fn of_debian(folder: &Path, suites: &[&str], arch: Arch) -> Result<Self> {
        const KEYS: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
        provide(&[(KEYS, "debian-archive-keyring")])?;
        let source = |suite: &&str| {
            let archive = if suite.ends_with("-security") { "debian-security" } else { "debian" };
            format!("deb [signed-by={KEYS}] http://deb.debian.org/{archive} {suite} main\n")
        };
        folders::create(&folder.join("none"))?;
        folders::write(&folder.join("sources.list"), suites.iter().map(source).collect::<String>())?;
        folders::write(&folder.join("status"), "")?;
        let places = [("Etc::SourceList", "sources.list"), ("Etc::SourceParts", "none"), ("State::status", "status")];
        let places = places.map(|(name, file)| format!("-oDir::{name}={}", folder.join(file).display()));
        let others = [format!("-oAPT::Architecture={arch}"), format!("-oAPT::Architectures={arch}")];
        Self::update(folder, [&places[..], &others, &["-oAcquire::Languages=none".into()]].concat())
    }

    fn update(folder: &Path, options: Vec<String>) -> Result<Self> {
        ensure!(which("apt-get").is_some(), "this is not a Debian system: there is no apt-get");
        folders::create(&folder.join("lists/partial"))?;
        let archive = Self { folder: folder.to_owned(), options };
        archive.apt("apt-get").args(["-qq", "update"]).run()?;
        Ok(archive)
    }

    /// The direct dependencies of those of `packages` that exist.
    pub fn dependencies(&self, packages: &[&str]) -> Result<Vec<String>> {
        let listing = self.apt("apt-cache").arg("depends").args(packages).read()?;
        Ok(listing.lines().filter_map(|line| line.trim().strip_prefix("Depends: ")).map(String::from).collect())
    }

    /// What installing `packages` would add, besides themselves.
    pub fn lacking(&self, packages: &[&str]) -> Result<Vec<String>> {
        let plan =
            self.apt("apt-get").args(["--simulate", "--no-install-recommends", "install"]).args(packages).read()?;
        let added = plan.lines().filter_map(|line| line.strip_prefix("Inst ")?.split(' ').next());
        Ok(added.filter(|package| !packages.contains(package)).map(String::from).collect())
    }

    /// Unpacks `packages`, without their dependencies and without running their scripts.
    pub fn unpack(&self, packages: &[&str], into: &Path) -> Result<()> {
        self.apt("apt-get").args(["-qq", "download"]).args(packages).run()?;
        for entry in fs::read_dir(&self.folder).with_context(|| format!("cannot list {}", self.folder.display()))? {
            let file = entry?.path();
            if file.extension().is_some_and(|extension| extension == "deb") {
                Command::new("dpkg-deb").arg("--extract").args([&file, into]).run()?;
            }
        }
        Ok(())
    }

    fn apt(&self, program: &str) -> Command {
        let folder = self.folder.display();
        let mut apt = Command::new(program);
        apt.current_dir(&self.folder).args([
            format!("-oDir::State::Lists={folder}/lists"),
            format!("-oDir::Cache={folder}"),
            // apt's own download user cannot enter a private cache, and warns about it.
            "-oAPT::Sandbox::User=root".into(),
        ]);
        apt.args(&self.options);
        apt
    }
}
