//! Compiles with the release profile, and tells where cargo put each program.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::folders::Folders;
use crate::process::{Run, cargo};
use crate::setup::apt;

/// For cargo in the project's root.
pub const FOR_TESTS: [&str; 1] = ["--config=xtask/for-tests.toml"];

pub struct Build {
    programs: Vec<Program>,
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

    fn compile(folders: &Folders, selection: &[&str]) -> Result<Self> {
        apt::provide(&[("cc", "build-essential")])?;
        let messages = cargo(&folders.root)
            .args(["build", "--release", "--locked", "--message-format=json-render-diagnostics"])
            .args(selection)
            .read()?;
        let mut programs: Vec<_> = messages.lines().filter_map(Program::announced_by).collect();
        programs.sort_by(|a, b| (&a.package, &a.name).cmp(&(&b.package, &b.name)));
        Ok(Self { programs })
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

impl Program {
    fn announced_by(message: &str) -> Option<Self> {
        let message: Value = serde_json::from_str(message).ok()?;
        Some(Self {
            name: message["target"]["name"].as_str()?.to_owned(),
            path: message["executable"].as_str()?.into(),
            package: Path::new(message["manifest_path"].as_str()?).parent()?.to_owned(),
            is_test: message["profile"]["test"].as_bool()?,
        })
    }
}
