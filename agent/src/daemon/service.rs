//! Starts the daemon and runs its event loop.

use std::cell::RefCell;
use std::fs::File;
use std::io::{ErrorKind, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::process::{Resource, Rlimit};
use sinkwatch_common::event::WAKE_INTERVAL;
use tokio::io::{AsyncReadExt, Interest};
use tokio::net::TcpListener;
use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio::task::{LocalSet, spawn_local};
use tokio::time::MissedTickBehavior;

use super::{Daemon, http, reloading, report, server, systemd};
use crate::home::Home;
use crate::kernel::probes::Sizes;
use crate::kernel::{Tier, mounts};
use crate::sys::heap;
use crate::sys::readiness::Readiness;

const DEFAULT_METRICS_PORT: u16 = 9464;
const TICK: Duration = Duration::from_millis(500);
/// After a failed accept, which means that we are out of descriptors.
pub const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);

/// No borrow is held across an `await`.
pub type Shared = Rc<RefCell<Daemon>>;

#[derive(clap::Args)]
pub struct Options {
    /// The policy file. SIGHUP reloads it
    #[arg(long, value_name = "FILE")]
    pub policy: PathBuf,
    /// A TOML file of this host's settings: what to enroll, the reader, exports, and how long to keep the log
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// A JSON file of latches, which hold for as long as it lists them [default: the configuration's `latch_file`]
    #[arg(long, value_name = "FILE")]
    pub latch_file: Option<PathBuf>,
    /// Where to serve /metrics, /healthz and /readyz [default: 127.0.0.1:9464, or a free port if that is taken]
    #[arg(long, value_name = "ADDRESS:PORT")]
    pub metrics_addr: Option<SocketAddr>,
    /// Where to POST a notice of each call that is held for approval. `@FILE` reads the URL from a file
    #[arg(long, value_name = "URL")]
    pub approval_webhook: Option<String>,
    /// Gate tool calls only. This needs no root
    #[arg(long, conflicts_with = "tier")]
    pub no_kernel: bool,
    /// Use this tier or fail, instead of picking one by trial
    #[arg(long)]
    pub tier: Option<Tier>,
    #[command(flatten)]
    pub sizes: Sizes,
    /// Serve `run --policy`: say when ready on standard output, and wind up when standard input closes
    #[arg(long, hide = true)]
    pub hosted: bool,
}

pub fn run(home: &Home, options: &Options) -> Result<()> {
    Daemon::check_host(options)?;
    heap::map_large_blocks();
    home.prepare()?;
    let lock = home.lock()?;
    // Connections and sweeps each take a descriptor apiece.
    let maximum = rustix::process::getrlimit(Resource::Nofile).maximum;
    rustix::process::setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum })?;
    // A thread that lingered after a reload would keep its cache of freed blocks, and each would keep a page.
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().thread_keep_alive(Duration::ZERO).build()?;
    LocalSet::new().block_on(&runtime, serve(home, options, lock))
}

async fn bind_metrics(chosen: Option<SocketAddr>) -> Result<TcpListener> {
    let address = chosen.unwrap_or((Ipv4Addr::LOCALHOST, DEFAULT_METRICS_PORT).into());
    match TcpListener::bind(address).await {
        // Private instances run side by side.
        Err(error) if chosen.is_none() && error.kind() == ErrorKind::AddrInUse => {
            TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await
        }
        bound => bound,
    }
    .with_context(|| format!("cannot serve metrics on {address}; choose another with --metrics-addr"))
}

