//! Writes to the event log, and keeps what is new for whoever counts and follows events.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::rc::Rc;

use sinkwatch_api::record::{Kind, Record};
use sinkwatch_engine::Verdict;
use sinkwatch_store::Store;

pub struct Log {
    pub store: Rc<Store>,
    /// Each with its id, if the store took it.
    new: RefCell<Vec<Record>>,
    failing: Cell<bool>,
    unlogged: Cell<u64>,
    /// Those that the log itself does not mention yet.
    unmarked: Cell<u64>,
}

/// For failures in the background, which there is no client to tell of.
pub fn report(action: &str, result: Result<(), impl Display>) {
    if let Err(error) = result {
        tracing::warn!("cannot {action}: {error:#}");
    }
}

/// Marks a hole of `count` events.
pub fn lost(cause: &str, count: u64) -> Record {
    Record { count, verdict: Verdict::Alert, ..Record::new(Kind::Lost, "lost", cause.into()) }
}

impl Log {
    pub fn new(store: Store) -> Self {
        let (new, failing, unlogged, unmarked) = Default::default();
        Self { store: store.into(), new, failing, unlogged, unmarked }
    }

    /// Verdicts hold whether or not the log can be written, so this does not fail.
    pub fn record(&self, records: impl IntoIterator<Item = Record>) {
        let records = Vec::from_iter(records);
        if !records.is_empty() {
            self.record_with(records, || Ok(()));
        }
    }

    /// Does `also` in the same transaction. The first records that the store takes again are led by a mark of the hole.
    pub fn record_with(&self, mut records: Vec<Record>, also: impl FnOnce() -> sinkwatch_store::Result<()>) {
        let hole = Some(self.unmarked.get()).filter(|&count| count != 0).map(|count| lost("unlogged", count));
        let last = self.store.transaction(|| {
            self.store.append_all(hole.as_slice())?;
            also().and_then(|()| self.store.append_all(&records)).map(|()| self.store.appended())
        });
        match last {
            Ok(last) => {
                self.failing.set(false);
                self.unmarked.set(0);
                records.iter_mut().rev().zip((1..=last).rev()).for_each(|(record, id)| record.id = Some(id));
                self.stored(hole);
            }
            Err(error) => self.failed(&error, records.iter().map(|record| record.count).sum()),
        }
        let mut new = self.new.borrow_mut();
        if new.is_empty() { *new = records } else { new.append(&mut records) }
    }

    pub fn has_unmarked_hole(&self) -> bool {
        self.unmarked.get() != 0
    }

    /// For records that were appended in a transaction of the caller's.
    pub fn stored(&self, records: impl IntoIterator<Item = Record>) {
        self.new.borrow_mut().extend(records);
    }

    pub fn failed(&self, error: &impl Display, events: u64) {
        self.unlogged.update(|count| count + events);
        self.unmarked.update(|count| count + events);
        if !self.failing.replace(true) {
            tracing::error!("cannot write to the log: {error}");
        }
    }

    pub(crate) fn succeeded(&self) {
        self.failing.set(false);
    }

    /// Whether the last write failed.
    pub fn is_failing(&self) -> bool {
        self.failing.get()
    }

    /// The records since this was last asked, and how many the store did not take.
    pub fn take_new(&self) -> (Vec<Record>, u64) {
        (self.new.take(), self.unlogged.take())
    }
}
