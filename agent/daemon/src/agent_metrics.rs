//! The metrics of each agent. Agents choose their names, so those are spelt harmlessly, and only so many get series.

use std::collections::HashSet;

use anyhow::Result;
use prometheus::{GaugeVec, IntCounterVec, IntGaugeVec, Opts, Registry};
use serde::Deserialize;
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_engine::Verdict;

use crate::registry::register;

/// Stands for every name that came too late. No name is spelt like it.
const OVERFLOW: &str = "(other)";
/// What an agent does, as against what is done about it.
const ACTIVITY: [Kind; 7] = [Kind::Call, Kind::Memory, Kind::Exec, Kind::Connect, Kind::Read, Kind::Write, Kind::Guard];
const VIOLATIONS: [Verdict; 5] = [Verdict::Alert, Verdict::Strip, Verdict::Approve, Verdict::Block, Verdict::Kill];

/// The `[metrics]` table of the daemon's configuration.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MetricsConfig {
    /// These have series from the start, so that no flood of names can take their place.
    agents: Vec<String>,
    /// How many other names get series.
    max_agents: u16,
}

impl Default for MetricsConfig {
    fn default() -> Self {
        Self { agents: Vec::new(), max_agents: 128 }
    }
}

/// Percent-encoding, whose alphabet means nothing to PromQL, a shell's quotes or a page.
fn spell(name: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"._-".contains(&byte);
    if name.bytes().all(is_plain) {
        return name.to_owned();
    }
    name.bytes().map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") }).collect()
}

pub struct AgentMetrics {
    /// A name keeps its place for the daemon's life: making room would let Prometheus's series grow without end.
    known: HashSet<String>,
    room: u16,
    events: IntCounterVec,
    violations: IntCounterVec,
    last_denial: GaugeVec,
    enrolments: IntGaugeVec,
    degraded: IntGaugeVec,
    silent: IntGaugeVec,
    live_calls: IntGaugeVec,
    latched: IntGaugeVec,
}

impl AgentMetrics {
    pub fn new(registry: &Registry, config: &MetricsConfig) -> Result<Self> {
        let counters =
            |name, help, label| register(registry, IntCounterVec::new(Opts::new(name, help), &["agent", label]));
        let gauges = |name, help| register(registry, IntGaugeVec::new(Opts::new(name, help), &["agent"]));
        let last_denial = Opts::new("agent_last_denial_timestamp_seconds", "When an agent was last refused, or 0.");
        let metrics = Self {
            known: config.agents.iter().cloned().collect(),
            room: config.max_agents,
            events: counters("agent_events_total", "What an agent did or tried.", "kind")?,
            violations: counters("agent_violations_total", "Those of its events that broke a rule.", "verdict")?,
            last_denial: register(registry, GaugeVec::new(last_denial, &["agent"]))?,
            enrolments: gauges("agent_enrolments", "Process trees that are enrolled under a name.")?,
            degraded: gauges(
                "agent_degraded_enrolments",
                "Of those, the ones for which a rule is weaker than it reads.",
            )?,
            silent: gauges(
                "agent_enrolments_without_provenance",
                "Of those, the ones that have sent no call and no text.",
            )?,
            live_calls: gauges("agent_live_calls", "An agent's calls that are open, or whose processes live on.")?,
            latched: gauges("agent_latched", "Whether a latch holds the whole agent.")?,
        };
        metrics.begin(OVERFLOW);
        config.agents.iter().for_each(|name| metrics.begin(&spell(name)));
        Ok(metrics)
    }

    /// A counter that starts at its first increment hides that increment from `rate`.
    fn begin(&self, label: &str) {
        for kind in ACTIVITY {
            self.events.with_label_values(&[label, kind.as_str()]);
        }
        for verdict in VIOLATIONS {
            self.violations.with_label_values(&[label, verdict.as_str()]);
        }
        self.last_denial.with_label_values(&[label]);
    }

    fn label(&mut self, name: &str) -> String {
        if !self.known.contains(name) {
            let Some(room) = self.room.checked_sub(1) else { return OVERFLOW.into() };
            self.room = room;
            self.known.insert(name.to_owned());
            self.begin(&spell(name));
        }
        spell(name)
    }

    pub fn count(&mut self, record: &Record) {
        let Some(name) = &record.agent else { return };
        let label = &self.label(name);
        if !ACTIVITY.contains(&record.kind) {
            return;
        }
        self.events.with_label_values(&[label, record.kind.as_str()]).inc_by(record.count);
        if record.verdict != Verdict::Allow {
            self.violations.with_label_values(&[label, record.verdict.as_str()]).inc_by(record.count);
        }
        if record.verdict >= Verdict::Block {
            // Not the event's own time, or one that waited in the kernel for a daemon would be too old to alert on.
            self.last_denial.with_label_values(&[label]).set(crate::registry::now());
        }
    }

    /// Takes each enrolment's name with whether it is degraded and whether it is silent, and the agent of each live call.
    pub fn take_stock<'a>(
        &mut self,
        enrolments: impl IntoIterator<Item = (&'a str, bool, bool)>,
        calls: impl IntoIterator<Item = &'a str>,
        is_latched: impl Fn(&str) -> bool,
    ) {
        for label in self.known.iter().map(|name| spell(name)).chain([OVERFLOW.into()]) {
            for gauges in [&self.enrolments, &self.degraded, &self.silent, &self.live_calls] {
                gauges.with_label_values(&[&label]).set(0);
            }
        }
        for (name, degraded, silent) in enrolments {
            let label = [self.label(name)];
            self.enrolments.with_label_values(&label).inc();
            self.degraded.with_label_values(&label).add(degraded.into());
            self.silent.with_label_values(&label).add(silent.into());
        }
        for name in calls {
            let label = [self.label(name)];
            self.live_calls.with_label_values(&label).inc();
        }
        for name in &self.known {
            self.latched.with_label_values(&[spell(name)]).set(is_latched(name).into());
        }
    }
}
