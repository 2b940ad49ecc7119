//! Writes the long lists of hosts as the trie that [`sinkwatch_common::matcher::trie`] reads.

use sinkwatch_common::matcher::trie::{ADDRESS, HAS_SIBLING, HOST, LOOKUP, SUFFIX};

use super::spelling::Side;
use crate::policy::{HostForm, ListedHost};

/// A host, and the number of the set of clauses that list it.
pub(super) type End<'a> = (&'a ListedHost, u16);

/// `base` is where in the tables the bytes will be.
pub(super) fn write(mut ends: Vec<End>, side: Side, base: usize) -> Vec<u8> {
    ends.sort();
    let mut bytes = Vec::new();
    // Siblings still to be written: their depth, and where the last one waits to be told their place.
    let mut pending = Vec::from_iter((!ends.is_empty()).then_some((&ends[..], 0, None::<usize>)));
    while let Some((ends, depth, link)) = pending.pop() {
        let here = (base + bytes.len()).to_le_bytes();
        link.into_iter().for_each(|link| bytes[link..link + 3].copy_from_slice(&here[..3]));
        let (host, set) = ends[0];
        let character = host.backwards.get(depth);
        let alike = character.map_or(1, |_| ends.partition_point(|it| it.0.backwards.get(depth) == character));
        let (own, siblings) = ends.split_at(alike);

        let symbol = character.copied().unwrap_or_else(|| flags(host, side));
        if siblings.is_empty() {
            bytes.push(symbol);
        } else {
            pending.push((siblings, depth, Some(bytes.len() + 1)));
            bytes.extend([symbol | HAS_SIBLING, 0, 0, 0]);
        }
        if character.is_some() {
            pending.push((own, depth + 1, None));
        } else {
            bytes.extend(set.to_le_bytes());
            bytes.extend(host.port.map_or(vec![0; 4], |port| format!("{port:04x}").into_bytes()));
        }
    }
    bytes
}

fn flags(host: &ListedHost, side: Side) -> u8 {
    // A name that is denied on one port is still needed for the others, and one that is allowed on any is too.
    let lookup = if host.port.is_none() || side == Side::Except { LOOKUP } else { 0 };
    match host.form {
        HostForm::Name => HOST | lookup,
        HostForm::Suffix => HOST | lookup | SUFFIX,
        HostForm::Address => ADDRESS,
    }
}
