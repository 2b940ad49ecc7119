//! A host's end of the fleet: a process without privileges, which the daemon's worker gives jobs to.
//!
//! It keeps nothing and decides nothing, so it can be ended and started again at any time.

mod fingerprints;
mod ledger;
mod process;
mod totals;
mod twins;

use std::sync::Arc;
use std::time::Duration;

use async_nats::{ClientError, ConnectOptions, Event, Subscriber};
use futures_util::stream::{FuturesUnordered, select};
use futures_util::{FutureExt, StreamExt};
use sinkwatch_api::fleet::link::{self, Done, Dropped, FromLink, Job, ToLink};
use sinkwatch_api::fleet::{HostCredentials, Reply};
use tokio::sync::Notify;
use tokio::sync::mpsc::{Receiver, Sender};
use tokio::time::{sleep, timeout};

pub use self::process::serve;
use crate::connection::{Connection, jitter};
use crate::error::{Error, Result};
use crate::jetstream::{Condition, JetStream};
use crate::streams::Stream;
use crate::{keys, subjects};

/// The most that a host takes from a person.
pub(crate) const MAX_MESSAGE: usize = 256 << 10;
/// Orders are also sent to every host as they are given. This is for those that were lost on the way.
const POLL: Duration = Duration::from_secs(10);
const RETRY: Duration = Duration::from_secs(1);
/// Of messages that wait for the worker.
const QUEUE: usize = 64;

struct Link {
    credentials: HostCredentials,
    jetstream: JetStream,
    worker: Sender<FromLink>,
    turns: totals::Turns,
    /// Other hosts may have shared fingerprints.
    hint: Notify,
}

/// Until the worker closes `jobs`.
pub async fn run(credentials: HostCredentials, mut jobs: Receiver<ToLink>, worker: Sender<FromLink>) -> Result<()> {
    let reconnected = Arc::new(Notify::new());
    let connection = connect(&credentials, &worker, &reconnected).await;
    let jetstream = JetStream { connection, api: subjects::HOSTS_API };
    let link = Arc::new(Link { credentials, jetstream, worker, turns: Default::default(), hint: Notify::new() });
    let twins = twins::Watch::start(&link).await?;
    let [to_all, to_this] = [None, Some(&link.credentials.host)].map(|host| subjects::ask(host, "*.*"));
    let mut asks = select(link.subscribe(to_all).await?, link.subscribe(to_this).await?);
    let mut hints = link.subscribe(subjects::HINT.into()).await?;

    let take_jobs = async {
        while let Some(job) = jobs.recv().await {
            Arc::clone(&link).take(job);
        }
        Ok(())
    };
    let relay = async {
        while let Some(ask) = asks.next().await {
            link.pass_on(ask.payload.into(), subjects::exchange_of(&ask.subject)).await;
        }
        Err(Error::Unavailable)
    };
    let listen = async {
        while hints.next().await.is_some() {
            link.hint.notify_one();
        }
        Err(Error::Unavailable)
    };
    // Unlike `select!`, this polls only the one that has news.
    let parts = [
        take_jobs.boxed(),
        relay.boxed(),
        listen.boxed(),
        twins.run().boxed(),
        link.follow_orders(&reconnected).boxed(),
    ];
    FuturesUnordered::from_iter(parts).next().await.unwrap_or(Ok(()))
}

/// Tries until it succeeds. From then on the library reconnects by itself.
async fn connect(credentials: &HostCredentials, worker: &Sender<FromLink>, reconnected: &Arc<Notify>) -> Connection {
    loop {
        let (tell, reconnected) = (worker.clone(), Arc::clone(reconnected));
        let on_event = move |event| {
            let (tell, reconnected) = (tell.clone(), Arc::clone(&reconnected));
            async move {
                let news = match event {
                    Event::Connected => FromLink::Connected,
                    Event::Disconnected => FromLink::Disconnected("the connection to the fleet is lost".into()),
                    Event::ClientError(ClientError::Other(why)) if why.contains("authorization") => {
                        FromLink::Disconnected("the fleet refuses this host, which may have been revoked".into())
                    }
                    _ => return,
                };
                reconnected.notify_one();
                let _ = tell.send(news).await;
            }
        };
        let options = ConnectOptions::new().subscription_capacity(QUEUE).event_callback(on_event);
        match Connection::open_with(&credentials.nats, &credentials.host, options).await {
            Ok(connection) => return connection,
            Err(error) => _ = worker.send(FromLink::Disconnected(error.to_string())).await,
        }
        sleep(jitter(RETRY)).await;
    }
}

