//! Looks at the project and the environment that an agent is about to start in, before it can have changed them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use sinkwatch_api::protocol::destinations::{SettingsFile, Survey};
use sinkwatch_engine::destinations::{Basis, Place, Setting};
use sinkwatch_engine::secrets::{found_in_credentials, found_in_file, found_in_variables};
use sinkwatch_host::files;

use crate::{hosts_file, hosts_in};

const MAX_FILE_BYTES: u64 = 256 << 10;
/// How far below its start the project's parts are looked for, and how many folders and names are looked at.
const DEPTH: usize = 3;
const MAX_FOLDERS: usize = 128;
const MAX_NAMES: usize = 512;
const MAX_HOSTS: usize = 256;
const NOT_THE_USERS: [&str; 5] = ["node_modules", "target", "vendor", "venv", "third_party"];
const REGISTRIES: [&str; 7] =
    [".npmrc", ".yarnrc", ".yarnrc.yml", ".cargo/config.toml", ".cargo/config", "pip.conf", "uv.toml"];
const USERS_REGISTRIES: [&str; 4] = [".config/pip/pip.conf", ".pip/pip.conf", ".config/uv/uv.toml", ".condarc"];
const CREDENTIALS: [&str; 8] = [
    ".npmrc",
    ".netrc",
    ".pypirc",
    ".git-credentials",
    ".config/git/credentials",
    ".config/gh/hosts.yml",
    ".cargo/credentials.toml",
    ".aws/credentials",
];
/// The variables that move a coding agent's settings, each with the way from its value to that folder.
const MOVED: [(&str, &str, &str); 3] =
    [("CLAUDE_CONFIG_DIR", "", ".claude"), ("CODEX_HOME", "", ".codex"), ("GEMINI_CLI_HOME", ".gemini", ".gemini")];

fn is_dotenv(name: &str) -> bool {
    let is_example = [".example", ".sample", ".template", ".dist"].iter().any(|end| name.ends_with(end));
    matches!(name, ".env" | ".envrc") || (name.starts_with(".env.") && !is_example)
}

/// Whether a survey could read a file of this name.
pub fn is_settings_file(path: &Path) -> bool {
    let Some(name) = path.file_name().map(|name| name.to_string_lossy()) else { return false };
    // This is asked of every file that an agent writes, and paths are slow to compare.
    let ends_so = |end: &&str| end.ends_with(&*name) && path.ends_with(end);
    (REGISTRIES.iter().chain(&USERS_REGISTRIES).chain(&[".git/config"]).any(ends_so) || is_dotenv(&name))
        && !path.components().any(|part| part.as_os_str() == "node_modules")
}

/// The top of the repository that `folder` is in, or else `folder`.
pub fn project_of(folder: &Path) -> &Path {
    folder.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(folder)
}

fn read(path: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    path.is_file().then(|| File::open(path).ok())??.take(MAX_FILE_BYTES).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned())
}

fn entries(folder: &Path) -> Vec<fs::DirEntry> {
    let mut entries: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().take(MAX_NAMES).collect();
    entries.sort_by_key(fs::DirEntry::file_name);
    entries
}

/// The folders from the project's top down to `start`, and a few below. A repository inside the project's is someone
/// else's.
fn parts(project: &Path, start: &Path) -> Vec<PathBuf> {
    let mut parts: Vec<_> = start.ancestors().take_while(|it| it.starts_with(project)).map(Path::to_owned).collect();
    let (is_repository, mut level) = (project.join(".git").exists(), vec![start.to_owned()]);
    for _ in 0..DEPTH {
        let is_part = |entry: &fs::DirEntry| {
            let name = entry.file_name().to_string_lossy().into_owned();
            entry.file_type().is_ok_and(|kind| kind.is_dir())
                && !(name.starts_with('.') || NOT_THE_USERS.contains(&&*name))
                && !(is_repository && entry.path().join(".git").exists())
        };
        let below = level.iter().flat_map(|folder| entries(folder)).filter(is_part).map(|entry| entry.path());
        level = below.take(MAX_FOLDERS.saturating_sub(parts.len())).collect();
        parts.extend(level.iter().cloned());
    }
    parts
}

/// A worktree's `.git` is a file that names its folder, two levels below the repository's own.
fn git_config(folder: &Path) -> Option<PathBuf> {
    let Some(pointer) = read(&folder.join(".git")) else { return Some(folder.join(".git/config")) };
    let own = folder.join(pointer.strip_prefix("gitdir:")?.trim());
    own.join("../../config").canonicalize().ok().filter(|path| path.ends_with(".git/config"))
}

fn symlinks(folder: &Path, depth: usize, links: &mut BTreeMap<PathBuf, PathBuf>, wanted: &dyn Fn(&str) -> bool) {
    for entry in entries(folder).into_iter().filter(|entry| wanted(&entry.file_name().to_string_lossy())) {
        match entry.file_type() {
            Ok(kind) if kind.is_symlink() && links.len() < MAX_NAMES => {
                links.extend(entry.path().canonicalize().ok().map(|target| (entry.path(), target)));
            }
            Ok(kind) if kind.is_dir() && depth > 0 => symlinks(&entry.path(), depth - 1, links, &|_| true),
            _ => {}
        }
    }
}

