//! Which DNS servers' answers give addresses their names, and which domains an agent's resolver appends to a name: the
//! policy's, the host's, and a container's own.

use std::net::{IpAddr, SocketAddr};

use anyhow::Result;
use bytemuck::Zeroable;
use sinkwatch_common::dns::SearchDomains;
use sinkwatch_common::state::{Agent, MAX_RESOLVERS, Piece};
use sinkwatch_common::text::Endpoint;
use sinkwatch_gate::log::report;
use sinkwatch_store::enrolment::Enrolment;

use crate::context::{Context, Kernel};

#[derive(Default, PartialEq)]
pub struct ResolvConf {
    pub servers: Vec<SocketAddr>,
    pub search: Vec<String>,
}

impl ResolvConf {
    /// Lines that mean nothing are passed over, as resolvers do.
    pub fn parse(text: &str) -> Self {
        let mut settings = Self::default();
        for mut words in text.lines().map(str::split_whitespace) {
            match words.next() {
                Some("nameserver") => {
                    let address = words.next().and_then(|word| word.split('%').next()?.parse::<IpAddr>().ok());
                    settings.servers.extend(address.map(|address| SocketAddr::new(address, 53)));
                }
                Some("search" | "domain") => settings.search = words.map(str::to_ascii_lowercase).collect(),
                _ => {}
            }
        }
        settings
    }

    pub fn of_host(cx: &Context) -> Self {
        let text = std::fs::read_to_string("/etc/resolv.conf").ok();
        Self::parse(&text.or_else(|| cx.root.resolv_conf_of(std::os::unix::process::parent_id())).unwrap_or_default())
    }
}

/// Empty if they are the host's. A container's are read once, at enrolment: later its tools could have changed them.
pub fn own_settings(cx: &Context, pid: u32) -> ResolvConf {
    let own = cx.root.resolv_conf_of(pid).map(|text| ResolvConf::parse(&text));
    own.filter(|own| *own != ResolvConf::of_host(cx)).unwrap_or_default()
}

pub fn resolvers_for(cx: &Context, agent: &Enrolment, host: &ResolvConf) -> [Endpoint; MAX_RESOLVERS] {
    let mut all = cx.rules.policy.resolvers().iter().chain(&agent.resolvers).chain(&host.servers);
    std::array::from_fn(|_| all.next().map(|&address| address.into()).unwrap_or_default())
}

pub fn publish_search(kernel: &mut Kernel, agent: &Enrolment, host: &ResolvConf) -> Result<()> {
    let domains = agent.search.iter().chain(&host.search).map(|it| it.trim_matches('.')).filter(|it| !it.is_empty());
    let mut domains = domains.filter_map(|domain| Piece::new(format!(".{domain}").as_bytes()));
    let wanted = SearchDomains(std::array::from_fn(|_| domains.next().unwrap_or_else(Piece::zeroed)));
    let known = kernel.search_domains.get(agent.id()).unwrap_or_else(SearchDomains::zeroed);
    if bytemuck::bytes_of(&known) != bytemuck::bytes_of(&wanted) {
        kernel.search_domains.insert(agent.id(), wanted)?;
    }
    Ok(())
}

/// Follows the policy, and the host as it moves between networks.
pub fn refresh_resolvers(cx: &mut Context) {
    if cx.agents.is_empty() {
        return;
    }
    let host = ResolvConf::of_host(cx);
    for (&id, agent) in &cx.agents {
        let resolvers = resolvers_for(cx, agent, &host);
        let Some(kernel) = &mut cx.kernel else { return };
        report("update an agent's search domains", publish_search(kernel, agent, &host));
        if let Some(entry) = kernel.maps.agents.get(id).filter(|entry| entry.resolvers != resolvers) {
            report("update an agent's resolvers", kernel.maps.agents.insert(id, Agent { resolvers, ..entry }));
        }
    }
}
