//! `sinkwatch gateway`, and the gateway that `run` leaves beside an agent.

use std::io::Read;
use std::net::SocketAddr;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use sinkwatch_api::terminal::{complain, say};
use sinkwatch_gateway::service::{self, ANY_PORT, Variables};
use sinkwatch_gateway::{RemoteServer, Settings, TOKEN_VARIABLE};
use sinkwatch_host::background;
use sinkwatch_host::home::Home;
use sinkwatch_host::identity::{Identity, give_up_privileges};

use crate::launch;

/// The last line from a gateway that has started.
const READY: &str = "ready";

#[derive(clap::Args)]
pub struct Options {
    /// An IP address on loopback, and a port. With port 0, any free one is taken
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:9478")]
    listen: SocketAddr,
    /// The agent's name for clients that are not enrolled
    #[arg(long, value_name = "NAME", default_value = "gateway")]
    agent: String,
    /// Run as this user, by name or id [default: under sudo, the caller]
    #[arg(long, value_name = "USER")]
    user: Option<String>,
    /// Serve a remote MCP server at /mcp/NAME
    #[arg(long, value_name = "NAME=URL")]
    mcp: Vec<RemoteServer>,
}

/// It holds the keys, so no process of its user may look into it.
pub fn confine() -> std::io::Result<()> {
    give_up_privileges()?;
    Ok(rustix::process::set_parent_process_death_signal(None)?)
}

fn print(variables: Variables) -> std::io::Result<()> {
    variables.iter().try_for_each(|(name, value)| say(&format!("{name}={value}")))
}

pub fn serve(home: &Home, Options { listen, agent, user, mcp }: Options) -> Result<()> {
    Identity::wanted(user.as_deref())?.map(|identity| identity.assume()).transpose()?;
    confine()?;
    if sinkwatch_api::client::Client::connect(home).is_err() && !home.only_monitors() {
        complain("no daemon is running, so tool calls are refused until one is");
    }
    let settings = Settings { agent, listen: Some(listen), servers: mcp, beside: None, redirects: false };
    // A token that the operator chose stays out of the service's log.
    let chosen = std::env::var(TOKEN_VARIABLE).ok().filter(|token| !token.is_empty());
    let hide = |value: String| {
        chosen.as_ref().map_or(value.clone(), |it| value.replace(it, &format!("${{{TOKEN_VARIABLE}}}")))
    };
    Ok(service::run(home, &settings, |all| print(all.into_iter().map(|(name, it)| (name, hide(it))).collect()))?)
}

/// Starts one for the agent that this process is about to become, and points `command` at it. It `redirects` the agent's
/// proxies only if this process has just been enrolled.
pub fn start_beside(
    home: &Home,
    options: &launch::Options,
    (agent, redirects): (String, bool),
    command: &mut Command,
) -> Result<()> {
    let (listen, beside) = (options.gateway.then_some(ANY_PORT), Some(std::process::id()));
    let settings = Settings { agent, listen, servers: options.mcp.clone(), beside, redirects };
    let announce = |variables| print(variables).and_then(|()| say(READY)).and_then(|()| background::close_output());
    let run = || anyhow::Ok(service::run(home, &settings, confine().map(|()| announce)?)?);
    let work = || run().inspect_err(|error| complain(&format!("{error:#}"))).map_or(1, |()| 0);
    let mut said = String::new();
    background::start(work)
        .and_then(|mut output| output.read_to_string(&mut said))
        .context("cannot start the gateway")?;
    ensure!(said.lines().next_back() == Some(READY), "the gateway did not start");
    command.envs(said.lines().filter_map(|line| line.split_once('=')));

    // A client would otherwise ask its proxy for the gateway.
    let exempt = ["no_proxy", "NO_PROXY"].map(|name| std::env::var(name).ok().filter(|hosts| !hosts.is_empty()));
    for (name, own) in ["no_proxy", "NO_PROXY"].into_iter().zip(&exempt).filter(|_| options.gateway) {
        match own.as_ref().or(exempt.iter().flatten().next()) {
            Some(hosts) if hosts.trim() == "*" => command.env(name, hosts),
            Some(hosts) => command.env(name, format!("{hosts},127.0.0.1")),
            None => command.env(name, "127.0.0.1"),
        };
    }
    Ok(())
}
