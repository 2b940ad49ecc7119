//! Turns kernel events into the targets that would permit them, and many targets into a few globs.

use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;

use sinkwatch_common::event::Op;
use sinkwatch_common::tables::Sink;

use super::sighting::{Sighting, is_host_name};
use super::{Count, MAX_TARGETS, paths, varying};
use crate::logged::LoggedAct;
use crate::policy::Policy;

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
pub(super) fn globs(sink: Sink, seen: &BTreeMap<Sighting, Count>, avoid: &[&Sighting]) -> BTreeMap<String, Count> {
    let is_connected = |name: &String| {
        let hosts = Sighting::Host(name.clone(), 0)..=Sighting::Host(name.clone(), u16::MAX);
        seen.range(hosts).next().is_some()
    };
    let (mut globs, mut varying) = (BTreeMap::<String, Count>::new(), varying::globs(seen, avoid));
    for (target, &count) in seen.iter().filter(|(it, _)| !matches!(it, Sighting::Lookup(name) if is_connected(name))) {
        *globs.entry(varying.remove(target).unwrap_or_else(|| target.glob(sink))).or_default() += count;
    }
    let avoid: Vec<_> =
        avoid.iter().filter_map(|it| if let Sighting::Path(path) = it { Some(&**path) } else { None }).collect();
    if sink == Sink::Write { paths::fold(&globs, &avoid) } else { globs }
}
