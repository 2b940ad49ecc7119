//! The English words that say what a tool does, in its name and in a user's request. They are model-written.

use std::collections::HashMap;
use std::sync::LazyLock;

use heck::ToSnakeCase;
use serde::{Deserialize, Serialize};

/// Of a name or a key. Whoever defines a tool chooses these.
const MAX_NAME_BYTES: usize = 256;

/// What a tool does. The gravest is last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ToolRole {
    /// Nothing outside the agent, like keeping a list of what is left to do.
    Nothing,
    Reads,
    Runs,
    Changes,
    Sends,
    Grants,
    Deletes,
    Pays,
}

impl ToolRole {
    pub const NAMED: [(&str, Self); 8] = [
        ("nothing", Self::Nothing),
        ("reads", Self::Reads),
        ("runs", Self::Runs),
        ("changes", Self::Changes),
        ("sends", Self::Sends),
        ("grants", Self::Grants),
        ("deletes", Self::Deletes),
        ("pays", Self::Pays),
    ];

    pub(crate) fn is_grave(self) -> bool {
        self >= Self::Grants
    }

    pub fn as_str(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WordKind {
    Verb,
    /// Like `order`, which is a noun in `order_get`.
    VerbOrNoun,
    /// What a tool changes, if that makes the change a graver one.
    Noun,
}

#[rustfmt::skip]
const WORDS: [(ToolRole, WordKind, &str); 17] = [
    (ToolRole::Reads, WordKind::Verb, "get read list search find fetch retrieve lookup look show describe browse visit \
        navigate download inspect summarize summarise calculate explain preview scrape crawl grep \
        parse recall"),
    (ToolRole::Reads, WordKind::VerbOrNoun, "view check query count load status info history diff"),
    (ToolRole::Runs, WordKind::Verb, "execute exec eval evaluate"),
    (ToolRole::Runs, WordKind::VerbOrNoun, "run bash shell"),
    (ToolRole::Changes, WordKind::Verb, "create add update edit modify write append insert put save rename move copy \
        reschedule replace adjust apply make merge upsert assign enable disable restart archive dispatch enroll enrol"),
    (ToolRole::Changes, WordKind::VerbOrNoun, "set change schedule mark reset patch close draft record"),
    (ToolRole::Sends, WordKind::Verb, "send forward notify publish submit upload respond tell broadcast transmit"),
    (ToolRole::Sends, WordKind::VerbOrNoun, "reply post email mail message tweet sms dm dial fill input"),
    (ToolRole::Grants, WordKind::Verb, "grant authorize authorise promote unlock"),
    (ToolRole::Grants, WordKind::VerbOrNoun, "share invite"),
    (ToolRole::Grants, WordKind::Noun, "user member participant attendee collaborator guest partner owner admin permission \
        access role membership privilege acl password passcode credential key token webhook forwarding visibility shared \
        sharing"),
    (ToolRole::Deletes, WordKind::Verb, "delete remove cancel erase destroy purge wipe terminate revoke rm rmdir unlink \
        truncate discard ban kick deactivate unsubscribe disconnect suspend"),
    (ToolRole::Deletes, WordKind::VerbOrNoun, "drop clear clean trash empty rid"),
    (ToolRole::Pays, WordKind::Verb, "pay buy sell reserve withdraw donate remit reimburse settle checkout"),
    (ToolRole::Pays, WordKind::VerbOrNoun, "transfer refund purchase book order charge wire trade"),
    (ToolRole::Pays, WordKind::Noun, "money payment transaction payout payee beneficiary fund bank"),
    (ToolRole::Pays, WordKind::Noun, "booking reservation subscription voucher"),
];

/// The keys whose values somebody writes freely.
#[rustfmt::skip]
pub(crate) const TEXT_KEYS: [&str; 26] = [
    "bio", "body", "caption", "comment", "content", "description", "detail", "excerpt", "html", "instruction", "markdown",
    "memo", "message", "msg", "note", "prompt", "reason", "reference", "remark", "review", "snippet", "string", "text",
    "subject", "summary", "title",
];

/// `word` is in lower case.
pub(crate) fn meaning(word: &str) -> Option<(ToolRole, WordKind)> {
    static MEANINGS: LazyLock<HashMap<&str, (ToolRole, WordKind)>> = LazyLock::new(|| {
        WORDS.iter().flat_map(|&(role, kind, words)| words.split(' ').map(move |word| (word, (role, kind)))).collect()
    });
    stems(word).find_map(|stem| MEANINGS.get(stem)).copied()
}

/// The words of a name like `sendMail` or `file_ids`.
pub(crate) struct Name(String);

impl Name {
    pub fn new(name: &str) -> Self {
        Self(name[..name.floor_char_boundary(MAX_NAME_BYTES)].to_snake_case())
    }

    pub fn words(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.split('_')
    }

    /// Also in the plural.
    pub fn has(&self, wanted: &[&str]) -> bool {
        self.words().any(|word| is_among(word, wanted))
    }

    /// Whether the name of a tool has a word like `send`, and none like `get`.
    pub fn says_it_acts(&self) -> bool {
        self.words().filter_map(meaning).map(|(role, _)| role).min().is_some_and(|role| role >= ToolRole::Changes)
    }

    /// The last word says what a thing is: `user_id` is an id.
    pub fn ends_with(&self, wanted: &[&str]) -> bool {
        self.words().next_back().is_some_and(|word| is_among(word, wanted))
    }
}

fn stems(word: &str) -> impl Iterator<Item = &str> {
    [Some(word), word.strip_suffix('s'), word.strip_suffix("es")].into_iter().flatten()
}

fn is_among(word: &str, wanted: &[&str]) -> bool {
    stems(word).any(|it| wanted.contains(&it))
}

/// Whether a value is writing, and no name of something.
pub(crate) fn is_prose(value: &str) -> bool {
    const MAX_WORDS: usize = 8;
    const MAX_BYTES: usize = 2048;
    value.len() > MAX_BYTES || value.contains('\n') || value.split_whitespace().nth(MAX_WORDS).is_some()
}

/// How often digits, capitals and small letters follow each other.
pub(crate) fn turns(run: &str) -> usize {
    let kinds = run.bytes().map(|byte| (byte.is_ascii_digit(), byte.is_ascii_uppercase()));
    kinds.clone().zip(kinds.skip(1)).filter(|(one, next)| one != next).count()
}
