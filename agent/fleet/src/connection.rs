//! A member's connection to the servers.

use std::fs::File;
use std::io::Write;
use std::os::fd::AsRawFd;
use std::sync::atomic::Ordering;
use std::time::Duration;

use async_nats::connection::State;
use async_nats::{Client, ConnectOptions, ServerAddr};
use rustix::fs::{MemfdFlags, memfd_create};
use sinkwatch_api::fleet::{Access, MemberName};

use crate::error::{Error, Result};
use crate::{keys, subjects};

const CONNECT_WITHIN: Duration = Duration::from_secs(2);
/// A dead connection is given up after three of these.
const PING_INTERVAL: Duration = Duration::from_secs(2);

pub struct Connection {
    pub client: Client,
    /// The library reads the certificate from a file whenever it connects.
    _ca: Option<File>,
}

/// Between half of `most` and all of it, so that hosts do not all come back at once.
pub(crate) fn jitter(most: Duration) -> Duration {
    most.mul_f32(0.5 + f32::from(keys::random::<1>().unwrap_or_default()[0]) / 510.0)
}

impl Connection {
    pub async fn open(access: &Access, member: &MemberName) -> Result<Self> {
        Self::open_with(access, member, ConnectOptions::new()).await
    }

    pub(crate) async fn open_with(access: &Access, member: &MemberName, options: ConnectOptions) -> Result<Self> {
        let failed = |cause: String| Error::Connect { servers: access.servers.join(", "), cause };
        let pause = |attempt: usize| match attempt.saturating_sub(1) {
            0 => Duration::ZERO,
            failures => jitter(Duration::from_millis(20 << failures.min(6))),
        };
        let mut options = options
            .nkey(access.nkey.clone())
            .name(member)
            .custom_inbox_prefix(subjects::inbox(member))
            .require_tls(true)
            // A server does not get to say where else a host connects.
            .ignore_discovered_servers()
            .connection_timeout(CONNECT_WITHIN)
            .ping_interval(PING_INTERVAL)
            .reconnect_delay_callback(pause);
        let mut ca = None;
        if let Some(pem) = &access.ca {
            let file = ca.insert(File::from(memfd_create("ca", MemfdFlags::CLOEXEC).map_err(std::io::Error::from)?));
            file.write_all(pem.as_bytes())?;
            options = options.add_root_certificates(format!("/proc/self/fd/{}", file.as_raw_fd()).into());
        }
        let servers = access.servers.iter().map(|server| format!("tls://{server}").parse());
        let servers = servers.collect::<Result<Vec<ServerAddr>, _>>().map_err(|it| failed(it.to_string()))?;
        let client = options.connect(servers).await.map_err(|it| failed(it.to_string()))?;
        Ok(Self { client, _ca: ca })
    }

    /// How many times it has been made.
    pub(crate) fn count(&self) -> u64 {
        self.client.statistics().connects.load(Ordering::Relaxed)
    }

    pub(crate) fn is_up(&self) -> bool {
        self.client.connection_state() == State::Connected
    }
}
