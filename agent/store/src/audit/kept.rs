//! Keeps each user's denials when the log is cut for its size, so that nobody can push out another's by making noise.

use jiff::Timestamp;
use rusqlite::params;

use super::chain::Link;
use super::checkpoint::{Checkpoint, Key, PublicKey};
use crate::Store;
use crate::error::Result;

fn link(id: i64, record: &str) -> Link {
    Link::default().then(id, record.as_bytes())
}

/// Copies the denials up to the id `last` that are newer than `aged`. Beyond `room` bytes, whoever has most loses their oldest.
pub(super) fn keep(store: &Store, key: &Key, last: i64, aged: Timestamp, room: u64) -> Result<()> {
    let sql = "SELECT id, time_us, record FROM events WHERE id <= ? AND time_us > ? AND verdict IN ('block', 'kill')";
    let denials: Vec<(i64, i64, String)> =
        store.query(sql, [last, aged.as_microsecond()], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))?;
    if denials.is_empty() {
        return Ok(());
    }
    for (id, time, record) in denials {
        let checkpoint = serde_json::to_string(&key.sign(link(id, &record), false))?;
        let sql = "INSERT INTO kept_denials SELECT ?1, ?2, ?3 ->> 'owner', octet_length(?3 || ?4), ?3, ?4 WHERE json_valid(?3)";
        store.execute(sql, params![id, time, record, checkpoint])?;
    }

    let sql = "SELECT sum(bytes), owner FROM kept_denials GROUP BY owner";
    let mut shares: Vec<(i64, Option<i64>)> = store.query(sql, [], |row| Ok((row.get(0)?, row.get(1)?)))?;
    while shares.iter().map(|(bytes, _)| bytes.cast_unsigned()).sum::<u64>() > room
        && let Some((bytes, owner)) = shares.iter_mut().max()
    {
        let sql =
            "DELETE FROM kept_denials WHERE id = (SELECT min(id) FROM kept_denials WHERE owner IS ?) RETURNING bytes";
        *bytes -= store.query(sql, [*owner], |row| Ok(row.get::<_, i64>(0)?))?.pop().unwrap_or(*bytes);
    }
    Ok(())
}

pub(super) fn remove_aged(store: &Store, aged: Timestamp) -> Result<()> {
    let (sql, aged) = ("SELECT 1 FROM kept_denials WHERE time_us <= ? LIMIT 1", aged.as_microsecond());
    // Even a delete of nothing takes the write lock.
    if !store.query(sql, [aged], |_| Ok(()))?.is_empty() {
        store.execute("DELETE FROM kept_denials WHERE time_us <= ?", [aged])?;
    }
    Ok(())
}

/// The id of the first that is not what `key` signed.
pub(super) fn first_altered(store: &Store, key: &PublicKey) -> Result<Option<i64>> {
    let ids = store.query("SELECT id, record, checkpoint FROM kept_denials ORDER BY id", [], |row| {
        let (id, checkpoint) = (row.get(0)?, Checkpoint::parse(row.get_ref(2)?.as_str()?));
        let expected = link(id, row.get_ref(1)?.as_str()?);
        Ok((!checkpoint.is_ok_and(|it| it.link() == expected && it.is_signed_by(key))).then_some(id))
    })?;
    Ok(ids.into_iter().flatten().next())
}