impl Link {
    /// If the worker has gone, [`run`] is about to end.
    async fn tell(&self, news: FromLink) {
        let _ = self.worker.send(news).await;
    }

    async fn subscribe(&self, subject: String) -> Result<Subscriber> {
        self.jetstream.connection.client.subscribe(subject).await.map_err(|_| Error::Unavailable)
    }

    /// With the proof that it is this host's.
    async fn publish(&self, subject: String, body: &[u8]) -> Result<()> {
        let payload = keys::report(&self.credentials, &subject, body);
        self.jetstream.connection.client.publish(subject, payload.into()).await.map_err(|_| Error::Unavailable)
    }

    async fn pass_on(&self, payload: Vec<u8>, reply_to: Option<&str>) {
        let news = match String::from_utf8(payload) {
            Ok(text) if text.len() <= MAX_MESSAGE => FromLink::Message { text, reply_to: reply_to.map(str::to_owned) },
            Ok(_) => FromLink::Dropped(Dropped::Oversized),
            Err(_) => FromLink::Dropped(Dropped::Malformed),
        };
        self.tell(news).await;
    }

    async fn follow_orders(&self, reconnected: &Notify) -> Result<()> {
        let mut seen = Vec::new();
        loop {
            let stored = self.jetstream.last(Stream::Orders, subjects::ORDERS).await;
            let pause = if stored.as_ref().is_err_and(Error::may_pass) { RETRY } else { POLL };
            if let Some(new) = stored.ok().flatten().filter(|it| it.payload != seen) {
                seen.clone_from(&new.payload);
                self.pass_on(new.payload, None).await;
            }
            self.tell(FromLink::CaughtUp).await;
            let _ = timeout(jitter(pause), reconnected.notified()).await;
        }
    }

    /// Each gets a task of its own, so that none waits for another.
    fn take(self: Arc<Self>, message: ToLink) {
        match message {
            ToLink::Job(number, job) => tokio::spawn(async move {
                let done = self.carry_out(job).await.map_err(|error| error.to_string());
                self.tell(FromLink::Done(number, done)).await;
            }),
            // Whoever asked will ask again.
            ToLink::Reply { to, reply } => tokio::spawn(async move { _ = self.reply(&to, &reply).await }),
            ToLink::Charge(spend) => tokio::spawn(async move { self.charge(&spend).await }),
            ToLink::Refund(spend) => tokio::spawn(async move { self.refund(&spend).await }),
        };
    }

    async fn reply(&self, exchange: &str, reply: &Reply) -> Result<()> {
        let mut body = serde_json::to_vec(reply)?;
        if body.len() > link::MAX_PAYLOAD {
            body = serde_json::to_vec(&Reply::Failed("its answer is too large to send; ask on that host".into()))?;
        }
        self.publish(subjects::reply(&subjects::token(&self.credentials.host), exchange), &body).await
    }

    async fn carry_out(&self, job: Job) -> Result<Done> {
        match job {
            Job::FetchPolicy(digest) => {
                let stored = self.jetstream.last(Stream::Orders, &subjects::policy(&digest)).await?;
                stored
                    .and_then(|it| String::from_utf8(it.payload).ok())
                    .map(Done::Policy)
                    .ok_or(Error::NoPolicy(digest))
            }
            Job::Reserve { spend, limit } => self.reserve(&spend, limit).await,
            Job::FetchFingerprints { after } => self.fetch_fingerprints(after).await,
            Job::Store { stream, id, payload } => {
                let stream = match stream {
                    link::Stream::Events => Stream::Events,
                    link::Stream::Checkpoints => Stream::Checkpoints,
                    link::Stream::Heartbeats => Stream::Heartbeats,
                    link::Stream::Fingerprints => return self.share_fingerprints(payload.get()).await,
                };
                let (key, subject) =
                    (&self.credentials.report_key, subjects::of_host(stream.topic(), &self.credentials.host));
                // Ids count for the whole stream, so a host that could guess another's could have its batch dropped.
                let id = id.map(|id| hex::encode(&keys::derive(key, &format!("id {id}")).0[..16]));
                let payload = keys::report(&self.credentials, &subject, payload.get().as_bytes());
                let condition = id.as_deref().map_or(Condition::Always, Condition::Once);
                self.jetstream.store(stream, &subject, payload, condition).await.map(|_| Done::Stored)
            }
        }
    }

    /// The hosts' own streams are made by the first host that needs them.
    async fn create(&self, stream: Stream) -> Result<()> {
        self.jetstream.ensure(stream, stream.config(self.credentials.nats.replicas, 0)).await
    }
}
