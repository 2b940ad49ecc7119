//! What outlives a daemon besides the log: calls, latches, agents, and the names of bits and rules.

use rusqlite::params;
use sinkwatch_api::latch::Latch;
use sinkwatch_api::record::{CallRecord, Cause};
use sinkwatch_common::state::{AgentId, CallId, RuleId};
use sinkwatch_engine::{Label, LabelBits, RuleInfo};

use crate::enrolment::Enrolment;
use crate::error::Result;
use crate::{Store, json};

impl Store {
    pub fn save_call(&self, id: CallId, call: &CallRecord) -> Result<()> {
        self.execute("REPLACE INTO calls VALUES (?, ?)", params![id.0.cast_signed(), serde_json::to_string(call)?])
            .map(drop)
    }

    pub fn call(&self, id: CallId) -> Result<Option<CallRecord>> {
        Ok(self.query("SELECT record FROM calls WHERE id = ?", [id.0.cast_signed()], |row| json(row, 0))?.pop())
    }

    pub fn latches(&self) -> Result<Vec<Latch>> {
        self.query("SELECT id, record FROM latches ORDER BY id", [], |row| {
            Ok(Latch { id: row.get(0)?, ..json(row, 1)? })
        })
    }

    /// Returns its id.
    pub fn add_latch(&self, latch: &Latch) -> Result<i64> {
        self.execute("INSERT INTO latches (record) VALUES (?)", [serde_json::to_string(latch)?])?;
        Ok(self.db.last_insert_rowid())
    }

    pub fn remove_latch(&self, id: i64) -> Result<()> {
        self.execute("DELETE FROM latches WHERE id = ?", [id]).map(drop)
    }

    pub fn agents(&self) -> Result<Vec<Enrolment>> {
        self.query("SELECT record FROM agents ORDER BY id", [], |row| json(row, 0))
    }

    pub fn save_agent(&self, agent: &Enrolment) -> Result<()> {
        let record = serde_json::to_string(agent)?;
        self.execute("REPLACE INTO agents VALUES (?, ?)", params![agent.id().0.cast_signed(), record]).map(drop)
    }

    pub fn remove_agent(&self, id: AgentId) -> Result<()> {
        self.execute("DELETE FROM agents WHERE id = ?", [id.0.cast_signed()]).map(drop)
    }

    pub fn label_bits(&self) -> Result<LabelBits> {
        Ok(LabelBits::from_names(self.query("SELECT name FROM labels ORDER BY bit", [], |row| Ok(row.get(0)?))?))
    }

    /// Records the names that a generation of tables will be read by.
    pub fn save_names(&self, bits: &LabelBits, rules: &[RuleInfo]) -> Result<()> {
        self.transaction(|| {
            for (bit, name) in (0_u32..).zip(bits.names().iter().map(Label::as_str)) {
                self.execute("INSERT OR IGNORE INTO labels VALUES (?, ?)", params![bit, name])?;
            }
            for RuleInfo { id, name, reason } in rules {
                self.execute(
                    "INSERT OR IGNORE INTO rules VALUES (?, ?, ?)",
                    params![id.0.cast_signed(), name, reason],
                )?;
            }
            Ok(())
        })
    }

    pub fn rule(&self, id: RuleId) -> Result<Option<Cause>> {
        let sql = "SELECT name, reason FROM rules WHERE id = ?";
        Ok(self.query(sql, [id.0.cast_signed()], |row| Ok((row.get(0)?, row.get(1)?)))?.pop())
    }

    pub fn ring_position(&self) -> Result<Option<u64>> {
        Ok(self.query("SELECT position FROM ring", [], |row| Ok(row.get::<_, i64>(0)?.cast_unsigned()))?.pop())
    }

    pub fn save_ring_position(&self, position: u64) -> Result<()> {
        self.execute("REPLACE INTO ring VALUES (0, ?)", [position.cast_signed()]).map(drop)
    }

    pub fn forget_kernel(&self) -> Result<()> {
        Ok(self.db.execute_batch("DELETE FROM agents; DELETE FROM labels; DELETE FROM rules; DELETE FROM ring")?)
    }
}
