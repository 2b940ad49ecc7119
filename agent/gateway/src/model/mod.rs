//! Stands between an agent and its model.
//!
//! What is new in a [`request`] is observed before the model reads it. The [`relay`] passes the reply on, in one of four
//! [`formats`], and holds each call back until it has its [`rulings`].

mod formats;
mod relay;
mod request;
mod routes;
mod rulings;
mod tools;

use std::cell::RefCell;
use std::collections::HashMap;
use std::io;
use std::rc::Rc;

use bytes::Bytes;
use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper::http::request::Parts;
use hyper::{HeaderMap, Response, StatusCode};
use serde_json::Value;
use sinkwatch_engine::Label;
use tokio::sync::Semaphore;

use self::relay::Relay;
use self::request::Body;
pub use self::routes::Route;
use self::rulings::Referee;
use self::tools::Toolbox;
use crate::conversations::prompt::{Client, Message, Prompt, parse, scope_of};
use crate::conversations::{Conversations, Step};
use crate::digest::{Digest, digest};
use crate::http::{Outlet, Result, SESSION_HEADER, bad_answer, bad_request, has_type, is_compressed, refuse, text};
use crate::link::Link;
use crate::upstream::Upstream;

const MAX_TOOLBOXES: usize = 64;
/// Of the requests that are being read at once. Until the daemon has a new text, it takes several times its size.
const MAX_INTAKE: u32 = 4 << 20;
/// As the daemon has it.
const MAX_SESSION_BYTES: usize = 127;

pub struct Models {
    upstream: Rc<Upstream>,
    intake: Semaphore,
    conversations: RefCell<Conversations>,
    toolboxes: RefCell<HashMap<Digest, Rc<Toolbox>>>,
}

fn client_of(headers: &HeaderMap, toolbox: &Toolbox) -> Client {
    match text(headers, "user-agent").unwrap_or_default() {
        name if name.starts_with("claude-cli/") || name.starts_with("GeminiCLI") => Client::CodingAgent,
        name if name.starts_with("codex") => Client::Codex,
        _ if toolbox.has_shell => Client::WithShell,
        _ => Client::Plain,
    }
}

pub fn named_session(headers: &HeaderMap) -> Result<Option<&str>> {
    let named = text(headers, SESSION_HEADER).filter(|id| (1..=MAX_SESSION_BYTES).contains(&id.len()));
    if named.is_none() && headers.contains_key(SESSION_HEADER) {
        return Err(bad_request(format!(
            "the header {SESSION_HEADER} must have 1 to {MAX_SESSION_BYTES} ASCII characters"
        )));
    }
    Ok(named)
}

fn prompt_of<'a>(body: &'a Body, headers: &'a HeaderMap, toolbox: &Toolbox) -> Result<Prompt<'a>> {
    let client = client_of(headers, toolbox);
    // A coding agent puts its own session's id there, which a fork changes.
    let user = (!client.is_coding_agent()).then_some([&body.user, &body.safety_identifier, &body.metadata["user_id"]]);
    Ok(Prompt {
        client,
        has_tools: toolbox.has_any,
        scope: scope_of(user),
        session: named_session(headers)?,
        stored: body.conversation.as_str().or(body.conversation["id"].as_str()).map(String::from),
        previous: body.previous_response_id.clone(),
        has_cached_content: body.cached_content.is_some(),
        // They quote the project's files, so they are not the user's. Hooks do not report them either.
        instructions: body.system.filter(|_| client == Client::Plain).map(|it| Message::instructions(it.get(), client)),
        messages: body.raw_messages().into_iter().map(|raw| Message::new(raw, client)).collect(),
    })
}

fn pass_unread(response: Response<Incoming>, outlet: &mut Outlet) {
    outlet.reply(response.map(|body| body.map_err(io::Error::other).boxed_unsync()));
}

impl Models {
    pub fn new(upstream: Rc<Upstream>) -> Self {
        Self {
            upstream,
            intake: Semaphore::new(MAX_INTAKE as usize),
            conversations: RefCell::default(),
            toolboxes: RefCell::default(),
        }
    }

