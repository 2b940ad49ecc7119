//! Finds another machine that runs with this host's file, as after an image was cloned. The servers cannot tell them apart.
//!
//! Each link greets all that have its name. Only a message that is addressed to this very process proves a twin: a
//! greeting may be the late one of the process before.

use std::time::Duration;

use async_nats::Subscriber;
use futures_util::StreamExt;
use futures_util::stream::{Select, select};
use serde::{Deserialize, Serialize};
use sinkwatch_api::fleet::link::{Dropped, FromLink};
use sinkwatch_api::record::HOST;
use tokio::time::{Instant, timeout_at};

use super::Link;
use crate::connection::jitter;
use crate::error::{Error, Result};
use crate::{keys, subjects};

/// A greeting is lost if either of the two is cut off.
const GREET_AGAIN: Duration = Duration::from_secs(10);

#[derive(Serialize, Deserialize)]
struct Greeting {
    /// Random, for each process.
    from: u64,
    machine: String,
    step: Step,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Step {
    ToAll,
    Answer,
    Last,
}

pub(super) struct Watch<'a> {
    link: &'a Link,
    id: u64,
    heard: Select<Subscriber, Subscriber>,
}

impl<'a> Watch<'a> {
    /// The first greeting is under way when this returns.
    pub async fn start(link: &'a Link) -> Result<Self> {
        let id = u64::from_le_bytes(keys::random()?);
        let subscribe = async |to| link.subscribe(subjects::twin(&link.credentials.host, to)).await;
        let watch = Self { link, id, heard: select(subscribe(None).await?, subscribe(Some(id)).await?) };
        watch.send(None, Step::ToAll).await?;
        Ok(watch)
    }

    async fn send(&self, to: Option<u64>, step: Step) -> Result<()> {
        let body = serde_json::to_vec(&Greeting { from: self.id, machine: HOST.clone(), step })?;
        self.link.publish(subjects::twin(&self.link.credentials.host, to), &body).await
    }

    /// Until the connection is closed.
    pub async fn run(mut self) -> Result<()> {
        let (mut again, mut has_twin) = (Instant::now() + jitter(GREET_AGAIN), false);
        loop {
            let Ok(message) = timeout_at(again, self.heard.next()).await else {
                // With many clones, all would answer each.
                if !has_twin {
                    self.send(None, Step::ToAll).await?;
                }
                again = Instant::now() + jitter(GREET_AGAIN);
                continue;
            };
            let message = message.ok_or(Error::Unavailable)?;
            let report = keys::open_report(|_| self.link.credentials.report_key, &message.subject, &message.payload);
            match report.and_then(|(_, body)| serde_json::from_slice(body).ok()) {
                None => self.link.tell(FromLink::Dropped(Dropped::Malformed)).await,
                Some(Greeting { from, .. }) if from == self.id => {}
                Some(Greeting { from, step: Step::ToAll, .. }) => self.send(Some(from), Step::Answer).await?,
                Some(Greeting { from, machine, step }) => {
                    if !std::mem::replace(&mut has_twin, true) {
                        self.link.tell(FromLink::Twin(machine)).await;
                    }
                    if step == Step::Answer {
                        self.send(Some(from), Step::Last).await?;
                    }
                }
            }
        }
    }
}