pub fn take(home: Option<PathBuf>) -> Survey {
    let variables: Vec<_> =
        std::env::vars_os().filter_map(|(name, it)| Some((name.into_string().ok()?, it.into_string().ok()?))).collect();
    let variables: Vec<_> = variables.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
    let mut survey = Survey {
        hosts: hosts_file().into_iter().filter(|(_, address)| !address.is_loopback()).take(MAX_HOSTS).collect(),
        ..of_variables(home.and_then(|home| home.canonicalize().ok()), &variables)
    };
    if let Ok(start) = std::env::current_dir() {
        let project = project_of(&start);
        parts(project, &start).iter().for_each(|folder| add_folder(&mut survey, folder));
        survey.folders = vec![project.to_owned(), start.clone()];
        survey.folders.dedup();
    }
    survey.home.clone().iter().for_each(|home| add_home(&mut survey, home));
    add_file(&mut survey, "/etc/pip.conf".into(), Setting::of_registries);
    let ssh = survey.home.as_ref().and_then(|home| read(&home.join(".ssh/config"))).unwrap_or_default();
    for SettingsFile { settings, .. } in &mut survey.files {
        let remotes = settings.iter().filter(|it| it.basis == Basis::Remote);
        settings.extend(remotes.filter_map(|it| it.through_ssh(&ssh)).collect::<Vec<_>>());
    }
    // JSON has no other names.
    survey.links.retain(|link, target| link.to_str().and(target.to_str()).is_some());
    survey.files.retain(|file| file.path.to_str().is_some());
    survey.folders.retain(|folder| folder.to_str().is_some());
    survey.home.take_if(|home| home.to_str().is_none());
    survey
}

/// For a process that is running already. It may have changed its files, so only its environment counts.
pub fn of_process(pid: u32) -> Survey {
    let text = files::read(format!("/proc/{pid}/environ")).unwrap_or_default();
    let variables: Vec<_> = text.split('\0').filter_map(|variable| variable.split_once('=')).collect();
    let folder = files::read_link(format!("/proc/{pid}/cwd")).ok().filter(|folder| folder.to_str().is_some());
    let home = variables.iter().find(|(name, _)| *name == "HOME").map(|(_, folder)| folder.into());
    Survey { folders: Vec::from_iter(folder), ..of_variables(home, &variables) }
}

/// By a container's own paths. Its files are not read: root would have to, on the word of an image.
pub fn of_container(environment: &[String], folder: PathBuf, hosts: &str) -> Survey {
    let variables: Vec<_> = environment.iter().filter_map(|variable| variable.split_once('=')).collect();
    let home = variables.iter().find(|(name, _)| *name == "HOME").map(|(_, folder)| folder.into());
    let hosts = hosts_in(hosts).into_iter().filter(|(_, address)| !address.is_loopback()).take(MAX_HOSTS).collect();
    Survey { folders: vec![folder], hosts, ..of_variables(home, &variables) }
}

fn of_variables(home: Option<PathBuf>, variables: &[(&str, &str)]) -> Survey {
    let mut environment = Setting::of_variables(variables.iter().copied());
    // Servers look up the name of the machine that they run on.
    let machine = Place::new(&rustix::system::uname().nodename().to_string_lossy(), None);
    environment.extend(machine.map(|place| Setting { place, basis: Basis::Registry, repository: None }));
    Survey { home, environment, secrets: found_in_variables(variables), ..Survey::default() }
}

fn add_file(survey: &mut Survey, path: PathBuf, settings: fn(&str) -> Vec<Setting>) {
    let Some(text) = read(&path).filter(|_| survey.files.iter().all(|known| known.path != path)) else { return };
    let holds_variables = path.file_name().is_some_and(|name| is_dotenv(&name.to_string_lossy()));
    let secrets = if holds_variables { found_in_file(&text) } else { Vec::new() };
    survey.secrets.extend(found_in_credentials(&text).into_iter().filter(|_| !holds_variables));
    survey.files.push(SettingsFile { path, settings: settings(&text), secrets });
}

fn add_folder(survey: &mut Survey, folder: &Path) {
    symlinks(folder, 0, &mut survey.links, &is_dotenv);
    let names = entries(folder).into_iter().map(|entry| entry.file_name().to_string_lossy().into_owned());
    names.filter(|name| is_dotenv(name)).for_each(|name| add_file(survey, folder.join(name), Setting::of_dotenv));
    git_config(folder).into_iter().for_each(|path| add_file(survey, path, Setting::of_git_config));
    REGISTRIES.iter().for_each(|name| add_file(survey, folder.join(name), Setting::of_registries));
}

fn add_home(survey: &mut Survey, home: &Path) {
    let holds_settings = |name: &str| [".ssh", ".config", ".claude", ".codex", ".gemini", ".aws"].contains(&name);
    symlinks(home, 0, &mut survey.links, &|name| name.starts_with('.'));
    symlinks(home, 2, &mut survey.links, &holds_settings);
    for (variable, below, usual) in MOVED {
        let moved = std::env::var_os(variable).and_then(|it| Path::new(&it).join(below).canonicalize().ok());
        survey.links.extend(moved.filter(|moved| *moved != home.join(usual)).map(|moved| (home.join(usual), moved)));
    }
    REGISTRIES
        .iter()
        .chain(&USERS_REGISTRIES)
        .for_each(|name| add_file(survey, home.join(name), Setting::of_registries));
    survey
        .secrets
        .extend(CREDENTIALS.iter().filter_map(|name| read(&home.join(name))).flat_map(|it| found_in_credentials(&it)));
}