    /// `head` has the upstream's URL and key already.
    pub async fn serve(
        &self,
        link: Link,
        route: Route,
        (head, body): (Parts, Bytes),
        outlet: &mut Outlet,
    ) -> Result<()> {
        let Route::Generates { format, streams } = route else {
            self.forward(head, body, outlet).await?.into_iter().for_each(|response| pass_unread(response, outlet));
            return Ok(());
        };
        let (referee, body, asks_for_stream) = self.take_in(link, &head.headers, body).await?;
        let Some(response) = self.forward(head, body, outlet).await? else { return Ok(()) };
        let (status, headers) = (response.status(), response.headers());
        if status.is_client_error() || status.is_server_error() {
            pass_unread(response, outlet);
            return Ok(());
        } else if !status.is_success() {
            return Err(bad_answer(
                "the provider redirects this request, and the client would go there unguarded; correct its base URL",
            ));
        } else if is_compressed(headers) {
            return Err(bad_answer(
                "the provider compressed its reply though it was asked not to, so it cannot be read",
            ));
        }
        let is_stream =
            has_type(headers, "event-stream") || ((streams || asks_for_stream) && !has_type(headers, "json"));
        let (mut relay, response) = (Relay::new(format, referee), response.into_parts());
        let outcome = if is_stream {
            relay.pass_stream(response, outlet).await
        } else {
            relay.pass_whole(response, outlet).await
        };
        relay.finish(outlet, outcome).await;
        Ok(())
    }

    /// None if the client has gone. The provider then sees its connection close.
    async fn forward(&self, head: Parts, body: Bytes, outlet: &mut Outlet) -> Result<Option<Response<Incoming>>> {
        tokio::select! {
            response = self.upstream.send(head.method, head.uri, head.headers, body) => response.map(Some),
            () = outlet.closed() => Ok(None),
        }
    }

    fn toolbox(&self, body: &Body) -> (Rc<Toolbox>, Digest) {
        let definitions = [body.tools, body.functions].map(|it| it.map_or("null", |it| it.get()));
        let (mut known, key) = (self.toolboxes.borrow_mut(), digest(definitions));
        if known.len() >= MAX_TOOLBOXES && !known.contains_key(&key) {
            known.clear();
        }
        let read = || Toolbox::of(&Value::from_iter(definitions.map(|it| parse(it.as_bytes())))).into();
        (Rc::clone(known.entry(key).or_insert_with(read)), key)
    }

    /// Has what is new in the request observed. Returns also the body to send, and whether that asks for a stream.
    async fn take_in(&self, mut link: Link, headers: &HeaderMap, bytes: Bytes) -> Result<(Referee<'_>, Bytes, bool)> {
        if is_compressed(headers) {
            return Err(refuse(
                StatusCode::UNSUPPORTED_MEDIA_TYPE,
                "a compressed request cannot be read; have the client send it plain",
            ));
        }
        // No request takes all the room.
        let _room = self.intake.acquire_many(bytes.len().try_into().unwrap_or(MAX_INTAKE).min(MAX_INTAKE / 2)).await;
        let text = str::from_utf8(&bytes).map_err(|error| bad_request(format!("the body is not UTF-8: {error}")))?;
        let body = Body::read(text)?;
        let (toolbox, tools) = self.toolbox(&body);
        let prompt = prompt_of(&body, headers, &toolbox)?;
        link.sees_all = prompt.client == Client::Plain || (prompt.client == Client::WithShell && body.system.is_none());
        let surroundings =
            if prompt.client.is_coding_agent() { link.surroundings().await.ok().flatten() } else { None };
        let hooks = surroundings.filter(|it| it.hooked).map(|it| it.session);

        let place = self.conversations.borrow_mut().follow(&prompt);
        let session = Rc::clone(&place.conversation.borrow().session);
        if place.conversation.borrow_mut().known.insert(digest((tools, body.web_search_options.is_some()))) {
            let searched = body.web_search_options.map(|_| Label::stored("web"));
            toolbox.unseen.iter().cloned().chain(searched).for_each(|source| session.add(Step::Text(source, None)));
            if !toolbox.tools.is_empty() {
                session.add(Step::Tools(toolbox.definitions()));
            }
        }
        let (conversations, client) = (&self.conversations, prompt.client);
        let referee = Referee { link, conversations, place, session, client, toolbox, hooks, undelivered: Vec::new() };
        // If this fails the text goes on to the model, and the reply's calls are refused.
        let _ = referee.catch_up().await;
        let amended = request::amend(text, &prompt, &mut referee.place.conversation.borrow_mut());
        Ok((referee, amended.map_or_else(|| bytes.clone(), Bytes::from), body.stream == Some(true)))
    }
}
