//! Stands before an agent's HTTP proxies, so that the kernel learns which host each connection is for.
//!
//! The kernel sends the agent's connections to a proxy here instead. Each request's host is judged, as a connection by
//! whoever made the request. What follows a CONNECT is passed on unread.

use std::cell::RefCell;
use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::time::Duration;

use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper::client::conn::http1::{Builder, SendRequest};
use hyper::header::{CONNECTION, HOST, HeaderValue};
use hyper::service::service_fn;
use hyper::upgrade::OnUpgrade;
use hyper::{Method, Request, Response, StatusCode, Uri};
use hyper_util::rt::TokioIo;
use serde::de::IgnoredAny;
use sinkwatch_api::protocol::gateway::{GatewayRequest, Redirection};
use sinkwatch_api::terminal::complain;
use sinkwatch_engine::destinations::Place;
use tokio::io::copy_bidirectional_with_sizes;
use tokio::net::{TcpListener, TcpStream, lookup_host};
use tokio::task::spawn_local;
use tokio::time::{sleep, timeout};

use crate::daemon::{self, Daemon};
use crate::http::{Body, Result, bad_answer, bad_request, causes, refuse, text};
use crate::server::{accept, http_server};
use crate::settings::Error;
use crate::sockets::Ends;
use crate::upstream::{CONNECT_TIMEOUT, MAX_BUFFER};

const LOOK_UP_EVERY: Duration = Duration::from_secs(30);
/// For each proxy. Earlier ones are kept, since a client may have cached them.
const MAX_ADDRESSES: usize = 8;

struct Proxy {
    place: Place,
    /// The gateway's, for this proxy.
    port: u16,
    /// The latest come first.
    addresses: RefCell<Vec<SocketAddr>>,
}

pub struct Tunnels {
    daemon: Rc<Daemon>,
    proxies: Vec<Proxy>,
    server: Option<(u16, u16)>,
    /// All that the gateway listens on.
    ports: Vec<u16>,
}

/// One client's connection. It has one of its own to the proxy, which some ways to log in need.
struct Connection {
    tunnels: Rc<Tunnels>,
    proxy: usize,
    socket: Result<u64>,
    onward: RefCell<Option<SendRequest<Incoming>>>,
    upgrade: RefCell<Option<(OnUpgrade, OnUpgrade)>>,
}

impl Tunnels {
    /// `server` has the gateway's other ports, if it serves: that for the agent, and that for its sealed processes.
    pub async fn start(
        daemon: Rc<Daemon>,
        proxies: Vec<(Place, TcpListener)>,
        server: Option<(u16, u16)>,
    ) -> std::result::Result<(), Error> {
        let (places, listeners): (Vec<_>, Vec<_>) = proxies.into_iter().unzip();
        let mut ports = listeners.iter().map(|it| Ok(it.local_addr()?.port())).collect::<io::Result<Vec<_>>>()?;
        let proxy = |(place, &port)| Proxy { place, port, addresses: RefCell::default() };
        let proxies = places.into_iter().zip(&ports).map(proxy).collect();
        ports.extend(server.into_iter().flat_map(<[u16; 2]>::from));
        let tunnels = Rc::new(Self { daemon, proxies, server, ports });
        tunnels.look_up().await;
        tunnels.redirect().await?;
        for Proxy { place, .. } in tunnels.proxies.iter().filter(|it| it.addresses.borrow().is_empty()) {
            complain(&format!(
                "cannot look up the proxy {place}. Until that succeeds, rules would not see the hosts behind it"
            ));
        }
        for (proxy, listener) in listeners.into_iter().enumerate() {
            let tunnels = Rc::clone(&tunnels);
            spawn_local(accept(listener, move |stream, ends| serve(Rc::clone(&tunnels), proxy, stream, ends)));
        }
        spawn_local(async move {
            let mut is_outdated = false;
            loop {
                sleep(LOOK_UP_EVERY).await;
                is_outdated = (tunnels.look_up().await || is_outdated) && tunnels.redirect().await.is_err();
            }
        });
        Ok(())
    }

    /// Returns whether a proxy has a new address.
    async fn look_up(&self) -> bool {
        let mut has_new = false;
        for Proxy { place, addresses, .. } in &self.proxies {
            for mut found in lookup_host(place.to_string()).await.into_iter().flatten() {
                // As the kernel takes it.
                if found.is_ipv4() && found.ip().is_unspecified() {
                    found.set_ip(Ipv4Addr::LOCALHOST.into());
                }
                let mut known = addresses.borrow_mut();
                if !known.contains(&found) {
                    known.truncate(MAX_ADDRESSES - 1);
                    known.insert(0, found);
                    has_new = true;
                }
            }
        }
        has_new
    }

    async fn redirect(&self) -> daemon::Result<()> {
        let route = |from, port| {
            let screened = self.server.filter(|&(own, _)| own == port);
            Redirection { from, port, sealed_port: screened.map_or(port, |(_, other)| other) }
        };
        let mut routes = Vec::from_iter(self.ports.iter().map(|&port| route((Ipv4Addr::LOCALHOST, port).into(), port)));
        for Proxy { port, addresses, .. } in &self.proxies {
            routes.extend(addresses.borrow().iter().map(|&address| route(address, *port)));
        }
        self.ask::<IgnoredAny>(GatewayRequest::Redirect { routes }).await.map(drop)
    }

    async fn ask<T: serde::de::DeserializeOwned>(&self, request: GatewayRequest) -> daemon::Result<T> {
        self.daemon.ask(&sinkwatch_api::protocol::Request::Gateway(request), None).await
    }

