//! What a running call has in hand, which whatever it writes, sends or returns is then taken to hold.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::casebook::{Casebook, Desk};
use super::clue::{Clue, Heading, Kind, MAX_LINKS, MAX_MARKS, Taint};
use super::finding::{Lead, Link, Operation, Scene, Stage, lengthen};
use super::marks::Name;

/// The calls of one user that are followed at once. An older one is known only by its labels.
const MAX_CALLS: usize = 1024;
/// The marks of the places that a call wrote to.
const MAX_PLACES: usize = 4 * MAX_MARKS;
const MAX_FOLDERS: usize = 16;

/// Text of one taint.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Cargo {
    /// How the call came by it.
    pub chain: Vec<Link>,
    /// Its pieces, as far as they are known.
    pub marks: Vec<u64>,
    /// They are not all known.
    pub opaque: bool,
    /// The clue of the place that the call took it from.
    pub source: Option<u64>,
    /// The clue of where the call has put it.
    pub stored: Option<u64>,
}

impl Cargo {
    /// What a call has in hand once it gives a program, or sends, the folder `name`.
    pub fn below(book: &Casebook, scene: &Scene, name: &str) -> Option<Self> {
        let (id, clue) = book.latest(Heading::folder(), *Name::new(name).sought().first()?)?;
        Self::taken(id, clue, true, scene, name)
    }

    /// What a call has in hand once it names or opens the place with one of these marks.
    pub fn at(book: &Casebook, taint: Taint, marks: &[u64], scene: &Scene, name: &str) -> Option<Self> {
        let find = |opaque| marks.iter().find_map(|&mark| book.latest(Heading::place(taint, opaque), mark));
        let ((id, clue), opaque) = find(true).map(|it| (it, true)).or_else(|| Some((find(false)?, false)))?;
        Self::taken(id, clue, opaque, scene, name)
    }

    fn taken(id: u64, clue: &Clue, opaque: bool, scene: &Scene, name: &str) -> Option<Self> {
        // What a call has just put down itself is nothing new to it.
        if scene.call.is_some()
            && clue
                .chain
                .last()
                .is_some_and(|link| (link.call.as_deref(), link.session.as_deref()) == (scene.call, scene.session))
        {
            return None;
        }
        let mut chain = clue.chain.clone();
        lengthen(&mut chain, scene.link(Stage::Recall, "goes back to where it was stored", name), MAX_LINKS);
        Some(Self { chain, opaque, source: Some(id), ..Self::default() })
    }

    /// The finding that it is to use this cargo in the step `last`, if it was taken from a store.
    pub fn lead(&self, taint: Taint, last: Link) -> Option<Lead> {
        Some(lead(taint, self.source?, &self.chain, last))
    }
}

