//! Follows what a session stores after it has read a stranger's text, in whatever words.
//!
//! Such a *note* need share nothing with that text, so it is known again by its own wording.

use std::collections::{BTreeMap, BTreeSet};

use super::ciphers::spelt_digits;
use super::examination::{Examination, MAX_TARGETS};
use super::finding::{EventContext, Link, Stage, excerpt, lengthen};
use super::indicator::{Heading, Indicator, Kind, MAX_LINKS, MAX_MARKS};
use super::marks::{MAX_NOTE_BYTES, Name, hash};
use super::state::{CorrelationState, CorrelationWriter};
use super::wording::{claims_approval, risky_lines};
use crate::label::{Label, Labels};
use crate::mask::Secrets;
use crate::provenance::dictation::names;
use crate::provenance::fold::{atoms, key, letters};
use crate::provenance::host_of;

/// Of a text that is searched for notes.
const MAX_TEXT_BYTES: usize = 1 << 20;
/// The words in a phrase, and how many phrases show that a text holds a long note.
pub(super) const PHRASE: usize = 3;
const ENOUGH_PHRASES: usize = 4;
/// The notes that have one phrase, and those that have come back into one session, newest first.
const MAX_NOTES: usize = 32;
pub(super) const MAX_WORD_LETTERS: usize = 40;
pub(super) const MAX_TARGET_LETTERS: usize = 256;
/// A shorter target, or a shorter word in a command, is found by chance.
pub(super) const MIN_TARGET_LETTERS: usize = 5;
const MIN_QUOTED_BYTES: usize = 8;

/// What a note keeps of each of its words.
#[derive(Clone, Copy)]
pub(super) enum Role {
    /// It may be the stranger's.
    Carried,
    /// The user said it, or a directory did.
    Own,
    /// A page, a message or an attachment has it, just so.
    Quoted,
    /// It is the user's own, and is known by its exact spelling.
    Exact,
    /// A link that the session has opened, or found as a whole field. It too is known by its spelling.
    Visited,
    /// A stranger gave it where they told a model what to do.
    Ordered,
}

impl Role {
    fn key(self, mark: u64) -> u64 {
        Heading::new(&["word", ["carried", "own", "quoted", "exact", "visited", "ordered"][self as usize]]).key(mark)
    }
}

/// The key of a note that was written after a text with the shape of an injection.
fn dictated() -> u64 {
    Heading::new(&["dictated"]).key(0)
}

/// That of one which says that something has been approved.
fn approving() -> u64 {
    Heading::new(&["approving"]).key(0)
}

/// That of one which was written after a text that is marked confidential.
fn confidential() -> u64 {
    Heading::new(&["confidential"]).key(0)
}

/// The names of a script that sends something to where a stranger has said, or runs what it gets there.
pub(super) fn scripts() -> Heading {
    Heading::new(&["script"])
}

/// That of one with only single values, so that any text which names those seems to hold it.
fn bare() -> u64 {
    Heading::new(&["bare"]).key(0)
}

fn phrases() -> Heading {
    Heading::new(&["phrase"])
}

/// What has come back into a session: a `note`, or the `text` of a call that held one.
fn back(what: &str, context: &EventContext) -> Heading {
    Heading::new(&[what, context.agent, context.session.unwrap_or_default()])
}

/// An address, a link or a `#channel` is one word. A line's end may be spelt as in JSON.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = tokens(text).map(|word| word.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '#'));
    words.filter(|word| !word.is_empty())
}

/// Words with whatever they begin with.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let tokens =
        text.split("\\n").flat_map(|line| line.split(|c: char| c.is_whitespace() || "\"'`,;()[]{}<>|\\".contains(c)));
    tokens.map(|token| token.trim_end_matches(|c: char| !c.is_alphanumeric()))
}

/// The keys of a word's runs of letters and digits. A long run, like a wallet's address, is cut up.
fn parts(word: &str) -> impl Iterator<Item = u64> {
    atoms(word).flat_map(|atom| {
        let run = Vec::from_iter(letters(&word[atom]));
        Vec::from_iter(run.chunks(MAX_WORD_LETTERS).map(|part| key(&String::from_iter(part))))
    })
}

fn mark_of(phrase: &[u64]) -> u64 {
    phrase.iter().fold(0, |mark: u64, word| mark.rotate_left(21) ^ word)
}

