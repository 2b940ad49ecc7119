//! The messages in the body of an MCP response, which is JSON or a stream of events.

use std::collections::VecDeque;
use std::time::Duration;

use bytes::Bytes;
use hyper::HeaderMap;
use sinkwatch_mcp::wire::{self, Message, Unreadable};

use crate::http::{Result, has_type, read_whole};
use crate::sse::Events;

const PATIENCE: Duration = Duration::from_secs(3600);

enum Source<B> {
    Json(Option<B>),
    Stream(Events<B>),
}

pub struct Messages<B> {
    source: Source<B>,
    waiting: VecDeque<std::result::Result<Message, Unreadable>>,
    /// From where a stream that ends early can be taken up again, and after how long.
    pub last_id: Option<Bytes>,
    pub retry: Duration,
}

impl<B: hyper::body::Body<Data = Bytes, Error: std::error::Error + 'static> + Unpin> Messages<B> {
    pub fn new(headers: &HeaderMap, body: B) -> Self {
        let source = if has_type(headers, "event-stream") {
            Source::Stream(Events::new(body))
        } else {
            Source::Json(Some(body))
        };
        Self { source, waiting: VecDeque::new(), last_id: None, retry: Duration::from_secs(1) }
    }

    pub fn is_stream(&self) -> bool {
        matches!(self.source, Source::Stream(_))
    }

    /// For a stream, this can be cancelled.
    pub async fn next(&mut self) -> Result<Option<std::result::Result<Message, Unreadable>>> {
        while self.waiting.is_empty() {
            let json = match &mut self.source {
                Source::Json(body) => match body.take() {
                    Some(mut body) => read_whole(&mut body, PATIENCE).await?.into(),
                    None => break,
                },
                Source::Stream(events) => {
                    let Some(event) = events.next().await? else { break };
                    self.last_id = event.field("id").map(|id| Bytes::copy_from_slice(&id)).or(self.last_id.take());
                    let retry = event.field("retry").and_then(|it| str::from_utf8(&it).ok()?.parse().ok());
                    self.retry = retry.map_or(self.retry, Duration::from_millis);
                    event.field("data").unwrap_or_default().into_owned()
                }
            };
            self.waiting = wire::parse(json).into();
        }
        Ok(self.waiting.pop_front())
    }
}
