//! A person's end of the fleet. Its methods block.

mod credentials;
mod orders;
mod overview;
mod records;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::join_all;
use serde::de::DeserializeOwned;
use sinkwatch_api::fleet::{AUTHORITY, MemberName, Message, Person, Refusal, Reply, Role, Signed, Signer, Trust};
use tokio::runtime::Runtime;
use tokio::time::{Instant, timeout_at};

pub use self::credentials::PersonCredentials;
pub(crate) use self::credentials::read_toml;
pub use self::overview::{HostView, Overview};
pub use self::records::{EventReader, Heartbeat};
use crate::connection::Connection;
use crate::error::{Error, Result};
use crate::jetstream::{JetStream, Stored, patiently};
use crate::link::MAX_MESSAGE;
use crate::streams::Stream;
use crate::{keys, subjects};

/// Long enough for the servers to elect a leader twice.
const PATIENCE: Duration = Duration::from_secs(25);
const ASK_AGAIN: Duration = Duration::from_secs(1);

#[derive(Clone, Default, clap::Args)]
#[group(skip)]
pub struct Options {
    /// Do this for the whole fleet, as the person whose file this is
    #[arg(long, value_name = "OPERATOR.toml", global = true)]
    pub fleet: Option<PathBuf>,
    /// With --fleet: how long to wait for hosts that do not answer [default: 2 to ask, 5 for an order, 15 for a policy]
    #[arg(long, value_name = "SECONDS", requires = "fleet", global = true)]
    pub wait: Option<u16>,
}

impl Options {
    /// None without `--fleet`.
    pub fn connect(&self) -> Result<Option<Console>> {
        let connect = |path| Console::connect(PersonCredentials::load(path)?);
        let wait = self.wait.map(|seconds| Duration::from_secs(seconds.into()));
        Ok(self.fleet.as_deref().map(connect).transpose()?.map(|console| Console { wait, ..console }))
    }
}

#[derive(Default)]
pub struct Answers {
    pub replies: BTreeMap<MemberName, Reply>,
    /// The hosts that have not answered.
    pub silent: BTreeSet<MemberName>,
}

impl Answers {
    /// Splits them into what `pick` takes, and a line on each host that has given anything else or nothing.
    pub fn sort<T>(self, pick: impl Fn(Reply) -> Option<T>) -> (BTreeMap<MemberName, T>, BTreeMap<MemberName, String>) {
        let mut taken = BTreeMap::new();
        let mut others = BTreeMap::from_iter(self.silent.into_iter().map(|host| (host, "no answer".to_owned())));
        for (host, reply) in self.replies {
            let why = match &reply {
                Reply::Failed(why) => why.clone(),
                Reply::Outdated(_) => "it has later orders; try again".into(),
                _ => "its answer is to another question".into(),
            };
            match pick(reply) {
                Some(value) => _ = taken.insert(host, value),
                None => _ = others.insert(host, why),
            }
        }
        (taken, others)
    }
}

struct Report<T> {
    host: MemberName,
    /// What it stored in its time still counts, but it does not speak for a host of today.
    is_revoked: bool,
    body: T,
}

pub struct Console {
    credentials: PersonCredentials,
    jetstream: JetStream,
    signer: Signer,
    trust: Trust,
    /// The serial of the list of hosts, and that at which each joined.
    hosts: (u64, BTreeMap<MemberName, u64>),
    /// People whom the authority is just revoking. What they have ordered so far stands.
    departing: BTreeSet<MemberName>,
    wait: Option<Duration>,
    /// Messages that were malformed, or not from the host that they named.
    pub dropped: u64,
    /// Hosts that have answered with a file that is revoked.
    pub revoked: BTreeSet<MemberName>,
    runtime: Rc<Runtime>,
}

impl Console {
    pub fn connect(credentials: PersonCredentials) -> Result<Self> {
        let runtime = Rc::new(tokio::runtime::Builder::new_current_thread().enable_all().build()?);
        let connection = runtime.block_on(Connection::open(&credentials.nats, &credentials.name))?;
        let mut console = Self {
            jetstream: JetStream { connection, api: subjects::PEOPLES_API },
            signer: Signer::new(credentials.name.clone(), &credentials.signing_key),
            trust: Trust::new(credentials.authority),
            hosts: Default::default(),
            departing: BTreeSet::new(),
            wait: None,
            dropped: 0,
            revoked: BTreeSet::new(),
            credentials,
            runtime,
        };
        console.learn_members(&console.credentials.members.clone())?;
        Ok(console)
    }

    pub fn hosts(&self) -> impl Iterator<Item = &MemberName> {
        self.hosts.1.keys()
    }

    /// Less the authority.
    pub fn people(&self) -> impl Iterator<Item = (&MemberName, &Person)> {
        self.trust.roster().people.iter().filter(|(name, _)| name.as_str() != AUTHORITY)
    }

    pub fn check_host(&self, host: &MemberName) -> Result<()> {
        self.hosts.1.contains_key(host).then_some(()).ok_or_else(|| Error::NoMember(host.clone()))
    }

    fn learn_members(&mut self, signed: &Signed) -> Result<()> {
        if let (Message::Hosts { serial, names }, _) = self.trust.open(signed, Message::needs)?
            && signed.by.as_str() == AUTHORITY
            && serial > self.hosts.0
        {
            self.hosts = (serial, names);
        }
        Ok(())
    }

