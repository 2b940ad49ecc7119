//! Finds the fields that name a recipient, a link or an account, and that a source has always vouched for.

use std::collections::{BTreeMap, BTreeSet};

use super::Trust;
use crate::call::Arguments;
use crate::field::{FieldPath, Step, spell};
use crate::label::Label;
use crate::logged::LoggedCall;
use crate::policy::Policy;
use crate::provenance::{EntityKind, Form, entities_within};
use crate::roles::{FieldRole, ToolRole, by_name};

/// Fewer calls say too little about a field.
const MIN_CALLS: u64 = 3;

#[derive(Debug, Default)]
pub(super) struct Field {
    pub calls: u64,
    /// As `allowed_sources` has them.
    pub sources: BTreeSet<String>,
    /// Some value was of another kind, or the model's own.
    is_free: bool,
}

impl Field {
    pub fn add(&mut self, sources: Option<BTreeSet<String>>) {
        self.calls += 1;
        self.is_free |= sources.is_none();
        self.sources.extend(sources.into_iter().flatten());
    }

    pub fn makes_a_rule(&self) -> bool {
        !self.is_free && self.calls >= MIN_CALLS
    }
}

/// Whether the operator has said already where the field's values come from. A second rule would overrule their lists.
fn is_decided(policy: &Policy, tool: &str, (key, role): (&str, Option<FieldRole>)) -> bool {
    let rules = policy.field_rules.iter().filter(|it| !it.rule.name.starts_with(super::PREFIX) && !it.is_fallback);
    rules.filter(|it| it.sources.as_ref().is_some_and(|it| it.allowed.is_some())).any(|rule| {
        let has_key = |field: &FieldPath| !field.advance(field.start(), Step::Key(key)).is_lost();
        rule.tools.iter().any(|glob| glob.matches(tool))
            && (rule.fields.iter().any(has_key) || role.is_some_and(|role| rule.roles.contains(&role)))
    })
}

/// For each argument, the sources that hold its values whole. None if one of them has no such source. A value that only
/// untrusted text mentions teaches nothing.
pub(super) fn vouchers(
    call: &LoggedCall,
    policy: &Policy,
    trust: &Trust,
) -> BTreeMap<String, Option<BTreeSet<String>>> {
    let mut fields = BTreeMap::new();
    let Some(arguments) = call.arguments.filter(|_| call.stripped.is_empty()) else { return fields };
    Arguments::new(arguments, call.declared).for_each_leaf(&FieldPath::default(), |leaf| {
        let Some(Step::Key(name)) = leaf.path.first() else { return };
        if name.is_empty() || name.len() > 64 || !name.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-".contains(&b))
        {
            return;
        }
        let (text, argument) = (leaf.text(), spell(leaf.path));
        let role = FieldRole::by_key(name, by_name(call.tool).unwrap_or(ToolRole::Changes));
        let is_destination = matches!(role, Some(FieldRole::Recipient | FieldRole::Account))
            || entities_within(&text).iter().any(|(kind, entity)| {
                matches!(kind, EntityKind::Address | EntityKind::Link | EntityKind::Account)
                    && entity.eq_ignore_ascii_case(&text)
            });
        let whole = call.evidence.iter().filter(|it| {
            it.argument == argument
                && matches!(it.found, Form::Field | Form::Text)
                && it.text.eq_ignore_ascii_case(&text)
        });
        let declared = leaf.declared.map(|all| all.iter().map(|source| (source, Form::Text)).collect::<Vec<_>>());
        let mut found = declared
            .unwrap_or_else(|| whole.flat_map(|it| it.sources.iter().map(|source| (source, it.found))).collect());
        // A source that the call was not labelled with has not been checked for taint.
        found.retain(|(source, _)| !source.is_model() && call.labels.contains(source));
        let entry = |&(source, form): &(&Label, Form)| match form {
            Form::Field if !source.is_user() => Some(format!("{source}:field")),
            _ => (source.is_user() || trust.sources.contains(source)).then(|| source.to_string()),
        };
        // Where a record has it, a text that mentions it too need not be believed.
        let on_record = found.iter().any(|(source, form)| *form == Form::Field && !source.is_user());
        found.retain(|(source, form)| !on_record || *form == Form::Field || source.is_user());
        let sources: BTreeSet<_> = found.iter().filter_map(entry).collect();
        if found.is_empty() || !sources.is_empty() {
            let is_ours = is_destination && !found.is_empty() && !is_decided(policy, call.tool, (name, role));
            let known = fields.entry((*name).to_owned()).or_insert(Some(BTreeSet::new()));
            *known = known.take().filter(|_| is_ours).map(|known| &known | &sources);
        }
    });
    fields
}
