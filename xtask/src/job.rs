//! A command line with its folder and environment, in a form that can be run on the host or in a guest.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use crate::root::Root;

/// What a job inherits besides `SINKWATCH_*`. rustup's proxies need the last three to find their toolchain.
const INHERITED: [&str; 6] = ["PATH", "HOME", "PYTHONPATH", "CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN"];

#[derive(Clone)]
pub struct Job {
    pub folder: PathBuf,
    pub words: Vec<String>,
    /// The whole environment: neither sudo nor a guest would pass xtask's own on.
    pub variables: BTreeMap<String, String>,
}

impl Job {
    pub fn new(folder: impl Into<PathBuf>, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let variables = env::vars_os()
            .map(|(name, value)| (text(name), text(value)))
            .filter(|(name, _)| INHERITED.contains(&name.as_str()) || name.starts_with("SINKWATCH_"))
            .collect();
        Self { folder: folder.into(), words: words.into_iter().map(text).collect(), variables }
    }

    pub fn with(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.variables.insert(name.to_owned(), text(value));
        self
    }

    /// Puts `folder` first in PATH.
    pub fn preferring(self, folder: &Path) -> Self {
        let rest = self.variables.get("PATH").map_or("/usr/bin:/bin", String::as_str);
        let path = format!("{}:{rest}", folder.display());
        self.with("PATH", path)
    }

    /// The job as root on the host. It sees no `SUDO_*` variables, so it behaves the same however root was reached.
    pub fn as_root(&self, root: Root, timeout: Duration) -> Command {
        let mut command = root.command("timeout");
        command.args(["--foreground", "--verbose", "--kill-after=5", &timeout.as_secs().to_string()]);
        command.args(self.spelled_out());
        command
    }

    /// A single command line that enters the folder, sets the environment and runs the job.
    pub fn spelled_out(&self) -> Vec<String> {
        let mut line = Vec::from(["/usr/bin/env", "-i", "-C"].map(String::from));
        line.push(text(&self.folder));
        line.extend(self.variables.iter().map(|(name, value)| format!("{name}={value}")));
        line.extend(self.words.iter().cloned());
        line
    }
}

fn text(word: impl AsRef<OsStr>) -> String {
    word.as_ref().to_string_lossy().into_owned()
}
