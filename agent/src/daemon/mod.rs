//! The host service.
//!
//! One thread owns all state, in [`Daemon`], and [`service`] feeds it. A tool call comes in through [`server`], is
//! attributed by [`sender`], judged by [`gating`], perhaps held by [`approvals`], and entered in the kernel by
//! [`calls`]. What it then does is logged by [`join`].

mod agent_metrics;
mod agents;
mod ancestry;
mod approvals;
mod approver;
mod auditing;
mod calls;
pub mod config;
pub mod destinations;
mod enroll_entries;
mod expiring;
mod exporting;
pub mod file_labels;
mod findings;
mod gating;
mod hooks;
mod http;
mod indexing;
mod inferred;
mod join;
mod killing;
mod latch_file;
mod lineage;
mod live;
mod log_queries;
pub mod memory;
pub mod metrics;
mod observing;
mod rate;
mod reading;
mod relay;
mod reloading;
mod requests;
mod resolvers;
mod rounds;
mod rules;
mod secrets;
mod sender;
mod server;
pub mod service;
mod sessions;
mod status;
mod systemd;
mod tools;
mod turns;
mod usage;
mod webhook;

use std::collections::BTreeMap;
use std::fs::File;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;

use anyhow::{Context, Result};
use aya::maps::{MapData, RingBuf};
use sinkwatch_common::announced::Host;
use sinkwatch_common::state::{AgentId, Share};
use sinkwatch_engine::correlate::Correlator;
use sinkwatch_engine::coverage::KnownTools;
use sinkwatch_engine::{LabelBits, Moment, Tally, Totals, Verdict};
use tokio::sync::Notify;

use self::config::Config;
use self::metrics::Metrics;
use self::service::Options;
use crate::home::Home;
use crate::kernel::cgroup::Cgroup;
use crate::kernel::file_maps::FileMaps;
use crate::kernel::fill::Census;
use crate::kernel::grant_maps::GrantMaps;
use crate::kernel::maps::{Maps, Table};
use crate::kernel::pins::Pins;
use crate::kernel::probes::{Probes, Sizes};
use crate::kernel::{Tier, mounts, requirements};
use crate::otlp::Exporter;
use crate::policy_file::PolicyFile;
use crate::store::{Kind, Record, Store, with_advice};
use crate::switch::Latch;

pub struct Daemon {
    home: Home,
    config: Config,
    /// Files besides the policy that agents may not write.
    protected: Vec<PathBuf>,
    store: Store,
    round: rounds::Round,
    auditor: auditing::Auditor,
    rules: rules::Rules,
    reloads: reloading::Turns,
    bits: LabelBits,
    /// None under `--no-kernel`.
    kernel: Option<Kernel>,
    agents: BTreeMap<AgentId, agents::Agent>,
    sessions: sessions::Sessions,
    rates: rate::Rates,
    totals: Totals,
    correlator: Correlator,
    holds: approvals::Holds,
    contacts: lineage::Contacts,
    destinations: destinations::Destinations,
    secret_sources: secrets::Sources,
    webhook: Option<webhook::Webhook>,
    reading: Option<reading::Reading>,
    live: live::LiveCalls,
    hook_sessions: hooks::HookSessions,
    unclaimed_calls: hooks::UnclaimedCalls,
    own_work: hooks::OwnWork,
    join: join::Join,
    log_queries: log_queries::LogQueries,
    files: file_labels::FileLabels,
    /// A copy of the store's.
    latches: Vec<Latch>,
    latch_file: Option<latch_file::LatchFile>,
    /// Those that MCP servers have listed since the daemon started.
    known_tools: KnownTools,
    exporter: Option<Exporter>,
    tally: Tally,
    metrics: Metrics,
    metrics_addr: SocketAddr,
    started: Instant,
    /// Whether the last write to the log failed.
    log_failing: bool,
    /// When a request last failed through no fault of its own, and the operator was told.
    complained: Option<Instant>,
    _lock: File,
}

struct Kernel {
    pins: Pins,
    /// As they were asked for, which the maps of an earlier daemon need not have.
    sizes: Sizes,
    probes: Probes,
    maps: Maps,
    files: FileMaps,
    grants: GrantMaps,
    hooked: Table<u32, Host>,
    shares: Table<AgentId, Share>,
    census: Census,
    events: RingBuf<MapData>,
    /// Signalled when events are taken from it.
    drained: Rc<Notify>,
    cgroups: Cgroup,
}

