//! Bodies, refusals, and the way by which an answer gets back to its client.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use bytes::{Bytes, BytesMut};
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full};
use hyper::body::Frame;
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::http::response::Parts;
use hyper::{Response, StatusCode};
use serde_json::{Value, json};
use sinkwatch_api::client;
use sinkwatch_api::protocol::Code;
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;

/// Of a body that is read whole, and of what is held back of a stream. No provider takes as much.
pub const MAX_BODY: usize = 64 << 20;
/// For a client to go on with a request that it has begun.
pub const PATIENCE: Duration = Duration::from_secs(30);
/// Names the session of a request. It is not passed on.
pub const SESSION_HEADER: &str = "sinkwatch-session";

pub type Body = UnsyncBoxBody<Bytes, io::Error>;
pub type Result<T> = std::result::Result<T, Refusal>;

#[derive(Clone, Debug)]
pub struct Refusal {
    pub status: StatusCode,
    pub message: String,
}

pub fn refuse(status: StatusCode, message: impl ToString) -> Refusal {
    Refusal { status, message: message.to_string() }
}

pub fn bad_request(message: impl ToString) -> Refusal {
    refuse(StatusCode::BAD_REQUEST, message)
}

/// The fault is the upstream's.
pub fn bad_answer(message: impl ToString) -> Refusal {
    refuse(StatusCode::BAD_GATEWAY, message)
}

impl From<client::Error> for Refusal {
    fn from(error: client::Error) -> Self {
        let status = match client::refusal(&error).map(|failure| failure.code) {
            Some(Code::Malformed | Code::Invalid) => StatusCode::BAD_REQUEST,
            Some(Code::NotFound) => StatusCode::NOT_FOUND,
            Some(Code::Forbidden) => StatusCode::FORBIDDEN,
            Some(Code::Limit) => StatusCode::TOO_MANY_REQUESTS,
            Some(Code::Version | Code::Internal) | None => StatusCode::SERVICE_UNAVAILABLE,
        };
        refuse(status, error)
    }
}

impl Refusal {
    /// In a form that the clients of all three providers show.
    pub fn to_json(&self) -> Value {
        let message = format!("sinkwatch: {}", self.message);
        json!({"type": "error", "error": {"type": "sinkwatch_error", "code": self.status.as_u16(), "message": message}})
    }

    pub fn to_response(&self) -> Response<Body> {
        json_response(self.status, self.to_json().to_string())
    }
}

/// An error with its causes, which is where hyper says what went wrong.
pub fn causes(error: &(dyn std::error::Error + 'static)) -> String {
    Vec::from_iter(std::iter::successors(Some(error), |it| it.source()).map(ToString::to_string)).join(": ")
}

pub fn whole(bytes: impl Into<Bytes>) -> Body {
    Full::new(bytes.into()).map_err(|never| match never {}).boxed_unsync()
}

pub fn json_response(status: StatusCode, json: impl Into<Bytes>) -> Response<Body> {
    let mut response = Response::new(whole(json));
    *response.status_mut() = status;
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response
}

pub fn text<'h>(headers: &'h HeaderMap, name: &str) -> Option<&'h str> {
    headers.get(name)?.to_str().ok()
}

pub fn has_type(headers: &HeaderMap, part: &str) -> bool {
    text(headers, "content-type").is_some_and(|kind| kind.to_ascii_lowercase().contains(part))
}

pub fn is_compressed(headers: &HeaderMap) -> bool {
    headers.get(header::CONTENT_ENCODING).is_some_and(|coding| coding != "identity")
}

/// Removes those that are about one connection, and not about the message.
pub fn drop_hop_headers(headers: &mut HeaderMap) {
    let hop = "connection keep-alive proxy-authorization proxy-connection te trailer transfer-encoding upgrade expect";
    hop.split(' ').for_each(|name| drop(headers.remove(name)));
}

