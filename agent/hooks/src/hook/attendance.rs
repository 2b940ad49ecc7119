//! Works out who could answer a question, and tells them of it where the host shows nothing.

use std::fs::{self, File};
use std::io::{IsTerminal, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::process::{Command, Stdio};

use sinkwatch_api::protocol::hook::Asking;
use sinkwatch_api::terminal::printable;
use sinkwatch_host::process::Stat;

use super::dialect::Questions;
use super::payload::Payload;

/// The host is the hook's parent, or that of a shell or two between them.
const MAX_ANCESTORS: usize = 3;

fn ancestors() -> impl Iterator<Item = u32> {
    std::iter::successors(Some(std::os::unix::process::parent_id()), |&pid| Some(Stat::of(pid)?.parent))
        .take(MAX_ANCESTORS)
}

/// The arguments of the host, if it is `program` or a script of that name.
fn arguments_of(program: &str) -> Option<(u32, Vec<String>)> {
    ancestors().find_map(|pid| {
        let line = fs::read_to_string(format!("/proc/{pid}/cmdline")).ok()?;
        let words: Vec<_> = line.split_terminator('\0').map(str::to_owned).collect();
        let is_host =
            |word: &String| word.rsplit('/').next().is_some_and(|name| name.split('.').next() == Some(program));
        words.iter().any(is_host).then_some((pid, words))
    })
}

/// Its standard input, which a user interface reads keys from. It is opened only if it is a terminal.
fn terminal_of(pid: u32) -> Option<File> {
    let path = fs::read_link(format!("/proc/{pid}/fd/0")).ok()?;
    let is_terminal = path.starts_with("/dev/pts") || path.to_str()?.starts_with("/dev/tty");
    let open = || File::options().write(true).custom_flags(libc::O_NOCTTY | libc::O_NONBLOCK).open(&path).ok();
    is_terminal.then(open).flatten().filter(IsTerminal::is_terminal)
}

pub fn asking(questions: &Questions, payload: &Payload) -> Asking {
    match questions {
        Questions::Asked => by_mode(payload),
        Questions::Held { program, batch } => held(program, batch),
    }
}

/// In its other modes Claude Code may answer for the user, and then nobody has consented.
fn by_mode(payload: &Payload) -> Asking {
    let is = |name, value: &str| std::env::var_os(name).is_some_and(|it| it == value);
    match payload.permission_mode.as_deref() {
        _ if is("CLAUDE_CODE_ENTRYPOINT", "sdk-cli") => Asking::Nobody,
        Some("dontAsk") => Asking::Unattended,
        None | Some("default" | "acceptEdits" | "plan") => Asking::Host,
        Some(_) if is("CLAUDE_CODE_SESSION_ATTENDED", "0") => Asking::Unattended,
        Some(_) => Asking::Held,
    }
}

fn held(program: &str, batch: &[&str]) -> Asking {
    let is_batch = |(pid, words): (u32, Vec<String>)| {
        terminal_of(pid).is_none() || words.iter().any(|word| batch.contains(&word.split('=').next().unwrap_or(word)))
    };
    if arguments_of(program).is_some_and(is_batch) { Asking::Unattended } else { Asking::Held }
}

/// A line over the top of the host's screen, with the bell, and a notice on the desktop. None of it is sure to be seen.
pub struct Notice(Option<File>);

impl Notice {
    pub fn show(call: &str, reason: &str) -> Self {
        let text = printable(&format!(
            "sinkwatch asks. In another terminal: sinkwatch approvals, then approve or deny {call}"
        ));
        let mut terminal = ancestors().find_map(terminal_of);
        if let Some(terminal) = &mut terminal {
            let _ = write!(terminal, "\x07\x1b]9;{text}\x07");
        }
        let has_desktop = ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some());
        if has_desktop {
            // Notices take markup, and a reason quotes a stranger's text.
            let body = printable(reason).replace('&', "&amp;").replace('<', "&lt;");
            let mut notify = Command::new("/usr/bin/notify-send");
            let _ = notify
                .args(["--", &text, &body])
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn();
        }
        let mut notice = Self(terminal);
        notice.draw(call);
        notice
    }

    /// The host draws over it, so this is repeated. The cursor goes back to where the host left it.
    pub fn draw(&mut self, call: &str) {
        self.write_top_line(&format!(
            "\x1b[7m sinkwatch asks: see `sinkwatch approvals` ({}) \x1b[0m",
            printable(call)
        ));
    }

    fn write_top_line(&mut self, text: &str) {
        // One write, so that it cannot be torn by the host's own.
        self.0
            .iter_mut()
            .for_each(|terminal| _ = terminal.write_all(format!("\x1b7\x1b[H\x1b[2K{text}\x1b8").as_bytes()));
    }
}

impl Drop for Notice {
    fn drop(&mut self) {
        self.write_top_line("");
    }
}
