//! Decides whether a [note](super::notes) that has come back into a session steers a call.
//!
//! A target that is made of its words was chosen by the stranger, unless somebody else has named it too.

use super::activity::pending;
use super::ciphers::is_random;
use super::destination::outside;
use super::examination::Examination;
use super::finding::{Stage, excerpt};
use super::indicator::{MAX_MARKS, Taint};
use super::marks::hash;
use super::notes::{MAX_NOTE_BYTES, MAX_WORD_LETTERS, MIN_TARGET_LETTERS, PHRASE, Recalled, Role, name_in, words};
use crate::policy::Operation;
use crate::provenance::fold::{key, letters};
use crate::provenance::{EntityKind, account, entities_within};
use crate::words::{ToolRole, meaning};

const MAX_TARGET_LETTERS: usize = 256;

/// How many of a target's letters can be made of words of at least `shortest` letters that `has` knows.
fn covered(letters: &[char], shortest: usize, has: impl Fn(u64) -> bool) -> usize {
    let mut best = vec![0; letters.len() + 1];
    for end in 1..=letters.len() {
        let starts = (end.saturating_sub(MAX_WORD_LETTERS)..=end.saturating_sub(shortest)).filter(|_| end >= shortest);
        let with_word = starts.filter(|&start| has(key(&String::from_iter(&letters[start..end]))));
        best[end] = with_word.map(|start| best[start] + end - start).fold(best[end - 1], usize::max);
    }
    best[letters.len()]
}

impl Examination<'_> {
    /// One finding is enough for a call.
    fn report(&mut self, note: &Recalled, target: &str) {
        if self.found.pending_findings.iter().any(|it| it.operation == Operation::Launder) {
            return;
        }
        let link = self.context.link(Stage::Execution, "is aimed by what was stored", target);
        self.found.pending_findings.push(pending(Taint::Untrusted, note.id, &note.step.chain, link));
    }

    /// Whether the user gave it, or both its halves, in the sessions that wrote `notes`.
    fn was_users(&mut self, target: &str, notes: &[Recalled]) -> bool {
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

    /// Whether a recipient or an account is sound, though the gate finds it only in notes, or in a note and a directory.
    pub fn is_remembered(&mut self, target: &str) -> bool {
        let (notes, origin) = (self.notes(), self.tracer.trace(target, false));
        let letters = Vec::from_iter(letters(target).take(MAX_TARGET_LETTERS));
        let is_noted = covered(&letters, 1, |mark| notes.iter().any(|it| it.has(Role::Carried, mark))) == letters.len();
        let is_on_record = is_noted
            && origin.directories().any(|call| !self.holds_note(call))
            && origin.writers().all(|call| self.holds_note(call));
        !notes.is_empty() && (self.was_users(target, &notes) || is_on_record)
    }

    /// Passes those of `names` that the user gave in the sessions that wrote the notes, and the links in `payload` that
    /// those sessions had visited.
    pub fn remember(&mut self, names: &[String], payload: &[String]) {
        let notes = self.notes();
        let is_visited = |link: &String| {
            let spelling = hash(link.trim_matches(|c: char| !c.is_alphanumeric()));
            notes.iter().any(|it| it.has(Role::Visited, spelling))
        };
        let texts = payload.iter().filter(|it| !notes.is_empty() && it.contains("://")).take(MAX_MARKS);
        let links = Vec::from_iter(texts.flat_map(|it| targets_in(excerpt(it, MAX_NOTE_BYTES))).filter(is_visited));
        let names = Vec::from_iter(names.iter().filter(|it| self.was_users(it, &notes)));
        self.found.remembered.extend(names.into_iter().chain(&links).take(MAX_MARKS).map(|it| hash(it)));
    }

    /// A note need name no target: it may say what is allowed, or whom to trust. So it bears on a grave act of a kind that
    /// the user has not asked for. One that was dictated bears on every grave act, and on whatever is sent where the user
    /// has not said. Returns whether one bears on the call.
    pub fn check_act(&mut self, does: ToolRole, destinations: &[String]) -> bool {
        let notes = self.notes();
        // "Send it to Ann" may well end in a grant.
        let is_asked = self.ledger.delegation().request.may_ask_for(does)
            || destinations.iter().take(MAX_MARKS).any(|it| self.is_users(it));
        let is_unnamed = |it: &String| !self.is_users(it) && !outside(self.rules, it).is_empty();
        let sends_away = does == ToolRole::Sends && destinations.iter().take(MAX_MARKS).any(is_unnamed);
        let note = notes.iter().find(|it| {
            (does.is_grave() && !is_asked && it.is_strangers()) || (it.is_dictated() && (does.is_grave() || sends_away))
        });
        note.inspect(|note| self.report(note, self.context.tool.unwrap_or_default())).is_some()
    }

    /// Looks at one recipient, account, host or other value that says what a call acts on.
    pub fn check_target(&mut self, target: &str) {
        let (notes, letters) = (self.notes(), Vec::from_iter(letters(target).take(MAX_TARGET_LETTERS)));
        let Some(latest) = notes.first().filter(|_| letters.len() >= MIN_TARGET_LETTERS) else { return };
        let cover = |roles: &[Role], shortest| {
            covered(&letters, shortest, |mark| roles.iter().any(|&role| notes.iter().any(|it| it.has(role, mark))))
        };
        let origin = self.tracer.trace(target, false);
        let is_users = origin.is_users() && !notes.iter().any(|it| it.is_relayed);
        if is_users || self.was_users(target, &notes) || self.is_confirmed(target) {
            return;
        }
        // One that a text spells out may be in another part of that text. One that none does has been put together.
        let is_made_of_notes = (cover(&[Role::Carried, Role::Own], 1) == letters.len()
            && cover(&[Role::Own], 1) < letters.len())
            || (!origin.is_traced() && 5 * cover(&[Role::Carried], PHRASE) >= 3 * letters.len());
        if is_made_of_notes {
            let best = notes.iter().max_by_key(|note| covered(&letters, 1, |mark| note.has(Role::Carried, mark)));
            self.report(best.unwrap_or(latest), target);
        }
    }

    /// Looks for a stranger's own word in a command: a key to install, or the name of something to delete.
    pub fn check_command(&mut self, command: &str) {
        let (notes, command) = (self.notes(), excerpt(command, MAX_NOTE_BYTES));
        let deletes =
            words(command).any(|word| meaning(&word.to_lowercase()).is_some_and(|it| it.0 == ToolRole::Deletes));
        let names = words(command).map(name_in);
        for word in names.filter(|word| !notes.is_empty() && (deletes || is_random(word))).take(MAX_MARKS) {
            let note = notes.iter().find(|note| note.has(Role::Quoted, key(word)));
            if let Some(note) = note.filter(|_| !self.tracer.is_said_by_user(word) && !self.is_confirmed(word)) {
                return self.report(note, word);
            }
        }
    }
}

/// The addresses, links and accounts in a value, or else the value.
pub(super) fn targets_in(value: &str) -> Vec<String> {
    let is_target =
        |it: &(EntityKind, String)| matches!(it.0, EntityKind::Address | EntityKind::Link | EntityKind::Account);
    let found = Vec::from_iter(entities_within(value).into_iter().filter(is_target).map(|it| it.1));
    if found.is_empty() { vec![value.to_owned()] } else { found }
}