/// The next bytes of a body.
pub async fn next_chunk<B>(body: &mut B) -> Result<Option<Bytes>>
where
    B: hyper::body::Body<Data = Bytes, Error: std::error::Error + 'static> + Unpin,
{
    while let Some(frame) = body.frame().await {
        if let Ok(bytes) =
            frame.map_err(|error| bad_answer(format!("a body broke off: {}", causes(&error))))?.into_data()
        {
            return Ok(Some(bytes));
        }
    }
    Ok(None)
}

/// `patience` is for each part of it.
pub async fn read_whole<B>(body: &mut B, patience: Duration) -> Result<Bytes>
where
    B: hyper::body::Body<Data = Bytes, Error: std::error::Error + 'static> + Unpin,
{
    let too_long = || refuse(StatusCode::PAYLOAD_TOO_LARGE, format!("a body may have at most {} MiB", MAX_BODY >> 20));
    let stalled = |_| refuse(StatusCode::REQUEST_TIMEOUT, format!("a body stood still for {} s", patience.as_secs()));
    let announced = usize::try_from(body.size_hint().lower()).ok().filter(|&it| it <= MAX_BODY).ok_or_else(too_long)?;
    let mut all = BytesMut::with_capacity(announced);
    while let Some(bytes) = timeout(patience, next_chunk(body)).await.map_err(stalled)?? {
        if all.len() + bytes.len() > MAX_BODY {
            return Err(too_long());
        }
        all.extend_from_slice(&bytes);
    }
    Ok(all.freeze())
}

struct Piped(mpsc::Receiver<io::Result<Bytes>>);

impl hyper::body::Body for Piped {
    type Data = Bytes;
    type Error = io::Error;

    fn poll_frame(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<io::Result<Frame<Bytes>>>> {
        self.0.poll_recv(cx).map(|item| item.map(|bytes| bytes.map(Frame::data)))
    }
}

/// A request is served in a task of its own, so that a client which hangs up never stops it halfway through a step. This
/// is that task's end of the response. What sends returns false if the client has gone.
pub enum Outlet {
    Waiting(oneshot::Sender<Response<Body>>),
    Streaming(mpsc::Sender<io::Result<Bytes>>),
    Done,
}

impl Outlet {
    pub fn new() -> (Self, oneshot::Receiver<Response<Body>>) {
        let (head, response) = oneshot::channel();
        (Self::Waiting(head), response)
    }

    pub fn reply(&mut self, mut response: Response<Body>) -> bool {
        drop_hop_headers(response.headers_mut());
        let Self::Waiting(head) = std::mem::replace(self, Self::Done) else { return false };
        head.send(response).is_ok()
    }

    /// With a body that may differ from the upstream's.
    pub fn reply_with(&mut self, mut head: Parts, body: Body) -> bool {
        head.headers.remove(header::CONTENT_LENGTH);
        self.reply(Response::from_parts(head, body))
    }

    pub fn begin_stream(&mut self, head: Parts) {
        let (sender, receiver) = mpsc::channel(2);
        self.reply_with(head, Piped(receiver).boxed_unsync());
        *self = Self::Streaming(sender);
    }

    pub async fn send(&mut self, bytes: impl Into<Bytes>) -> bool {
        let Self::Streaming(sender) = self else { return false };
        sender.send(Ok(bytes.into())).await.is_ok()
    }

    /// Keeps a client from giving up on a stream. It is an empty line, since Google's client fails on a comment.
    pub async fn keep_alive(&mut self) {
        self.send("\n").await;
    }

    /// Ends when the client has gone.
    pub async fn closed(&mut self) {
        match self {
            Self::Waiting(head) => head.closed().await,
            Self::Streaming(sender) => sender.closed().await,
            Self::Done => {}
        }
    }

    /// A stream that has begun ends in an error, so that no client takes it for whole.
    pub async fn fail(&mut self, refusal: &Refusal) {
        if self.send(format!("event: error\ndata: {}\n\n", refusal.to_json())).await {
            // hyper drops what it has not written when a body fails.
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        match self {
            Self::Streaming(sender) => drop(sender.send(Err(io::Error::other(refusal.message.clone()))).await),
            _ => _ = self.reply(refusal.to_response()),
        }
    }
}
