//! One total of a fleet, as the message that all hosts read and replace. Its size does not grow with the calls.
//!
//! Whatever it forgets errs on the side of the limit: an amount may count for longer than its window, never shorter.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sinkwatch_engine::{Moment, Spend};

/// So many of the latest amounts are kept apart, and can be refunded.
const MAX_RECENT: usize = 128;
/// Older ones are added up by when they expire, which is put off by at most this part of the time that they have left.
const SLOTS: u64 = 64;

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    /// Each with its ticket and when it expires, oldest first.
    recent: Vec<(u64, Moment, f64)>,
    /// By the second at which they expire.
    older: BTreeMap<u64, f64>,
}

impl Ledger {
    pub fn has(&self, spend: &Spend) -> bool {
        self.recent.iter().any(|&(ticket, ..)| Some(ticket) == spend.ticket)
    }

    pub fn sum(&self, now: Moment) -> f64 {
        let recent = self.recent.iter().filter(|(_, until, _)| *until > now).map(|(.., amount)| amount);
        let older = self.older.range(now.as_secs() + 1..).map(|(_, amount)| amount);
        recent.chain(older).sum::<f64>().min(f64::MAX).abs()
    }

    pub fn expire(&mut self, now: Moment) {
        self.recent.retain(|(_, until, _)| *until > now);
        self.older.retain(|&until, _| Duration::from_secs(until) > now);
    }

    pub fn add(&mut self, spend: &Spend, now: Moment) {
        self.recent.push((spend.ticket.unwrap_or_default(), spend.until, spend.amount));
        for (_, until, amount) in self.recent.drain(..self.recent.len().saturating_sub(MAX_RECENT)) {
            let step = 1 << (until.saturating_sub(now).as_secs() / SLOTS).max(1).ilog2();
            let slot = self.older.entry((until.as_secs() / step).saturating_add(1).saturating_mul(step)).or_default();
            *slot = (*slot + amount).min(f64::MAX);
        }
    }

    pub fn remove(&mut self, spend: &Spend) {
        self.recent.retain(|&(ticket, ..)| Some(ticket) != spend.ticket);
    }
}

#[cfg(test)]
mod tests {
    use sinkwatch_engine::Account;

    use super::*;

    #[test]
    fn it_stays_small_and_never_counts_less_than_was_spent_within_the_window() {
        const WINDOW: u64 = 86_400;
        const EVERY: u64 = 20;
        let account = Account { rule: "r".into(), agent: "a".into(), session: None, key: None, fleet: true };
        let mut ledger = Ledger::default();
        for call in 0..3 * WINDOW / EVERY {
            let now = Duration::from_secs(1_800_000_000 + call * EVERY);
            let until = now + Duration::from_secs(WINDOW);
            ledger.expire(now);
            ledger.add(&Spend { account: account.clone(), amount: 1.0, until, ticket: Some(call) }, now);
            let spent = (call + 1).min(WINDOW / EVERY) as f64;
            assert!((spent..=spent * (1.0 + 1.0 / SLOTS as f64)).contains(&ledger.sum(now)), "{call}");
        }
        assert!(serde_json::to_vec(&ledger).unwrap().len() < 16 << 10);
    }
}
