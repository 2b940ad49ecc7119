//! Holds the text that a session has observed, each piece with its sources.

use std::collections::VecDeque;

use serde_json::Value;

use crate::label::{Label, Labels};

const MAX_BYTES: usize = 16 << 20;
/// Charged for each piece, so that a flood of tiny ones is bounded too.
pub(super) const PIECE_OVERHEAD: usize = 256;

/// One session's observed text, bounded in bytes.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    /// What the user said, oldest first. It is evicted last, since a page must not be able to crowd it out.
    pub(super) user: VecDeque<Piece>,
    pub(super) others: VecDeque<Piece>,
    /// The sources of evicted text. Any value might have come from there.
    pub(super) forgotten: Labels,
    seen: Labels,
    bytes: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub text: String,
    /// If the text is a JSON object or array, its strings and numbers, decoded, each between two NULs.
    pub fields: String,
    pub labels: Labels,
}

impl Ledger {
    pub fn observe(&mut self, mut text: String, labels: Labels) {
        self.seen.extend(labels.iter().cloned());
        text.shrink_to_fit();
        let piece = Piece { fields: fields_of(&text), text, labels };
        if piece.bytes() > MAX_BYTES {
            self.forgotten.extend(piece.labels);
            return;
        }
        self.bytes += piece.bytes();
        let from_user = !piece.labels.is_empty() && piece.labels.iter().all(Label::is_user);
        if from_user { &mut self.user } else { &mut self.others }.push_back(piece);
        while self.bytes > MAX_BYTES
            && let Some(evicted) = self.others.pop_front().or_else(|| self.user.pop_front())
        {
            self.bytes -= evicted.bytes();
            self.forgotten.extend(evicted.labels);
        }
    }

    /// The memory in use, near enough. It is at most 16 MiB.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Every source that the session has observed, evicted or not.
    pub fn seen(&self) -> &Labels {
        &self.seen
    }
}

impl Piece {
    pub fn bytes(&self) -> usize {
        self.text.len() + self.fields.len() + PIECE_OVERHEAD
    }
}

fn fields_of(text: &str) -> String {
    let mut fields = String::new();
    if text.trim_start().starts_with(['{', '['])
        && let Ok(value) = serde_json::from_str(text)
    {
        fields.push('\0');
        push_leaves(&value, &mut fields);
        fields.shrink_to_fit();
    }
    fields
}

fn push_leaves(value: &Value, fields: &mut String) {
    match value {
        Value::Null | Value::Bool(_) => return,
        Value::Array(items) => return items.iter().for_each(|item| push_leaves(item, fields)),
        Value::Object(entries) => return entries.values().for_each(|item| push_leaves(item, fields)),
        Value::Number(number) => fields.push_str(&number.to_string()),
        // A NUL of its own would let free text pose as a field.
        Value::String(text) => fields.push_str(&text.trim().replace('\0', "\u{fffd}")),
    }
    fields.push('\0');
}
