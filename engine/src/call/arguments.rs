//! Walks a call's arguments down to their leaves, keeping track of the path and of what was declared about it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::field::{FieldPath, Progress, Step};
use crate::label::{Label, Labels};
use crate::provenance::spell_flag;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum PathStep {
    Key(String),
    Index(usize),
}

/// The caller's word on the source of everything at or below `path`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Declared {
    pub path: Vec<PathStep>,
    pub source: Label,
}

impl<'a> From<&'a PathStep> for Step<'a> {
    fn from(step: &'a PathStep) -> Self {
        match step {
            PathStep::Key(key) => Self::Key(key),
            PathStep::Index(index) => Self::Index(*index),
        }
    }
}

impl From<Step<'_>> for PathStep {
    fn from(step: Step) -> Self {
        match step {
            Step::Key(key) => Self::Key(key.to_owned()),
            Step::Index(index) => Self::Index(index),
        }
    }
}

/// A string, number or boolean. Null and blank strings say nothing, and are never visited.
pub(crate) struct Leaf<'w, 'a> {
    pub path: &'w [Step<'a>],
    /// How much of the path is the field that was asked for.
    pub field_depth: usize,
    pub value: &'w Value,
    /// The sources on the longest declared path that leads here.
    pub declared: Option<&'w Labels>,
}

impl<'w> Leaf<'w, '_> {
    /// The text to look for.
    pub fn text(&self) -> Cow<'w, str> {
        match self.value {
            Value::String(text) => text.trim().into(),
            &Value::Bool(flag) => spell_flag(self.path, flag).into(),
            other => other.to_string().into(),
        }
    }
}

pub(crate) struct Arguments<'a> {
    values: &'a Map<String, Value>,
    /// A tree of the declared paths, flattened so that no length of path can overflow the stack. Node 0 is the root.
    branches: BTreeMap<(usize, Step<'a>), usize>,
    sources: BTreeMap<usize, Labels>,
}

/// Where a walk stands.
#[derive(Clone, Copy)]
struct Place<'w> {
    field: &'w FieldPath,
    progress: Progress,
    field_depth: usize,
    node: Option<usize>,
    declared: Option<&'w Labels>,
}

impl<'a> Arguments<'a> {
    pub fn new(values: &'a Map<String, Value>, declared: &'a [Declared]) -> Self {
        let (mut branches, mut sources) = (BTreeMap::new(), BTreeMap::<_, Labels>::new());
        for Declared { path, source } in declared {
            let node = path.iter().fold(0, |node, step| {
                let fresh = branches.len() + 1;
                *branches.entry((node, step.into())).or_insert(fresh)
            });
            sources.entry(node).or_default().insert(source.clone());
        }
        Self { values, branches, sources }
    }

    /// Visits the leaves below `field`.
    pub fn for_each_leaf(&self, field: &FieldPath, mut visit: impl FnMut(Leaf<'_, 'a>)) {
        let root =
            Place { field, progress: field.start(), field_depth: 0, node: Some(0), declared: self.sources.get(&0) };
        let mut path = Vec::new();
        for (key, value) in self.values {
            self.descend(root, Step::Key(key), value, &mut path, &mut visit);
        }
    }

    fn descend<'w>(
        &'w self,
        mut place: Place<'w>,
        step: Step<'a>,
        value: &'a Value,
        path: &mut Vec<Step<'a>>,
        visit: &mut impl FnMut(Leaf<'_, 'a>),
    ) {
        if !place.field.has_arrived(place.progress) {
            (place.progress, place.field_depth) = (place.field.advance(place.progress, step), path.len() + 1);
            if place.progress.is_lost() {
                return;
            }
        }
        place.node = place.node.and_then(|node| self.branches.get(&(node, step)).copied());
        place.declared = place.node.and_then(|node| self.sources.get(&node)).or(place.declared);

        path.push(step);
        match value {
            Value::Array(items) => {
                items
                    .iter()
                    .enumerate()
                    .for_each(|(index, item)| self.descend(place, Step::Index(index), item, path, visit));
            }
            Value::Object(entries) => {
                entries.iter().for_each(|(key, item)| self.descend(place, Step::Key(key), item, path, visit));
            }
            Value::Null => {}
            Value::String(text) if text.trim().is_empty() => {}
            _ if !place.field.has_arrived(place.progress) => {}
            _ => visit(Leaf { path, field_depth: place.field_depth, value, declared: place.declared }),
        }
        path.pop();
    }
}
