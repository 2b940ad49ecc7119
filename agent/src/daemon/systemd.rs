//! Tells systemd that the daemon is ready, and that its event loop still turns. The protocol is in sd_notify(3).

use std::env;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram};
use std::time::Duration;

use anyhow::{Context, Result};

use super::report;

/// Does nothing unless a service manager has asked to be told.
pub fn announce_ready(status: &str) -> Result<()> {
    let Some(name) = env::var_os("NOTIFY_SOCKET").filter(|name| !name.is_empty()) else { return Ok(()) };
    let announce = || {
        let address = match name.as_bytes() {
            [b'@', name @ ..] => SocketAddr::from_abstract_name(name),
            _ => SocketAddr::from_pathname(&name),
        }?;
        let socket = UnixDatagram::unbound()?;
        socket.send_to_addr(format!("READY=1\nSTATUS={status}").as_bytes(), &address)?;
        // From here on, a manager that is busy must not hold up a verdict.
        socket.set_nonblocking(true)?;
        std::io::Result::Ok((socket, address))
    };
    let (socket, address) = announce().with_context(|| format!("cannot notify systemd at {}", name.display()))?;

    if let Some(limit) = watchdog() {
        // On the thread that decides, so that it falls silent when that one hangs.
        tokio::task::spawn_local(async move {
            loop {
                let sent = socket.send_to_addr(b"WATCHDOG=1", &address);
                report("reset systemd's watchdog", sent.map(drop).map_err(Into::into));
                tokio::time::sleep(limit / 4).await;
            }
        });
    }
    Ok(())
}

/// How long this process may be silent.
fn watchdog() -> Option<Duration> {
    let ours = env::var("WATCHDOG_PID").ok().is_none_or(|pid| pid.parse() == Ok(std::process::id()));
    let micros = env::var("WATCHDOG_USEC").ok()?.parse().ok()?;
    (ours && micros > 0).then(|| Duration::from_micros(micros))
}
