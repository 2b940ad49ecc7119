//! Writes to the event log, and keeps what is new for whoever counts and follows events.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::rc::Rc;

use sinkwatch_api::record::Record;
use sinkwatch_store::Store;

pub struct Log {
    pub store: Rc<Store>,
    /// Each with its id, if the store took it.
    new: RefCell<Vec<Record>>,
    failing: Cell<bool>,
    unlogged: Cell<u64>,
}

/// For failures in the background, which there is no client to tell of.
pub fn report(action: &str, result: Result<(), impl Display>) {
    if let Err(error) = result {
        tracing::warn!("cannot {action}: {error:#}");
    }
}

impl Log {
    pub fn new(store: Store) -> Self {
        Self { store: store.into(), new: RefCell::default(), failing: Cell::new(false), unlogged: Cell::new(0) }
    }

    /// Verdicts hold whether or not the log can be written, so this does not fail.
    pub fn record(&self, records: impl IntoIterator<Item = Record>) {
        let mut records = Vec::from_iter(records);
        if records.is_empty() {
            return;
        }
        match self.store.transaction(|| {
            records
                .iter()
                .map(|it| self.store.append(it).map(|()| self.store.appended()))
                .collect::<Result<Vec<_>, _>>()
        }) {
            Ok(ids) => {
                self.failing.set(false);
                records.iter_mut().zip(ids).for_each(|(record, id)| record.id = Some(id));
            }
            Err(error) => self.failed(&error, records.len()),
        }
        self.stored(records);
    }

    /// For records that were appended in a transaction of the caller's.
    pub fn stored(&self, records: impl IntoIterator<Item = Record>) {
        self.new.borrow_mut().extend(records);
    }

    pub fn failed(&self, error: &impl Display, records: usize) {
        self.unlogged.update(|count| count + records as u64);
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
