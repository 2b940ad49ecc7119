//! Clears what an older sinkwatch stored of the secrets in it, once.
//!
//! A masked record keeps its place and its hash in the chain. The chain goes on with a record that lists the new texts'
//! digests, so `audit verify` can tell them from records that somebody altered.

use std::collections::HashMap;

use rusqlite::params;
use serde_json::Value;
use sha2::{Digest, Sha256};
use sinkwatch_api::record::{Kind, Record, SessionKey};
use sinkwatch_engine::mask::Secrets;
use sinkwatch_engine::secrets::found_in_file;
use sinkwatch_engine::{Entry, Label, Recalled};

use crate::error::Result;
use crate::secrets::hide_in_all;
use crate::{Store, json};

const PAGE: i64 = 256;
const OP: &str = "mask";

fn digest(record: &[u8]) -> String {
    hex::encode(Sha256::digest(record))
}

/// The records that an upgrade has masked.
pub struct Masked(HashMap<i64, String>);

impl Masked {
    pub fn has(&self, id: i64, record: &[u8]) -> bool {
        self.0.get(&id).is_some_and(|listed| *listed == digest(record))
    }
}

impl Store {
    pub fn masked_records(&self) -> Result<Masked> {
        let sql = "SELECT record FROM events WHERE kind = 'audit' AND json_valid(record) AND record ->> 'op' = ?";
        let lists =
            self.query(sql, [OP], |row| Ok(json::<Record>(row, 0).map(|it| it.details.masked).unwrap_or_default()))?;
        Ok(Masked(lists.into_iter().flatten().collect()))
    }

    pub fn mask_history(&self) -> Result<()> {
        if self.query("SELECT id FROM unmasked", [], |_| Ok(()))?.is_empty() {
            return Ok(());
        }
        tracing::info!("masking the secrets in the store; this is done once");
        self.transaction(|| {
            self.complete_chain()?;
            self.each_stored_entry(|_, uid, entry| match entry {
                Entry::Observed(observed) | Entry::Recalled(Recalled { observed, .. })
                    if observed.labelling.all().contains(&Label::secret()) =>
                {
                    self.learn_secrets(uid, &found_in_file(&observed.text))
                }
                _ => Ok(()),
            })?;
            self.each_stored_entry(|id, uid, mut entry| {
                let before = entry.clone();
                if let Entry::Issued(issued) = &mut entry {
                    let mut secrets = Secrets::default();
                    issued.values.iter().for_each(|(value, _)| secrets.find_in(value));
                    *issued = secrets.masked(issued);
                }
                self.vault(uid)?.hide_in_entry(&mut entry);
                let update = || {
                    self.execute(
                        "UPDATE entries SET entry = ? WHERE id = ?",
                        params![serde_json::to_string(&entry)?, id],
                    )
                };
                (entry != before).then(update).transpose().map(drop)
            })?;
            self.mask_copies()?;
            self.mask_events()
        })?;
        // The old text is still in freed pages, and in the write-ahead log.
        self.db.execute_batch("VACUUM; DELETE FROM unmasked")?;
        Ok(self.db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?)
    }

    fn each_stored_entry(&self, mut visit: impl FnMut(i64, u32, Entry) -> Result<()>) -> Result<()> {
        let (sql, mut done) = ("SELECT id, session, entry FROM entries WHERE id > ? ORDER BY id LIMIT 1", 0);
        let read = |row: &rusqlite::Row| Ok((row.get(0)?, json::<SessionKey>(row, 1)?.uid, json(row, 2)?));
        while let Some((id, uid, entry)) = self.query(sql, [done], read)?.pop() {
            visit(id, uid, entry)?;
            done = id;
        }
        Ok(())
    }

    /// The reader's fragments and the correlator's steps quote observed text.
    fn mask_copies(&self) -> Result<()> {
        for (table, uid, column) in
            [("coresets", "uid", "state"), ("clues", "uid", "clue"), ("findings", "finding ->> 'uid'", "finding")]
        {
            let read = |row: &rusqlite::Row| Ok((row.get::<_, i64>(0)?, row.get(1)?, json::<Value>(row, 2)?));
            for (row, uid, mut value) in self.query(&format!("SELECT rowid, {uid}, {column} FROM {table}"), [], read)? {
                if hide_in_all(&*self.vault(uid)?, &mut value) {
                    self.execute(
                        &format!("UPDATE {table} SET {column} = ? WHERE rowid = ?"),
                        params![value.to_string(), row],
                    )?;
                }
            }
        }
        Ok(())
    }

    fn mask_events(&self) -> Result<()> {
        let users: Vec<u32> = self.query("SELECT DISTINCT uid FROM secrets", [], |row| Ok(row.get(0)?))?;
        let (last, mut done, mut masked) = (self.last_event()?, self.before_first_event()?, Vec::new());
        while done < last {
            let sql = "SELECT id, record FROM events WHERE id > ?1 AND id <= ?1 + ?2";
            for (id, old) in
                self.query(sql, [done, PAGE], |row| Ok((row.get::<_, i64>(0)?, row.get::<_, String>(1)?)))?
            {
                // One that cannot be read is left for `audit verify` to find.
                let Ok(mut record) = serde_json::from_str::<Record>(&old) else { continue };
                let plain = serde_json::to_value(&record)?;
                let details = &record.details;
                record.secrets = details
                    .arguments
                    .iter()
                    .map(|it| Secrets::of_call(it, &details.declared, &[]))
                    .next()
                    .unwrap_or_default();
                let mut value = serde_json::to_value(record.masked())?;
                // Such a record does not say whose it is.
                for &uid in &users {
                    crate::secrets::hide_in_json(&*self.vault(uid)?, &mut value);
                }
                if value != plain && self.is_intact(id, &old)? {
                    let new = value.to_string();
                    self.execute("UPDATE events SET record = ? WHERE id = ?", params![new, id])?;
                    masked.push((id, digest(new.as_bytes())));
                }
            }
            done += PAGE;
        }
        masked.chunks(4096).try_for_each(|chunk| {
            let mut line = Record::new(Kind::Audit, OP, format!("{} records", chunk.len()));
            line.details.masked = chunk.to_vec();
            self.append(&line)
        })
    }

    /// To mask a record that was altered would make it pass for a sound one.
    fn is_intact(&self, id: i64, record: &str) -> Result<bool> {
        let link = |id| {
            Result::<_>::Ok(self.query("SELECT id, hash FROM events WHERE id = ?", [id], crate::rows::link)?.pop())
        };
        let before = link(id - 1)?.or(self.start_of_chain()?).unwrap_or_default();
        Ok(link(id)? == Some(before.then(id, record.as_bytes())))
    }
}
