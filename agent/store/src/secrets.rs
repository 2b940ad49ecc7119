//! Each user's secrets, as fingerprints. Whatever is stored for that user is first cleared of them.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use rusqlite::params;
use serde_json::Value;
use sinkwatch_api::record::Record;
use sinkwatch_engine::secrets::{Found, Vault};

use crate::error::Result;
use crate::{Store, json, key_file};

/// It is kept beside the database, so that a copy of that is no help in guessing a secret.
const KEY_FILE: &str = "secrets.key";

#[derive(Default)]
pub(crate) struct Vaults {
    key: OnceCell<[u8; 32]>,
    by_user: RefCell<HashMap<u32, Arc<Vault>>>,
}

/// Says whether there was any secret. Ids and names that queries go by stay as they are.
pub(crate) fn hide_in_json(vault: &Vault, value: &mut Value) -> bool {
    const KEPT: [&str; 9] = ["time", "kind", "op", "verdict", "agent", "session", "call", "rule", "labels"];
    let hide = |value: &mut Value| hide_in_all(vault, value);
    let fields = value.as_object_mut().into_iter().flatten().filter(|(key, _)| !KEPT.contains(&key.as_str()));
    fields.map(|(_, value)| hide(value)).fold(false, |any, found| any | found)
}

pub(crate) fn hide_in_all(vault: &Vault, value: &mut Value) -> bool {
    match value {
        Value::String(text) => vault.hide(text),
        Value::Array(items) => items.iter_mut().fold(false, |any, item| hide_in_all(vault, item) | any),
        Value::Object(fields) => {
            let hidden = std::mem::take(fields).into_iter().map(|(mut key, mut item)| {
                let found = vault.hide(&mut key) | hide_in_all(vault, &mut item);
                fields.insert(key, item);
                found
            });
            hidden.fold(false, |any, found| any | found)
        }
        _ => false,
    }
}

impl Store {
    pub(crate) fn secrets_key(&self) -> Result<[u8; 32]> {
        let load = || key_file::load_or_create(&Path::new(self.db.path().unwrap_or_default()).with_file_name(KEY_FILE));
        let key = self.vaults.key.get().copied().map_or_else(load, Ok)?;
        Ok(*self.vaults.key.get_or_init(|| key))
    }

    /// As it is now. What is learnt later does not change it.
    pub fn vault(&self, uid: u32) -> Result<Arc<Vault>> {
        if let Some(vault) = self.vaults.by_user.borrow().get(&uid) {
            return Ok(Arc::clone(vault));
        }
        let secrets =
            self.query("SELECT secret FROM secrets WHERE uid = ? ORDER BY rowid", [uid], |row| json(row, 0))?;
        let vault = Arc::new(Vault::new(self.secrets_key()?, secrets));
        self.vaults.by_user.borrow_mut().insert(uid, Arc::clone(&vault));
        Ok(vault)
    }

    pub fn learn_secrets(&self, uid: u32, found: &[Found]) -> Result<()> {
        let mut vault = self.vault(uid)?;
        // Or this reference alone would have it copied.
        self.vaults.by_user.borrow_mut().remove(&uid);
        let changes: Vec<_> = found.iter().map(|it| Arc::make_mut(&mut vault).learn(it)).collect();
        self.vaults.by_user.borrow_mut().insert(uid, vault);
        for (new, dropped) in changes {
            for old in dropped {
                self.execute("DELETE FROM secrets WHERE uid = ? AND id = ?", params![uid, old.id()])?;
            }
            if let Some(new) = new {
                self.execute(
                    "REPLACE INTO secrets VALUES (?, ?, ?)",
                    params![uid, new.id(), serde_json::to_string(&new)?],
                )?;
            }
        }
        Ok(())
    }

    /// The record's line in the log.
    pub(crate) fn spell_record(&self, record: &Record) -> Result<String> {
        let masked = record.masked();
        let line = serde_json::to_string(&masked)?;
        let Some(vault) = record.holder().map(|uid| self.vault(uid)).transpose()?.filter(|it| !it.is_empty()) else {
            return Ok(line);
        };
        // JSON spells some characters in its own way, and then the line would not show a secret that has one.
        if !line.contains('\\') && vault.find(line.as_bytes()).is_empty() {
            return Ok(line);
        }
        let mut value = serde_json::to_value(&masked)?;
        Ok(if hide_in_json(&vault, &mut value) { value.to_string() } else { line })
    }
}
