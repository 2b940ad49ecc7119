//! Turns kernel events into the targets that would permit them, and many targets into a few globs.

use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;

use sinkwatch_common::event::Op;
use sinkwatch_common::tables::Sink;

use super::{Count, MAX_TARGETS, paths};
use crate::logged::LoggedAct;
use crate::policy::{Policy, Target};
use crate::suggestion::literal;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sighting {
    Call,
    /// A file or a program.
    Path(String),
    /// Whatever is below a folder that was moved, or a link that may stand for one.
    Below(String),
    /// A Unix socket's path, or `@` and its name.
    Socket(String),
    Address(SocketAddr),
    Host(String, u16),
    Lookup(String),
}

fn is_host_name(name: &str) -> bool {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
    is_plain && Target::parse(name, Sink::Connect).is_ok_and(|target| target.is_host_name())
}

impl Sighting {
    /// As the log has it.
    pub fn text(&self) -> String {
        match self {
            Self::Call => String::new(),
            Self::Path(text) | Self::Lookup(text) => text.clone(),
            Self::Below(folder) => format!("{folder}/"),
            Self::Socket(name) => format!("unix:{name}"),
            Self::Address(address) => address.to_string(),
            Self::Host(name, port) => format!("{name}:{port}"),
        }
    }

    pub fn can_be_named(&self, sink: Sink) -> bool {
        match self {
            Self::Lookup(name) => is_host_name(name),
            Self::Path(path) if !path.starts_with('/') || path.starts_with("/memfd:") => false,
            Self::Below(folder) if paths::is_wide(folder) => false,
            // The log spells other bytes than UTF-8 like that, and a policy cannot.
            _ => !self.text().contains("\\x") && Target::parse(&self.glob(sink), sink).is_ok(),
        }
    }

    fn glob(&self, sink: Sink) -> String {
        match self {
            Self::Path(path) if sink == Sink::Exec && !paths::is_scratch(path) => literal(path),
            Self::Path(path) => paths::pattern(path),
            Self::Below(folder) => paths::pattern(folder) + "/**",
            Self::Socket(name) if name.starts_with('@') => format!("unix:{}", literal(name)),
            Self::Socket(path) => format!("unix:{}", paths::pattern(path)),
            // An exception with any port lets the name be looked up.
            Self::Lookup(name) => format!("{name}:53"),
            Self::Call | Self::Address(_) | Self::Host(..) => self.text(),
        }
    }
}

/// `folders` are the paths that are known to be folders.
pub(super) fn of(act: &LoggedAct, base: &Policy, folders: &mut BTreeSet<String>) -> Vec<Sighting> {
    let (target, name) = (act.target.to_owned(), |name: &str| name.trim_end_matches('.').to_ascii_lowercase());
    match act.op.sink() {
        Sink::Exec => vec![Sighting::Path(target)],
        Sink::Write if paths::is_incidental(&target) => Vec::new(),
        Sink::Write => {
            let moves_folder = act.op == Op::Symlink || act.from.is_some_and(|from| folders.contains(from));
            if (act.op == Op::Mkdir || moves_folder) && folders.len() < MAX_TARGETS {
                folders.insert(target.clone());
            }
            let names = act.from.map(str::to_owned).into_iter().chain([target]);
            let both = |path: String| [moves_folder.then(|| Sighting::Below(path.clone())), Some(Sighting::Path(path))];
            names.flat_map(both).flatten().collect()
        }
        Sink::Connect if act.reply => Vec::new(),
        Sink::Connect if act.op == Op::Lookup => vec![Sighting::Lookup(name(&target))],
        Sink::Connect => match (target.parse::<SocketAddr>(), act.hostname.map(name).filter(|it| is_host_name(it))) {
            // Naming a host opens the resolver for that name. Naming the resolver would open it for all.
            (Ok(address), _) if act.datagram && base.takes_for_resolver(address) => Vec::new(),
            (Ok(address), Some(host)) => vec![Sighting::Host(host, address.port())],
            (Ok(address), None) => vec![Sighting::Address(address)],
            (Err(_), _) => vec![Sighting::Socket(target.strip_prefix("unix:").unwrap_or(&target).to_owned())],
        },
        _ => Vec::new(),
    }
}

/// Globs for `seen`, which where they can keep clear of the paths to `avoid`. Programs are never taken by the folder.
pub(super) fn globs(sink: Sink, seen: &BTreeMap<Sighting, Count>, avoid: &[&str]) -> BTreeMap<String, Count> {
    let is_connected = |name: &String| {
        let hosts = Sighting::Host(name.clone(), 0)..=Sighting::Host(name.clone(), u16::MAX);
        seen.range(hosts).next().is_some()
    };
    let mut globs = BTreeMap::<String, Count>::new();
    for (target, &count) in seen.iter().filter(|(it, _)| !matches!(it, Sighting::Lookup(name) if is_connected(name))) {
        *globs.entry(target.glob(sink)).or_default() += count;
    }
    if sink == Sink::Write { paths::fold(&globs, avoid) } else { globs }
}
