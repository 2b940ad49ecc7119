//! Follows the chain from its start, and names the first place where it is broken.

use std::ops::ControlFlow;

use serde::Serialize;

use super::chain::Link;
use super::checkpoint::{Checkpoint, PublicKey};
use super::kept::first_altered;
use crate::error::Result;
use crate::{Row, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    Altered,
    Missing,
    Reordered,
    /// The hashes follow each other, but are not those that were signed.
    Rewritten,
    CutOff,
    BadCheckpoint,
    /// The checkpoint is from before the oldest record, so it proves nothing.
    Outdated,
}

#[derive(Debug, Serialize)]
pub struct Breach {
    pub fault: Fault,
    /// The first record that cannot be trusted.
    pub id: i64,
    pub message: String,
}

#[derive(Debug, Default, Serialize)]
pub struct Findings {
    /// The records from `first` to `last` form a chain, and those up to `signed` are under a checkpoint.
    pub first: i64,
    pub last: i64,
    pub signed: i64,
    /// How many had secrets masked in them by an upgrade. Checkpoints from before that do not vouch for their text.
    pub masked: u64,
    pub breach: Option<Breach>,
}

fn breach<T>(fault: Fault, id: i64, message: String) -> Result<T, Breach> {
    Err(Breach { fault, id, message })
}

/// `kept` are checkpoints from elsewhere. All must be signed by `key`.
pub fn verify(store: &Store, key: &PublicKey, kept: &[Checkpoint]) -> Result<Findings> {
    // One view of the log, whatever the daemon appends or removes meanwhile.
    store.snapshot(|| {
        let mut findings = Findings::default();
        let outcome = match admit(store.checkpoints()?, key, kept) {
            Ok((start, checkpoints)) => follow(store, start, &checkpoints, &mut findings)?,
            Err(breach) => Err(breach),
        };
        let altered = |id| Breach { fault: Fault::Altered, id, message: format!("the kept denial {id} was altered") };
        Ok(Findings { breach: outcome.err().or(first_altered(store, key)?.map(altered)), ..findings })
    })
}

/// Where the chain starts, and the later places that it must pass through, in order.
fn admit(stored: Vec<(i64, String)>, key: &PublicKey, kept: &[Checkpoint]) -> Result<(Link, Vec<Link>), Breach> {
    let (mut start, mut links) = (Link::default(), Vec::new());
    for (id, line) in stored {
        let Some(checkpoint) = Checkpoint::parse(&line).ok().filter(|it| it.is_signed_by(key)) else {
            return breach(Fault::BadCheckpoint, id, format!("the checkpoint at record {id} is not signed by the key"));
        };
        start = if checkpoint.removed { checkpoint.link() } else { start };
        links.push(checkpoint.link());
    }
    if let Some(Checkpoint { id, .. }) = kept.iter().find(|it| !it.is_signed_by(key)) {
        return breach(
            Fault::BadCheckpoint,
            *id,
            format!("the given checkpoint at record {id} is not signed by the key"),
        );
    }
    if let Some(id) = kept.iter().map(|it| it.id).max().filter(|&id| id < start.id) {
        let message = format!("records up to {} were removed, and the given checkpoint ends at {id}", start.id);
        return breach(Fault::Outdated, id + 1, message);
    }
    links.extend(kept.iter().map(Checkpoint::link));
    links.retain(|link| link.id >= start.id);
    links.sort_by_key(|link| link.id);
    Ok((start, links))
}

fn follow(store: &Store, start: Link, signed: &[Link], findings: &mut Findings) -> Result<Result<(), Breach>> {
    (findings.first, findings.last, findings.signed) = (start.id + 1, start.id, start.id);
    let (mut head, mut signed) = (start, signed.iter().peekable());
    let mut check_signed = |head: Link, findings: &mut Findings| {
        let from = (findings.signed + 1).min(head.id);
        while let Some(link) = signed.next_if(|link| link.id == head.id) {
            findings.signed = if *link == head { head.id } else { from - 1 };
            if *link != head {
                let message = format!("the chain up to record {} is not the one that was signed", head.id);
                return breach(Fault::Rewritten, from, message);
            }
        }
        Ok(())
    };
    let masked = store.masked_records()?;
    let mut stopped = check_signed(start, findings).err().map(Err);
    if stopped.is_none() {
        stopped = store.each_row(i64::MIN, |row| {
            let mut next = head.then(head.id + 1, row.record);
            if let Some(hash) = row.hash.filter(|_| masked.has(row.id, row.record)).and_then(|it| it.try_into().ok()) {
                (next.hash, findings.masked) = (hash, findings.masked + 1);
            }
            if (row.id, row.hash) != (next.id, Some(&next.hash[..])) || !row.columns_agree() {
                return ControlFlow::Break(Ok((row.id, row.hash.map(<[u8]>::to_vec))));
            }
            head = next;
            findings.last = head.id;
            check_signed(head, findings).map_or_else(|it| ControlFlow::Break(Err(it)), ControlFlow::Continue)
        })?;
    }
    Ok(match stopped {
        Some(Ok((id, hash))) => Err(diagnose(store, head, id, hash.as_deref())?),
        Some(Err(breach)) => Err(breach),
        None => match signed.last() {
            Some(link) => {
                let message = format!("the log ends at record {}, and a checkpoint has {}", head.id, link.id);
                breach(Fault::CutOff, head.id + 1, message)
            }
            None => Ok(()),
        },
    })
}

/// The chain is whole up to `head`, and then comes the row `found`, with `hash`.
fn diagnose(store: &Store, head: Link, found: i64, hash: Option<&[u8]>) -> Result<Breach> {
    let id = head.id + 1;
    if found < id {
        return Ok(Breach { fault: Fault::Altered, id: found, message: format!("record {found} was put in") });
    }
    // The record may have moved with its hash or without.
    let belongs_here =
        |row: &Row| row.id != id && [row.hash, hash].contains(&Some(&head.then(id, row.record).hash[..]));
    let moved = store
        .each_row(id, |row| if belongs_here(&row) { ControlFlow::Break(row.id) } else { ControlFlow::Continue(()) })?;
    let (fault, message) = match moved {
        Some(to) => (Fault::Reordered, format!("record {id} was moved, and now stands at {to}")),
        None if found == id => (Fault::Altered, format!("record {id} was altered")),
        None if found == id + 1 => (Fault::Missing, format!("record {id} is missing")),
        None => (Fault::Missing, format!("records {id} to {} are missing", found - 1)),
    };
    Ok(Breach { fault, id, message })
}
