//! What is kept about a record in place of its text. docs/guides/memory.md describes each field.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::label::{Label, Labels};
use crate::provenance::{Labelling, Moment, Observed, Recalled};

/// What the writer says that a record is. It has no bearing on trust.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Statement {
    #[default]
    Fact,
    Preference,
    Decision,
    Instruction,
    Summary,
}

/// Whose words they are, least trusted first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Authority {
    #[default]
    Unknown,
    Imported,
    Agent,
    User,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Review {
    #[default]
    Needed,
    NotNeeded,
    Promoted,
    Forgotten,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verification {
    #[default]
    Unverified,
    /// It was found whole in text that the writer had observed.
    Traced,
    /// By a person.
    Confirmed,
    /// It is not what was last written under its key.
    Changed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    /// To every agent of the same user.
    #[default]
    Shared,
    Agent,
    Session,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Writer {
    pub agent: String,
    pub session: String,
    pub call: Option<String>,
    pub tool: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Reader<'a> {
    pub agent: &'a str,
    pub session: &'a str,
}

/// How far a record is trusted, and why.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub authority: Authority,
    pub review: Review,
    pub verification: Verification,
    pub labels: Labels,
    /// The sources that it may be a paraphrase of.
    pub after: Labels,
    pub warnings: BTreeSet<String>,
}

impl Standing {
    /// Of text that reached the store without us, and so may have come from anywhere.
    pub fn unknown() -> Self {
        Self { after: Label::OUTSIDE.map(Label::new).into(), ..Self::default() }
    }

    /// Whether a person stands behind the text.
    pub fn is_trusted(&self) -> bool {
        self.review == Review::Promoted || (self.review, self.authority) == (Review::NotNeeded, Authority::User)
    }

    /// Makes this no better than `other`.
    pub(super) fn lower_to(&mut self, other: &Self) {
        self.authority = self.authority.min(other.authority);
        if self.authority <= Authority::Imported {
            self.review = Review::Needed;
        }
        self.labels.extend(other.labels.iter().cloned());
        self.after.extend(other.after.iter().cloned());
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Envelope {
    pub id: String,
    /// The SHA-256 of the text.
    pub digest: String,
    pub uid: u32,
    pub store: String,
    /// What the store knows it by.
    pub key: Option<String>,
    pub kind: Statement,
    pub visibility: Visibility,
    #[serde(flatten)]
    pub standing: Standing,
    /// Of a changed record, the writer of the one that it was changed from.
    pub writer: Option<Writer>,
    /// In seconds since 1970, like `reviewed`.
    pub written: Option<u64>,
    pub reviewed: Option<u64>,
    pub reviewed_by: Option<u32>,
    pub replaced_by: Option<String>,
    pub deleted: bool,
}

impl Envelope {
    pub fn is_visible_to(&self, reader: Reader) -> bool {
        let is_writer = |in_session: bool| {
            self.writer
                .as_ref()
                .is_some_and(|it| it.agent == reader.agent && (!in_session || it.session == reader.session))
        };
        match self.visibility {
            Visibility::Shared => true,
            Visibility::Agent => is_writer(false),
            Visibility::Session => is_writer(true),
        }
    }

    /// Whether it is what its key should hold. A text that we only came across is not.
    pub fn is_current(&self) -> bool {
        self.replaced_by.is_none() && (self.written.is_some() || self.standing.review == Review::Promoted)
    }

    /// Whether it may go when its user has too many. What a person has decided stays.
    pub fn is_spare(&self) -> bool {
        !matches!(self.standing.review, Review::Promoted | Review::Forgotten) && (self.deleted || !self.is_current())
    }

    /// A person vouches for the text. That does not change where it came from, so only the labels in `clear` go.
    pub fn promote(&mut self, uid: u32, clear: &Labels, now: Moment) {
        let standing = &mut self.standing;
        (standing.review, standing.verification) = (Review::Promoted, Verification::Confirmed);
        (standing.labels, standing.after) = (&standing.labels - clear, &standing.after - clear);
        (self.reviewed, self.reviewed_by, self.replaced_by) = (Some(now.as_secs()), Some(uid), None);
    }

    pub fn forget(&mut self, uid: u32, now: Moment) {
        (self.standing.review, self.reviewed, self.reviewed_by) = (Review::Forgotten, Some(now.as_secs()), Some(uid));
    }

    /// What the text carries in a session that recalls it.
    pub fn recalled_labels(&self) -> Labels {
        self.standing.labels.iter().cloned().chain([Label::memory()]).collect()
    }

    /// The ledger's entry for the text. With no time of writing it counts as old.
    pub fn recalled(&self, text: String, call: Option<String>) -> Recalled {
        let labelling = Labelling { free_text: true, ..self.recalled_labels().into() };
        let time = Duration::from_secs(self.written.unwrap_or(0));
        Recalled {
            observed: Observed { text, labelling, time, call },
            record: self.id.clone(),
            trusted: self.standing.is_trusted(),
            after: self.standing.after.clone(),
        }
    }
}
