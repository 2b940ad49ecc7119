//! Which versions of the orders follow from which.
//!
//! Servers that are restored from a backup, or lose their data, go on from an old version. A serial alone would not show
//! that, and a host would take a latch that they have forgotten for one that was lifted.

use jiff::Timestamp;

use super::orders::Orders;
use crate::latch::Latch;

/// A version names so many before it. A host that is further behind takes it unless its policy is older, and
/// keeps what is [`Orders::unaccounted`].
const REMEMBERED: u32 = 32;

impl Orders {
    /// Makes these the next version.
    pub fn advance(&mut self, now: Timestamp) {
        self.ancestors.insert((self.serial, self.time.subsec_nanosecond()));
        (self.serial, self.time) = (self.serial.saturating_add(1), now);
        self.departing.clear();
        self.ancestors.retain(|&(serial, _)| serial.saturating_add(REMEMBERED) >= self.serial);
    }

    /// The same, but counted from the start.
    #[must_use]
    pub fn renumbered(self) -> Self {
        Self { serial: 0, ancestors: Default::default(), ..self }
    }

    /// Has the next version follow `other` too.
    pub fn note_ancestor(&mut self, other: &Self) {
        self.ancestors.extend(&other.ancestors);
        self.ancestors.insert((other.serial, other.time.subsec_nanosecond()));
        self.serial = self.serial.max(other.serial);
    }

    /// Whether the version of that time is this one, or one that it names.
    pub fn knows(&self, time: Timestamp) -> bool {
        self.time == time || self.ancestors.iter().any(|&(_, nanoseconds)| nanoseconds == time.subsec_nanosecond())
    }

    /// Whether a host that has `earlier` takes these.
    pub fn follows(&self, earlier: &Self) -> bool {
        let is_far_ahead = || self.serial - earlier.serial > REMEMBERED && self.policy.since >= earlier.policy.since;
        self.serial > earlier.serial && (self.knows(earlier.time) || is_far_ahead())
    }

    /// The latches of `earlier` that these lack, with nothing to show that anybody has lifted them.
    pub fn unaccounted(&self, earlier: &Self) -> Vec<Latch> {
        let is_accounted_for = |latch: &&Latch| {
            self.knows(earlier.time)
                || self.latches.iter().any(|it| (it.action, &it.selector) == (latch.action, &latch.selector))
                || self.resumes.iter().any(|it| it.time > latch.time && it.selector.lifts(latch))
        };
        earlier.latches.iter().filter(|it| !is_accounted_for(it)).cloned().collect()
    }

    fn has_lifted(&self, latch: &Latch) -> bool {
        self.knows(latch.time) && self.latches.iter().all(|it| it.time != latch.time)
    }

    /// Takes in what was ordered in `other`, which has gone its own way. A latch holds unless either has lifted it.
    pub fn merge(&mut self, other: &Self) {
        let is_new = |latch: &&Latch| !self.has_lifted(latch) && self.latches.iter().all(|it| it.time != latch.time);
        let mut new = Vec::from_iter(other.latches.iter().filter(is_new).cloned());
        self.latches.retain(|latch| !other.has_lifted(latch));
        // An id that people were given for two latches is kept by neither.
        let clashing = Vec::from_iter(self.latches.extract_if(.., |it| new.iter().any(|new| new.id == it.id)));
        self.policy.merge(&other.policy);
        self.note_ancestor(other);
        let first_free = new.iter().map(|it| it.id).fold(self.serial.into(), i64::max).saturating_add(1);
        new.splice(..0, clashing);
        new.into_iter().for_each(|latch| _ = self.add(latch, first_free));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::latch::{Action, Order, Scope, Selector};

    /// Each word kills an agent, or with `-` resumes it.
    fn after(start: &Orders, words: &str, clock: &mut i32) -> Orders {
        let mut orders = start.clone();
        for word in words.split_whitespace() {
            *clock += 1;
            orders.advance(Timestamp::new(1_800_000_000, *clock).unwrap());
            let (action, name) = word.strip_prefix('-').map_or((Action::Kill, word), |name| (Action::Resume, name));
            let selector = Selector { scope: Scope::Agent, target: Some(name.into()), within_agent: None };
            orders.switch(&Order { action, selector, reason: None, dry_run: false }, &"ann".parse().unwrap());
        }
        orders
    }

    #[test]
    fn a_merge_keeps_what_either_side_has_set_and_lifts_what_either_has_lifted() {
        let clock = &mut 0;
        let backup = after(&Orders::default(), "a b c", clock);
        let (mut hosts, restored) = (after(&backup, "d -a", clock), after(&backup, "e -b f", clock));
        let before = hosts.clone();
        assert!(restored.follows(&backup) && !restored.follows(&hosts) && !hosts.follows(&restored));

        hosts.merge(&restored);
        let merged = after(&hosts, "g", clock);
        let latches = merged.latches.iter().map(|it| format!("{}{}", it.selector.target.as_ref().unwrap(), it.id));
        assert_eq!(Vec::from_iter(latches), ["c3", "d7", "e8", "f9", "g10"]);
        assert!([backup, before, restored].iter().all(|it| merged.follows(it)));
    }

    #[test]
    fn a_kill_that_is_repeated_after_a_restore_outlasts_the_resume_before_it() {
        let clock = &mut 0;
        let backup = after(&Orders::default(), "a", clock);
        let mut hosts = after(&backup, "-a", clock);
        hosts.merge(&after(&backup, "a", clock));
        assert_eq!(hosts.latches.len(), 1);
    }

    #[test]
    fn no_number_of_orders_takes_a_host_back_to_the_policy_of_a_backup() {
        let clock = &mut 0;
        let backup = after(&Orders::default(), "a", clock);
        let mut host = after(&backup, "b", clock);
        let restored = after(&backup, &"c ".repeat(50), clock);
        assert!(restored.follows(&host));
        host.policy.push("new", &[], host.time);
        assert!(!restored.follows(&host));
        host.merge(&restored);
        assert_eq!((host.policy.current.as_deref(), host.latches.len()), (Some("new"), 3));
    }

    #[test]
    fn a_host_that_was_away_for_any_time_can_follow() {
        let clock = &mut 0;
        let first = after(&Orders::default(), "a", clock);
        let mut latest = first.clone();
        for _ in 0..3 * REMEMBERED {
            latest = after(&latest, "-a", clock);
            assert!(latest.follows(&first) && latest.ancestors.len() <= REMEMBERED as usize);
        }
    }
}
