//! Notices stored text as it comes back into a session, under whatever label.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::activity::{Activity, TaintedData};
use super::finding::{Link, PendingFinding, Stage, lengthen};
use super::indicator::{Heading, Indicator, Kind, MAX_LINKS, MAX_MARKS, Taint};
use super::marks::{Piece, pieces, words};
use super::state::CorrelationWriter;
use super::tallies::Count;
use super::{ciphers, notes, reviewer};
use crate::label::{Label, Labels};
use crate::provenance::{EntityKind, Observed};

/// The pieces of one text that are remembered, in indicators of [`MAX_MARKS`] each.
const MAX_RECALLED: usize = 16 * MAX_MARKS;
/// The names in a store's answer that are taken for those of the new record.
const MAX_HANDLES: usize = 4;

/// The results of the searches through one text, each made when it is first needed. They are all that is slow.
#[derive(Default)]
pub struct TextScan {
    for_reviewer: OnceCell<Option<PendingFinding>>,
    handles: OnceCell<Vec<String>>,
    /// All of its pieces that count, for each taint.
    pieces: [OnceCell<Vec<Piece>>; 2],
    /// Those of its pieces that were stored as a stranger's.
    stored: OnceCell<Vec<Piece>>,
    notes: OnceCell<Vec<u64>>,
    shows_a_secret: OnceCell<bool>,
}

pub(super) fn observe(writer: &mut CorrelationWriter, Observed { text, labelling, .. }: &Observed, scan: &TextScan) {
    let (labels, context) = (labelling.all(), writer.context);
    if Taint::Untrusted.among(writer.rules, &labels).is_some()
        && let Some(pending) = scan.for_reviewer.get_or_init(|| reviewer::pending(context, Stage::Delivery, text))
    {
        writer.raise(pending.clone());
    }
    let mut activity = writer.state.activities.take(context.call);
    let notes = scan.notes.get_or_init(|| notes::search(writer.state, text, &activity.arguments));
    notes::recall(writer, notes, &labels);
    let shows_a_secret =
        || labels.contains(&Label::secret()) || ciphers::shows_a_secret(text, context.tool, &activity.arguments);
    if *scan.shows_a_secret.get_or_init(shows_a_secret) {
        ciphers::note_secret(writer);
    }
    if activity.stores {
        let place = std::mem::take(&mut activity.place);
        let handles = scan.handles.get_or_init(|| handles(text).take(MAX_HANDLES).map(str::to_owned).collect());
        handles.iter().for_each(|handle| activity.write(writer, handle));
        activity.place = place;
    }
    for taint in Taint::BOTH {
        // The call's processes may have gained the label from a connection, of which there is no event.
        if let Some(label) = taint.among(writer.rules, &labels).filter(|_| !activity.tainted.contains_key(&taint)) {
            let link = context.link(taint.stages().0, format!("gets something labelled `{label}`"), "");
            activity.gain(writer, taint, TaintedData { chain: vec![link], opaque: true, ..TaintedData::default() });
        }
        recall(writer, taint, &activity, (text, scan), &labels);
    }
    for label in labels.iter().filter(|_| context.call.is_some() && !activity.counted) {
        let count = Count::read(writer.state, writer.rules, context, label, activity.item, "");
        count.into_iter().for_each(|count| count.settle(writer, true));
    }
    writer.state.activities.put(context.call, activity);
}

/// Paths, links and ids, but not dates.
fn handles(text: &str) -> impl Iterator<Item = &str> {
    let is_id =
        |word: &str| word.chars().take(4).any(char::is_alphabetic) && word.contains(|c: char| c.is_ascii_digit());
    words(text).filter(move |word| word.len() >= 4 && (word.contains('/') || is_id(word)))
}

fn recall(
    writer: &mut CorrelationWriter,
    taint: Taint,
    activity: &Activity,
    (text, scan): (&str, &TextScan),
    labels: &Labels,
) {
    let (context, content) = (writer.context, Heading::content(taint));
    let fetched = activity.tainted.get(&taint).filter(|tainted| tainted.source.is_some() && !activity.only_stores);
    let recalled = Heading::recalled(taint, context);
    // Where the call named the place, and did not just quote from it.
    if let Some(tainted) = fetched.filter(|tainted| tainted.opaque) {
        let wanted = |kind, _| taint == Taint::Untrusted || kind != EntityKind::Path;
        let found = scan.pieces[taint as usize].get_or_init(|| pieces(text, MAX_RECALLED, wanted));
        return remember(writer, taint, recalled, &tainted.chain, found, labels);
    }
    // Sensitive pieces are known wherever they turn up, and text that is still labelled is the gate's business.
    let is_trusted = labels.iter().any(|label| !writer.rules.untrusted.contains(label));
    if taint == Taint::Sensitive || !is_trusted || !writer.state.has(&Kind::Stored(taint)) {
        return;
    }
    let found =
        scan.stored.get_or_init(|| pieces(text, MAX_RECALLED, |_, mark| writer.state.latest(content, mark).is_some()));
    let stored = |piece: &Piece| writer.state.latest(content, piece.mark).map(|(_, indicator)| indicator);
    let is_quoted = |piece: &&Piece| piece.kind == EntityKind::Passage;
    // A person, or a directory, may well give the same address of their own accord. They do not give the same words.
    let (heading, proof) = if labels.iter().all(Label::is_user) {
        let is_anothers = |piece: &&Piece| stored(piece).is_some_and(|indicator| indicator.agent() != context.agent);
        (Heading::relayed(context), found.iter().filter(is_quoted).find(is_anothers))
    } else if fetched.is_some() || labels.iter().any(Label::is_storage) {
        (recalled, found.first())
    } else {
        (recalled, found.iter().find(is_quoted))
    };
    if proof.is_none() {
        return;
    }
    // Each piece keeps the chain by which it was stored.
    let mut groups = BTreeMap::<u64, Vec<Piece>>::new();
    for piece in found {
        if let Some((id, _)) = writer.state.latest(content, piece.mark) {
            groups.entry(id).or_default().push(piece.clone());
        }
    }
    for (id, found) in groups {
        let chain = writer.state.indicator(id).map(|indicator| indicator.chain.clone()).unwrap_or_default();
        remember(writer, taint, heading, &chain, &found, labels);
    }
}

fn remember(
    writer: &mut CorrelationWriter,
    taint: Taint,
    heading: Heading,
    chain: &[Link],
    found: &[Piece],
    labels: &Labels,
) {
    let fresh: Vec<_> = found.iter().filter(|piece| writer.state.latest(heading, piece.mark).is_none()).collect();
    let labels = labels.iter().map(Label::as_str).collect::<Vec<_>>().join("`, `");
    for found in fresh.chunks(MAX_MARKS) {
        let mut chain = chain.to_vec();
        let link = writer.context.link(
            Stage::Recall,
            format!("gets it back labelled `{labels}`"),
            taint.quote(&found[0].text),
        );
        lengthen(&mut chain, link, MAX_LINKS);
        let keys = found.iter().map(|piece| heading.key(piece.mark)).collect();
        writer.keep(Indicator::new(Kind::Recalled(taint), keys, chain));
    }
}
