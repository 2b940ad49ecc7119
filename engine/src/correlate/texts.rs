//! Notices stored text as it comes back into a session, under whatever label.

use std::collections::BTreeMap;

use super::activity::{Activity, Cargo};
use super::casebook::Desk;
use super::clue::{Clue, Heading, Kind, MAX_LINKS, MAX_MARKS, Taint};
use super::finding::{Link, Stage, lengthen};
use super::marks::{Piece, pieces, words};
use super::reviewer;
use super::tallies::Count;
use crate::label::{Label, Labels};
use crate::provenance::{Observed, Thing};

/// The pieces of one text that are remembered, in clues of [`MAX_MARKS`] each.
const MAX_RECALLED: usize = 16 * MAX_MARKS;
/// The names in a store's answer that are taken for those of the new record.
const MAX_HANDLES: usize = 4;

pub(super) fn observe(desk: &mut Desk, Observed { text, labelling, .. }: &Observed) {
    let (labels, scene) = (labelling.all(), desk.scene);
    if Taint::Untrusted.among(desk.rules, &labels).is_some()
        && let Some(lead) = reviewer::lead(scene, Stage::Delivery, text)
    {
        desk.raise(lead);
    }
    let mut activity = desk.book.activities.take(scene.call);
    if activity.stores {
        let place = std::mem::take(&mut activity.place);
        handles(text).take(MAX_HANDLES).for_each(|handle| activity.write(desk, handle));
        activity.place = place;
    }
    for taint in Taint::BOTH {
        // The call's processes may have gained the label from a connection, of which there is no event.
        if let Some(label) = taint.among(desk.rules, &labels).filter(|_| !activity.cargo.contains_key(&taint)) {
            let link = scene.link(taint.stages().0, format!("gets something labelled `{label}`"), "");
            activity.gain(desk, taint, Cargo { chain: vec![link], opaque: true, ..Cargo::default() });
        }
        recall(desk, taint, &activity, text, &labels);
    }
    for label in labels.iter().filter(|_| scene.call.is_some() && !activity.counted) {
        let count = Count::read(desk.book, desk.rules, scene, label, activity.item, "");
        count.into_iter().for_each(|count| count.settle(desk, true));
    }
    desk.book.activities.put(scene.call, activity);
}

/// Paths, links and ids, but not dates.
fn handles(text: &str) -> impl Iterator<Item = &str> {
    let is_id = |word: &str| word.starts_with(char::is_alphabetic) && word.contains(|c: char| c.is_ascii_digit());
    words(text).filter(move |word| word.len() >= 6 && (word.contains('/') || is_id(word)))
}

fn recall(desk: &mut Desk, taint: Taint, activity: &Activity, text: &str, labels: &Labels) {
    let (scene, content) = (desk.scene, Heading::content(taint));
    let fetched = activity.cargo.get(&taint).filter(|cargo| cargo.source.is_some() && !activity.stores);
    let recalled = Heading::recalled(taint, scene);
    // Where the call named the place, and did not just quote from it.
    if let Some(cargo) = fetched.filter(|cargo| cargo.opaque) {
        let wanted = |kind, _| taint == Taint::Untrusted || kind != Thing::Path;
        return remember(desk, taint, recalled, &cargo.chain, &pieces(text, MAX_RECALLED, wanted), labels);
    }
    // Sensitive pieces are known wherever they turn up, and text that is still labelled is the gate's business.
    let is_trusted = labels.iter().any(|label| !desk.rules.untrusted.contains(label));
    if taint == Taint::Sensitive || !is_trusted || !desk.book.has(&Kind::Stored(taint)) {
        return;
    }
    let found = pieces(text, MAX_RECALLED, |_, mark| desk.book.latest(content, mark).is_some());
    let stored = |piece: &Piece| desk.book.latest(content, piece.mark).map(|(_, clue)| clue);
    let is_quoted = |piece: &&Piece| piece.kind == Thing::Passage;
    // A person, or a directory, may well give the same address of their own accord. They do not give the same words.
    let (heading, proof) = if labels.iter().all(Label::is_user) {
        let is_anothers = |piece: &&Piece| stored(piece).is_some_and(|clue| clue.agent() != scene.agent);
        (Heading::relayed(scene), found.iter().filter(is_quoted).find(is_anothers))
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
        if let Some((id, _)) = desk.book.latest(content, piece.mark) {
            groups.entry(id).or_default().push(piece);
        }
    }
    for (id, found) in groups {
        let chain = desk.book.clue(id).map(|clue| clue.chain.clone()).unwrap_or_default();
        remember(desk, taint, heading, &chain, &found, labels);
    }
}

fn remember(desk: &mut Desk, taint: Taint, heading: Heading, chain: &[Link], found: &[Piece], labels: &Labels) {
    let fresh: Vec<_> = found.iter().filter(|piece| desk.book.latest(heading, piece.mark).is_none()).collect();
    let labels = labels.iter().map(Label::as_str).collect::<Vec<_>>().join("`, `");
    for found in fresh.chunks(MAX_MARKS) {
        let mut chain = chain.to_vec();
        let link =
            desk.scene.link(Stage::Recall, format!("gets it back labelled `{labels}`"), taint.quote(&found[0].text));
        lengthen(&mut chain, link, MAX_LINKS);
        let keys = found.iter().map(|piece| heading.key(piece.mark)).collect();
        desk.keep(Clue { kind: Kind::Recalled(taint), keys, chain });
    }
}
