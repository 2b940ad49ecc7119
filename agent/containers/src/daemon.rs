//! The way to the daemon, for a container that must not start without it.

use std::path::Path;
use std::time::{Duration, Instant};

use sinkwatch_api::client::{self, Client};
use sinkwatch_api::protocol::Request;
use sinkwatch_api::protocol::containers::{Arrival, ContainerRequest, Selector};
use sinkwatch_api::record::Container;
use sinkwatch_host::home::Home;
use sinkwatch_host::process::owner_of;
use sinkwatch_host::tier::Tier;
use sinkwatch_host::{files, inside};

use crate::error::{Error, Result, read_json};

/// For a daemon that is being restarted or replaced. A kubelet gives up on a container after two minutes.
const PATIENCE: Duration = Duration::from_secs(90);
const BETWEEN_TRIES: Duration = Duration::from_millis(100);

/// Those of the last daemon, which need not be running.
pub fn selectors(home: &Home) -> Result<Vec<Selector>> {
    home.container_notes().iter().find(|note| note.exists()).map_or(Ok(Vec::new()), |note| read_json(note))
}

/// Does `work` again if the daemon stops in its midst. Gives None if there is nothing to do: the container is an agent's own
/// and stays in its call, or no daemon runs and the last one only monitored.
pub fn with_daemon<T>(home: &Home, mut work: impl FnMut(&mut Client) -> Result<T>) -> Result<Option<T>> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        let done = Client::connect(home).map_err(Error::from).and_then(|mut client| {
            (!client.greeting.enrolled && client.greeting.tier != Tier::None).then(|| work(&mut client)).transpose()
        });
        use client::Error::{HungUp, NotRunning, Send, Silent};
        match done {
            Err(Error::Daemon(NotRunning(_))) if home.only_monitors() => return Ok(None),
            Err(Error::Daemon(NotRunning(_) | HungUp | Send(_) | Silent(_))) if Instant::now() < deadline => {}
            Err(Error::Daemon(NotRunning(socket))) => return Err(Error::NoDaemon(socket)),
            done => return done,
        }
        std::thread::sleep(BETWEEN_TRIES);
    }
}

pub fn ask<T: serde::de::DeserializeOwned>(client: &mut Client, request: ContainerRequest) -> Result<T> {
    Ok(client.ask(&Request::Container(request))?)
}

pub fn enroll(client: &mut Client, arrival: &Arrival) -> Result<()> {
    ask::<serde_json::Value>(client, ContainerRequest::Enroll(arrival.clone().into())).map(drop)
}

/// With the files that `pid` has below `rootfs`, and nothing else filled in.
pub fn arrival(agent: &str, container: &Container, pid: u32, rootfs: &Path) -> Arrival {
    let [hosts, resolvers] =
        ["etc/hosts", "etc/resolv.conf"].map(|name| inside::read_settings(pid, &rootfs.join(name)).unwrap_or_default());
    Arrival { agent: agent.into(), container: container.clone(), pid, hosts, resolvers, ..Arrival::default() }
}

/// False if there was no daemon to take it.
pub fn enroll_running(home: &Home, agent: &str, container: &Container, pid: u32) -> Result<bool> {
    let environment = files::read(format!("/proc/{pid}/environ")).unwrap_or_default();
    let arrival = Arrival {
        uid: owner_of(pid).unwrap_or_default(),
        environment: environment.split_terminator('\0').map(String::from).collect(),
        folder: files::read_link(format!("/proc/{pid}/cwd")).unwrap_or_default(),
        ..arrival(agent, container, pid, "/".as_ref())
    };
    Ok(with_daemon(home, |client| enroll(client, &arrival))?.is_some())
}
