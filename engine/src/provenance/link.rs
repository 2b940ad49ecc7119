//! Reads a link as its clients would, and says when two spellings lead to the same place.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use url::{Host, ParseError, Position, Url};

use crate::hash::stable_hash;

/// A bare name that ends in one of these is a file, though some are also the endings of hosts.
#[rustfmt::skip]
const FILE_ENDINGS: [&str; 56] = [
    "am", "cc", "cfg", "conf", "cpp", "css", "csv", "doc", "docx", "env", "exe", "gif", "go", "gz", "html", "ini", "java",
    "jpeg", "jpg", "js", "json", "jsx", "lock", "log", "map", "md", "mk", "ml", "mo", "mov", "pdf", "php", "pm", "png",
    "ppt", "pptx", "ps", "py", "rb", "rs", "sh", "so", "sql", "svg", "tar", "tf", "toml", "ts", "tsx", "txt", "xls",
    "xlsx", "xml", "yaml", "yml", "zip",
];
/// Reserved for examples and tests, and so on no public list.
const RESERVED_ENDINGS: [&str; 2] = ["example", "test"];

pub(super) fn is_dotted_name(host: &str) -> bool {
    // Some hosts have an underscore, but without `www.` such a word is far more often code.
    let is_in_label = |c: char| c.is_alphanumeric() || c == '-' || (c == '_' && host.starts_with("www."));
    let is_label = |label: &str| !label.is_empty() && label.chars().all(is_in_label);
    let ending = host.rsplit_once('.').map_or("", |(_, ending)| ending);
    let is_ending = ending.len() >= 2 && (ending.chars().all(char::is_alphabetic) || ending.starts_with("xn--"));
    (is_ending && host.split('.').all(is_label)) || host.parse::<std::net::Ipv4Addr>().is_ok()
}

/// Whether a name in lower case has the ending of a real host, and not of a file.
pub(crate) fn is_host_name(name: &str) -> bool {
    has_public_ending(name) && !has_file_ending(name)
}

fn has_file_ending(name: &str) -> bool {
    name.rsplit('.').next().is_some_and(|ending| FILE_ENDINGS.contains(&ending))
}

pub(crate) fn has_public_ending(host: &str) -> bool {
    let Some((_, ending)) = host.rsplit_once('.') else { return false };
    RESERVED_ENDINGS.contains(&ending) || psl::suffix(host.as_bytes()).is_some_and(|suffix| suffix.is_known())
}

pub(crate) fn is_web_address(text: &str) -> bool {
    let scheme = text.split_once("://").filter(|(_, rest)| !rest.is_empty()).map_or("", |(scheme, _)| scheme);
    ["http", "https"].iter().any(|it| it.eq_ignore_ascii_case(scheme))
}

/// A URL, or a host name with or without a path.
#[derive(Debug)]
pub(crate) struct Link {
    /// As a browser reads it. One with no scheme has been given `https`.
    url: Url,
    has_scheme: bool,
    /// In lower case and punycode, with no final dot.
    pub host: String,
    /// The path, query and fragment, without the first slash.
    rest: String,
    /// It has a backslash, a `..` or invalid punycode, which clients and servers do not all resolve alike.
    is_disputed: bool,
}

