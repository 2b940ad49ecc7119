//! What is kept to show where a value came from: which text, from which call, at which span.

use serde::{Deserialize, Serialize};

use super::decode::Encoding;
use super::entities::EntityKind;
use super::entry::Moment;
use super::index_segment::Place;
use super::segments::Role;
use crate::label::Labels;

const EXCERPT_BYTES: usize = 120;

/// How something was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// As a whole field.
    Field,
    /// Mentioned in free text.
    Text,
    /// In another spelling, in an encoding, or as a piece of something longer.
    Similar,
    /// As an argument of an earlier call.
    Argument,
    /// In a result that only hands such an argument back.
    Echo,
    /// Not at all: text from these sources could not be searched, so the value is taken to come from them.
    Unsearched,
}

/// docs/reference/provenance.md describes each field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evidence {
    pub argument: String,
    pub what: EntityKind,
    pub found: Form,
    pub sources: Labels,
    pub entry: u64,
    pub call: Option<String>,
    pub tool: Option<String>,
    pub field: Option<String>,
    pub span: [usize; 2],
    pub text: String,
    pub encoding: Option<Encoding>,
    pub age: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub record: Option<String>,
}

impl Evidence {
    pub(super) fn unsearched(argument: &str, sources: Labels) -> Self {
        let (argument, what, found) = (argument.to_owned(), EntityKind::Value, Form::Unsearched);
        let (entry, call, tool, field, span, text, encoding, age, record) = Default::default();
        Self { argument, what, found, sources, entry, call, tool, field, span, text, encoding, age, record }
    }
}

/// Evidence that still points into the ledger.
#[derive(Clone, Debug)]
pub(crate) struct Sighting<'a> {
    pub(super) what: EntityKind,
    pub(super) found: Form,
    pub(super) place: Place<'a>,
}

impl Sighting<'_> {
    pub fn evidence(&self, argument: &str, now: Moment) -> Evidence {
        let Place { heading, segment, span } = &self.place;
        let text = &segment.text[span.clone()];
        let (span, encoding) = match &segment.role {
            Role::Field | Role::Mixed => ([span.start, span.end], None),
            Role::Text(offset) => ([offset + span.start, offset + span.end], None),
            Role::Decoded(encoding, span) => ([span.start, span.end], Some(*encoding)),
        };
        Evidence {
            argument: argument.to_owned(),
            what: self.what,
            found: self.found,
            sources: (*segment.labels).clone(),
            entry: heading.number,
            call: heading.call.clone(),
            tool: heading.tool.clone(),
            field: segment.field.as_deref().map(str::to_owned),
            span,
            text: text[..text.floor_char_boundary(EXCERPT_BYTES)].to_owned(),
            encoding,
            age: now.saturating_sub(heading.time).as_secs(),
            record: heading.record.as_ref().map(|(id, _)| id.clone()),
        }
    }
}