    fn learn_stored_members(&mut self, stored: Option<Stored>) {
        let Some(stored) = stored else { return };
        let signed = serde_json::from_slice::<Signed>(&stored.payload).ok();
        let is_valid = signed.is_some_and(|it| it == self.credentials.members || self.learn_members(&it).is_ok());
        self.dropped += u64::from(!is_valid);
    }

    fn is_operator(&self) -> bool {
        self.trust.has_operator(&self.signer.name)
    }

    async fn create_streams(&self) -> Vec<Result<()>> {
        let PersonCredentials { nats, event_bytes, .. } = &self.credentials;
        let ensure = |stream: Stream| self.jetstream.ensure(stream, stream.config(nats.replicas, *event_bytes));
        join_all(Stream::OF_PEOPLE.map(ensure)).await
    }

    /// Learns who is in the fleet now. An operator also makes the streams that are missing.
    pub fn refresh(&mut self) -> Result<()> {
        let refresh = || async {
            if self.is_operator() {
                self.create_streams().await.into_iter().collect::<Result<()>>()?;
            }
            self.jetstream.last(Stream::Orders, subjects::HOSTS).await
        };
        let stored = self.runtime.block_on(patiently(PATIENCE, refresh))?;
        self.learn_stored_members(stored);
        Ok(())
    }

    /// A host would drop what this person may not say, and they would only see it fall silent.
    fn sign(&self, message: &Message) -> Result<Signed> {
        self.require(message.needs())?;
        let roster = self.trust.signed_roster().unwrap_or(self.credentials.members.roster());
        Ok(self.signer.sign(roster.clone(), message)?)
    }

    fn require(&self, role: Role) -> Result<()> {
        match self.trust.roster().people.get(&self.signer.name).filter(|it| it.key == self.signer.public()) {
            Some(person) if person.role >= role => Ok(()),
            Some(_) => Err(Refusal::Forbidden(self.signer.name.clone()).into()),
            None => Err(Refusal::Unknown(self.signer.name.clone()).into()),
        }
    }

    /// What a host has sent, if that host did send it.
    fn report<T: DeserializeOwned>(&mut self, subject: &str, payload: &[u8]) -> Option<Report<T>> {
        let report = subjects::host_of(subject).and_then(|host| {
            let key = |joined| keys::report_key(&self.credentials.reports_key, &host, joined);
            let (joined, body) = keys::open_report(key, subject, payload)?;
            // One that has joined since the list was made is not on it.
            let is_revoked = joined <= self.hosts.0 && self.hosts.1.get(&host) != Some(&joined);
            Some(Report { host, is_revoked, body: serde_json::from_slice(body).ok()? })
        });
        self.dropped += u64::from(report.is_none());
        report
    }

    /// Asks one host, or all. This needs no stream, so it works while the servers have no leader.
    pub fn ask(&mut self, host: Option<&MemberName>, message: &Message) -> Result<Answers> {
        let (runtime, wait) = (Rc::clone(&self.runtime), Duration::from_secs(2));
        runtime.block_on(async {
            if host.is_none_or(|host| self.check_host(host).is_err()) {
                let stored = self.jetstream.last(Stream::Orders, subjects::HOSTS).await;
                let is_current = stored.is_ok();
                self.learn_stored_members(stored.ok().flatten());
                host.filter(|_| is_current).map_or(Ok(()), |host| self.check_host(host))?;
            }
            self.gather(host, &self.sign(message)?, wait).await
        })
    }

    async fn gather(&mut self, host: Option<&MemberName>, signed: &Signed, wait: Duration) -> Result<Answers> {
        let (client, payload) = (self.jetstream.connection.client.clone(), bytes::Bytes::from(encode(signed)?));
        let exchange = format!("{}.{}", subjects::token(&self.signer.name), hex::encode(keys::random::<12>()?));
        let mut replies = client.subscribe(subjects::reply("*", &exchange)).await.map_err(|_| Error::Unavailable)?;
        let send = async |host: Option<&MemberName>| {
            client.publish(subjects::ask(host, &exchange), payload.clone()).await.map_err(|_| Error::Unavailable)
        };
        let silent = host.map_or_else(|| self.hosts().cloned().collect(), |host| [host.clone()].into());
        let (mut answers, deadline) =
            (Answers { silent, ..Answers::default() }, Instant::now() + self.wait.unwrap_or(wait));
        let mut again = Instant::now() + ASK_AGAIN;
        send(host).await?;
        // It must leave even if nobody is waited for.
        client.flush().await.map_err(|_| Error::Unavailable)?;
        while !answers.silent.is_empty() && Instant::now() < deadline {
            if let Ok(message) = timeout_at(again.min(deadline), replies.next()).await {
                let message = message.ok_or(Error::Unavailable)?;
                match self.report(&message.subject, &message.payload) {
                    Some(Report { host, is_revoked: true, .. }) => _ = self.revoked.insert(host),
                    Some(Report { host, body, .. }) => {
                        answers.silent.remove(&host);
                        answers.replies.entry(host).or_insert(body);
                    }
                    None => {}
                }
            } else if again < deadline {
                // They may have been reconnecting.
                for host in &answers.silent {
                    send(Some(host)).await?;
                }
                again = Instant::now() + ASK_AGAIN;
            }
        }
        Ok(answers)
    }
}

fn encode(signed: &Signed) -> Result<Vec<u8>> {
    let (bytes, help) = (serde_json::to_vec(signed)?, "shorten it, or lift some latches");
    if bytes.len() > MAX_MESSAGE {
        Err(Error::TooLarge { what: "the message", limit: MAX_MESSAGE, help })
    } else {
        Ok(bytes)
    }
}
