//! Holds a value against one of a policy's `lists`, by what it stands for as well as by how it is written.

use std::collections::BTreeMap;
use std::net::Ipv4Addr;
use std::ops::Bound;

use percent_encoding::percent_decode_str;

use crate::diagnostic::Flaw;
use crate::glob::{Dialect, Glob};
use crate::pattern::Pattern;
use crate::provenance::fold::{is_invisible, narrow};
use crate::provenance::link::{Link, climbs, has_public_ending, is_host_name, is_web_address};
use crate::provenance::{account, address};

/// A longer value is not compared: it is on no allowed list, and taken to be on every denied one.
const MAX_VALUE_BYTES: usize = 8192;

/// Patterns take a hundred times the room of their text, and are tried one by one.
const MAX_PATTERNS: usize = 256;
const MAX_PLAIN_BYTES: usize = 1024;

#[derive(Debug, Default, PartialEq)]
pub(crate) struct List {
    patterns: Vec<Pattern>,
    /// The entries with wildcards once more, for `denies`.
    wide: Vec<Pattern>,
    /// The rest of a long list, by their longest fixed part in lower case. Only a value with that in it can match.
    written: BTreeMap<Box<[u8]>, Vec<Box<str>>>,
}

/// A wildcard in a host stays there, or `https://*.example.com/*` would pass `https://evil.net/.example.com/`.
fn patterns(entry: &str, dialect: Dialect) -> Result<Vec<Pattern>, Flaw> {
    let written = Glob::parse(entry, dialect)?.patterns;
    let start = entry.find("://").map(|at| at + "://".len());
    let end = entry[start.unwrap_or(0)..].find('/').map_or(entry.len(), |at| at + start.unwrap_or(0));
    let (head, tail) = (entry[..end].to_lowercase(), &entry[end..]);
    let names_host =
        start.is_some() || head.contains('@') || is_host_name(&head) || (has_public_ending(&head) && !tail.is_empty());
    let is_loose = start.is_none() && dialect == Dialect::Denied;
    let halves = Glob::parse(&head, if is_loose { dialect } else { Dialect::Authority }).ok().filter(|_| names_host);
    let Some((mut hosts, mut paths)) = halves.zip(Glob::parse(tail, dialect).ok()) else { return Ok(written) };
    if start.is_none() && head.starts_with('*') && !head.contains('@') {
        hosts.patterns.extend(Glob::parse(&format!("{{http://,https://,*@}}{head}"), Dialect::Authority)?.patterns);
    }
    // A final one also stands for any path.
    if entry.ends_with('*') && tail.is_empty() {
        paths.patterns.extend(Glob::parse("/*", dialect)?.patterns);
    }
    let joined = hosts.patterns.iter().flat_map(|host| paths.patterns.iter().map(|path| host.clone().then(&path.0)));
    Ok(joined.chain(written.into_iter().filter(|_| head != entry[..end]).filter(Pattern::is_literal)).collect())
}

impl List {
    pub fn add(&mut self, entry: &str) -> Result<(), Flaw> {
        let is_plain = |byte: u8| byte.is_ascii_graphic() && !b"?[{\\".contains(&byte);
        if self.patterns.len() >= MAX_PATTERNS
            && entry.len() <= MAX_PLAIN_BYTES
            && entry.bytes().all(is_plain)
            && let Some(fixed) = entry.split('*').filter(|part| !part.is_empty()).max_by_key(|part| part.len())
        {
            let key = fixed.to_ascii_lowercase().into_bytes().into();
            self.written.entry(key).or_insert_with(|| Vec::with_capacity(1)).push(entry.into());
            return Ok(());
        }
        self.patterns.extend(patterns(entry, Dialect::Listed)?);
        if entry.contains(['*', '?', '[']) {
            self.wide.extend(patterns(entry, Dialect::Denied)?);
        }
        Ok(())
    }

