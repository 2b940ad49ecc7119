//! Tells a person's command from one that an agent had a service of the same user run, such as tmux or a job queue.
//!
//! Neither is enrolled, and both have the user's id. What differs is how they were started.

use std::collections::HashSet;
use std::net::SocketAddr;
use std::path::Path;

use sinkwatch_api::record::{Kind, Record};
use sinkwatch_engine::Verdict;
use sinkwatch_host::files;
use sinkwatch_host::process::{Stat, status_numbers};

/// Bounds the walk, as process ids can be reused while it goes on.
const MAX_ANCESTORS: usize = 1024;
const MAX_CONTACTS: usize = 1 << 14;
const SHELLS: [&str; 10] = ["sh", "ash", "bash", "dash", "fish", "ksh", "mksh", "nu", "tcsh", "zsh"];

#[derive(Clone, PartialEq, Eq, Hash)]
enum Socket {
    Unix(String),
    Port(u16),
}

/// The sockets on this machine that each user's agents have connected to.
#[derive(Default)]
pub struct Contacts(HashSet<(u32, Socket)>);

impl Contacts {
    pub fn note(&mut self, record: &Record) {
        let is_contact = record.kind == Kind::Connect && record.verdict < Verdict::Block && record.call.is_some();
        let socket = || match record.target.strip_prefix("unix:") {
            // sshd holds a forwarded agent's socket, and is also where the user's own shell comes from.
            Some(path) => {
                (!Path::new(path).file_name()?.to_str()?.contains("agent.")).then(|| Socket::Unix(path.into()))
            }
            None => record
                .target
                .parse()
                .ok()
                .filter(|it: &SocketAddr| it.ip().is_loopback())
                .map(|it| Socket::Port(it.port())),
        };
        if is_contact && self.0.len() < MAX_CONTACTS {
            self.0.extend(record.holder().zip(socket()));
        }
    }

    pub fn keep_users(&mut self, has_agents: impl Fn(u32) -> bool) {
        self.0.retain(|(uid, _)| has_agents(*uid));
    }
}

/// Those of its sockets that can be connected to.
fn sockets_of(pid: u32) -> Vec<Socket> {
    let links = files::links_in(format!("/proc/{pid}/fd")).into_iter();
    let inodes: HashSet<_> =
        links.filter_map(|it| Some(it.to_str()?.strip_prefix("socket:[")?.strip_suffix(']')?.to_owned())).collect();
    let mut sockets = Vec::new();
    for table in ["unix", "tcp", "tcp6", "udp", "udp6"].into_iter().filter(|_| !inodes.is_empty()) {
        let text = files::read(format!("/proc/{pid}/net/{table}")).unwrap_or_default();
        sockets.extend(text.lines().filter_map(|line| {
            let fields: Vec<_> = line.split_ascii_whitespace().collect();
            if table == "unix" {
                return inodes.contains(*fields.get(6)?).then(|| Socket::Unix(fields[7..].join(" ")));
            }
            let port = u16::from_str_radix(fields.get(1)?.rsplit(':').next()?, 16).ok()?;
            inodes.contains(*fields.get(9)?).then_some(Socket::Port(port))
        }));
    }
    sockets
}

/// A shell that was given neither a script nor a command.
fn is_interactive_shell(pid: u32) -> bool {
    let line = files::read(format!("/proc/{pid}/cmdline")).unwrap_or_default();
    let mut words = line.split_terminator('\0');
    let program = words.next().and_then(|word| word.rsplit('/').next()).unwrap_or_default().trim_start_matches('-');
    let mut before = "";
    SHELLS.contains(&program)
        && words.all(|word| {
            let is_value =
                ["--init-file", "--rcfile", "--init-command", "-o"].contains(&std::mem::replace(&mut before, word));
            is_value || word.starts_with("--") || (word.starts_with('-') && !word.contains('c'))
        })
}

pub struct Lineage {
    uid: u32,
    /// The process and its ancestors, as far up as they are the user's, and then the first that is not.
    own: Vec<(u32, Stat)>,
    above: u32,
}

impl Lineage {
    pub fn of(mut pid: u32, uid: u32) -> Self {
        let mut own = Vec::new();
        let is_users = |pid| status_numbers(pid, "Uid").is_some_and(|ids| ids.contains(&uid));
        while let Some(stat) = Stat::of(pid).filter(|_| is_users(pid) && own.len() < MAX_ANCESTORS) {
            let parent = stat.parent;
            own.push((std::mem::replace(&mut pid, parent), stat));
        }
        Self { uid, own, above: pid }
    }

    pub fn started(&self) -> u64 {
        self.own.first().map_or(0, |(_, stat)| stat.started)
    }

    /// Why this may be an agent's doing. `since` is when there was first anything to answer, in clock ticks, and
    /// `launchers` are the programs that started the user's agents, which may answer for them.
    pub fn doubt(&self, contacts: &Contacts, since: u64, launchers: &[u32]) -> Option<&'static str> {
        let was_contacted = |pid| sockets_of(pid).into_iter().any(|it| contacts.0.contains(&(self.uid, it)));
        if self.own.iter().skip(1).any(|&(pid, _)| was_contacted(pid)) {
            return Some("it was started by a service that an agent has connected to");
        }
        for (index, (pid, stat)) in self.own.iter().enumerate() {
            if launchers.contains(pid) {
                return None;
            }
            if index > 0 && stat.started < since {
                return Some("it was started by a program that an agent could have told to");
            }
            let parent = self.own.get(index + 1);
            if stat.leads_foreground && parent.is_some_and(|&(shell, _)| is_interactive_shell(shell)) {
                return None;
            }
        }
        (self.own.is_empty() || self.above <= 1).then_some("whatever started it has ended")
    }
}
