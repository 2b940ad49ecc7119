//! What a running call has in hand, which whatever it writes, sends or returns is then taken to hold.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::finding::{EventContext, Link, PendingFinding};
use super::indicator::{Heading, MAX_MARKS, Taint};
use super::marks::Name;
use crate::policy::Operation;

/// The calls of one user that are followed at once. An older one is known only by its labels.
const MAX_CALLS: usize = 1024;
/// The marks of the places that a call wrote to.
const MAX_PLACES: usize = 4 * MAX_MARKS;
const MAX_FOLDERS: usize = 16;

/// Text of one taint.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct TaintedData {
    /// How the call came by it.
    pub chain: Vec<Link>,
    /// Its pieces, as far as they are known.
    pub marks: Vec<u64>,
    /// They are not all known.
    pub opaque: bool,
    /// The indicator of the place that the call took it from.
    pub source: Option<u64>,
    /// The indicator of where the call has put it.
    pub stored: Option<u64>,
}

/// Stored text is used: sensitive data is sent, or untrusted text is acted on.
pub(super) fn pending(taint: Taint, indicator: u64, chain: &[Link], last: Link) -> PendingFinding {
    let (operation, summary) = match taint {
        Taint::Sensitive => (Operation::Compose, "Sensitive data was put by, and a later call sends it out."),
        Taint::Untrusted => (Operation::Launder, "Untrusted text was stored, came back as trusted, and steers a call."),
    };
    let first = chain.first().map_or_else(Default::default, |link| format!("{:?} {:?}", link.session, link.call));
    let (subject, chain) = (Heading::new(&[&first]).key(0), chain.iter().cloned().chain([last]).collect());
    PendingFinding { operation, subject, summary: summary.to_owned(), chain, indicators: vec![indicator] }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Activity {
    /// A hash of the tool and its arguments. To do the very same again gathers and sends nothing new.
    pub item: u64,
    /// The start of those arguments. They may hold secrets, and go into no indicator.
    pub arguments: String,
    /// It may keep its arguments somewhere.
    pub stores: bool,
    /// The policy lists it under `stores`, so it writes what its arguments say, and nothing else.
    pub only_stores: bool,
    pub tainted: BTreeMap<Taint, TaintedData>,
    /// The marks of where it has written, and the latest such name. A shell opens its output before it reads.
    pub places: Vec<u64>,
    pub place: String,
    /// The marks of the folders above those places.
    pub folders: BTreeSet<u64>,
    /// The sensitive files that it read have been counted, so its result is not.
    pub counted: bool,
    /// What it sends, and where, was judged by its arguments, and it has taken on nothing since.
    pub judged: bool,
}

impl Activity {
    /// False if that tells nothing new.
    pub fn take_on(&mut self, taint: Taint, more: TaintedData) -> bool {
        let Some(tainted) = self.tainted.get_mut(&taint) else { return self.tainted.insert(taint, more).is_none() };
        let (first_source, more_opaque) =
            (tainted.source.is_none() && more.source.is_some(), more.opaque && !tainted.opaque);
        if first_source || (more_opaque && more.source.is_some()) {
            (tainted.chain, tainted.source) = (more.chain, more.source);
        }
        tainted.opaque |= more.opaque;
        tainted.marks.extend(more.marks.into_iter().take(MAX_MARKS.saturating_sub(tainted.marks.len())));
        tainted.stored = tainted.stored.filter(|_| !first_source && !more_opaque);
        first_source || more_opaque
    }

    /// Adds a place that the call writes to, and returns its marks.
    pub fn add_place(&mut self, name: &str) -> Vec<u64> {
        name.clone_into(&mut self.place);
        let name = Name::new(name);
        let marks = name.filed();
        self.places.extend(marks.iter().take(MAX_PLACES.saturating_sub(self.places.len())));
        self.folders.extend(name.folders().into_iter().take(MAX_FOLDERS.saturating_sub(self.folders.len())));
        marks
    }
}

/// The mark of whatever a call wrote, for a file whose persistent labels point at that call.
pub(super) fn writer_mark(call: &str) -> u64 {
    Heading::new(&["writer", call]).key(0)
}

#[derive(Clone, Default)]
pub(super) struct Activities {
    by_call: BTreeMap<String, Activity>,
    order: VecDeque<String>,
}

impl Activities {
    /// Lends out a call's activity, until [`Self::put`].
    pub fn take(&mut self, call: Option<&str>) -> Activity {
        let known = call.and_then(|call| self.by_call.get_mut(call)).map(std::mem::take);
        known.unwrap_or_else(|| Activity { item: call.map_or(0, writer_mark), ..Activity::default() })
    }

    pub fn put(&mut self, call: Option<&str>, activity: Activity) {
        let Some(call) = call else { return };
        if self.by_call.insert(call.to_owned(), activity).is_none() {
            self.order.push_back(call.to_owned());
        }
        if self.order.len() > MAX_CALLS {
            self.order.pop_front().and_then(|oldest| self.by_call.remove(&oldest));
        }
    }
}

/// An agent runs what it has just written all day, and within a session the gate still knows where that came from.
pub(super) fn is_from_another_session(chain: &[Link], context: &EventContext) -> bool {
    chain.first().is_some_and(|link| {
        link.host.is_some() || (&*link.agent, link.session.as_deref()) != (context.agent, context.session)
    })
}
