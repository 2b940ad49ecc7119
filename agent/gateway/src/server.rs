//! Accepts connections, admits each request, and passes it to the part that serves its path.

use std::convert::Infallible;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use hyper::body::Incoming;
use hyper::http::request::Parts;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OnceCell, Semaphore};
use tokio::task::spawn_local;
use tokio::time::{sleep, timeout};

use crate::api::Api;
use crate::callers::{Caller, Callers, sealed};
use crate::daemon::Daemon;
use crate::http::{Body, Outlet, PATIENCE, Refusal, Result, bad_request, next_chunk, read_whole, refuse, text};
use crate::link::Link;
use crate::mcp::Server;
use crate::model::{Models, Route};
use crate::providers::{Provider, credential, is_same};
use crate::sockets::Ends;
use crate::upstream::MAX_BUFFER;

const MAX_CONNECTIONS: usize = 4096;
/// Longer than clients keep a connection that they do not use.
const IDLE_TIMEOUT: Duration = Duration::from_secs(600);
/// For the rest of a request that is refused. Most clients read no answer until they have sent it all.
const LINGER: Duration = Duration::from_secs(5);

pub struct Gateway {
    pub token: String,
    pub daemon: Rc<Daemon>,
    pub callers: Callers,
    pub providers: Vec<Provider>,
    pub models: Models,
    pub servers: Vec<Rc<Server>>,
    pub api: Api,
}

struct Connection {
    gateway: Rc<Gateway>,
    ends: Ends,
    caller: OnceCell<Rc<Caller>>,
}

/// Runs `serve` for each connection, in a task of its own.
pub async fn accept<F: Future + 'static>(listener: TcpListener, serve: impl Fn(TcpStream, Ends) -> F) {
    let room = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(place) = Arc::clone(&room).acquire_owned().await {
        let accepted = listener.accept().await.and_then(|(stream, peer)| {
            stream.set_nodelay(true)?;
            Ok((Ends { own: stream.local_addr()?, peer }, stream))
        });
        let Ok((ends, stream)) = accepted else {
            // We are out of descriptors.
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        let work = serve(stream, ends);
        spawn_local(async move { drop((work.await, place)) });
    }
}

pub fn http_server() -> http1::Builder {
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(IDLE_TIMEOUT).max_buf_size(MAX_BUFFER).auto_date_header(false);
    builder
}

pub async fn serve(gateway: Rc<Gateway>, stream: TcpStream, ends: Ends) {
    let connection = Rc::new(Connection { gateway, ends, caller: OnceCell::new() });
    let service = service_fn(|request| respond(Rc::clone(&connection), request));
    // A client that fails harms only itself.
    let _ = http_server().serve_connection(TokioIo::new(stream), service).await;
}

/// For the port to which the kernel sends sealed processes.
pub async fn turn_away(stream: TcpStream, _: Ends) {
    let refuse = async |request: Request<Incoming>| {
        linger(&mut request.into_body()).await;
        Ok::<_, Infallible>(refuse(StatusCode::FORBIDDEN, sealed()).to_response())
    };
    let _ = http_server().keep_alive(false).serve_connection(TokioIo::new(stream), service_fn(refuse)).await;
}

async fn linger(body: &mut Incoming) {
    let _ = timeout(LINGER, async { while let Ok(Some(_)) = next_chunk(body).await {} }).await;
}

async fn respond(
    connection: Rc<Connection>,
    request: Request<Incoming>,
) -> std::result::Result<Response<Body>, Infallible> {
    let (mut outlet, response) = Outlet::new();
    spawn_local(async move {
        let (head, mut body) = request.into_parts();
        if let Err(refusal) = connection.serve(head, &mut body, &mut outlet).await {
            outlet.fail(&refusal).await;
            linger(&mut body).await;
        }
    });
    let crashed =
        |_| refuse(StatusCode::INTERNAL_SERVER_ERROR, "the gateway failed; its standard error says why").to_response();
    Ok(response.await.unwrap_or_else(crashed))
}

fn unauthorised() -> Refusal {
    let advice = "use the base URL and the key that `sinkwatch run --gateway` sets, or that `sinkwatch gateway` prints";
    refuse(StatusCode::UNAUTHORIZED, format!("this request has a wrong path or lacks the gateway's token: {advice}"))
}

async fn read_request(body: &mut Incoming) -> Result<bytes::Bytes> {
    let theirs =
        |refusal: Refusal| if refusal.status.is_server_error() { bad_request(refusal.message) } else { refusal };
    read_whole(body, PATIENCE).await.map_err(theirs)
}

impl Connection {
    async fn admit(&self, has_token: bool, sees_all: bool) -> Result<Link> {
        let Gateway { daemon, callers, .. } = &*self.gateway;
        if !has_token {
            return Err(unauthorised());
        }
        let caller = self.caller.get_or_try_init(async || callers.admit(daemon, self.ends).await.map(Rc::new)).await?;
        Ok(Link { daemon: Rc::clone(daemon), caller: Rc::clone(caller), sees_all })
    }

    async fn serve(&self, mut head: Parts, body: &mut Incoming, outlet: &mut Outlet) -> Result<()> {
        let (gateway, uri) = (&*self.gateway, head.uri.clone());
        if uri.authority().is_some() {
            return Err(refuse(StatusCode::FORBIDDEN, "this is no proxy: it forwards only to its own upstreams"));
        }
        let first = uri.path().split('/').nth(1).unwrap_or_default();
        let has_token = is_same(first, &gateway.token);
        let path = if has_token { &uri.path()[1 + first.len()..] } else { uri.path() };

        let below = |provider: &Provider| path.strip_prefix(provider.mount).filter(|rest| rest.starts_with('/'));
        if let Some((provider, rest)) = gateway.providers.iter().find_map(|it| Some((it, below(it)?))) {
            let (to, has_key) = provider.authorise(&gateway.token, (rest, uri.query()), &mut head.headers)?;
            let link = self.admit(has_token || has_key, true).await?;
            let route = Route::of(&head, rest)?;
            head.uri = to;
            return gateway.models.serve(link, route, (head, read_request(body).await?), outlet).await;
        }
        if let Some(name) = path.strip_prefix("/mcp/") {
            let link = self.admit(has_token, false).await?;
            let server = gateway.servers.iter().find(|server| server.name() == name.trim_end_matches('/'));
            let server = server
                .ok_or_else(|| refuse(StatusCode::NOT_FOUND, "no server has that name; add one with --mcp NAME=URL"))?;
            return server.serve_client(link.client().await?, (head, read_request(body).await?), outlet).await;
        }
        let is_bearer =
            text(&head.headers, "authorization").is_some_and(|it| is_same(credential(it).1, &gateway.token));
        let link = self.admit(has_token || is_bearer, true).await?;
        gateway.api.serve(&link, (&head.method, path), &read_request(body).await?, outlet).await
    }
}
