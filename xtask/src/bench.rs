//! Runs tests/bench as root: on the host, and in guests for the `lsm` tier and the tools that watch a whole machine.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};

use crate::build::Build;
use crate::folders::{self, Folders};
use crate::guest::{Flavour, Guest};
use crate::job::Job;
use crate::process::{Run, cargo};
use crate::root::Root;
use crate::setup::apt::{self, Archive};
use crate::setup::{nats, python};

const TIMEOUT: Duration = Duration::from_secs(3600);
/// The release of the `lua-src` crate whose C sources are built and searched.
const LUA: &str = "547.0.0";
const PEERS: [&str; 3] = ["auditd", "bpftrace", "strace"];
/// The workloads use the system's own programs, whatever else is in PATH.
const TOOLS: [(&str, &str); 4] = [
    ("/usr/bin/cc", "build-essential"),
    ("/usr/bin/make", "make"),
    ("/usr/bin/git", "git"),
    ("/usr/bin/python3", "python3"),
];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Place {
    /// This machine's kernel
    Host,
    /// QEMU guests
    Guests,
}

#[derive(Args)]
pub struct Options {
    /// Run only here
    #[arg(long, value_name = "PLACE")]
    only: Option<Place>,
    /// The kernels of the guests
    #[arg(long, value_delimiter = ',', default_value = "6.12")]
    kernel: Vec<Flavour>,
    /// Do little work, to see that the rows run
    #[arg(long)]
    quick: bool,
    /// Run this many rounds of each row
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// Run only these groups of rows: see docs/contributing/development.md
    #[arg(value_name = "GROUP")]
    groups: Vec<String>,
}

pub fn run(folders: &Folders, options: &Options) -> Result<()> {
    apt::provide(&TOOLS)?;
    let build = Build::bench(folders)?;
    let mut job = python::equip(folders, Job::new(&folders.root, [build.program("bench")?]))?
        .with("SINKWATCH_BIN", build.binary("sinkwatch")?)
        .with("SINKWATCH_ACTOR", build.binary("sinkwatch-actor")?)
        .with("SINKWATCH_BENCH_SOURCES", sources(folders)?);
    job.words.extend(options.quick.then(|| "--quick".to_owned()));
    job.words.extend(options.rounds.iter().flat_map(|rounds| ["--rounds".to_owned(), rounds.to_string()]));
    job.words.extend(options.only.is_none().then(|| "--usual-place".to_owned()));
    job.words.extend(options.groups.iter().cloned());

    let runs = |name| options.groups.is_empty() || options.groups.iter().any(|group| group == name);
    if options.only != Some(Place::Guests) {
        if runs("gateway") {
            job = job.with("SINKWATCH_BENCH_NGINX", unpacked(folders, "nginx", &["nginx"])?.join("usr/sbin/nginx"));
        }
        if runs("fleet") {
            apt::provide(&[("ip", "iproute2")])?;
            job = nats::equip(folders, job)?;
        }
        let root = Root::find().context("the host's rows need root. `--only guests` does not")?;
        let status = job.as_root(root, TIMEOUT).finish()?;
        ensure!(status.success(), "the benchmark failed ({status})");
    }
    if options.only != Some(Place::Host) {
        if runs("peers") {
            job = job.with("SINKWATCH_BENCH_PEERS", unpacked(folders, "peers", &PEERS)?);
        }
        for &flavour in &options.kernel {
            let mut guest = Guest::prepare(folders, flavour)?;
            let counted = guest.count_instructions();
            let job = if counted { &job.clone().with("SINKWATCH_BENCH_INSTRUCTIONS", "1") } else { &job };
            let status = guest.run(job, TIMEOUT, io::stdout(), io::stderr())?;
            ensure!(status == 0, "the benchmark failed in the {flavour} guest (exit status: {status})");
        }
    }
    Ok(())
}

/// Has cargo fetch the crate for a package of its own, so that it is no dependency of ours.
fn sources(folders: &Folders) -> Result<PathBuf> {
    let folder = folders.cached(&format!("lua-src-{LUA}"), "complete", |folder| {
        eprintln!("xtask: fetching the sources of Lua into {}", folder.display());
        folders::create(&folder.join("src"))?;
        folders::write(&folder.join("src/lib.rs"), "")?;
        let manifest = "[workspace]\n[package]\nname = 'sources'\nedition = '2024'\n[dependencies]\n";
        folders::write(&folder.join("Cargo.toml"), format!("{manifest}lua-src = '={LUA}'\n"))?;
        cargo(folder).args(["vendor", "--quiet", "--respect-source-config"]).read()?;
        folders::write(&folder.join("complete"), "")
    })?;
    Ok(folder.join("vendor/lua-src"))
}

/// Unpacked and not installed: the packages of auditd and nginx would start them on the host.
fn unpacked(folders: &Folders, name: &str, packages: &[&str]) -> Result<PathBuf> {
    folders.cached(name, "complete", |folder| {
        eprintln!("xtask: unpacking {} into {}", packages.join(", "), folder.display());
        let scratch = folder.join("scratch");
        let archive = Archive::open(&scratch)?;
        let lacking = archive.lacking(packages)?;
        archive
            .unpack(&lacking.iter().map(String::as_str).chain(packages.iter().copied()).collect::<Vec<_>>(), folder)?;
        folders::remove(&scratch)?;
        folders::write(&folder.join("complete"), "")
    })
}
