//! Remembers where the kernel refused to let a call go, so that people are asked if the same call is made again.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};
use sinkwatch_engine::destinations::Place;

use crate::call::PendingCall;

const KEPT: Duration = Duration::from_secs(60 * 60);

const MAX_ATTEMPTS: usize = 4096;

/// Nobody can answer a question about more.
const MAX_PER_ATTEMPT: usize = 4;

/// The same for calls of one tool with the same arguments in one session.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Attempt([u8; 32]);

impl Attempt {
    pub fn of(PendingCall { session, tool, args, .. }: &PendingCall) -> Self {
        Self(Sha256::digest(serde_json::to_vec(&(session, tool, args)).unwrap_or_default()).into())
    }
}

#[derive(Clone, Default)]
pub struct Refusals(HashMap<Attempt, (Instant, Vec<(Place, String)>)>);

impl Refusals {
    pub fn of(&self, attempt: &Attempt) -> Vec<(Place, String)> {
        self.0.get(attempt).map(|(_, refused)| refused.clone()).unwrap_or_default()
    }

    pub fn expire(&mut self) {
        self.0.retain(|_, (since, _)| since.elapsed() < KEPT);
    }

    /// Says whether a retry will be asked about.
    pub fn add(&mut self, attempt: Attempt, place: Place, rule: &str) -> bool {
        if self.0.len() >= MAX_ATTEMPTS && !self.0.contains_key(&attempt) {
            return false;
        }
        let (_, refused) = self.0.entry(attempt).or_insert_with(|| (Instant::now(), Vec::new()));
        // After a refused lookup the resolver tries the name under each search domain.
        let is_known = |(known, by): &(Place, String)| {
            by == rule && (known.covers(&place) || place.host().starts_with(&format!("{}.", known.host())))
        };
        if !refused.iter().any(is_known) {
            refused.drain(..(refused.len() + 1).saturating_sub(MAX_PER_ATTEMPT));
            refused.push((place, rule.to_owned()));
        }
        true
    }
}
