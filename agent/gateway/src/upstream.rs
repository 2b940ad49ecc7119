//! The HTTP client towards providers and remote MCP servers. It follows no redirect.

use std::cell::OnceCell;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use bytes::Bytes;
use http_body_util::Full;
use hyper::body::Incoming;
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::{Method, Request, Response, Uri};
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::proxy::Tunnel;
use hyper_util::client::legacy::connect::{Connect, HttpConnector};
use hyper_util::client::proxy::matcher::Matcher;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use sinkwatch_engine::destinations::Place;
use tokio::net::TcpStream;
use tower_service::Service;

use crate::http::{Result, SESSION_HEADER, bad_answer, causes, drop_hop_headers};

pub const CONNECT_TIMEOUT: Duration = Duration::from_secs(30);
/// Under uvicorn's 5 s, so that no request is sent just as a server closes the connection.
const IDLE_TIMEOUT: Duration = Duration::from_secs(4);
/// Of each connection. hyper would let it grow to 400 KB.
pub const MAX_BUFFER: usize = 32 << 10;

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Connects through the proxy that the environment names, if there is one for that host.
#[derive(Clone)]
struct Connector {
    direct: HttpConnector,
    proxies: Arc<Matcher>,
}

impl Service<Uri> for Connector {
    type Response = TokioIo<TcpStream>;
    type Error = Failure;
    type Future = Pin<Box<dyn Future<Output = std::result::Result<Self::Response, Failure>> + Send>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<std::result::Result<(), Failure>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, to: Uri) -> Self::Future {
        let is_local = to.host().and_then(|host| Place::new(host, None)).is_some_and(|place| place.is_local());
        let (mut direct, proxy) = (self.direct.clone(), self.proxies.intercept(&to).filter(|_| !is_local));
        Box::pin(async move {
            let Some(proxy) = proxy else { return Ok(direct.call(to).await?) };
            if proxy.uri().scheme_str() != Some("http") {
                return Err("the gateway can go only through a proxy whose URL starts with http://".into());
            }
            let tunnel = Tunnel::new(proxy.uri().clone(), direct);
            let mut tunnel = proxy.basic_auth().into_iter().fold(tunnel, |tunnel, it| tunnel.with_auth(it.clone()));
            let usual = if to.scheme_str() == Some("https") { 443 } else { 80 };
            let end = format!("{}:{}", to.host().unwrap_or_default(), to.port_u16().unwrap_or(usual));
            Ok(tunnel.call(end.parse()?).await?)
        })
    }
}

fn client<C: Connect + Clone>(connector: C) -> Client<C, Full<Bytes>> {
    let mut builder = Client::builder(TokioExecutor::new());
    builder
        .pool_timer(TokioTimer::new())
        .pool_idle_timeout(IDLE_TIMEOUT)
        .http1_max_buf_size(MAX_BUFFER)
        .build(connector)
}

type Secure = Client<HttpsConnector<Connector>, Full<Bytes>>;

pub struct Upstream {
    connector: Connector,
    plain: Client<Connector, Full<Bytes>>,
    /// Reading the machine's certificates takes a while, and one that needs none may have none.
    secure: OnceCell<Result<Secure>>,
}

impl Upstream {
    pub fn new() -> Self {
        let mut direct = HttpConnector::new();
        direct.enforce_http(false);
        direct.set_nodelay(true);
        direct.set_connect_timeout(Some(CONNECT_TIMEOUT));
        direct.set_keepalive(Some(CONNECT_TIMEOUT));
        let connector = Connector { direct, proxies: Matcher::from_env().into() };
        Self { plain: client(connector.clone()), connector, secure: OnceCell::new() }
    }

    #[expect(deprecated, reason = "the provider with post-quantum key exchange takes minutes to compile")]
    fn secure(&self) -> Result<&Secure> {
        let build = || {
            let tls = HttpsConnectorBuilder::new()
                .with_provider_and_platform_verifier(rustls::crypto::ring::default_provider());
            let tls = tls.map_err(|error| bad_answer(format!("cannot read this machine's certificates: {error}")))?;
            Ok(client(tls.https_only().enable_http1().wrap_connector(self.connector.clone())))
        };
        self.secure.get_or_init(build).as_ref().map_err(Clone::clone)
    }

    /// `headers` are a client's. The answer is asked for uncompressed, so that it can be read.
    pub async fn send(
        &self,
        method: Method,
        to: Uri,
        mut headers: HeaderMap,
        body: Bytes,
    ) -> Result<Response<Incoming>> {
        drop_hop_headers(&mut headers);
        ["host", "content-length", SESSION_HEADER].into_iter().for_each(|name| drop(headers.remove(name)));
        headers.insert(header::ACCEPT_ENCODING, HeaderValue::from_static("identity"));
        let (host, is_secure) = (
            to.authority().and_then(|it| it.as_str().rsplit('@').next()).unwrap_or_default().to_owned(),
            to.scheme_str() == Some("https"),
        );
        let mut request = Request::new(Full::new(body));
        (*request.method_mut(), *request.uri_mut(), *request.headers_mut()) = (method, to, headers);
        let response = if is_secure { self.secure()?.request(request) } else { self.plain.request(request) };
        response.await.map_err(|error| bad_answer(format!("cannot reach {host}: {}", causes(&error))))
    }
}
