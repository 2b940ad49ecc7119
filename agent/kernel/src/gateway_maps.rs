//! The maps that serve agents' gateways: see `sinkwatch_common::gateway`.

use sinkwatch_common::control::Outcome;
use sinkwatch_common::gateway::{Caller, Redirect, RedirectKey, Tunnel};
use sinkwatch_common::state::AgentId;

use crate::control::Program;
use crate::error::Result;
use crate::maps::Table;
use crate::objects::Objects;

pub struct GatewayMaps {
    pub callers: Table<u64, Caller>,
    pub redirects: Table<RedirectKey, Redirect>,
    pub tunnels: Table<u64, Tunnel>,
    judge: Program,
}

impl GatewayMaps {
    pub fn open(objects: &Objects) -> Result<Self> {
        Ok(Self {
            callers: Table::open(objects, "CALLERS")?,
            redirects: Table::open(objects, "REDIRECTS")?,
            tunnels: Table::open(objects, "TUNNELS")?,
            judge: Program::open(objects, "judge_tunnel")?,
        })
    }

    /// Has the probes judge and log the connection, as one to where the tunnel leads. False if they refuse it.
    pub fn open_tunnel(&mut self, cookie: u64, tunnel: Tunnel) -> Result<bool> {
        self.tunnels.insert(cookie, tunnel)?;
        Ok(self.judge.run(&cookie)? == Outcome::Proceed as u32)
    }

    pub fn forget_agent(&mut self, id: AgentId) {
        let redirects = self.redirects.entries().into_iter().filter(|(key, _)| key.agent == id);
        redirects.for_each(|(key, _)| self.redirects.remove(key));
        let tunnels = self.tunnels.entries().into_iter().filter(|(_, tunnel)| tunnel.agent == id);
        tunnels.for_each(|(cookie, _)| self.tunnels.remove(cookie));
    }
}
