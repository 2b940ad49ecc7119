//! The proxy between an MCP client and a server on standard input and output.
//!
//! One thread owns all state, in [`Proxy`], and [`streams`] feeds it. [`wire`] reads each line. [`requests`] puts the
//! client's calls to the gate, [`calls`] keeps them open while the server works, and [`replies`] has the daemon observe
//! what comes back before the client sees it. [`memory`] adds the memory guard to both.
//!
//! Over HTTP the gateway carries the messages, and drives a proxy through an [`Exchange`].

pub mod answers;
mod attempts;
mod calls;
mod catalog;
mod exchange;
mod link;
pub mod listing;
mod memory;
mod replies;
mod requests;
pub mod server;
pub mod spelling;
pub mod streams;
pub mod texts;
pub mod wire;

use std::collections::HashMap;
use std::io::Write;
use std::sync::mpsc::Sender;
use std::time::Duration;

pub use self::catalog::Catalog;
pub use self::exchange::{Exchange, Outgoing};
pub use self::link::Link;
pub use self::memory::{Roles, outline};
use self::wire::Message;

#[derive(Clone, Default)]
pub struct Settings {
    pub name: String,
    /// Tells apart, for their pinned tools, servers whose names were only guessed.
    pub fingerprint: String,
    /// Goes before each tool's name for the policy.
    pub prefix: String,
    /// The label of what the server says outside any call.
    pub source: Option<String>,
    pub cancel_grace: Option<Duration>,
    pub memory: Option<Roles>,
}

struct Proxy {
    settings: Settings,
    link: Link,
    /// None once the server's input is closed.
    to_server: Option<Sender<Message>>,
    /// None for standard output.
    to_client: Option<Sender<Message>>,
    /// The requests that the server has yet to answer, by [`wire::key`].
    pending: HashMap<String, replies::Pending>,
    /// Those that wait for people, of which the server knows nothing.
    held: Vec<requests::Held>,
    calls: calls::Calls,
    catalog: Catalog,
}

impl Proxy {
    fn new(settings: Settings, link: Link, to_server: Sender<Message>) -> Self {
        let (to_client, pending, held, calls, catalog) = Default::default();
        Self { settings, link, to_server: Some(to_server), to_client, pending, held, calls, catalog }
    }

    fn tell_server(&self, message: Message) {
        // A server that has stopped reading is about to end, and then its requests are answered.
        let _ = self.to_server.as_ref().map(|queue| queue.send(message));
    }

    fn tell_client(&mut self, message: Message) {
        if let Some(queue) = &self.to_client {
            return drop(queue.send(message));
        }
        let mut output = std::io::stdout().lock();
        if output.write_all(&message.into_line()).and_then(|()| output.flush()).is_err() {
            self.part_from_client();
        }
    }
}
