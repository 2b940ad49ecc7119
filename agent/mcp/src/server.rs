//! Starts the server sealed, so that the kernel judges its work as that of the proxy's open calls.

use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use rustix::net::{AddressFamily, SocketFlags, SocketType, socket_with, sockopt};
use serde::de::IgnoredAny;
use sinkwatch_api::protocol::{Relay, Request};
use sinkwatch_common::state::Token;
use sinkwatch_host::signals::die_with_parent;

use crate::link::Link;

/// Tells the kernel whose work a thread does: "Binding a thread" in docs/reference/protocol.md.
pub struct Binder(Option<OwnedFd>);

impl Binder {
    fn new() -> Result<Self> {
        let binder = Self(Some(socket_with(AddressFamily::INET, SocketType::DGRAM, SocketFlags::CLOEXEC, None)?));
        binder.set(Token::BINDER_MARK).map(|()| binder)
    }

    fn set(&self, value: u32) -> Result<()> {
        let set = |socket| sockopt::set_socket_send_buffer_size(socket, value as usize);
        self.0.as_ref().map_or(Ok(()), set).context("cannot bind a thread in the kernel")
    }

    /// What the calling thread does from now on is the proxy's own work.
    pub fn leave_calls(&self) -> Result<()> {
        self.set(Token::OUTSIDE.0)
    }
}

/// The inner error is that of the program, which may not exist.
pub fn spawn(link: &mut Link, name: &str, mut command: Command) -> Result<std::io::Result<(Child, Binder)>> {
    // In a group of its own, so that a signal also reaches a server behind `npx` or a shell.
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).process_group(0);
    die_with_parent(&mut command);

    let session = link.session()?;
    let Relay { call, token } = link.ask(&Request::Relay { session, name: format!("mcp:{name}") })?;
    let binder = if token.is_some() { Binder::new()? } else { Binder(None) };
    token.map_or(Ok(()), |token| binder.set(token))?;
    let child = command.spawn();
    binder.leave_calls()?;
    link.ask::<IgnoredAny>(&Request::End { call })?;
    Ok(child.map(|child| (child, binder)))
}
