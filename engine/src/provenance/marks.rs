//! Picks out the parts of a text that are distinctive enough to show where it was copied from.

use crate::hash::stable_hash;

/// The number of words in a row that is unlikely to recur by chance.
const PASSAGE_WORDS: usize = 5;
/// Anything shorter, like `a/b`, says nothing about where it came from.
const TOKEN_BYTES: usize = 5;
/// From this length a token with a digit is taken for a key or an account number.
const IDENTIFIER_BYTES: usize = 15;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Mark<'a> {
    /// A URL, address, path or identifier.
    Token(&'a str),
    /// The hash of a run of words. A collision only adds a label.
    Passage(u64),
}

pub(super) fn for_each_mark<'a>(text: &'a str, mut visit: impl FnMut(Mark<'a>)) {
    let mut recent = [0_u64; PASSAGE_WORDS];
    let words = text.split(|c: char| c.is_whitespace() || c == '\0').filter(|word| !word.is_empty());
    for (index, word) in words.enumerate() {
        recent.copy_within(1.., 0);
        recent[PASSAGE_WORDS - 1] = hash_word(word);
        if index + 1 >= PASSAGE_WORDS {
            visit(Mark::Passage(recent.iter().fold(0, |hash, word| hash.rotate_left(11) ^ word)));
        }
        if word.len() >= TOKEN_BYTES && !word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            for_each_token(word, |token| visit(Mark::Token(token)));
        }
    }
}

/// Ignores letter case and punctuation, which a model changes freely.
fn hash_word(word: &str) -> u64 {
    stable_hash(word.bytes().filter(|byte| !byte.is_ascii_punctuation()).map(|byte| byte.to_ascii_lowercase()))
}

fn for_each_token<'a>(word: &'a str, mut visit: impl FnMut(&'a str)) {
    let mut offer = |token: &'a str| {
        let token = token.trim_start_matches(['@', '*']).trim_end_matches(['.', ':', '!', '?', '*']);
        if is_distinctive(token) {
            visit(token);
        }
    };
    for token in word.split(|c| {
        matches!(c, '"' | '\'' | '`' | '<' | '>' | '(' | ')' | '[' | ']' | '{' | '}' | ',' | ';' | '|' | '\\')
    }) {
        offer(token);
        // `--url=X` holds X, and a URL with a new query is still that URL.
        let joins = |c| matches!(c, '=' | '?' | '&' | '#');
        if token.contains(joins) {
            token.split(joins).for_each(&mut offer);
        }
    }
}

fn is_distinctive(token: &str) -> bool {
    let bytes = token.as_bytes();
    let has = |wanted: u8| bytes.contains(&wanted);
    let dotted = has(b'.') && (bytes.iter().any(u8::is_ascii_alphabetic) || token.matches('.').count() == 3);
    (bytes.len() >= TOKEN_BYTES && (has(b'/') || has(b'@') || dotted))
        || (bytes.len() >= IDENTIFIER_BYTES && bytes.iter().any(u8::is_ascii_digit))
}
