//! Installs packages from conda-forge.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::{Run, which};

/// Each of `packages` is a name and a version, as in `nodejs=22`. They have spaces between them.
pub fn install(packages: &str, folder: &Path) -> Result<()> {
    let micromamba = which("micromamba").with_context(|| format!("there is no micromamba to fetch {packages} with"))?;
    eprintln!("xtask: installing {packages} from conda-forge in {}", folder.display());
    let options = ["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"];
    Command::new(micromamba).args(options).arg(folder).args(packages.split(' ')).run()
}