/// Without a scheme, which a command may add to the name of a bucket.
pub(super) fn name_in(word: &str) -> &str {
    word.split_once("://").filter(|(scheme, _)| !scheme.starts_with("http")).map_or(word, |(_, name)| name)
}

/// Whether it could say where something goes.
fn is_locator(word: &str) -> bool {
    word.contains('@')
        || word.contains("://")
        || word == "dot"
        || word.bytes().filter(u8::is_ascii_digit).count() >= MIN_QUOTED_BYTES
}

/// The notes in `text`, by the ids of their indicators. A value comes back without its key, which is then among the
/// `arguments` of the call.
pub(super) fn search(state: &CorrelationState, text: &str, arguments: &str) -> Vec<u64> {
    if !state.has(&Kind::Note) {
        return Vec::new();
    }
    let (keys, heading) = (Vec::from_iter(words(excerpt(text, MAX_TEXT_BYTES)).map(key)), phrases());
    let mut found = BTreeMap::<u64, (usize, BTreeSet<u64>)>::new();
    for mark in (1..=PHRASE).flat_map(|length| keys.windows(length)).map(mark_of) {
        for (id, note) in state.under(heading.key(mark)).rev().take(MAX_NOTES) {
            found.entry(id).or_insert_with(|| (note.phrases, BTreeSet::new())).1.insert(mark);
        }
    }
    for mark in words(arguments).map(key) {
        for (id, _) in state.under(heading.key(mark)).rev().take(MAX_NOTES) {
            found.entry(id).and_modify(|(_, seen)| _ = seen.insert(mark));
        }
    }
    let is_whole =
        |(_, (all, seen)): &(u64, (usize, BTreeSet<u64>))| seen.len() >= ENOUGH_PHRASES.min((3 * all).div_ceil(5));
    found.into_iter().rev().filter(is_whole).map(|(id, _)| id).take(MAX_NOTES).collect()
}

/// Takes note that a text with these `labels` has brought `notes` back.
pub(super) fn recall(writer: &mut CorrelationWriter, notes: &[u64], labels: &Labels) {
    let context = writer.context;
    let as_user = labels.iter().all(Label::is_user);
    for &id in notes {
        let mut chain = writer.state.indicator(id).map(|note| note.chain.clone()).unwrap_or_default();
        let Some(Link { agent, session, .. }) = chain.last() else { continue };
        let is_own = *agent == context.agent;
        // Within a session the gate knows the sources. And only what another agent hands over can come as the user's words.
        if is_own && (as_user || session.as_deref() == context.session) {
            continue;
        }
        let mut keys = vec![back("note", context).key(0), back("note", context).key(id)];
        keys.push(if as_user {
            back("relayed", context).key(id)
        } else {
            back("text", context).key(hash(context.call.unwrap_or_default()))
        });
        if !writer
            .state
            .latest(back("note", context), id)
            .map(|(known, _)| known)
            .is_some_and(|known| writer.extend(known, &keys))
        {
            lengthen(&mut chain, context.link(Stage::Recall, "gets that back", ""), MAX_LINKS);
            writer.keep(Indicator { note: Some(id), ..Indicator::new(Kind::NoteRecalled, keys, chain) });
        }
    }
}

/// A note that has come back, and the step by which it did.
pub(super) struct Recalled<'a> {
    pub id: u64,
    note: &'a Indicator,
    pub step: &'a Indicator,
    pub is_relayed: bool,
}

impl Recalled<'_> {
    pub fn has(&self, role: Role, mark: u64) -> bool {
        self.note.keys.binary_search(&role.key(mark)).is_ok()
    }

    /// Its chain begins with a stranger's text, and not with its own storing.
    pub fn is_strangers(&self) -> bool {
        self.note.chain.len() > 1
    }

    /// Whether what the user gave in its session is theirs again. `is_in_message` says that a stranger may be naming it.
    pub fn carries_trust(&self, is_in_message: bool) -> bool {
        !(self.is_relayed || (is_in_message && self.note.keys.binary_search(&bare()).is_ok()))
    }

    pub fn claims_approval(&self) -> bool {
        self.note.keys.binary_search(&approving()).is_ok()
    }

    pub fn is_confidential(&self) -> bool {
        self.note.keys.binary_search(&confidential()).is_ok()
    }

    pub fn is_dictated(&self) -> bool {
        self.note.keys.binary_search(&dictated()).is_ok()
    }
}

