//! Bounds how fast each agent may open calls.
//!
//! Nothing else is refused for its rate: an observation that was turned away would be a label lost.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use serde::Deserialize;
use sinkwatch_api::protocol::Code;

use crate::Result;

/// An agent that has rested may open this long's calls at once.
const BURST: Duration = Duration::from_secs(1);

/// The `[limits]` table of the daemon's configuration.
#[derive(Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    calls_per_second: NonZeroU32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { calls_per_second: const { NonZeroU32::new(50_000).unwrap() } }
    }
}

/// By user and agent name: when its calls so far will have been paid for.
pub struct Rates {
    paid: HashMap<(u32, String), Instant>,
    limits: Limits,
}

impl Rates {
    pub(crate) fn new(limits: Limits) -> Self {
        Self { paid: HashMap::new(), limits }
    }

    pub fn admit(&mut self, uid: u32, agent: &str, now: Instant) -> Result<()> {
        let rate = self.limits.calls_per_second.get();
        let paid = self.paid.entry((uid, agent.to_owned())).or_insert(now);
        let next = now.max(*paid) + Duration::from_secs(1) / rate;
        if next > now + BURST {
            return Err(Code::Limit.because(format!(
                "this agent may open {rate} calls a second: slow down, or raise `calls_per_second` under [limits]"
            )));
        }
        *paid = next;
        Ok(())
    }

    pub fn forget_rested(&mut self, now: Instant) {
        self.paid.retain(|_, paid| *paid > now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_agent_gets_a_second_s_calls_at_once_and_then_its_rate_whatever_others_do() {
        let (limits, start) = (serde_json::from_str(r#"{"calls_per_second": 10}"#).unwrap(), Instant::now());
        let mut rates = Rates::new(limits);
        let mut admitted = |uid, agent, millis| {
            let now = start + Duration::from_millis(millis);
            rates.forget_rested(now);
            (0..100).filter(|_| rates.admit(uid, agent, now).is_ok()).count()
        };
        assert_eq!([admitted(1, "a", 0), admitted(1, "b", 0), admitted(2, "a", 0)], [10; 3]);
        assert_eq!([admitted(1, "a", 50), admitted(1, "a", 300), admitted(1, "a", 60_000)], [0, 3, 10]);
    }

    #[test]
    fn twenty_thousand_calls_a_second_pass_by_default() {
        let (mut rates, start) = (Rates::new(Limits::default()), Instant::now());
        let mut times = (0..100_000).map(|call| start + Duration::from_micros(50) * call);
        assert!(times.all(|now| rates.admit(0, "busy", now).is_ok()));
    }
}
