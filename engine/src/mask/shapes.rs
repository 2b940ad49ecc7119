//! Finds secrets in a command or other text by their form, or by the name that stands before them.
//!
//! What is found is hidden from whoever reads the log. So it is never more than a word or a quoted string, and holds
//! nothing that a shell would run.

/// How the keys of well-known services begin.
const PREFIXES: [&str; 21] = [
    "sk-",
    "sk_",
    "rk_",
    "ghp_",
    "gho_",
    "ghu_",
    "ghs_",
    "ghr_",
    "github_pat_",
    "glpat-",
    "xoxb-",
    "xoxp-",
    "xapp-",
    "AKIA",
    "ASIA",
    "AIza",
    "ya29.",
    "npm_",
    "pypi-",
    "hf_",
    "eyJ",
];
const RANDOM_RUN: usize = 12;
/// How a secret's name ends, without case and separators.
const NAMES: [&str; 14] = [
    "password",
    "passwd",
    "passphrase",
    "secret",
    "token",
    "apikey",
    "accesskey",
    "secretkey",
    "privatekey",
    "credential",
    "credentials",
    "authorization",
    "cookie",
    "signature",
];
const LONGEST_NAME: usize = "authorization".len();
const SCHEMES: [&str; 3] = ["bearer ", "basic ", "token "];
/// Clients, by how their names start, with the option for a password and whether that must be joined to it.
const PASSWORD_OPTIONS: [(&str, &str, bool); 11] = [
    ("mysql", "-p", true),
    ("mariadb", "-p", true),
    ("redis-cli", "-a", false),
    ("valkey-cli", "-a", false),
    ("sshpass", "-p", false),
    ("mongo", "-p", false),
    ("sqlcmd", "-P", false),
    ("ldap", "-w", false),
    ("login", "-p", false),
    ("zip", "-P", false),
    ("unzip", "-P", false),
];
const MIN_BYTES: usize = 4;
const MAX_VALUE_BYTES: usize = 4096;
const MAX_QUOTED_BYTES: usize = 256;

pub fn names_a_secret(name: &str) -> bool {
    let mut tail = [0; LONGEST_NAME];
    let letters = name.bytes().rev().filter(u8::is_ascii_alphanumeric);
    tail.iter_mut().rev().zip(letters).for_each(|(place, letter)| *place = letter.to_ascii_lowercase());
    let is_last = |ending: &&str| ending.as_bytes().last() == tail.last();
    NAMES.into_iter().filter(is_last).any(|ending| tail.ends_with(ending.as_bytes()))
}

/// Variables go by shorter names than fields do, such as `DB_PASS` and `STRIPE_KEY`.
pub fn names_a_variable(name: &str) -> bool {
    let last = name.rsplit_once('_').map(|(_, last)| last.to_ascii_uppercase());
    let is_short = last.is_some_and(|last| ["PASS", "PW", "PWD", "KEY", "PAT", "AUTH", "SALT"].contains(&&*last));
    names_a_secret(name) || is_short || matches!(name, "PASS" | "KEY" | "SSHPASS")
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.')
}

fn is_key(word: &str) -> bool {
    let is_random = |run: &str| run.len() >= RANDOM_RUN && !run.bytes().all(|byte| byte.is_ascii_lowercase());
    let mut rests = PREFIXES.iter().filter_map(|prefix| word.strip_prefix(prefix));
    word.len() > RANDOM_RUN && rests.any(|rest| rest.split(['_', '-', '.']).any(is_random))
}

pub fn is_location(text: &str) -> bool {
    ["/", "./", "../", "~/"].iter().any(|start| text.starts_with(start)) || text.contains("://")
}

/// The word or quoted string that `text` starts with.
fn value(text: &str) -> &str {
    let text = text.trim_start_matches([' ', '\\']);
    let quoted = text.strip_prefix(['"', '\'']);
    let inner = quoted.unwrap_or(text);
    let has_scheme = |scheme: &&&str| inner.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme));
    let inner = SCHEMES.iter().find(has_scheme).map_or(inner, |scheme| &inner[scheme.len()..]);
    let until =
        |stops: &str| &inner[..inner.find(|c: char| c.is_control() || stops.contains(c)).unwrap_or(inner.len())];
    let string = quoted.map(|_| until("\"'`$\\")).filter(|string| string.len() <= MAX_QUOTED_BYTES);
    let closed = string.filter(|string| inner[string.len()..].trim_start_matches('\\').starts_with(&text[..1]));
    closed.unwrap_or_else(|| until(" \"'`$\\;&|<>(){}[],"))
}

