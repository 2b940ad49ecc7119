//! Has Codex trust sinkwatch's hooks, and no others, by the entries that its /hooks screen would write.

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Item, Table, TableLike, value};

use super::change::Change;
use crate::environment::Environment;
use crate::preflight::codex_trust::{TrustEntry, codex_home, entries};

fn table<'a>(parent: &'a mut dyn TableLike, key: &str) -> Result<&'a mut dyn TableLike> {
    let mut new = Table::new();
    new.set_implicit(true);
    let found = parent.entry(key).or_insert(Item::Table(new)).as_table_like_mut();
    found.with_context(|| format!("`{key}` is not a table"))
}

fn edit(config: &str, before: &[TrustEntry], after: &[TrustEntry]) -> Result<String> {
    let mut document: DocumentMut = config.parse().context("it is not valid TOML")?;
    let untouched = document.to_string();
    let hooks = table(document.as_table_mut(), "hooks")?;
    let state = table(hooks, "state")?;
    let (ours_before, theirs_before): (Vec<_>, Vec<_>) = before.iter().partition(|entry| entry.is_ours);
    let (ours, theirs): (Vec<_>, Vec<_>) = after.iter().partition(|entry| entry.is_ours);
    for gone in ours_before.iter().filter(|old| ours.iter().all(|new| new.key != old.key)) {
        state.remove(&gone.key);
    }
    // A key holds the hook's place in its list, so another's hook would lose its trust when one of ours goes before it.
    let shifted = theirs_before.iter().zip(theirs).filter(|(old, new)| old.key != new.key);
    let moved: Vec<_> = shifted.map(|(old, new)| (&new.key, state.remove(&old.key))).collect();
    for (key, entry) in moved {
        match entry {
            Some(entry) => state.insert(key, entry),
            None => state.remove(key),
        };
    }
    for TrustEntry { key, hash, .. } in ours {
        let entry = table(state, key)?;
        entry.remove("enabled");
        if entry.get("trusted_hash").and_then(Item::as_str) != Some(hash) {
            entry.insert("trusted_hash", value(hash));
        }
    }
    // The library writes every line ending as a line feed.
    Ok(match document.to_string() {
        edited if edited == untouched => config.into(),
        edited if config.contains("\r\n") => edited.replace("\r\n", "\n").replace('\n', "\r\n"),
        edited => edited,
    })
}

/// The change to the user's config.toml that goes with the change to a hooks.json.
pub fn change(hooks: &Change, environment: &Environment) -> Result<Change> {
    let mut change = Change::of(codex_home(environment)?.join("config.toml"))?;
    let (before, after) = (entries(&hooks.path, &hooks.old)?, entries(&hooks.path, &hooks.new)?);
    let edited = edit(&change.old, &before, &after);
    change.new = edited.with_context(|| format!("{} was left as it is", change.path.display()))?;
    Ok(change)
}
