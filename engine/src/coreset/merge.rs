//! Chooses the pair to merge when there is one fragment too many.

use super::{ALIKE, CAPACITY, Kept};

/// No session holds more places than this while another wants one.
pub const SESSION_SHARE: usize = CAPACITY / 5;

pub(super) struct Merge {
    pub from: usize,
    pub into: usize,
    pub likeness: f32,
}

/// The closest pair, where a distance counts by the weight of the lighter one, whose text is lost. All that are not
/// alike are equally far apart, so near copies go first and then the least surprising.
pub(super) fn closest(kept: &[Kept], weights: &[f32]) -> Option<Merge> {
    let held = |it: &Kept| kept.iter().filter(|other| other.fragment.session == it.fragment.session).count();
    let crowding: Vec<_> = kept.iter().map(|it| held(it) > SESSION_SHARE).collect();
    let anyone = !crowding.contains(&true);
    let candidates = (0..kept.len()).filter(|&from| anyone || crowding[from]).flat_map(|from| {
        let likenesses = kept[from].embedding.likeness(kept.iter().map(|it| &it.embedding));
        likenesses.enumerate().map(move |(into, likeness)| Merge { from, into, likeness })
    });
    let cost = |merge: &Merge| ((1.0 - merge.likeness) / (1.0 - ALIKE)).min(1.0) * weights[merge.from];
    candidates
        // Between equals the later one goes, which changes less of the order.
        .filter(|it| (weights[it.from], it.into) < (weights[it.into], it.from))
        .min_by(|a, b| cost(a).total_cmp(&cost(b)))
}
