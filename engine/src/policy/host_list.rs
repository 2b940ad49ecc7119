//! A long list of plain hosts, kept as one target so that it costs little more than its text.

use std::net::IpAddr;

use super::network::{Block, Destination, Hosts};

/// A shorter list stays patterns, which the lints can compare one by one.
pub(super) const LONG: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Form {
    Name,
    /// What follows the `*` of `*.example.com`.
    Suffix,
    /// As 32 hex digits.
    Address,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ListedHost {
    /// In lower case.
    pub backwards: Box<[u8]>,
    pub form: Form,
    pub port: Option<u16>,
}

fn backwards(text: &str) -> Box<[u8]> {
    text.bytes().rev().map(|byte| byte.to_ascii_lowercase()).collect()
}

fn digits(address: u128) -> Box<[u8]> {
    backwards(&format!("{address:032x}"))
}

impl ListedHost {
    /// None for a block, a range of ports, or a name with any other wildcard.
    pub(super) fn of(&Destination { ref hosts, port }: &Destination) -> Option<Self> {
        let (backwards, form) = match hosts {
            &Hosts::Block(Block { address, length: 128 }) => (digits(address), Form::Address),
            Hosts::Named(glob) => {
                let suffix = glob.text.strip_prefix('*').filter(|suffix| suffix.starts_with('.'));
                let name = Some(suffix.unwrap_or(&glob.text)).filter(|name| !name.contains(['*', '?', '{']))?;
                (backwards(name), if suffix.is_some() { Form::Suffix } else { Form::Name })
            }
            _ => return None,
        };
        let port = match port {
            Some(ports) => Some(ports.single()?),
            None => None,
        };
        Some(Self { backwards, form, port })
    }
}

/// Sorted. Either all are addresses, or none is.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct HostList(pub Vec<ListedHost>);

impl HostList {
    pub(super) fn sort(mut hosts: Vec<ListedHost>) -> impl Iterator<Item = Self> {
        hosts.sort_unstable();
        hosts.dedup();
        let (addresses, names) = hosts.into_iter().partition(|host| host.form == Form::Address);
        [Self(names), Self(addresses)].into_iter().filter(|list| !list.0.is_empty())
    }

    pub fn has_names(&self) -> bool {
        self.0.first().is_some_and(|host| host.form != Form::Address)
    }

    fn ports(&self, backwards: &[u8], form: Form) -> Vec<Option<u16>> {
        let from = self.0.partition_point(|host| (&*host.backwards, host.form) < (backwards, form));
        let alike = self.0[from..].iter().take_while(|host| (&*host.backwards, host.form) == (backwards, form));
        alike.map(|host| host.port).collect()
    }

    /// One for each entry that has the name. None is any port.
    pub fn ports_of_name(&self, name: &str) -> Vec<Option<u16>> {
        let name = backwards(name);
        let suffixes = (0..name.len()).filter(|&at| name[at] == b'.').map(|at| &name[..=at]);
        suffixes.flat_map(|suffix| self.ports(suffix, Form::Suffix)).chain(self.ports(&name, Form::Name)).collect()
    }

    pub fn ports_of_address(&self, address: IpAddr) -> Vec<Option<u16>> {
        self.ports(&digits(Block::from(address).address), Form::Address)
    }
}
