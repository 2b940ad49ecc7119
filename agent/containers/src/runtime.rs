//! Stands in for runc or crun. It adds the hook to a selected container, and then becomes the real runtime.
//!
//! On the `compat` tier it first installs the very filter that `run` does, which the container and each `exec` into it inherit.
//! A listener in the container's own seccomp profile could not do as much: a profile cannot refuse calls that its
//! library has no name for, nor ask about some `ioctl`s and allow the rest.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;
use serde_json::{Value, json};
use sinkwatch_api::client::Client;
use sinkwatch_api::protocol::Launch;
use sinkwatch_api::protocol::containers::ContainerRequest;
use sinkwatch_host::home::Home;
use sinkwatch_host::tier::Coverage;

use crate::additions::{Additions, Selection};
use crate::bundle::{Bundle, CONFIG};
use crate::daemon::{ask, selectors, with_daemon};
use crate::engines::{Phase, select};
use crate::error::{Error, Result, cannot, garbled, output, read_json};
use crate::hook::selection_in;

/// The flags of runc and crun that take no value. Before the command, and of `create`, `run` and `exec`.
const SWITCHES: &str = "debug systemd-cgroup help h version v V detach d keep no-subreaper no-pivot no-new-keyring tty t \
                        no-new-privs ignore-paused";

/// Installs a seccomp filter, and gives its listener.
pub type Install = fn(&[u64]) -> io::Result<OwnedFd>;

/// Flags, and the first word that is none.
struct Part<'a> {
    flags: Vec<(&'a str, Option<&'a OsStr>)>,
    word: Option<&'a str>,
    /// How many words come before that.
    len: usize,
}

impl<'a> Part<'a> {
    fn of(words: &'a [OsString]) -> Self {
        let (mut flags, mut len) = (Vec::new(), 0);
        while let Some(flag) = words.get(len).and_then(|it| it.to_str()).filter(|it| it.starts_with('-')) {
            let name = flag.trim_start_matches('-');
            let takes_next =
                !name.is_empty() && !name.contains('=') && !SWITCHES.split_whitespace().any(|it| it == name);
            let next = words.get(len + 1).map(OsString::as_os_str).filter(|_| takes_next);
            flags.push(name.split_once('=').map_or((name, next), |(name, value)| (name, Some(value.as_ref()))));
            len += 1 + usize::from(next.is_some());
        }
        Self { flags, word: words.get(len).and_then(|it| it.to_str()), len }
    }

    fn value(&self, names: &[&str]) -> Option<&'a Path> {
        self.flags.iter().rev().find(|(name, _)| names.contains(name))?.1.map(Path::new)
    }
}

/// Does what must come before `runtime` is run with `arguments`.
pub fn prepare(
    home: &Home,
    binary: PathBuf,
    (runtime, arguments): (&OsStr, &[OsString]),
    install: Install,
) -> Result<()> {
    let global = Part::of(arguments);
    let own = Part::of(arguments.get(global.len + 1..).unwrap_or_default());
    let prepared = match global.word.zip(own.word) {
        Some(("create" | "run", id)) => {
            let folder = own.value(&["bundle", "b"]).unwrap_or(".".as_ref());
            create(&Additions { home: home.clone(), binary }, id, folder, install)
        }
        Some(("exec", id)) => exec(home, Command::new(runtime).args(&arguments[..global.len]), id, install),
        _ => Ok(()),
    };
    // containerd shows only what is in the runtime's log.
    if let (Err(error), Some(log)) = (&prepared, global.value(&["log"])) {
        let line = json!({"level": "error", "msg": format!("sinkwatch: {error}")});
        let _ = File::options().append(true).create(true).open(log).and_then(|mut log| writeln!(log, "{line}"));
    }
    prepared
}

fn create(additions: &Additions, id: &str, folder: &Path, install: Install) -> Result<()> {
    let bundle = Bundle::read(id, &std::path::absolute(folder).map_err(cannot("find", folder))?)?;
    // In a pod, NRI has added the hook. Any other is from an earlier start of this bundle, under other settings.
    let mut selection = match selection_in(&bundle).filter(|it| it.container.id == id && it.container.pod.is_some()) {
        Some(selection) => Some(selection),
        None => select(&selectors(&additions.home)?, &bundle, Phase::Starting)?
            .map(|(selector, container)| Selection { agent: selector.agent.clone(), container, filter: None }),
    };
    if selection.is_none() && selection_in(&bundle).is_none() {
        return Ok(());
    }
    // A process can have only one listener.
    let has_listener = bundle.spec.linux.seccomp.as_ref().is_some_and(|it| !it.listener_path.is_empty());
    if let Some(selection) = &mut selection {
        selection.filter = if has_listener { None } else { take_filter(&additions.home, id, install)? };
    }
    rewrite(additions, &bundle, selection.as_ref())
}

