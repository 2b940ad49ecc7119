//! What is remembered of one step, and the headings under which it is looked up.

use serde::{Deserialize, Serialize};

use super::finding::{EventContext, Link, Stage};
use crate::hash::stable_hash;
use crate::label::{Label, Labels};
use crate::mask::MARK;
use crate::policy::Detection;

/// The marks in one indicator.
pub(super) const MAX_MARKS: usize = 256;
/// The links in one indicator's chain.
pub(super) const MAX_LINKS: usize = 8;

/// The two kinds of text that are followed from one session to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Taint {
    Sensitive,
    Untrusted,
}

impl Taint {
    pub const BOTH: [Self; 2] = [Self::Sensitive, Self::Untrusted];

    pub fn labels(self, rules: &Detection) -> &Labels {
        match self {
            Self::Sensitive => &rules.sensitive,
            Self::Untrusted => &rules.untrusted,
        }
    }

    pub fn among<'l>(self, rules: &Detection, labels: impl IntoIterator<Item = &'l Label>) -> Option<&'l Label> {
        labels.into_iter().find(|label| self.labels(rules).contains(label))
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Sensitive => "sensitive data",
            Self::Untrusted => "untrusted text",
        }
    }

    /// What a chain may show of such text.
    pub fn quote(self, text: &str) -> &str {
        if self == Self::Sensitive { MARK } else { text }
    }

    /// The stage of getting such text, and that of putting it by.
    pub fn stages(self) -> (Stage, Stage) {
        match self {
            Self::Sensitive => (Stage::Collection, Stage::Staging),
            Self::Untrusted => (Stage::Delivery, Stage::Persistence),
        }
    }
}

/// Each kind has room of its own, so noise of one kind pushes out no other.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    /// Text was put somewhere.
    Stored(Taint),
    /// Such text came back into a session.
    Recalled(Taint),
    /// What a session stored after it had read a stranger's text.
    Note,
    NoteRecalled,
    SecretSeen,
    Read(Label),
    Transfer,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Indicator {
    pub(super) kind: Kind,
    /// Marks, each under a [`Heading`].
    pub(super) keys: Vec<u64>,
    /// Its own step is the last.
    pub(super) chain: Vec<Link>,
    /// Of a note: how many of its keys are phrases.
    #[serde(default)]
    pub(super) phrases: usize,
    /// Of a note's recall: the note's id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) note: Option<u64>,
}

impl Indicator {
    pub(super) fn new(kind: Kind, keys: Vec<u64>, chain: Vec<Link>) -> Self {
        Self { kind, keys, chain, phrases: 0, note: None }
    }
    pub(super) fn agent(&self) -> &str {
        self.chain.last().map_or("", |link| &link.agent)
    }

    pub(super) fn time(&self) -> u64 {
        self.chain.last().map_or(0, |link| link.time)
    }
}

/// Says what a mark means to the indicator that has it. These hashes are stored, so they may not change.
#[derive(Clone, Copy)]
pub(super) struct Heading(u64);

impl Heading {
    pub fn new(parts: &[&str]) -> Self {
        Self(stable_hash(parts.iter().flat_map(|part| part.bytes().chain([0]))))
    }

    /// A piece of stored text.
    pub fn content(taint: Taint) -> Self {
        Self::new(&["content", taint.noun()])
    }

    /// Where it was stored. A place is opaque if what went there is not known, so that all of it counts.
    pub fn place(taint: Taint, opaque: bool) -> Self {
        Self::new(&[if opaque { "opaque" } else { "place" }, taint.noun()])
    }

    /// A folder above where sensitive data was stored.
    pub fn folder() -> Self {
        Self::new(&["folder"])
    }

    /// A piece that has come back into this session.
    pub fn recalled(taint: Taint, context: &EventContext) -> Self {
        Self::new(&["recalled", taint.noun(), context.agent, context.session.unwrap_or_default()])
    }

    /// An untrusted piece that has come back as the words of this session's user.
    pub fn relayed(context: &EventContext) -> Self {
        Self::new(&["relayed", context.agent, context.session.unwrap_or_default()])
    }

    pub fn key(self, mark: u64) -> u64 {
        self.0 ^ mark
    }
}
