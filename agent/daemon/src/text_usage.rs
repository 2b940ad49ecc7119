//! Counts the text that each user's sessions have in the store, and says which session must lose its text next.
//!
//! It keeps nothing for a session, since there is no limit to their number.

use std::collections::HashMap;

use sinkwatch_api::record::SessionKey;
use sinkwatch_store::{Result, Store};

/// Entries counted or searched at once.
const BATCH: i64 = 1024;

#[derive(Default)]
struct Use {
    bytes: u64,
    /// The user's sessions that end at or before this entry have lost their text.
    cleared: i64,
}

#[derive(Default)]
pub struct TextUsage {
    /// The last entry that is counted.
    cursor: i64,
    users: HashMap<u32, Use>,
}

impl TextUsage {
    /// Counts some of the entries that are new. Returns whether there may be more.
    pub fn catch_up(&mut self, store: &Store) -> Result<bool> {
        let before = self.cursor;
        for (session, id, bytes) in store.entry_sizes(self.cursor, BATCH)? {
            self.users.entry(session.uid).or_default().bytes += bytes;
            self.cursor = self.cursor.max(id);
        }
        Ok(self.cursor - before >= BATCH)
    }

    pub fn bytes(&self) -> u64 {
        self.users.values().map(|it| it.bytes).sum()
    }

    /// If a quota is exceeded, some of the sessions that the heaviest user has left unused longest. None if there are no more.
    pub fn beyond(&mut self, store: &Store, [of_one, of_all]: [u64; 2]) -> Result<Option<Vec<SessionKey>>> {
        let all = self.bytes();
        let Some((&uid, user)) = self.users.iter_mut().max_by_key(|(_, it)| it.bytes) else { return Ok(None) };
        let mut excess = user.bytes.saturating_sub(of_one).max(all.saturating_sub(of_all));
        if excess == 0 || user.cleared == self.cursor {
            return Ok(None);
        }
        let (mut last, mut found) = (self.cursor.min(user.cleared + BATCH), Vec::new());
        for (id, session) in store.sessions_last_used(user.cleared + 1..=last)?.into_iter().filter(|it| it.1.uid == uid)
        {
            let bytes = store.session_size(&session, self.cursor)?;
            found.extend((bytes != 0).then_some(session));
            excess = excess.saturating_sub(bytes);
            if excess == 0 {
                last = id;
                break;
            }
        }
        user.cleared = last;
        Ok(Some(found))
    }

    /// Replaces a session's text with the names of its sources.
    pub fn forget(&mut self, store: &Store, session: &SessionKey) -> Result<()> {
        let bytes = store.session_size(session, self.cursor)?;
        store.forget_session(session)?;
        self.users.entry(session.uid).and_modify(|it| it.bytes = it.bytes.saturating_sub(bytes));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use sinkwatch_engine::{Entry, Label, Labels, Observed};

    use super::*;

    #[test]
    fn the_heaviest_user_loses_the_sessions_unused_longest_and_each_only_once() {
        let folder = tempfile::tempdir().unwrap();
        let (store, mut usage) = (Store::open(&folder.path().join("db")).unwrap(), TextUsage::default());
        let key = |uid, id: &str| SessionKey { agent: "a".into(), uid, sealed_to: None, id: id.into() };
        let labelling = Labels::from([Label::stored("web")]).into();
        let entry = Entry::Observed(Observed { text: "x".into(), labelling, time: Default::default(), call: None });
        for (uid, id) in [(2, "o"), (1, "a"), (1, "b"), (1, "c"), (1, "a")] {
            store.save_summary(&key(uid, id), &entry, 7).unwrap();
        }
        usage.catch_up(&store).unwrap();
        let each = usage.bytes() / 5;
        assert_eq!(usage.beyond(&store, [4 * each, 5 * each]).unwrap(), None);
        for (quota, id) in [(3, "b"), (2, "c"), (1, "a")] {
            assert_eq!(usage.beyond(&store, [quota * each, u64::MAX]).unwrap(), Some(vec![key(1, id)]));
            usage.forget(&store, &key(1, id)).unwrap();
        }
        let mut restarted = TextUsage::default();
        restarted.catch_up(&store).unwrap();
        assert_eq!((usage.bytes(), restarted.bytes()), (each, each));
    }
}
