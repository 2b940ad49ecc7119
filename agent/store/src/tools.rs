//! The digests of the definitions that MCP servers have given their tools.

use std::collections::BTreeMap;

use rusqlite::params;

use crate::error::Result;
use crate::{Store, json};

/// By member of the definition.
pub type Digests = BTreeMap<String, String>;

pub struct ToolKey<'a> {
    pub agent: &'a str,
    pub uid: u32,
    pub server: &'a str,
    pub fingerprint: &'a str,
    pub tool: &'a str,
}

impl Store {
    pub fn tool_digests(&self, key: &ToolKey) -> Result<Option<Digests>> {
        let sql =
            "SELECT digests FROM tool_definitions WHERE (agent, uid, server, fingerprint, tool) = (?, ?, ?, ?, ?)";
        let values = params![key.agent, key.uid, key.server, key.fingerprint, key.tool];
        Ok(self.query(sql, values, |row| json(row, 0))?.pop())
    }

    pub fn save_tool_digests(&self, key: &ToolKey, digests: &Digests) -> Result<()> {
        let values =
            params![key.agent, key.uid, key.server, key.fingerprint, key.tool, serde_json::to_string(digests)?];
        self.execute("INSERT OR REPLACE INTO tool_definitions VALUES (?, ?, ?, ?, ?, ?)", values).map(drop)
    }
}
