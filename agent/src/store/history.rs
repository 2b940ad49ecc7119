//! What the gate must not forget in a restart: the entries of each session's ledger, and the amounts in totals.

use anyhow::Result;
use rusqlite::params;
use sinkwatch_engine::{Entry, Moment, Spend, Totals};

use super::{SessionKey, Store, json};

fn microseconds(moment: Moment) -> i64 {
    i64::try_from(moment.as_micros()).unwrap_or(i64::MAX)
}

impl Store {
    pub fn save_entry(&self, session: &SessionKey, entry: &Entry) -> Result<()> {
        let mut entry = entry.clone();
        self.vault(session.uid)?.hide_in_entry(&mut entry);
        self.execute(
            "INSERT INTO entries (time_us, session, entry) VALUES (?, ?, ?)",
            params![
                jiff::Timestamp::now().as_microsecond(),
                serde_json::to_string(session)?,
                serde_json::to_string(&entry)?
            ],
        )
        .map(drop)
    }

    pub fn each_entry(&self, session: &SessionKey, mut visit: impl FnMut(Entry)) -> Result<()> {
        let mut statement = self.db.prepare_cached("SELECT entry FROM entries WHERE session = ? ORDER BY id")?;
        let mut rows = statement.query([serde_json::to_string(session)?])?;
        while let Some(row) = rows.next()? {
            visit(json(row, 0)?);
        }
        Ok(())
    }

    pub fn save_spends(&self, spends: &[Spend]) -> Result<()> {
        spends.iter().try_for_each(|spend| {
            let values = params![microseconds(spend.until), serde_json::to_string(spend)?];
            self.execute("INSERT INTO spends VALUES (?, ?)", values).map(drop)
        })
    }

    pub fn expire_spends(&self, now: Moment) -> Result<()> {
        self.execute("DELETE FROM spends WHERE until_us <= ?", [microseconds(now)]).map(drop)
    }

    pub fn totals(&self) -> Result<Totals> {
        let mut totals = Totals::default();
        self.query("SELECT spend FROM spends", [], |row| json(row, 0))?.into_iter().for_each(|spend| totals.add(spend));
        Ok(totals)
    }
}
