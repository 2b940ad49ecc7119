//! The four requests of the JetStream API that a fleet needs.
//!
//! There are no consumers. A host that could make one could have any stream delivered to it, and each would be state
//! for the servers to keep. Reads go to a stream's leader.

use std::time::Duration;

use async_nats::{HeaderMap, Request};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use futures_util::future::try_join_all;
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use crate::connection::{Connection, jitter};
use crate::error::{Error, Result};
use crate::streams::Stream;

/// A request that is lost in an election is not answered at all.
const ANSWER_WITHIN: Duration = Duration::from_millis(1500);
const NO_MESSAGE: u32 = 10037;
const NAME_IN_USE: u32 = 10058;
const NO_STREAM: u32 = 10059;
const WRONG_SEQUENCE: u32 = 10071;
/// The cluster has no leader, too few servers are up, or the stream is offline.
const NOT_READY: [u32; 4] = [10005, 10008, 10009, 10118];

pub struct Stored {
    pub subject: String,
    pub sequence: u64,
    /// By the server's clock.
    pub time: Timestamp,
    pub payload: Vec<u8>,
}

#[derive(Deserialize)]
struct Response {
    error: Option<ApiError>,
    message: Option<Message>,
    state: Option<State>,
    #[serde(default)]
    duplicate: bool,
    #[serde(default)]
    seq: u64,
}

#[derive(Deserialize)]
struct ApiError {
    #[serde(default)]
    err_code: u32,
    description: String,
}

#[derive(Deserialize)]
struct Message {
    subject: String,
    seq: u64,
    time: Timestamp,
    #[serde(default)]
    data: String,
}

#[derive(Deserialize)]
struct State {
    last_seq: u64,
}

pub enum Condition<'a> {
    Always,
    /// The subject's last message has this sequence number, or with 0 there is none.
    After(u64),
    /// No message with this id was stored in the last two minutes.
    Once(&'a str),
}

pub struct JetStream {
    pub connection: Connection,
    /// What stands for `$JS.API`.
    pub api: &'static str,
}

/// Tries again for as long as the error may pass.
pub async fn patiently<T, F: Future<Output = Result<T>>>(patience: Duration, attempt: impl Fn() -> F) -> Result<T> {
    let (deadline, mut pause) = (Instant::now() + patience, Duration::from_millis(2));
    loop {
        match attempt().await {
            Err(error) if error.may_pass() && Instant::now() < deadline => sleep(jitter(pause)).await,
            outcome => return outcome,
        }
        pause = (pause * 2).min(Duration::from_millis(200));
    }
}

impl JetStream {
    async fn request(&self, stream: Stream, subject: String, request: Request) -> Result<Response> {
        // The library would keep the request, and send it long after its sender has given up.
        if !self.connection.is_up() {
            return Err(Error::Unavailable);
        }
        let answer = self.connection.client.send_request(subject, request.timeout(Some(ANSWER_WITHIN))).await;
        let mut response: Response = serde_json::from_slice(&answer.map_err(|_| Error::Unavailable)?.payload)
            .map_err(|_| Error::Corrupt("an answer from the server"))?;
        let Some(ApiError { err_code, description }) = response.error.take() else { return Ok(response) };
        match err_code {
            NO_MESSAGE | NAME_IN_USE => Ok(response),
            NO_STREAM => Err(Error::NoStream(stream.name())),
            WRONG_SEQUENCE => Err(Error::Conflict),
            code if NOT_READY.contains(&code) => Err(Error::Unavailable),
            _ => Err(Error::Server { stream: stream.name(), description }),
        }
    }

    async fn call(&self, verb: &str, stream: Stream, body: Value) -> Result<Response> {
        let subject = format!("{}.STREAM.{verb}.{}", self.api, stream.name());
        self.request(stream, subject, Request::new().payload(body.to_string().into())).await
    }

    /// One that exists is left as it is, so its owner can change its limits.
    pub async fn ensure(&self, stream: Stream, config: Value) -> Result<()> {
        match self.last_sequence(stream).await {
            Err(Error::NoStream(_)) => self.call("CREATE", stream, config).await.map(drop),
            known => known.map(drop),
        }
    }

    pub async fn last_sequence(&self, stream: Stream) -> Result<u64> {
        Ok(self.call("INFO", stream, json!({})).await?.state.ok_or(Error::Unavailable)?.last_seq)
    }

    async fn get(&self, stream: Stream, which: Value) -> Result<Option<Stored>> {
        let Some(Message { subject, seq, time, data }) = self.call("MSG.GET", stream, which).await?.message else {
            return Ok(None);
        };
        let payload = BASE64_STANDARD.decode(data).map_err(|_| Error::Corrupt("an answer from the server"))?;
        Ok(Some(Stored { subject, sequence: seq, time, payload }))
    }

    pub async fn last(&self, stream: Stream, subject: &str) -> Result<Option<Stored>> {
        self.get(stream, json!({"last_by_subj": subject})).await
    }

    /// Up to `count` of the first messages after the sequence number `after`.
    pub async fn next(&self, stream: Stream, subjects: &str, after: u64, count: u64) -> Result<Vec<Stored>> {
        let get = |offset| self.get(stream, json!({"seq": after.saturating_add(offset), "next_by_subj": subjects}));
        // What is stored between two of these requests must not be skipped, so the first gap ends the list.
        let mut found: Vec<_> = try_join_all((1..=count).map(get)).await?.into_iter().map_while(|it| it).collect();
        found.dedup_by_key(|it| it.sequence);
        Ok(found)
    }

    /// Returns its sequence number.
    pub async fn store(
        &self,
        stream: Stream,
        subject: &str,
        payload: Vec<u8>,
        condition: Condition<'_>,
    ) -> Result<u64> {
        let mut headers = HeaderMap::new();
        match condition {
            Condition::Always => {}
            Condition::After(last) => {
                headers.insert("Nats-Expected-Last-Subject-Sequence", last.to_string());
                // A cluster of nats-server 2.9.10 checks that only before it replicates a message, so it takes all
                // that come at once. It checks ids as it stores, so of the successors of one message only the first stays.
                headers.insert("Nats-Msg-Id", format!("{subject}:{last}"));
            }
            Condition::Once(id) => headers.insert("Nats-Msg-Id", id),
        }
        let request = Request::new().headers(headers).payload(payload.into());
        let Response { duplicate, seq, .. } = self.request(stream, subject.to_owned(), request).await?;
        if duplicate && matches!(condition, Condition::After(_)) { Err(Error::Conflict) } else { Ok(seq) }
    }
}
