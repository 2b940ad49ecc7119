//! Puts a terminal back in order for an agent that is about to be killed, and so cannot do it itself.
//!
//! It is done before the kill, with the agent frozen. Afterwards the shell would have the terminal again, and the reset
//! would undo the shell's own modes and wipe its prompt.

use std::fs::File;
use std::io::Write;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use rustix::termios::{InputModes, LocalModes, OptionalActions, OutputModes, tcgetattr, tcsetattr};
use sinkwatch_host::Result;
use sinkwatch_host::cgroup::Cgroup;
use sinkwatch_host::process::{Process, Stat};

/// For the freeze, and again for the reset. An agent can make either hang, and gains no more than this by it.
const PATIENCE: Duration = Duration::from_millis(100);
/// The program that draws on the terminal is among an agent's first.
const MAX_PROCESSES: usize = 32;

const RESET: &str = concat!(
    // Cancel a half-written sequence, and end a synchronized update.
    "\x18\x1b[?2026l",
    // Leave the alternate screen, and the keyboard protocol that each screen has for itself. Leaving restores the
    // cursor's place, so that is saved first in case the screen is the main one already.
    "\x1b[<u\x1b7\x1b[?1049l\x1b[<u\x1b[>4m",
    // The scrolling region, whose reset moves the cursor.
    "\x1b7\x1b[r\x1b8",
    // No reports of the mouse, the focus, a paste or the colour scheme.
    "\x1b[?1000l\x1b[?1002l\x1b[?1003l\x1b[?1006l\x1b[?1004l\x1b[?2004l\x1b[?2031l",
    // Ordinary cursor keys and keypad, wrapping, plain text and a visible cursor, on a clean line.
    "\x1b[?1l\x1b>\x1b[?7h\x1b[0m\x1b[0 q\x1b[?25h\r\n\x1b[J",
);

/// Does nothing unless `process` writes to a terminal that is in raw mode, as it no longer is after one reset.
fn reset(process: &Process) -> std::io::Result<()> {
    let mut terminal = File::from(process.descriptor(libc::STDOUT_FILENO)?);
    let mut modes = tcgetattr(&terminal)?;
    if modes.local_modes.contains(LocalModes::ICANON) {
        return Ok(());
    }
    modes.input_modes |= InputModes::ICRNL | InputModes::IXON;
    modes.output_modes |= OutputModes::OPOST | OutputModes::ONLCR;
    modes.local_modes |= LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG | LocalModes::IEXTEN;
    tcsetattr(&terminal, OptionalActions::Now, &modes)?;
    terminal.write_all(RESET.as_bytes())
}

fn foreground_processes(agent: &Cgroup) -> Vec<Process> {
    let first = agent.processes().into_iter().take(MAX_PROCESSES);
    let in_foreground = |pid| Stat::of(pid).is_some_and(|stat| stat.foreground);
    let opened: Vec<_> =
        first.filter(|&pid| in_foreground(pid)).filter_map(|pid| Some((pid, Process::open(pid).ok()?))).collect();
    // The list is read again with the descriptors in hand, in case an id was reused.
    let members = if opened.is_empty() { Vec::new() } else { agent.processes() };
    opened.into_iter().filter(|(pid, _)| members.contains(pid)).map(|(_, process)| process).collect()
}

/// As `Cgroup::kill`, which nothing here can keep from being called.
pub fn kill_agent(agent: &Cgroup, deadline: Instant) -> Result<bool> {
    let processes = foreground_processes(agent);
    if processes.is_empty() {
        return agent.kill(deadline);
    }
    let was_frozen = agent.is_told_to_freeze();
    if agent.freeze(Instant::now() + PATIENCE).is_ok() {
        // A terminal that is not being read blocks its writer, so that is a thread which can be left behind.
        let (running, finished) = mpsc::channel::<()>();
        let _ = std::thread::Builder::new().spawn(move || {
            let _running = running;
            processes.iter().for_each(|process| drop(reset(process)));
        });
        let _ = finished.recv_timeout(PATIENCE);
    }
    let killed = agent.kill(deadline);
    // A cgroup that was enrolled from outside is used again.
    if !was_frozen {
        let _ = agent.thaw();
    }
    killed
}