impl Kernel {
    fn attach(pins: &Pins, options: &Options, labels_files: bool) -> Result<Self> {
        pins.create()?;
        let sizes = if labels_files { options.sizes } else { options.sizes.without_persistence() };
        let probes = Probes::load(pins.clone(), options.tier, sizes)?;
        let (mut maps, events) = (Maps::open(pins)?, Maps::events(pins)?);
        maps.refresh_origins()?;
        let (files, hooked, shares) = (FileMaps::open(pins)?, Maps::hooked(pins)?, Maps::shares(pins)?);
        let (census, cgroups) = (Census::default(), Cgroup(mounts::cgroup_root()?));
        Ok(Self {
            pins: pins.clone(),
            sizes: options.sizes,
            probes,
            maps,
            files,
            grants: GrantMaps::open(pins)?,
            hooked,
            shares,
            census,
            events,
            drained: Rc::default(),
            cgroups,
        })
    }
}

impl Daemon {
    fn start(home: &Home, options: &Options, metrics_addr: SocketAddr, lock: File) -> Result<Self> {
        let config = options.config.as_deref().map(Config::load).transpose()?.unwrap_or_default();
        anyhow::ensure!(config.enroll.is_empty() || !options.no_kernel, "--no-kernel cannot `enroll` anything");
        let latch_file = options.latch_file.clone().or_else(|| config.latch_file.clone());
        let protected: Vec<_> =
            options.config.iter().chain(&latch_file).map(std::path::absolute).collect::<Result<_, _>>()?;
        let store = Store::open_for_daemon(&home.database())?;
        let pins = Pins::of(home);
        let taking_over = pins.exist();
        anyhow::ensure!(
            !(taking_over && options.no_kernel),
            "probes of an earlier daemon are still attached: start without --no-kernel, or run `sinkwatch detach`"
        );
        if taking_over {
            agents::check_known(&store, &Maps::open(&pins)?)?;
        } else {
            store.forget_kernel()?;
        }
        let mut bits = store.label_bits()?;
        let mut folders = store.folders()?;
        // For agents that `run` does not start, whose home it so cannot tell.
        folders.homes.extend(std::env::home_dir().filter(|home| home.is_absolute() && home.parent().is_some()));
        store.save_folders(&folders)?;
        let file = PolicyFile::succeed(&options.policy, (store.exceptions()?, folders), home, &protected, &mut bits)?;
        let labels_files = !file.policy.persisted_labels().is_empty() || !store.labelled_files(0, 1)?.is_empty();

        let start = || {
            let kernel = (!options.no_kernel).then(|| Kernel::attach(&pins, options, labels_files)).transpose()?;
            let rules = rules::Rules::install(file, &mut bits, &store, kernel.as_ref().map(|kernel| &kernel.pins))?;
            let tier = kernel.as_ref().map_or(Tier::None, |kernel| kernel.probes.tier);
            let mut daemon = Self {
                home: home.clone(),
                auditor: auditing::Auditor::start(home, &store)?,
                latches: store.latches()?,
                metrics: Metrics::new(tier, &config.metrics)?,
                latch_file: None,
                known_tools: KnownTools::default(),
                exporter: None,
                round: rounds::Round::default(),
                join: join::Join::default(),
                log_queries: log_queries::LogQueries::default(),
                files: file_labels::FileLabels::default(),
                agents: BTreeMap::new(),
                sessions: sessions::Sessions::default(),
                rates: rate::Rates::default(),
                totals: store.totals()?,
                correlator: store.correlator()?,
                holds: approvals::Holds::default(),
                contacts: lineage::Contacts::default(),
                destinations: destinations::Destinations::default(),
                secret_sources: secrets::Sources::default(),
                webhook: options.approval_webhook.as_deref().map(webhook::Webhook::start).transpose()?,
                reading: None,
                live: live::LiveCalls::default(),
                hook_sessions: hooks::HookSessions::default(),
                unclaimed_calls: hooks::UnclaimedCalls::default(),
                own_work: hooks::OwnWork::default(),
                reloads: reloading::Turns::default(),
                tally: Tally::default(),
                started: Instant::now(),
                log_failing: false,
                complained: None,
                _lock: lock,
                config,
                protected,
                store,
                rules,
                bits,
                kernel,
                metrics_addr,
            };
            if let Some(reader) = &daemon.config.reader {
                let reading = reading::Reading::start(reader, &daemon.store, &daemon.metrics.registry);
                daemon.reading = Some(reading.context("cannot set up the reader")?);
            }
            let registry = &daemon.metrics.registry;
            daemon.latch_file = latch_file.map(|path| latch_file::LatchFile::new(&path, registry)).transpose()?;
            if let Some(otlp) = &daemon.config.otlp {
                let exporter = Exporter::start(otlp, &daemon.store, &home.database(), registry);
                daemon.exporter = Some(exporter.context("cannot set up the OTLP export")?);
            }
            daemon.announce_policy("load");
            daemon.announce_expiries(Moment::ZERO);
            daemon.restore_file_labels()?;
            daemon.take_over_agents()?;
            daemon.take_over_calls()?;
            daemon.publish_all();
            daemon.tick();
            Ok(daemon)
        };
        start().inspect_err(|_| {
            if !taking_over {
                // The error in hand is the one to report.
                let _ = pins.remove();
            }
        })
    }