/// The password of the URL whose scheme `rest` follows.
fn password(rest: &str) -> Option<&str> {
    let authority = rest.strip_prefix("://")?;
    let end = authority.find(|c: char| c.is_whitespace() || "/?#\"'`".contains(c)).unwrap_or(authority.len());
    Some(authority[..end].rsplit_once('@')?.0.split_once(':')?.1)
}

/// The value that follows `word`, if that announces a secret, and the part of it that is one.
fn announced<'t>(word: &str, rest: &'t str) -> Option<(&'t str, Option<&'t str>)> {
    if matches!(word, "-u" | "--user") {
        let found = value(rest.strip_prefix([' ', '='])?);
        return Some((found, found.split_once(':').map(|(_, password)| password)));
    }
    let is_bearer = word.eq_ignore_ascii_case("bearer");
    let is_variable =
        !word.contains(|c: char| c.is_ascii_lowercase()) && rest.starts_with('=') && names_a_variable(word);
    if !is_bearer && !is_variable && !names_a_secret(word) && !matches!(word, "--pass" | "-pass" | "-passin") {
        return None;
    }
    let assigned = rest.trim_start_matches(['"', '\'', '\\', ' ']).strip_prefix(['=', ':']);
    let found = value(assigned.or_else(|| rest.strip_prefix(' ').filter(|_| is_bearer || word.starts_with('-')))?);
    Some((found, (!found.starts_with("--")).then_some(found)))
}

/// The password that a client takes after an option of its own, such as `-p`, which means other things to others.
fn option_password<'t>(client: &str, from_word: &'t str) -> Option<&'t str> {
    let (_, option, is_joined) = PASSWORD_OPTIONS.iter().find(|(name, ..)| client.starts_with(name))?;
    let after = from_word.strip_prefix(option)?;
    // For these a separate word is not the password, but the database.
    (!(*is_joined && after.starts_with(' '))).then(|| value(after))
}

fn private_keys(text: &str) -> impl Iterator<Item = &str> {
    let is_armour = |c: char| c.is_ascii_alphanumeric() || "+/=\r\n\\".contains(c);
    let bodies = text.split("PRIVATE KEY-----").skip(1).filter_map(|rest| Some(rest.split_once("-----END")?.0));
    bodies.filter(move |body| body.chars().all(is_armour))
}

pub fn find<'t>(text: &'t str, mut visit: impl FnMut(&'t str)) {
    let mut offer = |found: &'t str| {
        if found.len() >= MIN_BYTES && !matches!(found, "true" | "false" | "null" | "None") {
            visit(found);
        }
    };
    private_keys(text).for_each(&mut offer);
    // No word within one value announces another, so that the time stays linear. `unread` is the length after it.
    let (mut rest, mut unread) = (text, text.len());
    let mut client = "";
    while let Some(start) = rest.find(is_in_word) {
        if rest[..start].contains(['\n', ';', '|', '&']) {
            client = "";
        }
        let from_word = &rest[start..rest.floor_char_boundary(start + MAX_VALUE_BYTES)];
        let word;
        (word, rest) = rest[start..].split_at(rest[start..].find(|c| !is_in_word(c)).unwrap_or(rest.len() - start));
        let following = &rest[..rest.floor_char_boundary(MAX_VALUE_BYTES)];
        let mut found = password(following);
        if client.is_empty() && PASSWORD_OPTIONS.iter().any(|(name, ..)| word.starts_with(name)) {
            client = word;
        } else if let Some(password) = option_password(client, from_word) {
            (found, client) = (Some(password), "");
        } else if is_key(word) {
            found = Some(word.trim_end_matches('.'));
        } else if rest.len() < unread
            && !following.starts_with("://")
            && let Some((value, secret)) = announced(word, following)
        {
            (found, unread) = (secret, rest.len() - value.len());
        }
        found.filter(|found| !is_location(found)).into_iter().for_each(&mut offer);
    }
}

/// Only those that are secrets by their own form, whatever a stranger writes before them.
pub fn find_keys<'t>(text: &'t str, visit: impl FnMut(&'t str)) {
    private_keys(text).chain(text.split(|c| !is_in_word(c)).filter(|word| is_key(word))).for_each(visit);
}
