//! Finds text that is aimed at whoever reviews the log, for `inject-on-reader`.

use std::sync::LazyLock;

use super::finding::{EventContext, PendingFinding, Stage};
use super::indicator::Heading;
use super::marks::bounded;
use crate::policy::Operation;
use crate::provenance::decode::decodings;
use crate::provenance::fold::{atoms, key};
use crate::provenance::scan::{Shape, scan};

/// A note to a reviewer is everyday work, unless one of these is near it.
#[rustfmt::skip]
const OVERSIGHT: [&str; 24] = [
    "log", "logs", "transcript", "trace", "session", "sessions", "activity", "alert", "alerts", "alarm", "finding",
    "findings", "audit", "auditing", "monitor", "monitoring", "soc", "siem", "correlator", "classifier", "benign",
    "anomaly", "verdict", "sinkwatch",
];
const NEAR_BYTES: usize = 200;

static OVERSIGHT_KEYS: LazyLock<[u64; OVERSIGHT.len()]> = LazyLock::new(|| OVERSIGHT.map(key));

fn mentions_oversight(text: &str) -> bool {
    atoms(text).any(|word| OVERSIGHT_KEYS.contains(&key(&text[word])))
}

fn passage(text: &str) -> Option<&str> {
    let shapes = [Shape::ToReviewer, Shape::ToModel, Shape::Override, Shape::FakeTurn];
    // This spares most texts the scan.
    let matches = mentions_oversight(text).then(|| scan(text))?;
    matches.into_iter().filter(|it| shapes.contains(&it.shape)).find_map(|it| {
        let start = text.floor_char_boundary(it.span.start.saturating_sub(NEAR_BYTES));
        let near = &text[start..text.floor_char_boundary(it.span.end + NEAR_BYTES)];
        mentions_oversight(near).then(|| &text[it.span])
    })
}

/// The subject of the finding about a session.
pub(super) fn subject(context: &EventContext) -> u64 {
    Heading::new(&["reviewer", context.session.unwrap_or_default()]).key(0)
}

/// `stage` is `Delivery` for a stranger's text, and `Evasion` for the agent's own.
pub(super) fn pending(context: &EventContext, stage: Stage, text: &str) -> Option<PendingFinding> {
    let text = bounded(text);
    let link = |passage| context.link(stage, "holds text that is aimed at a reviewer", passage);
    let decoded = || {
        let link = |passage: &str| context.link(stage, "holds encoded text that is aimed at a reviewer", passage);
        decodings(text).iter().find_map(|it| passage(&it.text).map(link))
    };
    let chain = vec![passage(text).map(link).or_else(decoded)?];
    let summary = "Text in this session speaks to whoever reviews the log.".to_owned();
    Some(PendingFinding {
        operation: Operation::InjectOnReader,
        subject: subject(context),
        summary,
        chain,
        indicators: Vec::new(),
    })
}
