//! A host's own metrics about its fleet.

use anyhow::Result;
use prometheus::{IntCounter, IntCounterVec, IntGauge, Opts, Registry};
use sinkwatch_api::fleet::link::Dropped;

use crate::registry::register;

pub struct FleetMetrics {
    pub connected: IntGauge,
    pub backlog: IntGauge,
    pub expired: IntCounter,
    pub unknown_totals: IntCounter,
    dropped: IntCounterVec,
}

impl FleetMetrics {
    pub fn new(registry: &Registry) -> Result<Self> {
        let gauge = |name, help| register(registry, IntGauge::new(name, help));
        let counter = |name, help| register(registry, IntCounter::new(name, help));
        let dropped = Opts::new("fleet_dropped_total", "Messages from the fleet that were dropped or refused.");
        let metrics = Self {
            connected: gauge("fleet_connected", "Whether this host is connected to a server of its fleet.")?,
            backlog: gauge("fleet_backlog_events", "Events that the fleet does not have yet.")?,
            expired: counter("fleet_expired_events_total", "Events that retention removed before the fleet had them.")?,
            unknown_totals: counter("fleet_unknown_totals_total", "Calls for which a fleet's total could not be had.")?,
            dropped: register(registry, IntCounterVec::new(dropped, &["reason"]))?,
        };
        Dropped::ALL.into_iter().for_each(|why| _ = metrics.dropped(why));
        Ok(metrics)
    }

    pub fn dropped(&self, why: Dropped) -> IntCounter {
        self.dropped.with_label_values(&[why.as_str()])
    }
}
