//! The model providers: where each is, its keys, and the placeholders that the agent gets instead.

use hyper::Uri;
use hyper::header::{HeaderMap, HeaderValue};
use sinkwatch_api::http::is_web_url;
use subtle::ConstantTimeEq;

use crate::http::{Result, bad_request};
use crate::settings::Error;

/// A placeholder is the token, this, and the name of the key's variable. Claude Code knows a key by its last 20
/// characters, so it asks about the placeholder only once.
const STANDS_FOR: &str = ".stands-for.";
const KEY_HEADERS: [&str; 4] = ["authorization", "x-api-key", "x-goog-api-key", "api-key"];
pub const KEY_VARIABLES: [&str; 6] = [
    "OPENAI_API_KEY",
    "CODEX_API_KEY",
    "ANTHROPIC_API_KEY",
    "ANTHROPIC_AUTH_TOKEN",
    "GEMINI_API_KEY",
    "GOOGLE_API_KEY",
];

/// Its path on the gateway, the variables for its URL, the usual URL, and its keys among [`KEY_VARIABLES`].
type Known = (&'static str, &'static [&'static str], &'static str, [usize; 2]);

const KNOWN: [Known; 3] = [
    ("/openai/v1", &["OPENAI_BASE_URL", "OPENAI_API_BASE"], "https://api.openai.com/v1", [0, 1]),
    ("/anthropic", &["ANTHROPIC_BASE_URL", "ANTHROPIC_API_URL"], "https://api.anthropic.com", [2, 3]),
    ("/gemini", &["GOOGLE_GEMINI_BASE_URL"], "https://generativelanguage.googleapis.com", [4, 5]),
];

pub struct Provider {
    pub mount: &'static str,
    url_variables: Vec<&'static str>,
    /// With no slash at its end.
    base: String,
    keys: Vec<(&'static str, String)>,
}

pub fn is_same(given: &str, secret: &str) -> bool {
    given.as_bytes().ct_eq(secret.as_bytes()).into()
}

fn variable(name: &'static str) -> Option<(&'static str, String)> {
    Some((name, std::env::var(name).ok()?.trim().to_owned())).filter(|(_, value)| !value.is_empty())
}

/// A header's scheme, with its space, and its credential.
pub fn credential(value: &str) -> (&str, &str) {
    value.split_at(value.rfind(' ').map_or(0, |at| at + 1))
}

impl Provider {
    pub fn from_environment() -> std::result::Result<Vec<Self>, Error> {
        KNOWN.into_iter().map(Self::read).collect()
    }

    fn read((mount, urls, usual, keys): Known) -> std::result::Result<Self, Error> {
        let given = Vec::from_iter(urls.iter().copied().filter_map(variable));
        if let Some((name, _)) = given.iter().find(|(_, url)| !is_web_url(url) || url.contains(['?', '#', '@'])) {
            return Err(Error::BaseUrl(name));
        }
        let keys = Vec::from_iter(keys.into_iter().filter_map(|at| variable(KEY_VARIABLES[at])));
        for (name, key) in &keys {
            HeaderValue::from_str(key).map_err(|_| Error::Key(name))?;
            if key.contains(STANDS_FOR) {
                return Err(Error::Placeholder(name));
            }
        }
        let base = given.first().map_or(usual, |(_, url)| url).trim_end_matches('/').to_owned();
        let others = given.iter().map(|&(name, _)| name).filter(|&name| name != urls[0]);
        Ok(Self { mount, url_variables: [urls[0]].into_iter().chain(others).collect(), base, keys })
    }

    /// What points a client at the gateway. One that brings a key of its own has the token in the URL.
    pub fn variables(&self, origin: &str, token: &str) -> Vec<(&'static str, String)> {
        let url = if self.keys.is_empty() {
            format!("{origin}/{token}{}", self.mount)
        } else {
            format!("{origin}{}", self.mount)
        };
        let placeholders = self.keys.iter().map(|&(name, _)| (name, format!("{token}{STANDS_FOR}{name}")));
        self.url_variables.iter().map(|&name| (name, url.clone())).chain(placeholders).collect()
    }

    /// A client may also have found the real key, in a file.
    fn key_for(&self, given: &str, token: &str) -> Option<&str> {
        let (start, name) = given.split_once(STANDS_FOR).map_or((given, None), |(start, name)| (start, Some(name)));
        let is_meant = |own| is_same(start, token) && name.is_none_or(|name| name == own);
        self.keys.iter().find(|(own, key)| is_meant(*own) || is_same(given, key)).map(|(_, key)| key.as_str())
    }

    /// Puts the keys in place of their placeholders. Returns where the request goes, and whether it had one.
    pub fn authorise(
        &self,
        token: &str,
        (path, query): (&str, Option<&str>),
        headers: &mut HeaderMap,
    ) -> Result<(Uri, bool)> {
        let mut has_key = false;
        for name in KEY_HEADERS {
            let Some((scheme, given)) = crate::http::text(headers, name).map(credential) else { continue };
            let real = self.key_for(given, token).and_then(|key| HeaderValue::from_str(&format!("{scheme}{key}")).ok());
            has_key |= real.is_some();
            match real {
                Some(real) => drop(headers.insert(name, real)),
                // It is for another provider, or for the gateway alone.
                None if given.starts_with(token) => drop(headers.remove(name)),
                None => {}
            }
        }
        let mut url = format!("{}{path}", self.base);
        for (at, pair) in query.into_iter().flat_map(|query| query.split('&')).enumerate() {
            let key = pair.strip_prefix("key=").and_then(|given| self.key_for(given, token));
            has_key |= key.is_some();
            url.push(if at == 0 { '?' } else { '&' });
            url += &key.map_or_else(|| pair.to_owned(), |key| format!("key={key}"));
        }
        Ok((url.parse().map_err(|_| bad_request("the path and query make no URL"))?, has_key))
    }
}
