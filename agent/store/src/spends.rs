//! The amounts that count in totals, each with the call that it was charged to.

use rusqlite::params;
use sinkwatch_common::state::CallId;
use sinkwatch_engine::{Moment, Spend, Totals};

use crate::error::Result;
use crate::{Store, json};

fn microseconds(moment: Moment) -> i64 {
    i64::try_from(moment.as_micros()).unwrap_or(i64::MAX)
}

impl Store {
    pub fn save_spends(&self, call: CallId, spends: &[Spend], unconfirmed: bool) -> Result<()> {
        spends.iter().try_for_each(|spend| {
            let (until, spend) = (microseconds(spend.until), serde_json::to_string(spend)?);
            let values = params![until, spend, call.0.cast_signed(), unconfirmed];
            self.execute("INSERT INTO spends VALUES (?, ?, ?, ?)", values).map(drop)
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

    pub fn confirm_spends(&self, call: CallId) -> Result<()> {
        self.execute("UPDATE spends SET unconfirmed = 0 WHERE call = ?", [call.0.cast_signed()]).map(drop)
    }

    pub fn unconfirmed_calls(&self) -> Result<Vec<CallId>> {
        let sql = "SELECT DISTINCT call FROM spends WHERE unconfirmed";
        self.query(sql, [], |row| Ok(CallId(row.get::<_, i64>(0)?.cast_unsigned())))
    }

    /// Removes a call's amounts, and returns them.
    pub fn take_spends(&self, call: CallId) -> Result<Vec<Spend>> {
        let sql = "DELETE FROM spends WHERE call = ? RETURNING spend";
        self.transaction(|| self.query(sql, [call.0.cast_signed()], |row| json(row, 0)))
    }
}