    fn check_host(options: &Options) -> Result<()> {
        if options.no_kernel { Ok(()) } else { requirements::check() }
    }

    fn tier(&self) -> Tier {
        self.kernel.as_ref().map_or(Tier::None, |kernel| kernel.probes.tier)
    }

    /// Does what nothing announces the need for.
    fn tick(&mut self) {
        self.store.catch_up();
        report("end expired exceptions", self.expire_exceptions());
        self.drain();
        self.collect_repeats();
        self.account_losses();
        report("read the latches", self.refresh_latches());
        self.follow_latch_file();
        self.finish_kills();
        self.expire_hosted();
        self.expire_calls();
        self.expire_grants();
        self.contacts.keep_users(|uid| self.agents.values().any(|agent| agent.enrolment.uid == uid));
        self.tend_file_labels();
        self.expire_holds();
        self.sessions.tend();
        self.rates.forget_rested(Instant::now());
        report("end abandoned calls", self.end_abandoned_calls());
        report("store how far the export has got", self.save_export_progress());
        self.expire_clues();
        report("drop old amounts from totals", self.expire_totals());
        self.retire_finished_agents();
        self.enroll_configured();
        report("feed the reader", self.tend_reader());
        self.refresh_resolvers();
        report("tend the log", self.tend_log());
    }

    /// Leaves running agents guarded. With none there is nothing to guard, so nothing stays attached.
    fn stop(&mut self) -> Result<()> {
        self.tick();
        report("sign a checkpoint", self.sign_checkpoint());
        match &self.kernel {
            Some(kernel) if self.agents.is_empty() => kernel.pins.remove(),
            Some(_) => {
                tracing::info!("{} agents stay guarded; `sinkwatch detach` releases them", self.agents.len());
                Ok(())
            }
            None => Ok(()),
        }
    }

    /// Logs, counts, and tells the automatic kill switch. Verdicts hold whether or not the log can be written.
    fn record(&mut self, records: &[Record]) {
        if records.is_empty() {
            return;
        }
        let append = |record| self.store.append(record).map(|()| self.store.appended());
        let written = self.store.transaction(|| records.iter().map(append).collect::<Result<Vec<_>>>());
        match &written {
            Ok(_) => self.log_failing = false,
            Err(error) => {
                self.metrics.unlogged.inc_by(records.len() as u64);
                self.log_failed(error);
            }
        }
        records.iter().for_each(|record| self.account(record));
        self.correlate_events(records, &written.unwrap_or_default());
    }

    fn log_failed(&mut self, error: &anyhow::Error) {
        if !std::mem::replace(&mut self.log_failing, true) {
            tracing::error!("cannot write to the log: {}", with_advice(error));
        }
    }

    fn account(&mut self, record: &Record) {
        self.metrics.count(record);
        let by_rule =
            record.rule.as_deref().is_some_and(|rule| ![crate::switch::RULE, "guard:lookup-service"].contains(&rule));
        if !matches!(record.kind, Kind::Policy | Kind::Approval) && record.verdict >= Verdict::Strip && by_rule {
            self.count_violation(record);
        }
    }
}

/// For failures in the background, which there is no client to tell of.
fn report(action: &str, result: Result<()>) {
    if let Err(error) = result {
        tracing::warn!("cannot {action}: {error:#}");
    }
}
