//! What the kernel does for an agent's gateway: it says who made a connection, and sees through proxies.
//!
//! A connection to the agent's HTTP proxy is redirected to the gateway, which reads the host that is asked for. From then on
//! the probes judge that connection as one to that host.

use core::net::Ipv4Addr;

use bytemuck::{Pod, Zeroable};

use crate::state::{AgentId, Piece, Task};
use crate::text::Endpoint;

pub const MAX_REDIRECTS: usize = 4096;
pub const MAX_TUNNELS: usize = 8192;
/// Stands for the address of a host whose name the proxy looks up. RFC 7600 sets it aside as a dummy.
pub const UNKNOWN_ADDRESS: Ipv4Addr = Ipv4Addr::new(192, 0, 0, 8);

/// Who made a TCP connection to loopback, keyed by its socket's cookie.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Caller {
    pub task: Task,
    /// The address of its `sock`, which may have been freed since.
    pub sock: u64,
}

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct RedirectKey {
    pub agent: AgentId,
    pub address: [u8; 16],
    pub port: [u8; 2],
    pub padding: [u8; 6],
}

impl RedirectKey {
    #[inline(always)]
    pub const fn new(agent: AgentId, to: &Endpoint) -> Self {
        Self { agent, address: to.address, port: to.port, padding: [0; 6] }
    }
}

/// Where a connection goes instead. Each of the gateway's own ports has an entry too, which leads to itself.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Redirect {
    /// The gateway's process, which alone reaches the proxy.
    pub gateway: u32,
    /// On 127.0.0.1.
    pub port: [u8; 2],
    /// The one for sealed processes. By that the gateway can turn them away with no daemon to ask.
    pub sealed_port: [u8; 2],
}

/// Where a redirected connection really leads, keyed by its socket's cookie.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Tunnel {
    pub agent: AgentId,
    /// Empty if it was asked for by its address.
    pub name: Piece,
    pub peer: Endpoint,
    pub padding: u32,
}
