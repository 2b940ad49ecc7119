//! Runs other programs, with errors that name the command.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Context, Result, ensure};

pub trait Run {
    /// Runs to the end.
    fn finish(&mut self) -> Result<ExitStatus>;
    /// Runs to the end, and fails unless the command succeeds.
    fn run(&mut self) -> Result<()>;
    /// Like `run`, and returns the standard output without its last line break.
    fn read(&mut self) -> Result<String>;
    /// The command as a person would type it.
    fn line(&self) -> String;
}

impl Run for Command {
    fn finish(&mut self) -> Result<ExitStatus> {
        self.status().with_context(|| format!("cannot start `{}`", self.line()))
    }

    fn run(&mut self) -> Result<()> {
        let status = self.finish()?;
        ensure!(status.success(), "`{}` failed ({status})", self.line());
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let output =
            self.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start `{}`", self.line()))?;
        ensure!(output.status.success(), "`{}` failed ({})", self.line(), output.status);
        Ok(String::from_utf8_lossy(&output.stdout).trim_end().to_owned())
    }

    fn line(&self) -> String {
        let words = [self.get_program()].into_iter().chain(self.get_args());
        words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
    }
}

/// The cargo that started xtask, to be run in `folder`.
pub fn cargo(folder: impl AsRef<Path>) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(folder);
    // `cargo run` describes xtask's own package in these. Some build scripts watch them, and would run again at
    // every change between `cargo build` and `cargo xtask`.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
            cargo.env_remove(name);
        }
    }
    cargo
}

/// Looks `program` up in PATH.
pub fn which(program: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(program)).find(|path| path.is_file())
}
