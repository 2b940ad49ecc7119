//! The address of a server, as people write one.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};
use std::str::FromStr;

const DEFAULT_PORT: u16 = 4222;
/// Servers talk to each other so many ports above the one for clients, as with NATS's own 4222 and 6222.
const ROUTE_OFFSET: u16 = 2000;

#[derive(Clone, PartialEq, Eq)]
pub struct Address {
    /// Without brackets.
    pub host: String,
    pub port: u16,
}

impl Address {
    /// A name may lead to an address that the machine does not have, as behind NAT, so only loopback is taken as it is.
    pub(super) fn listen(&self) -> Self {
        let host = match self.host.parse::<IpAddr>() {
            Ok(address) if address.is_loopback() => &self.host,
            Err(_) if self.host == "localhost" => "127.0.0.1",
            _ => "0.0.0.0",
        };
        Self { host: host.into(), port: self.port }
    }

    pub(super) fn route(&self) -> Self {
        Self {
            host: self.host.clone(),
            port: self.port.checked_add(ROUTE_OFFSET).unwrap_or_else(|| self.port - ROUTE_OFFSET),
        }
    }
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const HELP: &str = "write a host name or an address, with a port unless that is 4222: `nats.example.com:4222`";
        let text = ["nats://", "tls://"].iter().find_map(|scheme| text.strip_prefix(scheme)).unwrap_or(text);
        let text = text.trim_end_matches('/');
        let (host, port) =
            match text.rsplit_once(':').filter(|_| text.parse::<Ipv6Addr>().is_err() && !text.ends_with(']')) {
                Some((host, port)) => (host, port.parse().ok().filter(|&port| port != 0).ok_or(HELP)?),
                None => (text, DEFAULT_PORT),
            };
        let host = host.trim_start_matches('[').trim_end_matches(']').to_ascii_lowercase();
        let is_name = host
            .split('.')
            .all(|part| !part.is_empty() && part.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-'));
        match host.parse::<IpAddr>() {
            Ok(address) if address.is_unspecified() => Err("give the address at which hosts reach the server"),
            Err(_) if !is_name => Err(HELP),
            _ => Ok(Self { host, port }),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}

#[cfg(test)]
mod tests {
    use super::Address;

    #[test]
    fn each_usual_spelling_is_read_and_nothing_else() {
        for (text, meant) in [
            ("NATS.example.com", "nats.example.com:4222"),
            ("nats://10.0.0.1:14222/", "10.0.0.1:14222"),
            ("::1", "[::1]:4222"),
            ("[::1]", "[::1]:4222"),
            ("tls://[::1]:5", "[::1]:5"),
        ] {
            assert_eq!(text.parse::<Address>().unwrap().to_string(), meant);
        }
        for text in ["", "a:0", "a:65536", "a b", "a\"}", "http://a", "user@a", "0.0.0.0:4222", "a,b"] {
            assert!(text.parse::<Address>().is_err(), "{text}");
        }
    }
}
