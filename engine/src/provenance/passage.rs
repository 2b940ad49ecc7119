//! Finds the text that a piece of evidence points at.

use std::borrow::Cow;
use std::ops::Range;

use super::entry::{Entry, Recalled};
use super::evidence::Evidence;
use super::segments::{Role, split};
use crate::label::Labels;

/// An observed text, or one field of it.
pub struct Passage<'e> {
    pub text: Cow<'e, str>,
    pub span: Range<usize>,
    /// Those of all the text, which may be more than those of the span.
    pub labels: Labels,
}

impl Entry {
    /// None if this holds no observed text, or not the one that the evidence was found in.
    pub fn passage(&self, evidence: &Evidence) -> Option<Passage<'_>> {
        let (Self::Observed(observed) | Self::Recalled(Recalled { observed, .. })) = self else { return None };
        let span = evidence.span[0]..evidence.span[1];
        let Some(field) = &evidence.field else {
            observed.text.get(span.clone())?;
            return Some(Passage { text: observed.text.as_str().into(), span, labels: observed.labelling.all() });
        };
        let fields =
            split(observed).into_iter().filter(|it| it.role == Role::Field && it.field.as_deref() == Some(field));
        // A key and its value share a path.
        let fitting = fields.filter(|it| it.text.get(span.clone()).is_some());
        let found = fitting.max_by_key(|it| it.text[span.clone()].starts_with(&evidence.text))?;
        Some(Passage { text: found.text.into_string().into(), span, labels: (*found.labels).clone() })
    }
}
