//! Finds the fenced packs of memories that a text holds.

use std::ops::Range;

pub(crate) const TAG: &str = "sinkwatch-memory-";

pub(crate) const NAME_DIGITS: usize = 16;

/// Where `text` holds packs, however their brackets are escaped. One that was cut short runs to the end.
pub(super) fn packs_within(text: &str) -> Vec<Range<usize>> {
    let mut packs = Vec::<Range<usize>>::new();
    for (start, _) in text.match_indices(TAG) {
        let inside = start + TAG.len() + NAME_DIGITS;
        let name = text.get(start..inside).filter(|name| name[TAG.len()..].bytes().all(|it| it.is_ascii_hexdigit()));
        if let Some(name) = name.filter(|_| packs.last().is_none_or(|last| last.end <= start)) {
            packs.push(start..text[inside..].find(name).map_or(text.len(), |at| inside + at + name.len()));
        }
    }
    packs
}
