//! Holds one value against a rule's `allowed_sources` and `denied_sources`.

use std::rc::Rc;

use super::recipients::recipients;
use crate::call::{Handled, Leaf, ToolCall};
use crate::field::spell;
use crate::label::{Label, Labels};
use crate::policy::{Policy, Source, Sources};
use crate::provenance::{Ledger, Origin, Tracer};
use crate::roles::ToolRole;

pub(super) struct Judge<'a> {
    pub tracer: Tracer<'a>,
    pub policy: &'a Policy,
    pub ledger: &'a Ledger,
    pub does: ToolRole,
    inherited: &'a Labels,
    secrets: &'a [Handled],
    pub remembered: &'a [u64],
}

impl<'a> Judge<'a> {
    pub fn new(policy: &'a Policy, ledger: &'a Ledger, call: &ToolCall<'a>, does: ToolRole) -> Self {
        let (inherited, secrets) = (call.inherited, &call.circumstances.secrets);
        Self {
            tracer: Tracer::new(ledger),
            policy,
            ledger,
            does,
            inherited,
            secrets,
            remembered: &call.circumstances.remembered,
        }
    }

    pub fn origin(&mut self, leaf: &Leaf) -> Rc<Origin<'a>> {
        let mut origin = self.source(leaf);
        if self.secrets.iter().any(|secret| secret.direct && secret.argument == spell(leaf.path)) {
            Rc::make_mut(&mut origin).part.insert(Label::secret());
        }
        origin
    }

    /// Where it came from, whatever is in it.
    pub fn source(&mut self, leaf: &Leaf) -> Rc<Origin<'a>> {
        let traced = self.tracer.trace(&leaf.text(), leaf.value.is_number());
        leaf.declared.map_or_else(|| Rc::clone(&traced), |declared| Rc::new(traced.as_declared(declared)))
    }

    pub fn violates(&mut self, leaf: &Leaf, sources: &Sources) -> bool {
        let (origin, text) = (self.origin(leaf), leaf.text());
        let Some(addresses) = recipients(&text) else { return self.refuses(sources, &origin, &text) };
        let each: Vec<_> = addresses
            .into_iter()
            .map(|it| (it, if leaf.declared.is_some() { Rc::clone(&origin) } else { self.tracer.trace(it, false) }))
            .collect();
        // The model puts such a string together, so its form is judged by each address. What else went into it counts.
        let mut for_whole = sources.denied.iter().filter(|it| matches!(it, Source::Label(_) | Source::List(_)));
        let denies_whole = for_whole.any(|source| self.denies(source, &origin, &text));
        let allows_whole = sources.allowed.as_ref().is_none_or(|allowed| self.allows(allowed, &origin, &text));
        let sources =
            &Sources { allowed: sources.allowed.clone().filter(|_| !allows_whole), denied: sources.denied.clone() };
        denies_whole || each.iter().any(|(text, origin)| self.refuses(sources, origin, text))
    }

    fn refuses(&mut self, sources: &Sources, origin: &Origin, text: &str) -> bool {
        sources.denied.iter().any(|source| self.denies(source, origin, text))
            || sources.allowed.as_ref().is_some_and(|allowed| !self.allows(allowed, origin, text))
    }

    fn denies(&mut self, source: &Source, origin: &Origin, text: &str) -> bool {
        let carries = |label: &Label| origin.labels().chain(self.inherited).any(|carried| carried == label);
        let in_any_form = |label| origin.unknown.contains(label) || self.inherited.contains(label);
        match source {
            Source::Label(label) => carries(label),
            Source::Field(label) => origin.field.contains(label) || in_any_form(label),
            Source::Sole(label) => origin.sole.contains(label) || in_any_form(label),
            Source::Text(label) => {
                // The parts of a field are found along with it, and are no sign of free text.
                let in_part = origin.part.contains(label) && !origin.field.contains(label);
                origin.mention.contains(label) || origin.hinted.contains(label) || in_part || in_any_form(label)
            }
            Source::After(label) => carries(label) || (carries(&Label::model()) && self.ledger.seen().contains(label)),
            Source::List(list) => list.denies(text),
            Source::Planted => self.is_planted(origin, text),
            Source::Record | Source::Delegated => false,
        }
    }

    fn allows(&mut self, allowed: &[Source], origin: &Origin, text: &str) -> bool {
        let is_allowed = |label| allowed.iter().any(|source| matches!(source, Source::Label(named) if named == label));
        allowed.iter().any(|source| match source {
            // The model's own work passes only if nothing else that went into it would be refused.
            Source::Label(label) if label.is_model() => {
                !origin.is_traced() && origin.labels().chain(self.inherited).all(is_allowed)
            }
            Source::Label(label) => origin.field.contains(label) || origin.mention.contains(label),
            Source::Field(label) => origin.field.contains(label),
            Source::Text(label) => origin.mention.contains(label),
            Source::Sole(label) => origin.sole.contains(label),
            Source::List(list) => list.allows(text),
            Source::Record => self.is_users_record(origin, text),
            Source::Delegated => {
                self.is_delegated(text)
                    || self.is_users_phone(origin, text)
                    || (self.inherited.is_empty() && self.may_be_unheard(origin))
            }
            Source::After(_) | Source::Planted => false,
        })
    }
}
