//! Works out where a value came from, by finding it, or parts of it, in the text that the session has observed.
//!
//! Only a whole value can be vouched for. A part can only add suspicion, and so does whatever could not be searched.

mod boundary;
mod ledger;
mod marks;

use std::collections::HashMap;
use std::rc::Rc;

use memchr::memmem::Finder;

use self::boundary::stands_alone;
pub use self::ledger::Ledger;
use self::ledger::Piece;
use self::marks::{Mark, for_each_mark};
use crate::label::{Label, Labels};

/// The bytes that one call may search. Without a bound, many arguments times a full ledger would stall the daemon.
const SEARCH_BUDGET: usize = 1 << 30;
/// What it costs of that budget to examine one occurrence.
const OCCURRENCE_COST: usize = 512;
/// The distinct values, and marks in them, that one call may have looked up.
const MAX_VALUES: usize = 1 << 14;
const MAX_MARKS: usize = 1 << 18;
/// From this length, a value that is only a fragment of something observed is still taken to come from it.
const FRAGMENT_BYTES: usize = 8;

/// Where one value came from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// The sources in which the value is a whole field.
    pub field: Labels,
    /// The sources that mention the whole value in free text.
    pub mention: Labels,
    /// The sources of some part of it.
    pub part: Labels,
    /// The sources whose text could not be searched.
    pub unknown: Labels,
}

impl Origin {
    /// Whether the whole value is accounted for by something other than the model.
    pub fn is_traced(&self) -> bool {
        self.field.iter().chain(&self.mention).any(|label| !label.is_model())
    }

    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.field.iter().chain(&self.mention).chain(&self.part).chain(&self.unknown)
    }
}

/// Traces the values of one call.
pub(crate) struct Tracer<'a> {
    ledger: &'a Ledger,
    budget: usize,
    /// The marks of the call's values, each with the sources that have it too.
    marks: HashMap<Mark<'a>, Labels>,
    origins: HashMap<String, Rc<Origin>>,
    unsearched: Rc<Origin>,
}

impl<'a> Tracer<'a> {
    /// Looks for the parts of all `values` at once, so the ledger is split into marks once however many there are.
    pub fn new(ledger: &'a Ledger, values: impl IntoIterator<Item = &'a str>) -> Self {
        let mut marks = HashMap::new();
        for value in values {
            for_each_mark(value, |mark| {
                if marks.len() < MAX_MARKS {
                    marks.insert(mark, Labels::new());
                }
            });
        }
        if !marks.is_empty() {
            for piece in ledger.user.iter().chain(&ledger.others) {
                let mut note = |mark| {
                    if let Some(sources) = marks.get_mut(&mark) {
                        sources.extend(piece.labels.iter().cloned());
                    }
                };
                for_each_mark(&piece.text, &mut note);
                for_each_mark(&piece.fields, &mut note);
            }
        }
        let unsearched = Origin { part: [Label::model()].into(), unknown: ledger.seen().clone(), ..Origin::default() };
        Self { ledger, budget: SEARCH_BUDGET, marks, origins: HashMap::new(), unsearched: Rc::new(unsearched) }
    }

    pub fn trace(&mut self, value: &str) -> Rc<Origin> {
        if let Some(origin) = self.origins.get(value) {
            return Rc::clone(origin);
        }
        if self.origins.len() == MAX_VALUES {
            return Rc::clone(&self.unsearched);
        }
        let mut origin = self.find_whole(value);
        if !origin.labels().all(Label::is_user) {
            self.add_parts(value, &mut origin);
        }
        Rc::clone(self.origins.entry(value.to_owned()).or_insert(Rc::new(origin)))
    }

    fn find_whole(&mut self, value: &str) -> Origin {
        let finder = Finder::new(value);
        let mut origin = Origin::default();
        let mut complete = self.search(self.ledger.user.iter(), &finder, &mut origin);
        // The user's word needs no second source, and a fragment of it is not the user's word.
        origin.part.clear();
        if origin.is_traced() {
            return origin;
        }
        complete = complete.and_then(|()| self.search(self.ledger.others.iter(), &finder, &mut origin));
        origin.unknown.clone_from(if complete.is_some() { &self.ledger.forgotten } else { self.ledger.seen() });
        if !origin.is_traced() {
            origin.part.insert(Label::model());
        }
        origin
    }

    /// None if the budget ran out.
    fn search(&mut self, pieces: impl Iterator<Item = &'a Piece>, finder: &Finder, origin: &mut Origin) -> Option<()> {
        for piece in pieces {
            self.budget = self.budget.checked_sub(piece.bytes())?;
            let mut found = self.occurrences(&piece.fields, finder, true)?;
            if !found.field && !found.mention {
                let raw = self.occurrences(&piece.text, finder, false)?;
                found = Occurrences { fragment: found.fragment || raw.fragment, ..raw };
            }
            let kinds = [
                (found.field, &mut origin.field),
                (found.mention, &mut origin.mention),
                (found.fragment, &mut origin.part),
            ];
            for (_, sources) in kinds.into_iter().filter(|(found, _)| *found) {
                sources.extend(piece.labels.iter().cloned());
            }
        }
        Some(())
    }

    fn occurrences(&mut self, text: &str, finder: &Finder, has_fields: bool) -> Option<Occurrences> {
        let mut found = Occurrences::default();
        let length = finder.needle().len();
        if has_fields && finder.needle().contains(&0) {
            return Some(found);
        }
        for start in finder.find_iter(text.as_bytes()) {
            let (before, rest) = text.split_at_checked(start)?;
            let (value, after) = rest.split_at_checked(length)?;
            self.budget = self.budget.checked_sub(OCCURRENCE_COST)?;
            if has_fields && before.ends_with('\0') && after.starts_with('\0') {
                found.field = true;
            } else if stands_alone(before, value, after) {
                found.mention = true;
            } else {
                found.fragment |= length >= FRAGMENT_BYTES;
            }
            if found.mention && (found.field || !has_fields) {
                break;
            }
        }
        Some(found)
    }

    fn add_parts(&self, value: &str, origin: &mut Origin) {
        let mut complete = true;
        for_each_mark(value, |mark| match (mark, self.marks.get(&mark)) {
            (_, None) => complete &= self.marks.len() < MAX_MARKS,
            // A page cannot taint the user's own URL by repeating it.
            (Mark::Token(_), Some(sources)) if sources.iter().any(Label::is_user) => {}
            (_, Some(sources)) => origin.part.extend(sources.iter().cloned()),
        });
        if !complete {
            origin.unknown.clone_from(self.ledger.seen());
        }
    }
}

#[derive(Default)]
struct Occurrences {
    field: bool,
    mention: bool,
    fragment: bool,
}
