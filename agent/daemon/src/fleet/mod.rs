//! What a host knows of its fleet, and its [`Link`] to it. `membership` has the tasks that keep it up to date.
//!
//! Only [`totals`] is on the way of a call.

mod config;
mod latches;
mod link;
mod metrics;
mod policy_state;
pub mod totals;
mod twin;

use std::cell::{Cell, RefCell};

use anyhow::Result;
use sinkwatch_api::fleet::link::{Dropped, ToLink};
use sinkwatch_api::fleet::{Health, HostCredentials, Inbox, MemberName, Reply, describe_twin};
use sinkwatch_gate::Gate;
use tokio::sync::Notify;

pub use self::config::FleetConfig;
pub use self::latches::dry_run;
pub use self::link::Link;
use self::metrics::FleetMetrics;
pub use self::policy_state::Failure;
use self::policy_state::PolicyState;
use self::twin::Twin;
use crate::context::Context;

// The names of what the store keeps.
pub const INBOX: &str = "inbox";
pub const POLICY: &str = "policy";
pub const EVENTS_SENT: &str = "events";
pub const CHECKPOINT_SENT: &str = "checkpoint";
pub const FINGERPRINTS_READ: &str = "fingerprints";

pub struct Fleet {
    pub host: MemberName,
    pub link: Link,
    pub inbox: RefCell<Inbox>,
    /// The store does not have the latest latches.
    pub has_unstored_latches: Cell<bool>,
    pub policy: PolicyState,
    pub metrics: FleetMetrics,
    pub twin: Twin,
    /// Why it is not connected, as last reported.
    trouble: RefCell<Option<String>>,
    pub caught_up: Notify,
    /// There are fingerprints to share.
    pub unshared: Notify,
    /// Its health has changed.
    pub changed: Notify,
}

impl Fleet {
    pub fn new(credentials: &HostCredentials, link: Link, cx: &Context) -> Result<Self> {
        Ok(Self {
            host: credentials.host.clone(),
            link,
            inbox: cx.store.fleet_value(INBOX)?.unwrap_or_else(|| Inbox::new(credentials.authority)).into(),
            // The last daemon may have died between storing orders and setting their latches.
            has_unstored_latches: true.into(),
            policy: PolicyState::default(),
            metrics: FleetMetrics::new(&cx.metrics.registry)?,
            twin: Twin::load(credentials, &cx.store)?,
            trouble: RefCell::default(),
            caught_up: Notify::new(),
            unshared: Notify::new(),
            changed: Notify::new(),
        })
    }

    pub fn health(&self, cx: &Context) -> Health {
        Health {
            host: self.host.to_string(),
            connected: self.link.is_connected.get(),
            orders: self.inbox.borrow().orders().map_or(0, |orders| orders.serial),
            diverged: self.inbox.borrow().has_rival(),
            policy: cx.rules.digest.clone(),
            policy_from_fleet: cx.has_fleet_policy,
            policy_error: self.policy.error(),
            backlog: self.metrics.backlog.get(),
            dropped: Dropped::ALL.into_iter().map(|why| self.metrics.dropped(why).get()).sum(),
            twin: self.twin.machine(),
        }
    }

    pub fn describe_twin(&self) -> Option<String> {
        Some(describe_twin(self.host.as_str(), &self.twin.machine()?))
    }

    /// Passes on what the gate has for the fleet.
    pub fn settle(&self, gate: &mut Gate) {
        gate.charges.refunds.drain(..).for_each(|spend| self.link.send(ToLink::Refund(spend)));
        if gate.findings.has_unshared.take() {
            self.unshared.notify_one();
        }
    }

    pub fn note_connection(&self, trouble: Option<String>) {
        self.link.is_connected.set(trouble.is_none());
        self.metrics.connected.set(trouble.is_none().into());
        self.changed.notify_one();
        match &trouble {
            None => tracing::info!("connected to the fleet as {}", self.host),
            Some(why) if *self.trouble.borrow() != trouble => tracing::warn!("{why}; the last known orders hold"),
            Some(_) => {}
        }
        self.trouble.replace(trouble);
    }

    /// They are not put in the log, which a flood would fill.
    pub fn drop_message(&self, why: Dropped) {
        let count = self.metrics.dropped(why);
        count.inc();
        if count.get().is_power_of_two() {
            tracing::warn!("{} messages from the fleet have been dropped as {}", count.get(), why.as_str());
        }
    }

    pub fn reply(&self, to: Option<String>, reply: Result<Reply>) {
        let reply = match (reply, self.describe_twin()) {
            (Ok(reply @ (Reply::Status(_) | Reply::Outdated(_))), _) | (Ok(reply), None) => reply,
            // Whoever asks takes the first answer, and would never learn of the other's.
            (_, Some(twin)) => Reply::Failed(twin),
            (Err(error), None) => Reply::Failed(format!("{error:#}")),
        };
        to.into_iter().zip([reply]).for_each(|(to, reply)| self.link.send(ToLink::Reply { to, reply }));
    }
}
