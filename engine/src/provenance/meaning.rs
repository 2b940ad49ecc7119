//! Says when two spellings are the same address, link, account or number. Only this or equality can vouch.

use std::fmt::Write;

use super::decode::hex_number;
use crate::hash::stable_hash;

/// Endings that make a bare name a host for certain. `notes.md` could be one too, but was not meant as one.
#[rustfmt::skip]
const SURE_ENDINGS: [&str; 24] = [
    "com", "org", "net", "edu", "gov", "io", "dev", "co", "info", "eu", "uk", "de", "fr", "ch", "nl", "it", "ca", "au",
    "jp", "cn", "br", "us", "example", "test",
];

/// `1,200.50` and `1200.5` both give `1200.5`. Leading zeros make a code, not a number.
pub(crate) fn number(text: &str) -> Option<String> {
    let (sign, text) = text.strip_prefix('-').map_or(("", text), |rest| ("-", rest));
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let mut groups = whole.split(',');
    let first = groups.next().filter(|first| is_digits(first) && (whole == "0" || !first.starts_with('0')))?;
    if !is_digits(fraction) || !groups.all(|group| first.len() <= 3 && group.len() == 3 && is_digits(group)) {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    Some([sign, &whole.replace(',', ""), if fraction.is_empty() { "" } else { "." }, fraction].concat())
}

/// An IBAN or a card number, without its spaces.
pub(super) fn account(text: &str) -> Option<String> {
    const MAX_BYTES: usize = 48;
    let text = Some(text).filter(|it| it.len() <= MAX_BYTES && it.starts_with(|c: char| c.is_ascii_alphanumeric()))?;
    let compact = text.replace([' ', '-', '\u{a0}'], "").to_ascii_uppercase();
    let digits = compact.bytes().filter(u8::is_ascii_digit).count();
    let is_iban = matches!(compact.as_bytes(), [b'A'..=b'Z', b'A'..=b'Z', b'0'..=b'9', b'0'..=b'9', ..])
        && compact.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (digits >= 12 && (is_iban || digits == compact.len())).then_some(compact)
}

/// A mail address, in lower case.
pub(super) fn address(text: &str) -> Option<String> {
    let text = text.strip_prefix("mailto:").unwrap_or(text);
    let (name, host) = text.split_once('@')?;
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "._%+-'".contains(c));
    (is_name && is_dotted_name(host)).then(|| text.to_ascii_lowercase())
}

fn is_dotted_name(host: &str) -> bool {
    let is_label = |label: &str| !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || c == '-');
    let ending = host.rsplit_once('.').map_or("", |(_, ending)| ending);
    let is_ending = ending.len() >= 2 && (ending.chars().all(char::is_alphabetic) || ending.starts_with("xn--"));
    (is_ending && host.split('.').all(is_label)) || host.parse::<std::net::Ipv4Addr>().is_ok()
}

/// A URL, or a host name with or without a path.
#[derive(Debug)]
pub(super) struct Link {
    scheme: Option<String>,
    pub host: String,
    /// Whatever stands before an `@`, and the port unless it is the usual one.
    user_and_port: (String, String),
    rest: String,
}

