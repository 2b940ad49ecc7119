//! What a kernel sink can name: files, programs, sockets and network destinations.

use std::sync::Arc;

use sinkwatch_common::grants::Rights;
use sinkwatch_common::tables::Sink;

use super::host_list::{HostList, LONG, ListedHost};
use super::network::{Block, Destination, Hosts};
use crate::diagnostic::Flaw;
use crate::glob::{Dialect, Glob};
use crate::label::Label;
use crate::pattern::{Pattern, Token};

/// The sinks that a policy can name, by their keys.
pub(super) const SINKS: [(&str, Sink); 4] =
    [("exec", Sink::Exec), ("connect", Sink::Connect), ("read", Sink::Read), ("write", Sink::Write)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// A file, or in `connect` a Unix socket.
    Path(Glob),
    /// A program that has no link left.
    Deleted(Glob),
    /// A program in anonymous memory.
    Memfd(Glob),
    /// A Unix socket that has a name but no file.
    Abstract(Glob),
    Network(Destination),
    Listed(Arc<HostList>),
    /// What is sent on a connection that a peer in this block has opened.
    Reply(Block),
    /// Any destination that has this right.
    Granted(Rights),
    /// Any file that has this label from a call, also from the one that is reading it.
    Labelled(Label),
    /// An interpreter, and the script that it was started on.
    Script(Glob, Glob),
}

impl Target {
    pub fn parse(text: &str, sink: Sink) -> Result<Self, Flaw> {
        match (sink, text.split_once(':')) {
            (Sink::Connect, Some(("unix", socket))) => match socket.strip_prefix('@') {
                Some(name) => Glob::parse(name, Dialect::Name).map(Self::Abstract),
                None => Glob::parse(socket, Dialect::Path).map(Self::Path),
            },
            (Sink::Connect, _) => Destination::parse(text).map(Self::Network),
            (Sink::Exec, Some(("memfd", name))) => Glob::parse(name, Dialect::Name).map(Self::Memfd),
            (Sink::Exec, Some(("deleted", path))) => Glob::parse(path, Dialect::Path).map(Self::Deleted),
            (_, Some((kind @ ("memfd" | "deleted" | "unix"), _))) => {
                let sink = if kind == "unix" { "connect" } else { "exec" };
                Err(Flaw::new(format!("`{text}` is not a path"), format!("`{kind}:` belongs in `{sink}`")))
            }
            _ => Glob::parse(text, Dialect::Path).map(Self::Path),
        }
    }

    pub fn parse_reply(text: &str) -> Result<Vec<Self>, Flaw> {
        match Destination::parse(text)? {
            Destination { hosts: Hosts::Any, port: None } => Ok(vec![Self::Reply(Block::EVERYTHING)]),
            Destination { hosts: Hosts::Block(block), port: None } => {
                Ok(block.as_written().into_iter().map(Self::Reply).collect())
            }
            _ => Err(Flaw::new(
                format!("`{text}` cannot name a client"),
                "a client has no name or fixed port: write `*`, an address or a block like `10.0.0.0/8`",
            )),
        }
    }

    /// Targets that between them match whatever `sink` can be given.
    pub fn everything(sink: Sink) -> Vec<Self> {
        let paths = || Glob::built_in(Pattern::literal(b"/").then(&[Token::ANYTHING]));
        let names = || Glob::built_in(Pattern(vec![Token::ANYTHING]));
        match sink {
            Sink::Exec => vec![Self::Path(paths()), Self::Deleted(paths())],
            Sink::Connect => vec![Self::Path(paths()), Self::Abstract(names()), Self::Network(Destination::ANY)],
            _ => vec![Self::Path(paths())],
        }
    }

    /// Paths that are spelt in this crate's source, where a test shows that each one matches.
    pub fn built_in(paths: &[&str]) -> Vec<Self> {
        paths.iter().filter_map(|path| Glob::parse(path, Dialect::Path).ok()).map(Self::Path).collect()
    }

    /// Whether it starts with `~/` or `./`.
    pub fn is_anchored(&self) -> bool {
        let starts =
            |glob: &Glob| glob.patterns.iter().any(|it| matches!(it.0.first(), Some(Token::Byte(b'~' | b'.'))));
        match self {
            Self::Path(glob) | Self::Deleted(glob) => starts(glob),
            Self::Script(program, script) => starts(program) || starts(script),
            _ => false,
        }
    }

    pub fn is_network(&self) -> bool {
        matches!(self, Self::Network(_) | Self::Listed(_) | Self::Reply(_) | Self::Granted(_))
    }

    /// It is a path that can match below any folder.
    pub fn floats(&self) -> bool {
        matches!(self, Self::Path(glob) if glob.patterns.iter().any(Pattern::floats))
    }

    pub fn is_host_name(&self) -> bool {
        matches!(self, Self::Network(Destination { hosts: Hosts::Named(_), .. }) | Self::Granted(_))
            || matches!(self, Self::Listed(list) if list.has_names())
    }
}

/// Collects the targets of one list in a policy. If that is long, its plain hosts become a [`HostList`].
pub(super) struct Collector {
    is_long: bool,
    hosts: Vec<ListedHost>,
    others: Vec<Target>,
}

impl Collector {
    pub fn new(count: usize) -> Self {
        Self { is_long: count >= LONG, hosts: Vec::new(), others: Vec::new() }
    }

    pub fn add(&mut self, target: Target) {
        match &target {
            Target::Network(to)
                if self.is_long
                    && let Some(host) = ListedHost::of(to) =>
            {
                self.hosts.push(host)
            }
            _ => self.others.push(target),
        }
    }

    pub fn finish(mut self) -> Vec<Target> {
        self.others.extend(HostList::sort(self.hosts).map(|list| Target::Listed(list.into())));
        self.others
    }
}