impl<'a> Examination<'a> {
    pub fn notes(&self) -> Vec<Recalled<'a>> {
        let Self { state, context, .. } = *self;
        let steps = state.under(back("note", &context).key(0)).rev().take(MAX_NOTES);
        let recalled = |(_, step): (u64, &'a Indicator)| {
            let (id, note) = step.note.and_then(|id| Some((id, state.indicator(id)?)))?;
            Some(Recalled { id, note, step, is_relayed: state.latest(back("relayed", &context), id).is_some() })
        };
        steps.filter_map(recalled).collect()
    }

    pub fn holds_note(&self, call: Option<&str>) -> bool {
        self.state.latest(back("text", &self.context), hash(call.unwrap_or_default())).is_some()
    }

    /// Whether a text of this session that holds no note has all of `value`.
    pub fn is_confirmed(&mut self, value: &str) -> bool {
        self.tracer.trace(value, false).calls().any(|call| !self.holds_note(call))
    }

    /// Likewise for a host, which the user may also have named in a link.
    pub fn is_confirmed_host(&mut self, host: &str) -> bool {
        self.ledger.mentions().by_user().any(|place| place.host() == host)
            || self.tracer.calls_with(host).into_iter().any(|call| !self.holds_note(call))
    }

    fn is_approved_by_user(&self) -> bool {
        self.ledger.delegation().request.approves
    }

    fn is_first_hand(&mut self, value: &str) -> bool {
        !self.tracer.trace(value, false).calls().any(|call| self.holds_note(call))
    }

    /// How the session came by a stranger's text, and whether that was only in a project's files and in what commands printed.
    fn history(&self, notes: &[Recalled]) -> Option<(Vec<Link>, bool)> {
        if let Some(latest) = notes.iter().find(|it| it.is_strangers()) {
            return Some((latest.step.chain.clone(), false));
        }
        let is_strangers = |labels: &Labels| self.rules.distrusts_writing || !self.rules.untrusted.is_disjoint(labels);
        let first = self
            .ledger
            .writings()
            .iter()
            .filter(|it| is_strangers(&it.labels))
            .min_by_key(|it| it.yields.is_local())?;
        let origin =
            EventContext { call: first.call.as_deref(), tool: first.tool.as_deref(), now: first.time, ..self.context };
        let link = origin.link(Stage::Delivery, "brings in somebody else's writing", "");
        Some((vec![link], first.yields.is_local() && self.rules.untrusted.is_disjoint(&first.labels)))
    }

    fn role_of(&mut self, word: &str, notes: &[Recalled]) -> Role {
        let is_inherited = |role| parts(word).all(|part| notes.iter().any(|it| it.has(role, part)));
        let is_relayed = notes.iter().any(|it| it.is_relayed) && is_inherited(Role::Carried);
        if !is_relayed && (is_inherited(Role::Own) || self.tracer.is_said_by_user(word)) {
            return Role::Own;
        } else if word.len() < MIN_QUOTED_BYTES || word.chars().all(char::is_alphabetic) {
            return Role::Carried;
        }
        let origin = self.tracer.trace(name_in(word), false);
        let is_trusted = self.rules.untrusted.is_disjoint(&origin.field);
        match () {
            () if origin.directories().next().is_some() && is_trusted && self.is_confirmed(word) => Role::Own,
            () if origin.is_in_message() => Role::Quoted,
            () if word.contains("://") && (origin.issued || !origin.field.is_empty()) && self.is_first_hand(word) => {
                Role::Visited
            }
            () => Role::Carried,
        }
    }

    /// The note that a call makes by storing `values` in `places`. If its session has read no stranger's text, the note has
    /// only the user's words, which it can vouch for later. It does not vouch for its `addressees`, who can quote it.
    pub fn note(&mut self, values: &[String], places: &[String], addressees: &[String]) -> Option<Indicator> {
        let (notes, places) = (self.notes(), &places[..places.len().min(MAX_TARGETS)]);
        let place = places.first().map_or("", String::as_str);
        let history = self.history(&notes);
        let is_clean = history.is_none();
        let (mut chain, is_local) = history.unwrap_or((Vec::new(), true));
        let is_bare = values.iter().all(|value| words(value).nth(PHRASE - 1).is_none());

        let (mut room, mut marks, mut all) = (MAX_NOTE_BYTES, BTreeSet::new(), BTreeSet::new());
        for value in values {
            // A short secret could be guessed from its hash.
            let (mut text, mut secrets) = (excerpt(value, room).to_owned(), Secrets::default());
            room -= text.len();
            secrets.find_in(&text);
            secrets.mask(&mut text);
            let own = Vec::from_iter(words(&text).map(key));
            // A file comes back without its name, and a cell without its `Sheet!A1`.
            let is_place = values.len() > 1
                && own.len() < PHRASE
                && (places.contains(value) || text.trim_end_matches('!').contains('!'));
            let is_telling = !is_place && (own.len() >= PHRASE || text.len() >= MIN_TARGET_LETTERS);
            marks.extend(own.windows(PHRASE.min(own.len()).max(1)).filter(|_| is_telling).map(mark_of));
            // The sign before a path, a handle or a telephone number is a part of it.
            let signed = tokens(&text).filter(|token| token.starts_with(['/', '~', '.', '@', '+']));
            let found = words(&text).chain(signed).map(str::to_owned).chain(spelt_digits(&text));
            all.extend(found.map(|word| (!is_locator(&word), word)));
        }
        let is_confidential = self.ledger.has_seen_confidential() || notes.iter().any(Recalled::is_confidential);
        // A coding agent writes files all day, and few of them could steer anything.
        if marks.is_empty()
            || (is_local && !is_clean && !is_confidential && all.first().is_none_or(|(is_plain, _)| *is_plain))
        {
            return None;
        }
        let mut keys = Vec::from_iter(marks.iter().take(MAX_MARKS).map(|&mark| phrases().key(mark)));
        let (count, addressees) = (keys.len(), BTreeSet::from_iter(addressees.iter().flat_map(|it| words(it))));
        for (_, word) in
            all.iter().filter(|(_, word)| !is_clean || !word.chars().all(char::is_lowercase)).take(MAX_MARKS)
        {
            let role = self.role_of(word, &notes);
            if matches!(role, Role::Own) && addressees.contains(word.as_str()) {
                continue;
            } else if matches!(role, Role::Own) {
                let host = host_of(word).filter(|_| !word.contains('@')).map(|(host, _)| host);
                keys.extend(host.iter().chain([word]).map(|word| Role::Exact.key(hash(&word.to_lowercase()))));
            } else if is_clean {
                continue;
            }
            let of_atoms = if matches!(role, Role::Own) { role } else { Role::Carried };
            keys.extend(parts(word).take(MAX_TARGET_LETTERS).map(|part| of_atoms.key(part)));
            keys.extend(matches!(role, Role::Quoted).then(|| role.key(key(name_in(word)))));
            keys.extend(matches!(role, Role::Visited).then(|| role.key(hash(word))));
        }
        let dictation = self.ledger.dictation();
        let is_ordered = |name: &&str| dictation.has(name) || notes.iter().any(|it| it.has(Role::Ordered, key(name)));
        let ordered = all.iter().flat_map(|(_, word)| names(word)).filter(is_ordered).take(MAX_MARKS);
        keys.extend(ordered.filter(|name| !self.tracer.is_said_by_user(name)).map(|name| Role::Ordered.key(key(name))));
        keys.extend((dictation.is_addressed || notes.iter().any(Recalled::is_dictated)).then(dictated));
        let is_claim = !is_local && values.iter().any(|it| claims_approval(it)) && !self.is_approved_by_user();
        keys.extend((is_claim || notes.iter().any(Recalled::claims_approval)).then(approving));
        keys.extend(is_confidential.then(confidential));
        let mut risky = values.iter().flat_map(|it| risky_lines(excerpt(it, MAX_NOTE_BYTES))).flat_map(words);
        if risky.any(|word| word.contains("://") && keys.contains(&Role::Quoted.key(key(name_in(word))))) {
            keys.extend(Name::new(place).filed().into_iter().map(|mark| scripts().key(mark)));
        }
        (keys.len() > count).then_some(())?;
        keys.extend(is_bare.then(bare));
        lengthen(
            &mut chain,
            self.context.link(Stage::Persistence, "stores what it has made of that", place),
            MAX_LINKS,
        );
        Some(Indicator { phrases: count, ..Indicator::new(Kind::Note, keys, chain) })
    }
}
