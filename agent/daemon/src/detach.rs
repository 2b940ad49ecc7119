//! Takes everything of an instance out of the kernel, while no daemon runs.

use anyhow::{Context, Result};
use sinkwatch_api::latch::strictest;
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_host::home::Home;
use sinkwatch_kernel::maps::Maps;
use sinkwatch_kernel::pins::Pins;
use sinkwatch_kernel::requirements;
use sinkwatch_kernel::stopping::{self, Effect, Stop};
use sinkwatch_store::Store;

use crate::file_labels::save_unsettled;
use crate::switch::orders::all_agents;
use crate::switch::{check_not_enrolled, pinned_maps};

pub struct Detached {
    pub agents: usize,
    /// Whether the store took note.
    pub noted: Result<()>,
}

/// None if nothing is attached.
pub fn detach(home: &Home, kill: bool) -> Result<Option<Detached>> {
    let pins = Pins::of(home);
    // With that note, runtimes would wait for a daemon that is not coming back.
    if home.container_notes().iter().any(|note| note.exists()) && home.lock().is_ok() {
        home.note_containers(None)?;
    }
    if !pins.root().try_exists().with_context(|| format!("cannot read {}: use sudo", pins.root().display()))? {
        return Ok(None);
    }
    requirements::root()?;
    home.prepare()?;
    let _lock = home.lock().context("cannot detach while the daemon runs: stop it first")?;
    let maps = pinned_maps(&pins);
    check_not_enrolled(maps.as_ref().ok().and_then(Option::as_ref))?;
    let nothing = || Ok(Detached { agents: 0, noted: Ok(()) });
    let released = maps.and_then(|maps| maps.map_or_else(nothing, |maps| release(home, &pins, maps, kill)));
    // This is the last resort, so it must work with a broken store or broken pins.
    pins.remove()?;
    // A daemon that was killed leaves it behind.
    let _ = std::fs::remove_file(home.socket());
    released.map(Some).context("the probes are detached, but some cgroups may remain")
}

fn release(home: &Home, pins: &Pins, mut maps: Maps, kill: bool) -> Result<Detached> {
    let store = Store::open(&home.database());
    let agents = all_agents(store.as_ref().ok(), &maps)?;
    let latches = store.as_ref().ok().and_then(|store| store.latches().ok());
    // Without the store, any agent may be one that was frozen.
    let is_latched = |name| latches.as_ref().is_none_or(|all| strictest(all, |it| it.selects_agent(name)).is_some());
    for agent in &agents {
        let effects = [kill.then_some(Effect::Kill), is_latched(&agent.name).then_some(Effect::Thaw)];
        for effect in effects.into_iter().flatten().filter(|_| agent.has_cgroup()) {
            Stop::agents(effect, vec![agent.cgroup.clone()]).carry_out(&maps)?;
        }
        stopping::release(pins, &mut maps, agent.id(), &agent.cgroup, agent.owns_cgroup())?;
    }
    let note = |store: Store| {
        for agent in &agents {
            store.remove_agent(agent.id())?;
            let record = Record::new(Kind::Agent, "detach", agent.cgroup.to_string());
            store.append(&Record { agent: Some(agent.name.clone()), ..record })?;
        }
        save_unsettled(pins, &maps, &store)
    };
    Ok(Detached { agents: agents.len(), noted: store.map_err(Into::into).and_then(note) })
}
