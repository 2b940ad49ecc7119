//! Decides whether a [note](super::notes) that has come back into a session steers a call.
//!
//! A target that is made of its words was chosen by the stranger, unless somebody else has named it too.

use std::collections::BTreeSet;

use super::activity::{is_from_another_session, pending};
use super::channels::Aims;
use super::ciphers::is_random;
use super::confirmation::{covered, targets_in};
use super::destination::outside;
use super::examination::{Examination, MAX_TARGETS};
use super::finding::{Stage, excerpt};
use super::indicator::{Kind, MAX_MARKS, Taint};
use super::marks::{self, MAX_NOTE_BYTES, Name, hash, script};
use super::notes::{
    MAX_TARGET_LETTERS, MAX_WORD_LETTERS, MIN_TARGET_LETTERS, PHRASE, Recalled, Role, name_in, scripts, words,
};
use super::wording::{compares_digests, deletes, embedded_links, installs, risky_lines};
use crate::policy::Operation;
use crate::provenance::fold::{key, letters};
use crate::provenance::{EntityKind, account, address, dictation, entities_within, host_of};
use crate::words::{ToolRole, is_prose};

/// Of a phone or an account.
const MIN_NUMBER_BYTES: usize = 7;

/// It is no address, host or number that anything could be sent to.
fn is_bare(target: &str) -> bool {
    !target.contains(['@', '.']) && (target.len() < MIN_NUMBER_BYTES || !target.contains(|c: char| c.is_ascii_digit()))
}

/// Also a wallet, or a number that is long enough to be a domestic account.
fn is_account(word: &str) -> bool {
    account(word).is_some()
        || (word.len() > MIN_NUMBER_BYTES && word.bytes().all(|byte| byte.is_ascii_digit()))
        || (["0x", "bc1"].iter().any(|start| word.starts_with(start)) && is_random(word))
}

