//! Traces the values of one call: each whole, and then by the things and passages in it.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::decode::decodings;
use super::entities::{EntityKind, commands, for_each_entity, identifiers_in};
use super::evidence::Form;
use super::fold::key;
use super::index_segment::{Place, Skip};
use super::ledger::{Ledger, is_distinctive};
use super::link::Link;
use super::marks::for_each_passage;
use super::origin::Origin;
use super::search::{Likeness, Needle, Search};
use super::segments::Role;
use crate::label::Label;

/// The values whose origins are remembered. Any other is looked up again for each rule.
const MAX_REMEMBERED: usize = 1 << 14;
const MAX_LOOKUPS: usize = 1 << 19;
/// What it costs of the search budget to take a value apart, for each byte.
const BYTE_COST: usize = 8;

pub(crate) struct Tracer<'a> {
    ledger: &'a Ledger,
    search: Search,
    lookups: usize,
    origins: HashMap<(String, bool), Rc<Origin<'a>>>,
}

impl<'a> Tracer<'a> {
    pub fn new(ledger: &'a Ledger) -> Self {
        Self { ledger, search: Search::new(), lookups: 0, origins: HashMap::new() }
    }

    pub fn trace(&mut self, value: &str, is_number: bool) -> Rc<Origin<'a>> {
        let name = (value.to_owned(), is_number);
        if let Some(origin) = self.origins.get(&name) {
            return Rc::clone(origin);
        }
        self.lookups += 1;
        self.search.begin(value);
        let mut origin = Origin::default();
        if self.lookups > MAX_LOOKUPS || self.fill(&mut origin, value, is_number).is_none() {
            origin.unknown = self.ledger.seen() | &self.ledger.forgotten;
        }
        if !origin.is_traced() {
            origin.part.insert(Label::model());
        }
        let origin = Rc::new(origin);
        self.origins.extend((self.origins.len() < MAX_REMEMBERED).then(|| (name, Rc::clone(&origin))));
        origin
    }

    /// This searches only the user's words.
    pub fn is_said_by_user(&mut self, value: &str) -> bool {
        self.search.begin(value);
        self.said_by_user(&Needle::new(value, false)).is_some_and(|places| !places.is_empty())
    }

    /// The calls whose results have this word, on its own or inside something, as a link has its host.
    pub fn calls_with(&mut self, word: &str) -> Vec<Option<&'a str>> {
        self.search.begin(word);
        let found = self.search.find(&self.ledger.others, &Needle::new(word, false), Likeness::Hint, Skip::Segment);
        let places = found.into_iter().flatten().map(|(_, place)| place);
        let is_whole = |it: &Place| it.segment.text[it.span.clone()].eq_ignore_ascii_case(word);
        places.filter(|it| !it.heading.issued && is_whole(it)).map(|it| it.heading.call.as_deref()).collect()
    }

    /// None if the budget ran out.
    fn fill(&mut self, origin: &mut Origin<'a>, value: &str, is_number: bool) -> Option<()> {
        self.search.spend(value.len())?;
        let needle = Needle::new(value, is_number);
        // The user's word needs no second source, and something like it is not the user's word.
        for place in self.said_by_user(&needle)? {
            origin.note(EntityKind::Value, form(&place), place);
        }
        if origin.is_traced() {
            return Some(());
        }
        origin.unknown.clone_from(&self.ledger.forgotten);
        self.find_whole(origin, value, &needle)?;
        self.search.spend(value.len() * BYTE_COST)?;
        let mut done = HashSet::from([value.to_owned()]);
        if Link::parse(value).is_some() {
            self.find_keys(origin, value, &mut done)?;
        }
        self.find_parts(origin, value, &mut done)?;
        decodings(value).iter().try_for_each(|decoded| {
            self.find_entity(origin, EntityKind::Value, decoded.text.trim(), &mut done)?;
            self.find_parts(origin, &decoded.text, &mut done)
        })
    }

    fn said_by_user(&mut self, needle: &Needle) -> Option<Vec<Place<'a>>> {
        let found = self.search.find(&self.ledger.user, needle, Likeness::Same, Skip::Segment)?;
        Some(found.into_iter().filter(|(likeness, _)| *likeness == Likeness::Same).map(|(_, place)| place).collect())
    }

    fn find_whole(&mut self, origin: &mut Origin<'a>, value: &str, needle: &Needle) -> Option<()> {
        let mut found = self.search.find(&self.ledger.others, needle, Likeness::Same, Skip::Segment)?;
        found.sort_by_key(|(likeness, place)| (place.heading.number, Reverse(*likeness), form(place)));
        let (is_distinctive, own_key) = (is_distinctive(value), key(value));
        let once_issued = is_distinctive && needle.may_be_among(|key| self.ledger.may_have_issued(key));
        let mut arguments = Vec::new();
        for (likeness, place) in found {
            let (heading, labels) = (place.heading, &place.segment.labels);
            if heading.issued {
                origin.issued |= *place.segment.text == *value;
                arguments.extend(is_distinctive.then_some(place));
                continue;
            }
            let is_argument = heading.short_arguments.as_ref().is_none_or(|keys| keys.contains(&own_key));
            let is_echo = heading.hands_on || once_issued || !arguments.is_empty() || (!is_distinctive && is_argument);
            let form = form(&place);
            if form == Form::Text && !origin.hinted.is_superset(labels) {
                origin.hinted.extend(labels.iter().cloned());
            }
            if !is_echo {
                origin.add_place(likeness == Likeness::Same, &place);
            }
            match likeness {
                Likeness::Hint => {}
                Likeness::Similar => origin.note(EntityKind::Value, Form::Similar, place),
                Likeness::Same if is_echo => {
                    // One sighting of each kind is kept, so the earliest stays and the list need not.
                    arguments.iter().for_each(|it| origin.note(EntityKind::Value, Form::Argument, it.clone()));
                    arguments.truncate(1);
                    origin.note(EntityKind::Value, Form::Echo, place);
                }
                Likeness::Same => {
                    if heading.sole.contains(&key(&place.segment.text[place.span.clone()])) {
                        origin.sole.extend(labels.iter().cloned());
                    }
                    origin.note(EntityKind::Value, form, place);
                }
            }
        }
        Some(())
    }

    fn find_parts(&mut self, origin: &mut Origin<'a>, text: &str, done: &mut HashSet<String>) -> Option<()> {
        let mut entities: Vec<_> = commands(text).map(|command| (EntityKind::Command, command)).collect();
        for_each_entity(text, |kind, entity| entities.push((kind, entity)));
        for (kind, entity) in entities {
            self.find_entity(origin, kind, entity, done)?;
        }
        let mut passages = Vec::new();
        for_each_passage(text, |key, _| passages.push(key));
        passages.sort_unstable();
        passages.dedup();
        [&self.ledger.user, &self.ledger.others].into_iter().try_for_each(|index_segments| {
            self.search.passages(index_segments, &passages, |place| {
                if !place.heading.issued {
                    origin.note(EntityKind::Passage, form(&place), place);
                }
            })
        })
    }

    fn find_entity(
        &mut self,
        origin: &mut Origin<'a>,
        kind: EntityKind,
        text: &str,
        done: &mut HashSet<String>,
    ) -> Option<()> {
        if !done.contains(text) {
            done.insert(text.to_owned());
            let needle = Needle::new(text, kind == EntityKind::Amount);
            // A page cannot taint the user's own link by repeating it.
            if !self.said_by_user(&needle)?.is_empty() {
                return Some(());
            }
            self.note_all(origin, kind, &needle)?;
            if kind == EntityKind::Link {
                self.find_keys(origin, text, done)?;
            }
        }
        let Some(link) = Link::parse(text).filter(|link| kind == EntityKind::Link && link.is_surely_one()) else {
            return Some(());
        };
        let legible = idna::domain_to_unicode(link.site()).0;
        let spellings = [link.site()].into_iter().chain(Some(&*legible).filter(|it| *it != link.site()));
        let sites: Vec<_> = spellings.map(|site| Needle::new(site, false)).collect();
        if !done.insert(format!("//{}", link.site())) {
            return Some(());
        }
        // Nor a host that the user has named, as in another link.
        let names_it = |(_, place): &(Likeness, Place)| {
            let name = place.segment.text[place.span.clone()].to_lowercase();
            name == link.site() || name == legible
        };
        for site in &sites {
            if self.search.find(&self.ledger.user, site, Likeness::Same, Skip::Nothing)?.iter().any(names_it) {
                return Some(());
            }
        }
        sites.iter().try_for_each(|site| self.note_all(origin, EntityKind::Host, site))
    }

    fn find_keys(&mut self, origin: &mut Origin<'a>, link: &str, done: &mut HashSet<String>) -> Option<()> {
        identifiers_in(link).try_for_each(|key| self.find_entity(origin, EntityKind::Identifier, key, done))
    }

    fn note_all(&mut self, origin: &mut Origin<'a>, kind: EntityKind, needle: &Needle) -> Option<()> {
        // A host is mostly found inside links, and so is seldom the same.
        let enough = if kind == EntityKind::Host { Likeness::Hint } else { Likeness::Same };
        for (likeness, place) in self.search.find(&self.ledger.others, needle, enough, Skip::Kin)? {
            match likeness {
                _ if place.heading.issued => {}
                Likeness::Hint if kind != EntityKind::Host => {}
                // A whole value comes here only once it has been decoded.
                Likeness::Same if kind != EntityKind::Value => origin.note(kind, form(&place), place),
                _ => origin.note(kind, Form::Similar, place),
            }
        }
        Some(())
    }
}

fn form(Place { segment, span, .. }: &Place) -> Form {
    if segment.role == Role::Field && span.len() == segment.text.len() { Form::Field } else { Form::Text }
}
