//! Removes the oldest of the log, so that what is left still verifies.

use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Deserializer, de};
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_common::state::CallId;

use super::checkpoint::Key;
use crate::Store;
use crate::error::Result;

/// Records removed at once, while every agent waits.
const BATCH: i64 = 1024;

#[derive(Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Retention {
    #[serde(deserialize_with = "age")]
    max_age: Option<Duration>,
    #[serde(deserialize_with = "size")]
    max_size: Option<u64>,
}

impl Default for Retention {
    fn default() -> Self {
        Self { max_age: None, max_size: Some(2 << 30) }
    }
}

fn age<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
    let text = String::deserialize(deserializer)?;
    let age = sinkwatch_engine::duration(&text).ok_or_else(|| de::Error::custom("write an age like `90d` or `12h`"))?;
    Ok(Some(age))
}

fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
    let text = String::deserialize(deserializer)?;
    if text == "unlimited" {
        return Ok(None);
    }
    let read =
        |(unit, shift): (&str, u32)| text.strip_suffix(unit)?.trim_end().parse::<u64>().ok()?.checked_mul(1 << shift);
    let size = [("MiB", 20), ("GiB", 30), ("TiB", 40)].into_iter().find_map(read).filter(|&size| size > 0);
    Ok(Some(size.ok_or_else(|| de::Error::custom("write a size like `500MiB` or `2GiB`, or `unlimited`"))?))
}

/// What one round is to remove.
pub struct Cutoffs {
    pub records: Timestamp,
    pub sessions: Timestamp,
}

/// Each removal leaves a record, which ages in turn. With a cutoff that moved smoothly, those would come to fill every tick.
fn in_steps(cutoff: Timestamp, age: Duration) -> Timestamp {
    let step = i64::try_from((age / 16).as_millis()).unwrap_or(i64::MAX).clamp(1, 3_600_000);
    Timestamp::from_millisecond(cutoff.as_millisecond().div_euclid(step) * step).unwrap_or(Timestamp::MIN)
}

impl Retention {
    /// The most text that one user may have stored, and all together. The log has the rest of `max_size`.
    pub fn text_quotas(self) -> Option<[u64; 2]> {
        self.max_size.map(|size| [size / 4, size / 2])
    }

    /// None if there is no limit. `text` is how many bytes of the store are sessions' text.
    pub fn cutoffs(self, store: &Store, text: u64) -> Result<Option<Cutoffs>> {
        let aged = self.max_age.map(|age| in_steps(Timestamp::now().checked_sub(age).unwrap_or(Timestamp::MIN), age));
        let Some(limit) = self.max_size else { return Ok(aged.map(|aged| Cutoffs { records: aged, sessions: aged })) };
        let (aged, bytes) = (aged.unwrap_or(Timestamp::MIN), store.bytes()?);
        // The last batch of records always stays.
        let is_over =
            bytes > limit && bytes.saturating_sub(text) > limit / 2 && store.has_more_events_than(2 * BATCH)?;
        let step = is_over.then(|| store.time_of_first_events(BATCH)).transpose()?;
        Ok(Some(Cutoffs { records: step.map_or(aged, |step| step.max(aged)), sessions: aged }))
    }
}

/// Removes one batch of the records from before `cutoff`, and says so in the log. Returns how many.
pub fn remove_records(store: &Store, key: &Key, cutoff: Timestamp, is_live: impl Fn(CallId) -> bool) -> Result<u64> {
    store.transaction(|| {
        let Some(last) = store.last_event_before(cutoff, BATCH)? else { return Ok(0) };
        let count = store.remove_events(last.id, is_live)?;
        store.save_checkpoint(&key.sign(last, true))?;
        store.append(&Record { count, ..Record::new(Kind::Audit, "remove", format!("records up to {}", last.id)) })?;
        Ok(count)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_that_is_later_than_those_after_it_does_not_hold_up_removal() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("db")).unwrap();
        let first = Record::new(Kind::Call, "call", String::new());
        let late = Record { time: first.time - Duration::from_secs(1), ..first.clone() };
        store.append(&first).unwrap();
        store.transaction(|| (0..2 * BATCH).try_for_each(|_| store.append(&late))).unwrap();

        let cutoffs = Retention { max_age: None, max_size: Some(1) }.cutoffs(&store, 0).unwrap().unwrap();
        let key = Key::load_or_create(&folder.path().join("key")).unwrap();
        assert_eq!(remove_records(&store, &key, cutoffs.records, |_| false).unwrap(), BATCH.cast_unsigned());
    }
}
