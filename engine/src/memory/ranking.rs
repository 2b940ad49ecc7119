//! Orders retrieved records by trust and relevance.
//!
//! Whoever plants a record can make it as relevant as they like. So relevance at most doubles a score, and the weights
//! leave the worst trusted record above the best one that needs review.

use std::collections::BTreeSet;
use std::time::Duration;

use super::envelope::{Authority, Envelope, Review, Standing};
use crate::provenance::Moment;
use crate::provenance::fold::{atoms, letters};

pub const DEFAULT_STALE_AFTER: Duration = Duration::from_secs(90 * 24 * 3600);
const STALE_WEIGHT: f64 = 0.8;

#[derive(Clone, Copy, Debug)]
pub struct Candidate<'a> {
    pub envelope: &'a Envelope,
    pub text: &'a str,
    /// The store's, where higher is better.
    pub score: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Ranked<'a> {
    /// Its place among the candidates.
    pub index: usize,
    pub candidate: Candidate<'a>,
    pub stale: bool,
}

fn trust(standing: &Standing) -> f64 {
    match (standing.review, standing.authority) {
        (Review::Promoted, _) => 1.0,
        (Review::NotNeeded, Authority::User) => 0.9,
        (Review::NotNeeded, _) => 0.6,
        (_, Authority::Imported) => 0.3,
        _ => 0.2,
    }
}

fn words(text: &str) -> BTreeSet<String> {
    atoms(text).map(|atom| letters(&text[atom]).collect()).collect()
}

/// From 0 to 1. Scores and counts of words cannot be compared, so the store's are used only if all have one.
fn relevance(candidates: &[Candidate], query: &str) -> Vec<f64> {
    let scores: Option<Vec<_>> = candidates.iter().map(|it| it.score).collect();
    let scores = scores.unwrap_or_else(|| {
        let asked = words(query);
        candidates.iter().map(|it| words(it.text).intersection(&asked).count() as f64).collect()
    });
    // Halved, so that no difference overflows.
    let (least, most) =
        scores.iter().fold((0.0, f64::MIN), |(least, most), it| (f64::min(least, it / 2.0), most.max(it / 2.0)));
    scores.iter().map(|score| if most > least { (score / 2.0 - least) / (most - least) } else { 1.0 }).collect()
}

/// Best first. Equals stay in the store's order.
pub fn rank<'a>(candidates: &[Candidate<'a>], query: &str, stale_after: Duration, now: Moment) -> Vec<Ranked<'a>> {
    let scored =
        candidates.iter().zip(relevance(candidates, query)).enumerate().map(|(index, (&candidate, relevance))| {
            let Envelope { standing, written, reviewed, .. } = candidate.envelope;
            let stale =
                written.max(reviewed).is_some_and(|it| now.saturating_sub(Duration::from_secs(it)) > stale_after);
            let score = trust(standing) * if stale { STALE_WEIGHT } else { 1.0 } * (1.0 + relevance);
            (score, Ranked { index, candidate, stale })
        });
    let mut scored: Vec<_> = scored.collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, ranked)| ranked).collect()
}
