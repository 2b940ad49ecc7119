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
    // All are enforced, not just the new: an earlier daemon may have died between storing one and acting on it.
    let enforce = |action, carry_out: fn(&Reach, Lever) -> Result<bool>| {
        let is_whole = |latch: &Latch| matches!(latch.selector.scope, Scope::Agent | Scope::All);
        let (whole, rest): (Vec<_>, Vec<_>) =
            wanted.iter().filter(|it| it.action == action).cloned().partition(is_whole);
        [whole, rest].map(|latches| act_on(&latches, store, kernel, carry_out))
    };
    // As with the switch itself, a kill does not wait for the disk, and a full one saves no rogue process.
    let killed = enforce(Action::Kill, Reach::kill);
    let recorded = store.durably(|| record(store, (source, by), &wanted));
    let frozen = enforce(Action::Freeze, Reach::freeze);

    let changes = recorded.as_deref().unwrap_or_default();
    changes.iter().for_each(|(action, _)| note(*action));
    let lifted = Vec::from_iter(changes.iter().filter(|it| it.0 == Action::Resume).map(|(_, latch)| latch.clone()));
    let resumed = act_on(&lifted, store, kernel, |reach, lever| reach.resume(lever, &store.latches()?));
    let is_complete = !killed.into_iter().chain(frozen).chain([resumed]).collect::<Result<Vec<_>>>()?.contains(&false);
    if !is_complete {
        tracing::warn!("some processes have not responded to a declared latch yet, perhaps stuck in the kernel");
    }
    recorded.map(|_| is_complete).context("the latches could not be stored")
}

/// Returns whether every process that `latches` select has responded.
fn act_on(
    latches: &[Latch],
    store: &Store,
    kernel: Option<Lever>,
    carry_out: impl FnOnce(&Reach, Lever) -> Result<bool>,
) -> Result<bool> {
    let Some(lever) = kernel.filter(|_| !latches.is_empty()) else { return Ok(true) };
    carry_out(&Reach::of(latches, Some(store), lever.maps)?, lever)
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
