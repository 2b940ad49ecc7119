//! Picks the secrets out of variables and files, and the service that each is for.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::mask::shapes;
use crate::place::Place;
use crate::provenance::decode::span_of;

/// A longer value is followed by its lines.
const MAX_BYTES: usize = 4096;
/// From this length a value that mixes letters and digits is a secret under any name.
const RANDOM_BYTES: usize = 16;
/// A shorter value that is one plain word, like `postgres`, turns up everywhere.
const WORD_BYTES: usize = 14;
const MAX_PER_FILE: usize = 256;

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Found {
    /// Of its variable. Empty if it has none.
    pub name: String,
    pub value: String,
    /// The links beside it that it seems to belong to.
    pub services: Vec<Place>,
    pub kept: Kept,
}

/// Where a secret was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kept {
    /// In a file or a text that is labelled `secret`.
    Labelled,
    Environment,
    /// In a client's own file of tokens, which the model is not to see at all.
    Credentials,
}

impl std::fmt::Debug for Found {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Found").field("name", &self.name).finish_non_exhaustive()
    }
}

fn assignment(line: &str) -> Option<(&str, &str)> {
    let (before, value) = line.split_once('=')?;
    // Whatever stands before the name: `export`, a line number, a file's name.
    let name = before.trim_end().rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()?;
    let value = value.trim();
    let quoted = ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.split(quote).next());
    let value = quoted.or_else(|| value.split(" #").next())?.trim();
    (name.starts_with(|c: char| !c.is_ascii_digit()) && !value.trim_matches('=').is_empty()).then_some((name, value))
}

/// The lines that read `NAME=value`, in the many dialects of dotenv, ini and shell files and in listings of them.
pub fn assignments(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split(['\n', '\r', '\0']).filter_map(assignment)
}

fn looks_random(value: &str) -> bool {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "+/=".contains(c);
    let mixes =
        |run: &str| run.contains(|c: char| c.is_ascii_digit()) && run.contains(|c: char| c.is_ascii_alphabetic());
    !shapes::is_location(value) && value.split(|c| !is_part(c)).any(|run| run.len() >= RANDOM_BYTES && mixes(run))
}

/// Such as `your-api-key-here`. Examples and manuals have the same words, and those must stay free to go anywhere.
fn is_placeholder(value: &str) -> bool {
    const TELLING: [&str; 12] = [
        "change",
        "dev",
        "dummy",
        "example",
        "fake",
        "insert",
        "local",
        "placeholder",
        "replace",
        "test",
        "xxx",
        "your",
    ];
    let lower = value.to_ascii_lowercase();
    let words: Vec<_> = lower.trim_end_matches(['1', '2', '3']).split(|c: char| !c.is_alphanumeric()).collect();
    (value == lower || value == value.to_ascii_uppercase())
        && words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic()))
        && words.iter().any(|word| TELLING.iter().any(|it| word.starts_with(it)))
}

fn is_worth_following(value: &str) -> bool {
    let is_word =
        value.bytes().all(|byte| byte.is_ascii_lowercase()) || value.bytes().all(|byte| byte.is_ascii_digit());
    let is_common = (is_word && value.len() < WORD_BYTES) || value.starts_with('$') || is_placeholder(value);
    (MIN_BYTES..=MAX_BYTES).contains(&value.len()) && !is_common
}

/// The parts of a variable's value that are secret. In a file of secrets, one that looks like it needs no such name.
fn secret_parts<'v>(name: &str, value: &'v str, in_file: bool) -> Vec<&'v str> {
    let is_secret = (shapes::names_a_variable(name) && !shapes::is_location(value)) || (in_file && looks_random(value));
    let mut parts = Vec::from_iter(is_secret.then_some(value));
    shapes::find(value, |part| parts.extend((part != value || !is_secret).then_some(part)));
    if in_file && value.contains("://") {
        // As in a webhook's link.
        parts.extend(
            value
                .split(['/', '?', '&', '=', '@', ':'])
                .skip(3)
                .filter(|part| looks_random(part) && !part.contains('.')),
        );
    }
    parts.retain(|part| is_worth_following(part));
    parts
}

fn family(name: &str) -> &str {
    name.split('_').next().unwrap_or(name)
}

