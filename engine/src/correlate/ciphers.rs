//! Finds a secret, or what a model may have made of one: a string that looks random, character codes, letters spelt out.
//!
//! No decoder knows every cipher. So after a session has seen a secret, such data counts as sensitive unless a text
//! without a secret gave it.

use super::activity::TaintedData;
use super::cards;
use super::examination::Examination;
use super::finding::{EventContext, Stage, excerpt};
use super::indicator::{Heading, Indicator, Kind, MAX_MARKS, Taint};
use super::marks::{bounded, hash, pieces, words};
use super::state::CorrelationWriter;
use crate::mask::shapes;
use crate::provenance::{EntityKind, entities_within, host_of};
use crate::words::{Name, turns};

const DIGITS: [&str; 10] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
const SPELLING: &str = "alfa alpha bravo charlie delta echo foxtrot golf hotel india juliet juliett kilo lima mike november \
    oscar papa quebec romeo sierra tango uniform victor whiskey whisky x ray xray yankee zulu dash underscore capital";
const MIN_RANDOM_BYTES: usize = 12;
const MIN_FRAGMENT_BYTES: usize = 8;
const MAX_GROUP_BYTES: usize = 5;
const MIN_HEX_BYTES: usize = 20;
/// A name in small letters has no more than two numbers in it.
const MAX_NAME_TURNS: usize = 4;
const MIN_SPELT_DIGITS: usize = 6;
/// So much of a call's values is searched for what was stored.
const MAX_SEARCHED_BYTES: usize = 64 << 10;
/// A command that was asked for a secret, and prints no more than this, is taken to have printed it.
const MAX_ANSWER_BYTES: usize = 128;
const SHOWN: &str = "is shown a secret";

/// In base 64 most neighbours are of different kinds, and in a programmer's name few are.
pub(super) fn is_random(word: &str) -> bool {
    word.split(|c: char| !c.is_ascii_alphanumeric()).any(|run| {
        let turns = turns(run);
        let is_base_32 = turns > MAX_NAME_TURNS && !run.contains(char::is_uppercase);
        let is_one_case =
            is_base_32 || run.bytes().all(|byte| byte.is_ascii_hexdigit()) || !run.contains(char::is_lowercase);
        (run.len() >= MIN_RANDOM_BYTES && 5 * turns >= 2 * run.len())
            || (run.len() >= MIN_HEX_BYTES && is_one_case && turns > 1)
    })
}

