//! The proxy for one request at a time, with the carrying of messages left to its caller.

use std::sync::mpsc::{self, Receiver};

use crate::wire::{Message, Unreadable};
use crate::{Catalog, Link, Proxy, Settings};

pub struct Exchange {
    proxy: Proxy,
    to_client: Receiver<Message>,
    to_server: Receiver<Message>,
}

pub struct Outgoing {
    pub to_client: Vec<Message>,
    pub to_server: Vec<Message>,
    /// The request waits for a person.
    pub is_held: bool,
    /// It waits for the server.
    pub is_pending: bool,
}

impl Exchange {
    pub fn new(settings: Settings, link: Link, catalog: Catalog) -> Self {
        let ((for_client, to_client), (for_server, to_server)) = (mpsc::channel(), mpsc::channel());
        let proxy = Proxy { to_client: Some(for_client), catalog, ..Proxy::new(settings, link, for_server) };
        Self { proxy, to_client, to_server }
    }

    pub fn link(&mut self) -> &mut Link {
        &mut self.proxy.link
    }

    pub fn hear_client(&mut self, message: Result<Message, Unreadable>) {
        self.proxy.hear_client(message);
    }

    pub fn hear_server(&mut self, message: Result<Message, Unreadable>) {
        self.proxy.hear_server(message);
    }

    pub fn poll_held(&mut self) {
        self.proxy.poll_held();
    }

    /// Ends the request, and makes this ready for another. One that has no answer yet gets `why` as its error.
    pub fn close(&mut self, why: &str, may_have_run: bool) {
        let proxy = &mut self.proxy;
        for call in proxy.calls.ids() {
            if !may_have_run {
                proxy.calls.attempts.take_back(&mut proxy.link, &call);
            }
            proxy.end_call(&call).ok();
        }
        proxy.refuse_all(why);
    }

    pub fn outgoing(&self) -> Outgoing {
        Outgoing {
            to_client: self.to_client.try_iter().collect(),
            to_server: self.to_server.try_iter().collect(),
            is_held: !self.proxy.held.is_empty(),
            is_pending: self.proxy.pending.values().any(|pending| !pending.answered),
        }
    }
}
