//! Passes a model's reply on to the client. Text goes at once; from the start of a call until it is judged, events wait.

use std::time::Duration;

use bytes::{Bytes, BytesMut};
use hyper::body::Incoming;
use hyper::http::response::Parts;
use serde_json::Value;
use tokio::time::{Instant, sleep_until};

use super::formats::{Format, Reply};
use super::rulings::Referee;
use crate::conversations::prompt::parse;
use crate::http::{MAX_BODY, Outlet, Refusal, Result, bad_answer, read_whole, whole};
use crate::link::KEEP_ALIVE_EVERY;
use crate::sse::{Event, Events};

/// For a model to go on with a reply that is not streamed. Its client gives up long before.
const PATIENCE: Duration = Duration::from_secs(3600);

pub struct Relay<'a> {
    format: &'static Format,
    referee: Referee<'a>,
    reply: Reply,
    /// Each is parsed again as it leaves, since a tree takes many times the memory.
    held: Vec<Event>,
    held_bytes: usize,
    /// What is ready for the client.
    ready: BytesMut,
}

fn unfollowable(why: &str) -> Refusal {
    bad_answer(format!("the model's reply was not passed on, since {why}"))
}

/// A client's parser may take what ours does not, such as `NaN`. That passes only if it cannot be a call.
fn read_json(json: &[u8], all: &[u8]) -> Result<Value> {
    let has = |word: &str| all.windows(word.len()).any(|it| it.eq_ignore_ascii_case(word.as_bytes()));
    let is_suspect = || ["call", "tool_use", "partial_json", "\\u00"].into_iter().any(has);
    parse(json).or_else(|| (!is_suspect()).then_some(Value::Null)).ok_or_else(|| unfollowable("it is not valid JSON"))
}

fn data_of(event: &Event) -> Result<Value> {
    match event.field("data") {
        Some(data) => read_json(&data, &data),
        None if event.0.starts_with(b":") => Ok(Value::Null),
        None => read_json(b"", &event.0),
    }
}

impl<'a> Relay<'a> {
    pub fn new(format: &'static Format, referee: Referee<'a>) -> Self {
        Self { format, referee, reply: Reply::default(), held: Vec::new(), held_bytes: 0, ready: BytesMut::new() }
    }

    pub async fn pass_whole(&mut self, (head, mut body): (Parts, Incoming), outlet: &mut Outlet) -> Result<()> {
        let mut bytes = tokio::select! {
            bytes = read_whole(&mut body, PATIENCE) => bytes.map_err(|refusal| unfollowable(&refusal.message))?,
            () = outlet.closed() => return Ok(()),
        };
        let data = read_json(&bytes, &bytes)?;
        (self.format.read)(&data, &mut self.reply).map_err(unfollowable)?;
        self.reply.is_over = true;
        self.referee.rule(&mut self.reply, outlet).await;
        if let Some(amended) = self.amend(&data) {
            bytes = Bytes::from(String::from_iter(amended.iter().map(Value::to_string)));
        }
        if outlet.reply_with(head, whole(bytes)) {
            self.referee.undelivered.clear();
        }
        Ok(())
    }

    /// None if it stays as it is.
    fn amend(&mut self, data: &Value) -> Option<Vec<Value>> {
        let amended = (!self.reply.calls.is_empty()).then(|| (self.format.amend)(data.clone(), &mut self.reply))?;
        (amended != std::slice::from_ref(data)).then_some(amended)
    }

    pub async fn pass_stream(&mut self, (head, body): (Parts, Incoming), outlet: &mut Outlet) -> Result<()> {
        outlet.begin_stream(head);
        let (mut events, mut due) = (Events::new(body), Instant::now() + KEEP_ALIVE_EVERY);
        loop {
            let event = match events.ready() {
                Some(event) => Some(event),
                None if !self.flush(outlet).await => return Ok(()),
                None => tokio::select! {
                    biased;
                    () = outlet.closed() => return Ok(()),
                    () = sleep_until(due), if !self.held.is_empty() => {
                        due = Instant::now() + KEEP_ALIVE_EVERY;
                        outlet.keep_alive().await;
                        continue;
                    }
                    event = events.next() => event?,
                },
            };
            let Some(event) = event else { break };
            if self.held.is_empty() {
                due = Instant::now() + KEEP_ALIVE_EVERY;
            }
            if let Err(refusal) = self.take(event, outlet).await {
                self.flush(outlet).await;
                return Err(refusal);
            }
        }
        self.release(outlet).await?;
        self.flush(outlet).await;
        Ok(())
    }

    async fn take(&mut self, event: Event, outlet: &mut Outlet) -> Result<()> {
        let data = data_of(&event)?;
        (self.format.read)(&data, &mut self.reply).map_err(unfollowable)?;
        if data.is_null() && event.field("data").is_some_and(|data| data.starts_with(b"[DONE]")) {
            // Some servers give no reason for finishing.
            self.reply.calls.iter_mut().for_each(|call| call.is_whole |= !call.name.is_empty());
            self.reply.is_over = true;
        }
        if !self.reply.awaits_a_call() {
            self.release(outlet).await?;
            self.pass(&event, &data);
        } else if (self.format.may_overtake)(&data, &self.reply) {
            self.ready.extend_from_slice(&event.0);
        } else {
            self.held_bytes += event.0.len();
            self.held.push(event);
        }
        if self.held_bytes > MAX_BODY { Err(unfollowable("a tool call in it is too long")) } else { Ok(()) }
    }

    async fn release(&mut self, outlet: &mut Outlet) -> Result<()> {
        // Judging may wait for a person, and the text before the call need not.
        if self.reply.calls.iter().any(|call| call.outcome.is_none()) {
            self.flush(outlet).await;
        }
        self.referee.rule(&mut self.reply, outlet).await;
        self.held_bytes = 0;
        std::mem::take(&mut self.held).iter().try_for_each(|event| data_of(event).map(|data| self.pass(event, &data)))
    }

    fn pass(&mut self, event: &Event, data: &Value) {
        let Some(amended) = self.amend(data) else { return self.ready.extend_from_slice(&event.0) };
        for data in amended {
            let name =
                data["type"].as_str().filter(|name| event.field("event").is_some() && !name.contains(['\r', '\n']));
            let name = name.map(|name| format!("event: {name}\n")).unwrap_or_default();
            self.ready.extend_from_slice(format!("{name}data: {data}\n\n").as_bytes());
        }
    }

    /// False if the client has gone.
    async fn flush(&mut self, outlet: &mut Outlet) -> bool {
        let is_sent = self.ready.is_empty() || outlet.send(self.ready.split()).await;
        if is_sent {
            self.referee.undelivered.clear();
        }
        is_sent
    }

    /// However the reply has ended.
    pub async fn finish(mut self, outlet: &mut Outlet, outcome: Result<()>) {
        self.referee.conclude(&self.reply);
        if let Err(refusal) = outcome {
            outlet.fail(&refusal).await;
        }
        *outlet = Outlet::Done;
        self.referee.cancel_undelivered().await;
        // What the provider's tools have read. If this fails, it waits for the next request.
        let _ = self.referee.catch_up().await;
    }
}