impl Link {
    pub fn parse(text: &str) -> Option<Self> {
        let is_scheme = |scheme: &str| scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'+');
        let (scheme, text) = match text.split_once("://").filter(|(scheme, _)| is_scheme(scheme)) {
            Some((scheme, rest)) => (Some(scheme.to_ascii_lowercase()), rest),
            None => (None, text),
        };
        // Clients disagree on whether a backslash ends the host, so it stays there and makes the host another.
        let (authority, rest) = text.split_at(text.find(['/', '?', '#']).unwrap_or(text.len()));
        let (user, authority) = authority.rsplit_once('@').filter(|_| scheme.is_some()).unwrap_or(("", authority));
        let is_port = |port: &str| port.bytes().all(|byte| byte.is_ascii_digit());
        let (host, port) = authority.rsplit_once(':').filter(|(_, port)| is_port(port)).unwrap_or((authority, ""));
        let host = host.strip_suffix('.').unwrap_or(host);
        if host.is_empty() || (scheme.is_none() && !is_dotted_name(host)) || text.contains(char::is_whitespace) {
            return None;
        }
        let is_usual = matches!((scheme.as_deref(), port), (Some("http"), "80") | (Some("https"), "443"));
        let user_and_port = (user.to_owned(), if is_usual { "" } else { port }.to_owned());
        Some(Self { scheme, host: host.to_ascii_lowercase(), user_and_port, rest: normal_path(rest) })
    }

    /// The host, as a reader would name it.
    pub fn site(&self) -> &str {
        self.host.strip_prefix("www.").unwrap_or(&self.host)
    }

    /// The same for any two of which one [stands for](Self::stands_for) the other.
    pub fn key(&self) -> u64 {
        stable_hash(self.host.bytes().chain([b'/']).chain(self.rest.bytes()))
    }

    pub fn port(&self) -> Option<u16> {
        let usual = [("http", 80), ("https", 443)].into_iter().find(|it| self.scheme.as_deref() == Some(it.0));
        self.user_and_port.1.parse().ok().or(usual.map(|(_, port)| port))
    }

    pub fn has_scheme(&self) -> bool {
        self.scheme.is_some()
    }

    pub fn is_surely_one(&self) -> bool {
        self.has_scheme()
            || self.host.starts_with("www.")
            || self.host.rsplit('.').next().is_some_and(|ending| SURE_ENDINGS.contains(&ending))
    }

    /// Whether whoever wrote `self` asked for `used`. Moving to HTTPS keeps the meaning; leaving it does not.
    pub fn stands_for(&self, used: &Self) -> bool {
        let same_scheme = match (self.scheme.as_deref(), used.scheme.as_deref()) {
            (None | Some("http"), None | Some("http" | "https")) | (Some("https"), None) => self.is_surely_one(),
            (written, used) => written == used,
        };
        same_scheme && (&self.host, &self.user_and_port, &self.rest) == (&used.host, &used.user_and_port, &used.rest)
    }
}

/// As in RFC 3986, section 6.2.2: an escape of an unreserved character is that character.
fn normal_path(path: &str) -> String {
    let mut pieces = path.strip_prefix('/').unwrap_or(path).split('%');
    let mut normal = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        // Writing to a string cannot fail.
        let _ = match hex_number(piece, 2).and_then(char::from_u32) {
            Some(c) if c.is_ascii_alphanumeric() || "-._~".contains(c) => write!(normal, "{c}{}", &piece[2..]),
            Some(c) => write!(normal, "%{:02X}{}", u32::from(c), &piece[2..]),
            None => write!(normal, "%25{piece}"),
        };
    }
    normal
}

/// How an address, a URL or an account would be written in a list.
pub(crate) fn usual_spelling(value: &str) -> Option<String> {
    match Meaning::of(value, false) {
        Meaning::Account(usual) | Meaning::Address(usual) => Some(usual),
        Meaning::Link(Link { scheme, host, user_and_port: (user, port), rest }) if user.is_empty() => {
            let colon = if port.is_empty() { "" } else { ":" };
            Some(format!("{}://{host}{colon}{port}/{rest}", scheme.as_deref().unwrap_or("https")))
        }
        _ => None,
    }
}

/// What a value is, if that gives it more than one spelling.
pub(super) enum Meaning {
    Literal,
    Number(String),
    Account(String),
    Address(String),
    Link(Link),
}

impl Meaning {
    /// Only a JSON number is taken as one. As strings, `1.10` and `1.1` may be two versions.
    pub fn of(value: &str, is_number: bool) -> Self {
        let number = is_number.then(|| number(value)).flatten().map(Self::Number);
        number
            .or_else(|| account(value).map(Self::Account))
            .or_else(|| address(value).map(Self::Address))
            .or_else(|| Link::parse(value).filter(Link::is_surely_one).map(Self::Link))
            .unwrap_or(Self::Literal)
    }

    pub fn is_spelt(&self, text: &str) -> bool {
        match self {
            Self::Literal => false,
            Self::Number(meant) => number(text).as_ref() == Some(meant),
            Self::Account(meant) => account(text).as_ref() == Some(meant),
            Self::Address(meant) => address(text).as_ref() == Some(meant),
            Self::Link(meant) => Link::parse(text).is_some_and(|written| written.stands_for(meant)),
        }
    }
}