/// Changes only what is ours, so that it keeps what a later specification adds.
fn rewrite(additions: &Additions, bundle: &Bundle, selection: Option<&Selection>) -> Result<()> {
    let path = bundle.folder.join(CONFIG);
    let mut spec: Value = read_json(&path)?;
    let append = |list: &mut Value, more: Vec<Value>| {
        *list = [list.as_array().cloned().unwrap_or_default(), more].concat().into()
    };
    let is_ours = |hook: &Value| Vec::deserialize(&hook["args"]).is_ok_and(|args| Selection::in_hook(&args).is_some());
    let hooks = &mut spec["hooks"]["createRuntime"];
    hooks.as_array_mut().into_iter().for_each(|hooks| hooks.retain(|hook| !is_ours(hook)));
    append(hooks, Vec::from_iter(selection.map(|it| json!(additions.hook(it)))));
    if selection.is_some() {
        let mounts = additions.mounts(bundle.spec.mounts.iter().map(|it| it.destination.as_path()));
        let variable =
            additions.variable().filter(|_| !mounts.is_empty()).map(|(name, value)| format!("{name}={value}").into());
        append(&mut spec["process"]["env"], Vec::from_iter(variable));
        append(&mut spec["mounts"], mounts.iter().map(|it| json!(it)).collect());
    }
    let replace = || {
        let (new, permissions) = (tempfile::NamedTempFile::new_in(&bundle.folder)?, fs::metadata(&path)?.permissions());
        fs::write(&new, format!("{spec:#}")).and(fs::set_permissions(&new, permissions))?;
        new.persist(&path).map(drop).map_err(io::Error::from)
    };
    replace().map_err(cannot("write", &path))
}

fn exec(home: &Home, runtime: &mut Command, id: &str, install: Install) -> Result<()> {
    #[derive(Deserialize)]
    struct State {
        bundle: PathBuf,
    }
    // If there is no such container, the runtime will say so in its own words.
    let Ok(state) = output(runtime.args(["state", id])) else { return Ok(()) };
    let State { bundle } = serde_json::from_slice(&state).map_err(garbled("the container's state"))?;
    if selection_in(&Bundle::read(id, &bundle)?).is_some_and(|it| it.filter.is_some()) {
        take_filter(home, id, install)?;
    }
    Ok(())
}

/// None if the tier needs none, or this process cannot have it: it is without privileges, or has a listener already.
/// `status` then shows the gap.
fn take_filter(home: &Home, id: &str, install: Install) -> Result<Option<Coverage>> {
    let take = |client: &mut Client| {
        let Launch { coverage: Some(coverage), filter, .. } = ask(client, ContainerRequest::Filter {})? else {
            return Ok(None);
        };
        let listener = match install(&filter) {
            Err(error) if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ResourceBusy) => {
                return Ok(None);
            }
            installed => installed.map_err(Error::Filter)?,
        };
        // With the filter and no supervisor, there can be no second try.
        let request = ContainerRequest::Supervise { container: id.into(), listener: listener.as_raw_fd() };
        ask::<Value>(client, request).map(|_| Some(coverage)).map_err(|error| Error::Filter(io::Error::other(error)))
    };
    Ok(with_daemon(home, take)?.flatten())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_and_the_container_are_found_among_any_flags() {
        for (line, expected) in [
            (
                "--root /r --log=/l --systemd-cgroup create --bundle /b --no-pivot --pid-file /p one",
                ("create", "one", "/b"),
            ),
            ("-debug -root create run -d -b=/b one", ("run", "one", "/b")),
            ("exec -t --cwd /b -e A=1 -- one sh -c run", ("exec", "one", "")),
        ] {
            let words: Vec<_> = line.split(' ').map(OsString::from).collect();
            let global = Part::of(&words);
            let own = Part::of(&words[global.len + 1..]);
            let bundle = own.value(&["bundle", "b"]).map_or("", |it| it.to_str().unwrap());
            assert_eq!((global.word.unwrap(), own.word.unwrap(), bundle), expected);
        }
    }
}
