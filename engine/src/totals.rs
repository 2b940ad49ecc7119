//! Keeps the amounts that rules with a `total` have counted, for as long as they count.

use std::collections::HashMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::provenance::Moment;

/// The longest `within` of a total with `scope: fleet`. The fleet forgets a total that is not used for longer.
pub const MAX_FLEET_WINDOW: Duration = Duration::from_secs(366 * 86_400);

/// Whose total an amount belongs to.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Account {
    pub rule: String,
    pub agent: String,
    /// None if the agent's sessions share the total.
    pub session: Option<String>,
    /// For a total with `per`: a digest of the value that it is kept for, which may be somebody's personal data.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// All hosts of a fleet share it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fleet: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spend {
    pub account: Account,
    pub amount: f64,
    /// When it leaves the window.
    pub until: Moment,
    /// What the fleet knows it by, if that has counted it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ticket: Option<u64>,
}

/// Where one of a fleet's totals stood when a call was judged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FleetTotal {
    pub rule: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// None if the fleet did not answer. The total then counts as spent.
    pub used: Option<f64>,
}

/// JSON has no NaN.
impl Eq for FleetTotal {}

#[derive(Clone, Debug, Default)]
pub struct Totals(HashMap<Account, Vec<(Moment, f64)>>);

impl Totals {
    pub fn add(&mut self, Spend { account, amount, until, .. }: Spend) {
        self.0.entry(account).or_default().push((until, amount));
    }

    pub fn remove(&mut self, Spend { account, amount, until, .. }: &Spend) {
        let Some(spends) = self.0.get_mut(account) else { return };
        if let Some(at) = spends.iter().rposition(|spend| *spend == (*until, *amount)) {
            spends.remove(at);
        }
    }

    /// Says whether anything went. This only frees memory: an amount stops counting on time anyway.
    pub fn expire(&mut self, now: Moment) -> bool {
        let mut expired = 0;
        self.0.retain(|_, spends| {
            expired += spends.extract_if(.., |(until, _)| *until <= now).count();
            !spends.is_empty()
        });
        expired > 0
    }

    pub fn sum(&self, account: &Account, now: Moment) -> f64 {
        self.0.get(account).into_iter().flatten().filter(|(until, _)| *until > now).map(|(_, amount)| amount).sum()
    }
}

/// Where a total stands, for whoever decides on a call that would pass its limit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Excess {
    pub limit: f64,
    pub used: f64,
    pub amount: f64,
}

impl Excess {
    pub fn is_over(&self) -> bool {
        /// Sums of cents are not exact in binary.
        const ROUNDING: f64 = 1e-12;
        self.used + self.amount > self.limit * (1.0 + ROUNDING)
    }
}
