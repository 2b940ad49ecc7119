//! A plugin for the Node Resource Interface of containerd and CRI-O, which adds the hook to a pod's selected containers.
//!
//! It never waits for the daemon. A runtime drops a plugin that takes two seconds, and starts the container without it.

mod messages;
mod wire;

use std::io;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use prost::Message;
use sinkwatch_api::protocol::containers::{Description, Selector};
use sinkwatch_api::record::Container;

use self::messages::{
    Adjustment, Configured, Create, Created, Hook, Hooks, KeyValue, Mount, Pod, Register, Synchronize, Synchronized,
};
use self::wire::Connection;
use crate::additions::{Additions, Selection};
use crate::daemon::enroll_running;
use crate::engines::{CRI_IMAGE, first_of};

const SOCKET: &str = "/var/run/nri/nri.sock";
const BETWEEN_TRIES: Duration = Duration::from_millis(200);
/// Plugins take turns in this order, and the later ones see what the earlier have added.
const TURN: &str = "90";

static CONNECTED: AtomicBool = AtomicBool::new(false);

/// Whether every pod's containers come this way.
pub fn is_connected() -> bool {
    CONNECTED.load(Ordering::Relaxed)
}

pub fn serve(additions: &Additions, selectors: &[Selector]) -> ! {
    loop {
        if let Ok(stream) = UnixStream::connect(SOCKET) {
            let Err(error) =
                Plugin { additions, selectors, earlier: Synchronize::default() }.serve(Connection::new(stream));
            CONNECTED.store(false, Ordering::Relaxed);
            tracing::warn!("lost the connection to NRI, so pods are enrolled only after they start: {error}");
        }
        std::thread::sleep(BETWEEN_TRIES);
    }
}

struct Plugin<'a> {
    additions: &'a Additions,
    selectors: &'a [Selector],
    /// The parts so far of the list of what is running.
    earlier: Synchronize,
}

impl Plugin<'_> {
    fn serve(&mut self, mut connection: Connection) -> io::Result<std::convert::Infallible> {
        connection.call("RegisterPlugin", &Register { name: "sinkwatch".into(), index: TURN.into() })?;
        loop {
            let (stream, method, payload) = connection.next_request()?;
            let answer = match method.as_str() {
                "Configure" => Configured { events: messages::ON_CREATE }.encode_to_vec(),
                "Synchronize" => self.synchronize(Synchronize::decode(&*payload)?).encode_to_vec(),
                "CreateContainer" => Created { adjust: self.adjust(&Create::decode(&*payload)?) }.encode_to_vec(),
                _ => Vec::new(),
            };
            connection.answer(stream, answer)?;
        }
    }

    fn select(&self, pod: &Pod, container: &messages::Container) -> Option<Selection> {
        let description = Description {
            container: Container {
                id: container.id.clone(),
                name: Some(container.name.clone()),
                image: first_of(&container.annotations, &CRI_IMAGE),
                pod: Some(pod.name.clone()),
                namespace: Some(pod.namespace.clone()),
            },
            labels: container.annotations.clone().into_iter().chain(container.labels.clone()).collect(),
            pod_labels: pod.labels.clone(),
        };
        let agent = self.selectors.iter().find(|it| it.selects(&description))?.agent.clone();
        Some(Selection { agent, container: description.container, filter: None })
    }

    fn synchronize(&mut self, Synchronize { pods, containers, more }: Synchronize) -> Synchronized {
        self.earlier.pods.extend(pods);
        self.earlier.containers.extend(containers);
        if !more {
            let Synchronize { pods, containers, .. } = std::mem::take(&mut self.earlier);
            let running = containers.iter().filter(|it| it.state == messages::RUNNING);
            let selected =
                running.filter_map(|it| Some((self.select(pods.iter().find(|pod| pod.id == it.pod)?, it)?, it.pid)));
            let (selected, home): (Vec<_>, _) = (selected.collect(), self.additions.home.clone());
            CONNECTED.store(true, Ordering::Relaxed);
            tracing::info!("NRI now brings each pod's containers");
            std::thread::spawn(move || {
                for (Selection { agent, container, .. }, pid) in selected {
                    if let Err(error) = enroll_running(&home, &agent, &container, pid) {
                        tracing::warn!("cannot enroll the container {}: {error}", container.title());
                    }
                }
            });
        }
        Synchronized { more }
    }

    /// None also if the plugin of another daemon has been there, as during an upgrade.
    fn adjust(&self, Create { pod, container }: &Create) -> Option<Adjustment> {
        let (pod, container) = pod.as_ref().zip(container.as_ref())?;
        let has_hook =
            container.hooks.iter().flat_map(|it| &it.create_runtime).any(|it| Selection::in_hook(&it.args).is_some());
        let hook = self.additions.hook(&self.select(pod, container).filter(|_| !has_hook)?);
        let mounts = self.additions.mounts(container.mounts.iter().map(|it| Path::new(&it.destination)));
        let variable = self.additions.variable().filter(|_| !mounts.is_empty());
        let mounts = mounts.into_iter().map(|it| Mount {
            destination: it.destination,
            kind: it.kind.into(),
            source: it.source,
            options: it.options,
        });
        Some(Adjustment {
            mounts: mounts.collect(),
            env: Vec::from_iter(variable.map(|(key, value)| KeyValue { key: key.into(), value })),
            hooks: Some(Hooks { create_runtime: vec![Hook { path: hook.path, args: hook.args, env: hook.env }] }),
        })
    }
}
