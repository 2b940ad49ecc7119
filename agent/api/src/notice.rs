//! Tells a person that a call waits for them, where its agent shows nothing.

use std::fs::{self, File};
use std::io::{IsTerminal, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::process::{Command, Stdio};

use crate::terminal::printable;

/// A process's standard input, which a user interface reads keys from. It is opened only if it is a terminal.
pub fn terminal_of(pid: u32) -> Option<File> {
    let path = fs::read_link(format!("/proc/{pid}/fd/0")).ok()?;
    let is_terminal = path.starts_with("/dev/pts") || path.to_str()?.starts_with("/dev/tty");
    let open = || File::options().write(true).custom_flags(libc::O_NOCTTY | libc::O_NONBLOCK).open(&path).ok();
    is_terminal.then(open).flatten().filter(IsTerminal::is_terminal)
}

/// A line over the top of the agent's screen, with the bell, and a notice on the desktop. None of it is sure to be seen.
pub struct Notice(Option<File>);

impl Notice {
    pub fn show(mut terminal: Option<File>, call: &str, reason: &str) -> Self {
        let text = printable(&format!(
            "sinkwatch asks. In another terminal: sinkwatch approvals, then approve or deny {call}"
        ));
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

    /// The agent draws over it, so this is repeated. The cursor goes back to where the agent left it.
    pub fn draw(&mut self, call: &str) {
        self.write_top_line(&format!(
            "\x1b[7m sinkwatch asks: see `sinkwatch approvals` ({}) \x1b[0m",
            printable(call)
        ));
    }

    fn write_top_line(&mut self, text: &str) {
        // One write, so that it cannot be torn by the agent's own.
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
