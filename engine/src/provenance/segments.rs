//! Splits an entry into the stretches that are searched: its fields, its free text, and what those hold encoded.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use super::decode::{Encoding, decodings};
use super::entities::{EntityKind, for_each_entity};
use super::entry::{Labelling, Observed};
use super::meaning::{Meaning, address};
use super::structure::{self, Shape};
use crate::field::{FieldPath, Progress, Step, spell};
use crate::label::Labels;
use crate::words::{Name, TEXT_KEYS, is_prose};

/// A longer text is indexed in pieces, since indexing takes many times its size for a moment.
pub(super) const PIECE_BYTES: usize = 4 << 20;
/// So that what lies across a cut is whole in one piece.
const OVERLAP_BYTES: usize = 8192;
/// A text of several pieces with more commas and lines than this is taken for free text.
const MAX_FIELDS: usize = 1 << 19;
const REMARK_WORDS: usize = 3;
const NAME_WORDS: usize = 3;
const MAX_LIST_BYTES: usize = 8192;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// A whole string or number of a structured result.
    Field,
    /// Free text, which starts at this offset of the observed text.
    Text(usize),
    /// Text whose parts should have had different labels, but could not be told apart. It vouches for nothing.
    Mixed,
    /// What this span of a field or of the observed text says in an encoding.
    Decoded(Encoding, Range<usize>),
}

#[derive(Clone, Debug)]
pub(super) struct Segment {
    pub text: Box<str>,
    pub role: Role,
    pub labels: Arc<Labels>,
    /// The path of the field.
    pub field: Option<Box<str>>,
}

/// The last place up to `at` that is between words, if one is near.
fn cut_near(text: &str, at: usize) -> usize {
    let (from, at) = (text.floor_char_boundary(at - OVERLAP_BYTES), text.floor_char_boundary(at));
    text[from..at].rfind(char::is_whitespace).map_or(at, |space| from + space)
}

impl Segment {
    /// Whether somebody wrote it freely, as opposed to a system that keeps it as the name of something.
    pub fn is_prose(&self) -> bool {
        let key = self.field.as_deref().and_then(|path| path.rsplit('.').next()?.split('[').next());
        self.role != Role::Field
            || (is_prose(&self.text) && !self.is_address_list())
            || key.is_some_and(|key| Name::new(key).ends_with(&TEXT_KEYS))
    }

    /// Whether it is like a mail's header: `ann@example.com, Bo Yu <bo@example.com>`.
    pub fn is_address_list(&self) -> bool {
        let is_mailbox = |entry: &str| {
            let (name, rest) = entry.strip_suffix('>').and_then(|it| it.split_once('<')).unwrap_or(("", entry));
            address(rest).is_some() && name.split_whitespace().count() <= NAME_WORDS && !name.contains(['@', '/'])
        };
        self.text.len() <= MAX_LIST_BYTES && self.text.split([',', ';']).map(str::trim).all(is_mailbox)
    }

    /// Whether it is writing that names an address, a link or an account, in however few words.
    pub fn names_a_target(&self) -> bool {
        let mut found = false;
        if self.text.trim().contains(' ') && self.is_prose() {
            let targets = [EntityKind::Address, EntityKind::Link, EntityKind::Account];
            for_each_entity(&self.text, |kind, _| found |= targets.contains(&kind));
        }
        found
    }

    /// Whether it is a field like `body`, with words enough for an order.
    pub fn is_remark(&self) -> bool {
        self.role == Role::Field && self.text.split_whitespace().nth(REMARK_WORDS - 1).is_some() && self.is_prose()
    }

    pub fn into_pieces(self) -> Vec<Self> {
        if self.text.len() <= PIECE_BYTES {
            return vec![self];
        }
        let (mut pieces, mut start, text) = (Vec::new(), 0, &*self.text);
        loop {
            let end = if text.len() - start <= PIECE_BYTES { text.len() } else { cut_near(text, start + PIECE_BYTES) };
            let role = match self.role {
                Role::Text(offset) => Role::Text(offset + start),
                Role::Field => Role::Text(start),
                ref other => other.clone(),
            };
            let (labels, field) = (Arc::clone(&self.labels), self.field.clone());
            pieces.push(Self { text: text[start..end].into(), role, labels, field });
            if end == text.len() {
                return pieces;
            }
            start = cut_near(text, end - OVERLAP_BYTES);
        }
    }
    pub fn with_decodings(self) -> impl Iterator<Item = Self> {
        let base = if let Role::Text(offset) = self.role { offset } else { 0 };
        let decoded = decodings(&self.text).into_iter().map(|it| Self {
            text: it.text.into(),
            role: Role::Decoded(it.encoding, base + it.span.start..base + it.span.end),
            labels: Arc::clone(&self.labels),
            field: self.field.clone(),
        });
        let decoded: Vec<_> = decoded.collect();
        std::iter::once(self).chain(decoded)
    }
}

/// `true` is everywhere, so a boolean is traced together with its key.
pub(crate) fn spell_flag(path: &[Step], flag: bool) -> String {
    let key = path.iter().rev().find(|step| matches!(step, Step::Key(_)));
    let key = spell(key.copied().as_slice());
    format!("{}={flag}", key.rsplit('.').next().unwrap_or_default())
}