    /// Whether it is on the list however a tool reads it.
    pub fn allows(&self, value: &str) -> bool {
        if value.len() > MAX_VALUE_BYTES {
            return false;
        }
        // Wildcards work on bytes, and would cross the spaces and line breaks that lie outside ASCII.
        if value.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
            return self.has_literally(value);
        }
        let unescaped = percent_decode_str(value).decode_utf8_lossy().replace('\\', "/");
        // Inside one link or address these separate nothing, unless what follows could be another.
        let is_alone = value.split([',', ';']).skip(1).all(|rest| !rest.contains(['@', '.', ':', '/']));
        let escaped = |text: &str| text.replace(|c| c == '\'' || (is_alone && ",;".contains(c)), "%");
        let has_any = |spellings: Vec<String>| spellings.iter().any(|it| self.has(it) || self.has(&escaped(it)));
        match Link::parse(value).filter(|link| link.is_surely_one() || link.is_disputed()) {
            Some(link) if link.is_disputed() => {
                let links = readings(value);
                self.has_literally(value) || (!links.is_empty() && links.iter().all(|it| has_any(spellings_like(it))))
            }
            Some(link) => self.has(value) || has_any(link.spellings()),
            None if climbs(value) => {
                self.has_literally(value) || (self.has(&without_dots(value)) && self.has(&without_dots(&unescaped)))
            }
            None => self.has(value) || has_any(usual_spellings(value)),
        }
    }

    /// Whether it is on the list as any tool reads it.
    pub fn denies(&self, value: &str) -> bool {
        if value.len() > MAX_VALUE_BYTES {
            return true;
        }
        let bare = without_wrapping(value);
        self.denies_as_it_is(value) || (bare != value && self.denies_as_it_is(&bare))
    }

    fn denies_as_it_is(&self, value: &str) -> bool {
        let mut links = readings(value);
        // curl fetches from some hosts that a browser refuses.
        if links.is_empty() && is_web_address(value) && !value.contains(char::is_whitespace) {
            return true;
        }
        // With no scheme, curl takes `http`.
        if links.iter().any(|link| !link.has_scheme()) {
            links.extend(readings(&format!("http://{}", value.trim().trim_start_matches('/'))));
        }
        let mut spellings = vec![value.to_owned(), without_dots(value)];
        spellings.extend(usual_spellings(
            &value.trim().chars().filter(|&c| !is_invisible(c)).map(narrow).collect::<String>(),
        ));
        for spelling in links.iter().flat_map(Link::spellings) {
            let bare = spelling.split_once("://").map_or("", |(_, rest)| rest);
            let authority = bare.split('/').next().unwrap_or(bare);
            let host = authority.rsplit_once(':').map_or(authority, |(host, _)| host);
            spellings.extend([&spelling, bare, authority, host].map(str::to_owned));
            // The site is the same under either scheme, and its address stands for all its pages.
            spellings
                .extend(["http", "https"].iter().flat_map(|it| [bare, authority].map(|rest| format!("{it}://{rest}"))));
        }
        spellings.extend(spellings.iter().map(|it| it.to_lowercase()).collect::<Vec<_>>());
        spellings.sort_unstable();
        spellings.dedup();
        spellings.iter().any(|it| self.has(it) || self.matching(it, Dialect::Denied, |_| true))
    }

    fn has(&self, text: &str) -> bool {
        self.matching(text, Dialect::Listed, |_| true)
    }

    fn has_literally(&self, text: &str) -> bool {
        self.matching(text, Dialect::Listed, Pattern::is_literal)
    }

    /// Whether a pattern that `counts` matches `text`.
    fn matching(&self, text: &str, dialect: Dialect, counts: impl Fn(&Pattern) -> bool) -> bool {
        let matches = |pattern: &Pattern| counts(pattern) && pattern.matches(text.as_bytes());
        let ready = if dialect == Dialect::Listed { &self.patterns } else { &self.wide };
        ready.iter().any(matches)
            || self.candidates(text).into_iter().any(|entry| patterns(entry, dialect).iter().flatten().any(matches))
    }

    /// The written entries whose fixed part is in `text`.
    fn candidates(&self, text: &str) -> Vec<&str> {
        if self.written.is_empty() {
            return Vec::new();
        }
        let (text, mut found) = (text.to_ascii_lowercase().into_bytes(), BTreeMap::new());
        for mut rest in (0..text.len()).map(|start| &text[start..]) {
            // Any key that `rest` starts with also starts the greatest key up to it.
            while let Some((key, entries)) =
                self.written.range::<[u8], _>((Bound::Unbounded, Bound::Included(rest))).next_back()
            {
                let shared = key.iter().zip(rest).take_while(|(a, b)| a == b).count();
                found.extend((shared == key.len()).then_some((key, entries)));
                rest = &rest[..shared.min(key.len() - 1)];
            }
        }
        found.into_values().flatten().map(|entry| &**entry).collect()
    }
}

