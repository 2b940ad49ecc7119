//! Starts the worker: opens what only root can, gives up root, and only then reads what agents have left behind.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::sync_channel;

use anyhow::{Context as _, Result, ensure};
use sinkwatch_api::export::{Exports, Notifier, SpanSender};
use sinkwatch_api::protocol::HeldCall;
use sinkwatch_api::reader::Setup;
use sinkwatch_engine::Moment;
use sinkwatch_gate::Gate;
use sinkwatch_gate::approvals::Announcer;
use sinkwatch_gate::log::{Log, report};
use sinkwatch_host::home::Home;
use sinkwatch_host::identity::{give_up_privileges, switch_to};
use sinkwatch_host::tier::Tier;
use sinkwatch_kernel::maps::Maps;
use sinkwatch_kernel::objects::Objects;
use sinkwatch_kernel::pins::Pins;
use sinkwatch_policy::PolicyFile;
use sinkwatch_root::Root;
use sinkwatch_store::Store;
use sinkwatch_store::audit::checkpoint::Key;

use crate::auditor::Auditor;
use crate::calls::Calls;
use crate::config::Config;
use crate::context::{Context, Kernel};
use crate::daemon::Daemon;
use crate::events::Events;
use crate::exporter::Exporter;
use crate::membership::Membership;
use crate::metrics::Metrics;
use crate::options::Options;
use crate::reading::Reading;
use crate::rules::Candidate;
use crate::state::State;
use crate::switch::KillSwitch;
use crate::{agents, policy};

/// The worker's user and group. Distributions give this id to nobody.
const WORKER_ID: u32 = 65528;
const DEFAULT_METRICS_PORT: u16 = 9464;
const MAX_QUEUED_NOTICES: usize = 256;

/// All that takes root to open. None of it holds an agent's text that has been read yet.
pub struct Opened {
    operator: u32,
    config: Config,
    /// For the daemon, for its checkpointer, and for the threads that read sessions.
    stores: (Store, sinkwatch_store::Spare, Store),
    /// For the indexes that do not fit in memory.
    pages: File,
    audit_key: Key,
    /// Those of an earlier daemon or worker.
    maps: Option<Maps>,
    webhook: Option<Notifier>,
    otlp: Option<(SpanSender, Store)>,
    reader: Option<Setup>,
    fleet: Option<Membership>,
}

fn bind_metrics(chosen: Option<SocketAddr>) -> Result<TcpListener> {
    let address = chosen.unwrap_or((Ipv4Addr::LOCALHOST, DEFAULT_METRICS_PORT).into());
    match TcpListener::bind(address) {
        // Private instances run side by side.
        Err(error) if chosen.is_none() && error.kind() == ErrorKind::AddrInUse => {
            TcpListener::bind((Ipv4Addr::LOCALHOST, 0))
        }
        bound => bound,
    }
    .with_context(|| format!("cannot serve metrics on {address}; choose another with --metrics-addr"))
}

/// No other thread may have started. When this returns, the process has no privileges.
pub fn open(home: &Home, options: &Options, exports: Exports) -> Result<(Opened, TcpListener, File)> {
    let (lock, config, pins) = (home.worker_lock()?, Config::of(options)?, Pins::of(home));
    let (metrics, (store, second)) = (bind_metrics(options.metrics_addr)?, Store::open_for_daemon(&home.database())?);
    let webhook = options.approval_webhook.as_deref().map(exports.webhook).transpose();
    let otlp = config.otlp.as_ref().map(exports.otlp).transpose().map_err(anyhow::Error::from_boxed);
    let opened = Opened {
        operator: rustix::process::geteuid().as_raw(),
        stores: (store, second, Store::open_read_only(&home.database())?),
        pages: tempfile::tempfile_in(home.state()).context("cannot make a file in the state folder")?,
        audit_key: Key::load_or_create(&home.audit_key())?,
        maps: pins.exist().then(|| Maps::open(&Objects::Pinned(pins))).transpose()?,
        webhook: webhook.map_err(anyhow::Error::from_boxed)?,
        otlp: match otlp.context("cannot set up the OTLP export")? {
            Some(sender) => Some((sender, Store::open_read_only(&home.database())?)),
            None => None,
        },
        reader: config.reader.as_ref().map(|it| it.setup()).transpose().context("cannot set up the reader")?,
        fleet: match config.fleet.as_ref().zip(options.config.as_deref()) {
            Some((fleet, path)) => Some(Membership::open(fleet, path, home)?),
            None => None,
        },
        config,
    };
    if opened.operator == 0 {
        match switch_to(WORKER_ID, WORKER_ID, WORKER_ID, &[]) {
            // In a container, root may be the only user that there is.
            Err(error) if options.no_kernel => tracing::warn!("{error}; the worker stays user 0, without capabilities"),
            switched => switched?,
        }
    }
    give_up_privileges().context("cannot give up privileges")?;
    Ok((opened, metrics, lock))
}

/// The notices wait in a queue, so that a slow webhook holds up no call.
fn announcer(notify: Notifier) -> Result<Announcer> {
    let (queue, notices) = sync_channel(MAX_QUEUED_NOTICES);
    let tell = move |held: HeldCall| report(&format!("tell the approval webhook of call {}", held.call), notify(&held));
    let send = move || notices.iter().for_each(tell);
    std::thread::Builder::new().name("webhook".into()).spawn(send)?;
    Ok(Box::new(move |held| {
        let queued = queue.try_send(HeldCall { arguments: Default::default(), ..held });
        report("tell the approval webhook of a held call", queued.map_err(|_| "too many are waiting to be sent"));
    }))
}

