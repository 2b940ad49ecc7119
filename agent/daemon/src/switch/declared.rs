//! Latches that a file or the fleet declares. They are kept in the store with the others, so they hold while the file is
//! broken or the fleet is out of reach.

use anyhow::{Context, Result};
use sinkwatch_api::latch::{Action, FLEET, Latch, Order, Scope};
use sinkwatch_store::Store;

use super::orders::{Lever, Reach, log_line};

fn is_same(a: &Latch, b: &Latch) -> bool {
    (a.action, &a.selector, &a.reason, &a.declared_in) == (b.action, &b.selector, &b.reason, &b.declared_in)
}

/// Makes `wanted` the latches that `source` declares, and tells `note` of each that is set or lifted. `by` is the person
/// of the fleet whose word that is. Returns whether every process has responded.
pub fn declare(
    store: &Store,
    kernel: Option<Lever>,
    (source, by): (&str, Option<&str>),
    wanted: &[Latch],
    note: impl Fn(Action),
) -> Result<bool> {
    let wanted: Vec<_> =
        wanted.iter().map(|latch| Latch { declared_in: Some(source.into()), ..latch.clone() }).collect();
    // As with the switch itself, a full disk must not save a rogue process.
    let recorded = store.durably(|| record(store, (source, by), &wanted));
    let changes = recorded.as_deref().unwrap_or_default();
    changes.iter().for_each(|(action, _)| note(*action));

    let mut is_complete = true;
    if let Some(lever @ Lever { maps, .. }) = kernel {
        // All are enforced, not just the new: an earlier daemon may have died between storing one and acting on it.
        let reach = |action, whole_agents| {
            let is_whole = |latch: &Latch| matches!(latch.selector.scope, Scope::Agent | Scope::All);
            let some = wanted.iter().filter(|latch| latch.action == action && is_whole(latch) == whole_agents);
            Reach::of(&some.cloned().collect::<Vec<_>>(), Some(store), maps)
        };
        let mut outcomes = Vec::new();
        for whole_agents in [true, false] {
            outcomes.push(reach(Action::Kill, whole_agents)?.kill(lever));
            outcomes.push(reach(Action::Freeze, whole_agents)?.freeze(lever));
        }
        let lifted = changes.iter().filter(|(action, _)| *action == Action::Resume).map(|(_, latch)| latch.clone());
        outcomes.push(Reach::of(&lifted.collect::<Vec<_>>(), Some(store), maps)?.resume(lever, &store.latches()?));
        is_complete = !outcomes.into_iter().collect::<Result<Vec<_>>>()?.contains(&false);
        if !is_complete {
            tracing::warn!("some processes have not responded to a declared latch yet, perhaps stuck in the kernel");
        }
    }
    recorded.map(|_| is_complete).context("the latches could not be stored")
}

/// Returns what was done to which latch.
fn record(store: &Store, (source, by): (&str, Option<&str>), wanted: &[Latch]) -> Result<Vec<(Action, Latch)>> {
    let mut standing = store.latches()?;
    standing.retain(|latch| latch.declared_in.is_some() && latch.is_the_fleets() == (source == FLEET));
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
    for (action, Latch { selector, reason, declared_in, operator, .. }) in &changes {
        let order = Order { action: *action, selector: selector.clone(), reason: reason.clone(), dry_run: false };
        let mut line = log_line(&order, None);
        line.details.declared_in.clone_from(declared_in);
        line.details.operator = if *action == Action::Resume { by.map(str::to_owned) } else { operator.clone() };
        store.append(&line)?;
    }
    Ok(changes)
}
