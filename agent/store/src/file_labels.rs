//! The labels of files, by name, and the calls that left and took them.

use jiff::Timestamp;
use rusqlite::params;
use serde::{Deserialize, Serialize};
use sinkwatch_api::record::{Inheritance, Inherited, Record};
use sinkwatch_common::persist::Marks;
use sinkwatch_engine::{LabelBits, Labels};

use crate::error::Result;
use crate::{Store, json};

/// A [`FileId`](sinkwatch_common::persist::FileId), with a `volume` that no later boot can mistake for its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileKey {
    pub volume: String,
    pub inode: u64,
    pub generation: u32,
    pub magic: u32,
}

/// [`Marks`] by name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct NamedMarks {
    pub labels: Labels,
    pub carried: Labels,
    pub latent: Labels,
}

impl NamedMarks {
    pub fn new(marks: Marks, bits: &LabelBits) -> Self {
        let [labels, carried, latent] = [marks.labels, marks.carried, marks.latent].map(|set| bits.labels_of(set));
        Self { labels, carried, latent }
    }

    pub fn in_bits(&self, bits: &LabelBits) -> Marks {
        let [labels, carried, latent] = [&self.labels, &self.carried, &self.latent].map(|names| bits.set_of(names));
        Marks { labels, carried, latent }
    }
}

pub struct LabelledFile {
    pub row: i64,
    pub key: FileKey,
    /// Empty if it was never learnt.
    pub path: String,
    pub marks: NamedMarks,
}

/// One call's part in a file's labels.
#[derive(Clone)]
pub struct Authorship {
    pub call: String,
    pub time: Timestamp,
    pub labels: Labels,
}

const FILES: &str = "SELECT id, volume, inode, generation, magic, path, marks FROM labelled_files";

fn labelled_file(row: &rusqlite::Row) -> Result<LabelledFile> {
    let inode = row.get::<_, i64>(2)?.cast_unsigned();
    let key = FileKey { volume: row.get(1)?, inode, generation: row.get(3)?, magic: row.get(4)? };
    Ok(LabelledFile { row: row.get(0)?, key, path: row.get(5)?, marks: json(row, 6)? })
}

impl Store {
    pub fn labelled_file(&self, key: &FileKey) -> Result<Option<LabelledFile>> {
        let sql = format!("{FILES} WHERE volume = ? AND inode = ? AND generation = ?");
        Ok(self.query(&sql, params![key.volume, key.inode.cast_signed(), key.generation], labelled_file)?.pop())
    }

    pub fn labelled_files(&self, after_row: i64, limit: u32) -> Result<Vec<LabelledFile>> {
        self.query(&format!("{FILES} WHERE id > ? ORDER BY id LIMIT ?"), params![after_row, limit], labelled_file)
    }

    pub fn labelled_volumes(&self) -> Result<Vec<String>> {
        self.query("SELECT DISTINCT volume FROM labelled_files", [], |row| Ok(row.get(0)?))
    }

    pub fn labelled_files_on(&self, volume: &str) -> Result<Vec<LabelledFile>> {
        self.query(&format!("{FILES} WHERE volume = ?"), [volume], labelled_file)
    }

    /// Adds to what the file has.
    pub fn mark_file(&self, key: &FileKey, path: Option<&str>, new: NamedMarks, by: &[Authorship]) -> Result<()> {
        let (known_path, mut marks) = self.labelled_file(key)?.map(|file| (file.path, file.marks)).unwrap_or_default();
        marks.labels.extend(new.labels);
        marks.carried.extend(new.carried);
        marks.latent.extend(new.latent);
        let (path, marks) = (path.unwrap_or(&known_path), serde_json::to_string(&marks)?);
        let row = self.query(
            "INSERT INTO labelled_files (volume, inode, generation, magic, path, marks) VALUES (?, ?, ?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET path = excluded.path, marks = excluded.marks RETURNING id",
            params![key.volume, key.inode.cast_signed(), key.generation, key.magic, path, marks],
            |row| Ok(row.get::<_, i64>(0)?),
        )?;
        by.iter().try_for_each(|Authorship { call, time, labels }| {
            let values = params![row.first(), call, time.as_microsecond(), serde_json::to_string(labels)?];
            self.execute("REPLACE INTO file_writers VALUES (?, ?, ?, ?)", values).map(drop)
        })
    }

    pub fn move_labelled_file(&self, row: i64, path: &str) -> Result<()> {
        self.execute("UPDATE labelled_files SET path = ? WHERE id = ?", params![path, row]).map(drop)
    }

    pub fn forget_labelled_file(&self, row: i64) -> Result<()> {
        self.execute("DELETE FROM labelled_files WHERE id = ?", [row]).map(drop)
    }

    /// The latest writers that had opened the file by `until`, newest first.
    pub fn file_writers(&self, row: i64, until: Timestamp, limit: u32) -> Result<Vec<Authorship>> {
        self.query(
            "SELECT call, time_us, labels FROM file_writers WHERE file = ? AND time_us <= ?
             ORDER BY time_us DESC LIMIT ?",
            params![row, until.as_microsecond(), limit],
            |row| {
                Ok(Authorship {
                    call: row.get(0)?,
                    time: Timestamp::from_microsecond(row.get(1)?)?,
                    labels: json(row, 2)?,
                })
            },
        )
    }

    pub fn save_inheritance(&self, call: &str, path: &str, inherited: &Inherited) -> Result<()> {
        let values = params![call, path, serde_json::to_string(inherited)?];
        self.execute("INSERT OR IGNORE INTO inheritances VALUES (?, ?, ?)", values).map(drop)
    }

    /// The first things that a call took from files.
    pub fn inheritances(&self, call: &str) -> Result<Vec<Inheritance>> {
        self.query("SELECT path, record FROM inheritances WHERE call = ? ORDER BY rowid LIMIT 64", [call], |row| {
            Ok(Inheritance { path: row.get(0)?, inherited: json(row, 1)? })
        })
    }

    /// The line that logs the decision on a call.
    pub fn call_line(&self, call: &str) -> Result<Option<Record>> {
        let sql = "SELECT id, record FROM events WHERE call = ? AND kind = 'call' ORDER BY id DESC LIMIT 1";
        Ok(self.query(sql, [call], crate::log::record)?.pop())
    }
}
