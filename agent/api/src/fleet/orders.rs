//! The standing orders of a fleet: its latches and its policy.
//!
//! They are signed and sent whole, so a server cannot drop one latch, and a host that was away needs only the latest.

use std::collections::BTreeSet;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::credentials::MemberName;
use crate::latch::{Action, FLEET, Latch, Order, Scope, Selector};

/// A NATS server takes 1 MiB by default, and hands a stored message back in base64.
pub const MAX_POLICY_BYTES: usize = 512 << 10;
const MAX_EARLIER_POLICIES: usize = 16;
const MAX_RESUMES: usize = 32;

pub fn policy_digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Orders {
    /// It rises with every change, and a host never goes back to a lower one.
    pub serial: u32,
    /// Of that change.
    pub time: Timestamp,
    pub latches: Vec<Latch>,
    pub policy: Rollout,
    /// The latest last. A host that was away lifts its own latches by these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub resumes: Vec<Resume>,
    /// The people whom the authority revokes with this version. It still takes in what they have ordered.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub departing: BTreeSet<MemberName>,
    /// The versions before it, each as its serial and the nanoseconds of its time. `lineage` keeps them.
    pub(super) ancestors: BTreeSet<(u32, i32)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Resume {
    /// Of the orders that it made.
    pub serial: u32,
    pub time: Timestamp,
    pub selector: Selector,
}

impl Orders {
    /// Returns the latches that it sets, finds set already, or lifts.
    pub fn switch(&mut self, Order { action, selector, reason, .. }: &Order, by: &MemberName) -> Vec<Latch> {
        if *action == Action::Resume {
            self.resumes.retain(|it| selector.scope != Scope::All && it.selector != *selector);
            self.resumes.push(Resume { serial: self.serial, time: self.time, selector: selector.clone() });
            self.resumes.drain(..self.resumes.len().saturating_sub(MAX_RESUMES));
            return self.latches.extract_if(.., |latch| selector.lifts(latch)).collect();
        }
        // It is set anew, so that a resume which the servers have lost cannot lift it.
        if let Some(same) = self.latches.iter_mut().find(|it| (it.action, &it.selector) == (*action, selector)) {
            same.time = self.time;
        }
        let latch = Latch {
            id: 0,
            action: *action,
            selector: selector.clone(),
            reason: reason.clone(),
            time: self.time,
            declared_in: Some(FLEET.into()),
            operator: Some(by.to_string()),
        };
        vec![self.add(latch, self.serial.into())]
    }

    /// Returns it with a free id from `lowest` on, or the one that does the same already.
    pub(super) fn add(&mut self, latch: Latch, lowest: i64) -> Latch {
        if let Some(same) = self.latches.iter().find(|it| (it.action, &it.selector) == (latch.action, &latch.selector))
        {
            return same.clone();
        }
        let id = self.latches.iter().map(|it| it.id.saturating_add(1)).fold(lowest, i64::max);
        self.latches.push(Latch { id, ..latch.clone() });
        Latch { id, ..latch }
    }
}

/// Which policy each host is to have, by its SHA-256. None stands for the host's own file.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Rollout {
    pub current: Option<String>,
    pub canary: Option<Canary>,
    /// Those that were current before, the latest last.
    earlier: Vec<Option<String>>,
    /// When `current` was set.
    pub(super) since: Timestamp,
}

/// A policy that some hosts have ahead of the others.
#[derive(Clone, Serialize, Deserialize)]
pub struct Canary {
    pub digest: String,
    pub hosts: BTreeSet<MemberName>,
}

impl Rollout {
    pub fn of(&self, host: &MemberName) -> Option<&String> {
        self.canary.as_ref().filter(|it| it.hosts.contains(host)).map(|it| &it.digest).or(self.current.as_ref())
    }

    /// To `hosts` besides those that have it already, or with none to all.
    pub fn push(&mut self, digest: &str, hosts: &[MemberName], now: Timestamp) {
        let canary = self.canary.take().filter(|it| it.digest == digest);
        if !hosts.is_empty() {
            let hosts = canary.into_iter().flat_map(|it| it.hosts).chain(hosts.iter().cloned()).collect();
            self.canary = Some(Canary { digest: digest.to_owned(), hosts });
        } else if self.current.as_deref() != Some(digest) {
            self.since = now;
            self.earlier.push(self.current.replace(digest.to_owned()));
            self.earlier.drain(..self.earlier.len().saturating_sub(MAX_EARLIER_POLICIES));
        }
    }

    /// Ends the canary, or else goes back to the policy before. False if there is neither.
    pub fn roll_back(&mut self, now: Timestamp) -> bool {
        self.canary.take().is_some() || self.earlier.pop().map(|it| (self.current, self.since) = (it, now)).is_some()
    }

    /// The policy that was pushed to all last holds.
    pub(super) fn merge(&mut self, other: &Self) {
        if let Some(digest) = other.current.as_ref().filter(|_| other.since > self.since) {
            self.push(digest, &[], other.since);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rollout_widens_and_is_rolled_back_a_step_at_a_time() {
        let hosts = ["a", "b", "c"].map(|name| name.parse::<MemberName>().unwrap());
        let seen = |it: &Rollout| hosts.iter().map(|host| it.of(host).map_or("-", |it| it)).collect::<String>();
        let mut rollout = Rollout::default();
        for (digest, to, expected) in [("1", 0..1, "1--"), ("1", 1..2, "11-"), ("1", 0..0, "111"), ("2", 2..3, "112")] {
            rollout.push(digest, &hosts[to], Timestamp::MIN);
            assert_eq!(seen(&rollout), expected);
        }
        for expected in ["111", "---"] {
            assert!(rollout.roll_back(Timestamp::MIN));
            assert_eq!(seen(&rollout), expected);
        }
        assert!(!rollout.roll_back(Timestamp::MIN));
    }
}