impl Link {
    /// For a word of a text, which is a link only if it looks like one.
    pub fn parse(text: &str) -> Option<Self> {
        let is_scheme = |scheme: &str| scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'+');
        let scheme = text.split_once(':').filter(|(scheme, rest)| {
            is_scheme(scheme)
                && (rest.starts_with("//") || ["http", "https"].iter().any(|it| it.eq_ignore_ascii_case(scheme)))
        });
        let authority = text.split(['/', '?', '#']).next().unwrap_or(text);
        let name = authority.rsplit_once(':').map_or(authority, |(name, _)| name);
        let is_link = scheme.is_some() || is_dotted_name(name.strip_suffix('.').unwrap_or(name));
        (is_link && !text.contains(char::is_whitespace)).then(|| Self::resolve(text, scheme.is_some()))?
    }

    /// For a value that a tool is given. A client fetches from much that no reader would take for a link.
    pub fn resolve(text: &str, has_scheme: bool) -> Option<Self> {
        let whole = if has_scheme { text.to_owned() } else { format!("https://{text}") };
        let url = Url::parse(&whole).or_else(|error| match error {
            // Clients take a label that only looks like punycode as it stands.
            ParseError::IdnaError => Url::parse(&whole.to_ascii_lowercase().replace("xn--", "xn__")),
            _ => Err(error),
        });
        let url = url.ok()?;
        // The host of a scheme that browsers do not know is left as it is written.
        let host = match url.host()? {
            Host::Domain(name) if !url.is_special() => Host::parse(name).unwrap_or(Host::Domain(name.to_lowercase())),
            host => host.to_owned(),
        };
        let host = match host {
            Host::Domain(name) => name.strip_suffix('.').map_or(name.clone(), str::to_owned),
            Host::Ipv6(address) => address.to_ipv4_mapped().map_or_else(|| format!("[{address}]"), |it| it.to_string()),
            Host::Ipv4(address) => address.to_string(),
        };
        let rest = without_needless_escapes(&url[Position::BeforePath..]);
        let rest = rest.strip_prefix('/').unwrap_or(&rest).to_owned();
        let is_invalid = host.contains("xn__");
        let path = text.split(['?', '#']).next().unwrap_or(text);
        Some(Self { url, has_scheme, host, rest, is_disputed: path.contains('\\') || climbs(path) || is_invalid })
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
        self.url.port().or(self.url.port_or_known_default().filter(|_| self.has_scheme))
    }

    pub fn has_scheme(&self) -> bool {
        self.has_scheme
    }

    pub fn is_disputed(&self) -> bool {
        self.is_disputed
    }

    pub fn is_file_name(&self) -> bool {
        has_file_ending(&self.host) && !self.has_scheme && !self.host.starts_with("www.") && self.rest.is_empty()
    }

    /// `notes.md` could be a host too, but was not meant as one.
    pub fn is_surely_one(&self) -> bool {
        self.has_scheme || self.host.starts_with("www.") || (has_public_ending(&self.host) && !self.is_file_name())
    }

    /// Whether whoever wrote `self` asked for `used`. Moving to HTTPS keeps the meaning; leaving it does not.
    pub fn stands_for(&self, used: &Self) -> bool {
        let [written, wanted] = [self, used].map(|link| link.has_scheme.then(|| link.url.scheme()));
        let same_scheme = match (written, wanted) {
            (None | Some("http"), None | Some("http" | "https")) | (Some("https"), None) => self.is_surely_one(),
            _ => written == wanted,
        };
        let [own, other] =
            [self, used].map(|it| (&it.host, it.url.port(), it.url.username(), it.url.password(), &it.rest));
        same_scheme && own == other && !self.is_disputed && !used.is_disputed
    }

    /// The ways in which a list may spell the place that it leads to. They have no user name.
    pub fn spellings(&self) -> Vec<String> {
        let hosts = [Cow::from(&self.host), idna::domain_to_unicode(&self.host).0.into()];
        let ports = [self.url.port(), self.url.port_or_known_default()].map(|it| it.map(|port| format!(":{port}")));
        let (path, legible) =
            (format!("/{}", self.rest), format!("/{}", unescaped(&self.rest, |byte| !byte.is_ascii())));
        let mut found = Vec::new();
        for (host, port) in hosts.iter().flat_map(|host| ports.iter().map(move |port| (host, port.as_deref()))) {
            for rest in [path.as_str(), &legible, if self.rest.is_empty() { "" } else { &path }] {
                let spelling = format!("{}://{host}{}{rest}", self.url.scheme(), port.unwrap_or_default());
                found.extend((!found.contains(&spelling)).then_some(spelling));
            }
        }
        found
    }
}

/// Whether a path has a `..`, however it is escaped.
pub(crate) fn climbs(path: &str) -> bool {
    percent_decode_str(path)
        .decode_utf8_lossy()
        .split(['/', '\\'])
        .any(|segment| segment.split(';').next() == Some(".."))
}

/// As in RFC 3986, section 6.2.2: an escape of an unreserved character is that character.
fn without_needless_escapes(text: &str) -> String {
    unescaped(text, |byte| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte))
}

/// Undoes the escapes of the `chosen` bytes, and writes the others in capitals.
fn unescaped(text: &str, chosen: impl Fn(u8) -> bool) -> String {
    let mut pieces = text.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let digits = piece.get(..2).and_then(|digits| hex::decode(digits).ok());
        match digits.as_deref() {
            Some(&[byte]) if chosen(byte) => bytes.push(byte),
            Some(&[byte]) => bytes.extend(percent_encoding::percent_encode_byte(byte).bytes()),
            _ => bytes.extend(b"%25"),
        }
        bytes.extend(piece[if digits.is_some() { 2 } else { 0 }..].bytes());
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
