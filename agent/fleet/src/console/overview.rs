//! Where each host stands, against what it has been ordered.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use serde::Serialize;
use sinkwatch_api::fleet::{Health, MemberName, Message, Orders, Reply};
use sinkwatch_api::protocol::Status;

use super::Console;
use crate::error::Result;

/// Three heartbeats.
const SILENT_AFTER: SignedDuration = SignedDuration::from_secs(35);

pub struct Overview {
    pub orders: Orders,
    pub hosts: Vec<HostView>,
}

#[derive(Serialize)]
pub struct HostView {
    #[serde(rename = "host")]
    pub name: MemberName,
    pub silent: bool,
    /// It does not have the latest orders.
    pub behind: bool,
    /// It does not have the policy that is meant for it.
    pub other_policy: bool,
    /// Another machine has run with its file.
    pub has_twin: bool,
    pub last_seen: Option<Timestamp>,
    /// As of then.
    pub health: Option<Health>,
    /// If it has just answered.
    pub status: Option<Status>,
}

impl HostView {
    fn new(name: MemberName, orders: &Orders, seen: Option<(Timestamp, Health)>, silent: bool) -> Self {
        let (last_seen, health) = seen.unzip();
        let behind = health.as_ref().is_some_and(|it| it.orders != orders.serial || it.diverged);
        let other_policy =
            health.as_ref().is_some_and(|it| it.policy_from_fleet.then_some(&it.policy) != orders.policy.of(&name));
        let has_twin = health.as_ref().is_some_and(|it| it.twin.is_some());
        Self { name, silent, behind, other_policy, has_twin, last_seen, health, status: None }
    }

    pub fn describe(&self) -> String {
        match self {
            Self { last_seen: None, .. } => "never seen".into(),
            Self { silent: true, last_seen: Some(time), .. } => format!("silent since {time:.0}"),
            Self { has_twin: true, .. } => "on two machines".into(),
            Self { behind: true, .. } => "behind".into(),
            Self { other_policy: true, .. } => "on another policy".into(),
            _ => "ok".into(),
        }
    }

    pub fn describe_policy(&self) -> String {
        let describe =
            |it: &Health| format!("{:.12}{}", it.policy, if it.policy_from_fleet { "" } else { " (own file)" });
        self.health.as_ref().map(describe).unwrap_or_default()
    }
}

impl Console {
    /// By the hosts' heartbeats, so it costs them nothing.
    pub fn overview(&mut self) -> Result<Overview> {
        let (orders, hosts) = (self.orders()?, Vec::from_iter(self.hosts().cloned()));
        let mut heartbeats = self.heartbeats(&hosts)?;
        let view = |name| {
            let seen = heartbeats.remove(&name).map(|it| (it.time, it.health));
            let silent = seen.as_ref().is_none_or(|(time, _)| Timestamp::now().duration_since(*time) > SILENT_AFTER);
            HostView::new(name, &orders, seen, silent)
        };
        Ok(Overview { hosts: hosts.into_iter().map(view).collect(), orders })
    }

    /// By asking each host. One that does not answer is shown by its last heartbeat.
    pub fn survey(&mut self) -> Result<Overview> {
        let orders = self.orders()?;
        let (statuses, absences) = self
            .ask(None, &Message::Status)?
            .sort(|reply| if let Reply::Status(status) = reply { Some(*status) } else { None });
        let mut heartbeats = self.heartbeats(&Vec::from_iter(absences.keys().cloned()))?;
        let mut hosts = BTreeMap::new();
        for name in absences.into_keys() {
            let seen = heartbeats.remove(&name).map(|it| (it.time, it.health));
            hosts.insert(name.clone(), HostView::new(name, &orders, seen, true));
        }
        for (name, mut status) in statuses {
            let seen = status.fleet.take().map(|health| (Timestamp::now(), health));
            hosts.insert(name.clone(), HostView { status: Some(status), ..HostView::new(name, &orders, seen, false) });
        }
        Ok(Overview { orders, hosts: hosts.into_values().collect() })
    }
}
