//! Stands before a remote MCP server, which speaks streamable HTTP.
//!
//! Each request is one exchange of the MCP proxy, which judges it and observes its answer. Clients come over HTTP too, or
//! over [`stdio`]. Their authorisation passes through, and so do the server's statuses and headers.

mod headers;
mod messages;
pub mod stdio;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use bytes::Bytes;
use hyper::body::Incoming;
use hyper::header::HeaderValue;
use hyper::http::request::Parts;
use hyper::{HeaderMap, Method, Response, StatusCode, Uri};
use sinkwatch_api::protocol::gateway::OnBehalf;
use sinkwatch_mcp::wire::{self, Message};
use sinkwatch_mcp::{Catalog, Exchange, Link, Outgoing, Settings};
use tokio::sync::Notify;
use tokio::task::spawn_blocking;
use tokio::time::{sleep, timeout};

use self::messages::Messages;
use crate::daemon::Daemon;
use crate::digest::{Digest, digest};
use crate::http::{
    Outlet, PATIENCE, Result, bad_answer, bad_request, is_compressed, json_response, read_whole, refuse, whole,
};
use crate::model::named_session;
use crate::settings::RemoteServer;
use crate::upstream::Upstream;

const POLL_EVERY: Duration = Duration::from_millis(250);
const KEEP_ALIVE_EVERY: Duration = Duration::from_secs(15);
const MAX_IDLE: usize = 16;

pub struct Server {
    url: Uri,
    settings: Settings,
    daemon: Rc<Daemon>,
    upstream: Rc<Upstream>,
    catalog: Catalog,
    idle: RefCell<Vec<Exchange>>,
    /// The requests under way, so that a client can cancel one from another connection.
    running: RefCell<HashMap<Digest, Rc<Notify>>>,
}

/// One request on its way.
struct Trip<'a> {
    server: &'a Server,
    /// None while a thread has it.
    exchange: Option<Exchange>,
    headers: HeaderMap,
    outlet: &'a mut Outlet,
    cancelled: Rc<Notify>,
    /// The server has not turned it away.
    may_have_run: bool,
}

/// Tells apart the requests of different clients, whose ids may be the same.
fn request_key(headers: &HeaderMap, id: &serde_json::Value) -> Option<Digest> {
    Some(digest((headers.get(headers::SESSION), headers.get("authorization"), wire::key(id)?)))
}

impl Server {
    fn new(url: Uri, settings: Settings, daemon: Rc<Daemon>, upstream: Rc<Upstream>) -> Self {
        let (catalog, idle, running) = Default::default();
        Self { url, settings, daemon, upstream, catalog, idle, running }
    }

    pub(crate) fn named(
        RemoteServer { name, url }: &RemoteServer,
        daemon: &Rc<Daemon>,
        upstream: &Rc<Upstream>,
    ) -> Self {
        Self::new(
            url.clone(),
            Settings { name: name.clone(), ..Settings::default() },
            Rc::clone(daemon),
            Rc::clone(upstream),
        )
    }

    pub(crate) fn name(&self) -> &str {
        &self.settings.name
    }

    /// For a client of the gateway. An agent's own process keeps its session. Others have one for each credential.
    pub(crate) async fn serve_client(
        &self,
        client: OnBehalf,
        (head, body): (Parts, Bytes),
        outlet: &mut Outlet,
    ) -> Result<()> {
        let own = || format!("mcp-{:016x}", digest(("session", head.headers.get("authorization"))));
        let session =
            named_session(&head.headers)?.map(String::from).or_else(|| (client.pid == std::process::id()).then(own));
        self.serve((client, session), (head.method, head.headers), body, outlet).await
    }

    async fn serve(
        &self,
        (client, session): (OnBehalf, Option<String>),
        (method, headers): (Method, HeaderMap),
        body: Bytes,
        outlet: &mut Outlet,
    ) -> Result<()> {
        let link = || Link::new(self.daemon.home.clone(), self.daemon.agent.clone(), None);
        let mut exchange = self
            .idle
            .borrow_mut()
            .pop()
            .unwrap_or_else(|| Exchange::new(self.settings.clone(), link(), self.catalog.clone()));
        exchange.link().serve(client, session);
        let cancelled = Rc::new(Notify::new());
        let mut trip = Trip { server: self, exchange: Some(exchange), headers, outlet, cancelled, may_have_run: true };
        let outcome = match method {
            Method::POST => trip.post(body).await,
            Method::GET | Method::DELETE => trip.relay(method, Bytes::new(), false).await,
            _ => Err(refuse(StatusCode::METHOD_NOT_ALLOWED, "an MCP server takes POST, GET and DELETE")),
        };
        trip.close(outcome).await
    }
}

