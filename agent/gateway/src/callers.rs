//! Finds out who has made a connection. A tool call's processes inherit the gateway's token, so that cannot tell.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use sinkwatch_api::protocol::gateway::{self, GatewayRequest};
use sinkwatch_api::protocol::{Code, Failure, Request};

use crate::daemon::{self, Daemon, is_outage};
use crate::http::Result;
use crate::sockets::{Ends, Socket};

const MAX_CGROUPS: usize = 1024;

pub fn sealed() -> Failure {
    Code::Forbidden.because(
        "a tool call started this process, and only the agent itself may use its gateway. To test a program that needs a \
         model, give it a base URL and a key of its own",
    )
}

/// Whoever has made one connection.
pub struct Caller {
    /// None under a daemon with no kernel, which could not tell anyway.
    socket: Option<Socket>,
    answer: Cell<Option<gateway::Caller>>,
}

impl Caller {
    /// The process to speak for: an agent's, or else this one.
    pub async fn pid(&self, daemon: &Daemon) -> daemon::Result<u32> {
        if let Some(Socket { cookie: socket, cgroup }) = self.socket.filter(|_| self.answer.get().is_none()) {
            match daemon.ask(&Request::Gateway(GatewayRequest::Identify { socket, cgroup }), None).await {
                Err(error) if daemon.excuses(&error) => {}
                answer => self.answer.set(Some(answer?)),
            }
        }
        match self.answer.get() {
            Some(gateway::Caller::Sealed) => Err(sealed().into()),
            Some(gateway::Caller::Agent(pid)) => Ok(pid),
            _ => Ok(std::process::id()),
        }
    }
}

/// What lets a caller in while the daemon is away. Its text then goes on to the model, and its calls are refused.
pub struct Callers {
    /// The kernel sends the agent's sealed processes to another port.
    pub is_screened: bool,
    pub is_enrolled: bool,
    /// Those in which the daemon has found no agent.
    pub outside_cgroups: RefCell<HashSet<u64>>,
}

impl Callers {
    pub async fn admit(&self, daemon: &Daemon, ends: Ends) -> Result<Caller> {
        let socket = match ends.clients_socket() {
            Err(_) if !daemon.has_kernel.get() => None,
            socket => Some(socket?),
        };
        let (caller, cgroup) = (Caller { socket, answer: Cell::new(None) }, socket.map(|it| it.cgroup));
        let is_outside = |cgroup| {
            let is_own = ends.own_socket().is_some_and(|own| own.cgroup == cgroup);
            (is_own && !self.is_enrolled) || self.outside_cgroups.borrow().contains(&cgroup)
        };
        match caller.pid(daemon).await {
            Err(error)
                if is_outage(&error)
                    && (self.is_screened || !daemon.has_kernel.get() || cgroup.is_some_and(is_outside)) => {}
            Err(_) => {
                daemon.await_restart().await;
                caller.pid(daemon).await?;
            }
            Ok(_) => {}
        }
        let mut outside = self.outside_cgroups.borrow_mut();
        if caller.answer.get() == Some(gateway::Caller::Outsider) && outside.len() < MAX_CGROUPS {
            outside.extend(cgroup);
        }
        Ok(caller)
    }
}
