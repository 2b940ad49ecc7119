//! The CLI's connection to the daemon.

use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};
use rustix::net::{AddressFamily, SocketAddrUnix, SocketFlags, SocketType, socket_with};
use serde::de::DeserializeOwned;
use sinkwatch_host::home::Home;
use sinkwatch_host::process::{Stat, wait_until};

use crate::protocol::gateway::{Envelope, OnBehalf};
use crate::protocol::{Body, Failure, Greeting, Reply, Request, VERSION};

/// Enough for a reload or a sweep on a machine under great strain.
const PATIENCE: Duration = Duration::from_secs(120);

const BEFORE_LOOKING: Duration = Duration::from_millis(500);

pub struct Client {
    stream: BufReader<UnixStream>,
    pub greeting: Greeting,
    /// Whom its requests are for.
    pub on_behalf: Option<OnBehalf>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("no daemon is listening on {}; start one with `sinkwatch daemon --policy FILE`", .0.display())]
    NotRunning(PathBuf),
    #[error("cannot connect to {}: {cause}", path.display())]
    Connect { path: PathBuf, cause: io::Error },
    #[error("cannot write to the daemon: {0}; see whether it still runs")]
    Send(io::Error),
    #[error("the daemon does not answer: {0}; see whether it is stopped or overloaded")]
    Silent(io::Error),
    #[error("the daemon does not answer, because process {0} is stopped; let it go on with `sudo kill -CONT {0}`")]
    Stopped(u32),
    #[error("the daemon hung up before it answered; its log says why")]
    HungUp,
    #[error("cannot make sense of the daemon's answer: {0}; if sinkwatch was upgraded, restart the daemon")]
    Garbled(#[from] serde_json::Error),
    #[error(transparent)]
    Refused(#[from] Failure),
}

type Result<T> = std::result::Result<T, Error>;

/// The daemon's own refusal, if that is what an error, or one of its causes, is.
pub fn refusal<'e>(error: &'e (dyn std::error::Error + 'static)) -> Option<&'e Failure> {
    std::iter::successors(Some(error), |it| it.source()).find_map(|it| match it.downcast_ref() {
        Some(Error::Refused(failure)) => Some(failure),
        _ => it.downcast_ref(),
    })
}

pub fn encode(request: &Request, on_behalf: Option<OnBehalf>) -> Result<String> {
    Ok(serde_json::to_string(&Envelope { request, on_behalf })? + "\n")
}

/// `line` is empty at the end of the stream.
pub fn decode<T: DeserializeOwned>(line: &str) -> Result<T> {
    if line.is_empty() {
        return Err(Error::HungUp);
    }
    match serde_json::from_str::<Reply<T>>(line)?.body {
        Body::Ok(answer) => Ok(answer),
        Body::Error(failure) => Err(failure.into()),
    }
}

fn send(stream: &mut BufReader<UnixStream>, request: &Request, on_behalf: Option<OnBehalf>) -> Result<()> {
    stream.get_mut().write_all(encode(request, on_behalf)?.as_bytes()).map_err(Error::Send)
}

/// A daemon that is only busy or starting is worth waiting for, and one that is stopped is not.
fn check_awake(stream: &UnixStream, patience: Duration) -> Result<()> {
    if wait_until(PollFd::new(stream, PollFlags::IN), Instant::now() + patience) {
        return Ok(());
    }
    let Ok(peer) = rustix::net::sockopt::socket_peercred(stream) else { return Ok(()) };
    let daemon = peer.pid.as_raw_pid().cast_unsigned();
    let children = std::fs::read_to_string(format!("/proc/{daemon}/task/{daemon}/children")).unwrap_or_default();
    let mut processes = children.split_whitespace().filter_map(|pid| pid.parse().ok()).chain([daemon]);
    processes.find(|&pid| Stat::of(pid).is_some_and(|stat| stat.stopped)).map_or(Ok(()), |pid| Err(Error::Stopped(pid)))
}

fn receive<T: DeserializeOwned>(stream: &mut BufReader<UnixStream>) -> Result<T> {
    let mut line = String::new();
    stream.read_line(&mut line).map_err(Error::Silent)?;
    decode(&line)
}

impl Client {
    pub fn connect(home: &Home) -> Result<Self> {
        Self::try_connect(home, PATIENCE)?.ok_or_else(|| Error::NotRunning(home.socket()))
    }

    /// None if no daemon runs.
    pub fn if_running(home: &Home) -> Result<Option<Self>> {
        Self::try_connect(home, PATIENCE)
    }

    /// `patience` is how long the daemon has for each step.
    pub fn try_connect(home: &Home, patience: Duration) -> Result<Option<Self>> {
        let connect = || {
            let socket = socket_with(AddressFamily::UNIX, SocketType::STREAM, SocketFlags::CLOEXEC, None)?;
            let stream = UnixStream::from(socket);
            // The first also bounds the wait for a place in the backlog.
            stream.set_write_timeout(Some(patience)).and(stream.set_read_timeout(Some(patience)))?;
            rustix::net::connect(&stream, &SocketAddrUnix::new(home.socket())?)?;
            io::Result::Ok(BufReader::new(stream))
        };
        let mut stream = match connect() {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::ConnectionRefused) => {
                return Ok(None);
            }
            connected => connected.map_err(|cause| Error::Connect { path: home.socket(), cause })?,
        };
        send(&mut stream, &Request::Hello { version: VERSION, agent: None }, None)?;
        check_awake(stream.get_ref(), patience.min(BEFORE_LOOKING))?;
        let greeting = receive(&mut stream)?;
        Ok(Some(Self { stream, greeting, on_behalf: None }))
    }

    pub fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T> {
        send(&mut self.stream, request, self.on_behalf).and_then(|()| receive(&mut self.stream))
    }
}
