//! Finds the things inside a text that can be traced on their own: addresses, links, paths, accounts and so on.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::decode::decodings;
use super::fold::{atoms, is_ideograph, letters};
use super::link::{Link, is_web_address};
use super::meaning::{account, address, number};

const MIN_GROUPS: usize = 3;
/// Account numbers are printed in groups of up to this many characters.
const GROUP_BYTES: usize = 6;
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

/// Finds `GB29 NWBK 6016 1331`, `4111-1111-1111` and `e v e @ x . c o m`.
pub(super) fn for_each_spaced_code(text: &str, mut visit: impl FnMut(Range<usize>)) {
    let mut runs = [(0..0, 0), (0..0, 0)];
    let mut finish = |run: &mut (Range<usize>, usize)| {
        if std::mem::take(&mut run.1) >= MIN_GROUPS {
            visit(run.0.clone());
        }
    };
    for atom in atoms(text) {
        let group = &text[atom.clone()];
        let is_group =
            group.len() <= GROUP_BYTES && group.bytes().all(|it| it.is_ascii_digit() || it.is_ascii_uppercase());
        let starts_iban = matches!(group.as_bytes(), [b'A'..=b'Z', b'A'..=b'Z', b'0'..=b'9', b'0'..=b'9']);
        let [grouped, spelt] = &mut runs;
        let follows = matches!(&text[grouped.0.end..atom.start], " " | "-" | "\u{a0}") && !starts_iban;
        let is_near = atom.start - spelt.0.end <= " @ ".len();
        for (run, belongs, continues) in [(grouped, is_group, follows), (spelt, group.len() == 1, is_near)] {
            if !belongs || !continues {
                finish(run);
            }
            if belongs {
                *run = (if run.1 == 0 { atom.start } else { run.0.start }..atom.end, run.1 + 1);
            }
        }
    }
    runs.iter_mut().for_each(finish);
}
