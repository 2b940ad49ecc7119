//! Chooses the pair to merge when there is one fragment too many.

use super::{ALIKE, CAPACITY, Kept};

/// No session holds more places than this while another wants one.
pub const SESSION_SHARE: usize = CAPACITY / 5;
/// What it costs to lose a reader's whole cache, in interquartile ranges of the weights. In that unit the price is low
/// where all are about as surprising, so that a newcomer which is only a little more so still gets in.
const CACHE_PRICE: f32 = 1.75;

pub(super) struct Merge {
    pub from: usize,
    pub into: usize,
    pub likeness: f32,
}

/// The closest pair, counting what is lost: the text of one, and the reader's cache from its place on. The first `cached`
/// are as the last scan showed them. So once that prefix is broken, all behind the break compete by weight alone.
pub(super) fn closest(kept: &[Kept], weights: &[f32], cached: usize) -> Option<Merge> {
    let held = |it: &Kept| kept.iter().filter(|other| other.fragment.session == it.fragment.session).count();
    let crowding: Vec<_> = kept.iter().map(|it| held(it) > SESSION_SHARE).collect();
    let anyone = !crowding.contains(&true);
    // Backwards, so that between equals the later one goes.
    let candidates = (0..kept.len()).rev().filter(|&from| anyone || crowding[from]).flat_map(|from| {
        let likenesses = kept[from].embedding.likeness(kept.iter().map(|it| &it.embedding));
        likenesses.enumerate().map(move |(into, likeness)| Merge { from, into, likeness })
    });
    let price_of_a_place = CACHE_PRICE * interquartile_range(weights) / CAPACITY as f32;
    let cost = |&Merge { from, into, likeness }: &Merge| {
        // All that are not alike are equally far apart, so near copies go first and then the least surprising.
        let distance = ((1.0 - likeness) / (1.0 - ALIKE)).min(1.0);
        // A lighter text cannot stand in for the surprise that it lacks.
        let lacking = (weights[from] - weights[into]).max(0.0);
        distance * weights[from] + lacking + price_of_a_place * cached.saturating_sub(from) as f32
    };
    candidates.filter(|it| it.from != it.into).min_by(|a, b| cost(a).total_cmp(&cost(b)))
}

fn interquartile_range(values: &[f32]) -> f32 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f32::total_cmp);
    sorted[sorted.len() * 3 / 4] - sorted[sorted.len() / 4]
}
