//! Passes the correlator's fingerprints between hosts, encrypted.

use std::time::Duration;

use sinkwatch_api::fleet::link::{Done, Dropped, Fingerprints, FromLink};
use tokio::time::{sleep, timeout};

use super::{Link, POLL};
use crate::connection::jitter;
use crate::error::{Error, Result};
use crate::jetstream::Condition;
use crate::streams::Stream;
use crate::{keys, subjects};

const STREAM: Stream = Stream::Fingerprints;
/// Their contents must fit in one line to the worker.
const MESSAGES_AT_ONCE: u64 = 4;
/// However many hints come, a host asks no more often than this.
const BETWEEN_FETCHES: Duration = Duration::from_millis(100);

impl Link {
    pub(super) async fn share_fingerprints(&self, list: &str) -> Result<Done> {
        let subject = subjects::of_host(STREAM.topic(), &self.credentials.host);
        let payload = keys::encrypt(&self.credentials.shared_key, &subject, list.into())?;
        self.jetstream.store(STREAM, &subject, payload, Condition::Always).await?;
        // Without it, the others find them at their next poll.
        let _ = self.jetstream.connection.client.publish(subjects::HINT, Default::default()).await;
        Ok(Done::Stored)
    }

    pub(super) async fn fetch_fingerprints(&self, after: u64) -> Result<Done> {
        let messages = match self.jetstream.next(STREAM, &STREAM.subjects(), after, MESSAGES_AT_ONCE).await {
            Err(Error::NoStream(_)) => self.create(STREAM).await.map(|()| Vec::new())?,
            messages => messages?,
        };
        let Some(until) = messages.last().map(|it| it.sequence) else {
            let is_hinted = timeout(jitter(POLL), self.hint.notified()).await.is_ok();
            sleep(BETWEEN_FETCHES).await;
            // A stream that was lost and made anew counts from 1 again.
            let is_new = !is_hinted && after != 0 && self.jetstream.last_sequence(STREAM).await? < after;
            return Ok(Done::Fingerprints { until: if is_new { 0 } else { after }, found: Vec::new() });
        };
        let mut found = Vec::new();
        for mut message in messages {
            let text = keys::decrypt(&self.credentials.shared_key, &message.subject, &mut message.payload);
            let list = text.and_then(|it| serde_json::from_slice::<Vec<Fingerprints>>(it).ok());
            match subjects::host_of(&message.subject).zip(list) {
                Some((host, _)) if host == self.credentials.host => {}
                Some((host, list)) => found.extend(list.into_iter().map(|it| (host.clone(), it))),
                None => self.tell(FromLink::Dropped(Dropped::Malformed)).await,
            }
        }
        Ok(Done::Fingerprints { until, found })
    }
}
