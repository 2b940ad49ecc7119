//! One target that an agent was seen to use, and how a policy would name it.

use std::net::SocketAddr;

use sinkwatch_common::tables::Sink;

use super::paths;
use crate::policy::Target;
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

pub(super) fn is_host_name(name: &str) -> bool {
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

    pub fn glob(&self, sink: Sink) -> String {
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
