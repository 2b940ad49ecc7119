//! Latches that a file declares. They are kept in the store with the others, so they hold while the file is broken.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use sinkwatch_common::text::Name;

use super::{Action, Latch, Order, Reach, Scope, Selector, log_line, new_latch};
use crate::kernel::maps::Maps;
use crate::store::{Store, parse_call_name};

/// It is JSON because no first part of an object is valid, whereas half a TOML or YAML list is a shorter list.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(rename = "version")]
    _version: u32,
    latches: Vec<Entry>,
}

#[derive(Deserialize)]
struct Version {
    version: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    action: Action,
    call: Option<String>,
    session: Option<String>,
    tool: Option<String>,
    agent: Option<String>,
    #[serde(default)]
    all: bool,
    reason: Option<String>,
}

impl Entry {
    fn order(self) -> Result<Order> {
        let Self { action, call, session, tool, agent, all, reason } = self;
        ensure!(action != Action::Resume, "the action is `kill` or `freeze`; to resume, take the entry out");
        ensure!(call.as_deref().is_none_or(|id| parse_call_name(id).is_some()), "a call's id is 16 hex digits");
        let named = [(Scope::Call, call), (Scope::Session, session), (Scope::Tool, tool), (Scope::Agent, agent)];
        let mut scopes = named.into_iter().filter(|(_, name)| name.is_some()).chain(all.then_some((Scope::All, None)));
        let (Some((scope, target)), None) = (scopes.next(), scopes.next()) else {
            bail!("give exactly one of `call`, `session`, `tool`, `agent` and `\"all\": true`")
        };
        ensure!(target.as_deref().is_none_or(|it| Name::new(it).is_some()), "a name is 1 to {} bytes", Name::MAX);
        Ok(Order { action, selector: Selector { scope, target, within_agent: None }, reason, dry_run: false })
    }
}

pub fn parse(bytes: &[u8]) -> Result<Vec<Order>> {
    let Version { version } = serde_json::from_slice(bytes)?;
    ensure!(version == 1, "it is of version {version}, and this sinkwatch reads only version 1");
    let Document { latches, .. } = serde_json::from_slice(bytes)?;
    latches.into_iter().zip(1..).map(|(entry, n)| entry.order().with_context(|| format!("entry {n}"))).collect()
}

fn is_same(a: &Latch, b: &Latch) -> bool {
    (a.action, &a.selector, &a.reason, &a.declared_in) == (b.action, &b.selector, &b.reason, &b.declared_in)
}

/// Makes `orders` the declared latches, and tells `note` of each that is set or lifted.
pub fn declare(store: &Store, maps: Option<&Maps>, file: &str, orders: &[Order], note: impl Fn(Action)) -> Result<()> {
    let declared_in = || Some(file.to_owned());
    let wanted: Vec<_> = orders.iter().map(|order| Latch { declared_in: declared_in(), ..new_latch(order) }).collect();
    // As with the switch itself, a full disk must not save a rogue process.
    let recorded = store.transaction(|| record(store, &wanted));
    let changes = recorded.as_deref().unwrap_or_default();
    changes.iter().for_each(|(action, _)| note(*action));

    if let Some(maps) = maps {
        // All are enforced, not just the new: an earlier daemon may have died between storing one and acting on it.
        let reach = |action, whole_agents| {
            let is_whole = |latch: &Latch| matches!(latch.selector.scope, Scope::Agent | Scope::All);
            let some = wanted.iter().filter(|latch| latch.action == action && is_whole(latch) == whole_agents);
            Reach::of(&some.cloned().collect::<Vec<_>>(), store, maps)
        };
        let mut outcomes = Vec::new();
        for whole_agents in [true, false] {
            outcomes.push(reach(Action::Kill, whole_agents)?.kill(maps));
            outcomes.push(reach(Action::Freeze, whole_agents)?.freeze(maps));
        }
        let lifted = changes.iter().filter(|(action, _)| *action == Action::Resume).map(|(_, latch)| latch.clone());
        outcomes.push(Reach::of(&lifted.collect::<Vec<_>>(), store, maps)?.resume(maps, &store.latches()?));
        if outcomes.into_iter().collect::<Result<Vec<_>>>()?.contains(&false) {
            tracing::warn!("some processes have not responded to a declared latch yet, perhaps stuck in the kernel");
        }
    }
    recorded.map(drop).context("the latches could not be stored")
}

/// Returns what was done to which latch.
fn record(store: &Store, wanted: &[Latch]) -> Result<Vec<(Action, Latch)>> {
    let mut standing = store.latches()?;
    standing.retain(|latch| latch.declared_in.is_some());
    let mut changes = Vec::new();
    for latch in standing.iter().filter(|latch| !wanted.iter().any(|it| is_same(it, latch))) {
        store.remove_latch(latch.id)?;
        changes.push((Action::Resume, latch.clone()));
    }
    for latch in wanted {
        if !standing.iter().any(|it| is_same(it, latch)) {
            store.add_latch(latch)?;
            standing.push(latch.clone());
            changes.push((latch.action, latch.clone()));
        }
    }
    for (action, Latch { selector, reason, declared_in, .. }) in &changes {
        let order = Order { action: *action, selector: selector.clone(), reason: reason.clone(), dry_run: false };
        let mut line = log_line(&order, None);
        line.details.declared_in.clone_from(declared_in);
        store.append(&line)?;
    }
    Ok(changes)
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn no_first_part_of_a_file_is_a_file() {
        let text =
            br#"{"version": 1, "latches": [{"action": "kill", "agent": "a"}, {"action": "freeze", "all": true}]}"#;
        assert_eq!(parse(text).unwrap().len(), 2);
        assert!((0..text.len()).all(|length| parse(&text[..length]).is_err()));
    }

    #[test]
    fn an_entry_that_is_unclear_is_refused_by_its_number() {
        for entry in [
            r#"{"action": "kill"}"#,
            r#"{"action": "kill", "all": false}"#,
            r#"{"action": "kill", "agent": "a", "tool": "b"}"#,
            r#"{"action": "kill", "agent": ""}"#,
            r#"{"action": "kill", "call": "12"}"#,
            r#"{"action": "resume", "all": true}"#,
        ] {
            let error = parse(format!(r#"{{"version": 1, "latches": [{entry}]}}"#).as_bytes()).unwrap_err();
            assert!(format!("{error:#}").starts_with("entry 1: "), "{entry}: {error:#}");
        }
    }
}
