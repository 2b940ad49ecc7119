//! The CLI's connection to the daemon.

use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use rustix::net::{AddressFamily, SocketAddrUnix, SocketFlags, SocketType, socket_with};
use serde::de::DeserializeOwned;

use crate::home::Home;
use crate::protocol::{Body, Greeting, Reply, Request, VERSION};

/// Enough for a reload or a sweep on a machine under great strain.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    stream: BufReader<UnixStream>,
    pub greeting: Greeting,
}

fn exchange<T: DeserializeOwned>(stream: &mut BufReader<UnixStream>, request: &Request) -> Result<T> {
    let mut line = serde_json::to_string(request)? + "\n";
    // As a message, or a broken pipe here would pass for one on standard output.
    stream.get_mut().write_all(line.as_bytes()).map_err(|error| anyhow!("cannot write to the daemon: {error}"))?;
    line.clear();
    ensure!(stream.read_line(&mut line).context("the daemon does not answer")? != 0, "the daemon hung up");
    match serde_json::from_str::<Reply<T>>(&line).context("cannot make sense of the daemon's answer")?.body {
        Body::Ok(answer) => Ok(answer),
        Body::Error(failure) => Err(failure.into()),
    }
}

impl Client {
    pub fn connect(home: &Home) -> Result<Self> {
        Self::try_connect(home, PATIENCE)?.with_context(|| {
            format!(
                "no daemon is listening on {}; start one with `sinkwatch daemon --policy FILE`",
                home.socket().display()
            )
        })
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
            std::io::Result::Ok(BufReader::new(stream))
        };
        let mut stream = match connect() {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::ConnectionRefused) => {
                return Ok(None);
            }
            connected => connected.with_context(|| format!("cannot connect to {}", home.socket().display()))?,
        };
        let greeting = exchange(&mut stream, &Request::Hello { version: VERSION, agent: None })?;
        Ok(Some(Self { stream, greeting }))
    }

    pub fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T> {
        exchange(&mut self.stream, request)
    }
}