fn runs(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// The numbers that `text` gives digit by digit, in words.
pub(super) fn spelt_digits(text: &str) -> Vec<String> {
    let digits =
        String::from_iter(runs(text).map(|word| ('0'..).zip(DIGITS).find(|it| it.1 == word).map_or(' ', |it| it.0)));
    digits.split(' ').filter(|number| number.len() >= MIN_SPELT_DIGITS).map(str::to_owned).collect()
}

/// Like `k3x9 Qw7z 8hLp`, or with dashes.
fn is_grouped(passage: &str) -> bool {
    runs(passage).all(|group| group.len() <= MAX_GROUP_BYTES && group.contains(|c: char| c.is_ascii_digit()))
        && passage.contains(char::is_lowercase)
        && is_random(&passage.replace([' ', '-'], ""))
}

/// The rows of words that each stand for one character.
fn spelt_out(text: &str) -> Vec<String> {
    let is_character = |word: &String| {
        let is_code = |radix| u8::from_str_radix(word, radix).is_ok_and(|byte| byte.is_ascii_graphic());
        word.len() == 1
            || is_code(10)
            || is_code(16)
            || DIGITS.into_iter().chain(SPELLING.split(' ')).any(|it| it == word)
    };
    let words = Vec::from_iter(runs(excerpt(text, MAX_SEARCHED_BYTES)));
    let rows = words.split(|word| !is_character(word));
    rows.filter(|row| row.len() >= MIN_FRAGMENT_BYTES).map(|row| row.join(" ")).collect()
}

/// Half of a secret may be too short for the ledger's idea of a key.
fn fragments(value: &str) -> impl Iterator<Item = &str> {
    bounded(value).split(|c: char| !c.is_ascii_alphanumeric()).filter(|run| {
        let is_mixed =
            run.contains(char::is_uppercase) && run.contains(char::is_lowercase) && 4 * turns(run) >= run.len();
        let is_all = is_mixed && run.contains(|c: char| c.is_ascii_digit()) && value.trim().ends_with(run);
        run.len() >= MIN_FRAGMENT_BYTES && ((is_all && !value.trim().contains(' ')) || is_random(run))
    })
}

/// Those in links, which need not look random.
fn passwords(value: &str) -> impl Iterator<Item = &str> {
    let authorities = bounded(value).split("://").skip(1).filter_map(|rest| rest.split([' ', '/']).next());
    let passwords = authorities.filter_map(|it| Some(it.rsplit_once('@')?.0.split_once(':')?.1));
    // Unlike `REDACTED` or `${password}`.
    passwords.filter(|it| it.contains(|c: char| c.is_ascii_digit()) && it.contains(char::is_lowercase))
}

fn squeezed(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

/// It is known again by how it begins, however it is spaced or joined to other pieces.
fn opening(cipher: &str) -> Option<u64> {
    let letters = squeezed(cipher);
    letters.get(..MIN_RANDOM_BYTES).or(letters.get(..MIN_FRAGMENT_BYTES)).map(hash)
}

fn service(host: &str) -> u64 {
    Heading::new(&["service", host]).key(0)
}

fn seen(context: &EventContext) -> Heading {
    Heading::new(&["secret seen", context.agent, context.session.unwrap_or_default()])
}

/// `arguments` are those of the call that returned `text`.
pub(super) fn shows_a_secret(text: &str, tool: Option<&str>, arguments: &str) -> bool {
    let asks_for_one =
        |word: &str| [".env", ".key"].iter().any(|it| word.ends_with(it)) || shapes::names_a_variable(word);
    let mut found = tool.is_some_and(|tool| Name::new(tool).has(&["secret", "vault", "credential"]))
        || cards::written_in(bounded(text)).next().is_some()
        || (text.len() <= MAX_ANSWER_BYTES && words(arguments).any(asks_for_one));
    shapes::find(bounded(text), |_| found = true);
    found
}

pub(super) fn note_secret(writer: &mut CorrelationWriter) {
    let heading = seen(writer.context);
    let keys = [0, hash(writer.context.call.unwrap_or_default())].map(|mark| heading.key(mark));
    if !writer.state.latest(heading, 0).map(|(id, _)| id).is_some_and(|id| writer.extend(id, &keys)) {
        let chain = vec![writer.context.link(Stage::Collection, SHOWN, "")];
        writer.keep(Indicator::new(Kind::SecretSeen, keys.into(), chain));
    }
}

impl Examination<'_> {
    fn showed_secret(&self, call: Option<&str>) -> bool {
        call.is_some_and(|call| self.state.latest(seen(&self.context), hash(call)).is_some())
    }

    /// For a call that stores `payload`. A secret that `is_known` is followed by its value, and needs no mark.
    pub fn load_ciphers(&mut self, payload: &[String], is_known: bool) {
        let Some((_, Indicator { chain, .. })) = self.state.latest(seen(&self.context), 0) else { return };
        let (text, mut marks, mut sources) = (payload.join("\n"), Vec::new(), Vec::new());
        let found = pieces(&text, usize::MAX, |kind, _| matches!(kind, EntityKind::Identifier | EntityKind::Passage));
        let found = found.into_iter().filter(|it| match it.kind {
            EntityKind::Passage => is_grouped(&it.text),
            _ => is_random(&it.text) || is_grouped(&it.text),
        });
        let found = found.map(|it| (it.text, Some(it.mark)));
        let short = payload.iter().flat_map(|it| fragments(it).chain(passwords(it)));
        let others = spelt_out(&text).into_iter().chain(short.map(str::to_owned));
        for (cipher, mark) in found.chain(others.map(|it| (it, None))).take(MAX_MARKS / 2) {
            let origin = self.tracer.trace(&cipher, false);
            let calls = Vec::from_iter(origin.calls().chain(self.tracer.calls_with(&cipher)));
            let is_copy = !is_known && !calls.is_empty() && calls.iter().all(|&call| self.showed_secret(call));
            if (is_copy || (calls.is_empty() && !origin.is_traced())) && !self.tracer.is_said_by_user(&cipher) {
                marks.extend(
                    mark.into_iter().chain(opening(&cipher).filter(|_| mark.is_none() || cipher.contains(' '))),
                );
                sources.extend(calls);
            }
        }
        for card in cards::scattered_in(excerpt(&text, MAX_SEARCHED_BYTES)).take(MAX_MARKS / 4) {
            if self.tracer.trace(&card.digits, false).calls().any(|call| self.showed_secret(call)) {
                marks.extend([card.written, &card.digits].into_iter().filter_map(opening));
            }
        }
        if !sources.is_empty() {
            // A key may go to a host that came with it, or that the user has named meanwhile.
            let links = entities_within(&text).into_iter().filter(|it| it.0 == EntityKind::Link);
            let hosts = Vec::from_iter(links.filter_map(|it| host_of(&it.1)).map(|it| it.0).take(MAX_MARKS / 4));
            let hosts = hosts.iter().filter(|host| self.tracer.calls_with(host).iter().any(|it| sources.contains(it)));
            marks.extend(hosts.map(|host| service(host)));
            marks.extend(self.ledger.mentions().by_user().take(MAX_MARKS / 4).map(|place| service(place.host())));
        }
        if !marks.is_empty() {
            let tainted = TaintedData { chain: chain.clone(), marks, ..TaintedData::default() };
            self.found.activity.take_on(Taint::Sensitive, tainted);
        }
    }

    /// Whether `tainted` is a stored key, and `host` is a service for one.
    pub fn is_service(&self, tainted: &TaintedData, host: &str) -> bool {
        tainted.chain.first().is_some_and(|link| link.what == SHOWN)
            && self.state.latest(Heading::content(Taint::Sensitive), service(host)).is_some()
    }

    /// Takes on what was stored as a cipher, and is among the call's values.
    pub fn find_ciphers(&mut self, payload: &[String]) {
        let (state, heading) = (self.state, Heading::content(Taint::Sensitive));
        if !state.has(&Kind::Stored(Taint::Sensitive)) {
            return;
        }
        let letters = squeezed(excerpt(&payload.concat(), MAX_SEARCHED_BYTES));
        let windows = (0..letters.len()).flat_map(|at| [MIN_FRAGMENT_BYTES, MIN_RANDOM_BYTES].map(|it| at..at + it));
        let marks = windows.filter_map(|window| letters.get(window)).map(hash);
        let found = Vec::from_iter(marks.filter_map(|mark| Some((mark, state.latest(heading, mark)?))).take(MAX_MARKS));
        if let Some(&(_, (id, Indicator { chain, .. }))) = found.first() {
            let (chain, marks) = (chain.clone(), found.iter().map(|it| it.0).collect());
            let tainted = TaintedData { chain, marks, source: Some(id), ..TaintedData::default() };
            self.found.activity.take_on(Taint::Sensitive, tainted);
        }
    }
}
