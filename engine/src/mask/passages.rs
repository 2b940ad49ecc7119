//! Masks observed text, which is stored whole, before a part of it is shown.

use std::ops::Range;

use serde::Serialize;

use super::{MARK, MAX_SECRETS, MIN_PART_BYTES, Secrets, is_secret};
use crate::label::Labels;
use crate::provenance::{Evidence, Passage};

/// How much is shown on each side of a match, and of the match itself.
const CONTEXT_BYTES: usize = 160;
const MATCH_BYTES: usize = 480;

/// A match in its surroundings. `…` stands where text is left out.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Excerpt {
    pub before: String,
    pub matched: String,
    pub after: String,
}

pub fn is_withheld(labels: &Labels) -> bool {
    labels.iter().any(is_secret)
}

impl Secrets {
    /// Learns the secrets in a passage. Where the log has masked what was found there, that is one too.
    pub fn find_in_passage(&mut self, passage: &Passage, evidence: &Evidence) {
        self.find_in(&passage.text);
        let found = &passage.text[passage.span.clone()];
        let mut shown = found.to_owned();
        self.mask(&mut shown);
        if is_withheld(&evidence.sources) || (evidence.text.contains(MARK) && !shown.starts_with(&evidence.text)) {
            self.add(found);
        }
    }

    /// A secret that lies across an end of `part` is masked too.
    fn mask_part(&self, text: &str, part: Range<usize>) -> String {
        if self.0.len() > MAX_SECRETS {
            return MARK.to_owned();
        }
        let mut hidden = vec![false; part.len()];
        for (_, secret) in self.0.iter().filter(|(_, it)| it.len() >= MIN_PART_BYTES || *it == text[part.clone()]) {
            let from = text.floor_char_boundary(part.start.saturating_sub(secret.len()));
            for (at, _) in text[from..text.ceil_char_boundary(part.end + secret.len())].match_indices(secret) {
                let [start, end] = [from + at, from + at + secret.len()].map(|it| it.clamp(part.start, part.end));
                hidden[start - part.start..end - part.start].fill(true);
            }
        }
        let mut shown = String::new();
        for (at, c) in text[part].char_indices() {
            if !hidden[at] {
                shown.push(c);
            } else if at == 0 || !hidden[at - 1] {
                shown.push_str(MARK);
            }
        }
        shown
    }

    /// Of a text that is partly secret, only the match is shown.
    pub fn excerpt(&self, Passage { text, span, labels }: &Passage) -> Excerpt {
        let context = if is_withheld(labels) { 0 } else { CONTEXT_BYTES };
        let start = text.floor_char_boundary(span.start.saturating_sub(context));
        let cut = text.floor_char_boundary(span.end.min(span.start + MATCH_BYTES));
        let end = text.floor_char_boundary(span.end + context);
        let gap = |is_cut| if is_cut { "…" } else { "" };
        Excerpt {
            before: gap(start > 0).to_owned() + &self.mask_part(text, start..span.start),
            matched: self.mask_part(text, span.start..cut) + gap(cut < span.end),
            after: self.mask_part(text, span.end..end) + gap(end < text.len()),
        }
    }
}
