//! Removes the oldest of the log, so that what is left still verifies.

use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Deserializer, de};
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_common::state::CallId;

use super::checkpoint::Key;
use super::kept;
use crate::Store;
use crate::error::Result;

/// Records removed at once, while every agent waits.
const BATCH: i64 = 1024;
const MAX_KEPT_BYTES: u64 = 32 << 20;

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
    records: Timestamp,
    /// What is older has reached `max_age`.
    pub aged: Timestamp,
    /// For denials that are not that old.
    kept_bytes: u64,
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
        let Some(limit) = self.max_size else {
            return Ok(aged.map(|aged| Cutoffs { records: aged, aged, kept_bytes: 0 }));
        };
        let (aged, bytes) = (aged.unwrap_or(Timestamp::MIN), store.bytes()?);
        // The last batch of records always stays.
        let is_over =
            bytes > limit && bytes.saturating_sub(text) > limit / 2 && store.has_more_events_than(2 * BATCH)?;
        let step = is_over.then(|| store.time_of_first_events(BATCH)).transpose()?;
        let records = step.map_or(aged, |step| step.max(aged));
        Ok(Some(Cutoffs { records, aged, kept_bytes: MAX_KEPT_BYTES.min(limit / 8) }))
    }
}

/// Removes one batch of the records that are due, and says so in the log. Returns how many.
pub fn remove_records(store: &Store, key: &Key, due: &Cutoffs, is_live: impl Fn(CallId) -> bool) -> Result<u64> {
    kept::remove_aged(store, due.aged)?;
    store.transaction(|| {
        let Some(last) = store.last_event_before(due.records, BATCH)? else { return Ok(0) };
        kept::keep(store, key, last.id, due.aged, due.kept_bytes)?;
        let count = store.remove_events(last.id, is_live)?;
        store.save_checkpoint(&key.sign(last, true))?;
        store.append(&Record { count, ..Record::new(Kind::Audit, "remove", format!("records up to {}", last.id)) })?;
        Ok(count)
    })
}

#[cfg(test)]
mod tests {
    use sinkwatch_api::filter::Filter;
    use sinkwatch_engine::Verdict;

    use super::*;
    use crate::audit::verify::verify;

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
        assert_eq!(remove_records(&store, &key, &cutoffs, |_| false).unwrap(), BATCH.cast_unsigned());
    }

    #[test]
    fn one_user_s_flood_of_denials_pushes_out_only_their_own() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("db")).unwrap();
        let key = Key::load_or_create(&folder.path().join("key")).unwrap();
        let denial = |owner, target: &str| {
            let mut record = Record { verdict: Verdict::Block, ..Record::new(Kind::Read, "read", target.into()) };
            record.details.owner = Some(owner);
            record
        };
        store.append(&denial(1, "quiet")).unwrap();
        store.transaction(|| (0..5 * BATCH).try_for_each(|_| store.append(&denial(2, "flood")))).unwrap();
        let retention = Retention { max_age: None, max_size: Some(1 << 19) };
        while remove_records(&store, &key, &retention.cutoffs(&store, 0).unwrap().unwrap(), |_| false).unwrap() != 0 {}

        let kept = store.event_page(&Filter::default(), 0).unwrap().events;
        assert_eq!((kept[0].id, kept[0].target.as_str()), (Some(1), "quiet"));
        assert!(kept[1].id > Some(2 * BATCH) && store.event(1).unwrap().is_some());
        let breach = || verify(&store, &key.public(), &[]).unwrap().breach.map(|it| it.id);
        assert_eq!(breach(), None);
        store.execute("UPDATE kept_denials SET record = replace(record, 'quiet', 'other')", []).unwrap();
        assert_eq!(breach(), Some(1));

        remove_records(&store, &key, &Cutoffs { aged: Timestamp::MAX, records: Timestamp::MIN, kept_bytes: 0 }, |_| {
            false
        })
        .unwrap();
        assert!(store.event(1).unwrap().is_none());
    }
}
