//! `sinkwatch run --policy`: a daemon for the length of one command.

use std::io::{BufRead, BufReader};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitCode, ExitStatus, Stdio};

use anyhow::{Context, Result};
use nix::sys::signal::{SigSet, Signal, kill};
use nix::sys::signalfd::SignalFd;
use nix::unistd::Pid;

use super::run::{OWN_FAILURE, Options};
use crate::kernel::requirements;
use crate::sys::process::die_by;

const FORWARDED: [Signal; 7] = [
    Signal::SIGHUP,
    Signal::SIGINT,
    Signal::SIGQUIT,
    Signal::SIGTERM,
    Signal::SIGUSR1,
    Signal::SIGUSR2,
    Signal::SIGALRM,
];

pub fn this_program() -> Result<Command> {
    let mut command = Command::new(std::env::current_exe().context("cannot find the sinkwatch binary")?);
    command.arg0("sinkwatch");
    Ok(command)
}

pub fn run(policy: &Path, options: &Options) -> Result<ExitCode> {
    requirements::check()?;
    // Its own process group keeps Ctrl-C and Ctrl-Z from it. The pipe closes however we end, and then it cleans up.
    let mut daemon = this_program()?
        .args(["daemon", "--hosted", "--policy"])
        .arg(policy)
        .args(options.tier.map(|tier| format!("--tier={tier}")))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .process_group(0)
        .spawn()
        .context("cannot start a daemon")?;
    let mut says = BufReader::new(daemon.stdout.take().context("the daemon has no output")?).lines();
    if says.next().is_none() {
        // It has said why.
        daemon.wait()?;
        return Ok(ExitCode::from(OWN_FAILURE));
    }

    let status = launch(options);
    drop(daemon.stdin.take());
    // It says something if it stays for other agents.
    if says.next().is_none() {
        daemon.wait()?;
    }
    let status = status?;
    if let Some(signal) = status.signal() {
        die_by(signal);
    }
    Ok(ExitCode::from(status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(OWN_FAILURE)))
}

fn launch(options: &Options) -> Result<ExitStatus> {
    let mut command = this_program()?;
    command.arg("run");
    command.args(options.agent.iter().map(|agent| format!("--agent={agent}")));
    command.args(options.user.iter().map(|user| format!("--user={user}")));
    command.args(options.allow_privileges.then_some("--allow-privileges"));
    // A child inherits the signal mask, so ours is set only once it has started.
    let child = command.arg("--").args(&options.command).spawn().context("cannot start the command")?;
    wait_forwarding(child)
}

fn wait_forwarding(mut child: Child) -> Result<ExitStatus> {
    let signals: SigSet = FORWARDED.into_iter().chain([Signal::SIGCHLD]).collect();
    signals.thread_block()?;
    let received = SignalFd::new(&signals)?;
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        let Ok(Some(info)) = received.read_signal() else { continue };
        let signal = Signal::try_from(info.ssi_signo.cast_signed())?;
        // What the terminal sends has reached the child already.
        if signal != Signal::SIGCHLD && info.ssi_code != libc::SI_KERNEL {
            kill(Pid::from_raw(child.id().cast_signed()), signal)?;
        }
    }
}
