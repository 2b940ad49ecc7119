//! What the gate must not forget in a restart: the entries of each session's ledger.
//!
//! To write a long entry at once would hold up every other write. So its summary takes its place in the session, and the
//! whole follows in pieces.

use rusqlite::{Row, params};
use sinkwatch_api::record::SessionKey;
use sinkwatch_engine::Entry;
use sinkwatch_engine::secrets::Vault;

use crate::error::Result;
use crate::{Store, json};

/// Writing one takes about a millisecond.
const PIECE_BYTES: usize = 256 << 10;

/// An entry as it is stored, without its secrets. Making one needs no store, so any thread can.
pub struct EncodedEntry(String);

pub struct Piece<'a> {
    number: usize,
    bytes: &'a [u8],
}

impl EncodedEntry {
    pub fn new(mut entry: Entry, vault: &Vault) -> Result<Self> {
        vault.hide_in_entry(&mut entry);
        Ok(Self(serde_json::to_string(&entry)?))
    }

    /// In the order in which they must be saved.
    pub fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        self.0.as_bytes().chunks(PIECE_BYTES).enumerate().rev().map(|(number, bytes)| Piece { number, bytes })
    }
}

impl Store {
    pub fn save_entry(&self, session: &SessionKey, entry: &Entry) -> Result<()> {
        self.insert_entry(session, entry.clone(), None, 0)
    }

    /// The summary is what is read back, until all pieces of the entry are saved under `key`.
    pub fn save_summary(&self, session: &SessionKey, entry: &Entry, key: i64) -> Result<()> {
        self.insert_entry(session, entry.summary(), Some(key), entry.bytes())
    }

    fn insert_entry(&self, session: &SessionKey, entry: Entry, key: Option<i64>, bytes: usize) -> Result<()> {
        let (now, entry) = (jiff::Timestamp::now(), EncodedEntry::new(entry, &*self.vault(session.uid)?)?);
        let values = params![now.as_microsecond(), serde_json::to_string(session)?, entry.0, key, bytes.cast_signed()];
        let sql = "INSERT INTO entries (time_us, session, entry, long_key, long_bytes) VALUES (?, ?, ?, ?, ?)";
        self.execute(sql, values).map(drop)
    }

    /// Does nothing if the summary has gone meanwhile.
    pub fn save_piece(&self, key: i64, Piece { number, bytes }: Piece) -> Result<()> {
        let sql = "INSERT INTO pieces SELECT ?1, ?2, ?3 WHERE EXISTS (SELECT 1 FROM entries WHERE long_key = ?1)";
        self.execute(sql, params![key, number.cast_signed(), bytes]).map(drop)
    }

    /// Reads a row whose columns from `first` on are `entry` and `long_key`.
    pub(crate) fn entry(&self, row: &Row, first: usize) -> Result<Entry> {
        let Some(key) = row.get::<_, Option<i64>>(first + 1)? else { return json(row, first) };
        let mut statement =
            self.db.prepare_cached("SELECT number, piece FROM pieces WHERE long_key = ? ORDER BY number")?;
        let (mut pieces, mut whole) = (statement.query([key])?, Vec::new());
        while let Some(piece) = pieces.next()? {
            if whole.is_empty() && piece.get::<_, i64>(0)? != 0 {
                break;
            }
            whole.extend_from_slice(piece.get_ref(1)?.as_blob()?);
        }
        if whole.is_empty() { json(row, first) } else { Ok(serde_json::from_slice(&whole)?) }
    }

    /// The id of the session's newest entry, or 0.
    pub fn last_entry(&self, session: &SessionKey) -> Result<i64> {
        let sql = "SELECT coalesce(max(id), 0) FROM entries WHERE session = ?";
        Ok(self.query(sql, [serde_json::to_string(session)?], |row| Ok(row.get(0)?))?.pop().unwrap_or(0))
    }

    pub fn each_entry(&self, session: &SessionKey, mut visit: impl FnMut(Entry)) -> Result<()> {
        let mut statement =
            self.db.prepare_cached("SELECT entry, long_key FROM entries WHERE session = ? ORDER BY id")?;
        let mut rows = statement.query([serde_json::to_string(session)?])?;
        while let Some(row) = rows.next()? {
            visit(self.entry(row, 0)?);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use sinkwatch_engine::{Label, Labels, Observed};

    use super::*;

    #[test]
    fn a_long_entry_is_its_summary_until_it_is_whole_and_its_pieces_go_with_its_last_copy() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("db")).unwrap();
        let [own, copy] =
            ["own", "copy"].map(|id| SessionKey { agent: "a".into(), uid: 1, sealed_to: None, id: id.into() });
        let labelling = Labels::from([Label::stored("web")]).into();
        let entry = Entry::Observed(Observed {
            text: "é ".repeat(PIECE_BYTES),
            labelling,
            time: Default::default(),
            call: None,
        });
        let read = |session| store.next_entry(session, 0).unwrap().unwrap().2;
        let count = || store.query("SELECT 1 FROM pieces", [], |_| Ok(())).unwrap().len();

        store.save_summary(&own, &entry, 7).unwrap();
        store.copy_session(&own, &copy).unwrap();
        let encoded = EncodedEntry::new(entry.clone(), &store.vault(1).unwrap()).unwrap();
        for piece in encoded.pieces() {
            assert_eq!(read(&own), entry.summary());
            store.save_piece(7, piece).unwrap();
        }
        assert!(read(&own) == entry && count() == 4 && store.session_bytes(&copy).unwrap() > entry.bytes() as u64);

        store.forget_session(&own).unwrap();
        assert!(read(&own) == entry.summary() && read(&copy) == entry);
        store.forget_session(&copy).unwrap();
        store.save_piece(7, encoded.pieces().next().unwrap()).unwrap();
        assert_eq!((count(), read(&copy)), (0, entry.summary()));
    }
}
