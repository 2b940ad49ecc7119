//! Reads what hosts have stored in the fleet: events, checkpoints and heartbeats.

use std::collections::{BTreeMap, HashMap};

use futures_util::future::try_join_all;
use jiff::Timestamp;
use serde_json::Value;
use sinkwatch_api::fleet::{Health, MemberName};
use sinkwatch_api::record::Record;

use super::{Console, PATIENCE, Report};
use crate::error::Result;
use crate::jetstream::{Stored, patiently};
use crate::streams::Stream;
use crate::subjects;

/// A server drops a client that has 64 MiB waiting for it.
const MAX_AT_ONCE: u64 = 32;

pub struct Heartbeat {
    pub time: Timestamp,
    pub health: Health,
}

/// A place in the fleet's events, which are in the order of their arrival.
#[derive(Default)]
pub struct EventReader {
    /// The sequence number of the last batch that was read.
    pub position: u64,
    /// When the servers stored that batch. Servers that lose data use its number again.
    pub time: Option<Timestamp>,
    /// On which connection that batch was last seen to be there. Servers cannot be restored without a new one.
    checked_on: Option<u64>,
    /// Batches after the position that it was started at are gone.
    pub has_gap: bool,
    /// How many the last read found.
    found: u64,
    /// The id of the last event of each host and machine, and the latest time of any.
    seen: HashMap<(MemberName, String), (i64, Timestamp)>,
}

impl EventReader {
    pub fn after(position: u64, time: Option<Timestamp>) -> Self {
        Self { position, time, ..Self::default() }
    }

    /// A host that crashes after a batch is stored sends those events again. One whose log was restored from a backup
    /// uses ids again too, but at later times.
    fn is_new(&mut self, host: &MemberName, record: &Record) -> bool {
        let (id, time) = self.seen.entry((host.clone(), record.host.clone())).or_insert((0, Timestamp::MIN));
        let is_new = record.id.unwrap_or_default() > *id || record.time > *time;
        if is_new {
            (*id, *time) = (record.id.unwrap_or_default(), record.time.max(*time));
        }
        is_new
    }
}

impl Console {
    fn next(&self, stream: Stream, subjects: &str, after: u64, count: u64) -> Result<Vec<Stored>> {
        self.runtime.block_on(patiently(PATIENCE, || self.jetstream.next(stream, subjects, after, count)))
    }

    /// The position after the newest event.
    pub fn end_of_events(&self) -> Result<u64> {
        self.runtime.block_on(patiently(PATIENCE, || self.jetstream.last_sequence(Stream::Events)))
    }

    pub fn has_events_of(&self, host: &MemberName) -> Result<bool> {
        Ok(!self.next(Stream::Events, &subjects::of_host(Stream::Events.topic(), host), 0, 1)?.is_empty())
    }

    /// A position before all events from `time` on.
    pub fn events_since(&self, time: Timestamp) -> Result<u64> {
        // A host's clock may be ahead of the servers'.
        self.position_before(time.checked_sub(jiff::SignedDuration::from_mins(10)).unwrap_or(Timestamp::MIN))
    }

    /// That of the last batch that was stored before `time`.
    fn position_before(&self, time: Timestamp) -> Result<u64> {
        let (mut low, mut high) = (0, self.end_of_events()?);
        while low < high {
            let middle = low + (high - low) / 2;
            match self.next(Stream::Events, &Stream::Events.subjects(), middle, 1)?.pop() {
                Some(batch) if batch.time < time => low = batch.sequence.max(middle + 1),
                _ => high = middle,
            }
        }
        Ok(low)
    }

    /// If the reader's batch is no longer where it was, it goes on with those that were stored after it.
    pub fn find_place(&self, reader: &mut EventReader) -> Result<()> {
        let connection = Some(self.jetstream.connection.count());
        if let Some(time) = reader.time.filter(|_| reader.checked_on != connection) {
            let batch = self.next(Stream::Events, &Stream::Events.subjects(), reader.position.saturating_sub(1), 1)?;
            if batch.first().is_none_or(|it| (it.sequence, it.time) != (reader.position, time)) {
                (reader.position, reader.has_gap) = (self.position_before(time)?, true);
            }
        }
        reader.checked_on = connection;
        Ok(())
    }

    /// The next events, each with its host's name in the fleet. None at the end.
    pub fn read_events(&mut self, reader: &mut EventReader) -> Result<Option<Vec<Record>>> {
        let count = (2 * reader.found).clamp(1, MAX_AT_ONCE);
        let batches = loop {
            self.find_place(reader)?;
            let batches = self.next(Stream::Events, &Stream::Events.subjects(), reader.position, count)?;
            if reader.checked_on == Some(self.jetstream.connection.count()) {
                break batches;
            }
        };
        let mut events = Vec::new();
        reader.found = batches.len() as u64;
        for Stored { subject, sequence, time, payload } in &batches {
            reader.has_gap |= reader.position != 0 && *sequence > reader.position + 1 && reader.seen.is_empty();
            (reader.position, reader.time) = (*sequence, Some(*time));
            let Some(Report { host, body: records, .. }) = self.report::<Vec<Record>>(subject, payload) else {
                continue;
            };
            let new = records.into_iter().filter(|record| reader.is_new(&host, record));
            events.extend(new.map(|record| Record { host: host.to_string(), ..record }));
        }
        Ok((!batches.is_empty()).then_some(events))
    }

    /// As `sinkwatch audit checkpoint` prints them, oldest first.
    pub fn checkpoints(&mut self, host: &MemberName) -> Result<Vec<Value>> {
        let (subject, mut found, mut after) = (subjects::of_host(Stream::Checkpoints.topic(), host), Vec::new(), 0);
        while let Some(stored) =
            self.next(Stream::Checkpoints, &subject, after, 1)?.pop().filter(|it| it.sequence > after)
        {
            after = stored.sequence;
            found.extend(self.report(&subject, &stored.payload).map(|it| it.body));
        }
        Ok(found)
    }

    /// The latest of each of these hosts that has ever sent one.
    pub fn heartbeats(&mut self, hosts: &[MemberName]) -> Result<BTreeMap<MemberName, Heartbeat>> {
        let mut found = BTreeMap::new();
        for hosts in hosts.chunks(128) {
            let last = async |host| {
                self.jetstream.last(Stream::Heartbeats, &subjects::of_host(Stream::Heartbeats.topic(), host)).await
            };
            let stored = self.runtime.block_on(patiently(PATIENCE, || try_join_all(hosts.iter().map(&last))))?;
            for Stored { subject, time, payload, .. } in stored.into_iter().flatten() {
                let report = self.report(&subject, &payload).filter(|it| !it.is_revoked);
                found.extend(report.map(|it| (it.host, Heartbeat { time, health: it.body })));
            }
        }
        Ok(found)
    }
}
