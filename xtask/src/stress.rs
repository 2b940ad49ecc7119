//! Runs tests/stress as root. The suite puts itself under its caps.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::build::Build;
use crate::folders::Folders;
use crate::job::Job;
use crate::process::Run;
use crate::root::Root;
use crate::setup::{apt, environment, nats};

/// What ends a hang: these, and the churn's own time.
const FOR_A_ROUND: Duration = Duration::from_secs(6);
const FOR_THE_REST: Duration = Duration::from_secs(15 * 60);

/// The name of the one case that is not in tests/stress.
const FLEET: &str = "fleet";

#[derive(clap::Args)]
pub struct Options {
    /// Run only the cases with this in their name
    filter: Option<String>,
    /// How often to kill the daemon. It reloads ten times as often
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// How long the churn lasts
    #[arg(long, value_name = "SECONDS", default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..))]
    churn: u32,
}

/// The fleet's chaos test, with a round for every ten of `rounds`.
fn fleet(folders: &Folders, build: &Build, root: Root, rounds: u32) -> Result<()> {
    apt::provide(&[("ip", "iproute2")])?;
    let mut job = Job::new(&folders.root, [environment::provide(folders, FLEET)?.join("python")])
        .with("SINKWATCH_BIN", build.binary("sinkwatch")?)
        .with("SINKWATCH_CHAOS_ROUNDS", rounds.div_ceil(10).to_string())
        .with("PYTHONDONTWRITEBYTECODE", "1");
    job.words.extend(
        ["-m", "pytest", "-sq", "-pno:cacheprovider", "tests/python/integrations/cluster/test_chaos.py"]
            .map(String::from),
    );
    let status = nats::equip(folders, job)?.as_root(root, FOR_THE_REST + 2 * FOR_A_ROUND * rounds).finish()?;
    ensure!(status.success(), "the fleet's chaos test failed ({status})");
    Ok(())
}

pub fn run(folders: &Folders, options: &Options) -> Result<()> {
    let root = Root::find().context("the stress suite needs root, or sudo")?;
    let build = Build::stress(folders)?;
    let filter = options.filter.as_deref();
    if filter.is_none_or(|it| it == FLEET) {
        fleet(folders, &build, root, options.rounds)?;
    }
    if filter == Some(FLEET) {
        return Ok(());
    }
    let suite = &build.tests().next().context("cargo built no stress suite")?.path;
    let listed = Command::new(suite).args(&options.filter).arg("--list").read()?;
    ensure!(listed.contains(": test"), "no case has that in its name");

    let mut job = Job::new(&folders.root, [suite])
        .with("SINKWATCH_BIN", build.binary("sinkwatch")?)
        .with("SINKWATCH_ACTOR", build.binary("sinkwatch-actor")?)
        .with("SINKWATCH_STRESS_ROUNDS", options.rounds.to_string())
        .with("SINKWATCH_STRESS_CHURN", options.churn.to_string());
    job.words.extend(["--test-threads=1", "--nocapture"].map(String::from).into_iter().chain(options.filter.clone()));
    let timeout = FOR_A_ROUND * options.rounds + Duration::from_secs(options.churn.into()) + FOR_THE_REST;
    let status = job.as_root(root, timeout).finish()?;
    ensure!(status.success(), "the stress suite failed ({status})");
    Ok(())
}
