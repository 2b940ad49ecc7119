//! Makes the virtual environments that hold other people's packages, from pinned requirement files.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::python;
use crate::folders::{self, Folders};
use crate::probes::stamp::hash;
use crate::process::Run;

const REQUIREMENTS: &str = "tests/python/integrations/environments";

/// uv reads none of pip's settings. These are the ones that say where packages come from, with uv's names for them.
const PIP_SETTINGS: [(&str, &str); 4] = [
    ("index-url", "UV_INDEX_URL"),
    ("extra-index-url", "UV_EXTRA_INDEX_URL"),
    ("trusted-host", "UV_INSECURE_HOST"),
    ("cert", "SSL_CERT_FILE"),
];

/// The `bin` folder of an environment that has exactly the packages of `name`.txt.
pub fn provide(folders: &Folders, name: &str) -> Result<PathBuf> {
    let python = python::interpreter()?;
    let requirements = folders.root.join(format!("{REQUIREMENTS}/{name}.txt"));
    let inputs = [python.as_os_str().as_encoded_bytes(), &folders::read(&requirements)?].concat();
    let venv = folders.cached(&format!("venv-{name}-{:.8}", hash(&inputs)), "complete", |venv| {
        let tools = python::tools(folders)?;
        eprintln!("xtask: installing {} in {}", requirements.display(), venv.display());
        uv(&tools)?.args(["venv", "--python"]).arg(&python).arg(venv).run()?;
        uv(&tools)?.args(["pip", "sync", "--python"]).arg(venv).arg(&requirements).run()?;
        folders::write(&venv.join("complete"), "")
    })?;
    Ok(venv.join("bin"))
}

/// uv, set to fetch from where pip would, unless the user has set it otherwise.
fn uv(tools: &Path) -> Result<Command> {
    let mut uv = Command::new(tools.join("uv"));
    uv.args(["--quiet", "--system-certs"]);
    let settings = Command::new(tools.join("pip")).args(["config", "list"]).read()?;
    for (setting, variable) in PIP_SETTINGS {
        if let Some(value) = pip_setting(&settings, setting).filter(|_| env::var_os(variable).is_none()) {
            uv.env(variable, value);
        }
    }
    Ok(uv)
}

/// Finds a setting of `pip install` in the output of `pip config list`.
fn pip_setting(settings: &str, name: &str) -> Option<String> {
    let within = |section| {
        let start = format!("{section}.{name}='");
        settings.lines().find_map(|line| line.strip_prefix(&start)?.strip_suffix('\''))
    };
    let value = [":env:", "install", "global"].into_iter().find_map(within)?;
    Some(value.replace("\\n", " ").trim().to_owned())
}

#[cfg(test)]
mod tests {
    use super::pip_setting;

    #[test]
    fn pips_settings_are_read_in_its_order_of_precedence() {
        let settings = "global.index-url='https://a/'\n:env:.index-url='https://b/'\nglobal.extra-index-url='\\nhttps://c/\\nhttps://d/'";
        assert_eq!(pip_setting(settings, "index-url").as_deref(), Some("https://b/"));
        assert_eq!(pip_setting(settings, "extra-index-url").as_deref(), Some("https://c/ https://d/"));
        assert_eq!(pip_setting(settings, "cert"), None);
    }
}
