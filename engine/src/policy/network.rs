//! Reads network targets: `*`, addresses, CIDR blocks and host globs, each with an optional port or range of ports.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use crate::diagnostic::Flaw;
use crate::glob::{Dialect, Glob};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Destination {
    pub hosts: Hosts,
    pub port: Option<Ports>,
}

/// Both ends are among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ports {
    first: u16,
    last: u16,
}

impl From<u16> for Ports {
    fn from(port: u16) -> Self {
        Self { first: port, last: port }
    }
}

impl Ports {
    fn parse(text: &str) -> Result<Self, Flaw> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match [first, last].map(|it| it.trim().parse().ok().filter(|&port| port != 0)) {
            [Some(first), Some(last)] if first <= last => Ok(Self { first, last }),
            _ => Err(Flaw::new(
                format!("`{text}` is not a port"),
                "write a number from 1 to 65535, or a range like `8000-8999`",
            )),
        }
    }

    pub fn contains(self, port: u16) -> bool {
        (self.first..=self.last).contains(&port)
    }

    pub fn single(self) -> Option<u16> {
        (self.first == self.last).then_some(self.first)
    }

    /// The fewest aligned blocks that make them up: each one's first port, and how many of its leading bits are fixed.
    pub fn blocks(self) -> impl Iterator<Item = (u16, u32)> {
        let free_bits = move |first: u16| first.trailing_zeros().min((u32::from(self.last - first) + 1).ilog2());
        let next = move |&first: &u16| first.checked_add(1 << free_bits(first)).filter(|&next| next <= self.last);
        std::iter::successors(Some(self.first), next).map(move |first| (first, u16::BITS - free_bits(first)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Hosts {
    Any,
    Block(Block),
    Named(Glob),
}

/// The addresses that share their first `length` bits with `address`. IPv4 is mapped into IPv6.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Block {
    pub address: u128,
    pub length: u32,
}

impl Block {
    pub const EVERYTHING: Self = Self { address: 0, length: 0 };
    const IPV4: Self = Self { address: 0xffff << 32, length: 96 };

    fn new(address: u128, length: u32) -> Self {
        Self { address: address & !u128::MAX.checked_shr(length).unwrap_or(0), length }
    }

    pub fn contains(self, other: Self) -> bool {
        self.length <= other.length && Self::new(other.address, self.length) == self
    }

    /// Blocks that cover this one, less IPv4 if it only holds that by the accident of mapping, as `::/0` does.
    pub fn as_written(self) -> Vec<Self> {
        if self.length >= Self::IPV4.length || Self::new(Self::IPV4.address, self.length) != self {
            return vec![self];
        }
        (self.length..Self::IPV4.length).map(|bit| Self::new(Self::IPV4.address ^ 1 << (127 - bit), bit + 1)).collect()
    }
}

impl From<IpAddr> for Block {
    fn from(address: IpAddr) -> Self {
        let address = match address {
            IpAddr::V4(v4) => v4.to_ipv6_mapped(),
            IpAddr::V6(v6) => v6,
        };
        Self { address: address.to_bits(), length: 128 }
    }
}

impl Destination {
    pub const ANY: Self = Self { hosts: Hosts::Any, port: None };

    pub fn parse(text: &str) -> Result<Self, Flaw> {
        if let Some((_, rest)) = text.split_once("://") {
            let host = rest.split('/').next().unwrap_or(rest);
            return Err(Flaw::new(format!("`{text}` is a URL"), format!("the kernel sees only hosts: write `{host}`")));
        }
        if text.starts_with(['/', '@']) || text.starts_with("**/") {
            return Err(Flaw::new(format!("`{text}` is not an address"), format!("for a socket, write `unix:{text}`")));
        }
        let (hosts, port) = match text.rsplit_once(':') {
            // The last colon of a bare IPv6 address is its own.
            Some((hosts, port)) if !hosts.contains(':') || hosts.contains([']', '/']) => (hosts, Some(port)),
            _ => (text, None),
        };
        let port = port.filter(|&port| port != "*").map(Ports::parse).transpose()?;
        Ok(Self { hosts: parse_hosts(hosts)?, port })
    }
}

fn parse_hosts(text: &str) -> Result<Hosts, Flaw> {
    if !text.is_empty() && text.bytes().all(|byte| byte == b'*') {
        return Ok(Hosts::Any);
    }
    let numeric = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || b".*?{,}-".contains(&byte));
    let (address, _) = text.split_once('/').unwrap_or((text, ""));
    if address.contains(':') || (numeric(address) && address.contains(|c: char| c.is_ascii_digit())) {
        return parse_block(text).map(Hosts::Block);
    }
    let name = text.strip_suffix('.').unwrap_or(text);
    let help = if !name.is_ascii() {
        "write an international name in its `xn--` form".to_owned()
    } else if name.starts_with('.') {
        format!("for the names below a domain, write `*{name}`")
    } else if name.is_empty()
        || name.contains("..")
        || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.*?{,}".contains(&byte))
        || (name.contains(',') && !name.contains('{'))
    {
        "write `*`, an address, a CIDR block or a host name, with an optional port, or `unix:PATH`".to_owned()
    } else {
        return Glob::parse(name, Dialect::Host).map(Hosts::Named);
    };
    Err(Flaw::new(format!("`{text}` is not a host name"), help))
}

fn parse_block(text: &str) -> Result<Block, Flaw> {
    let bare = text.replace(['[', ']'], "");
    let (address, length) = bare.split_once('/').map_or((&*bare, None), |(address, length)| (address, Some(length)));
    let address: IpAddr = address.parse().map_err(|_| {
        let help = "write one like `10.0.0.1`, `10.0.0.0/8` or `[::1]:443`; wildcards are for host names";
        Flaw::new(format!("`{text}` is not an address"), help)
    })?;
    let exact = Block::from(address);
    let Some(length) = length else { return Ok(exact) };
    let width = if address.is_ipv4() { Ipv4Addr::BITS } else { Ipv6Addr::BITS };
    let length = length.parse::<u32>().ok().filter(|&length| length <= width).ok_or_else(|| {
        Flaw::new(format!("`{text}` has a bad prefix length"), format!("write a number from 0 to {width}"))
    })?;
    let block = Block::new(exact.address, 128 - width + length);
    if block.address == exact.address {
        return Ok(block);
    }
    let first = Ipv6Addr::from_bits(block.address);
    let first = if address.is_ipv4() { first.to_canonical() } else { first.into() };
    let help = format!("write `{first}/{length}` for the block, or `{address}` for the one address");
    Err(Flaw::new(format!("`{text}` has bits set beyond its prefix"), help))
}

pub(super) fn parse_resolver(text: &str) -> Result<SocketAddr, Flaw> {
    let resolver = text.parse().or_else(|_| text.parse().map(|address| SocketAddr::new(address, 53)));
    resolver.ok().filter(|resolver| resolver.port() != 0).ok_or_else(|| {
        Flaw::new(format!("`{text}` is not a resolver's address"), "write one like `10.0.0.2` or `127.0.0.1:5353`")
    })
}
