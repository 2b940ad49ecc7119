//! Reads the structure of a result that is JSON, a Python repr or YAML, so that a field can be told from free text.

mod literal;
mod yaml;

use std::ops::Range;

/// Deeper data is taken for free text.
const MAX_DEPTH: usize = 64;

pub(super) enum Shape {
    /// Null, or an object that shows no value.
    Nothing,
    Flag(bool),
    /// A string or number, decoded, and where it is written.
    Field(String, Range<usize>),
    List(Vec<Shape>),
    /// Every entry, also if its key is repeated: the model reads them all.
    Record(Vec<(Key, Shape)>),
}

#[derive(Default)]
pub(super) struct Key {
    pub text: String,
    pub span: Range<usize>,
}

/// None unless all of `text` is one list or record.
pub(super) fn parse(text: &str) -> Option<Shape> {
    literal::parse(text)
        .or_else(|| yaml::parse(text))
        .filter(|shape| matches!(shape, Shape::List(_) | Shape::Record(_)))
}