fn context(
    home: &Home,
    options: &Options,
    root: Arc<Root>,
    log: Rc<Log>,
    (operator, config): (u32, &Config),
    fleet: Option<&Membership>,
) -> Result<Context> {
    let mut home = home.clone();
    home.key_files.extend(fleet.map(|it| it.place.clone()));
    let (store, protected) = (Rc::clone(&log.store), config.own_files(options)?);
    let (mut bits, mut folders) = (store.label_bits()?, store.folders()?);
    // For agents that `run` does not start, whose home it so cannot tell.
    let own_home = std::env::var_os("HOME")
        .map(Into::into)
        .or_else(|| Some(nix::unistd::User::from_uid(operator.into()).ok()??.dir));
    let own_home = own_home.filter(|home: &std::path::PathBuf| home.is_absolute() && home.parent().is_some());
    // A daemon must be able to take over on a full disk.
    if own_home.is_some_and(|home| folders.homes.insert(home)) {
        report("note the daemon's home folder", store.save_folders(&folders));
    }
    let earlier = (store.exceptions()?, folders);
    let mut load = |text| PolicyFile::succeed((&options.policy, text), earlier.clone(), &home, &protected, &mut bits);
    // A daemon that did not start could not be sent a better one. It tries again once it is connected, and reports why not.
    let of_fleet = fleet.map(|it| it.resume(&store)).transpose()?.flatten().and_then(|text| {
        load(Some(text))
            .inspect_err(|error| tracing::error!("using this host's own policy, not its fleet's: {error}"))
            .ok()
    });
    let (is_in_fleet, has_fleet_policy) = (fleet.is_some(), of_fleet.is_some());
    let file = of_fleet.map_or_else(|| load(None), Ok)?;
    let labels_files = !file.policy.persisted_labels().is_empty() || !store.labelled_files(0, 1)?.is_empty();
    let kernel = (!options.no_kernel).then(|| Kernel::attach(&root, options.sizes, labels_files)).transpose()?;
    if kernel.is_some() {
        agents::replace_probes(&store, &root)?;
    }
    let candidate = Candidate::new(file, bits.clone(), &root, kernel.as_ref().map(|it| &it.objects))?;
    let rules = candidate.install(&store, &mut bits)?;
    let metrics = Metrics::new(kernel.as_ref().map_or(Tier::None, |it| it.tier), &config.metrics)?;
    let (agents, latches) = (BTreeMap::new(), store.latches()?);
    let awaiting_gateway = Default::default();
    Ok(Context {
        home,
        operator,
        root,
        store,
        log,
        metrics,
        kernel,
        rules,
        is_in_fleet,
        has_fleet_policy,
        bits,
        protected,
        agents,
        awaiting_gateway,
        latches,
    })
}

pub fn start(
    home: &Home,
    options: &Options,
    opened: Opened,
    metrics_addr: SocketAddr,
) -> Result<(Daemon, Option<Membership>)> {
    let Opened {
        operator,
        config,
        stores: (store, second, reader),
        pages,
        audit_key,
        maps,
        webhook,
        otlp,
        reader: setup,
        fleet,
    } = opened;
    let log = Rc::new(Log::new(store.start_writing(second).context("cannot mask the secrets in the store")?));
    ensure!(
        maps.is_none() || !options.no_kernel,
        "probes of an earlier daemon are still attached: start without --no-kernel, or run `sinkwatch detach`"
    );
    maps.map_or_else(|| Ok(log.store.forget_kernel()?), |maps| agents::check_known(&log.store, &maps))?;
    let gate = Gate::new(&log, (reader, pages), config.limits, webhook.map(announcer).transpose()?)?;
    let cx = context(home, options, Root::connect()?, log, (operator, &config), fleet.as_ref())?;

    let registry = &cx.metrics.registry;
    let reading =
        config.reader.as_ref().zip(setup).map(|(reader, setup)| Reading::start(reader.interval()?, setup, &cx));
    let mut daemon = Daemon {
        hooks: Default::default(),
        events: Events::open(&cx)?,
        batch: Default::default(),
        auditor: Auditor::start(audit_key, config.retention, &cx.store)?,
        reading: reading.transpose().context("cannot set up the reader")?,
        exporter: otlp.map(|(send, reader)| Exporter::start(send, &cx.store, reader, registry)).transpose()?,
        fleet: None,
        metrics_addr,
        noted: None,
        reloads: Rc::default(),
        state: State {
            switch: KillSwitch::new(config.latch_file(options), &cx)?,
            calls: Calls::default(),
            files: Default::default(),
            gate,
            cx,
        },
        enroll: config.enroll,
    };
    let State { cx, gate, calls, files, .. } = &mut daemon.state;
    policy::announce(cx, gate, "load", Moment::ZERO);
    files.restore(cx)?;
    agents::take_over(cx)?;
    calls.take_over(cx)?;
    daemon.drain();
    daemon.state.calls.publish_all(&mut daemon.state.cx, &mut daemon.state.gate);
    daemon.tick();
    Ok((daemon, fleet))
}