async fn serve(home: &Home, options: &Options, lock: File) -> Result<()> {
    // Before anything is attached, so that a signal during the start is not the end of us half-way.
    let [terminate, interrupt, hangup] =
        [SignalKind::terminate(), SignalKind::interrupt(), SignalKind::hangup()].map(signal);
    let (mut terminate, mut interrupt, hangup) = (terminate?, interrupt?, hangup?);
    let launcher = std::os::unix::process::parent_id();

    let metrics = bind_metrics(options.metrics_addr).await?;
    let daemon = Rc::new(RefCell::new(Daemon::start(home, options, metrics.local_addr()?, lock)?));
    let served = async {
        spawn_local(server::serve(server::listen(&home.socket())?, Rc::clone(&daemon)));
        tracing::info!("ready on the {} tier, with metrics at {}", daemon.borrow().tier(), metrics.local_addr()?);
        spawn_local(http::serve(metrics, Rc::clone(&daemon)));
        spawn_local(reload_on(hangup, Rc::clone(&daemon)));
        follow_kernel(&daemon)?;
        heap::trim();
        // A hosted daemon has its agent's environment, and must not speak for that service.
        if !options.hosted {
            let status = format!("Guarding on the {} tier", daemon.borrow().tier());
            report("announce readiness", systemd::announce_ready(&status));
        }

        let mut lifeline = options.hosted.then(announce_ready).transpose()?;
        let mut ticks = tokio::time::interval(TICK);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        // Other agents may have joined a hosted daemon, and it stays for them.
        while !(options.hosted && lifeline.is_none() && daemon.borrow().agents.is_empty()) {
            tokio::select! {
                _ = terminate.recv() => break,
                _ = interrupt.recv() => break,
                _ = ticks.tick() => daemon.borrow_mut().tick(),
                Some(_) = async { Some(lifeline.as_mut()?.read_u8().await) } => {
                    lifeline = None;
                    daemon.borrow_mut().end_agents_of(launcher);
                    if !daemon.borrow().agents.is_empty() {
                        // The launcher waits for a line or for our end. It may be gone already.
                        let _ = writeln!(std::io::stdout(), "staying");
                    }
                }
            }
        }
        anyhow::Ok(())
    };
    let served = served.await;
    // It is not there if listening is what failed.
    let _ = std::fs::remove_file(home.socket());
    served.and(daemon.borrow_mut().stop())
}

async fn reload_on(mut signal: Signal, daemon: Shared) {
    while signal.recv().await.is_some() {
        // A failure is logged, and changes nothing.
        drop(reloading::reload(&daemon).await);
    }
}

fn announce_ready() -> Result<tokio::net::unix::pipe::Receiver> {
    writeln!(std::io::stdout(), "ready")?;
    Ok(tokio::net::unix::pipe::Receiver::from_owned_fd(std::io::stdin().as_fd().try_clone_to_owned()?)?)
}

/// Starts a task for each thing that the kernel has to tell: events, the probes' diagnostics, and changed mounts.
fn follow_kernel(shared: &Shared) -> Result<()> {
    let mut daemon = shared.borrow_mut();
    let Some(kernel) = &mut daemon.kernel else { return Ok(()) };

    let events = Readiness::of(&kernel.events, Interest::READABLE)?;
    let (daemon, drained) = (Rc::clone(shared), Rc::clone(&kernel.drained));
    spawn_local(async move {
        // Ordinary events that follow a wake-up come without one.
        let mut more_may_come = false;
        loop {
            let woken = tokio::select! {
                biased;
                Ok(ready) = events.wait() => Some(ready),
                () = tokio::time::sleep(WAKE_INTERVAL), if more_may_come => None,
                // A request may have emptied the ring before the wake-up got here.
                () = drained.notified(), if !more_may_come => {
                    more_may_come = true;
                    continue;
                }
            };
            more_may_come = woken.is_some();
            while daemon.borrow_mut().drain_batch().is_some() {
                tokio::task::yield_now().await;
            }
            woken.into_iter().for_each(|mut ready| ready.clear_ready());
        }
    });

    let mut logger = kernel.probes.diagnostics.take().context("the probes' diagnostics are followed already")?;
    let diagnostics = Readiness::of(&logger, Interest::READABLE)?;
    spawn_local(async move {
        while let Ok(mut ready) = diagnostics.wait().await {
            logger.flush();
            ready.clear_ready();
        }
    });

    let table = Readiness::of(File::open(mounts::TABLE)?, Interest::PRIORITY)?;
    let daemon = Rc::clone(shared);
    spawn_local(async move {
        while let Ok(mut ready) = table.wait().await {
            ready.clear_ready();
            if let Some(kernel) = &mut daemon.borrow_mut().kernel {
                report("follow the host's mounts", kernel.maps.refresh_origins());
            }
            report("find labelled files again", daemon.borrow_mut().find_moved_volumes());
        }
    });
    Ok(())
}
