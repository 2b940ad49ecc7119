//! A place on the network, and the ways in which people and commands spell one.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use url::{Host, Url};

/// As DNS has it.
const MAX_HOST_BYTES: usize = 253;

/// A host name or an address. Without a port it stands for every port.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Place {
    /// In lower case and punycode, with no final dot and no brackets.
    host: String,
    pub port: Option<u16>,
}

impl Place {
    pub fn new(host: &str, port: Option<u16>) -> Option<Self> {
        let host = match host.parse::<IpAddr>() {
            Ok(address) => address.to_canonical().to_string(),
            Err(_) => match Host::parse(host.strip_suffix('.').unwrap_or(host)).ok()? {
                Host::Domain(name) => name,
                Host::Ipv4(address) => address.to_string(),
                Host::Ipv6(address) => address.to_canonical().to_string(),
            },
        };
        let is_plain = host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.:".contains(&byte));
        (is_plain && host.len() <= MAX_HOST_BYTES && !host.starts_with(['.', '-']) && port != Some(0))
            .then_some(Self { host, port })
    }

    /// Where a URL leads, or an address of git's such as `git@example.com:team/app`.
    pub fn of_link(link: &str) -> Option<Self> {
        if link.contains("://") {
            let url = Url::parse(link).ok().filter(|url| url.scheme() != "file")?;
            return Self::new(url.host_str()?, url.port());
        }
        let (login, _) = link.split_once(':')?;
        Self::new(login.split_once('@')?.1, None)
    }

    /// Likewise for what a client would complete to a URL, such as `example.com:8080/x` or `ann@example.com`.
    pub fn of_word(word: &str) -> Option<Self> {
        Self::of_link(word).or_else(|| Self::of_link(&format!("x://{word}"))).or_else(|| Self::new(word, None))
    }

    pub fn host(&self) -> &str {
        &self.host
    }

    pub fn address(&self) -> Option<IpAddr> {
        self.host.parse().ok()
    }

    pub fn is_local(&self) -> bool {
        self.host.rsplit('.').next() == Some("localhost")
            || self.address().is_some_and(|it| it.is_loopback() || it.is_unspecified())
    }

    /// Whether reaching `other` is reaching this. A link's usual port is not spelt, so none stands for those too.
    pub fn covers(&self, other: &Self) -> bool {
        self.host == other.host && (self.port.is_none() || self.port == other.port)
    }

    /// The same site with or without `www.`, to which it is likely to redirect.
    pub(crate) fn twin(&self) -> Option<Self> {
        let host = match self.host.strip_prefix("www.") {
            Some(bare) => bare.to_owned(),
            None => format!("www.{}", self.host),
        };
        (self.address().is_none() && host.matches('.').count() == 1 + usize::from(host.starts_with("www.")))
            .then_some(Self { host, port: self.port })
    }
}

impl From<SocketAddr> for Place {
    fn from(socket: SocketAddr) -> Self {
        Self { host: socket.ip().to_canonical().to_string(), port: Some(socket.port()).filter(|&port| port != 0) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.port {
            None => f.pad(&self.host),
            Some(port) if self.host.contains(':') => f.pad(&format!("[{}]:{port}", self.host)),
            Some(port) => f.pad(&format!("{}:{port}", self.host)),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a host name, an address or a link; write one like `api.example.com` or `192.0.2.7:8443`")]
pub struct NoPlace(String);

impl FromStr for Place {
    type Err = NoPlace;

    fn from_str(text: &str) -> Result<Self, NoPlace> {
        let text = text.trim();
        // It would pass for its first address, with a path.
        let is_block =
            text.split_once('/').is_some_and(|(it, bits)| it.parse::<IpAddr>().is_ok() && bits.parse::<u8>().is_ok());
        Self::new(text, None)
            .or_else(|| Self::of_word(text).filter(|_| !is_block))
            .ok_or_else(|| NoPlace(text.to_owned()))
    }
}

impl TryFrom<String> for Place {
    type Error = NoPlace;

    fn try_from(text: String) -> Result<Self, NoPlace> {
        text.parse()
    }
}

impl From<Place> for String {
    fn from(place: Place) -> Self {
        place.to_string()
    }
}

/// The same for the spellings of one link that fetch the same thing. A fragment is never sent.
pub(crate) fn plain_form(link: &str) -> Option<String> {
    let mut url = Url::parse(link).ok()?;
    url.set_fragment(None);
    Some(url.into())
}

/// The same for the addresses of one repository, over HTTPS or ssh.
pub fn repository(link: &str) -> Option<String> {
    let path = match Url::parse(link) {
        Ok(url) if link.contains("://") => url.path().to_owned(),
        _ => link.split_once(':')?.1.to_owned(),
    };
    let path = path.trim_matches('/');
    Some(format!("{}/{}", Place::of_link(link)?.host, path.strip_suffix(".git").unwrap_or(path).to_lowercase()))
}
