//! Follows tainted data into the places that a call writes, and out of those that it reads.

use super::activity::{Activity, TaintedData, pending, writer_mark};
use super::finding::{EventContext, Link, PendingFinding, Stage, lengthen};
use super::indicator::{Heading, Indicator, Kind, MAX_LINKS, MAX_MARKS, Taint};
use super::marks::Name;
use super::state::{CorrelationState, CorrelationWriter};

impl TaintedData {
    /// What a call has in hand once it gives a program, or sends, the folder `name`.
    pub fn below(state: &CorrelationState, context: &EventContext, name: &str) -> Option<Self> {
        let (id, indicator) = state.latest(Heading::folder(), *Name::new(name).sought().first()?)?;
        Self::taken(id, indicator, true, context, name)
    }

    /// What a call has in hand once it names or opens the place with one of these marks.
    pub fn at(
        state: &CorrelationState,
        taint: Taint,
        marks: &[u64],
        context: &EventContext,
        name: &str,
    ) -> Option<Self> {
        let find = |opaque| marks.iter().find_map(|&mark| state.latest(Heading::place(taint, opaque), mark));
        let ((id, indicator), opaque) = find(true).map(|it| (it, true)).or_else(|| Some((find(false)?, false)))?;
        Self::taken(id, indicator, opaque, context, name)
    }

    fn taken(id: u64, indicator: &Indicator, opaque: bool, context: &EventContext, name: &str) -> Option<Self> {
        // What a call has just put down itself is nothing new to it.
        if context.call.is_some()
            && indicator
                .chain
                .last()
                .is_some_and(|link| (link.call.as_deref(), link.session.as_deref()) == (context.call, context.session))
        {
            return None;
        }
        let mut chain = indicator.chain.clone();
        lengthen(&mut chain, context.link(Stage::Recall, "goes back to where it was stored", name), MAX_LINKS);
        Some(Self { chain, opaque, source: Some(id), ..Self::default() })
    }

    /// The finding that it is to use this tainted data in the step `last`, if it was taken from a store.
    pub fn pending(&self, taint: Taint, last: Link) -> Option<PendingFinding> {
        Some(pending(taint, self.source?, &self.chain, last))
    }
}

impl Activity {
    /// Notes that the call writes to `name`, which from now on holds its tainted data.
    pub fn write(&mut self, writer: &mut CorrelationWriter, name: &str) {
        let marks = self.add_place(name);
        Taint::BOTH.into_iter().for_each(|taint| self.store(writer, taint, &marks));
    }

    /// Takes on tainted data, which may have gone to wherever the call has written already.
    pub fn gain(&mut self, writer: &mut CorrelationWriter, taint: Taint, tainted: TaintedData) {
        if self.take_on(taint, tainted) {
            self.judged &= taint != Taint::Sensitive;
            self.places.clone().chunks(MAX_MARKS).for_each(|marks| self.store(writer, taint, marks));
        }
    }

    /// Notes that the tainted data has gone to the places that the call's arguments name.
    pub fn deposit(&mut self, writer: &mut CorrelationWriter) {
        Taint::BOTH.into_iter().for_each(|taint| self.store(writer, taint, &self.places.clone()));
    }

    fn store(&mut self, writer: &mut CorrelationWriter, taint: Taint, places: &[u64]) {
        let Some(tainted) = self.tainted.get_mut(&taint) else { return };
        // What carries no label is known by its marks alone.
        let is_known = self.only_stores || (self.stores && taint.labels(writer.rules).is_empty());
        let heading = Heading::place(taint, tainted.opaque || !is_known);
        let mut keys: Vec<_> = places.iter().map(|&mark| heading.key(mark)).collect();
        // To send a folder is to send all that is in it, but a folder steers nothing.
        keys.extend(self.folders.iter().filter(|_| taint == Taint::Sensitive).map(|&mark| Heading::folder().key(mark)));
        if tainted.stored.is_some_and(|id| writer.extend(id, &keys)) {
            return;
        }
        keys.extend(tainted.marks.iter().map(|&mark| Heading::content(taint).key(mark)));
        keys.extend(writer.context.call.map(|call| heading.key(writer_mark(call))));
        let mut chain = tainted.chain.clone();
        let link = writer.context.link(taint.stages().1, format!("stores {}", taint.noun()), &self.place);
        lengthen(&mut chain, link, MAX_LINKS);
        tainted.stored = Some(writer.keep(Indicator::new(Kind::Stored(taint), keys, chain)));
    }
}
