//! What a gateway is started with.

use std::net::SocketAddr;
use std::str::FromStr;

use hyper::Uri;
use sinkwatch_api::http::is_web_url;
use sinkwatch_engine::destinations::Place;

pub const TOKEN_VARIABLE: &str = "SINKWATCH_GATEWAY_TOKEN";
pub(crate) const MIN_TOKEN: usize = 16;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0} is no http:// or https:// URL, or has a query, a user or a password; correct or unset it")]
    BaseUrl(&'static str),
    #[error(
        "{0} is a gateway's placeholder, so this gateway would stand before another; set the provider's own key and URL"
    )]
    Placeholder(&'static str),
    #[error("{0} holds a character that no header can; correct it")]
    Key(&'static str),
    #[error("{TOKEN_VARIABLE} must be at least {MIN_TOKEN} letters, digits, `-` or `_`; unset it for a random one")]
    Token,
    #[error("{0} is not on loopback; give an address like 127.0.0.1:9478")]
    NotLoopback(SocketAddr),
    #[error("cannot listen on {address}: {cause}")]
    Listen { address: SocketAddr, cause: std::io::Error },
    #[error("write a server as NAME=URL, with a name of letters, digits, `-` and `_`, and an http:// or https:// URL")]
    Server,
    #[error("the server's URL must start with http:// or https://")]
    Url,
    #[error("write a header as 'Name: value'")]
    Header,
    #[error(transparent)]
    Daemon(#[from] sinkwatch_api::client::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

pub struct Settings {
    /// For clients that are not enrolled.
    pub agent: String,
    /// None for a gateway that only stands before proxies.
    pub listen: Option<SocketAddr>,
    pub servers: Vec<RemoteServer>,
    /// The process of `run`, if that has started this gateway.
    pub beside: Option<u32>,
    /// That process has just been enrolled, so the kernel can send its agent's connections here.
    pub redirects: bool,
}

#[derive(Clone)]
pub struct RemoteServer {
    pub name: String,
    pub url: Uri,
}

pub(crate) fn is_plain(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

impl FromStr for RemoteServer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, url) =
            text.split_once('=').filter(|(name, url)| is_plain(name) && is_web_url(url)).ok_or(Error::Server)?;
        Ok(Self { name: name.into(), url: url.parse().map_err(|_| Error::Server)? })
    }
}

/// The proxies that the environment names.
#[derive(Default)]
pub struct Proxies {
    /// Those that speak plain HTTP, each with its port.
    pub readable: Vec<Place>,
    /// The variables that name any other kind. Their values may hold passwords.
    pub opaque: Vec<String>,
}

impl Proxies {
    pub fn from_environment() -> Self {
        Self::of(
            std::env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?))),
        )
    }

    fn of(variables: impl Iterator<Item = (String, String)>) -> Self {
        let is_proxy =
            |name: &str| ["http_proxy", "https_proxy", "all_proxy"].contains(&name.to_ascii_lowercase().as_str());
        let mut proxies = Self::default();
        for (name, value) in variables.filter(|(name, value)| is_proxy(name) && !value.trim().is_empty()) {
            let (scheme, rest) = value.trim().split_once("://").unwrap_or(("http", value.trim()));
            match Place::of_word(rest).filter(|_| scheme.eq_ignore_ascii_case("http")) {
                // With no port, curl takes 1080 and other clients 80.
                Some(place) => {
                    let ports = place.port.map_or(vec![80, 1080], |port| vec![port]);
                    proxies.readable.extend(ports.into_iter().filter_map(|port| Place::new(place.host(), Some(port))));
                }
                None => proxies.opaque.push(name),
            }
        }
        proxies.readable.sort();
        proxies.readable.dedup();
        proxies
    }
}

#[cfg(test)]
mod tests {
    use super::Proxies;

    #[test]
    fn proxies_are_read_as_clients_read_them() {
        let variables = [
            ("http_proxy", "HTTP://ann:pw@Proxy.example:3128/"),
            ("HTTP_PROXY", "proxy.example:3128"),
            ("https_proxy", " http://[::1] "),
            ("HTTPS_PROXY", ""),
            ("ALL_PROXY", "socks5h://proxy.example:1080"),
            ("NO_PROXY", "localhost"),
        ];
        let Proxies { readable, opaque } =
            Proxies::of(variables.map(|(name, it)| (name.into(), it.into())).into_iter());
        assert_eq!(
            Vec::from_iter(readable.into_iter().map(String::from)),
            ["[::1]:80", "[::1]:1080", "proxy.example:3128"]
        );
        assert_eq!(opaque, ["ALL_PROXY"]);
    }
}
