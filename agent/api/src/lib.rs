//! What the daemon and its clients share: the socket protocol, the event record, and a client.

pub mod client;
pub mod export;
pub mod filter;
pub mod fleet;
pub mod http;
pub mod latch;
pub mod notice;
pub mod outcomes;
pub mod protocol;
pub mod reader;
pub mod record;
pub mod terminal;
