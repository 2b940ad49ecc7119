//! Keeps the process running that looks out for containers.

use std::io;
use std::process::Stdio;
use std::time::Duration;

use nix::sys::signal::{SigSet, SigmaskHow};

use crate::children::this_program;

const BETWEEN_STARTS: Duration = Duration::from_secs(1);

/// It ends with this process, when its standard input closes.
fn run(selectors: &str) -> io::Result<std::process::ExitStatus> {
    let mut child = this_program().args(["container", "watch", selectors]).stdin(Stdio::piped()).spawn()?;
    let _lifeline = child.stdin.take();
    child.wait()
}

/// `selectors` are in JSON.
pub fn watch_containers(selectors: String) -> io::Result<()> {
    let keep = move || {
        loop {
            match run(&selectors) {
                Ok(status) => tracing::error!("the watcher of containers has ended ({status}); another starts now"),
                Err(error) => tracing::error!("cannot start the watcher of containers: {error}"),
            }
            std::thread::sleep(BETWEEN_STARTS);
        }
    };
    // The thread inherits this mask, so signals go on coming to the one that waits for them.
    let before = SigSet::all().thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
    let started = std::thread::Builder::new().name("watcher".into()).spawn(keep);
    before.thread_set_mask()?;
    started.map(drop)
}
