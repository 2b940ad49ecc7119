//! `sinkwatch detach`: takes everything of an instance out of the kernel.

use anyhow::{Context, Result};

use super::switch::{Enrolled, maps_for_operator};
use super::terminal::say;
use crate::daemon::file_labels::save_unsettled;
use crate::enrolment::{Enrolment, deadline};
use crate::home::Home;
use crate::kernel::pins::Pins;
use crate::kernel::requirements;
use crate::store::{Kind, Record, Store};
use crate::switch::strictest;

#[derive(clap::Args)]
pub struct Options {
    /// Kill the agents, instead of letting them run on unguarded
    #[arg(long)]
    kill: bool,
}

pub fn run(home: &Home, options: &Options) -> Result<()> {
    let pins = Pins::of(home);
    if !pins.root().try_exists().with_context(|| format!("cannot read {}: use sudo", pins.root().display()))? {
        return Ok(say("nothing is attached")?);
    }
    requirements::root()?;
    home.prepare()?;
    let _lock = home.lock().context("stop the daemon first")?;

    let release = || {
        let Some(mut maps) = maps_for_operator(&pins)? else { return anyhow::Ok((0, Ok(()))) };
        let store = Store::open(&home.database());
        let agents = Enrolment::all(store.as_ref().ok(), &maps)?;
        let latches = store.as_ref().ok().and_then(|store| store.latches().ok());
        // Without the store, any agent may be one that was frozen.
        let is_latched =
            |name| latches.as_ref().is_none_or(|all| strictest(all, |it| it.selects_agent(name)).is_some());
        for agent in &agents {
            if agent.has_cgroup() && options.kill {
                crate::switch::kill_agent(&agent.cgroup, deadline())?;
            }
            if agent.has_cgroup() && is_latched(&agent.name) {
                agent.cgroup.thaw()?;
            }
            agent.release(&pins, &mut maps)?;
        }
        let noted = store.and_then(|store| {
            for agent in &agents {
                store.remove_agent(agent.id())?;
                let record = Record::new(Kind::Agent, "detach", agent.cgroup.to_string());
                store.append(&Record { agent: Some(agent.name.clone()), ..record })?;
            }
            save_unsettled(&pins, &maps, &store)
        });
        Ok((agents.len(), noted))
    };
    let released = release();
    // This is the last resort, so it must work with a broken store or pins of another version. But not for an agent.
    if released.as_ref().is_err_and(|error| error.is::<Enrolled>()) {
        return released.map(drop);
    }
    pins.remove()?;
    // A daemon that was killed leaves it behind.
    let _ = std::fs::remove_file(home.socket());
    let (count, noted) = released.context("the probes are detached, but some cgroups may remain")?;
    say(&format!("detached; {count} agents {}", if options.kill { "killed" } else { "released" }))?;
    noted.context("that is done, but the store did not take note of it")
}
