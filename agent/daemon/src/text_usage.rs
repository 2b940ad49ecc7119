//! Counts the text that each user's sessions have in the store, and says which session must lose its text next.

use std::collections::HashMap;

use sinkwatch_api::record::SessionKey;
use sinkwatch_store::{Result, Store};

/// Entries counted at once.
const BATCH: i64 = 1024;

#[derive(Clone, Copy, Default)]
struct Use {
    bytes: u64,
    last_entry: i64,
}

#[derive(Default)]
pub struct TextUsage {
    /// The last entry that is counted.
    cursor: i64,
    sessions: HashMap<SessionKey, Use>,
    users: HashMap<u32, u64>,
}

impl TextUsage {
    /// Counts some of the entries that are new. Returns whether there may be more.
    pub fn catch_up(&mut self, store: &Store) -> Result<bool> {
        let before = self.cursor;
        for (session, id, bytes) in store.entry_sizes(self.cursor, BATCH)? {
            *self.users.entry(session.uid).or_default() += bytes;
            let known = self.sessions.entry(session).or_default();
            (known.bytes, known.last_entry, self.cursor) = (known.bytes + bytes, id, self.cursor.max(id));
        }
        Ok(self.cursor - before >= BATCH)
    }

    pub fn bytes(&self) -> u64 {
        self.users.values().sum()
    }

    /// If a quota is exceeded, the sessions that the heaviest user has left unused longest.
    pub fn beyond(&self, [of_one, of_all]: [u64; 2]) -> Vec<SessionKey> {
        let Some((&uid, &bytes)) = self.users.iter().max_by_key(|&(_, bytes)| bytes) else { return Vec::new() };
        let mut excess = bytes.saturating_sub(of_one).max(self.bytes().saturating_sub(of_all));
        let mut own = Vec::from_iter(self.sessions.iter().filter(|(session, _)| excess != 0 && session.uid == uid));
        own.sort_by_key(|(_, it)| it.last_entry);
        let is_needed = |(_, it): &(_, &Use)| {
            let before = excess;
            excess = excess.saturating_sub(it.bytes);
            before != 0
        };
        own.into_iter().take_while(is_needed).map(|(session, _)| session.clone()).collect()
    }

    pub fn forget(&mut self, session: &SessionKey) {
        let bytes = self.sessions.remove(session).map_or(0, |it| it.bytes);
        self.users.entry(session.uid).and_modify(|sum| *sum -= bytes);
    }
}
