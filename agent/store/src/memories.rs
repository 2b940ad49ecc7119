//! The envelopes of remembered texts, and where each has been used.

use std::collections::BTreeSet;

use rusqlite::params;
use sinkwatch_api::protocol::memory::{Page, Reach, Selection};
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_engine::memory::{Envelope, Known, Review};

use crate::error::Result;
use crate::{Store, json};

const PAGE: u16 = 1000;
/// For each record, of packs and of calls. The log has the older ones.
const MAX_REACH: i64 = 10_000;

impl Store {
    pub fn save_memory(&self, record: &Envelope) -> Result<()> {
        let Envelope { id, uid, store, key, digest, standing, .. } = record;
        let (key, forgotten) = (key.as_deref().unwrap_or_default(), standing.review == Review::Forgotten);
        let envelope = serde_json::to_string(record)?;
        self.execute(
            "INSERT INTO memories VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
             ON CONFLICT (id) DO UPDATE SET current = ?6, spare = ?7, forgotten = ?8, envelope = ?9",
            params![id, uid, store, key, digest, record.is_current(), record.is_spare(), forgotten, envelope],
        )
        .map(drop)
    }

    pub fn memory(&self, id: &str) -> Result<Option<Envelope>> {
        Ok(self.query("SELECT envelope FROM memories WHERE id = ?", [id], |row| json(row, 0))?.pop())
    }

    /// The records that share a digest or a key with this one. One text may be under very many keys, so of those
    /// elsewhere only the first are read.
    pub fn known_memories(&self, Envelope { uid, store, key, digest, .. }: &Envelope) -> Result<Known> {
        let twins = self.query(
            "SELECT envelope FROM memories WHERE number IN (
               SELECT * FROM (SELECT number FROM memories INDEXED BY memories_by_digest
                              WHERE uid = ?1 AND digest = ?4 AND forgotten = 1 LIMIT 1)
               UNION SELECT * FROM (SELECT number FROM memories INDEXED BY memories_by_digest
                                    WHERE uid = ?1 AND digest = ?4 AND forgotten = 0 ORDER BY number LIMIT 32)
               UNION SELECT * FROM (SELECT number FROM memories INDEXED BY memories_by_place
                                    WHERE uid = ?1 AND store = ?2 AND key IN (?3, '') AND digest = ?4
                                    ORDER BY key DESC, number DESC LIMIT 32)
             ) ORDER BY number",
            params![uid, store, key.as_deref().unwrap_or_default(), digest],
            |row| json(row, 0),
        )?;
        let sql = "SELECT envelope FROM memories WHERE uid = ? AND store = ? AND key = ? AND current";
        Ok(Known { twins, current: self.query(sql, params![uid, store, key], |row| json(row, 0))?.pop() })
    }

    /// Removes the user's oldest spare records until at most `most` are left. False if that is not enough.
    pub fn trim_memories(&self, uid: u32, most: i64) -> Result<bool> {
        let count =
            self.query("SELECT count(*) FROM memories WHERE uid = ?", [uid], |row| Ok(row.get::<_, i64>(0)?))?;
        let excess = (count.iter().sum::<i64>() - most).max(0);
        let removed = self.query(
            "DELETE FROM memories WHERE number IN
             (SELECT number FROM memories WHERE uid = ? AND spare = 1 ORDER BY number LIMIT ?) RETURNING id",
            params![uid, excess],
            |row| Ok(row.get::<_, String>(0)?),
        )?;
        for id in &removed {
            self.execute("DELETE FROM memory_reach WHERE record = ?", [id])?;
        }
        Ok(i64::try_from(removed.len()) == Ok(excess))
    }

    /// With no `uid`, those of every user.
    pub fn memories(&self, uid: Option<u32>, Selection { store, key, digest, after }: &Selection) -> Result<Page> {
        let rows: Vec<(i64, Envelope)> = self.query(
            "SELECT number, envelope FROM memories WHERE number > ?1 AND (?2 IS NULL OR uid = ?2)
             AND (?3 IS NULL OR store = ?3) AND (?4 IS NULL OR key = ?4) AND (?5 IS NULL OR digest = ?5)
             ORDER BY number LIMIT ?6",
            params![after.unwrap_or(0), uid, store, key, digest, PAGE],
            |row| Ok((row.get(0)?, json(row, 1)?)),
        )?;
        let next = rows.get(usize::from(PAGE) - 1).map(|(number, _)| *number);
        Ok(Page { records: rows.into_iter().map(|(_, record)| record).collect(), next })
    }

    /// Notes that the `records` of a call's or a pack's event got that far.
    pub fn save_reach(&self, event: &Record) -> Result<()> {
        for record in BTreeSet::from_iter(&event.details.records) {
            let Record { time, kind, agent, session, call, tool, target, verdict, .. } = event;
            let id = call.as_ref().filter(|_| *kind == Kind::Call).unwrap_or(target).clone();
            let (agent, session, tool) = (agent.clone(), session.clone(), tool.clone());
            let reach = serde_json::to_string(&Reach { id, time: *time, agent, session, tool, verdict: *verdict })?;
            let last = "(SELECT coalesce(max(number), 0) FROM memory_reach WHERE record = ?1 AND kind = ?2)";
            self.execute(
                &format!("INSERT INTO memory_reach SELECT id, ?2, {last} + 1, ?3 FROM memories WHERE id = ?1"),
                params![record, kind.as_str(), reach],
            )?;
            self.execute(
                &format!("DELETE FROM memory_reach WHERE record = ?1 AND kind = ?2 AND number <= {last} - ?3"),
                params![record, kind.as_str(), MAX_REACH],
            )?;
        }
        Ok(())
    }

    /// `kind` is that of the events: `Memory` for packs.
    pub fn reach(&self, record: &str, kind: Kind) -> Result<Vec<Reach>> {
        let sql = "SELECT reach FROM memory_reach WHERE record = ? AND kind = ? ORDER BY number";
        self.query(sql, [record, kind.as_str()], |row| json(row, 0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_users_own_spare_records_make_room() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("db")).unwrap();
        let record = |id: &str, uid, written| Envelope { id: id.into(), uid, written, ..Envelope::default() };
        let mut forgotten = record("forgotten", 1, None);
        forgotten.forget(0, Default::default());
        for record in [record("other", 2, None), forgotten, record("kept", 1, Some(1)), record("spare", 1, None)] {
            store.save_memory(&record).unwrap();
        }
        let ids = || store.memories(None, &Selection::default()).unwrap().records.into_iter().map(|it| it.id);

        assert!(store.trim_memories(1, 3).unwrap() && ids().count() == 4);
        assert!(store.trim_memories(1, 2).unwrap());
        assert!(!store.trim_memories(1, 1).unwrap());
        assert!(ids().eq(["other", "forgotten", "kept"]));
    }
}