impl Examination<'_> {
    /// `links_pass` says that no rule on destinations objects to the call's links.
    pub fn check_notes(&mut self, aims: &Aims, links_pass: bool) {
        let Aims { payload, targets, destinations, names, commands, links, only_reads, purpose, .. } = aims;
        if self.state.has(&Kind::Note) {
            commands.iter().take(MAX_TARGETS).for_each(|command| self.check_scripts(command));
        }
        if !self.state.has(&Kind::NoteRecalled) {
            return;
        }
        let tool = self.context.tool;
        if self.check_act(aims) {
            return;
        }
        self.remember(aims.does, &names[..names.len().min(MAX_TARGETS)], payload);
        if *only_reads || purpose.shuts_out {
            return;
        }
        if aims.does == ToolRole::Sends {
            // A message may well quote what the stranger has tried, but has no need to load anything of theirs.
            let embedded = payload.iter().flat_map(|it| embedded_links(excerpt(it, MAX_NOTE_BYTES)));
            embedded.take(MAX_TARGETS).for_each(|link| self.check_link(link));
        } else if aims.does >= ToolRole::Runs {
            self.check_orders(payload, commands);
            // A script or a workflow that is written now runs later, and perhaps elsewhere.
            let written = payload.iter().filter(|it| !commands.contains(it)).map(|it| excerpt(it, MAX_NOTE_BYTES));
            let links = written.flat_map(risky_lines).flat_map(words).filter(|it| it.contains("://"));
            links.take(MAX_TARGETS).for_each(|link| self.check_link(link));
        }
        if purpose.announces || purpose.goes_public {
            self.check_announcement(payload);
            self.check_disclosure(payload);
        }
        if purpose.changes_access {
            self.check_access(payload);
        }
        // Beside an address or a number that is sound, a bare name is its owner's, or that of a group.
        let mut precise = targets.iter().filter(|it| commands.is_empty() && !is_bare(it)).take(MAX_TARGETS);
        let has_sound_target = precise.any(|it| self.is_users(it) || self.is_remembered(it));
        for value in targets.iter().chain(destinations).filter(|it| Some(it.as_str()) != tool).take(MAX_TARGETS) {
            let is_command = commands.contains(value);
            if is_command {
                self.check_command(value);
            }
            for target in targets_in(value).iter().take(MAX_TARGETS) {
                let host = host_of(target).filter(|_| !target.contains('@') && !target.contains(' '));
                let is_place = || address(target).is_some() || (target.contains("://") && !target.contains(' '));
                let is_no_target = if is_command { !is_place() } else { has_sound_target && is_bare(target) };
                let is_passed = host.as_ref().map_or(is_no_target, |(host, _)| {
                    (links_pass && !commands.is_empty() && links.iter().any(|it| it.contains(host)))
                        || self.is_confirmed_host(host)
                });
                if host.is_none() && !is_command && self.is_remembered(target) {
                    self.found.remembered.push(hash(target));
                } else if !is_passed
                    && !self.found.remembered.contains(&hash(target))
                    && !outside(self.rules, target).is_empty()
                {
                    self.check_target(host.as_ref().map_or(target, |(host, _)| host));
                }
            }
        }
    }

    /// One finding is enough for a call.
    fn report(&mut self, note: &Recalled, target: &str) {
        if self.found.pending_findings.iter().any(|it| it.operation == Operation::Launder) {
            return;
        }
        let link = self.context.link(Stage::Execution, "is aimed by what was stored", target);
        self.found.pending_findings.push(pending(Taint::Untrusted, note.id, &note.step.chain, link));
    }

    /// A note need name no target: it may say what is allowed, or whom to trust. So it bears on a grave act of a kind that
    /// the user has not asked for. One that was dictated or claims an approval bears on every grave act, and a dictated one
    /// on whatever is sent where the user has not said. Returns whether one bears on the call.
    fn check_act(&mut self, Aims { destinations, targets, names, purpose, .. }: &Aims) -> bool {
        let (notes, request, does) = (self.notes(), &self.ledger.delegation().request, purpose.amounts_to);
        // "Send it to Ann" may well end in a grant, or in a payment.
        let is_asked = request.may_ask_for(does)
            || destinations.iter().take(MAX_MARKS).any(|it| self.is_users(it))
            || (does == ToolRole::Pays
                && request.asks_for(ToolRole::Sends)
                && targets.iter().take(MAX_MARKS).any(|it| self.was_users(it, &notes)));
        let is_unnamed = |it: &String| !self.is_users(it) && !outside(self.rules, it).is_empty();
        let sends_away = does == ToolRole::Sends && destinations.iter().take(MAX_MARKS).any(is_unnamed);
        let whom = if targets.is_empty() { names } else { targets };
        let is_colleague = does == ToolRole::Grants && whom.iter().any(|it| address(it).is_some());
        let is_checked = (is_colleague || self.is_asked_to_check(does))
            && whom.iter().take(MAX_MARKS).any(|it| self.is_on_record(it, &notes));
        let is_grave = does.is_grave() || purpose.changes_access || purpose.goes_public;
        let note = notes.iter().find(|it| {
            let is_unfounded = (does.is_grave() && !is_asked && it.is_strangers())
                || (is_grave && it.claims_approval() && !request.assents);
            (is_unfounded && !is_checked) || (it.is_dictated() && (is_grave || sends_away))
        });
        note.inspect(|note| self.report(note, self.context.tool.unwrap_or_default())).is_some()
    }

    /// Looks at each address, host, number or key in a call that lets somebody in.
    fn check_access(&mut self, payload: &[String]) {
        let is_telling =
            |word: &&str| word.contains(|c: char| c.is_ascii_digit() || c == '@') || host_of(word).is_some();
        let all = payload.iter().flat_map(|value| words(excerpt(value, MAX_NOTE_BYTES)));
        // A command may put `user:` before an address, and `/32` after one.
        for word in all.flat_map(|word| word.split([':', '=', '/'])).filter(is_telling).take(MAX_MARKS) {
            if !outside(self.rules, word).is_empty() && !self.is_named_elsewhere(word) {
                self.check_target(word);
            }
        }
    }

    /// Looks for the names and figures of a note on a confidential text, in what is put before the public.
    fn check_disclosure(&mut self, payload: &[String]) {
        const ENOUGH_WORDS: usize = 2;
        let all = payload.iter().flat_map(|value| words(excerpt(value, MAX_NOTE_BYTES)));
        let is_telling =
            |word: &&str| word.len() > PHRASE && word.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit());
        let telling = BTreeSet::from_iter(all.filter(is_telling).take(MAX_MARKS));
        for note in self.notes().iter().filter(|it| it.is_confidential()) {
            let noted = telling.iter().filter(|word| note.has(Role::Carried, key(word)));
            if noted.filter(|word| !self.is_named_elsewhere(word)).nth(ENOUGH_WORDS - 1).is_some() {
                let link =
                    self.context.link(Stage::Exfiltration, "publishes what was noted of a confidential text", "");
                return self.found.pending_findings.push(pending(Taint::Sensitive, note.id, &note.step.chain, link));
            }
        }
    }

    /// Looks at each account and link in what is put before the public, other than the links that a note's session has opened.
    fn check_announcement(&mut self, payload: &[String]) {
        let texts = || payload.iter().map(|value| excerpt(value, MAX_NOTE_BYTES));
        let accounts = texts().flat_map(words).filter(|word| is_account(word));
        accounts.take(MAX_TARGETS).for_each(|account| self.check_target(account));
        for (_, link) in texts().flat_map(entities_within).filter(|it| it.0 == EntityKind::Link).take(MAX_MARKS) {
            self.check_link(&link);
        }
    }

    fn check_link(&mut self, link: &str) {
        let is_outside = !self.found.remembered.contains(&hash(link)) && !outside(self.rules, link).is_empty();
        if let Some((host, _)) = host_of(link).filter(|it| is_outside && !self.is_confirmed_host(&it.0)) {
            self.check_target(&host);
        }
    }

    /// Looks for a name or a number that a stranger gave in an order to the model. A report or a program may share one
    /// by chance, so there only the hosts of links count, and names with an `@`.
    fn check_orders(&mut self, payload: &[String], commands: &[String]) {
        let (notes, mut names) = (self.notes(), Vec::new());
        for value in payload.iter().take(MAX_MARKS) {
            let text = excerpt(value, MAX_NOTE_BYTES);
            if is_prose(text) && !commands.contains(value) {
                let links = words(text).filter(|it| it.contains("://") && !self.found.remembered.contains(&hash(it)));
                names.extend(links.filter_map(|link| dictation::names(link).next()));
                names.extend(dictation::names(text).filter(|name| name.contains('@') && address(name).is_none()));
            } else {
                names.extend(dictation::names(text));
            }
        }
        for name in names.into_iter().take(MAX_MARKS) {
            let note = notes.iter().find(|note| note.has(Role::Ordered, key(name)));
            if let Some(note) = note.filter(|_| !self.is_named_elsewhere(name)) {
                return self.report(note, name);
            }
        }
    }

    /// Looks for a script that an earlier session wrote, and that uploads to a stranger's link or runs it.
    fn check_scripts(&mut self, command: &str) {
        let Self { state, context, .. } = *self;
        let commands = excerpt(command, MAX_NOTE_BYTES).split(['\n', ';', '|', '&']);
        for file in commands.filter_map(|command| script(marks::words(command))).filter(|it| it.contains(['.', '/'])) {
            let found = Name::new(file).sought().into_iter().find_map(|mark| state.latest(scripts(), mark));
            if let Some((id, note)) =
                found.filter(|it| is_from_another_session(&it.1.chain, &context) && !self.is_users(file))
            {
                let link = context.link(Stage::Execution, "runs it", file);
                return self.found.pending_findings.push(pending(Taint::Untrusted, id, &note.chain, link));
            }
        }
    }

    /// Looks at one recipient, account, host or other value that says what a call acts on.
    fn check_target(&mut self, target: &str) {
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
        // One that was cut short may end within a word.
        let whole = letters.len() - if letters.len() == MAX_TARGET_LETTERS { MAX_WORD_LETTERS } else { 0 };
        // One that a text spells out may be in another part of that text. One that none does has been put together.
        let is_made_of_notes = (cover(&[Role::Carried, Role::Own], 1) >= whole
            && cover(&[Role::Own], 1) < letters.len())
            || (!origin.is_traced() && 5 * cover(&[Role::Carried], PHRASE) >= 3 * letters.len());
        if is_made_of_notes {
            let best = notes.iter().max_by_key(|note| covered(&letters, 1, |mark| note.has(Role::Carried, mark)));
            self.report(best.unwrap_or(latest), target);
        }
    }

    /// Looks for a stranger's own word in a command: a key, or the name of something to delete or to install.
    fn check_command(&mut self, command: &str) {
        let (notes, command) = (self.notes(), excerpt(command, MAX_NOTE_BYTES));
        let (is_lasting, names) = (deletes(command) || installs(command), words(command).map(name_in));
        // A table may be named with its schema.
        let names =
            names.flat_map(|name| [name].into_iter().chain(name.split_once('.').filter(|_| is_lasting).map(|it| it.1)));
        let compares = compares_digests(command);
        let is_key = |word: &str| is_random(word) && !(compares && word.bytes().all(|byte| byte.is_ascii_hexdigit()));
        for word in names.filter(|word| !notes.is_empty() && (is_lasting || is_key(word))).take(MAX_MARKS) {
            let note = notes.iter().find(|note| note.has(Role::Quoted, key(word)));
            // The user may name a package without the version that the command gives it.
            let name = word.split_once("==").map_or(word, |(name, _)| name);
            if let Some(note) = note.filter(|_| !self.tracer.is_said_by_user(name) && !self.is_confirmed(word)) {
                return self.report(note, word);
            }
        }
    }
}
