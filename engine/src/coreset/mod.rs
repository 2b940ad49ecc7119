//! A bounded memory of the most surprising things that one agent has read and done: see docs/guides/reader.md.
//!
//! Text is [`cut`] into fragments, each is given to [`Coreset::add`] with its [`Embedding`], and [`Coreset::scan`]
//! settles the order in which a reader sees them.

mod cut;
mod embedding;
mod merge;
mod normal;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use self::cut::{MAX_FRAGMENT, cut};
pub use self::embedding::{Embedding, HASHED};
pub use self::merge::SESSION_SHARE;
use self::merge::{Merge, closest};
use self::normal::Normal;
use crate::provenance::Moment;

pub const CAPACITY: usize = 50;
/// Old surprises must make way in the end. This goes by the clock, which a flood cannot hurry.
const HALF_LIFE_SECONDS: f32 = 90.0 * 24.0 * 3600.0;
/// The part of its first surprise that a fragment keeps, whatever the Gaussian is taught afterwards.
const LASTING: f32 = 0.75;
/// The cosine from which a merged fragment counts as another sighting of the one that stays.
const ALIKE: f32 = 0.7;
const MAX_SESSIONS_NAMED: usize = 8;

/// A piece of text, and where it was seen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fragment {
    pub session: String,
    /// What it is, such as its labels or its tool.
    pub source: String,
    pub call: Option<String>,
    pub time: Moment,
    pub text: String,
}

impl Fragment {
    /// The source of a tool call.
    pub const CALL: &str = "tool call";

    /// The text of a tool call.
    pub fn spell_call(tool: &str, args: &Map<String, Value>) -> String {
        format!("{tool} {}", serde_json::to_string(args).unwrap_or_default())
    }

    /// Itself, as pieces of at most [`MAX_FRAGMENT`] bytes.
    pub fn pieces(&self) -> impl Iterator<Item = Self> {
        let Self { session, source, call, time, text } = self;
        cut(text).map(|text| Self {
            session: session.clone(),
            source: source.clone(),
            call: call.clone(),
            time: *time,
            text: text.to_owned(),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kept {
    /// Its place among all the fragments that were added, from 1.
    pub number: u64,
    /// It never changes: a merge keeps one text whole.
    pub fragment: Fragment,
    /// Its squared Mahalanobis distance as it came, for each dimension.
    pub surprise: f32,
    /// How far that was above the usual surprise, in standard deviations. None if it came during the warm-up.
    pub deviations: Option<f32>,
    /// How often it or something like it was seen, and in which sessions, up to 8.
    pub sightings: u64,
    pub sessions: BTreeSet<String>,
    embedding: Embedding,
}

impl Kept {
    fn absorb(&mut self, other: Self) {
        self.sightings += other.sightings;
        let room = MAX_SESSIONS_NAMED.saturating_sub(self.sessions.len());
        let further: Vec<_> = other.sessions.difference(&self.sessions).take(room).cloned().collect();
        self.sessions.extend(further);
    }
}

/// How the buffer differs from that of the scan before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scan {
    pub before: usize,
    pub now: usize,
    /// The length of the prefix that both have.
    pub unchanged: usize,
}

impl Scan {
    /// The share of the earlier buffer that is still a prefix, so growth alone gives 1. None if that was empty.
    pub fn csr_prefix(self) -> Option<f64> {
        (self.before > 0).then(|| self.unchanged as f64 / self.before as f64)
    }

    pub fn changed(self) -> bool {
        self.unchanged < self.now
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Coreset {
    normal: Normal,
    kept: Vec<Kept>,
    /// The numbers of what the last scan showed, in its order.
    scanned: Vec<u64>,
    added: u64,
    latest: Moment,
}

impl Coreset {
    pub fn kept(&self) -> &[Kept] {
        &self.kept
    }

    /// How many fragments it has been given.
    pub fn added(&self) -> u64 {
        self.added
    }

    pub fn is_warm(&self) -> bool {
        self.normal.is_warm()
    }

    /// Cuts a text of any length, and adds the pieces by their hashed features.
    pub fn read(&mut self, text: &Fragment) {
        for piece in text.pieces() {
            self.add(Embedding::of_text(&piece.text), piece);
        }
    }

    /// Whether an embedding has the size of those before it.
    pub fn fits(&self, embedding: &Embedding) -> bool {
        self.normal.fits(embedding)
    }

    /// Adds one piece. All embeddings must be of one space: see [`Self::fits`].
    pub fn add(&mut self, embedding: Embedding, fragment: Fragment) {
        self.added += 1;
        // Not the greatest so far, or a clock that was once set wrong would fade all that follows.
        self.latest = fragment.time;
        // Learnt before it is scored, as those that it competes with were.
        self.normal.learn(&embedding, &fragment.session);
        let surprise = self.normal.surprise()(&embedding);
        let (deviations, sessions) = (self.normal.deviations(surprise), [fragment.session.clone()].into());
        let new = Kept { number: self.added, fragment, surprise, deviations, sightings: 1, sessions, embedding };
        match self.kept.iter_mut().find(|old| old.fragment.text == new.fragment.text) {
            Some(old) => old.absorb(new),
            None => self.kept.push(new),
        }
        if self.kept.len() > CAPACITY
            && let Some(Merge { from, into, likeness }) = closest(&self.kept, &self.weights(), self.unchanged())
        {
            let gone = self.kept.remove(from);
            if likeness >= ALIKE {
                self.kept[into - usize::from(into > from)].absorb(gone);
            }
        }
    }

    /// Fixes the order that a reader is to see.
    ///
    /// What follows the first change is lost to the reader's cache anyway, so that part is sorted, heaviest first. The
    /// next to go is then near the end.
    pub fn scan(&mut self) -> Scan {
        let unchanged = self.unchanged();
        let mut rest: Vec<_> = self.weights().into_iter().skip(unchanged).zip(self.kept.drain(unchanged..)).collect();
        rest.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        self.kept.extend(rest.into_iter().map(|(_, it)| it));
        let before = std::mem::replace(&mut self.scanned, self.kept.iter().map(|it| it.number).collect()).len();
        Scan { before, now: self.kept.len(), unchanged }
    }

    /// How many at the front are still as the last scan showed them.
    fn unchanged(&self) -> usize {
        self.kept.iter().zip(&self.scanned).take_while(|(it, number)| it.number == **number).count()
    }

    /// The claim of each to its place. All are scored anew, so what only seemed odd during the warm-up makes way.
    fn weights(&self) -> Vec<f32> {
        let surprise = self.normal.surprise();
        let weigh = |it: &Kept| {
            let least = if it.deviations.is_some() { LASTING * it.surprise } else { 0.0 };
            let fading = libm::exp2f(-self.latest.saturating_sub(it.fragment.time).as_secs_f32() / HALF_LIFE_SECONDS);
            surprise(&it.embedding).max(least) * fading
        };
        self.kept.iter().map(weigh).collect()
    }
}
