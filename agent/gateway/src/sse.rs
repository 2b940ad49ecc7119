//! Cuts a stream of server-sent events into its events, each with the very bytes that it came in.

use std::borrow::Cow;

use bytes::{Bytes, BytesMut};

use crate::http::{MAX_BODY, Result, bad_answer, next_chunk};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Event(pub Bytes);

impl Event {
    /// The values of its lines with this name, joined by newlines.
    pub fn field(&self, name: &str) -> Option<Cow<'_, [u8]>> {
        let lines = self.0.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.0).split(|byte| b"\r\n".contains(byte));
        let values = lines.filter_map(|line| line.strip_prefix(name.as_bytes())?.strip_prefix(b":"));
        let values = values.map(|value| Cow::Borrowed(value.strip_prefix(b" ").unwrap_or(value)));
        values.reduce(|mut all, next| {
            all.to_mut().extend(b"\n".iter().chain(next.iter()));
            all
        })
    }
}

pub struct Events<B> {
    body: B,
    buffer: BytesMut,
    /// How much of the buffer is known to hold no empty line.
    searched: usize,
}

impl<B: hyper::body::Body<Data = Bytes, Error: std::error::Error + 'static> + Unpin> Events<B> {
    pub fn new(body: B) -> Self {
        Self { body, buffer: BytesMut::new(), searched: 0 }
    }

    /// One that has arrived already. If its last CRLF was cut in two, the LF comes as an event with nothing in it.
    pub fn ready(&mut self) -> Option<Event> {
        let bytes = &self.buffer[..];
        let is_empty_line = |&at: &usize| match bytes[at] {
            b'\n' => at == 0 || bytes[at - 1] == b'\n',
            b'\r' => at == 0 || b"\r\n".contains(&bytes[at - 1]),
            _ => false,
        };
        let found = (self.searched..bytes.len()).find(is_empty_line);
        self.searched = if found.is_some() { 0 } else { bytes.len() };
        let end = found? + if bytes[found?..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(Event(self.buffer.split_to(end).freeze()))
    }

    /// Some clients take an unfinished last event, so it counts as one. This can be cancelled.
    pub async fn next(&mut self) -> Result<Option<Event>> {
        loop {
            if let Some(event) = self.ready() {
                return Ok(Some(event));
            }
            if self.buffer.len() > MAX_BODY {
                return Err(bad_answer(format!("an event of the stream has over {} MiB", MAX_BODY >> 20)));
            }
            let Some(bytes) = next_chunk(&mut self.body).await? else {
                self.searched = 0;
                return Ok((!self.buffer.is_empty()).then(|| Event(self.buffer.split().freeze())));
            };
            self.buffer.extend_from_slice(&bytes);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Events;
    use crate::http::whole;

    #[test]
    fn events_are_the_same_wherever_a_stream_is_cut() {
        for ending in ["\n", "\r\n", "\r"] {
            let stream = "\u{feff}data: a\n\n: note\nevent: e\ndata:b\ndata:  c\n\n\ndata: d\n\n".replace('\n', ending);
            for size in 1..=stream.len() {
                let (mut events, mut bytes, mut data) = (Events::new(whole("")), Vec::new(), Vec::new());
                for chunk in stream.as_bytes().chunks(size) {
                    events.buffer.extend_from_slice(chunk);
                    while let Some(event) = events.ready() {
                        bytes.extend_from_slice(&event.0);
                        data.extend(event.field("data").map(|it| String::from_utf8_lossy(&it).into_owned()));
                    }
                }
                assert_eq!((&bytes[..], data.join("|")), (stream.as_bytes(), "a|b\n c|d".into()), "{ending:?} {size}");
            }
        }
    }
}
