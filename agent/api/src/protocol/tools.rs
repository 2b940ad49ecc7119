//! How an MCP proxy has the definitions of a server's tools compared with those that were seen before.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Listing {
    pub session: String,
    pub server: String,
    /// Tells apart servers of the same name.
    #[serde(default)]
    pub fingerprint: String,
    /// As in the result of `tools/list`.
    pub tools: Vec<Value>,
    /// They are an agent's own, which it may change as it likes. They are learnt, and not compared.
    #[serde(default)]
    pub own: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Changes {
    /// The tools' names.
    pub changed: Vec<String>,
}
