//! What a selected container is given: the hook that enrolls it, and the daemon's socket.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sinkwatch_api::record::Container;
use sinkwatch_host::home::{self, Home};
use sinkwatch_host::tier::Coverage;

const HOOK: [&str; 3] = ["sinkwatch", "container", "hook"];

/// The hook's last argument, in JSON: what was found out when the hook was added.
#[derive(Clone, Serialize, Deserialize)]
pub struct Selection {
    pub agent: String,
    pub container: Container,
    /// What the filter covers that the runtime has.
    pub filter: Option<Coverage>,
}

impl Selection {
    /// If these are the arguments of our hook.
    pub fn in_hook(args: &[String]) -> Option<Self> {
        let (last, command) = args.split_last()?;
        serde_json::from_str(last).ok().filter(|_| command == HOOK)
    }
}

/// As the OCI specification spells it.
#[derive(Serialize)]
pub struct Hook {
    pub path: String,
    pub args: Vec<String>,
    pub env: Vec<String>,
}

/// Likewise.
#[derive(Serialize)]
pub struct Mount {
    pub destination: String,
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub source: String,
    pub options: Vec<String>,
}

#[derive(Clone)]
pub struct Additions {
    pub home: Home,
    /// This program.
    pub binary: PathBuf,
}

impl Additions {
    /// For the container, and for the hook.
    pub fn variable(&self) -> Option<(&'static str, String)> {
        self.home.private().map(|folder| (home::VARIABLE, folder.display().to_string()))
    }

    pub fn hook(&self, selection: &Selection) -> Hook {
        let args = HOOK.map(String::from).into_iter().chain(serde_json::to_string(selection).ok()).collect();
        let env = Vec::from_iter(self.variable().map(|(name, value)| format!("{name}={value}")));
        Hook { path: self.binary.display().to_string(), args, env }
    }

    /// The socket's folder, since a new daemon makes a new socket. The pins and the store are covered if they lie in it.
    /// There are none if the container has a mount there already.
    pub fn mounts<'a>(&self, mut destinations: impl Iterator<Item = &'a Path>) -> Vec<Mount> {
        let folder = self.home.runtime();
        if destinations.any(|it| it.starts_with(folder)) || !folder.exists() {
            return Vec::new();
        }
        let mount = |path: &Path, kind, source: String, more: &[&str]| {
            let options = ["ro", "nosuid", "nodev", "noexec"].iter().chain(more).map(|&it| it.to_owned()).collect();
            Mount { destination: path.display().to_string(), kind, source, options }
        };
        let private =
            [self.home.state(), self.home.pins().0].into_iter().filter(|it| it.starts_with(folder) && it.exists());
        let covers = private.map(|path| mount(&path, "tmpfs", "tmpfs".into(), &[]));
        [mount(folder, "bind", folder.display().to_string(), &["rbind", "rprivate"])]
            .into_iter()
            .chain(covers)
            .collect()
    }
}
