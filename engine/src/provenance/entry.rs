//! What a ledger is made from. The same entries in the same order give the same ledger, so these are what is stored.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::label::Labels;

/// A time, as the distance from an epoch of the caller's choice.
pub type Moment = Duration;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Entry {
    Observed(Observed),
    Issued(Issued),
    Recalled(Recalled),
    Forgotten(Forgotten),
}

/// Stands for entries that are no longer kept. Any value might have come from their sources.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Forgotten {
    pub sources: Labels,
    /// How many, so that later entries keep their numbers.
    pub entries: u64,
}

impl Forgotten {
    pub fn add(&mut self, entry: &Entry) {
        match entry {
            Entry::Observed(observed) => self.sources.extend(observed.labelling.all()),
            Entry::Recalled(it) => self.sources.extend(&it.observed.labelling.all() | &it.after),
            Entry::Issued(_) => {}
            Entry::Forgotten(earlier) => self.sources.extend(earlier.sources.iter().cloned()),
        }
        self.entries += entry.count();
    }
}

impl Entry {
    /// How much text it has to be indexed.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Observed(observed) | Self::Recalled(Recalled { observed, .. }) => observed.text.len(),
            Self::Issued(issued) => issued.values.iter().map(|(value, _)| value.len()).sum(),
            Self::Forgotten(_) => 0,
        }
    }

    /// What can stand for it without its text. A ledger that has this instead is never more trusting of a text.
    pub fn summary(&self) -> Self {
        if let Self::Issued(issued) = self {
            let (call, tool) = (issued.call.clone(), issued.tool.clone());
            return Self::Issued(Issued { call, tool, values: Vec::new(), overflowed: true, ..*issued });
        }
        let mut forgotten = Forgotten::default();
        forgotten.add(self);
        Self::Forgotten(forgotten)
    }

    /// How many entries it stands for.
    pub fn count(&self) -> u64 {
        if let Self::Forgotten(forgotten) = self { forgotten.entries } else { 1 }
    }
}

/// Text that the model was shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Observed {
    pub text: String,
    pub labelling: Labelling,
    /// When the text was written, if that is known. Otherwise when it was observed.
    pub time: Moment,
    /// The call whose result it is.
    pub call: Option<String>,
}

/// A record that the memory guard gave back. Its text carries its labels, but vouches for none of them except `memory`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recalled {
    pub observed: Observed,
    pub record: String,
    /// Without this it vouches for nothing at all.
    pub trusted: bool,
    /// The sources that it may be a paraphrase of. The session has now seen them too.
    pub after: Labels,
}

/// The sources of a text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Labelling {
    pub labels: Labels,
    /// Field paths whose values have these labels instead.
    pub parts: Vec<(String, Labels)>,
    /// It is a document, and has no fields even if it is written to look as if it had.
    pub free_text: bool,
}

impl Labelling {
    /// Adds labels that every part carries.
    pub fn add(&mut self, labels: &Labels) {
        let parts = self.parts.iter_mut().map(|(_, labels)| labels);
        parts.chain([&mut self.labels]).for_each(|own| own.extend(labels.iter().cloned()));
    }

    pub fn all(&self) -> Labels {
        self.parts.iter().flat_map(|(_, labels)| labels).chain(&self.labels).cloned().collect()
    }
}

impl From<Labels> for Labelling {
    fn from(labels: Labels) -> Self {
        Self { labels, ..Self::default() }
    }
}

/// A call that went ahead. Its values are remembered so that a tool cannot vouch for one by handing it back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Issued {
    pub call: String,
    pub tool: String,
    pub time: Moment,
    /// Those that are not the user's or already in the ledger as arguments, each with the labels that it had.
    pub values: Vec<(String, Labels)>,
    /// It had arguments, and the user gave them all.
    pub requested: bool,
    #[serde(default, skip_serializing_if = "Reading::is_local")]
    pub reading: Reading,
    /// Its values were too large to keep, so from now on anything might be an echo.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub overflowed: bool,
    /// The user pointed to what it reads, themselves or through another text that they pointed to.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pointed: bool,
    #[serde(default, skip_serializing_if = "Yield::is_records")]
    pub yields: Yield,
}

/// What the result of a call is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Yield {
    /// What one of the user's systems keeps.
    #[default]
    Records,
    /// A file. Its author chose its form, so it holds no records, however it looks.
    Document,
    /// The same, handed over by somebody and no part of a project: a download, a spreadsheet, a file in a shared drive.
    Attachment,
    /// The same, from the web.
    Page,
    /// What a command prints, which may be any of these.
    Output,
}

impl Yield {
    fn is_records(&self) -> bool {
        *self == Self::Records
    }

    /// Whether it is a project's file or a command's output, of which a coding agent reads hundreds a day.
    pub(crate) fn is_local(self) -> bool {
        matches!(self, Self::Document | Self::Output)
    }
}

/// Where the result of a call comes from, which decides whether a link in it can be fetched unasked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reading {
    /// A file, or a tool of unknown kind.
    #[default]
    Local,
    /// Another machine.
    Remote,
    /// A command that may fingerprint whatever the model likes.
    Output,
}

impl Reading {
    fn is_local(&self) -> bool {
        *self == Self::Local
    }
}