/// Stored text is used: sensitive data is sent, or untrusted text is acted on.
pub(super) fn lead(taint: Taint, clue: u64, chain: &[Link], last: Link) -> Lead {
    let (operation, summary) = match taint {
        Taint::Sensitive => (Operation::Compose, "Sensitive data was put by, and a later call sends it out."),
        Taint::Untrusted => (Operation::Launder, "Untrusted text was stored, came back as trusted, and steers a call."),
    };
    let first = chain.first().map_or_else(Default::default, |link| format!("{:?} {:?}", link.session, link.call));
    let (subject, chain) = (Heading::new(&[&first]).key(0), chain.iter().cloned().chain([last]).collect());
    Lead { operation, subject, summary: summary.to_owned(), chain, clues: vec![clue] }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Activity {
    /// A hash of the tool and its arguments. To do the very same again gathers and sends nothing new.
    pub item: u64,
    /// The start of those arguments. They may hold secrets, and go into no clue.
    pub arguments: String,
    /// The tool is under `stores`, so it writes what its arguments say.
    pub stores: bool,
    pub cargo: BTreeMap<Taint, Cargo>,
    /// The marks of where it has written, and the latest such name. A shell opens its output before it reads.
    pub places: Vec<u64>,
    pub place: String,
    /// The marks of the folders above those places.
    folders: BTreeSet<u64>,
    /// The sensitive files that it read have been counted, so its result is not.
    pub counted: bool,
    /// What it sends, and where, was judged by its arguments, and it has taken on nothing since.
    pub judged: bool,
}

impl Activity {
    /// False if that tells nothing new.
    pub fn take_on(&mut self, taint: Taint, more: Cargo) -> bool {
        let Some(cargo) = self.cargo.get_mut(&taint) else { return self.cargo.insert(taint, more).is_none() };
        let (first_source, more_opaque) =
            (cargo.source.is_none() && more.source.is_some(), more.opaque && !cargo.opaque);
        if first_source || (more_opaque && more.source.is_some()) {
            (cargo.chain, cargo.source) = (more.chain, more.source);
        }
        cargo.opaque |= more.opaque;
        cargo.marks.extend(more.marks.into_iter().take(MAX_MARKS.saturating_sub(cargo.marks.len())));
        cargo.stored = cargo.stored.filter(|_| !first_source && !more_opaque);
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

    /// Notes that the call writes to `name`, which from now on holds its cargo.
    pub fn write(&mut self, desk: &mut Desk, name: &str) {
        let marks = self.add_place(name);
        Taint::BOTH.into_iter().for_each(|taint| self.store(desk, taint, &marks));
    }

    /// Takes on cargo, which may have gone to wherever the call has written already.
    pub fn gain(&mut self, desk: &mut Desk, taint: Taint, cargo: Cargo) {
        if self.take_on(taint, cargo) {
            self.judged &= taint != Taint::Sensitive;
            self.places.clone().chunks(MAX_MARKS).for_each(|marks| self.store(desk, taint, marks));
        }
    }

    /// Notes that the cargo has gone to the places that the call's arguments name.
    pub fn deposit(&mut self, desk: &mut Desk) {
        Taint::BOTH.into_iter().for_each(|taint| self.store(desk, taint, &self.places.clone()));
    }

    fn store(&mut self, desk: &mut Desk, taint: Taint, places: &[u64]) {
        let Some(cargo) = self.cargo.get_mut(&taint) else { return };
        let heading = Heading::place(taint, cargo.opaque || !self.stores);
        let mut keys: Vec<_> = places.iter().map(|&mark| heading.key(mark)).collect();
        // To send a folder is to send all that is in it, but a folder steers nothing.
        keys.extend(self.folders.iter().filter(|_| taint == Taint::Sensitive).map(|&mark| Heading::folder().key(mark)));
        if cargo.stored.is_some_and(|id| desk.extend(id, &keys)) {
            return;
        }
        keys.extend(cargo.marks.iter().map(|&mark| Heading::content(taint).key(mark)));
        keys.extend(desk.scene.call.map(|call| heading.key(writer(call))));
        let mut chain = cargo.chain.clone();
        let link = desk.scene.link(taint.stages().1, format!("stores {}", taint.noun()), &self.place);
        lengthen(&mut chain, link, MAX_LINKS);
        cargo.stored = Some(desk.keep(Clue { kind: Kind::Stored(taint), keys, chain }));
    }
}

/// The mark of whatever a call wrote, for a file whose persistent labels point at that call.
pub(super) fn writer(call: &str) -> u64 {
    Heading::new(&["writer", call]).key(0)
}

#[derive(Default)]
pub(super) struct Activities {
    by_call: BTreeMap<String, Activity>,
    order: VecDeque<String>,
}

impl Activities {
    /// Lends out a call's activity, until [`Self::put`].
    pub fn take(&mut self, call: Option<&str>) -> Activity {
        let known = call.and_then(|call| self.by_call.get_mut(call)).map(std::mem::take);
        known.unwrap_or_else(|| Activity { item: call.map_or(0, writer), ..Activity::default() })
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
