//! Reduces texts, and the names of places, to the hashes by which they are known again in another session.

use std::collections::BTreeSet;

use super::finding::excerpt;
use crate::hash::stable_hash;
use crate::provenance::{EntityKind, for_each_piece};

/// Only so much of a text is taken apart, as in a session's ledger.
const MAX_BYTES: usize = 4 << 20;
/// So much of a note is kept, and so much of a value is compared with notes.
pub(super) const MAX_NOTE_BYTES: usize = 16 << 10;
const MAX_NAME_BYTES: usize = 4096;
const MAX_FOLDERS: usize = 3;

#[derive(Clone)]
pub(super) struct Piece {
    pub kind: EntityKind,
    pub mark: u64,
    pub text: String,
}

pub(super) fn bounded(text: &str) -> &str {
    excerpt(text, MAX_BYTES)
}

/// The distinct pieces of `text` whose marks are `wanted`. Things come first, then passages. Each sort is in the order
/// of its marks, so the first few are a sample of the whole text.
pub(super) fn pieces(text: &str, most: usize, mut wanted: impl FnMut(EntityKind, u64) -> bool) -> Vec<Piece> {
    let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
    for_each_piece(bounded(text), |kind, mark, text| {
        // Sums of money recur by chance.
        if kind != EntityKind::Amount && wanted(kind, mark) && seen.insert(mark) {
            found.push(Piece { kind, mark, text: text.to_owned() });
        }
    });
    found.sort_by_key(|piece| (piece.kind == EntityKind::Passage, piece.mark));
    found.truncate(most);
    found
}

pub(super) fn hash(text: &str) -> u64 {
    stable_hash(text.bytes())
}

/// The name of a file, or any other name that text is stored under.
///
/// A tool says `out/a.csv` where the kernel says `/work/out/a.csv`, so a relative name matches by its last two parts.
pub(super) struct Name<'a> {
    parts: Vec<&'a str>,
    absolute: bool,
}

impl<'a> Name<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut parts = Vec::new();
        for part in text.split('/').filter(|part| !matches!(*part, "" | "." | "~")) {
            match part {
                ".." => parts.truncate(parts.len().saturating_sub(1)),
                _ => parts.push(part),
            }
        }
        Self { parts, absolute: text.starts_with('/') }
    }

    fn mark(&self, tag: u8, last: usize) -> u64 {
        let parts = &self.parts[self.parts.len().saturating_sub(last)..];
        stable_hash([tag].into_iter().chain(parts.iter().flat_map(|part| part.bytes().chain([b'/']))))
    }

    /// What a place of this name is filed under: its endings, and its name as it was given.
    pub fn filed(&self) -> Vec<u64> {
        let given = if self.absolute { self.mark(b'/', usize::MAX) } else { self.mark(b'.', 2) };
        if self.parts.is_empty() { Vec::new() } else { vec![given, self.mark(b'*', 2), self.mark(b'*', 1)] }
    }

    /// What the folders above it are filed under. One at the top, such as /tmp, holds too much to tell anything.
    pub fn folders(&self) -> Vec<u64> {
        let depths = (2..self.parts.len()).filter(|_| self.absolute).rev().take(MAX_FOLDERS);
        depths
            .map(|depth| Name { parts: self.parts[..depth].to_vec(), absolute: true }.mark(b'/', usize::MAX))
            .collect()
    }

    /// What to look for where this name is mentioned.
    pub fn sought(&self) -> Vec<u64> {
        match self.parts.len() {
            0 => Vec::new(),
            _ if self.absolute => vec![self.mark(b'/', usize::MAX), self.mark(b'.', 2), self.mark(b'.', 1)],
            _ => vec![self.mark(b'*', 2), self.mark(b'.', 1)],
        }
    }
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = bounded(text).split(|c: char| c.is_whitespace() || "\"'`<>|&;,=@(){}[]".contains(c));
    words.map(|word| word.trim_end_matches(['.', ':'])).filter(|word| !word.is_empty())
}

/// What in a value could name a place: all of it, and each word that looks like a file's name.
pub(super) fn names(value: &str) -> impl Iterator<Item = &str> {
    let inner = words(value).filter(move |word| word.contains(['.', '/']) && word.len() < value.len());
    [value].into_iter().chain(inner).filter(|name| name.len() <= MAX_NAME_BYTES)
}

/// The file that a command runs: its program, or the script that it gives to an interpreter.
pub(super) fn script<'a>(command: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const RUNNERS: [&str; 14] = [
        "sh", "bash", "dash", "zsh", "source", "python", "node", "perl", "ruby", "php", "sudo", "env", "nohup", "exec",
    ];
    command.into_iter().find(|word| {
        let program =
            word.rsplit('/').next().unwrap_or(word).trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        !word.starts_with('-') && !RUNNERS.contains(&program)
    })
}
