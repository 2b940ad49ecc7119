//! What makes destinations known across restarts: people's answers, and who wrote a project's settings.

use std::collections::BTreeSet;
use std::path::Path;

use rusqlite::params;
use sinkwatch_api::protocol::destinations::{Answer, Holder};
use sinkwatch_engine::Folders;
use sinkwatch_engine::destinations::{Question, Setting};
use sinkwatch_engine::mask::Secrets;

use crate::error::Result;
use crate::{Store, json};

fn answer(row: &rusqlite::Row) -> Result<Answer> {
    Ok(Answer { id: row.get(0)?, ..json(row, 1)? })
}

fn spell(setting: &Setting) -> String {
    setting.repository.clone().unwrap_or_else(|| setting.place.to_string())
}

impl Store {
    /// Returns its id.
    pub fn save_answer(&self, answer: &Answer) -> Result<i64> {
        let values = params![answer.owner, serde_json::to_string(&answer.holder)?, serde_json::to_string(answer)?];
        self.execute("INSERT INTO answers (uid, holder, answer) VALUES (?, ?, ?)", values)?;
        Ok(self.db.last_insert_rowid())
    }

    pub fn answers_for(&self, uid: u32, holder: &Holder) -> Result<Vec<Answer>> {
        let sql = "SELECT id, answer FROM answers WHERE uid = ? AND holder = ? ORDER BY id";
        self.query(sql, params![uid, serde_json::to_string(holder)?], answer)
    }

    /// Those of one user, or with none of all.
    pub fn answers(&self, uid: Option<u32>) -> Result<Vec<Answer>> {
        self.query("SELECT id, answer FROM answers WHERE ?1 IS NULL OR uid = ?1 ORDER BY id", [uid], answer)
    }

    pub fn remove_answer(&self, id: i64) -> Result<()> {
        self.execute("DELETE FROM answers WHERE id = ?", [id]).map(drop)
    }

    pub fn note_settings_written(&self, uid: u32, path: &str) -> Result<()> {
        let sql = "INSERT INTO settings_files VALUES (?, ?, '[]', '[]', 1) ON CONFLICT DO UPDATE SET written = 1";
        self.execute(sql, params![uid, path]).map(drop)
    }

    /// An agent has renamed what may be a folder. The settings below it have new names, under which nobody chose them.
    pub fn note_settings_moved(&self, uid: u32, from: &str, to: &str) -> Result<()> {
        let sql = "SELECT path FROM settings_files WHERE uid = ?1 AND path > ?2 || '/' AND path < ?2 || '0'";
        let moved: Vec<String> = self.query(sql, params![uid, from], |row| Ok(row.get(0)?))?;
        moved.iter().try_for_each(|path| self.note_settings_written(uid, &format!("{to}{}", &path[from.len()..])))
    }

    /// Leaves those of a file's `settings` that a person put there. `names` are its name and, for a link, its target's.
    pub fn keep_trusted(&self, uid: u32, names: [&Path; 2], settings: &mut Vec<Setting>) -> Result<()> {
        let sql = "SELECT trusted, planted, written FROM settings_files WHERE uid = ? AND path = ?";
        let read = |row: &rusqlite::Row| Ok((json(row, 0)?, json(row, 1)?, row.get(2)?));
        let [own, target] = names.map(|path| self.query(sql, params![uid, path.to_string_lossy()], read));
        let (trusted, mut planted, written): (BTreeSet<String>, BTreeSet<String>, bool) =
            own?.pop().unwrap_or_default();
        if written || target?.iter().any(|(.., written)| *written) {
            planted.extend(settings.iter().map(spell).filter(|name| !trusted.contains(name)));
        }
        settings.retain(|setting| !planted.contains(&spell(setting)));
        let trusted = serde_json::to_string(&settings.iter().map(spell).collect::<Vec<_>>())?;
        let planted = serde_json::to_string(&planted)?;
        self.transaction(|| {
            names.into_iter().try_for_each(|path| {
                let values = params![uid, path.to_string_lossy(), trusted, planted];
                self.execute("REPLACE INTO settings_files VALUES (?, ?, ?, ?, 0)", values).map(drop)
            })
        })
    }

    /// Adds what the call was given whose result named the destination, and masks the line that names it.
    pub fn add_origin(&self, question: &mut Question) -> Result<()> {
        const MAX_BYTES: usize = 120;
        let Some(mention) = &mut question.named_by else { return Ok(()) };
        let line = mention.call.as_ref().map(|call| self.call_line(call)).transpose()?.flatten();
        let arguments = line.and_then(|line| line.details.arguments).unwrap_or_default();
        let telling = ["url", "command", "file_path", "path"].iter().find_map(|key| arguments.get(*key));
        let given = telling.or(arguments.values().next()).and_then(|value| value.as_str());
        mention.origin = given.map(|text| text[..text.floor_char_boundary(MAX_BYTES)].to_owned());
        let mut secrets = Secrets::default();
        secrets.find_in(&mention.line);
        secrets.mask(&mut mention.line);
        Ok(())
    }

    pub fn folders(&self) -> Result<Folders> {
        Ok(self.query("SELECT folders FROM folders", [], |row| json(row, 0))?.pop().unwrap_or_default())
    }

    pub fn save_folders(&self, folders: &Folders) -> Result<()> {
        self.execute("REPLACE INTO folders VALUES (1, ?)", [serde_json::to_string(folders)?]).map(drop)
    }
}
