//! The automatic kill switch: counts violations in sliding windows, and says when there have been too many.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use crate::Policy;

/// An agent can invent sessions without end, so beyond this many windows the stalest is dropped.
const MAX_WINDOWS: usize = 4096;
/// Violations closer together than this fraction of a window share an entry, which bounds the window's memory.
const SLICES: u32 = 256;

/// One entry of `kill_switch`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Breaker {
    pub violations: u32,
    pub within: Duration,
    pub scope: BreakerScope,
    pub action: BreakerAction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BreakerScope {
    Session,
    Agent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BreakerAction {
    Freeze,
    Kill,
}

/// Recent violations. A window is keyed by its breaker's settings, so a reload keeps the counts of those unchanged.
#[derive(Debug, Default)]
pub struct Tally {
    windows: BTreeMap<Subject, Window>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Subject {
    breaker: Breaker,
    agent: String,
    session: Option<String>,
}

/// Times and counts, oldest first.
#[derive(Debug, Default)]
struct Window(VecDeque<(Duration, u64)>);

impl Tally {
    /// Counts violations at `now`, on any monotonic clock. Returns the breakers that trip, whose windows then restart.
    pub fn record(
        &mut self,
        policy: &Policy,
        agent: &str,
        session: Option<&str>,
        count: u64,
        now: Duration,
    ) -> Vec<Breaker> {
        let mut tripped = Vec::new();
        for &breaker in policy.breakers() {
            let session = match (breaker.scope, session) {
                (BreakerScope::Agent, _) => None,
                (BreakerScope::Session, Some(session)) => Some(session.to_owned()),
                (BreakerScope::Session, None) => continue,
            };
            let subject = Subject { breaker, agent: agent.to_owned(), session };
            let mut window = self.windows.remove(&subject).unwrap_or_default();
            if window.add(count, now, breaker.within) >= u64::from(breaker.violations) {
                tripped.push(breaker);
            } else {
                self.make_room();
                self.windows.insert(subject, window);
            }
        }
        tripped
    }

    /// Sessions go first, so that a flood of them cannot clear an agent's count.
    fn make_room(&mut self) {
        if self.windows.len() >= MAX_WINDOWS
            && let Some((stalest, _)) =
                self.windows.iter().min_by_key(|(subject, window)| (subject.breaker.scope, window.0.back()))
        {
            self.windows.remove(&stalest.clone());
        }
    }
}

impl Window {
    /// Returns the new total.
    fn add(&mut self, count: u64, now: Duration, within: Duration) -> u64 {
        self.0.retain(|&(time, _)| now.saturating_sub(time) <= within);
        match self.0.back_mut() {
            Some((time, sum)) if now.saturating_sub(*time) <= within / SLICES => *sum = sum.saturating_add(count),
            _ => self.0.push_back((now, count)),
        }
        self.0.iter().fold(0, |total, &(_, count)| total.saturating_add(count))
    }
}
