//! Finds out whether, and how, commands can be run as root on the host.

use std::fs;
use std::io::{self, IsTerminal};
use std::os::unix::fs::MetadataExt;
use std::process::{Command, Stdio};
use std::sync::OnceLock;

#[derive(Clone, Copy)]
pub enum Root {
    Already,
    BySudo,
}

impl Root {
    /// Asks for a password at most once, and only at a terminal.
    pub fn find() -> Option<Self> {
        static FOUND: OnceLock<Option<Root>> = OnceLock::new();
        *FOUND.get_or_init(|| {
            if fs::metadata("/proc/self").is_ok_and(|process| process.uid() == 0) {
                return Some(Self::Already);
            }
            let mut sudo = Command::new("sudo");
            if !io::stdin().is_terminal() {
                sudo.arg("--non-interactive").stderr(Stdio::null());
            }
            sudo.arg("true").status().is_ok_and(|status| status.success()).then_some(Self::BySudo)
        })
    }

    pub fn command(self, program: &str) -> Command {
        match self {
            Self::Already => Command::new(program),
            Self::BySudo => {
                let mut sudo = Command::new("sudo");
                sudo.args(["--", program]);
                sudo
            }
        }
    }
}
