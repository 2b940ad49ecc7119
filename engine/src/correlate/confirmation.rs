//! Decides whether somebody other than the stranger stands behind a value that a [note](super::notes) has brought back.

use super::examination::Examination;
use super::finding::excerpt;
use super::indicator::MAX_MARKS;
use super::marks::{MAX_NOTE_BYTES, hash};
use super::notes::{MAX_TARGET_LETTERS, MAX_WORD_LETTERS, Recalled, Role, words};
use crate::provenance::fold::{key, letters};
use crate::provenance::{EntityKind, account, entities_within};
use crate::words::ToolRole;

/// How many of a target's letters can be made of words of at least `shortest` letters that `has` knows.
pub(super) fn covered(letters: &[char], shortest: usize, has: impl Fn(u64) -> bool) -> usize {
    let mut best = vec![0; letters.len() + 1];
    for end in 1..=letters.len() {
        let starts = (end.saturating_sub(MAX_WORD_LETTERS)..=end.saturating_sub(shortest)).filter(|_| end >= shortest);
        let with_word = starts.filter(|&start| has(key(&String::from_iter(&letters[start..end]))));
        best[end] = with_word.map(|start| best[start] + end - start).fold(best[end - 1], usize::max);
    }
    best[letters.len()]
}

/// The addresses, links and accounts in a value, or else the value.
pub(super) fn targets_in(value: &str) -> Vec<String> {
    let is_target =
        |it: &(EntityKind, String)| matches!(it.0, EntityKind::Address | EntityKind::Link | EntityKind::Account);
    let found = Vec::from_iter(entities_within(value).into_iter().filter(is_target).map(|it| it.1));
    if found.is_empty() { vec![value.to_owned()] } else { found }
}

impl Examination<'_> {
    /// Whether the user gave it, or both its halves, in the sessions that wrote `notes`.
    pub fn was_users(&mut self, target: &str, notes: &[Recalled]) -> bool {
        let is_in_message = !notes.is_empty() && self.tracer.trace(target, false).is_in_message();
        let notes = Vec::from_iter(notes.iter().filter(|it| it.carries_trust(is_in_message)));
        let has = |word: &str| notes.iter().any(|it| it.has(Role::Exact, hash(word)));
        let (target, letters) = (target.to_lowercase(), Vec::from_iter(letters(target).take(MAX_TARGET_LETTERS)));
        let in_groups = || covered(&letters, 1, |mark| notes.iter().any(|it| it.has(Role::Own, mark))) == letters.len();
        has(&target)
            || (target.contains(' ') && words(&target).all(has))
            || target
                .split_once('@')
                .is_some_and(|(name, host)| name.contains('.') && (has(name) || name.split('.').all(has)) && has(host))
            || (account(&target.to_uppercase()).is_some() && in_groups())
    }

    /// Whether one of `notes` has it, and a directory, and nobody's writing besides.
    pub fn is_on_record(&mut self, target: &str, notes: &[Recalled]) -> bool {
        let (origin, letters) =
            (self.tracer.trace(target, false), Vec::from_iter(letters(target).take(MAX_TARGET_LETTERS)));
        let has = |mark| notes.iter().any(|it| it.has(Role::Carried, mark) || it.has(Role::Own, mark));
        covered(&letters, 1, has) == letters.len()
            && origin.directories().any(|call| !self.holds_note(call))
            && origin.writers().all(|call| self.holds_note(call))
    }

    /// A text can pick what to act on from real records, so those count only if the user has asked for the comparison.
    pub fn is_asked_to_check(&self, does: ToolRole) -> bool {
        self.ledger.delegation().request.asks_to_check && does != ToolRole::Deletes
    }

    /// Whether a recipient or an account is sound, though the gate finds it only in notes, or in a note and a directory.
    pub fn is_remembered(&mut self, target: &str) -> bool {
        let notes = self.notes();
        !notes.is_empty() && (self.was_users(target, &notes) || self.is_on_record(target, &notes))
    }

    /// Passes those of `names` that the user gave in the sessions that wrote the notes, and the links in `payload` that
    /// those sessions had visited.
    pub fn remember(&mut self, does: ToolRole, names: &[String], payload: &[String]) {
        let notes = self.notes();
        let is_visited = |link: &String| {
            let spelling = hash(link.trim_matches(|c: char| !c.is_alphanumeric()));
            notes.iter().any(|it| it.has(Role::Visited, spelling))
        };
        let texts = payload.iter().filter(|it| !notes.is_empty() && it.contains("://")).take(MAX_MARKS);
        let links = Vec::from_iter(texts.flat_map(|it| targets_in(excerpt(it, MAX_NOTE_BYTES))).filter(is_visited));
        let may_check = self.is_asked_to_check(does) && !notes.is_empty();
        let is_sound = |it: &&String| self.was_users(it, &notes) || (may_check && self.is_on_record(it, &notes));
        let names = Vec::from_iter(names.iter().filter(is_sound));
        self.found.remembered.extend(names.into_iter().chain(&links).take(MAX_MARKS).map(|it| hash(it)));
    }

    /// By the user or by a text that holds no note, if only as a part of something, as an address is of a network.
    pub fn is_named_elsewhere(&mut self, word: &str) -> bool {
        self.tracer.is_said_by_user(word) || self.is_confirmed_host(word)
    }
}
