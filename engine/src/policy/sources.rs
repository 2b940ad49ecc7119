//! Reads the names of sources: where a policy defines them, and where a rule tests for them.

use std::collections::BTreeMap;
use std::sync::Arc;

use sinkwatch_common::labels::MAX_LABELS;

use super::reader::{Fields, Reader};
use super::yaml::Node;
use crate::diagnostic::{Flaw, near_miss, suggest};
use crate::label::{Label, Labels};
use crate::list::List;

const MAX_NAME_BYTES: usize = 64;

/// One entry of `allowed_sources` or `denied_sources`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    Label(Label),
    /// `SOURCE:field`
    Field(Label),
    /// `SOURCE:text`
    Text(Label),
    /// `SOURCE:sole`
    Sole(Label),
    /// `user:record`
    Record,
    /// `user:delegated`
    Delegated,
    /// `*:text`
    Planted,
    /// `after:SOURCE`
    After(Label),
    /// `list:NAME`
    List(Arc<List>),
}

impl Source {
    /// None for one that tests a value.
    pub fn label_of_call(&self) -> Option<&Label> {
        if let Self::Label(label) | Self::After(label) = self { Some(label) } else { None }
    }
}

/// A rule's condition on provenance.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sources {
    pub allowed: Option<Vec<Source>>,
    pub denied: Vec<Source>,
}

/// The labels and lists that rules may refer to.
pub(super) struct Vocabulary {
    pub labels: Labels,
    lists: BTreeMap<String, Arc<List>>,
}

impl Vocabulary {
    pub fn read(reader: &mut Reader, sources: Option<&Node>, lists: Option<&Node>) -> Self {
        let mut vocabulary = Self { labels: Label::BUILT_IN.map(Label::new).into(), lists: BTreeMap::new() };
        if let Some(sources) = sources {
            reader.any(sources, |name| vocabulary.define(name));
        }
        for list in lists.and_then(|lists| reader.entries(lists, "a mapping of names to lists")).unwrap_or_default() {
            let mut entries = List::default();
            reader.any(&list.value, |text| entries.add(text));
            vocabulary.lists.insert(list.key.clone(), entries.into());
        }
        vocabulary
    }

    /// Reads `label` or `returns`, which define the names that they use. So a typo there is a new label, and warns.
    pub fn given(&mut self, reader: &mut Reader, node: &Node) -> Labels {
        for item in node.items() {
            if let Some(name) = item.as_text()
                && self.label(name).is_err()
                && let Some(meant) = near_miss(name, self.labels.iter().map(Label::as_str))
            {
                let help = format!("did you mean `{meant}`? If not, list `{name}` under `sources`");
                reader.warn(item.at.problem(format!("this defines a new source `{name}`")).help(help));
            }
        }
        reader.some(node, |name| self.define(name)).into_iter().collect()
    }

    pub fn define(&mut self, name: &str) -> Result<Label, Flaw> {
        let well_formed = (1..=MAX_NAME_BYTES).contains(&name.len())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
        if !well_formed || matches!(name, "after" | "list") {
            let help =
                format!("use up to {MAX_NAME_BYTES} letters, digits, `-`, `_` and `.`, but not `after` or `list`");
            return Err(Flaw::new(format!("`{name}` cannot name a source"), help));
        }
        let label = Label::new(name);
        if self.labels.len() == MAX_LABELS && !self.labels.contains(&label) {
            let help = format!("there can be {MAX_LABELS}, with the built-in ones");
            return Err(Flaw::new(format!("`{name}` is one source too many"), help));
        }
        self.labels.insert(label.clone());
        Ok(label)
    }

    pub fn label(&self, name: &str) -> Result<Label, Flaw> {
        self.labels.get(&Label::new(name)).cloned().ok_or_else(|| {
            let help = near_miss(name, self.labels.iter().map(Label::as_str)).map_or_else(
                || format!("define it with `sources: [{name}]`"),
                |meant| format!("did you mean `{meant}`?"),
            );
            Flaw::new(format!("unknown source `{name}`"), help)
        })
    }

    fn source(&self, text: &str) -> Result<Source, Flaw> {
        match text.split_once(':') {
            None => self.label(text).map(Source::Label),
            Some(("user", "record")) => Ok(Source::Record),
            Some(("user", "delegated")) => Ok(Source::Delegated),
            Some(("*", "text")) => Ok(Source::Planted),
            Some(("after", name)) => self.label(name).map(Source::After),
            Some(("list", name)) => self.lists.get(name).cloned().map(Source::List).ok_or_else(|| {
                Flaw::new(format!("unknown list `{name}`"), suggest(name, self.lists.keys().map(String::as_str)))
            }),
            Some((name, "field")) => self.label(name).map(Source::Field),
            Some((name, "text")) => self.label(name).map(Source::Text),
            Some((name, "sole")) => self.label(name).map(Source::Sole),
            Some(_) => {
                let help = "write `SOURCE`, `SOURCE:field`, `SOURCE:text`, `SOURCE:sole`, `after:SOURCE`, `list:NAME`, \
                     `user:record`, `user:delegated` or `*:text`";
                Err(Flaw::new(format!("`{text}` is not a source"), help))
            }
        }
    }

    /// Reads a rule's condition, if it has one. The kernel knows a call's labels, but not its values.
    pub fn condition(&self, reader: &mut Reader, rule: &Fields, in_kernel: bool) -> Option<Sources> {
        let source = |text: &str| match self.source(text)? {
            source if in_kernel && source.label_of_call().is_none() => Err(Flaw::new(
                format!("`{text}` tests a value, and a kernel sink has only the call's labels"),
                "name a plain source here, or make this a rule on a tool's field",
            )),
            source => Ok(source),
        };
        let allowable = |text: &str| match source(text)? {
            Source::After(_) | Source::Planted => {
                Err(Flaw::new(format!("`{text}` cannot allow"), "it belongs in `denied_sources`"))
            }
            source => Ok(source),
        };
        let deniable = |text: &str| match source(text)? {
            Source::Record | Source::Delegated => {
                Err(Flaw::new(format!("`{text}` cannot deny"), "it belongs in `allowed_sources`"))
            }
            source => Ok(source),
        };
        let allowed = rule.get("allowed_sources").map(|node| reader.any(node, allowable));
        let denied = rule.get("denied_sources").map(|node| reader.some(node, deniable));
        (allowed.is_some() || denied.is_some()).then(|| Sources { allowed, denied: denied.unwrap_or_default() })
    }
}
