//! Starts a gateway, and runs it until it is no longer needed.

use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::time::{Duration, Instant};

use rustix::process::{Resource, getrlimit, setrlimit};
use serde::de::IgnoredAny;
use sinkwatch_api::protocol::{Request, VERSION};
use sinkwatch_api::terminal::complain;
use sinkwatch_host::cgroup::Cgroup;
use sinkwatch_host::home::Home;
use sinkwatch_host::process::Process;
use sinkwatch_host::{background, mounts};
use tokio::net::TcpListener;
use tokio::task::{spawn_blocking, spawn_local};

use crate::callers::Callers;
use crate::daemon::Daemon;
use crate::mcp::Server;
use crate::model::Models;
use crate::providers::{KEY_VARIABLES, Provider};
use crate::runtime::on_one_thread;
use crate::server::{self, Gateway};
use crate::settings::{Error, MIN_TOKEN, Proxies, Settings, TOKEN_VARIABLE, is_plain};
use crate::sockets::can_look_up;
use crate::tunnels::Tunnels;
use crate::upstream::Upstream;

pub type Variables = Vec<(&'static str, String)>;

pub const ANY_PORT: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 0);

async fn listen(address: SocketAddr) -> Result<TcpListener, Error> {
    if !address.ip().is_loopback() {
        return Err(Error::NotLoopback(address));
    }
    TcpListener::bind(address).await.map_err(|cause| Error::Listen { address, cause })
}

fn token(settings: &Settings) -> Result<String, Error> {
    match std::env::var(TOKEN_VARIABLE).ok().filter(|given| !given.is_empty() && settings.beside.is_none()) {
        Some(given) if given.len() >= MIN_TOKEN && is_plain(&given) => Ok(given),
        Some(_) => Err(Error::Token),
        None => {
            let mut bytes = [0; 16];
            rustix::rand::getrandom(&mut bytes, rustix::rand::GetRandomFlags::empty()).map_err(std::io::Error::from)?;
            Ok(hex::encode(bytes))
        }
    }
}

/// Returns its port, and what points clients at it.
async fn start_server(
    settings: &Settings,
    address: SocketAddr,
    daemon: &Rc<Daemon>,
) -> Result<(u16, Variables), Error> {
    let (token, providers, listener) = (token(settings)?, Provider::from_environment()?, listen(address).await?);
    KEY_VARIABLES.into_iter().for_each(background::wipe_variable);
    let address = listener.local_addr()?;
    let origin = format!("http://{address}");
    let mut variables = Vec::from_iter(providers.iter().flat_map(|provider| provider.variables(&origin, &token)));
    variables.push(("SINKWATCH_GATEWAY_URL", format!("{origin}/{token}")));

    let upstream = Rc::new(Upstream::new());
    let servers = settings.servers.iter().map(|server| Server::named(server, daemon, &upstream).into()).collect();
    // `run` sets this variable.
    let is_enrolled = settings.beside.is_some() || std::env::var_os("SINKWATCH_AGENT").is_some();
    let callers = Callers { is_screened: settings.redirects, is_enrolled, outside_cgroups: Default::default() };
    let (daemon, models) = (Rc::clone(daemon), Models::new(upstream));
    let gateway = Rc::new(Gateway { token, daemon, callers, providers, models, servers, api: Default::default() });
    spawn_local(server::accept(listener, move |stream, ends| server::serve(Rc::clone(&gateway), stream, ends)));
    Ok((address.port(), variables))
}

/// Ends when `first` has, and with `others` the rest of this agent's processes too.
async fn outlive(first: Process, others: bool) -> Result<(), Error> {
    let wait = move || while !first.wait(Instant::now() + Duration::from_secs(3600)) {};
    spawn_blocking(wait).await.map_err(std::io::Error::other)?;
    // Whoever reads the agent's errors waits for their end.
    background::close_errors()?;
    let own = mounts::cgroup_root().and_then(|root| Cgroup(root).of_process(std::process::id()));
    let Some(own) = own.ok().filter(|_| others) else { return Ok(()) };
    while own.tree().iter().flat_map(Cgroup::processes).any(|pid| pid != std::process::id()) {
        tokio::time::sleep(Duration::from_millis(250)).await;
    }
    Ok(())
}

/// `announce` is called once it serves.
pub fn run(
    home: &Home,
    settings: &Settings,
    announce: impl FnOnce(Variables) -> std::io::Result<()>,
) -> Result<(), Error> {
    let files = getrlimit(Resource::Nofile);
    // Under a low limit it only serves fewer clients at once.
    let _ = setrlimit(Resource::Nofile, rustix::process::Rlimit { current: files.maximum, ..files });
    let agent = settings.beside.map(Process::open).transpose().map_err(std::io::Error::other)?;
    on_one_thread(async {
        let daemon = Rc::new(Daemon::new(home.clone(), settings.agent.clone()));
        let (port, variables) = match settings.listen {
            Some(address) => start_server(settings, address, &daemon).await.map(|(port, it)| (Some(port), it))?,
            None => Default::default(),
        };
        // This finds out whether there is a kernel. A service may be started before the daemon.
        let _ = daemon
            .ask::<IgnoredAny>(&Request::Hello { version: VERSION, agent: Some(daemon.agent.clone()) }, None)
            .await;
        if settings.redirects {
            let mut proxies = Vec::new();
            for place in Proxies::from_environment().readable {
                let listener = listen(ANY_PORT).await?;
                if can_look_up(listener.local_addr()?) {
                    proxies.push((place, listener));
                } else {
                    complain(&format!(
                        "the proxy {place} hides destinations, since this kernel lacks the module tcp_diag; load it"
                    ));
                }
            }
            let mut server = None;
            if let Some(port) = port {
                let listener = listen(ANY_PORT).await?;
                server = Some((port, listener.local_addr()?.port()));
                spawn_local(server::accept(listener, server::turn_away));
            }
            Tunnels::start(daemon, proxies, server).await?;
        }
        announce(variables)?;
        match agent {
            Some(agent) => outlive(agent, settings.redirects).await,
            None => std::future::pending().await,
        }
    })
}