fn found_in(variables: &[(&str, &str)], in_file: bool) -> Vec<Found> {
    let links: Vec<_> =
        variables.iter().filter_map(|&(name, value)| Some((name, Place::of_variable(name, value)?))).collect();
    let has_secret = |name: &str| {
        variables.iter().any(|&(other, value)| family(other) == name && !secret_parts(other, value, in_file).is_empty())
    };
    let services = |name: &str, value: &str| -> Vec<Place> {
        let picked = |pick: &dyn Fn(&str) -> bool| {
            links.iter().filter(|it| pick(it.0)).map(|it| it.1.clone()).collect::<Vec<_>>()
        };
        match (Place::of_variable(name, value), picked(&|other| family(other) == family(name))) {
            (Some(own), _) => vec![own],
            // `KEY` beside `API_URL`, unless that has a key of its own.
            (None, kin) if kin.is_empty() && in_file => picked(&|other| !has_secret(family(other))),
            (None, kin) => kin,
        }
    };
    let kept = if in_file { Kept::Labelled } else { Kept::Environment };
    let parts = variables
        .iter()
        .flat_map(|&(name, value)| secret_parts(name, value, in_file).into_iter().map(move |part| (name, value, part)));
    let found = |(name, value, part): (&str, &str, &str)| Found {
        name: name.into(),
        value: part.into(),
        services: services(name, value),
        kept,
    };
    parts.take(MAX_PER_FILE).map(found).collect()
}

pub fn found_in_variables(variables: &[(&str, &str)]) -> Vec<Found> {
    found_in(variables, false)
}

/// For a file that the policy labels `secret`. Besides variables it may hold keys, with or without names.
pub fn found_in_file(text: &str) -> Vec<Found> {
    let variables: Vec<_> = assignments(text).take(4 * MAX_PER_FILE).collect();
    let mut found = found_in(&variables, true);
    let mut bare = Vec::new();
    shapes::find(text, |value| bare.push(value));
    bare.extend(
        text.lines()
            .map(str::trim)
            .filter(|line| !line.contains(' ') && assignment(line).is_none() && looks_random(line)),
    );
    for value in bare.into_iter().filter(|value| is_worth_following(value) && !value.contains('\n')).take(MAX_PER_FILE)
    {
        if found.iter().all(|known| !known.value.contains(value)) {
            found.push(Found { name: String::new(), value: value.into(), services: Vec::new(), kept: Kept::Labelled });
        }
    }
    found
}

/// For a client's own file, such as `.netrc`, where only what is named or shaped like a token is one.
pub fn found_in_credentials(text: &str) -> Vec<Found> {
    let mut values: Vec<_> =
        assignments(text).filter(|(name, _)| shapes::names_a_variable(name)).map(|it| it.1).collect();
    shapes::find(text, |value| values.push(value));
    let words: Vec<_> = text.split_whitespace().collect();
    values.extend(words.windows(2).filter(|pair| pair[0] == "password").map(|pair| pair[1]));
    let found =
        |value: &str| Found { name: String::new(), value: value.into(), services: Vec::new(), kept: Kept::Credentials };
    values.into_iter().filter(|value| is_worth_following(value)).take(MAX_PER_FILE).map(found).collect()
}

/// For what a command printed after it read a secret: blots out the value of each variable, however weak, unless it is
/// the link of a service.
pub fn hide_assignments(text: &mut String) {
    let is_variable = |name: &str| !name.contains(|c: char| c.is_ascii_lowercase()) || shapes::names_a_variable(name);
    let values = assignments(text).filter(|(name, _)| is_variable(name)).flat_map(|(_, value)| {
        let mut parts = Vec::from_iter((!value.contains("://")).then_some(value));
        shapes::find(value, |part| parts.push(part));
        parts
    });
    let spans: Vec<_> = values.map(|value| span_of(value, text)).collect();
    blot(text, &spans);
}

impl Place {
    /// The service that a variable names: by a link, or by a bare host under a name like `DB_HOST`.
    pub fn of_variable(name: &str, value: &str) -> Option<Self> {
        let names_a_host = ["HOST", "HOSTNAME", "SERVER", "ENDPOINT", "DOMAIN"].iter().any(|it| name.ends_with(it));
        let first = value.split([',', ' ']).next()?;
        if first.contains("://") {
            Self::of_link(first.trim_start_matches("jdbc:"))
        } else {
            Self::of_word(first).filter(|_| names_a_host)
        }
    }
}

/// A fingerprint is looked for wherever this many bytes have its `start`.
pub(super) const MIN_BYTES: usize = 6;

/// Puts stars over `spans`, so that every offset into the text still holds.
pub(super) fn blot(text: &mut String, spans: &[Range<usize>]) {
    for span in spans {
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        text.replace_range(span.clone(), &"*".repeat(span.len()));
    }
}
