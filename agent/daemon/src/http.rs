//! Serves `/metrics`, `/healthz` and `/readyz`.

use std::convert::Infallible;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::{ALLOW, CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::spawn_local;

use crate::daemon::Shared;
use crate::server::ACCEPT_BACKOFF;
use crate::status;

const MAX_HEAD: usize = 8192;
const MAX_CONNECTIONS: usize = 64;
const TIMEOUT: Duration = Duration::from_secs(10);

pub fn start(listener: std::net::TcpListener, daemon: &Shared) -> Result<()> {
    listener.set_nonblocking(true)?;
    // Each connection holds a clone of the outer one, so its count is the number open.
    let (listener, daemon) = (TcpListener::from_std(listener)?, Rc::new(Rc::clone(daemon)));
    spawn_local(async move {
        loop {
            match listener.accept().await {
                Ok((stream, _)) if Rc::strong_count(&daemon) <= MAX_CONNECTIONS => {
                    drop(spawn_local(serve(stream, Rc::clone(&daemon))))
                }
                Ok(_) => {}
                Err(_) => tokio::time::sleep(ACCEPT_BACKOFF).await,
            }
        }
    });
    Ok(())
}

async fn serve(stream: TcpStream, daemon: Rc<Shared>) {
    let service = service_fn(|request| std::future::ready(Ok::<_, Infallible>(respond(&request, &daemon))));
    let connection = http1::Builder::new()
        .keep_alive(false)
        .half_close(true)
        .max_buf_size(MAX_HEAD)
        .serve_connection(TokioIo::new(stream), service);
    // A client that fails or dawdles harms only itself.
    let _ = tokio::time::timeout(TIMEOUT, connection).await;
}

fn respond(request: &Request<Incoming>, daemon: &Shared) -> Response<Full<Bytes>> {
    let (status, body) = match request.uri().path() {
        _ if ![Method::GET, Method::HEAD].contains(request.method()) => {
            (StatusCode::METHOD_NOT_ALLOWED, "only GET and HEAD are served\n".into())
        }
        "/metrics" => match status::scrape(&mut daemon.borrow_mut()) {
            Ok(text) => (StatusCode::OK, text),
            Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}\n")),
        },
        "/readyz" if daemon.borrow().state.cx.log.is_failing() => {
            (StatusCode::SERVICE_UNAVAILABLE, "the log cannot be written\n".into())
        }
        "/healthz" | "/readyz" => (StatusCode::OK, "ok\n".into()),
        _ => (StatusCode::NOT_FOUND, "try /metrics, /healthz or /readyz\n".into()),
    };
    let mut response = Response::new(Full::from(body));
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("text/plain; version=0.0.4; charset=utf-8"));
    response.headers_mut().insert(ALLOW, HeaderValue::from_static("GET, HEAD"));
    response
}
