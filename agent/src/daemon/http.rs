//! Serves `/metrics`, `/healthz` and `/readyz`: one GET per connection, which is too little to need a web framework.

use std::io;
use std::rc::Rc;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

use super::service::{ACCEPT_BACKOFF, Shared};

const MAX_HEAD: usize = 8192;
const MAX_CONNECTIONS: usize = 64;
const TIMEOUT: Duration = Duration::from_secs(10);

pub async fn serve(listener: TcpListener, daemon: Shared) {
    // Each connection holds a clone, so the count is the number open.
    let open = Rc::new(());
    loop {
        match listener.accept().await {
            Ok((stream, _)) if Rc::strong_count(&open) <= MAX_CONNECTIONS => {
                let (daemon, held) = (Rc::clone(&daemon), Rc::clone(&open));
                tokio::task::spawn_local(async move {
                    // A client that fails or dawdles harms only itself.
                    let _ = tokio::time::timeout(TIMEOUT, respond(stream, &daemon)).await;
                    drop(held);
                });
            }
            Ok(_) => {}
            Err(_) => tokio::time::sleep(ACCEPT_BACKOFF).await,
        }
    }
}

/// The method and the path, or None for anything that is not an HTTP request of a sane size.
async fn read_request(stream: &mut TcpStream) -> io::Result<Option<(String, String)>> {
    let mut head = Vec::with_capacity(MAX_HEAD);
    while head.len() < MAX_HEAD && stream.read_buf(&mut head).await? != 0 {
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&head) {
            Ok(httparse::Status::Partial) => {}
            Ok(httparse::Status::Complete(_)) => {
                let path = request.path.and_then(|path| path.split('?').next());
                return Ok(request.method.zip(path).map(|(method, path)| (method.to_owned(), path.to_owned())));
            }
            Err(_) => break,
        }
    }
    Ok(None)
}

fn route(path: &str, daemon: &Shared) -> (&'static str, String) {
    match path {
        "/metrics" => match daemon.borrow_mut().scrape() {
            Ok(text) => ("200 OK", text),
            Err(error) => ("500 Internal Server Error", format!("{error:#}\n")),
        },
        "/readyz" if daemon.borrow().log_failing => ("503 Service Unavailable", "the log cannot be written\n".into()),
        "/healthz" | "/readyz" => ("200 OK", "ok\n".into()),
        _ => ("404 Not Found", "try /metrics, /healthz or /readyz\n".into()),
    }
}

async fn respond(mut stream: TcpStream, daemon: &Shared) -> io::Result<()> {
    let request = read_request(&mut stream).await?;
    let method = request.as_ref().map(|(method, _)| method.as_str());
    let (status, body) = match &request {
        Some((_, path)) if matches!(method, Some("GET" | "HEAD")) => route(path, daemon),
        Some(_) => ("405 Method Not Allowed", "only GET and HEAD are served\n".into()),
        None => ("400 Bad Request", "that is not an HTTP request\n".into()),
    };
    let response = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\nContent-Length: {}\r\n\
         Allow: GET, HEAD\r\nConnection: close\r\n\r\n{}",
        body.len(),
        if method == Some("HEAD") { "" } else { &body }
    );
    stream.write_all(response.as_bytes()).await?;
    stream.shutdown().await
}
