//! HTTP is left to `curl`, run without privileges, so that this binary holds no TLS or HTTP client.

use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

pub const NOBODY: u32 = 65534;

pub fn curl() -> Command {
    let mut command = Command::new("curl");
    command.arg("--disable").current_dir("/").stdin(Stdio::null()).stdout(Stdio::null());
    if rustix::process::geteuid().is_root() {
        command.uid(NOBODY).gid(NOBODY);
    }
    command
}

pub fn is_web_url(url: &str) -> bool {
    (url.starts_with("https://") || url.starts_with("http://")) && !url.contains(char::is_whitespace)
}

/// A line for `--config`, which is where secrets go, since anyone can read a command line. `value` is one line.
pub fn setting(name: &str, value: &str) -> String {
    format!("{name} = \"{}\"\n", value.replace('\\', r"\\").replace('"', "\\\""))
}