impl Trip<'_> {
    /// The proxy waits for the daemon, so it works on another thread.
    async fn drive(&mut self, work: impl FnOnce(&mut Exchange) + Send + 'static) -> Result<Outgoing> {
        let failed = || refuse(StatusCode::INTERNAL_SERVER_ERROR, "the MCP proxy failed; its standard error says why");
        let mut exchange = self.exchange.take().ok_or_else(failed)?;
        let done = spawn_blocking(move || {
            work(&mut exchange);
            exchange
        });
        Ok(self.exchange.insert(done.await.map_err(|_| failed())?).outgoing())
    }

    /// Ends when the client waits no longer.
    async fn given_up(&mut self) {
        tokio::select! {
            () = self.outlet.closed() => {}
            () = self.cancelled.notified() => {}
        }
    }

    async fn post(&mut self, body: Bytes) -> Result<()> {
        if is_compressed(&self.headers) {
            return Err(refuse(
                StatusCode::UNSUPPORTED_MEDIA_TYPE,
                "a compressed request cannot be read; have the client send it plain",
            ));
        }
        sinkwatch_api::protocol::parts::check(&body)
            .map_err(|failure| refuse(StatusCode::PAYLOAD_TOO_LARGE, failure))?;
        let [message] = <[_; 1]>::try_from(wire::parse(body.into()))
            .map_err(|_| bad_request("send one MCP message in each request"))?;
        let message = message.map_err(|fault| bad_request(format!("the message was not passed on: {}", fault.why)))?;
        let running = &self.server.running;
        if message.method() == Some("notifications/cancelled") {
            let key = request_key(&self.headers, &message.params()["requestId"]);
            key.and_then(|key| running.borrow_mut().remove(&key)).into_iter().for_each(|it| it.notify_one());
        } else if let Some(key) = message.method().and(request_key(&self.headers, message.id())) {
            running.borrow_mut().insert(key, Rc::clone(&self.cancelled));
        }

        let mut outgoing = self.drive(|exchange| exchange.hear_client(Ok(message))).await?;
        while outgoing.is_held {
            if timeout(POLL_EVERY, self.given_up()).await.is_ok() {
                return Ok(());
            }
            outgoing = self.drive(Exchange::poll_held).await?;
        }
        let Some(request) = outgoing.to_server.pop() else {
            self.tell(outgoing.to_client).await;
            return Ok(());
        };
        headers::mirror(&mut self.headers, &request, &self.server.catalog);
        self.relay(Method::POST, request.into_line().into(), outgoing.is_pending).await
    }

    /// None if the client waits no longer.
    async fn send(&mut self, method: Method, body: Bytes) -> Result<Option<Response<Incoming>>> {
        let (server, headers) = (self.server, self.headers.clone());
        let response = tokio::select! {
            response = server.upstream.send(method, server.url.clone(), headers, body) => response?,
            () = self.given_up() => return Ok(None),
        };
        if response.status().is_redirection() {
            self.may_have_run = false;
            return Err(bad_answer(
                "the server redirects this request, and the client would go there unguarded; correct its URL",
            ));
        } else if is_compressed(response.headers()) {
            return Err(bad_answer(
                "the server compressed its answer though it was asked not to, so it cannot be read",
            ));
        }
        Ok(Some(response))
    }

    /// Sends a request, and passes on what comes back.
    async fn relay(&mut self, method: Method, body: Bytes, mut is_pending: bool) -> Result<()> {
        let is_listening = method == Method::GET;
        let Some(response) = self.send(method, body).await? else { return Ok(()) };
        let (head, mut body) = response.into_parts();
        if !head.status.is_success() || !(is_pending || is_listening) {
            self.may_have_run = !head.status.is_client_error();
            let said = read_whole(&mut body, PATIENCE).await?;
            // A client that gets an error's text shows it to its model.
            let error = serde_json::json!({"jsonrpc": "2.0", "error": {"message": String::from_utf8_lossy(&said)}});
            let is_observed = said.is_empty()
                || !is_pending
                || !self.drive(|it| it.hear_server(Ok(error.into()))).await?.to_client.is_empty();
            let body = if is_observed && !head.status.is_success() { said } else { Bytes::new() };
            self.outlet.reply_with(head, whole(body));
            return Ok(());
        }
        let mut messages = Messages::new(&head.headers, body);
        if !messages.is_stream() {
            let message = tokio::select! {
                message = messages.next() => message?.ok_or_else(|| bad_answer("the server's answer is empty"))?,
                () = self.given_up() => return Ok(()),
            };
            let outgoing = self.drive(|exchange| exchange.hear_server(message)).await?;
            let answer = outgoing.to_client.into_iter().next().filter(|_| !outgoing.is_pending);
            self.outlet.reply_with(
                head,
                whole(answer.ok_or_else(|| bad_answer("the server did not answer the request"))?.into_line()),
            );
            return Ok(());
        }
        self.outlet.begin_stream(head);
        while is_pending || is_listening {
            let next = tokio::select! {
                next = timeout(KEEP_ALIVE_EVERY, messages.next()) => next,
                () = self.given_up() => return Ok(()),
            };
            match next {
                Err(_) => self.outlet.keep_alive().await,
                Ok(Ok(Some(message))) => {
                    let outgoing = self.drive(|exchange| exchange.hear_server(message)).await?;
                    is_pending = outgoing.is_pending;
                    self.tell(outgoing.to_client).await;
                    for refusal in outgoing.to_server {
                        let (server, headers) = (self.server, self.headers.clone());
                        server
                            .upstream
                            .send(Method::POST, server.url.clone(), headers, refusal.into_line().into())
                            .await?;
                    }
                }
                Ok(_) if is_pending && messages.last_id.is_some() => messages = self.resume(&messages).await?,
                Ok(_) => break,
            }
        }
        Ok(())
    }

    /// A server may close a stream, and have the client ask for the rest. The answer must come through this exchange.
    async fn resume(&mut self, ended: &Messages<Incoming>) -> Result<Messages<Incoming>> {
        let lost = || bad_answer("the server's stream broke off, and cannot be taken up again");
        let id = ended.last_id.clone().and_then(|id| HeaderValue::from_maybe_shared(id).ok()).ok_or_else(lost)?;
        self.headers.insert("last-event-id", id);
        sleep(ended.retry.clamp(POLL_EVERY, KEEP_ALIVE_EVERY)).await;
        let response =
            self.send(Method::GET, Bytes::new()).await?.filter(|it| it.status().is_success()).ok_or_else(lost)?;
        let (head, body) = response.into_parts();
        let mut messages = Messages::new(&head.headers, body);
        (messages.last_id, messages.retry) = (ended.last_id.clone(), ended.retry);
        Ok(messages)
    }

    async fn tell(&mut self, messages: Vec<Message>) {
        for line in messages.into_iter().map(Message::into_line) {
            match self.outlet {
                Outlet::Streaming(_) => {
                    _ = self.outlet.send([b"event: message\ndata: ", line.trim_ascii_end(), b"\n\n"].concat()).await
                }
                _ => _ = self.outlet.reply(json_response(StatusCode::OK, line)),
            }
        }
    }

    /// A request that still has no answer gets an error that its model can read.
    async fn close(mut self, outcome: Result<()>) -> Result<()> {
        let why = outcome.as_ref().err().map_or("the server did not answer".into(), |refusal| refusal.message.clone());
        let may_have_run = self.may_have_run;
        let refusals = self.drive(move |exchange| exchange.close(&why, may_have_run)).await?.to_client;
        let is_answered = !refusals.is_empty();
        self.tell(refusals).await;
        self.server.running.borrow_mut().retain(|_, it| !Rc::ptr_eq(it, &self.cancelled));
        let mut idle = self.server.idle.borrow_mut();
        let has_room = idle.len() < MAX_IDLE;
        idle.extend(self.exchange.filter(|_| has_room));
        if is_answered || outcome.is_ok() {
            self.outlet.reply(json_response(StatusCode::ACCEPTED, ""));
            return Ok(());
        }
        outcome
    }
}
