//! Transactions, and sharing one commit among several of them.
//!
//! A commit writes every page that was touched, and neighbouring calls touch the same ones. So the work of all requests
//! that arrive together can be *deferred*, and is committed once. Any other write commits that work first, and so never
//! depends on it.

use std::cell::{Cell, RefCell};

use crate::Store;
use crate::error::{Error, Result};

#[derive(Default)]
pub(crate) struct Progress {
    /// Some transaction's work is running.
    working: Cell<bool>,
    allowed: Cell<bool>,
    /// Work has been deferred. SQLite may have rolled it back since, which it does even when a read fails.
    pending: Cell<bool>,
    /// Why deferred work was lost, until [`Store::commit_deferred`] has said so.
    loss: RefCell<Option<String>>,
    /// The last commit failed. Until one succeeds nothing is deferred, so that each caller hears of its own failure.
    failing: Cell<bool>,
}

impl Store {
    /// Makes all of `work` happen, or none. Inside another transaction it is a part of that.
    pub fn transaction<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.attempt(work)
    }

    /// A transaction for work that can fail in ways of its own.
    pub fn attempt<T, E: From<Error>>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        if self.progress.working.get() {
            return work();
        }
        let result = self.alone("BEGIN IMMEDIATE", work);
        self.after_commit(result.is_ok());
        result
    }

    /// Like [`Self::attempt`], but the work is on the disk when this returns, and so outlasts a power cut.
    pub fn durably<T, E: From<Error>>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        self.catch_up();
        let sync = |level| self.db.pragma_update(None, "synchronous", level).map_err(Error::from);
        sync("FULL")?;
        let result = self.attempt(work);
        sync("NORMAL")?;
        result
    }

    /// Lets all of `work` read the same state.
    pub fn snapshot<T, E: From<Error>>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        if self.progress.working.get() { work() } else { self.alone("BEGIN", work) }
    }

    /// Whoever allows it must call [`Self::commit_deferred`] soon, and tell nobody that the work happened before that.
    fn allow_deferring(&self, allowed: bool) {
        self.progress.allowed.set(allowed);
    }

    /// Allows that for the length of `work`, if `allowed`.
    pub fn deferring<T>(&self, allowed: bool, work: impl FnOnce() -> T) -> T {
        self.allow_deferring(allowed);
        let result = work();
        self.allow_deferring(false);
        result
    }

    /// A transaction whose commit is put off, if that is allowed.
    pub fn defer<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.progress.working.get() || self.progress.failing.get() || !self.progress.allowed.get() {
            return self.transaction(work);
        }
        let is_first = !self.progress.pending.get() || self.db.is_autocommit();
        if is_first {
            self.catch_up();
            self.begin("BEGIN IMMEDIATE")?;
            self.progress.pending.set(true);
        }
        self.work(work).inspect_err(|error| {
            self.roll_back();
            self.progress.pending.set(false);
            self.after_commit(false);
            if !is_first {
                self.note_loss(error);
            }
        })
    }

    /// Whether [`Self::commit_deferred`] has anything to do or to tell.
    pub fn has_deferred(&self) -> bool {
        self.progress.pending.get() || self.progress.loss.borrow().is_some()
    }

    /// Fails if any work that was deferred since the last time is lost.
    pub fn commit_deferred(&self) -> Result<()> {
        self.catch_up();
        self.progress.loss.take().map_or(Ok(()), |loss| Err(Error::Lost(loss)))
    }

    /// Commits what is deferred, so that nothing that is read next can still be lost.
    pub fn catch_up(&self) {
        if self.progress.pending.take() {
            let committed = self.order("COMMIT");
            if let Err(error) = &committed {
                self.roll_back();
                self.note_loss(error);
            }
            self.after_commit(committed.is_ok());
        }
    }

    fn alone<T, E: From<Error>>(&self, begin: &str, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        self.catch_up();
        self.begin(begin)?;
        self.work(work).and_then(|result| Ok(self.order("COMMIT").map(|()| result)?)).inspect_err(|_| self.roll_back())
    }

    fn begin(&self, how: &str) -> Result<()> {
        self.head.set(None);
        self.order(how)
    }

    fn work<T>(&self, work: impl FnOnce() -> T) -> T {
        self.progress.working.set(true);
        let result = work();
        self.progress.working.set(false);
        result
    }

    fn roll_back(&self) {
        // After some errors SQLite has done so already.
        let _ = self.order("ROLLBACK");
    }

    fn note_loss(&self, error: &Error) {
        self.progress.loss.borrow_mut().get_or_insert_with(|| error.to_string());
    }

    fn after_commit(&self, succeeded: bool) {
        self.progress.failing.set(!succeeded);
        self.checkpointer.iter().for_each(|checkpointer| checkpointer.keep_up(&self.db));
    }

    fn order(&self, sql: &str) -> Result<()> {
        Ok(self.db.prepare_cached(sql)?.execute([]).map(drop)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use sinkwatch_api::record::Kind;
    use sinkwatch_api::record::Record;

    /// The second store sees only what is committed.
    fn stores() -> (Store, Store, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("db");
        (Store::open(&path).unwrap(), Store::open_read_only(&path).unwrap(), folder)
    }

    fn defer_line(store: &Store, bytes: usize) -> Result<()> {
        store.allow_deferring(true);
        store.defer(|| store.append(&Record::new(Kind::Call, "call", "x".repeat(bytes))))
    }

    #[test]
    fn deferred_work_is_committed_together_or_by_the_next_other_write() {
        let (store, outside, _folder) = stores();
        (0..3).for_each(|_| defer_line(&store, 1).unwrap());
        assert_eq!((store.last_event().unwrap(), outside.last_event().unwrap()), (3, 0));
        store.commit_deferred().unwrap();
        assert_eq!(outside.last_event().unwrap(), 3);

        defer_line(&store, 1).unwrap();
        assert!(store.transaction(|| store.execute("DELETE FROM nowhere", [])).is_err());
        assert_eq!(outside.last_event().unwrap(), 4, "another's failure does not take it along");
        store.commit_deferred().unwrap();
    }

    #[test]
    fn a_loss_is_told_once_and_then_nothing_is_deferred_until_a_commit_succeeds() {
        let (store, outside, _folder) = stores();
        // SQLite raises this to the present size.
        store.db.pragma_update(None, "max_page_count", 1).unwrap();
        defer_line(&store, 1).unwrap();
        assert!(defer_line(&store, 1 << 16).is_err());
        assert_eq!(store.last_event().unwrap(), 0);

        defer_line(&store, 1).unwrap();
        assert_eq!(outside.last_event().unwrap(), 1);
        assert!(store.has_deferred() && store.commit_deferred().unwrap_err().to_string().contains("full"));
        store.commit_deferred().unwrap();
    }

    #[test]
    fn work_that_sqlite_rolled_back_by_itself_is_lost_too() {
        for goes_on in [false, true] {
            let (store, _, _folder) = stores();
            defer_line(&store, 1).unwrap();
            store.db.execute_batch("ROLLBACK").unwrap();
            if goes_on {
                defer_line(&store, 1).unwrap();
            }
            assert!(store.has_deferred() && store.commit_deferred().is_err());
        }
    }
}
