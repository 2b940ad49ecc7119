//! What a gateway asks besides what hooks do, and how it speaks for its clients.

use std::net::SocketAddr;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use sinkwatch_engine::destinations::Place;

/// The member `for` of any request: it is made for another process, or by a gateway for one that it cannot tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OnBehalf {
    /// An enrolled process, or else the sender.
    pub pid: u32,
    /// The sender reports all that the model reads.
    pub sees_all: bool,
}

/// `socket` is the cookie of the client's end of a TCP connection on loopback.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "lowercase", deny_unknown_fields)]
pub enum GatewayRequest {
    /// Sends the agent's connections to each address to a port of the sender's. Only the gateway that `run` starts may.
    Redirect {
        routes: Vec<Redirection>,
    },
    /// The answer is a [`Caller`]. `cgroup` is that of the socket.
    Identify {
        socket: u64,
        cgroup: u64,
    },
    /// The client asks the proxy for this place. The answer is whether it may go there.
    Open {
        socket: u64,
        place: Place,
    },
    Close {
        socket: u64,
    },
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Redirection {
    pub from: SocketAddr,
    pub port: u16,
    /// For sealed processes.
    pub sealed_port: u16,
}

/// Who has made a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Caller {
    /// It is not enrolled.
    Outsider,
    /// An agent's own code, for which the sender may speak.
    Agent(u32),
    /// The same, but the sender may not.
    AnothersAgent,
    /// A tool call started it, or that cannot be ruled out.
    Sealed,
}

/// The answer to [`Request::Context`](super::Request::Context).
#[derive(Serialize, Deserialize)]
pub struct Surroundings {
    /// The one that the client's MCP proxies share.
    pub session: String,
    /// The client has hooks, which have its calls judged.
    pub hooked: bool,
    /// Where the client is.
    pub folder: Option<PathBuf>,
}

#[derive(Serialize)]
pub struct Envelope<'a> {
    #[serde(flatten)]
    pub request: &'a super::Request,
    #[serde(rename = "for", skip_serializing_if = "Option::is_none")]
    pub on_behalf: Option<OnBehalf>,
}
