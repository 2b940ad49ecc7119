//! `sinkwatch mcp --url`: lets a client that starts its servers use a remote one.

use std::cell::RefCell;
use std::io::Write;
use std::rc::Rc;
use std::time::Duration;

use bytes::Bytes;
use hyper::header::{ACCEPT, CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue};
use hyper::{Method, Response, StatusCode};
use serde_json::Value;
use sinkwatch_api::protocol::gateway::OnBehalf;
use sinkwatch_api::terminal::{clip, complain};
use sinkwatch_host::home::Home;
use sinkwatch_mcp::answers::{self, INTERNAL_ERROR, INVALID_REQUEST};
use sinkwatch_mcp::wire::{self, Message, Unreadable};
use tokio::sync::mpsc;
use tokio::task::{JoinSet, spawn_local};
use tokio::time::{sleep, timeout};

use super::Server;
use super::headers::{SESSION, VERSION};
use super::messages::Messages;
use crate::daemon::Daemon;
use crate::http::{Body, Outlet, PATIENCE, read_whole};
use crate::runtime::on_one_thread;
use crate::settings::Error;
use crate::upstream::Upstream;

/// Once the client's input has ended, for the answers that are under way, and then for ending the session.
const LAST_WORDS: Duration = Duration::from_secs(5);

pub struct Remote {
    pub url: String,
    /// Each as `Name: value`.
    pub headers: Vec<String>,
    pub agent: String,
    pub session: Option<String>,
}

struct Bridge {
    server: Rc<Server>,
    session: Option<String>,
    headers: RefCell<HeaderMap>,
}

fn print(message: Message) {
    let mut output = std::io::stdout().lock();
    // A client that has gone closes our input too.
    let _ = output.write_all(&message.into_line()).and_then(|()| output.flush());
}

impl Bridge {
    async fn request(&self, method: Method, body: Bytes) -> Option<Response<Body>> {
        let ((mut outlet, response), server) = (Outlet::new(), Rc::clone(&self.server));
        let client = (OnBehalf { pid: std::process::id(), sees_all: false }, self.session.clone());
        let head = (method, self.headers.borrow().clone());
        spawn_local(async move {
            if let Err(refusal) = server.serve(client, head, body, &mut outlet).await {
                outlet.fail(&refusal).await;
            }
        });
        response.await.ok()
    }

    /// `is_greeting` says that it answers `initialize`.
    async fn pass_on(&self, response: Response<Body>, is_greeting: bool) {
        let (head, body) = response.into_parts();
        let mut messages = Messages::new(&head.headers, body);
        while let Ok(Some(Ok(message))) = messages.next().await {
            let version = message.body()["result"]["protocolVersion"].as_str().filter(|_| is_greeting);
            if let Some(version) = version.and_then(|it| HeaderValue::from_str(it).ok()) {
                let mut headers = self.headers.borrow_mut();
                headers.insert(VERSION, version);
                head.headers.get(SESSION).map(|id| headers.insert(SESSION, id.clone()));
            }
            print(message);
        }
    }

    async fn post(self: Rc<Self>, message: Message) {
        let (id, is_greeting) =
            (message.method().map(|_| message.id().clone()), message.method() == Some("initialize"));
        let Some(mut response) = self.request(Method::POST, message.into_line().into()).await else { return };
        let status = response.status();
        if status.is_success() {
            return self.pass_on(response, is_greeting).await;
        }
        let said = read_whole(response.body_mut(), PATIENCE).await.unwrap_or_default();
        let error =
            serde_json::from_slice::<Value>(&said).map(|mut it| it.get_mut("error").map(Value::take)).ok().flatten();
        let advice = if status == StatusCode::UNAUTHORIZED { ". Give it a token with --header" } else { "" };
        let text = format!("the server answered {status}{advice}: {}", clip(&String::from_utf8_lossy(&said), 400));
        match (id.filter(|id| !id.is_null()), error) {
            // A client tells the server's generation by this error's code.
            (Some(id), Some(error)) if error["code"].as_i64().is_some_and(|code| code < 0) => {
                print(serde_json::json!({"jsonrpc": "2.0", "id": id, "error": error}).into());
            }
            (Some(id), _) => print(answers::error(&id, INTERNAL_ERROR, &text)),
            (None, _) => complain(&text),
        }
    }

    /// For what the server says unasked. Not every server has such a stream.
    async fn listen(self: Rc<Self>) {
        while let Some(response) =
            self.request(Method::GET, Bytes::new()).await.filter(|it| it.status() == StatusCode::OK)
        {
            self.pass_on(response, false).await;
            sleep(Duration::from_secs(1)).await;
        }
    }
}

fn header(line: &str) -> Option<(HeaderName, HeaderValue)> {
    let (name, value) = line.split_once(':')?;
    Some((name.trim().parse().ok()?, value.trim().parse().ok()?))
}

/// Relays until the client's input ends.
pub fn relay(home: &Home, remote: Remote, settings: sinkwatch_mcp::Settings) -> Result<(), Error> {
    let url = remote.url.parse().ok().filter(|_| sinkwatch_api::http::is_web_url(&remote.url)).ok_or(Error::Url)?;
    let mut headers =
        remote.headers.iter().map(|line| header(line)).collect::<Option<HeaderMap>>().ok_or(Error::Header)?;
    headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    headers.insert(ACCEPT, HeaderValue::from_static("application/json, text/event-stream"));
    let (tell, mut input) = mpsc::channel(16);
    std::thread::Builder::new().spawn(move || {
        let mut stdin = std::io::stdin().lock();
        std::iter::from_fn(|| wire::next(&mut stdin).ok()?)
            .flatten()
            .try_for_each(|message| tell.blocking_send(message).ok())
    })?;
    on_one_thread(async {
        let server = Server::new(url, settings, Daemon::new(home.clone(), remote.agent).into(), Upstream::new().into());
        let bridge = Rc::new(Bridge { server: server.into(), session: remote.session, headers: headers.into() });
        let mut requests = JoinSet::new();
        while let Some(message) = input.recv().await {
            while requests.try_join_next().is_some() {}
            let message = match message {
                Ok(message) => message,
                Err(Unreadable { why, id, .. }) => {
                    print(answers::error(&id, INVALID_REQUEST, &format!("the message was not passed on: {why}")));
                    continue;
                }
            };
            // Nothing may overtake the greeting.
            match message.method() {
                Some("initialize") => Rc::clone(&bridge).post(message).await,
                Some("notifications/initialized") => {
                    Rc::clone(&bridge).post(message).await;
                    spawn_local(Rc::clone(&bridge).listen());
                }
                _ => drop(requests.spawn_local(Rc::clone(&bridge).post(message))),
            }
        }
        let _ = timeout(LAST_WORDS, requests.join_all()).await;
        if bridge.headers.borrow().contains_key(SESSION) {
            let _ = timeout(LAST_WORDS, bridge.request(Method::DELETE, Bytes::new())).await;
        }
        Ok(())
    })
}
