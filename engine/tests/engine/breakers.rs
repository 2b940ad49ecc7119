//! The automatic kill switch counts violations in sliding windows.

use std::time::Duration;

use sinkwatch_engine::{BreakerAction, Tally};

use crate::machine::policy;

#[test]
fn windows_slide_and_restart() {
    let policy = policy("kill_switch: {violations: 3, within: 1m}");
    let mut tally = Tally::default();
    let trips =
        [0, 40, 80, 90, 91, 92, 93].map(|at| tally.record(&policy, "a", None, 1, Duration::from_secs(at)).len());
    assert_eq!(trips, [0, 0, 0, 1, 0, 0, 1]);
}

#[test]
fn sessions_and_agents_are_counted_apart() {
    let policy =
        policy("kill_switch: [{violations: 2, within: 9s, scope: session}, {violations: 5, within: 9s, action: kill}]");
    let mut tally = Tally::default();
    let mut record = |agent, session, count| -> Vec<_> {
        tally.record(&policy, agent, session, count, Duration::ZERO).iter().map(|breaker| breaker.action).collect()
    };
    assert_eq!([record("a", Some("s"), 1), record("a", Some("t"), 1), record("b", Some("s"), 1)], [[]; 3]);
    assert_eq!(record("a", None, 2), []);
    assert_eq!(record("a", Some("s"), u64::MAX), [BreakerAction::Freeze, BreakerAction::Kill]);
}

#[test]
fn a_flood_of_sessions_evicts_only_sessions() {
    let policy = policy("kill_switch: [{violations: 2, within: 1h, scope: session}, {violations: 2, within: 1h}]");
    let mut tally = Tally::default();
    tally.record(&policy, "quiet", Some("s"), 1, Duration::ZERO);
    for session in 0..4200 {
        tally.record(&policy, "noisy", Some(&session.to_string()), 1, Duration::from_secs(1));
    }
    assert_eq!(tally.record(&policy, "quiet", Some("s"), 1, Duration::from_secs(2)), policy.breakers()[1..]);
}
