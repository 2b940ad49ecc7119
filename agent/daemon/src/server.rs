//! The Unix socket: splits each connection into lines, and keeps with each line the credentials of who wrote it.

use std::collections::HashMap;
use std::io::{self, IoSliceMut};
use std::mem::MaybeUninit;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use bytes::BytesMut;
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sinkwatch_api::protocol::{Body, Code, Failure, MAX_LINE, Reply, Request, parts};

use sinkwatch_api::protocol::gateway::OnBehalf;
use tokio::io::{AsyncWriteExt, Interest};
use tokio::net::{UnixListener, UnixStream};
use tokio::time::timeout;

use crate::daemon::Shared;
use crate::fair_queue::FairQueue;
use crate::log_queries::LogQueries;
use crate::requests::{self, Peer};
use crate::sender::Credentials;

use crate::threads::{INLINE_BYTES, aside};
use crate::usage::{Holding, MAX_HELD, SMALL, Usage};

/// After a failed accept, which means that we are out of descriptors.
pub const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);
const MAX_CONNECTIONS_PER_USER: usize = 1024;
/// Of one long message, before the other connections get a turn.
const READ_AT_ONCE: usize = 128 << 10;
/// For a client to go on with a request that it has begun, or to take more of a reply.
const PATIENCE: Duration = Duration::from_secs(30);

pub fn start(listener: std::os::unix::net::UnixListener, daemon: &Shared) -> Result<()> {
    listener.set_nonblocking(true)?;
    tokio::task::spawn_local(serve(UnixListener::from_std(listener)?, Rc::clone(daemon)));
    Ok(())
}

async fn serve(listener: UnixListener, daemon: Shared) {
    let log_queries = Rc::new(LogQueries::default());
    let mut users: HashMap<u32, Rc<Usage>> = HashMap::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(ACCEPT_BACKOFF).await;
            continue;
        };
        let Ok(peer) = stream.peer_cred() else { continue };
        // Each connection holds a clone of its user's entry.
        users.retain(|_, usage| Rc::strong_count(usage) > 1);
        let usage = Rc::clone(users.entry(peer.uid()).or_default());
        let (daemon, turns, held) = (Rc::clone(&daemon), usage.turns_of(""), Holding::new(usage));
        let connection = Connection { stream, daemon, held, turns, buffer: BytesMut::new(), searched: 0, writer: None };
        // A connection that breaks is the client's affair.
        let log_queries = Rc::clone(&log_queries);
        tokio::task::spawn_local(async move { drop(connection.run(log_queries).await) });
    }
}

struct Connection {
    stream: UnixStream,
    daemon: Shared,
    held: Holding,
    /// Those of the agent that it was greeted as.
    turns: Rc<FairQueue>,
    buffer: BytesMut,
    /// How much of the buffer is known to hold no newline.
    searched: usize,
    /// Who wrote what is in the buffer.
    writer: Option<Credentials>,
}

/// Appends to `buffer`. The kernel never returns two senders' bytes together. None at the end of the stream.
fn receive(stream: &UnixStream, buffer: &mut BytesMut) -> io::Result<Option<Credentials>> {
    let mut bytes = [0; 1 << 14];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmCredentials(1))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let read = rustix::net::recvmsg(stream, &mut [IoSliceMut::new(&mut bytes)], &mut control, RecvFlags::CMSG_CLOEXEC)?;
    if read.bytes == 0 {
        return Ok(None);
    }
    let sender = control.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmCredentials(from) => {
            Some(Credentials { pid: from.pid.as_raw_pid().cast_unsigned(), uid: from.uid.as_raw() })
        }
        _ => None,
    });
    buffer.extend_from_slice(&bytes[..read.bytes]);
    sender.map(Some).ok_or_else(|| io::Error::other("a message came without credentials"))
}

fn parse(line: &[u8]) -> (Value, Result<(Request, Option<OnBehalf>), Failure>) {
    if let Err(failure) = parts::check(line) {
        return (Value::Null, Err(failure));
    }
    let malformed = |error: serde_json::Error| Code::Malformed.because(error);
    match serde_json::from_slice::<serde_json::Map<String, Value>>(line) {
        Ok(mut fields) => {
            let [id, on_behalf] = ["id", "for"].map(|key| fields.remove(key).unwrap_or_default());
            let request = Request::deserialize(Value::Object(fields));
            (id, request.and_then(|request| Ok((request, Option::deserialize(on_behalf)?))).map_err(malformed))
        }
        Err(error) => (Value::Null, Err(malformed(error))),
    }
}

