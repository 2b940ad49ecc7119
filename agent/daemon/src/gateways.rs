//! Tells gateways who their clients are, and has the kernel judge where those go through a proxy.

use std::net::{Ipv4Addr, SocketAddr};

use anyhow::{Result, bail};
use serde_json::{Value, json};
use sinkwatch_api::protocol::Code;
use sinkwatch_api::protocol::gateway::{Caller, GatewayRequest, Redirection};
use sinkwatch_common::gateway::{Redirect, RedirectKey, Tunnel, UNKNOWN_ADDRESS};
use sinkwatch_common::state::{AgentId, Piece};
use sinkwatch_engine::destinations::Place;
use sinkwatch_gate::sender::Sender;
use sinkwatch_kernel::gateway_maps::GatewayMaps;

use crate::context::Context;
use crate::sender::may_speak_for;

/// Of one agent.
const MAX_REDIRECTS: usize = 64;

pub fn serve(cx: &mut Context, sender: &Sender, request: GatewayRequest) -> Result<Value> {
    if sender.sealed.is_some() {
        bail!(Code::Forbidden.because("a tool call started this process, so it can be no gateway"));
    }
    if let GatewayRequest::Identify { socket, cgroup } = request {
        return Ok(serde_json::to_value(identify(cx, sender, socket, cgroup))?);
    }
    let Some((kernel, agent)) = cx.kernel.as_mut().zip(sender.enrolled) else {
        bail!(Code::Forbidden.because("only the gateway that `run` starts may ask this"));
    };
    let maps = &mut kernel.gateways;
    match request {
        GatewayRequest::Redirect { routes } => {
            redirect(maps, (agent, sender.pid), &routes, cx.awaiting_gateway.remove(&agent))?;
        }
        GatewayRequest::Open { socket, place } => return Ok(open(maps, agent, socket, &place)?.into()),
        GatewayRequest::Close { socket } if maps.tunnels.get(socket).is_some_and(|it| it.agent == agent) => {
            maps.tunnels.remove(socket);
        }
        GatewayRequest::Close { .. } | GatewayRequest::Identify { .. } => {}
    }
    Ok(json!({}))
}

fn identify(cx: &Context, sender: &Sender, socket: u64, cgroup: u64) -> Caller {
    match cx.kernel.as_ref().and_then(|kernel| kernel.gateways.callers.get(socket)).map(|it| it.task) {
        Some(task) if task.is_sealed() => Caller::Sealed,
        Some(task) => may_speak_for(cx, sender, &task).map_or(Caller::AnothersAgent, |_| Caller::Agent(task.pid)),
        // A process can push its own entry out, by making many connections.
        None if cx.agents.contains_key(&AgentId(cgroup)) => Caller::Sealed,
        None => Caller::Outsider,
    }
}

/// No rule holds for a gateway's connections to these addresses, so the agent cannot name any once it runs.
fn redirect(
    maps: &mut GatewayMaps,
    (agent, gateway): (AgentId, u32),
    routes: &[Redirection],
    is_awaited: bool,
) -> Result<()> {
    let mut known = maps.redirects.entries();
    known.retain(|(key, _)| key.agent == agent);
    if !is_awaited && !known.iter().any(|(_, it)| it.gateway == gateway) {
        bail!(Code::Forbidden.because("this agent has its gateway already, or was started without one"));
    }
    if routes.len() > MAX_REDIRECTS {
        bail!(Code::Limit.because(format!("an agent's proxies may have at most {MAX_REDIRECTS} addresses")));
    }
    let key = |route: &Redirection| RedirectKey::new(agent, &route.from.into());
    for route in routes {
        let [port, sealed_port] = [route.port, route.sealed_port].map(u16::to_be_bytes);
        maps.redirects.insert(key(route), Redirect { gateway, port, sealed_port })?;
    }
    let outdated = known.into_iter().filter(|(known, _)| routes.iter().all(|route| key(route) != *known));
    outdated.for_each(|(key, _)| maps.redirects.remove(key));
    Ok(())
}

fn open(maps: &mut GatewayMaps, agent: AgentId, socket: u64, place: &Place) -> Result<bool> {
    if maps.callers.get(socket).is_none_or(|caller| caller.task.agent != agent) {
        bail!(Code::NotFound.because("no process of this agent is known to have made that connection"));
    }
    let address = place.address().or((place.host() == "localhost").then_some(Ipv4Addr::LOCALHOST.into()));
    let name = Piece::new(if place.address().is_some() { b"" } else { place.host().as_bytes() });
    let Some((name, port)) = name.zip(place.port) else { bail!(Code::Invalid.because("give a host and a port")) };
    let peer = SocketAddr::new(address.unwrap_or(UNKNOWN_ADDRESS.into()), port).into();
    Ok(maps.open_tunnel(socket, Tunnel { agent, name, peer, padding: 0 })?)
}
