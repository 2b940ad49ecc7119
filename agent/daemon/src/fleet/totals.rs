//! Sets a call's amounts aside in its fleet's totals, before the call is decided.
//!
//! Whatever fails, an amount is rather counted for a call that never ran than missed for one that did.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use sinkwatch_api::fleet::link::{Done, Job, RESERVE_WITHIN, ToLink};
use sinkwatch_engine::{FleetTotal, Policy, Spend, Verdict};
use sinkwatch_gate::call::random;
use sinkwatch_gate::case::Judged;
use tokio::time::{Instant, timeout_at};

use super::Fleet;

/// The link has given up by then, unless it hangs.
const PATIENCE: Duration = RESERVE_WITHIN.saturating_add(Duration::from_millis(500));

struct Share {
    spend: Spend,
    used: Option<f64>,
    /// None if the fleet was asked and its answer was lost.
    is_taken: Option<bool>,
}

/// If it is dropped, the amounts are given back.
pub struct Reservation {
    fleet: Rc<Fleet>,
    policy: Arc<Policy>,
    shares: Vec<Share>,
}

/// A call that this host would refuse by itself does not wait for the network.
pub fn concern(judged: &Judged) -> bool {
    judged.decision.verdict <= Verdict::Approve && judged.decision.spends.iter().any(|it| it.account.fleet)
}

impl Reservation {
    pub async fn make(fleet: &Rc<Fleet>, judged: &Judged) -> Self {
        let mut reservation = Self { fleet: Rc::clone(fleet), policy: Arc::clone(&judged.policy), shares: Vec::new() };
        let (deadline, mut answers) = (Instant::now() + PATIENCE, Vec::new());
        for spend in judged.decision.spends.iter().filter(|it| it.account.fleet) {
            let spend = Spend { ticket: Some(random()), ..spend.clone() };
            let limit =
                judged.policy.fleet_limits().find(|(rule, _)| *rule == spend.account.rule).map_or(0.0, |it| it.1);
            let is_taken = (!fleet.link.is_connected.get()).then_some(false);
            answers.push(fleet.link.submit(Job::Reserve { spend: spend.clone(), limit }));
            reservation.shares.push(Share { spend, used: None, is_taken });
        }
        for (share, answer) in reservation.shares.iter_mut().zip(answers) {
            if let Ok(Ok(Done::Reserved { used, taken })) = timeout_at(deadline, answer).await {
                (share.used, share.is_taken) = (Some(used), Some(taken));
            }
        }
        fleet.metrics.unknown_totals.inc_by(reservation.shares.iter().any(|it| it.used.is_none()).into());
        reservation
    }

    pub fn totals(&self) -> Vec<FleetTotal> {
        let total = |Share { spend: Spend { account, .. }, used, .. }: &Share| FleetTotal {
            rule: account.rule.clone(),
            key: account.key.clone(),
            used: *used,
        };
        self.shares.iter().map(total).collect()
    }

    /// Whether the call, judged again, spends just this under the same limits. If so its amounts get their tickets.
    pub fn covers(&self, judged: &mut Judged) -> bool {
        let mut spends = Vec::from_iter(judged.decision.spends.iter_mut().filter(|it| it.account.fleet));
        let is_same =
            |(new, old): (&&mut Spend, &Share)| (&new.account, new.amount) == (&old.spend.account, old.spend.amount);
        let covers = Arc::ptr_eq(&self.policy, &judged.policy)
            && spends.len() == self.shares.len()
            && spends.iter().zip(&self.shares).all(is_same);
        spends.iter_mut().zip(&self.shares).for_each(|(spend, share)| spend.ticket = share.spend.ticket);
        covers
    }

    /// For a call that goes ahead. It may do so past a limit: a person has approved it, or its rule only alerts.
    pub fn keep(mut self) {
        let uncounted = self.shares.drain(..).filter(|share| share.is_taken != Some(true));
        uncounted.for_each(|share| self.fleet.link.send(ToLink::Charge(share.spend)));
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let counted = self.shares.drain(..).filter(|share| share.is_taken != Some(false));
        counted.for_each(|share| self.fleet.link.send(ToLink::Refund(share.spend)));
    }
}
