//! Connections to an agent's gateway, and through it to a proxy. See `sinkwatch_common::gateway`.

use sinkwatch_common::gateway::{Caller, Redirect, RedirectKey};
use sinkwatch_common::state::Task;
use sinkwatch_common::wire_enum;

use super::granted::is_loopback;
use crate::kernel::mapped;
use crate::maps::{CALLERS, REDIRECTS, TASKS, TUNNELS, entry};
use crate::workspace::{Workspace, routine};

wire_enum! {
    /// Where a TCP connection leads.
    Route {
        Direct,
        /// Through a proxy, to the host that `flow.peer` is now.
        Tunnel,
        /// No further than the gateway, so far. Or it is the gateway's own connection to the proxy.
        Gateway,
        /// To the gateway, which takes the sender for somebody else.
        Borrowed,
    }
}

#[inline(always)]
fn redirect_of(work: &Workspace) -> Option<&'static mut Redirect> {
    entry(REDIRECTS.get_ptr_mut(RedirectKey::new(work.actor.task.agent, &work.flow.peer)))
}

#[inline(always)]
fn is_gateway(task: &Task, redirect: &Redirect) -> bool {
    task.pid == redirect.gateway && !task.is_sealed()
}

routine! {
    /// For a new TCP connection. True if it must go to the gateway, which `flow.peer` is then.
    pub fn redirect / gateway_redirect (mut work) -> bool, else false; {
        let Some(redirect) = redirect_of(work).filter(|it| !is_gateway(&work.actor.task, it)) else { return false };
        work.flow.peer.address = mapped([127, 0, 0, 1]);
        work.flow.peer.port = if work.actor.task.is_sealed() { redirect.sealed_port } else { redirect.port };
        // A command could kill the gateway, listen on its port, and give the agent any tool call. Nothing listens on port 0.
        if entry(TASKS.get_ptr_mut(redirect.gateway)).is_none_or(|task| !is_gateway(task, redirect)) {
            work.flow.peer.port = [0; 2];
        }
        true
    }
}

routine! {
    /// For a new TCP connection to loopback, whose socket has a cookie.
    pub fn note_caller / gateway_note_caller (mut work) -> bool, else false; {
        let caller = Caller { task: work.actor.task, sock: work.flow.sock.0 };
        CALLERS.insert(work.flow.sock.cookie(), &caller, 0).is_ok()
    }
}

routine! {
    pub fn find_route / gateway_route (mut work) -> Route, else Route::Direct; {
        let Some(redirect) = redirect_of(work) else { return Route::Direct };
        let (task, peer) = (&work.actor.task, &mut work.flow.peer);
        if is_gateway(task, redirect) {
            return Route::Gateway;
        }
        if peer.port != redirect.port || !is_loopback(&peer.address) {
            return Route::Direct;
        }
        let cookie = work.flow.sock.cookie();
        if let Some(tunnel) = entry(TUNNELS.get_ptr_mut(cookie)) {
            *peer = tunnel.peer;
            return Route::Tunnel;
        }
        // These bytes will be judged as the caller's.
        let Some(Caller { task: caller, .. }) = entry(CALLERS.get_ptr_mut(cookie)) else { return Route::Gateway };
        if caller.call != task.call && (caller.is_sealed() || task.is_sealed()) {
            return Route::Borrowed;
        }
        caller.extra = caller.extra | task.extra;
        if task.call.is_call() {
            caller.call = task.call;
        }
        Route::Gateway
    }
}
