//! Which DNS servers' answers give addresses their names: the policy's, the host's, and a container's own.

use std::net::{IpAddr, SocketAddr};

use sinkwatch_common::state::MAX_RESOLVERS;
use sinkwatch_common::text::Endpoint;
use sinkwatch_gate::log::report;
use sinkwatch_store::enrolment::Enrolment;

use crate::context::Context;

fn name_servers(resolv_conf: &str) -> Vec<SocketAddr> {
    let address =
        |line: &str| line.strip_prefix("nameserver")?.split_whitespace().next()?.split('%').next()?.parse().ok();
    resolv_conf.lines().filter_map(address).map(|address: IpAddr| SocketAddr::new(address, 53)).collect()
}

fn of_host(cx: &Context) -> Vec<SocketAddr> {
    let text = std::fs::read_to_string("/etc/resolv.conf").ok();
    name_servers(&text.or_else(|| cx.root.resolv_conf_of(std::os::unix::process::parent_id())).unwrap_or_default())
}

/// Those that are not the host's. A container's are read once, at enrolment: later its tools could have changed them.
pub fn own_name_servers(cx: &Context, pid: u32) -> Vec<SocketAddr> {
    cx.root.resolv_conf_of(pid).map(|text| name_servers(&text)).filter(|own| *own != of_host(cx)).unwrap_or_default()
}

fn resolvers_with(cx: &Context, own: &[SocketAddr], host: &[SocketAddr]) -> [Endpoint; MAX_RESOLVERS] {
    let mut all = cx.rules.policy.resolvers().iter().chain(own).chain(host);
    std::array::from_fn(|_| all.next().map(|&address| address.into()).unwrap_or_default())
}

pub fn resolvers_for(cx: &Context, agent: &Enrolment) -> [Endpoint; MAX_RESOLVERS] {
    resolvers_with(cx, &agent.resolvers, &of_host(cx))
}

/// Follows the policy, and the host as it moves between networks.
pub fn refresh_resolvers(cx: &mut Context) {
    if cx.agents.is_empty() {
        return;
    }
    let host = of_host(cx);
    for (&id, agent) in &cx.agents {
        let resolvers = resolvers_with(cx, &agent.resolvers, &host);
        let Some(agents) = cx.kernel.as_mut().map(|kernel| &mut kernel.maps.agents) else { return };
        if let Some(entry) = agents.get(id).filter(|entry| entry.resolvers != resolvers) {
            report(
                "update an agent's resolvers",
                agents.insert(id, sinkwatch_common::state::Agent { resolvers, ..entry }),
            );
        }
    }
}
