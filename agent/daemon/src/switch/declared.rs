//! Latches that a file declares. They are kept in the store with the others, so they hold while the file is broken.

use anyhow::{Context, Result};
use sinkwatch_api::latch::{Action, Latch, Order, Scope};
use sinkwatch_store::Store;

use super::orders::{Lever, Reach, log_line, new_latch};

fn is_same(a: &Latch, b: &Latch) -> bool {
    (a.action, &a.selector, &a.reason, &a.declared_in) == (b.action, &b.selector, &b.reason, &b.declared_in)
}

/// Makes `orders` the declared latches, and tells `note` of each that is set or lifted.
pub fn declare(
    store: &Store,
    kernel: Option<Lever>,
    file: &str,
    orders: &[Order],
    note: impl Fn(Action),
) -> Result<()> {
    let declared_in = || Some(file.to_owned());
    let wanted: Vec<_> = orders.iter().map(|order| Latch { declared_in: declared_in(), ..new_latch(order) }).collect();
    // As with the switch itself, a full disk must not save a rogue process.
    let recorded = store.durably(|| record(store, &wanted));
    let changes = recorded.as_deref().unwrap_or_default();
    changes.iter().for_each(|(action, _)| note(*action));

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
