//! Finds the Python interpreter, and makes a virtual environment with the SDK's development tools.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::apt;
use crate::folders::{self, Folders};
use crate::job::Job;
use crate::probes::stamp::hash;
use crate::process::{Run, which};

/// The real `python3`. The one in PATH may be a version manager's shell script, which takes seconds in a guest.
pub fn interpreter() -> Result<PathBuf> {
    apt::provide(&[("python3", "python3")])?;
    Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).read().map(PathBuf::from)
}

/// Lets `job` find the real interpreter and the SDK, and keeps it from leaving root's bytecode in the checkout.
pub fn equip(folders: &Folders, job: Job) -> Result<Job> {
    let job = job.with("PYTHONPATH", folders.root.join("sdk/python/src")).with("PYTHONDONTWRITEBYTECODE", "1");
    let real = interpreter()?;
    Ok(match real.parent() {
        Some(folder) if which("python3").as_ref() != Some(&real) => job.preferring(folder),
        _ => job,
    })
}

/// Debian leaves the part of `venv` that installs pip out of its `python3`.
pub fn provide_venv() -> Result<()> {
    let probe = Command::new(interpreter()?).args(["-c", "import ensurepip"]).output();
    if probe.is_ok_and(|output| output.status.success()) { Ok(()) } else { apt::install(&["python3-venv"]) }
}

/// CPython's own tests, for the system's interpreter, which any user can run.
pub fn provide_own_tests() -> Result<()> {
    apt::provide(&[("/usr/bin/python3", "python3")])?;
    let python = |code| Command::new("/usr/bin/python3").args(["-I", "-c", code]).output();
    if python("import test.test_os")?.status.success() {
        return Ok(());
    }
    let version = String::from_utf8(python("import sys; print('%d.%d' % sys.version_info[:2])")?.stdout)?;
    apt::install(&[&format!("libpython{}-testsuite", version.trim())])
}

/// The folder with `python`, `ruff`, `mypy` and `uv`, in the versions of requirements-dev.txt.
pub fn tools(folders: &Folders) -> Result<PathBuf> {
    let python = interpreter()?;
    let requirements = folders.root.join("sdk/python/requirements-dev.txt");
    let inputs = [python.as_os_str().as_encoded_bytes(), &folders::read(&requirements)?].concat();
    let venv = folders.cached(&format!("venv-{:.8}", hash(&inputs)), "complete", |venv| {
        provide_venv()?;
        eprintln!("xtask: installing {} in {}", requirements.display(), venv.display());
        Command::new(&python).args(["-m", "venv"]).arg(venv).run()?;
        Command::new(venv.join("bin/pip")).args(["install", "--quiet", "--requirement"]).arg(&requirements).run()?;
        folders::write(&venv.join("complete"), "")
    })?;
    Ok(venv.join("bin"))
}
