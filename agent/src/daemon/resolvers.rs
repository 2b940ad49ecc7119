//! Which DNS servers' answers give addresses their names: the policy's, the host's, and a container's own.

use std::io::Read;
use std::net::{IpAddr, SocketAddr};

use rustix::fs::{FileType, Mode, OFlags, ResolveFlags};
use sinkwatch_common::state::MAX_RESOLVERS;
use sinkwatch_common::text::Endpoint;

use super::{Daemon, report};
use crate::enrolment::Enrolment;

/// The name servers in the resolv.conf of a process's root. That file is not ours, so it is opened with care.
fn name_servers(pid: u32) -> Option<Vec<SocketAddr>> {
    let root = rustix::fs::open(format!("/proc/{pid}/root"), OFlags::PATH | OFlags::CLOEXEC, Mode::empty()).ok()?;
    let (flags, bounds) = (OFlags::PATH | OFlags::CLOEXEC, ResolveFlags::IN_ROOT | ResolveFlags::NO_MAGICLINKS);
    let handle = rustix::fs::openat2(root, "etc/resolv.conf", flags, Mode::empty(), bounds).ok()?;
    let found = rustix::fs::fstat(&handle).ok()?;
    if FileType::from_raw_mode(found.st_mode) != FileType::RegularFile || found.st_size == 0 {
        return None;
    }
    let mut text = String::new();
    let path = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(&handle));
    std::fs::File::open(path).ok()?.take(1 << 16).read_to_string(&mut text).ok()?;
    let address =
        |line: &str| line.strip_prefix("nameserver")?.split_whitespace().next()?.split('%').next()?.parse().ok();
    Some(text.lines().filter_map(address).map(|address: IpAddr| SocketAddr::new(address, 53)).collect())
}

/// Those that are not the host's. A container's are read once, at enrolment: later its tools could have changed them.
pub fn own_name_servers(pid: u32) -> Vec<SocketAddr> {
    name_servers(pid).filter(|own| Some(own) != name_servers(std::process::id()).as_ref()).unwrap_or_default()
}

impl Daemon {
    fn resolvers_with(&self, own: &[SocketAddr], host: &[SocketAddr]) -> [Endpoint; MAX_RESOLVERS] {
        let mut all = self.rules.policy.resolvers().iter().chain(own).chain(host);
        std::array::from_fn(|_| all.next().map(|&address| address.into()).unwrap_or_default())
    }

    pub(super) fn resolvers_for(&self, agent: &Enrolment) -> [Endpoint; MAX_RESOLVERS] {
        self.resolvers_with(&agent.resolvers, &name_servers(std::process::id()).unwrap_or_default())
    }

    /// Follows the policy, and the host as it moves between networks.
    pub(super) fn refresh_resolvers(&mut self) {
        if self.agents.is_empty() {
            return;
        }
        let host = name_servers(std::process::id()).unwrap_or_default();
        for (&id, agent) in &self.agents {
            let resolvers = self.resolvers_with(&agent.enrolment.resolvers, &host);
            let Some(agents) = self.kernel.as_mut().map(|kernel| &mut kernel.maps.agents) else { return };
            if let Some(entry) = agents.get(id).filter(|entry| entry.resolvers != resolvers) {
                report(
                    "update an agent's resolvers",
                    agents.insert(id, sinkwatch_common::state::Agent { resolvers, ..entry }),
                );
            }
        }
    }
}
