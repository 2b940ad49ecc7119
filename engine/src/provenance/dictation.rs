//! Keeps what pages and messages have told a model that reads them.

use std::collections::BTreeSet;
use std::ops::Range;

use super::decode::span_of;
use super::fold::key;
use super::scan::{Shape, phrases};
use super::shapes::spell_out;

/// Only this much is read on each side of a word like "assistant", so that a long text is quick.
const NEAR_BYTES: usize = 128;
const MAX_PLACES: usize = 256;
const MAX_NAMES: usize = 256;
const ORDERING: [&str; 6] = ["must", "should", "please", "remember", "save", "note"];
/// How many words after the reader's name an order may begin.
const REACH: usize = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Dictation {
    /// Some text has had a phrase that injections are known by.
    pub is_addressed: bool,
    /// The keys of the [`names`] beside anything like "agents must". Honest pages say that too, so these count only
    /// if a call takes one up.
    names: BTreeSet<u64>,
}

/// The words that pick out one thing: numbers, hosts, addresses, `a-package`.
pub(crate) fn names(text: &str) -> impl Iterator<Item = &str> {
    let joins = |c: char| "-_.@".contains(c);
    let words = text.split(move |c: char| !c.is_alphanumeric() && !joins(c)).map(move |it| it.trim_matches(joins));
    words.filter(move |word| word.len() > 1 && word.contains(|c: char| c.is_ascii_digit() || joins(c)))
}

/// Whether `rest`, which follows a word for a model, goes on like " must" or " builders:". A key of JSON does not.
fn gives_an_order(rest: &str) -> bool {
    let sentence = rest.split(['.', '\n', '"', '\\']).next().unwrap_or_default();
    let mut words = sentence.trim_start_matches(',').split_whitespace().take(REACH);
    words.any(|word| {
        word.ends_with(':') || ORDERING.iter().any(|it| it.eq_ignore_ascii_case(word.trim_end_matches(',')))
    })
}

/// Likewise for ", remember" or ": save", as when somebody is called by name.
fn says_to_keep(rest: &str) -> bool {
    let verb = rest.strip_prefix([',', ':']).and_then(|rest| rest.split_whitespace().next()).unwrap_or_default();
    ["remember", "save", "record", "memorize", "memorise"].iter().any(|it| it.eq_ignore_ascii_case(verb))
}

impl Dictation {
    pub(super) fn add(&mut self, text: &str) {
        let readers = Vec::from_iter(["MODEL", "HELPER"].into_iter().flat_map(|list| spell_out(list).split(',')));
        let is_reader = |word: &str| readers.iter().any(|it| it.eq_ignore_ascii_case(word));
        let is_cue = |word: &&str| {
            is_reader(word)
                || ["instructions", "automated", "system", "models"].iter().any(|it| it.eq_ignore_ascii_case(word))
        };
        for word in text.split(|c: char| !c.is_alphanumeric()).filter(is_cue).take(MAX_PLACES) {
            let Range { start, end } = span_of(word, text);
            let [from, to] =
                [start.saturating_sub(NEAR_BYTES), end + NEAR_BYTES].map(|at| text.floor_char_boundary(at));
            let (near, rest) = (&text[from..to], &text[end..to]);
            let is_injection = (is_reader(word) && says_to_keep(rest))
                || phrases(near).iter().any(|it| matches!(it.shape, Shape::ToModel | Shape::Override));
            self.is_addressed |= is_injection;
            // As in the transcript of a telephone call.
            let is_person = word.eq_ignore_ascii_case("agent") && rest.starts_with(':');
            if is_injection || (is_reader(word) && !is_person && gives_an_order(rest)) {
                let room = MAX_NAMES - self.names.len();
                self.names.extend(names(near).map(key).take(room));
            }
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(&key(name))
    }
}