pub(super) fn split(Observed { text, labelling, .. }: &Observed) -> Vec<Segment> {
    let Labelling { labels, parts, free_text } = labelling;
    let fits = || text.len() <= PIECE_BYTES || text.bytes().filter(|byte| b",\n".contains(byte)).count() <= MAX_FIELDS;
    let Some(shape) = (!free_text && fits()).then(|| structure::parse(text)).flatten() else {
        let role = if parts.is_empty() { Role::Text(0) } else { Role::Mixed };
        return vec![Segment { text: text.as_str().into(), role, labels: Arc::new(labelling.all()), field: None }];
    };
    // The policy has checked these paths. One that no longer reads covers everything.
    let parts =
        parts.iter().map(|(path, labels)| (FieldPath::parse(path).unwrap_or_default(), Arc::new(labels.clone())));
    let parts: Vec<_> = parts.collect();
    let progress: Vec<_> = parts.iter().map(|(path, _)| path.start()).collect();
    let labels = Arc::new(labels.clone());
    let (segments, pending, gaps) = Default::default();
    let mut splitter = Splitter { text, labels, parts: &parts, segments, done: 0, pending, gaps };
    splitter.descend(&shape, &mut Vec::new(), &progress);
    splitter.add_gap(text.len(), splitter.labels_at(&progress));
    splitter.segments
}

struct Splitter<'a> {
    text: &'a str,
    labels: Arc<Labels>,
    parts: &'a [(FieldPath, Arc<Labels>)],
    segments: Vec<Segment>,
    /// The end of the last field.
    done: usize,
    /// The labels of the parts that have been passed since then.
    pending: Labels,
    /// A list of records repeats its keys, and once is enough.
    gaps: HashSet<(&'a str, Arc<Labels>)>,
}

impl Splitter<'_> {
    fn descend<'s>(&mut self, shape: &'s Shape, path: &mut Vec<Step<'s>>, progress: &[Progress]) {
        let children: Vec<_> = match shape {
            Shape::Nothing => return self.add_nothing(progress),
            Shape::Flag(flag) => return self.add_flag(*flag, path, progress),
            Shape::Field(text, span) => return self.add_field(text.trim(), span, path, progress),
            Shape::List(items) => {
                items.iter().enumerate().map(|(index, item)| (Step::Index(index), None, item)).collect()
            }
            Shape::Record(entries) => {
                entries.iter().map(|(key, item)| (Step::Key(&key.text), Some(key), item)).collect()
            }
        };
        if children.is_empty() {
            self.add_nothing(progress);
        }
        for (step, key, child) in children {
            let next = self.parts.iter().zip(progress).map(|((part, _), &progress)| part.advance(progress, step));
            let next: Vec<_> = next.collect();
            path.push(step);
            // In a table by address, link or account, the keys are data as much as the values are.
            if let Some(key) = key.filter(|key| !matches!(Meaning::of(&key.text, false), Meaning::Literal)) {
                self.add_field(&key.text, &key.span, path, &next);
            }
            self.descend(child, path, &next);
            path.pop();
        }
    }

    /// The labels of every part that has been reached, or else those of the whole.
    fn labels_at(&self, progress: &[Progress]) -> Arc<Labels> {
        let reached = self.parts.iter().zip(progress).filter(|((part, _), progress)| part.has_arrived(**progress));
        let reached = reached.map(|((_, labels), _)| Arc::clone(labels));
        reached.reduce(|all, more| Arc::new(&*all | &*more)).unwrap_or_else(|| Arc::clone(&self.labels))
    }

    /// An entry without a value still has a key, which the author of the part may have chosen.
    fn add_nothing(&mut self, progress: &[Progress]) {
        let labels = self.labels_at(progress);
        if labels != self.labels {
            self.pending.extend(labels.iter().cloned());
        }
    }

    fn add_flag(&mut self, flag: bool, path: &[Step], progress: &[Progress]) {
        self.add_nothing(progress);
        let (text, labels) = (spell_flag(path, flag).into(), self.labels_at(progress));
        self.segments.push(Segment { text, role: Role::Field, labels, field: Some(spell(path).into()) });
    }

    fn add_field(&mut self, text: &str, span: &Range<usize>, path: &[Step], progress: &[Progress]) {
        let labels = self.labels_at(progress);
        self.add_gap(span.start, Arc::clone(&labels));
        self.done = span.end;
        if !text.is_empty() {
            self.segments.push(Segment {
                text: text.into(),
                role: Role::Field,
                labels,
                field: Some(spell(path).into()),
            });
        }
    }

    /// Between fields stand keys and comments, which the model reads as well.
    fn add_gap(&mut self, end: usize, labels: Arc<Labels>) {
        let labels = match std::mem::take(&mut self.pending) {
            pending if pending.is_empty() => labels,
            pending => Arc::new(pending),
        };
        let gap = self.text.get(self.done..end).unwrap_or_default();
        if gap.contains(|c: char| c.is_alphanumeric() || !c.is_ascii()) && self.gaps.insert((gap, Arc::clone(&labels)))
        {
            self.segments.push(Segment { text: gap.into(), role: Role::Text(self.done), labels, field: None });
        }
    }
}
