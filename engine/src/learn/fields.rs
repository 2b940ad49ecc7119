//! Finds the fields that name a recipient, a link or an account, and that a source has always vouched for.

use std::collections::BTreeMap;

use crate::call::Arguments;
use crate::field::{FieldPath, Step, spell};
use crate::label::Labels;
use crate::logged::LoggedCall;
use crate::provenance::{EntityKind, Form, entities_within};

/// Fewer calls say too little about a field.
const MIN_CALLS: u64 = 3;

#[derive(Debug, Default)]
pub(super) struct Field {
    pub calls: u64,
    pub sources: Labels,
    /// Some value was of another kind, or the model's own.
    is_free: bool,
}

impl Field {
    pub fn add(&mut self, sources: Option<Labels>) {
        self.calls += 1;
        self.is_free |= sources.is_none();
        self.sources.extend(sources.into_iter().flatten());
    }

    pub fn makes_a_rule(&self) -> bool {
        !self.is_free && self.calls >= MIN_CALLS
    }
}

/// For each argument, the sources that hold its values whole. None if one of them has no such source.
pub(super) fn vouchers(call: &LoggedCall) -> BTreeMap<String, Option<Labels>> {
    let mut fields = BTreeMap::new();
    let Some(arguments) = call.arguments.filter(|_| call.stripped.is_empty()) else { return fields };
    Arguments::new(arguments, call.declared).for_each_leaf(&FieldPath::default(), |leaf| {
        let Some(Step::Key(name)) = leaf.path.first() else { return };
        if name.is_empty() || name.len() > 64 || !name.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-".contains(&b))
        {
            return;
        }
        let (text, argument) = (leaf.text(), spell(leaf.path));
        let is_destination = entities_within(&text).iter().any(|(kind, entity)| {
            matches!(kind, EntityKind::Address | EntityKind::Link | EntityKind::Account)
                && entity.eq_ignore_ascii_case(&text)
        });
        let whole = call.evidence.iter().filter(|it| {
            it.argument == argument
                && matches!(it.found, Form::Field | Form::Text)
                && it.text.eq_ignore_ascii_case(&text)
        });
        let mut sources = leaf.declared.cloned().unwrap_or_else(|| whole.flat_map(|it| it.sources.clone()).collect());
        // A source that the call was not labelled with has not been checked for taint.
        sources.retain(|source| !source.is_model() && call.labels.contains(source));
        let known = fields.entry((*name).to_owned()).or_insert(Some(Labels::new()));
        *known = known.take().filter(|_| is_destination && !sources.is_empty()).map(|known| &known | &sources);
    });
    fields
}
