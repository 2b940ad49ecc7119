//! Remembers what the kernel refused a call, so that people are asked if the same call is made again.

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
pub struct Refused {
    /// Each with the rule that refused it.
    pub places: Vec<(Place, String)>,
    /// Those that an approval can lift.
    pub rules: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Refusals(HashMap<Attempt, (Instant, Refused)>);

impl Refusals {
    pub fn of(&self, attempt: &Attempt) -> Refused {
        self.0.get(attempt).map(|(_, refused)| refused.clone()).unwrap_or_default()
    }

    pub fn expire(&mut self) {
        self.0.retain(|_, (since, _)| since.elapsed() < KEPT);
    }

    /// None if there is no room.
    fn entry(&mut self, attempt: Attempt) -> Option<&mut Refused> {
        let has_room = self.0.len() < MAX_ATTEMPTS || self.0.contains_key(&attempt);
        has_room.then(|| &mut self.0.entry(attempt).or_insert_with(|| (Instant::now(), Refused::default())).1)
    }

    /// Says whether a retry will be asked about.
    pub fn add(&mut self, attempt: Attempt, place: Place, rule: &str) -> bool {
        let Some(Refused { places, .. }) = self.entry(attempt) else { return false };
        // After a refused lookup the resolver tries the name under each search domain.
        let is_known = |(known, by): &(Place, String)| {
            by == rule && (known.covers(&place) || place.host().starts_with(&format!("{}.", known.host())))
        };
        if !places.iter().any(is_known) {
            places.drain(..(places.len() + 1).saturating_sub(MAX_PER_ATTEMPT));
            places.push((place, rule.to_owned()));
        }
        true
    }

    pub fn add_rule(&mut self, attempt: Attempt, rule: &String) {
        if let Some(Refused { rules, .. }) = self.entry(attempt).filter(|it| !it.rules.contains(rule)) {
            rules.push(rule.clone());
        }
    }
}
