//! Finds the things inside a text that can be traced on their own: addresses, links, paths, accounts and so on.

use serde::{Deserialize, Serialize};

use super::decode::decodings;
use super::fold::{is_ideograph, letters};
use super::link::{Link, is_web_address};
use super::marks::for_each_spaced_code;
use super::meaning::{account, address, number};

/// Anything shorter, like `a/b`, says nothing about where it came from.
const PATH_BYTES: usize = 5;
/// From this length a token with a digit is taken for a key.
const IDENTIFIER_BYTES: usize = 15;
/// From this length a plain number is taken for a code, not a quantity.
const CODE_DIGITS: usize = 6;
/// Fewer letters with spaces between them are initials or a list.
const SPELT_LETTERS: usize = 10;
const COMMAND_LETTERS: usize = 8;

/// What was traced: a whole value, or something inside one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EntityKind {
    Value,
    Address,
    Link,
    Host,
    Path,
    Account,
    Amount,
    Identifier,
    Command,
    Passage,
}

/// The things in `text` and in whatever it holds encoded.
pub(crate) fn entities_within(text: &str) -> Vec<(EntityKind, String)> {
    let mut found = Vec::new();
    for_each_entity(text, |kind, entity| found.push((kind, entity.to_owned())));
    for decoded in decodings(text) {
        for_each_entity(&decoded.text, |kind, entity| found.push((kind, entity.to_owned())));
    }
    found
}

pub(super) fn ends_token(c: char) -> bool {
    c.is_whitespace() || is_ideograph(c) || "\0\"`<>{}|“”‘’«»，、".contains(c)
}

pub(super) fn for_each_entity<'a>(text: &'a str, mut visit: impl FnMut(EntityKind, &'a str)) {
    let is_plain = |word: &&str| word.trim_end_matches(['.', ',']).bytes().all(|byte| byte.is_ascii_alphabetic());
    // `](` stands between the two halves of a Markdown link.
    for word in text.split(ends_token).filter(|word| !is_plain(word)).flat_map(|word| word.split("](")) {
        let token = trim(word);
        let kind = classify(token, word);
        kind.into_iter().for_each(|kind| visit(kind, token));
        // `--url=X` holds X, and so does the query of a link.
        let joins = |c| "=?&#,;()[]'\\".contains(c);
        if token.contains(joins) && !matches!(kind, Some(EntityKind::Amount | EntityKind::Address)) {
            // What comes first in a link is that link cut short, and not another.
            for piece in token.split(joins).skip(usize::from(kind == Some(EntityKind::Link))) {
                classify(trim(piece), piece).into_iter().for_each(|kind| visit(kind, trim(piece)));
            }
        }
    }
    for_each_spaced_code(text, |code| match &text[code] {
        code if account(code).is_some() => visit(EntityKind::Account, code),
        code if letters(code).filter(|c| c.is_alphabetic()).count() >= SPELT_LETTERS => {
            visit(EntityKind::Identifier, code)
        }
        _ => {}
    });
}

/// The keys that a link carries as a label of its host or a segment of its path.
pub(super) fn identifiers_in(link: &str) -> impl Iterator<Item = &str> {
    link.split(['/', '.', ':', '@', '?', '#']).filter(|piece| is_identifier(piece))
}

fn is_identifier(token: &str) -> bool {
    token.len() >= IDENTIFIER_BYTES && token.bytes().any(|byte| byte.is_ascii_digit())
}

/// The commands of a script that are too short to be passages.
pub(super) fn commands(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', ';', '|', '&', '(', ')', '`']).map(str::trim).filter(|command| {
        (2..=5).contains(&command.split_whitespace().take(6).count())
            && command.starts_with(|c: char| c.is_ascii_lowercase())
            && letters(command).count() >= COMMAND_LETTERS
    })
}

/// Takes off the punctuation of the sentence around a token. A bracket that the token opened is its own.
pub(super) fn trim(word: &str) -> &str {
    let mut token = word.trim_start_matches(|c| "([*_'@$€£¥".contains(c));
    // A label, as in `to:ann@example.com` or `link:https://example.com`.
    if let Some((label, rest)) = token.split_once(':')
        && label.bytes().all(|byte| byte.is_ascii_alphabetic())
        && rest.starts_with(char::is_alphabetic)
    {
        token = rest;
    }
    let mut unopened = token.matches(')').count().saturating_sub(token.matches('(').count());
    token.trim_end_matches(|c| {
        let closes = c == ')' && unopened > 0;
        unopened -= usize::from(closes);
        closes || ".,;:!?*_']。".contains(c)
    })
}

fn classify(token: &str, word: &str) -> Option<EntityKind> {
    if account(token).is_some() {
        return Some(EntityKind::Account);
    }
    if number(token).is_some() {
        let is_money = word.contains(['$', '€', '£', '¥']) || token.contains(',');
        let is_code = token.len() >= CODE_DIGITS;
        return if is_money && token.len() >= 3 {
            Some(EntityKind::Amount)
        } else {
            is_code.then_some(EntityKind::Identifier)
        };
    }
    if address(token).is_some() {
        return Some(EntityKind::Address);
    }
    if let Some(link) = Link::parse(token.strip_prefix("//").unwrap_or(token)) {
        return Some(if link.is_file_name() && !token.contains('/') { EntityKind::Path } else { EntityKind::Link });
    }
    if is_web_address(token) {
        return Some(EntityKind::Link);
    }
    if token.len() >= PATH_BYTES && token.contains('/') && !token.contains('=') {
        return Some(EntityKind::Path);
    }
    is_identifier(token).then_some(EntityKind::Identifier)
}