    fn is_proxy(&self, to: &Place) -> bool {
        let is_at = |proxy: &Proxy| proxy.addresses.borrow().iter().any(|&address| Place::from(address) == *to);
        self.proxies.iter().any(|it| it.place.port == to.port && (it.place == *to || to.is_local() || is_at(it)))
    }

    async fn judge(&self, socket: u64, method: &Method, place: Place) -> Result<()> {
        // Inside a tunnel to the proxy, a client could ask for any host. And the gateway would take the proxy for the client.
        let is_gateway = place.is_local() && place.port.is_some_and(|port| self.ports.contains(&port));
        if is_gateway || (method == Method::CONNECT && self.is_proxy(&place)) {
            return Err(refuse(
                StatusCode::FORBIDDEN,
                format!("{place} is the proxy or the gateway itself: connect to it directly"),
            ));
        }
        self.daemon.await_restart().await;
        match self.ask(GatewayRequest::Open { socket, place: place.clone() }).await {
            Ok(true) => Ok(()),
            Ok(false) => {
                Err(refuse(StatusCode::FORBIDDEN, format!("a rule refuses {place}; `sinkwatch events` says which")))
            }
            Err(error) if self.daemon.excuses(&error) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}

/// Where a request is for. It is made to say so in only one way, since proxies differ on which part counts.
fn destination(request: &mut Request<Incoming>) -> Option<Place> {
    let named = request.uri().authority().cloned().or_else(|| text(request.headers(), "host")?.parse().ok())?;
    let usual = match request.uri().scheme_str() {
        Some("https" | "wss") => 443,
        Some("ftp") => 21,
        _ => 80,
    };
    let has_bad_port = named.port().is_none() && !named.as_str().ends_with(named.host());
    let place = Place::new(named.host(), Some(named.port_u16().unwrap_or(usual))).filter(|_| !has_bad_port)?;
    if request.method() == Method::CONNECT {
        *request.uri_mut() = Uri::try_from(place.to_string()).ok()?;
    }
    let host = HeaderValue::from_str(named.as_str().rsplit('@').next()?).ok()?;
    request.headers_mut().insert(HOST, host);
    Some(place)
}

async fn serve(tunnels: Rc<Tunnels>, proxy: usize, stream: TcpStream, ends: Ends) {
    let socket = ends.clients_socket().map(|socket| socket.cookie);
    let connection = Connection { tunnels, proxy, socket, onward: RefCell::default(), upgrade: RefCell::default() };
    let service = service_fn(|request| connection.respond(request));
    let mut server = http_server();
    // A client that fails harms only itself.
    let _ = server
        .half_close(true)
        .preserve_header_case(true)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades()
        .await;
    if let Some((client, onward)) = connection.upgrade.take()
        && let (Ok(client), Ok(onward)) = (client.await, onward.await)
    {
        let _ =
            copy_bidirectional_with_sizes(&mut TokioIo::new(client), &mut TokioIo::new(onward), MAX_BUFFER, MAX_BUFFER)
                .await;
    }
    if let Ok(socket) = connection.socket {
        // If the daemon is away, the entry goes with the agent.
        let _ = connection.tunnels.ask::<IgnoredAny>(GatewayRequest::Close { socket }).await;
    }
}

impl Connection {
    async fn respond(&self, request: Request<Incoming>) -> std::result::Result<Response<Body>, Infallible> {
        let mut response = self.forward(request).await.unwrap_or_else(|refusal| refusal.to_response());
        // The kernel would judge the start of the next request as if it were for this one's host.
        if self.upgrade.borrow().is_none() && response.status() != StatusCode::PROXY_AUTHENTICATION_REQUIRED {
            response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
            response.headers_mut().remove("proxy-connection");
        }
        Ok(response)
    }

    async fn dial(&self) -> io::Result<SendRequest<Incoming>> {
        let addresses = self.tunnels.proxies[self.proxy].addresses.borrow().clone();
        let stream = timeout(CONNECT_TIMEOUT, TcpStream::connect(&addresses[..])).await??;
        stream.set_nodelay(true)?;
        let handshake = Builder::new().preserve_header_case(true).handshake(TokioIo::new(stream)).await;
        let (sender, connection) = handshake.map_err(io::Error::other)?;
        spawn_local(connection.with_upgrades());
        Ok(sender)
    }

    async fn forward(&self, mut request: Request<Incoming>) -> Result<Response<Body>> {
        let place =
            destination(&mut request).ok_or_else(|| bad_request("this request to the proxy names no valid host"))?;
        self.tunnels.judge(self.socket.clone()?, request.method(), place).await?;

        let proxy = &self.tunnels.proxies[self.proxy].place;
        let failed = |error: &(dyn std::error::Error + 'static)| {
            bad_answer(format!("cannot reach the proxy {proxy}: {}", causes(error)))
        };
        let mut onward = match self.onward.take() {
            Some(mut onward) => onward.ready().await.ok().map(|()| onward),
            None => None,
        };
        let sender = match &mut onward {
            Some(sender) => sender,
            None => onward.insert(self.dial().await.map_err(|error| failed(&error))?),
        };
        let (is_connect, client) = (request.method() == Method::CONNECT, hyper::upgrade::on(&mut request));
        let mut response = sender.send_request(request).await.map_err(|error| failed(&error))?;
        if response.status() == StatusCode::SWITCHING_PROTOCOLS || (is_connect && response.status().is_success()) {
            self.upgrade.replace(Some((client, hyper::upgrade::on(&mut response))));
            // Some proxies send these, which hyper refuses to.
            ["content-length", "transfer-encoding"]
                .into_iter()
                .for_each(|name| drop(response.headers_mut().remove(name)));
        }
        self.onward.replace(onward);
        Ok(response.map(|body| body.map_err(io::Error::other).boxed_unsync()))
    }
}
