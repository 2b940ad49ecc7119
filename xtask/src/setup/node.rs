//! Finds or installs Node.js, and installs the npm packages that a lock file names.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, iter};

use anyhow::{Context, Result};

use super::conda;
use crate::folders::{self, Folders};
use crate::job::Job;
use crate::probes::stamp::hash;
use crate::process::{Run, which};

/// The oldest release that the TypeScript SDK and the frameworks support. Its tests run TypeScript as it is.
const MAJOR: u32 = 22;
const MINOR: u32 = 18;

/// Lets `job` find a `node` that is new enough.
pub fn equip(folders: &Folders, job: Job) -> Result<Job> {
    Ok(job.preferring(&programs(folders)?))
}

/// A command whose PATH starts with that `node`, since npm and what it installs are scripts that look it up there.
pub fn command(folders: &Folders, program: impl AsRef<Path>) -> Result<Command> {
    let rest = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(iter::once(programs(folders)?).chain(env::split_paths(&rest)))?;
    let mut command = Command::new(program.as_ref());
    command.env("PATH", path);
    Ok(command)
}

/// The `node_modules` that `npm ci` makes of the package in `folder` of the checkout. No package's scripts are run.
pub fn packages(folders: &Folders, folder: &str) -> Result<PathBuf> {
    let read = |name| folders::read(&folders.root.join(folder).join(name));
    let (manifest, lock) = (read("package.json")?, read("package-lock.json")?);
    let name = format!("npm-{:.8}", hash(&[manifest.as_slice(), &lock].concat()));
    let installed = folders.cached(&name, "complete", |installed| {
        let mut npm = command(folders, "npm")?;
        eprintln!("xtask: installing {folder}/package-lock.json in {}", installed.display());
        folders::create(installed)?;
        folders::write(&installed.join("package.json"), &manifest)?;
        folders::write(&installed.join("package-lock.json"), &lock)?;
        npm.args(["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]);
        npm.current_dir(installed).run()?;
        folders::write(&installed.join("complete"), "")
    })?;
    Ok(installed.join("node_modules"))
}

/// Links the TypeScript SDK's development packages at the top of the checkout, where its examples and tests find them too.
pub fn tools(folders: &Folders) -> Result<PathBuf> {
    let packages = packages(folders, "sdk/typescript")?;
    let link = folders.root.join("node_modules");
    if fs::read_link(&link).ok().as_ref() != Some(&packages) {
        // A real folder of that name stays, and the error below names it.
        let _ = fs::remove_file(&link);
        symlink(&packages, &link).with_context(|| format!("cannot make the link {}", link.display()))?;
    }
    Ok(link.join(".bin"))
}

/// The folder with `node`.
fn programs(folders: &Folders) -> Result<PathBuf> {
    if let Some(folder) = which("node").filter(|node| is_recent(node)).as_deref().and_then(Path::parent) {
        return Ok(folder.to_owned());
    }
    let folder = folders.cached(&format!("nodejs-{MAJOR}"), "complete", |folder| {
        conda::install(&format!("nodejs>={MAJOR}.{MINOR},<{}", MAJOR + 1), folder)
            .with_context(|| format!("put Node.js {MAJOR}.{MINOR} or later in PATH"))?;
        folders::write(&folder.join("complete"), "")
    })?;
    Ok(folder.join("bin"))
}

fn is_recent(node: &Path) -> bool {
    let version = Command::new(node).arg("--version").read().unwrap_or_default();
    let numbers = version.trim_start_matches('v').split('.').map_while(|number| number.parse::<u32>().ok());
    numbers.ge([MAJOR, MINOR])
}
