//! The OCI `createRuntime` hook. The container has its cgroup and mounts by then, and its program has not started.

use std::path::PathBuf;

use serde::Deserialize;
use sinkwatch_api::protocol::containers::Arrival;
use sinkwatch_host::home::Home;

use crate::additions::Selection;
use crate::bundle::Bundle;
use crate::daemon::{arrival, enroll, selectors, with_daemon};
use crate::engines::{Phase, select};
use crate::error::{Result, garbled};

/// What the runtime writes to a hook.
#[derive(Deserialize)]
struct State {
    id: String,
    pid: u32,
    bundle: PathBuf,
}

/// With no `selection`, as when an engine runs it for every container, it goes by the configuration itself. If this
/// fails, the runtime does not start the container.
pub fn run(home: &Home, selection: Option<&str>) -> Result<()> {
    let State { id, pid, bundle } =
        serde_json::from_reader(std::io::stdin()).map_err(garbled("the container's state"))?;
    let bundle = Bundle::read(&id, &bundle)?;
    let Selection { agent, container, filter } = match selection {
        Some(text) => serde_json::from_str(text).map_err(garbled("the hook's argument"))?,
        None if selection_in(&bundle).is_some() => return Ok(()),
        None => match select(&selectors(home)?, &bundle, Phase::Starting)? {
            Some((selector, container)) => Selection { agent: selector.agent.clone(), container, filter: None },
            None => return Ok(()),
        },
    };
    let (rootfs, process) = (bundle.rootfs(), &bundle.spec.process);
    let arrival = Arrival {
        filter,
        has_profile: bundle.spec.linux.seccomp.is_some(),
        uid: bundle.uid(),
        environment: process.env.clone(),
        folder: process.cwd.clone(),
        rootfs: Some(rootfs.clone()),
        ..arrival(&agent, &container, pid, &rootfs)
    };
    with_daemon(home, |client| enroll(client, &arrival)).map(drop)
}

/// If the hook has been added to this bundle.
pub(crate) fn selection_in(bundle: &Bundle) -> Option<Selection> {
    bundle.spec.hooks.iter().flat_map(|it| &it.create_runtime).find_map(|hook| Selection::in_hook(&hook.args))
}
