//! The Prometheus metrics. Only [`AgentMetrics`] has a label that an agent chooses, and it bounds the number of series.

use std::time::{Duration, Instant};

use anyhow::Result;
use prometheus::{
    Gauge, GaugeVec, Histogram, HistogramOpts, IntCounter, IntCounterVec, IntGauge, IntGaugeVec, Opts, Registry,
    TextEncoder, exponential_buckets,
};
use sinkwatch_api::latch::Action;
use sinkwatch_api::protocol::{Code, Failure, PolicyStatus};
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_common::event::Fault;
use sinkwatch_engine::correlate::Operation;
use sinkwatch_engine::{Severity, Verdict};
use sinkwatch_host::tier::Tier;
use sinkwatch_kernel::maps::Fill;

use crate::agent_metrics::{AgentMetrics, MetricsConfig};
use crate::registry::{now, register};

pub struct Metrics {
    pub registry: Registry,
    complained: Option<Instant>,
    events: IntCounterVec,
    calls: IntCounterVec,
    violations: IntCounterVec,
    last_denial: GaugeVec,
    faults: IntCounterVec,
    switches: IntCounterVec,
    reloads: IntCounterVec,
    request_errors: IntCounterVec,
    policy: IntGaugeVec,
    rules: IntGauge,
    policy_loaded: Gauge,
    table_entries: IntGaugeVec,
    table_capacity: IntGaugeVec,
    pub by_agent: AgentMetrics,
    findings: IntCounterVec,
    pub open_findings: IntGauge,
    pub unlogged: IntCounter,
    pub stalled_clients: IntCounter,
    tool_changes: IntCounter,
    pub decision_seconds: Histogram,
    pub agents: IntGauge,
    pub degraded_agents: IntGauge,
    pub live_calls: IntGauge,
    pub sessions: IntGauge,
    pub latches: IntGauge,
    pub held_calls: IntGauge,
    pub store_bytes: IntGauge,
    pub journal_bytes: IntGauge,
}

impl Metrics {
    pub fn new(tier: Tier, config: &MetricsConfig) -> Result<Self> {
        let registry = &Registry::new_custom(Some("sinkwatch".into()), None)?;
        let counters =
            |name, help, labels: &[&str]| register(registry, IntCounterVec::new(Opts::new(name, help), labels));
        let info = |name, help, labels: &[&str]| register(registry, IntGaugeVec::new(Opts::new(name, help), labels));
        let gauge = |name, help| register(registry, IntGauge::new(name, help));
        let seconds =
            HistogramOpts::new("decision_duration_seconds", "Time taken to judge, log and enter a tool call.");

        let build = info("info", "The daemon's version and tier.", &["version", "tier"])?;
        build.with_label_values(&[env!("CARGO_PKG_VERSION"), &tier.to_string()]).set(1);
        let time = |name, help| register(registry, Gauge::new(name, help));
        time("start_time_seconds", "When the daemon started.")?.set(now());
        let metrics = Self {
            registry: registry.clone(),
            complained: None,
            events: counters("events_total", "Events logged, with folded repeats.", &["kind", "verdict"])?,
            calls: counters("calls_total", "Tool calls judged.", &["verdict"])?,
            violations: counters("violations_total", "Events that broke a rule.", &["rule", "verdict"])?,
            last_denial: register(
                registry,
                GaugeVec::new(
                    Opts::new("rule_last_denial_timestamp_seconds", "When a rule last refused something."),
                    &["rule", "rule_severity"],
                ),
            )?,
            faults: counters("kernel_faults_total", "Losses and undecidable operations in the probes.", &["fault"])?,
            switches: counters("kill_switch_total", "Uses of the kill switch.", &["action"])?,
            reloads: counters("policy_reloads_total", "Attempts to reload the policy.", &["result"])?,
            request_errors: counters("request_errors_total", "Socket requests that were refused.", &["code"])?,
            policy: info("policy_info", "The policy in force.", &["digest", "mode"])?,
            rules: gauge("policy_rules", "Rules in the policy in force.")?,
            policy_loaded: time("policy_load_timestamp_seconds", "When the policy in force was loaded.")?,
            table_entries: info("kernel_table_entries", "Entries in a table of the probes.", &["table"])?,
            table_capacity: info("kernel_table_capacity", "Entries that such a table has room for.", &["table"])?,
            by_agent: AgentMetrics::new(registry, config)?,
            findings: counters("findings_total", "Findings raised, or taken a stage further.", &["operation"])?,
            open_findings: gauge("open_findings", "Findings that no operator has closed.")?,
            unlogged: register(
                registry,
                IntCounter::new("unlogged_events_total", "Events that the store did not take."),
            )?,
            stalled_clients: register(
                registry,
                IntCounter::new("stalled_clients_total", "Connections that were closed for stalling in a message."),
            )?,
            tool_changes: register(
                registry,
                IntCounter::new("tool_changes_total", "Changed definitions of MCP tools."),
            )?,
            decision_seconds: register(
                registry,
                Histogram::with_opts(seconds.buckets(exponential_buckets(5e-5, 2.5, 10)?)),
            )?,
            agents: gauge("agents", "Enrolled agents.")?,
            degraded_agents: gauge("degraded_agents", "Agents for which a rule is weaker than it reads.")?,
            live_calls: gauge("live_calls", "Calls that are open, or whose processes live on.")?,
            sessions: gauge("loaded_sessions", "Sessions whose observed text is in memory.")?,
            latches: gauge("latches", "Kill switch latches in force.")?,
            held_calls: gauge("held_calls", "Calls that wait for approval.")?,
            store_bytes: gauge("store_bytes", "The part of the database that is in use.")?,
            journal_bytes: gauge("store_journal_bytes", "The size of the database's write-ahead log.")?,
        };
        // A counter that starts at its first increment hides that increment from `rate`.
        for verdict in [Verdict::Allow, Verdict::Alert, Verdict::Block, Verdict::Kill].map(Verdict::as_str) {
            metrics.calls.with_label_values(&[verdict]);
            for kind in [Kind::Call, Kind::Exec, Kind::Connect, Kind::Read, Kind::Write] {
                metrics.events.with_label_values(&[kind.as_str(), verdict]);
            }
        }
        for operation in Operation::ALL {
            metrics.findings.with_label_values(&[operation.as_str()]);
        }
        for result in ["ok", "error"] {
            metrics.reloads.with_label_values(&[result]);
        }
        for action in [Action::Kill, Action::Freeze, Action::Resume] {
            metrics.switches.with_label_values(&[action.as_str()]);
        }
        Ok(metrics)
    }

