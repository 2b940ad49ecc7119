//! The text of each policy that has been in force, so that an old verdict can be held against its own rule.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rusqlite::params;
use sha2::{Digest, Sha256};
use sinkwatch_engine::Pack;
use sinkwatch_engine::suggestion::included_packs;

use crate::error::Result;
use crate::{Store, json};

pub struct LoadedPolicy {
    pub path: PathBuf,
    pub digest: String,
    pub text: String,
    /// The name and text of each pack that it included, as they were in that sinkwatch, in the order of `include`.
    pub packs: Vec<(String, String)>,
}

impl Store {
    /// Returns its digest.
    fn keep_text(&self, text: &str) -> Result<String> {
        let digest = hex::encode(Sha256::digest(text));
        self.execute("INSERT OR IGNORE INTO policies VALUES (?, ?)", [&digest, text])?;
        Ok(digest)
    }

    fn kept_text(&self, digest: &str) -> Result<String> {
        Ok(self.db.query_row("SELECT text FROM policies WHERE digest = ?", [digest], |row| row.get(0))?)
    }

    /// Notes that `text`, which includes `packs`, has been in force from `since` on.
    pub fn save_policy(&self, path: &Path, text: &str, packs: &[Pack], since: Timestamp) -> Result<()> {
        self.transaction(|| {
            let packs = packs.iter().map(|pack| Ok((pack.name, self.keep_text(pack.policy)?)));
            let packs = serde_json::to_string(&packs.collect::<Result<BTreeMap<_, _>>>()?)?;
            let values = params![since.as_microsecond(), path.to_string_lossy(), self.keep_text(text)?, packs];
            self.execute("INSERT INTO policy_loads VALUES (NULL, ?, ?, ?, ?)", values).map(drop)
        })
    }

    /// The policy that was in force then. None before the first that this store has kept.
    pub fn policy_at(&self, time: Timestamp) -> Result<Option<LoadedPolicy>> {
        let sql = "SELECT path, digest, packs FROM policy_loads WHERE time_us <= ? ORDER BY id DESC LIMIT 1";
        let loaded = self.query(sql, [time.as_microsecond()], |row| {
            let (digest, digests): (String, BTreeMap<String, String>) = (row.get(1)?, json(row, 2)?);
            let text = self.kept_text(&digest)?;
            let packs = included_packs(&text).into_iter().filter_map(|pack| digests.get_key_value(pack.name));
            let packs =
                packs.map(|(name, digest)| Ok((name.clone(), self.kept_text(digest)?))).collect::<Result<_>>()?;
            Ok(LoadedPolicy { path: row.get::<_, String>(0)?.into(), digest, text, packs })
        });
        Ok(loaded?.pop())
    }
}
