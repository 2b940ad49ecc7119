//! Names for where a value came from, and the bits that stand for them in the kernel.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sinkwatch_common::labels::{LabelSet, MAX_LABELS};

/// The name of a source. Get one from [`Policy::source`](crate::Policy::source).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(Arc<str>);

pub type Labels = BTreeSet<Label>;

impl Label {
    const USER: &str = "user";
    const MODEL: &str = "model";
    const MEMORY: &str = "memory";
    const PREVIOUS_TOOL: &str = "previous-tool";
    pub(crate) const BUILT_IN: [&str; 7] =
        [Self::USER, "retrieval", "web", "file", Self::MEMORY, Self::PREVIOUS_TOOL, Self::MODEL];
    /// The built-in sources of text that neither the user nor the model wrote.
    pub(crate) const OUTSIDE: [&str; 4] = ["retrieval", "web", "file", Self::PREVIOUS_TOOL];

    pub(crate) fn new(name: &str) -> Self {
        Self(name.into())
    }

    /// For a name in the log, which the policy need not define any more.
    pub fn stored(name: &str) -> Self {
        Self::new(name)
    }

    pub fn user() -> Self {
        Self::new(Self::USER)
    }

    /// The source of whatever cannot be traced to observed text.
    pub fn model() -> Self {
        Self::new(Self::MODEL)
    }

    pub fn memory() -> Self {
        Self::new(Self::MEMORY)
    }

    /// Of what has read or holds a secret.
    pub fn secret() -> Self {
        Self::new("secret")
    }

    /// Of a call that is known to have the value of a secret in hand, and may not merely have loaded it.
    pub fn secret_value() -> Self {
        Self::new("secret-value")
    }

    pub fn file() -> Self {
        Self::new("file")
    }

    pub fn retrieval() -> Self {
        Self::new("retrieval")
    }

    pub fn previous_tool() -> Self {
        Self::new(Self::PREVIOUS_TOOL)
    }

    pub(crate) fn is_web(&self) -> bool {
        self.as_str() == "web"
    }

    /// Whether it is a built-in source of text that anybody may have written.
    pub(crate) fn is_written(&self) -> bool {
        ["retrieval", "web", "file", Self::MEMORY].contains(&self.as_str())
    }

    pub(crate) fn is_user(&self) -> bool {
        self.as_str() == Self::USER
    }

    pub(crate) fn is_model(&self) -> bool {
        self.as_str() == Self::MODEL
    }

    /// Whether it says where text was kept, and nothing of who wrote it.
    pub(crate) fn is_storage(&self) -> bool {
        matches!(self.as_str(), Self::MEMORY | "file")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// For labels that were stored. They keep their meaning even if the policy no longer defines them.
impl<'de> Deserialize<'de> for Label {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|name| Self(name.into()))
    }
}

impl Serialize for Label {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown source `{name}`; {help}")]
pub struct UnknownSource {
    pub(crate) name: String,
    pub(crate) help: String,
}

/// Which bit stands for which label. It only grows, so the labels of a running call keep their meaning in a reload.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LabelBits(Vec<Label>);

impl LabelBits {
    /// Restores a table from its [`names`](Self::names).
    pub fn from_names(names: Vec<String>) -> Self {
        Self(names.iter().take(MAX_LABELS).map(|name| Label::new(name)).collect())
    }

    /// The label of each bit, lowest first.
    pub fn names(&self) -> &[Label] {
        &self.0
    }

    pub fn set_of(&self, labels: &Labels) -> LabelSet {
        LabelSet(labels.iter().filter_map(|label| self.bit(label)).fold(0, |set, bit| set | 1 << bit))
    }

    pub fn labels_of(&self, set: LabelSet) -> Labels {
        self.0.iter().enumerate().filter(|(bit, _)| set.0 >> bit & 1 != 0).map(|(_, label)| label.clone()).collect()
    }

    pub(crate) fn bit(&self, label: &Label) -> Option<usize> {
        self.0.iter().position(|known| known == label)
    }

    /// This table with a bit for each of `labels`, unless the bits run out.
    pub(crate) fn extended(&self, labels: &Labels) -> Option<Self> {
        let added = labels.iter().filter(|label| self.bit(label).is_none());
        let names: Vec<_> = self.0.iter().chain(added).cloned().collect();
        (names.len() <= MAX_LABELS).then_some(Self(names))
    }
}