    pub fn count(&mut self, record: &Record) {
        self.by_agent.count(record);
        let verdict = record.verdict.as_str();
        self.events.with_label_values(&[record.kind.as_str(), verdict]).inc_by(record.count);
        match (record.kind, record.op.as_str()) {
            (Kind::Call, _) => self.calls.with_label_values(&[verdict]).inc(),
            (Kind::Finding, "raise") => self.findings.with_label_values(&[&record.target]).inc(),
            (Kind::Tool, "change") => self.tool_changes.inc(),
            _ => {}
        }
        if let Some(rule) = record.rule.as_ref().filter(|_| record.kind != Kind::Approval) {
            self.violations.with_label_values(&[rule, verdict]).inc_by(record.count);
            if record.verdict >= Verdict::Block && record.kind != Kind::Switch {
                let severity = record.details.severity.map_or("none", Severity::as_str);
                self.last_denial.with_label_values(&[rule, severity]).set(now());
            }
        }
    }

    /// Returns the fault's name.
    pub fn count_fault(&self, fault: Fault, count: u64) -> &'static str {
        let name = match fault {
            Fault::EventsDropped => "events_dropped",
            Fault::ViolationsDropped => "violations_dropped",
            Fault::TaskTableFull => "task_table_full",
            Fault::Undecidable => "undecidable",
            Fault::WorkspacesBusy => "workspaces_busy",
            Fault::SeverTableFull => "sever_table_full",
        };
        self.faults.with_label_values(&[name]).inc_by(count);
        name
    }

    pub fn count_switch(&self, action: Action) {
        self.switches.with_label_values(&[action.as_str()]).inc();
    }

    pub fn count_reload(&self, ok: bool) {
        self.reloads.with_label_values(&[if ok { "ok" } else { "error" }]).inc();
    }

    /// If it is our own failure the operator must hear of it too, though not of every one.
    pub fn count_refusal(&mut self, failure: &Failure) {
        const BETWEEN_COMPLAINTS: Duration = Duration::from_secs(60);
        if let Ok(serde_json::Value::String(code)) = serde_json::to_value(failure.code) {
            self.request_errors.with_label_values(&[code]).inc();
        }
        if failure.code == Code::Internal && self.complained.is_none_or(|last| last.elapsed() >= BETWEEN_COMPLAINTS) {
            self.complained = Some(Instant::now());
            tracing::error!("cannot serve a request: {failure}");
        }
    }

    pub fn set_policy(&self, status: &PolicyStatus) {
        self.policy.reset();
        self.policy.with_label_values(&[&status.digest, &status.mode]).set(1);
        self.rules.set(i64::try_from(status.rules).unwrap_or(i64::MAX));
        self.policy_loaded.set(now());
    }

    pub fn set_fill(&self, table: &str, fill: Fill) -> Result<()> {
        self.table_entries.with_label_values(&[table]).set(fill.entries.try_into()?);
        self.table_capacity.with_label_values(&[table]).set(fill.capacity.try_into()?);
        Ok(())
    }

    pub fn render(&self) -> Result<String> {
        Ok(TextEncoder::new().encode_to_string(&self.registry.gather())?)
    }
}
