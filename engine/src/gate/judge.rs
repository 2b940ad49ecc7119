//! Holds one value against a rule's `allowed_sources` and `denied_sources`.

use std::borrow::Cow;
use std::rc::Rc;

use serde_json::Value;

use super::arguments::{Arguments, Leaf};
use super::recipients::recipients;
use crate::glob::Glob;
use crate::label::{Label, Labels};
use crate::policy::{Source, Sources};
use crate::provenance::{Ledger, Origin, Tracer};

/// A longer value is not compared with lists: it is on no allowed list, and taken to be on every denied one.
const MAX_LISTED_BYTES: usize = 8192;

pub(super) struct Judge<'a> {
    tracer: Tracer<'a>,
    seen: &'a Labels,
    inherited: &'a Labels,
}

impl<'a> Judge<'a> {
    pub fn new(ledger: &'a Ledger, arguments: &Arguments<'a>, inherited: &'a Labels) -> Self {
        let mut undeclared = Vec::new();
        arguments.for_each_leaf(&[], |leaf| undeclared.extend(leaf.value.as_str().filter(|_| leaf.declared.is_none())));
        Self { tracer: Tracer::new(ledger, undeclared), seen: ledger.seen(), inherited }
    }

    pub fn origin(&mut self, leaf: &Leaf) -> Rc<Origin> {
        let traced = spelling(leaf.value).map(|text| self.tracer.trace(&text)).unwrap_or_default();
        let Some(declared) = leaf.declared else { return traced };
        // A declaration names the source, but only the ledger can show that the value was a field there.
        let (field, mention) = declared.iter().cloned().partition(|label| traced.field.contains(label));
        Rc::new(Origin { field, mention, ..Origin::default() })
    }

    pub fn violates(&mut self, leaf: &Leaf, sources: &Sources) -> bool {
        // A boolean cannot be traced. Among other arguments it carries nothing, but a rule on that very field would
        // never fire if it passed there too.
        if leaf.value.is_boolean() && leaf.declared.is_none() && leaf.path.len() > leaf.field_depth {
            return false;
        }
        let (origin, text) = (self.origin(leaf), spelling(leaf.value).unwrap_or_default());
        let addresses = recipients(&text).unwrap_or_default();
        if sources.denied.iter().any(|source| self.denies(source, &origin, &text, &addresses)) {
            return true;
        }
        let Some(allowed) = &sources.allowed else { return false };
        if self.allows(allowed, &origin, &text) {
            return false;
        }
        addresses.is_empty()
            || !addresses.iter().all(|address| {
                let origin = if leaf.declared.is_some() { Rc::clone(&origin) } else { self.tracer.trace(address) };
                self.allows(allowed, &origin, address)
            })
    }

    fn denies(&self, source: &Source, origin: &Origin, text: &str, addresses: &[&str]) -> bool {
        let carries = |label: &Label| origin.labels().chain(self.inherited).any(|carried| carried == label);
        let in_any_form = |label| origin.unknown.contains(label) || self.inherited.contains(label);
        match source {
            Source::Label(label) => carries(label),
            Source::Field(label) => origin.field.contains(label) || in_any_form(label),
            Source::Text(label) => {
                // The parts of a field are found along with it, and are no sign of free text.
                let in_part = origin.part.contains(label) && !origin.field.contains(label);
                origin.mention.contains(label) || in_part || in_any_form(label)
            }
            Source::After(label) => carries(label) || (carries(&Label::model()) && self.seen.contains(label)),
            Source::List(_) if text.len() > MAX_LISTED_BYTES => true,
            Source::List(globs) => [text]
                .iter()
                .chain(addresses)
                .any(|value| is_listed(globs, value) || is_listed(globs, &value.to_lowercase())),
        }
    }

    fn allows(&self, allowed: &[Source], origin: &Origin, text: &str) -> bool {
        let is_allowed = |label| allowed.iter().any(|source| matches!(source, Source::Label(named) if named == label));
        allowed.iter().any(|source| match source {
            // The model's own work passes only if nothing else that went into it would be refused.
            Source::Label(label) if label.is_model() => {
                !origin.is_traced() && origin.labels().chain(self.inherited).all(is_allowed)
            }
            Source::Label(label) => origin.field.contains(label) || origin.mention.contains(label),
            Source::Field(label) => origin.field.contains(label),
            Source::Text(label) => origin.mention.contains(label),
            Source::List(globs) => text.len() <= MAX_LISTED_BYTES && is_listed(globs, text),
            Source::After(_) => false,
        })
    }
}

/// The text to look for. A boolean has none.
fn spelling(value: &Value) -> Option<Cow<'_, str>> {
    match value {
        Value::String(text) => Some(text.trim().into()),
        Value::Number(number) => Some(number.to_string().into()),
        _ => None,
    }
}

fn is_listed(globs: &[Glob], value: &str) -> bool {
    // Wildcards work on bytes, and would cross the spaces and line breaks that lie outside ASCII.
    let has_wide_space = value.contains(|c: char| c.is_whitespace() && !c.is_ascii());
    globs.iter().any(|glob| (!has_wide_space || glob.is_literal()) && glob.matches(value))
}
