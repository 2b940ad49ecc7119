//! What a host remembers of its fleet, and what it has yet to tell it.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sinkwatch_api::fleet::link::Fingerprints;
use sinkwatch_api::latch::FLEET;
use sinkwatch_engine::correlate::Indicator;

use crate::error::Result;
use crate::secrets::hide_in_json;
use crate::{Store, json};

impl Store {
    pub fn fleet_value<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        Ok(self.query("SELECT value FROM fleet WHERE name = ?", [name], |row| json(row, 0))?.pop())
    }

    pub fn save_fleet_value(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.execute("REPLACE INTO fleet VALUES (?, ?)", [name, &serde_json::to_string(value)?]).map(drop)
    }

    pub fn forget_fleet(&self) -> Result<()> {
        self.transaction(|| Ok(self.db.execute_batch("DELETE FROM fleet; DELETE FROM unshared_clues")?))
    }

    /// Makes the fleet's latches ordinary ones, which hold until `resume`. Returns how many there were.
    pub fn disown_fleet_latches(&self) -> Result<usize> {
        let sql = "UPDATE latches SET record = json_remove(record, '$.declared_in') WHERE record ->> 'declared_in' = ?";
        self.execute(sql, [FLEET])
    }

    /// The id of the record that it signs, and its line.
    pub fn latest_checkpoint(&self) -> Result<Option<(i64, String)>> {
        let sql = "SELECT id, record FROM checkpoints ORDER BY id DESC LIMIT 1";
        Ok(self.query(sql, [], |row| Ok((row.get(0)?, row.get(1)?)))?.pop())
    }

    pub fn mark_unshared(&self, indicator: u64) -> Result<()> {
        self.execute("REPLACE INTO unshared_clues (clue) VALUES (?)", [indicator.cast_signed()]).map(drop)
    }

    /// The oldest, each with its place in the queue.
    pub fn unshared(&self, most: u32) -> Result<Vec<(i64, Fingerprints)>> {
        let sql = "SELECT queue.id, uid, clues.clue FROM unshared_clues AS queue JOIN clues ON clues.id = queue.clue
               ORDER BY queue.id LIMIT ?";
        self.query(sql, [most], |row| {
            Ok((row.get(0)?, Fingerprints { uid: row.get(1)?, indicator: json::<Indicator>(row, 2)?.without_text() }))
        })
    }

    pub fn mark_shared(&self, until: i64) -> Result<()> {
        self.execute("DELETE FROM unshared_clues WHERE id <= ?", [until]).map(drop)
    }

    /// Takes the secrets of the user `uid` out of an object, as out of a line of the log.
    pub fn without_secrets<T: Serialize + DeserializeOwned>(&self, uid: u32, object: T) -> Result<T> {
        let mut value = serde_json::to_value(&object)?;
        Ok(if hide_in_json(&*self.vault(uid)?, &mut value) { serde_json::from_value(value)? } else { object })
    }
}
