//! `sinkwatch container node`: starts the daemon from a pod, but in the node's own mount and cgroup namespaces.
//!
//! The daemon names files by the host's mounts, and the runtime must be able to run the hook. So the program and its
//! settings are copied to the node, and the settings again whenever the kubelet changes them.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitCode};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result};
use nix::sys::signal::{SigSet, Signal, kill};
use nix::unistd::Pid;
use rustix::thread::{
    CapabilitySet, UnshareFlags, capabilities, move_into_link_name_space, set_capabilities, set_no_new_privs,
};
use sinkwatch_api::client::Client;
use sinkwatch_api::protocol::Request;
use sinkwatch_host::home::Home;
use sinkwatch_host::inside::path_of;
use sinkwatch_kernel::pins::Pins;

const POLICY: &str = "policy.yaml";
const CONFIG: &str = "config.toml";
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Options {
    /// The pod's folder with policy.yaml, config.toml and the files that these name
    #[arg(long, value_name = "DIR", default_value = "/etc/sinkwatch")]
    settings: PathBuf,
    /// The node's folder for the copies. Programs must be able to run from it [default: `node` in the state folder]
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// This node's file from `sinkwatch fleet`. The configuration can name its copy, fleet.toml
    #[arg(long, value_name = "FILE")]
    credentials: Option<PathBuf>,
    /// Further flags for `sinkwatch daemon`
    #[arg(last = true, value_name = "FLAG")]
    flags: Vec<OsString>,
}

type Files = BTreeMap<OsString, Vec<u8>>;

fn read_files(folder: &Path) -> Result<Files> {
    let paths = fs::read_dir(folder)?.flatten().filter(|entry| entry.path().is_file());
    paths.map(|entry| Ok((entry.file_name(), fs::read(entry.path())?))).collect()
}

/// In one step, since the pod before this one may be using it.
fn put(folder: &Path, name: &OsString, bytes: &[u8], mode: u32) -> Result<()> {
    let replace = || {
        let mut new = tempfile::Builder::new().permissions(Permissions::from_mode(mode)).tempfile_in(folder)?;
        new.write_all(bytes)?;
        anyhow::Ok(new.into_temp_path().persist(folder.join(name))?)
    };
    replace().with_context(|| format!("cannot write {} on the node", folder.join(name).display()))
}

/// For this thread alone. A probe and `kubectl exec` get the namespaces of the process's first thread, which must stay the pod's.
fn enter_node() -> Result<()> {
    #[expect(deprecated, reason = "it is unsound only with `FILES`")]
    rustix::thread::unshare(UnshareFlags::FS)?;
    let [cgroups, mounts] = ["cgroup", "mnt"].map(|kind| File::open(format!("/proc/1/ns/{kind}")));
    Ok([cgroups?, mounts?].iter().try_for_each(|it| move_into_link_name_space(it.as_fd(), None))?)
}

/// For this thread and all that it starts.
fn give_up_entering() -> Result<()> {
    let mut own = capabilities(None)?;
    for set in [&mut own.effective, &mut own.permitted, &mut own.inheritable] {
        set.remove(CapabilitySet::SYS_ADMIN | CapabilitySet::SYS_CHROOT);
    }
    Ok(set_capabilities(None, own).and(set_no_new_privs(true))?)
}

fn follow(home: &Home, settings: &File, folder: &Path, mut known: Files) -> ! {
    loop {
        std::thread::sleep(BETWEEN_LOOKS);
        // That fails while the kubelet is changing them.
        let Some(now) = read_files(&path_of(settings)).ok().filter(|now| *now != known) else { continue };
        let pass_on = || {
            now.iter().try_for_each(|(name, bytes)| put(folder, name, bytes, 0o600))?;
            // One that starts later reads the new policy by itself.
            let reload = |mut client: Client| client.ask::<serde_json::Value>(&Request::Reload {});
            anyhow::Ok(Client::if_running(home)?.map(reload).transpose()?)
        };
        if let Err(error) = pass_on() {
            tracing::error!("the changed settings are not in force: {error:#}");
        }
        known = now;
    }
}

/// Moves this thread to the node, and starts the daemon there.
fn start(home: &Home, folder: &Path, files: &Files, flags: &[OsString]) -> Result<Child> {
    let program = fs::read("/proc/self/exe")?;
    enter_node()
        .context("cannot enter the node's namespaces: the pod needs hostPID, SYS_ADMIN, SYS_CHROOT and SYS_PTRACE")?;
    home.prepare()?;
    Pins::of(home).create()?;
    give_up_entering()?;
    fs::create_dir_all(folder).with_context(|| format!("cannot create {} on the node", folder.display()))?;
    put(folder, &"sinkwatch".into(), &program, 0o700)?;
    files.iter().try_for_each(|(name, bytes)| put(folder, name, bytes, 0o600))?;
    let mut daemon = Command::new(folder.join("sinkwatch"));
    daemon.current_dir(folder).args(["daemon", "--standby", "--policy", POLICY, "--config", CONFIG]).args(flags);
    daemon.spawn().with_context(|| format!("cannot run programs from {}; choose another --folder", folder.display()))
}

pub fn run(home: &Home, Options { settings, folder, credentials, flags }: Options) -> Result<ExitCode> {
    // With a bad policy this pod must fail now, while a rolling upgrade still keeps the one before.
    sinkwatch_policy::parse(&settings.join(POLICY))?;
    let (files, settings) = (read_files(&settings)?, File::open(&settings)?);
    let help = "the Secret must have a NAME.toml for each node, from `sinkwatch fleet add --host NAME`";
    let read = |path: PathBuf| fs::read(&path).with_context(|| format!("cannot read {}: {help}", path.display()));
    let mut all = files.clone();
    all.extend(credentials.map(read).transpose()?.map(|bytes| ("fleet.toml".into(), bytes)));
    let (home, folder) = (home.clone(), folder.unwrap_or_else(|| home.state().join("node")));
    let (signals, (started, daemon)) =
        (SigSet::from_iter([Signal::SIGTERM, Signal::SIGINT, Signal::SIGHUP]), mpsc::channel());
    std::thread::spawn(move || {
        // Only afterwards, since the daemon would inherit that.
        let daemon = start(&home, &folder, &all, &flags).and_then(|it| Ok(signals.thread_block().map(|()| it)?));
        if started.send(daemon).is_ok() {
            follow(&home, &settings, &folder, files);
        }
    });
    let mut daemon = daemon.recv()??;
    give_up_entering().and(Ok(signals.thread_block()?))?;
    let pid = Pid::from_raw(daemon.id().cast_signed());
    std::thread::spawn(move || while signals.wait().and_then(|signal| kill(pid, signal)).is_ok() {});
    Ok(if daemon.wait()?.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