impl Connection {
    async fn run(mut self, log_queries: Rc<LogQueries>) -> io::Result<()> {
        let (watcher, mut notices) = tokio::sync::mpsc::unbounded_channel();
        let mut peer = Peer::new(watcher, log_queries);
        if Rc::strong_count(self.held.usage()) > MAX_CONNECTIONS_PER_USER + 1 {
            let failure = Code::Limit.because(format!("this user has {MAX_CONNECTIONS_PER_USER} connections open"));
            return self.reply(Value::Null, Err(failure)).await;
        }
        loop {
            let line = tokio::select! {
                Some(notice) = notices.recv() => {
                    self.send(notice).await?;
                    continue;
                }
                line = self.next_line() => line?,
            };
            match line {
                Ok(Some((line, _))) if line.trim_ascii().is_empty() => {}
                Ok(Some((line, from))) => {
                    let (id, answer) = self.serve(line, from, &mut peer).await;
                    let deciding = peer.deciding.take();
                    self.reply(id, answer).await.inspect_err(|_| self.daemon.borrow_mut().withdraw(deciding))?;
                    if !self.buffer.is_empty() {
                        // A client that sends many requests at once takes turns with the others.
                        tokio::task::yield_now().await;
                    }
                }
                Ok(None) => return Ok(()),
                Err(failure) => {
                    self.buffer = BytesMut::new();
                    return self.reply(Value::Null, Err(failure)).await;
                }
            }
        }
    }

    async fn serve(&mut self, line: BytesMut, from: Credentials, peer: &mut Peer) -> (Value, Result<Value, Failure>) {
        let is_large = line.len() > INLINE_BYTES;
        let place = if is_large { self.turns.large.acquire().await.ok() } else { None };
        let parsed = if is_large { aside(move || parse(&line)).await } else { Ok(parse(&line)) };
        let (id, request) = parsed.unwrap_or_else(|error| (Value::Null, Err(Code::Internal.because(error))));
        let greets = matches!(request, Ok((Request::Hello { .. }, _)));
        let is_urgent = greets || matches!(request, Ok((Request::Switch(_), _)));
        let work = async {
            let (request, on_behalf) = request?;
            requests::answer(&self.daemon, (request, is_large), (from, on_behalf), peer, &self.turns).await
        };
        let answer = if is_urgent { work.await } else { self.turns.take(work).await };
        drop(place);
        if greets && let Some(agent) = answer.as_ref().ok().and_then(|greeting| greeting["agent"].as_str()) {
            self.turns = self.held.usage().turns_of(agent);
        }
        (id, answer)
    }

    /// After a failure the rest of the stream means nothing. This keeps its state in `self`, so it can be cancelled.
    async fn next_line(&mut self) -> io::Result<Result<Option<(BytesMut, Credentials)>, Failure>> {
        loop {
            let end = self.buffer[self.searched..].iter().position(|&byte| byte == b'\n').map(|at| self.searched + at);
            if end.unwrap_or(self.buffer.len()) > MAX_LINE {
                return Ok(Err(Code::Limit.because(format!("a message may have at most {} MiB", MAX_LINE >> 20))));
            }
            // The line still counts while it waits for its turn.
            if !self.held.set(self.buffer.len()) {
                return Ok(Err(
                    Code::Limit.because(format!("this user has {} MiB of messages under way", MAX_HELD >> 20))
                ));
            }
            if let Some((end, writer)) = end.zip(self.writer) {
                self.searched = 0;
                let line = self.buffer.split_to(end + 1);
                if self.buffer.is_empty() || line.len() > SMALL {
                    // Or an idle connection would keep the memory of its longest line.
                    self.buffer = BytesMut::from(&self.buffer[..]);
                }
                return Ok(Ok(Some((line, writer))));
            }
            if self.searched / READ_AT_ONCE != self.buffer.len() / READ_AT_ONCE {
                tokio::task::yield_now().await;
            }
            self.searched = self.buffer.len();
            let more = self.stream.async_io(Interest::READABLE, || receive(&self.stream, &mut self.buffer));
            let Ok(received) = (if self.searched == 0 { Ok(more.await) } else { timeout(PATIENCE, more).await }) else {
                self.daemon.borrow().state.cx.metrics.stalled_clients.inc();
                return Ok(
                    Err(Code::Limit.because(format!("a message stood unfinished for {} s", PATIENCE.as_secs()))),
                );
            };
            let Some(writer) = received? else { return Ok(Ok(None)) };
            // A forked child shares the socket, and must not get a word into its parent's message.
            if self.writer.replace(writer) != Some(writer) && self.searched != 0 {
                return Ok(Err(Code::Forbidden.because("two processes wrote parts of one message")));
            }
        }
    }

    async fn reply(&mut self, id: Value, answer: Result<Value, Failure>) -> io::Result<()> {
        if let Err(failure) = &answer {
            self.daemon.borrow_mut().state.cx.metrics.count_refusal(failure);
        }
        self.send(Reply { id, body: answer.map_or_else(Body::Error, Body::Ok) }).await
    }

    async fn send(&mut self, message: impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(&message)?;
        drop(message);
        line.push(b'\n');
        let has_room = self.held.set(self.buffer.len() + line.len());
        let patience = if has_room { PATIENCE } else { Duration::ZERO };
        let mut rest = &line[..];
        while !rest.is_empty() {
            // Most replies fit at once, and need no timer.
            let written = match self.stream.try_write(rest) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    timeout(patience, self.stream.write(rest)).await
                }
                written => Ok(written),
            };
            rest = &rest[written.inspect_err(|_| self.daemon.borrow().state.cx.metrics.stalled_clients.inc())??..];
        }
        Ok(())
    }
}
