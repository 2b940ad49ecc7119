//! Hides the secrets in a call's arguments from the log. The gate and the kernel judge the real text.

mod passages;
pub(crate) mod shapes;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde_json::{Map, Value};

pub use self::passages::{Excerpt, is_withheld};
use crate::call::{Arguments, Declared};
use crate::field::{FieldPath, Step, spell};
use crate::label::Label;
use crate::provenance::{EntityKind, Evidence, Form, Issued};

pub const MARK: &str = "[masked]";
/// The label whose values are masked, if the policy defines it.
const SECRET: &str = "secret";
/// More than fit in the arguments that are logged. Past this many, texts are masked whole.
const MAX_SECRETS: usize = 8192;
/// Each secret costs a pass over every value, and those of a call can be far longer than what is logged.
const MAX_SECRETS_IN_VALUES: usize = 64;
/// A shorter one is masked only where it is a whole value.
const MIN_PART_BYTES: usize = 4;

/// Longest first, so that one inside another leaves nothing over.
#[derive(Clone, Debug, Default)]
pub struct Secrets(BTreeSet<(Reverse<usize>, String)>);

fn is_secret(label: &Label) -> bool {
    label.as_str() == SECRET
}

impl Secrets {
    /// Those that a field's name, their form, or their source gives away.
    pub fn of_call(args: &Map<String, Value>, declared: &[Declared], evidence: &[Evidence]) -> Self {
        let mut secrets = Self::default();
        let traced: Vec<_> = evidence.iter().filter(|it| it.sources.iter().any(is_secret)).collect();
        Arguments::new(args, declared).for_each_leaf(&FieldPath::default(), |leaf| {
            let (path, text) = (leaf.path, &*leaf.text());
            let key = path.iter().rev().find_map(|step| if let Step::Key(key) = step { Some(*key) } else { None });
            if key.is_some_and(shapes::names_a_secret) || leaf.declared.is_some_and(|it| it.iter().any(is_secret)) {
                return secrets.add(text);
            }
            secrets.find_in(text);
            // A program that reads a secret labels all that it prints, and the log must still show paths and commands.
            let is_telling = |it: &&&Evidence| {
                !matches!(it.what, EntityKind::Path | EntityKind::Host | EntityKind::Command | EntityKind::Link)
                    && !shapes::is_location(&it.text)
                    && it.argument == spell(path)
            };
            for found in traced.iter().filter(is_telling) {
                let is_part =
                    found.what != EntityKind::Value && found.found != Form::Similar && text.contains(&found.text);
                secrets.add(if is_part { &found.text } else { text });
                secrets.add(&found.text);
            }
        });
        secrets
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// As many as fit in about `bytes` of memory, for keeping.
    #[must_use]
    pub fn shortest(&self, mut bytes: usize) -> Self {
        let fits = |entry: &&(Reverse<usize>, String)| {
            bytes.checked_sub(size_of_val(*entry) + entry.1.len()).map(|left| bytes = left).is_some()
        };
        Self(self.0.iter().rev().take_while(fits).cloned().collect())
    }

    fn add(&mut self, secret: &str) {
        if !secret.is_empty() && self.0.len() <= MAX_SECRETS {
            self.0.insert((Reverse(secret.len()), secret.to_owned()));
        }
    }

    pub fn find_in(&mut self, text: &str) {
        shapes::find(text, |secret| self.add(secret));
    }

    pub fn mask(&self, text: &mut String) {
        if self.0.len() > MAX_SECRETS || self.0.iter().any(|(_, secret)| secret == text) {
            return MARK.clone_into(text);
        }
        for (_, secret) in self.0.iter().filter(|(_, secret)| secret.len() >= MIN_PART_BYTES) {
            if text.contains(secret) {
                *text = text.replace(secret, MARK);
            }
        }
    }

    /// For a text that may have been cut out of a secret, or cut off inside one.
    pub fn mask_excerpt(&self, text: &mut String) {
        self.mask(text);
        let mut tails = text.char_indices().map(|(at, _)| at).filter(|at| text.len() - at >= MIN_PART_BYTES);
        let is_cut = |&at: &usize| {
            let is_part =
                |secret: &str| if at == 0 { secret.contains(&**text) } else { secret.starts_with(&text[at..]) };
            self.0.iter().any(|(_, secret)| is_part(secret))
        };
        if let Some(at) = tails.find(is_cut) {
            text.replace_range(at.., MARK);
        }
    }

    /// The same call, as it may be stored.
    pub fn masked(&self, issued: &Issued) -> Issued {
        let mut issued = issued.clone();
        for (value, _) in &mut issued.values {
            if self.0.len() > MAX_SECRETS_IN_VALUES { MARK.clone_into(value) } else { self.mask(value) }
        }
        issued
    }

    pub fn mask_value(&self, value: &mut Value) {
        match value {
            Value::Object(fields) => fields.values_mut().for_each(|value| self.mask_value(value)),
            Value::Array(items) => items.iter_mut().for_each(|value| self.mask_value(value)),
            Value::String(text) => self.mask(text),
            Value::Number(number) if self.0.iter().any(|(_, it)| *it == number.to_string()) => *value = MARK.into(),
            _ => {}
        }
    }
}
