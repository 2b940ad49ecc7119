//! Starts the worker, passes signals on to it, and starts another if it dies.

use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{ExitCode, ExitStatus};
use std::sync::Arc;
use std::time::{Duration, Instant};

use nix::sys::signal::{SigSet, Signal, kill};
use nix::unistd::Pid;
use sinkwatch_kernel::pins::Pins;

use crate::children::this_program;
use crate::error::{Error, Result};
use crate::server::{Server, Settings};

/// A worker that keeps dying is started no more often than this.
const BETWEEN_STARTS: Duration = Duration::from_secs(1);

/// Returns how it ended, and whether it was told to.
fn run_worker(server: &Arc<Server>, signals: SigSet) -> std::io::Result<(ExitStatus, bool)> {
    let ((ours, theirs), server) = (UnixStream::pair()?, Arc::clone(server));
    // It inherits the blocked signals, so none is lost before it listens for them.
    let mut worker =
        this_program().args(std::env::args_os().skip(1)).arg("--worker").stdin(OwnedFd::from(theirs)).spawn()?;
    std::thread::Builder::new().spawn(move || server.accept(&ours))?;
    let mut is_stopping = false;
    loop {
        match (signals.wait()?, worker.try_wait()?) {
            (signal, Some(status)) => {
                return Ok((status, is_stopping || [Signal::SIGTERM, Signal::SIGINT].contains(&signal)));
            }
            (Signal::SIGCHLD, None) => {}
            (signal, None) => {
                is_stopping |= signal != Signal::SIGHUP;
                kill(Pid::from_raw(worker.id().cast_signed()), signal)?;
            }
        }
    }
}

/// Runs this very command again as the worker, until that stops of its own accord or cannot start.
pub fn supervise(settings: Settings) -> Result<ExitCode> {
    let (pins, socket) = (Pins::of(&settings.home), settings.home.socket());
    let (took_over, server) = (pins.exist(), Arc::new(Server::new(settings)));
    let signals = SigSet::from_iter([Signal::SIGTERM, Signal::SIGINT, Signal::SIGHUP, Signal::SIGCHLD]);
    signals.thread_block().map_err(std::io::Error::from)?;
    let ended = loop {
        let (starts, began) = (server.starts(), Instant::now());
        match run_worker(&server, signals) {
            Ok((status, false)) if !status.success() && server.starts() != starts => {
                tracing::error!("the worker has ended ({status}); agents stay guarded, and another starts now");
                std::thread::sleep(BETWEEN_STARTS.saturating_sub(began.elapsed()));
            }
            ended => break ended,
        }
    };
    // It is not there if no worker got as far as listening.
    let _ = std::fs::remove_file(socket);
    let stopped = ended.as_ref().is_ok_and(|(status, _)| status.success());
    // Running agents stay guarded. With none there is nothing to guard, so nothing stays attached.
    let is_idle = server.agents().as_ref().map_or(!took_over, |agents| agents.are_none() && (stopped || !took_over));
    if is_idle && server.settings.probes.is_some() {
        pins.remove()?;
    }
    let (status, _) = ended.map_err(|source| Error::Start { what: "the daemon's worker", source })?;
    if status.code().is_none() {
        tracing::error!("the worker has ended ({status})");
    }
    Ok(if stopped { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
