//! Installs a package from conda-forge.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::{Run, which};

/// `package` is a name and a version, as in `nodejs=22`.
pub fn install(package: &str, folder: &Path) -> Result<()> {
    let micromamba = which("micromamba").with_context(|| format!("there is no micromamba to fetch {package} with"))?;
    eprintln!("xtask: installing {package} from conda-forge in {}", folder.display());
    let options = ["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"];
    Command::new(micromamba).args(options).arg(folder).arg(package).run()
}
