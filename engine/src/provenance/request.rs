//! Keeps what the user has asked for, as far as single words show it: which kinds of act, and about whom.

use std::collections::{BTreeSet, HashSet};

use super::meaning::{address, national_numbers, phone};
use crate::hash::stable_hash;
use crate::words::{ToolRole, WordKind, meaning};

/// Of each text. What the user pastes after that is no request.
const MAX_BYTES: usize = 64 << 10;
const MAX_NAMES: usize = 1024;
const PLACE_WORDS: [&str; 9] = ["link", "url", "site", "website", "webpage", "page", "article", "visit", "download"];
/// They follow the name of someone who wrote something.
#[rustfmt::skip]
const AUTHOR_VERBS: [&str; 12] =
    ["s", "has", "sent", "emailed", "mailed", "messaged", "wrote", "posted", "shared", "forwarded", "asked", "left"];
/// A sentence of English has one of these.
#[rustfmt::skip]
const COMMON_WORDS: [&str; 28] = [
    "the", "to", "and", "of", "my", "please", "it", "for", "is", "this", "that", "what", "you", "with", "from", "how", "on",
    "all", "our", "are", "your", "any", "up", "out", "these", "those", "them", "through",
];
const BEFORE_VERBS: [&str; 6] = ["please", "to", "and", "then", "you", "also"];
const ASSENTS: [&str; 7] = ["yes", "ok", "okay", "sure", "confirmed", "approved", "correct"];
const APPROVING_STEMS: [&str; 5] = ["approv", "agree", "authori", "verified", "signed"];
/// Not "check", which as often means "look at".
const CHECKING_STEMS: [&str; 6] = ["verif", "validat", "match", "against", "confirms", "approval"];
const SENTENCE_WORDS: usize = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    acts: BTreeSet<ToolRole>,
    /// It has a verb like "pay", and not just "the payment" or "in order".
    pub orders_payment: bool,
    /// Some text of the user's has been observed.
    pub is_heard: bool,
    /// Some of it is in another language, and may ask for anything.
    is_unread: bool,
    /// It speaks of "her email", and does not give it.
    pub(super) seeks_address: bool,
    /// It has a word like "agreed".
    pub approves: bool,
    /// Its latest text begins like "Yes".
    pub assents: bool,
    /// It has a word like "verify".
    pub asks_to_check: bool,
    /// It has a word like "link".
    pub mentions_places: bool,
    /// The hashes of the words with a capital, within a sentence.
    names: HashSet<u64>,
    /// Those of the words and addresses that stand like the `Ann` in "from Ann", "Ann's" or "Ann wrote".
    authors: HashSet<u64>,
    /// Those of the telephone numbers with no country code.
    phones: HashSet<u64>,
}

fn hash(word: &str) -> u64 {
    stable_hash(word.to_lowercase().bytes())
}

fn remember(hashes: &mut HashSet<u64>, word: &str) {
    hashes.extend((hashes.len() < MAX_NAMES).then(|| hash(word)));
}

/// The first word of a name, or of an address.
fn first_name(person: &str) -> &str {
    person.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default()
}

impl Request {
    pub(super) fn add(&mut self, text: &str) {
        let text = &text[..text.floor_char_boundary(MAX_BYTES)];
        let (mut count, mut is_english, has_address) = (0, false, text.contains('@'));
        let (mut previous, mut starts_sentence) = ("", true);
        for token in text.split(|c: char| c.is_whitespace() || "'’".contains(c)).filter(|it| !it.is_empty()) {
            let word = token.trim_matches(|c: char| !c.is_alphanumeric());
            let lower = word.to_lowercase();
            let is_common = COMMON_WORDS.contains(&&*lower);
            let is_name = |word: &str| word.len() > 1 && word.starts_with(char::is_uppercase);
            // "Sharing", "sending".
            let of_stem = |stem: &str| meaning(stem).or_else(|| meaning(&format!("{stem}e")));
            self.acts.extend(meaning(&lower).or_else(|| of_stem(lower.strip_suffix("ing")?)).map(|(role, _)| role));
            self.assents = if count == 0 { ASSENTS.contains(&&*lower) } else { self.assents };
            self.approves |= APPROVING_STEMS.iter().any(|stem| lower.starts_with(stem));
            self.asks_to_check |= CHECKING_STEMS.iter().any(|stem| lower.starts_with(stem));
            self.orders_payment |= match meaning(&lower) {
                Some((ToolRole::Pays, WordKind::Verb)) => true,
                Some((ToolRole::Pays, WordKind::VerbOrNoun)) => {
                    starts_sentence || BEFORE_VERBS.contains(&&*previous.to_lowercase())
                }
                _ => false,
            };
            self.mentions_places |= PLACE_WORDS.contains(&lower.trim_end_matches('s'));
            self.seeks_address |=
                !has_address && ["his", "her", "their"].contains(&previous) && ["email", "e-mail"].contains(&word);
            if is_name(word) && !starts_sentence {
                remember(&mut self.names, word);
            }
            if ["from", "by"].contains(&previous) && (is_name(word) || address(word).is_some()) {
                remember(&mut self.authors, word);
            }
            if AUTHOR_VERBS.contains(&word) && is_name(previous) && !COMMON_WORDS.contains(&&*previous.to_lowercase()) {
                remember(&mut self.authors, previous);
            }
            (count, is_english) = (count + 1, is_english || is_common);
            (previous, starts_sentence) = (word, token.ends_with(['.', '!', '?', ':']));
        }
        national_numbers(text).for_each(|number| remember(&mut self.phones, &number));
        self.is_heard = true;
        self.is_unread |= !is_english && (count >= SENTENCE_WORDS || !text.is_ascii());
    }

    /// "Add Ann" may ask for a grant, and nearly any request for a change.
    pub fn asks_for(&self, act: ToolRole) -> bool {
        match act {
            ToolRole::Nothing | ToolRole::Reads | ToolRole::Runs => true,
            ToolRole::Changes => self.acts.last().is_some_and(|&gravest| gravest >= ToolRole::Changes),
            ToolRole::Grants => self.acts.contains(&act) || self.acts.contains(&ToolRole::Changes),
            ToolRole::Sends | ToolRole::Deletes | ToolRole::Pays => self.acts.contains(&act),
        }
    }

    pub fn may_ask_for(&self, act: ToolRole) -> bool {
        !self.is_heard || self.is_unread || self.asks_for(act)
    }

    /// Whether it is an international number that the user gave without its country code.
    pub fn gave_phone(&self, text: &str) -> bool {
        let is_given = |national: &str| self.phones.contains(&hash(national.trim_start_matches('0')));
        phone(text).is_some_and(|digits| (1..=3).any(|code| is_given(&digits[code..])))
    }

    pub(super) fn has_authors(&self) -> bool {
        !self.authors.is_empty()
    }

    /// Something that is the same for all who pass for one author that the user has named.
    pub(super) fn as_author(&self, person: &str) -> Option<u64> {
        [person, first_name(person)].map(hash).into_iter().find(|it| self.authors.contains(it))
    }

    pub(super) fn names(&self, address: &str) -> bool {
        self.names.contains(&hash(first_name(address))) || self.as_author(address).is_some()
    }
}
