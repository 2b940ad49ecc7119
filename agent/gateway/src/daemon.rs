//! The gateway's connections to the daemon.

use std::cell::{Cell, RefCell};
use std::io::ErrorKind;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use sinkwatch_api::client::{self, Error};
use sinkwatch_api::protocol::gateway::OnBehalf;
use sinkwatch_api::protocol::{Greeting, Request, VERSION};
use sinkwatch_host::home::Home;
use sinkwatch_host::tier::Tier;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::UnixStream;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

const PATIENCE: Duration = Duration::from_secs(20);
/// How long a daemon takes to start again.
const RESTART: Duration = Duration::from_secs(2);
const MAX_CONNECTIONS: usize = 64;

pub type Result<T> = std::result::Result<T, Error>;
type Connection = BufReader<UnixStream>;

pub struct Daemon {
    pub home: Home,
    pub agent: String,
    /// As of the last greeting.
    pub has_kernel: Cell<bool>,
    idle: RefCell<Vec<Connection>>,
    room: Semaphore,
}

/// Whether asking again later might succeed.
pub fn is_outage(error: &Error) -> bool {
    !matches!(error, Error::Refused(_))
}

async fn exchange<T: DeserializeOwned>(connection: &mut Connection, line: &str) -> Result<T> {
    let mut answer = String::new();
    let talk = async {
        connection.write_all(line.as_bytes()).await.map_err(Error::Send)?;
        connection.read_line(&mut answer).await.map_err(Error::Silent)
    };
    timeout(PATIENCE, talk).await.map_err(|late| Error::Silent(late.into()))??;
    client::decode(&answer)
}

impl Daemon {
    pub fn new(home: Home, agent: String) -> Self {
        Self {
            home,
            agent,
            has_kernel: Cell::new(true),
            idle: RefCell::default(),
            room: Semaphore::new(MAX_CONNECTIONS),
        }
    }

    /// Whether work may go on unchecked: the daemon is away, and its policy would have refused nothing.
    pub fn excuses(&self, error: &Error) -> bool {
        is_outage(error) && self.home.only_monitors()
    }

    async fn connect(&self) -> Result<Connection> {
        let is_open =
            |it: &Connection| it.get_ref().try_read(&mut [0]).is_err_and(|it| it.kind() == ErrorKind::WouldBlock);
        if let Some(connection) = std::iter::from_fn(|| self.idle.borrow_mut().pop()).find(is_open) {
            return Ok(connection);
        }
        let path = self.home.socket();
        let mut connection = BufReader::new(UnixStream::connect(&path).await.map_err(|cause| match cause.kind() {
            ErrorKind::NotFound | ErrorKind::ConnectionRefused => Error::NotRunning(path),
            _ => Error::Connect { path, cause },
        })?);
        let hello = client::encode(&Request::Hello { version: VERSION, agent: Some(self.agent.clone()) }, None)?;
        self.has_kernel.set(exchange::<Greeting>(&mut connection, &hello).await?.tier != Tier::None);
        Ok(connection)
    }

    pub async fn ask<T: DeserializeOwned>(&self, request: &Request, on_behalf: Option<OnBehalf>) -> Result<T> {
        let _turn = self.room.acquire().await;
        let mut connection = self.connect().await?;
        let answer = exchange(&mut connection, &client::encode(request, on_behalf)?).await;
        if !answer.as_ref().is_err_and(is_outage) {
            self.idle.borrow_mut().push(connection);
        }
        answer
    }

    /// Waits for a daemon that is starting again, if nothing can go on without it.
    pub async fn await_restart(&self) {
        let start = Instant::now();
        loop {
            match self.connect().await {
                Ok(connection) => return self.idle.borrow_mut().push(connection),
                Err(error) if self.excuses(&error) || start.elapsed() > RESTART => return,
                Err(_) => sleep(RESTART / 40).await,
            }
        }
    }
}
