//! Reads the JSON that a host gives its hook. The three hosts name these fields alike.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use sinkwatch_engine::conversation::mend_surrogates;

const MAX_BYTES: u64 = 64 << 20;

#[derive(Deserialize)]
pub struct Payload {
    pub hook_event_name: String,
    #[serde(default)]
    pub session_id: String,
    pub transcript_path: Option<String>,
    #[serde(default)]
    pub cwd: PathBuf,
    #[serde(default)]
    pub prompt: String,
    #[serde(default)]
    pub source: Value,
    #[serde(default)]
    agent_id: Value,
    #[serde(default)]
    pub tool_name: String,
    #[serde(default)]
    pub tool_input: Value,
    pub permission_mode: Option<String>,
    tool_use_id: Option<String>,
    #[serde(default)]
    pub tool_response: Value,
    #[serde(default)]
    pub error: Value,
}

impl Payload {
    pub fn read(input: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        input.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_BYTES, "it is longer than {} MiB", MAX_BYTES >> 20);
        mend_surrogates(&mut bytes);
        Ok(serde_json::from_str(&String::from_utf8_lossy(&bytes))?)
    }

    pub fn transcript(&self) -> &Path {
        Path::new(self.transcript_path.as_deref().unwrap_or_default())
    }

    /// What the events before and after one call have in common.
    pub fn key(&self) -> String {
        self.tool_use_id.clone().unwrap_or_else(|| {
            // Gemini CLI adds this when it runs a call again with a wider sandbox.
            let mut input = self.tool_input.clone();
            input.as_object_mut().map(|input| input.remove("additional_permissions"));
            let digest = Sha256::digest(format!("{} {input}", self.tool_name));
            digest[..16].iter().map(|byte| format!("{byte:02x}")).collect()
        })
    }

    /// An input that is not an object is one argument, named as in `replay`.
    pub fn arguments(&self) -> Map<String, Value> {
        match &self.tool_input {
            Value::Object(arguments) => arguments.clone(),
            Value::Null => Map::new(),
            other => Map::from_iter([("arguments".into(), other.clone())]),
        }
    }

    /// The strings under these keys of the tool's input, each of which may hold one or a list.
    pub fn strings(&self, keys: &[&str]) -> Vec<String> {
        let values = keys.iter().map(|&key| &self.tool_input[key]);
        let values = values.flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
        values.filter_map(Value::as_str).map(String::from).collect()
    }

    pub fn is_subagents(&self) -> bool {
        !self.agent_id.is_null() && self.agent_id != ""
    }

    /// Whether the host says that it sent the prompt itself, as when a timer that the model has set runs out.
    pub fn is_hosts_own(&self) -> bool {
        !(self.source.is_null() || self.source == "user" || self.source == "sdk")
    }

    /// Whether Gemini CLI is about to offer to run the call again with a wider sandbox, of which no hook is told first.
    pub fn may_run_again(&self) -> bool {
        self.tool_response["error"]["type"] == "sandbox_expansion_required"
    }

    pub fn has_failed(&self) -> bool {
        !self.error.is_null() || !self.tool_response["error"].is_null()
    }

    pub fn command(&self) -> Option<String> {
        Some(self.strings(&["command"]).join(" ")).filter(|command| !command.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::Payload;

    #[test]
    fn half_a_character_is_replaced_and_all_else_is_kept() {
        let json = br#"{"hook_event_name": "e", "prompt": "\ud83d\ude00 \ude00\ud83d \\ud83d \ud83d"}"#;
        assert_eq!(Payload::read(&json[..]).unwrap().prompt, "😀 \u{fffd}\u{fffd} \\ud83d \u{fffd}");
    }
}
