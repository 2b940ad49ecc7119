//! Compiles the project, and tells where cargo put each program.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow};
use serde_json::Value;

use crate::arch::Arch;
use crate::folders::{self, Folders};
use crate::process::{Run, cargo};
use crate::setup::cross;

/// For cargo in the project's root.
pub const FOR_TESTS: [&str; 1] = ["--config=xtask/for-tests.toml"];

pub struct Build {
    pub arch: Arch,
    programs: Vec<Program>,
    /// Each with the name of its crate.
    libraries: Vec<(String, PathBuf)>,
    static_binary: OnceLock<Result<PathBuf>>,
}

pub struct Program {
    /// The name of the cargo target.
    pub name: String,
    pub path: PathBuf,
    /// The folder of its package.
    pub package: PathBuf,
    pub is_test: bool,
}

impl Build {
    /// The `sinkwatch` binary alone.
    pub fn agent(folders: &Folders) -> Result<Self> {
        Self::compile(folders, &["--package", "sinkwatch"])
    }

    /// Every binary and test. Separate cargo runs would pick different features, and compile dependencies again.
    pub fn everything(folders: &Folders) -> Result<Self> {
        Self::compile(folders, &[&["--workspace", "--bins", "--tests"][..], &FOR_TESTS].concat())
    }

    /// The benchmark, and the binaries with the profile that is shipped.
    pub fn bench(folders: &Folders) -> Result<Self> {
        Self::compile(folders, &["--workspace", "--bins", "--bench", "bench"])
    }

    /// The stress suite, and the binaries with the profile that is shipped, since some cases bound their costs.
    pub fn stress(folders: &Folders) -> Result<Self> {
        Self::compile(folders, &["--workspace", "--bins", "--bench", "stress"])
    }

    /// The binaries and the kernel suite for another architecture, compiled in haste.
    pub fn for_emulation(folders: &Folders, arch: Arch) -> Result<Self> {
        let packages = ["--package=sinkwatch", "--package=sinkwatch-tests", "--bins", "--test=kernel"];
        Self::with(
            folders,
            arch,
            &[&["--config=xtask/for-emulation.toml", "--profile=emulated"][..], &packages].concat(),
        )
    }

    fn compile(folders: &Folders, selection: &[&str]) -> Result<Self> {
        Self::with(folders, Arch::HOST, &[&["--release"], selection].concat())
    }

    /// What `cargo build` makes with these options.
    pub fn with(folders: &Folders, arch: Arch, options: &[&str]) -> Result<Self> {
        let mut cargo = cargo(&folders.root);
        cargo.args(["build", "--locked", "--message-format=json-render-diagnostics"]).args(options);
        cross::aim(folders, arch, &mut cargo)?;
        let messages: Vec<Value> = cargo.read()?.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        let mut programs: Vec<_> = messages.iter().filter_map(Program::announced_by).collect();
        programs.sort_by(|a, b| (&a.package, &a.name).cmp(&(&b.package, &b.name)));
        let libraries = messages.iter().filter_map(library_announced_by).collect();
        Ok(Self { arch, programs, libraries, static_binary: OnceLock::new() })
    }

    /// `sinkwatch` with the C library linked in, to be loaded at a random address. It takes a few seconds.
    pub fn static_binary(&self, folders: &Folders) -> Result<&Path> {
        let linked = self.static_binary.get_or_init(|| self.link_statically(folders));
        linked.as_deref().map_err(|error| anyhow!("{error:#}"))
    }

    /// Given the flag for this, cargo would compile every crate again.
    fn link_statically(&self, folders: &Folders) -> Result<PathBuf> {
        let folder = self.binary("sinkwatch")?.with_file_name("static");
        folders::create(&folder)?;
        let mut rustc = Command::new("rustc");
        rustc.current_dir(&folders.root).env("REAL_LINKER", cross::compiler(self.arch)?);
        rustc.args(["agent/src/bin/sinkwatch.rs", "--crate-name=main", "--edition=2024", "-O", "-Cstrip=debuginfo"]);
        rustc.args(["--target", &self.arch.rust_target(), "-Ctarget-feature=+crt-static"]);
        rustc.arg(format!("-Clinker={}", folders.root.join("xtask/static-pie.sh").display()));
        // `std` is among them if it was compiled from its sources.
        for (name, file) in self.libraries.iter().filter(|(name, _)| ["sinkwatch", "std"].contains(&name.as_str())) {
            rustc.arg(format!("--extern={name}={}", file.display()));
        }
        let places: BTreeSet<_> = self.libraries.iter().filter_map(|(_, file)| file.parent()).collect();
        rustc.args(places.iter().map(|place| format!("-Ldependency={}", place.display())));
        let binary = folder.join("sinkwatch");
        rustc.arg("-o").arg(&binary).run().map(|()| binary)
    }

    pub fn binary(&self, name: &str) -> Result<&Path> {
        let binary = self.programs.iter().find(|program| !program.is_test && program.name == name);
        Ok(&binary.with_context(|| format!("cargo built no binary named {name}"))?.path)
    }

    /// A target of any kind.
    pub fn program(&self, name: &str) -> Result<&Path> {
        let program = self.programs.iter().find(|program| program.name == name);
        Ok(&program.with_context(|| format!("cargo built no program named {name}"))?.path)
    }

    pub fn tests(&self) -> impl Iterator<Item = &Program> {
        self.programs.iter().filter(|program| program.is_test)
    }
}

fn library_announced_by(message: &Value) -> Option<(String, PathBuf)> {
    let file = message["filenames"][0].as_str().filter(|_| message["executable"].is_null())?;
    Some((message["target"]["name"].as_str()?.to_owned(), file.into()))
}

impl Program {
    fn announced_by(message: &Value) -> Option<Self> {
        Some(Self {
            name: message["target"]["name"].as_str()?.to_owned(),
            path: message["executable"].as_str()?.into(),
            package: Path::new(message["manifest_path"].as_str()?).parent()?.to_owned(),
            is_test: message["profile"]["test"].as_bool()?,
        })
    }
}
