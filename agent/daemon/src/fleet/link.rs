//! The worker's end of the process that talks NATS.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;
use sinkwatch_api::fleet::HostCredentials;
use sinkwatch_api::fleet::link::{Done, FromLink, Job, MAX_LINE, ToLink};
use sinkwatch_root::{Program, Root};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::UnixStream;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::sync::oneshot;

use crate::threads::{aside, drop_aside};

const RESTART_AFTER: Duration = Duration::from_secs(1);

pub struct Link {
    queue: UnboundedSender<ToLink>,
    /// By the numbers of their jobs.
    waiting: RefCell<HashMap<u64, oneshot::Sender<Result<Done, String>>>>,
    last_job: Cell<u64>,
    pub is_connected: Cell<bool>,
}

async fn write_line(output: &mut (impl AsyncWrite + Unpin), message: &impl Serialize) -> Result<()> {
    Ok(output.write_all((serde_json::to_string(message)? + "\n").as_bytes()).await?)
}

impl Link {
    pub fn new() -> (Self, UnboundedReceiver<ToLink>) {
        let (queue, queued) = unbounded_channel();
        (Self { queue, waiting: RefCell::default(), last_job: Cell::default(), is_connected: Cell::default() }, queued)
    }

    pub fn send(&self, message: ToLink) {
        // The other end lives as long as the event loop.
        let _ = self.queue.send(message);
    }

    /// The job is under way when this returns.
    pub fn submit(&self, job: Job) -> impl Future<Output = Result<Done>> + use<> {
        let (answer, answered) = oneshot::channel();
        if self.is_connected.get() {
            self.last_job.update(|number| number + 1);
            self.waiting.borrow_mut().insert(self.last_job.get(), answer);
            self.send(ToLink::Job(self.last_job.get(), job));
        }
        async { answered.await.ok().context("the fleet cannot be reached")?.map_err(|error| anyhow!(error)) }
    }

    /// Keeps the process running for ever. `hear` gets all that it says but the outcomes of jobs.
    pub async fn run(
        &self,
        root: Arc<Root>,
        credentials: HostCredentials,
        mut queued: UnboundedReceiver<ToLink>,
        mut hear: impl FnMut(FromLink),
    ) {
        loop {
            let Err(error) = self.converse(Arc::clone(&root), &credentials, &mut queued, &mut hear).await;
            self.waiting.borrow_mut().clear();
            hear(FromLink::Disconnected(format!("the process that talks to the fleet is started again: {error:#}")));
            tokio::time::sleep(RESTART_AFTER).await;
        }
    }

    async fn converse(
        &self,
        root: Arc<Root>,
        credentials: &HostCredentials,
        queued: &mut UnboundedReceiver<ToLink>,
        hear: &mut impl FnMut(FromLink),
    ) -> Result<std::convert::Infallible> {
        let child = aside(move || root.start(Program::FleetLink)).await??;
        let socket = child.socket.try_clone()?;
        socket.set_nonblocking(true)?;
        let (input, mut output) = UnixStream::from_std(socket)?.into_split();
        let write = async {
            write_line(&mut output, credentials).await?;
            loop {
                write_line(&mut output, &queued.recv().await.context("the daemon is stopping")?).await?;
            }
        };
        let read = async {
            let mut input = BufReader::new(input);
            loop {
                let mut line = Vec::new();
                ensure!((&mut input).take(MAX_LINE).read_until(b'\n', &mut line).await? != 0, "it has ended");
                match serde_json::from_slice(&line)? {
                    FromLink::Done(job, done) => _ = self.waiting.borrow_mut().remove(&job).map(|it| it.send(done)),
                    news => hear(news),
                }
                // A flood from the network must leave the agents their turns.
                tokio::task::yield_now().await;
            }
        };
        let ended = tokio::select! { ended = write => ended, ended = read => ended };
        drop_aside(child);
        ended
    }
}
