//! How Codex remembers, under `hooks.state` in its config.toml, which hooks its user has trusted.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use sinkwatch_host::paths;

use super::handlers::{Handler, is_ours};
use super::layers::{Format, Layer};
use crate::environment::Environment;
use crate::hook::host::Host;

/// One hook of a hooks.json, as `hooks.state` knows it.
pub struct TrustEntry {
    pub key: String,
    pub hash: String,
    pub is_ours: bool,
}

/// Codex's folder, spelt as it is in the keys: links are resolved only if a variable names it.
pub fn codex_home(environment: &Environment) -> Result<PathBuf> {
    let settings = &Host::Codex.dialect().settings;
    let folder = environment.user_folder(settings)?;
    Ok(if environment.get(settings.moved_by.0).is_some() { paths::resolve(&folder) } else { folder })
}

fn snake_case(event: &str) -> String {
    let words = event.chars().flat_map(|c| c.is_uppercase().then_some('_').into_iter().chain([c.to_ascii_lowercase()]));
    words.skip(1).collect()
}

pub(super) fn key(Handler { source, event, place: (group, at), .. }: &Handler) -> String {
    format!("{source}:{}:{group}:{at}", snake_case(event))
}

/// That of the hook's definition, with its defaults filled in, as JSON with sorted keys.
pub(super) fn hash(handler: &Handler) -> String {
    let timeout = handler.entry["timeout"].as_u64().unwrap_or(Host::Codex.dialect().timeout.into());
    let mut entry = json!({"type": "command", "command": handler.command(), "timeout": timeout, "async": false});
    if let message @ Value::String(_) = &handler.entry["statusMessage"] {
        entry["statusMessage"] = message.clone();
    }
    let mut identity = json!({"event_name": snake_case(&handler.event), "hooks": [entry]});
    if handler.matcher.is_string() {
        identity["matcher"] = handler.matcher.clone();
    }
    identity.sort_all_objects();
    format!("sha256:{}", hex::encode(Sha256::digest(identity.to_string())))
}

/// For each hook of the hooks.json that is at `path` and holds `text`, by event and then in the file's order.
pub fn entries(path: &Path, text: &str) -> Result<Vec<TrustEntry>> {
    let text = text.trim_start_matches(sinkwatch_host::saved::BYTE_ORDER_MARK);
    let mut handlers = Handler::all_in(&Layer::parse(path.display().to_string(), text, Format::Json)?);
    handlers.sort_by_key(|handler| (handler.event.clone(), handler.place));
    let entry = |it| TrustEntry { key: key(it), hash: hash(it), is_ours: is_ours(it, Host::Codex.dialect().name) };
    Ok(handlers.iter().map(entry).collect())
}
