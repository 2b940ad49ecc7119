//! An agent's normal traffic, as one Gaussian with a diagonal covariance.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::Embedding;

/// How many fragments it takes before scores can be compared with later ones.
const WARM: f32 = 128.0;
/// About how many fragments are remembered, so that what is normal can change with the agent's work.
const MEMORY: f32 = 4096.0;
/// A session's fragments count in full up to this many, and ever less after: 10,000 count as about 215.
const SESSION_VOICE: f32 = 32.0;
const MAX_SESSIONS: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Moments(f32, f32);

impl Moments {
    fn learn(&mut self, value: f32, rate: f32) {
        let Self(mean, variance) = *self;
        let off = value - mean;
        *self = Self(mean + rate * off, (1.0 - rate) * (variance + rate * off * off));
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Normal {
    learnt: f32,
    axes: Vec<Moments>,
    /// Of the surprise that fragments had as they came.
    surprises: Moments,
    /// How many fragments each has given, the most recent session last.
    sessions: VecDeque<(String, f32)>,
}

impl Normal {
    pub fn is_warm(&self) -> bool {
        self.learnt >= WARM
    }

    pub fn fits(&self, embedding: &Embedding) -> bool {
        self.axes.is_empty() || self.axes.len() == embedding.dimensions()
    }

    pub fn learn(&mut self, embedding: &Embedding, session: &str) {
        let earlier = self.sessions.iter().position(|(id, _)| id == session).and_then(|at| self.sessions.remove(at));
        let given = earlier.map_or(0.0, |(_, given)| given) + 1.0;
        self.sessions.push_back((session.to_owned(), given));
        if self.sessions.len() > MAX_SESSIONS {
            self.sessions.pop_front();
        }
        let voice = (SESSION_VOICE / given).min(1.0);
        self.learnt = (self.learnt + voice).min(MEMORY);
        let rate = voice / self.learnt;
        self.axes.resize(embedding.dimensions(), Moments::default());
        self.axes.iter_mut().zip(embedding.dense()).for_each(|(axis, value)| axis.learn(value, rate));
        let surprise = self.surprise()(embedding);
        self.surprises.learn(surprise, rate);
    }

    /// Gives the squared Mahalanobis distance from the mean, for each dimension.
    pub fn surprise(&self) -> impl Fn(&Embedding) -> f32 + use<'_> {
        let count = self.axes.len().max(1) as f32;
        // The mean variance is added to each, or an axis that has hardly varied would outweigh all the others.
        let floor = (self.axes.iter().map(|axis| axis.1).sum::<f32>() / count).max(1e-9);
        let term = move |Moments(mean, variance): Moments, value: f32| (value - mean).powi(2) / (variance + floor);
        let at_origin: f32 = self.axes.iter().map(|&axis| term(axis, 0.0)).sum();
        move |embedding| {
            let axes = embedding.parts().filter_map(|(place, value)| Some((*self.axes.get(place)?, value)));
            (at_origin + axes.map(|(axis, value)| term(axis, value) - term(axis, 0.0)).sum::<f32>()).max(0.0) / count
        }
    }

    /// By how many standard deviations a surprise is above the usual. None until warm.
    pub fn deviations(&self, surprise: f32) -> Option<f32> {
        let Moments(mean, variance) = self.surprises;
        self.is_warm().then(|| (surprise - mean) / variance.sqrt().max(1e-6))
    }
}