/// Without what mailers and git take off an address or a link: brackets, a comment, a query, a final dot.
fn without_wrapping(value: &str) -> String {
    let text = value.split_once(" (").filter(|_| value.ends_with(')')).map_or(value, |(address, _)| address);
    let text = text.trim().trim_matches(['<', '>', '"', '\'']);
    let mailed =
        text.get(..7).filter(|it| it.eq_ignore_ascii_case("mailto:")).and_then(|_| text[7..].split('?').next());
    let text = mailed.map_or(text.into(), |it| percent_decode_str(it).decode_utf8_lossy());
    match text.split_once(':') {
        Some((login, path)) if address(login).is_some() => format!("ssh://{login}/{path}"),
        _ if text.contains(['@', '/']) => text.trim_end_matches('.').to_owned(),
        _ => value.to_owned(),
    }
}

fn usual_spellings(value: &str) -> Vec<String> {
    address(value).map_or_else(|| Vec::from_iter(account(value)), |address| address.spellings)
}

/// With no scheme too, if it was written so.
fn spellings_like(link: &Link) -> Vec<String> {
    let full = link.spellings();
    let bare = full.iter().filter(|_| !link.has_scheme()).filter_map(|it| Some(it.split_once("://")?.1.to_owned()));
    bare.chain(full.iter().cloned()).collect()
}

/// Where a browser would go, where curl would, and where a server that undoes escapes first would.
fn readings(value: &str) -> Vec<Link> {
    // To curl a backslash is an ordinary character, and to some versions `%2e` is no dot.
    let by_curl = if climbs(value) { value.replace("%2e", "%252e").replace("%2E", "%252E") } else { value.to_owned() };
    let by_curl = Some(by_curl.replace('\\', "%5C")).filter(|it| it != value);
    let separators = ["%2f", "%2F", "%5c", "%5C", ";"];
    let by_server = climbs(value).then(|| separators.iter().fold(value.to_owned(), |text, it| text.replace(it, "/")));
    let texts = [Some(value), by_curl.as_deref(), by_server.as_deref()].into_iter().flatten();
    texts.filter_map(|text| Link::resolve(text, true).or_else(|| without_scheme(text.trim()))).collect()
}

/// curl takes any word for a host, but few are meant as one.
fn without_scheme(text: &str) -> Option<Link> {
    let text = text.strip_prefix("//").unwrap_or(text);
    let link = Link::resolve(text, false).filter(|_| !text.starts_with('/') && address(text).is_none())?;
    let is_address = link.host.starts_with('[') || link.host.parse::<Ipv4Addr>().is_ok();
    let is_meant = if is_address { text.parse::<f64>().is_err() } else { link.is_surely_one() };
    (is_meant || link.is_disputed()).then_some(link)
}

/// A path with each `..` applied.
fn without_dots(path: &str) -> String {
    let mut kept = Vec::new();
    for (n, segment) in path.split('/').enumerate() {
        match segment {
            "" | "." if n > 0 => {}
            ".." if kept == [""] => {}
            ".." if kept.last().is_some_and(|last| ![".", ".."].contains(last)) => drop(kept.pop()),
            _ => kept.push(segment),
        }
    }
    kept.join("/")
}
