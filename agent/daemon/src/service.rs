//! Starts the daemon's two processes, and runs the worker's event loop.

use std::cell::RefCell;
use std::fs::File;
use std::io::Write;
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use nix::sys::signal::SigSet;
use rustix::process::{Resource, Rlimit};
use sinkwatch_api::export::Exports;
use sinkwatch_common::event::WAKE_INTERVAL;
use sinkwatch_gate::log::report;
use sinkwatch_host::home::Home;
use sinkwatch_host::mounts;
use sinkwatch_kernel::requirements;
use sinkwatch_kernel::sys::heap;
use sinkwatch_root::{Root, Settings};
use tokio::io::{AsyncReadExt, Interest};
use tokio::net::unix::pipe;
use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio::task::{LocalSet, spawn_local};
use tokio::time::MissedTickBehavior;

use crate::config::Config;
use crate::daemon::Shared;
use crate::options::Options;
use crate::readiness::Readiness;
use crate::startup::{self, Opened};
use crate::{agents, file_labels, http, reload, server};

const TICK: Duration = Duration::from_millis(500);

pub fn run(home: &Home, options: &Options, exports: Exports) -> Result<ExitCode> {
    heap::map_large_blocks();
    if options.worker {
        return work(home, options, exports).map(|()| ExitCode::SUCCESS);
    }
    if !options.no_kernel {
        requirements::check()?;
    }
    home.prepare()?;
    let config = Config::of(options)?;
    // Beside that of the daemon before, so that no container starts while neither looks.
    let lock = (!options.standby).then(|| home.lock()).transpose()?;
    config.selectors()?.map(sinkwatch_root::watch_containers).transpose()?;
    let _lock = lock.map_or_else(|| home.wait_for_lock(), Ok)?;
    home.note_containers(config.selectors()?.as_deref())?;
    // Connections and sweeps each take a descriptor apiece.
    let maximum = rustix::process::getrlimit(Resource::Nofile).maximum;
    rustix::process::setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum })?;
    Ok(sinkwatch_root::supervise(Settings {
        home: home.clone(),
        probes: (!options.no_kernel).then_some((options.tier, options.sizes)),
        files: [config.own_files(options)?, vec![std::path::absolute(&options.policy)?]].concat(),
        reader: config.reader.map(|it| it.uid()).transpose().context("cannot set up the reader")?.flatten(),
        hosted: options.hosted,
    })?)
}

fn work(home: &Home, options: &Options, exports: Exports) -> Result<()> {
    rustix::thread::set_name(c"sinkwatch")?;
    let (opened, metrics, _lock) = startup::open(home, options, exports)?;
    // A thread that lingered after a reload would keep its cache of freed blocks, and each would keep a page.
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().thread_keep_alive(Duration::ZERO).build()?;
    let served = LocalSet::new().block_on(&runtime, serve(home, options, opened, metrics));
    // A large call may still be being judged.
    runtime.shutdown_background();
    served
}

async fn serve(home: &Home, options: &Options, opened: Opened, metrics: std::net::TcpListener) -> Result<()> {
    // Before anything is attached, so that a signal during the start is not the end of us half-way.
    let [terminate, interrupt, hangup] =
        [SignalKind::terminate(), SignalKind::interrupt(), SignalKind::hangup()].map(signal);
    let (mut terminate, mut interrupt, hangup) = (terminate?, interrupt?, hangup?);
    SigSet::all().thread_unblock()?;
    let address = metrics.local_addr()?;
    let (daemon, membership) = startup::start(home, options, opened, address)?;
    let daemon = Rc::new(RefCell::new(daemon));
    let (root, tier) = (Arc::clone(&daemon.borrow().state.cx.root), daemon.borrow().state.cx.tier());
    let listener = root.listen()?;
    follow_kernel(&daemon)?;
    if let Some(membership) = membership {
        membership.join(&daemon).await?;
    }
    server::start(listener, &daemon)?;
    http::start(metrics, &daemon)?;
    spawn_local(reload_on(hangup, Rc::clone(&daemon)));
    heap::trim();

    let (readiness, lifeline) = root.ready(format!("on the {tier} tier, with metrics at {address}"))?;
    readiness.watchdog.into_iter().for_each(|limit| drop(spawn_local(show_life(Arc::clone(&root), limit))));
    let mut lifeline = lifeline.map(pipe::Receiver::from_owned_fd).transpose()?;
    let mut ticks = tokio::time::interval(TICK);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    // Other agents may have joined a hosted daemon, and it stays for them.
    while !(options.hosted && lifeline.is_none() && daemon.borrow().state.cx.agents.is_empty()) {
        tokio::select! {
            _ = terminate.recv() => break,
            _ = interrupt.recv() => break,
            _ = ticks.tick() => daemon.borrow_mut().tick(),
            Some(_) = async { Some(lifeline.as_mut()?.read_u8().await) } => {
                lifeline = None;
                let mut daemon = daemon.borrow_mut();
                agents::kill_those_of(&daemon.state.cx, readiness.launcher);
                daemon.retire_finished_agents();
                if !daemon.state.cx.agents.is_empty() {
                    // The launcher waits for a line or for our end. It may be gone already.
                    let _ = writeln!(std::io::stdout(), "staying");
                }
            }
        }
    }
    daemon.borrow_mut().stop();
    Ok(())
}

/// On the event loop, so that systemd's watchdog goes unfed when that hangs.
async fn show_life(root: Arc<Root>, limit: Duration) {
    loop {
        let root = Arc::clone(&root);
        // A manager that is busy must not hold up a verdict.
        let _ = tokio::task::spawn_blocking(move || report("reset systemd's watchdog", root.alive())).await;
        tokio::time::sleep(limit / 4).await;
    }
}

async fn reload_on(mut signal: Signal, daemon: Shared) {
    while signal.recv().await.is_some() {
        // A failure is logged, and changes nothing.
        drop(reload::reload(&daemon).await);
    }
}

/// Starts a task for each thing that the kernel has to tell: events, and changed mounts.
fn follow_kernel(shared: &Shared) -> Result<()> {
    let Some(events) =
        shared.borrow().events.ring.as_ref().map(|ring| Readiness::of(ring, Interest::READABLE)).transpose()?
    else {
        return Ok(());
    };
    let (daemon, drained) = (Rc::clone(shared), Rc::clone(&shared.borrow().events.drained));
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

    let (table, daemon) = (Readiness::of(File::open(mounts::TABLE)?, Interest::PRIORITY)?, Rc::clone(shared));
    spawn_local(async move {
        while let Ok(mut ready) = table.wait().await {
            ready.clear_ready();
            let cx = &mut daemon.borrow_mut().state.cx;
            report("follow the host's mounts", cx.root.follow_mounts());
            report("find labelled files again", file_labels::find_moved_volumes(cx));
        }
    });
    Ok(())
}
