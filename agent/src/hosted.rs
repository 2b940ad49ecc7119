//! `sinkwatch run --policy`: a daemon for the length of one command.

use std::io::{BufRead, BufReader, Lines};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, ExitCode, ExitStatus, Stdio};

use anyhow::{Context, Result};
use nix::sys::signal::{SigSet, Signal, kill};
use nix::sys::signalfd::SignalFd;
use nix::unistd::Pid;
use sinkwatch_api::terminal::complain;
use sinkwatch_host::signals::{FORWARDED, die_by};
use sinkwatch_host::tier::Tier;
use sinkwatch_kernel::requirements;

use crate::launch::{OWN_FAILURE, Options};

pub fn this_program() -> Result<Command> {
    let mut command = Command::new(std::env::current_exe().context("cannot find the sinkwatch binary")?);
    command.arg0("sinkwatch");
    Ok(command)
}

/// Returns the daemon once it is ready, and the rest of its output. None if it has failed, and said why.
pub fn start_daemon(policy: &Path, tier: Option<Tier>) -> Result<Option<(Child, Lines<BufReader<ChildStdout>>)>> {
    // Its own process group keeps Ctrl-C and Ctrl-Z from it. The pipe closes however we end, and then it cleans up.
    let mut daemon = this_program()?
        .args(["daemon", "--hosted", "--policy"])
        .arg(policy)
        .args(tier.map(|tier| format!("--tier={tier}")))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .process_group(0)
        .spawn()
        .context("cannot start a daemon")?;
    let mut says = BufReader::new(daemon.stdout.take().context("the daemon has no output")?).lines();
    if says.next().is_none() {
        daemon.wait()?;
        return Ok(None);
    }
    Ok(Some((daemon, says)))
}

pub fn run(policy: &Path, options: &Options) -> Result<ExitCode> {
    requirements::check()?;
    let Some(mut hosted) = start_daemon(policy, options.tier)? else { return Ok(ExitCode::from(OWN_FAILURE)) };
    // Its agent stays guarded without it, but could open no more calls.
    let revive = || {
        if hosted.0.try_wait()?.is_some_and(|status| status.signal().is_some()) {
            complain("the daemon was killed; starting another");
            hosted = start_daemon(policy, options.tier)?.context("the daemon did not start again")?;
        }
        Ok(())
    };
    let status = launch(options).and_then(|child| wait_forwarding(child, revive));
    let (mut daemon, mut says) = hosted;
    drop(daemon.stdin.take());
    // It says something if it stays for other agents.
    if says.next().is_none() {
        daemon.wait()?;
    }
    status.map(end_like)
}

/// Ends this process as a child of it has ended.
pub fn end_like(status: ExitStatus) -> ExitCode {
    if let Some(signal) = status.signal() {
        die_by(signal);
    }
    ExitCode::from(status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(OWN_FAILURE))
}

fn launch(options: &Options) -> Result<Child> {
    let mut command = this_program()?;
    command.arg("run");
    command.args(options.agent.iter().map(|agent| format!("--agent={agent}")));
    command.args(options.user.iter().map(|user| format!("--user={user}")));
    command.args(options.allow_privileges.then_some("--allow-privileges"));
    command.args(options.skip_hook_check.then_some("--skip-hook-check"));
    command.args(options.gateway.then_some("--gateway"));
    command.args(options.mcp.iter().map(|server| format!("--mcp={}={}", server.name, server.url)));
    command.arg("--").args(&options.command).spawn().context("cannot start the command")
}

/// A child inherits the signal mask, so ours is set only now that it has started. `tend` is called whenever a child ends.
fn wait_forwarding(mut child: Child, mut tend: impl FnMut() -> Result<()>) -> Result<ExitStatus> {
    let signals: SigSet = FORWARDED.into_iter().chain([Signal::SIGCHLD]).collect();
    signals.thread_block()?;
    let received = SignalFd::new(&signals)?;
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        tend().unwrap_or_else(|error| complain(&format!("{error:#}")));
        let Ok(Some(info)) = received.read_signal() else { continue };
        let signal = Signal::try_from(info.ssi_signo.cast_signed())?;
        // What the terminal sends has reached the child already.
        if signal != Signal::SIGCHLD && info.ssi_code != libc::SI_KERNEL {
            kill(Pid::from_raw(child.id().cast_signed()), signal)?;
        }
    }
}
