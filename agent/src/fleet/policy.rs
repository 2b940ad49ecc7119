//! `sinkwatch policy push` and `policy rollback`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use sinkwatch_api::fleet::{MemberName, Orders, Reply};
use sinkwatch_api::terminal::{Output, say, say_json};
use sinkwatch_engine::LabelBits;
use sinkwatch_fleet::console::{self, Answers, Console};
use sinkwatch_host::home::Home;
use sinkwatch_investigate::fleet::describe_absences;
use sinkwatch_policy::PolicyFile;

#[derive(clap::Args)]
pub struct Push {
    /// The policy
    file: PathBuf,
    /// Only to this host, besides those that have it already [default: to all]
    #[arg(long = "host", value_name = "NAME", value_delimiter = ',')]
    hosts: Vec<MemberName>,
    #[command(flatten)]
    rest: Rollback,
}

#[derive(clap::Args)]
pub struct Rollback {
    #[command(flatten)]
    fleet: console::Options,
    #[command(flatten)]
    output: Output,
}

impl Rollback {
    fn connect(&self) -> Result<Console> {
        self.fleet.connect()?.context("say which fleet, with `--fleet OPERATOR.toml`")
    }

    /// `concerned` are the hosts whose silence is a failure, or with none all.
    fn report(&self, (orders, answers): (Orders, Answers), concerned: &[MemberName]) -> Result<()> {
        let (hosts, mut absences) = answers.sort(|reply| if let Reply::Applied(it) = reply { Some(it) } else { None });
        absences.retain(|host, _| concerned.is_empty() || concerned.contains(host));
        if self.output.json {
            let describe = |(host, it): (_, &sinkwatch_api::fleet::Applied)| {
                (host, json!({"digest": it.policy, "wanted": orders.policy.of(host), "error": it.policy_error}))
            };
            let hosts = BTreeMap::from_iter(hosts.iter().map(describe));
            say_json(&json!({"hosts": hosts, "unconfirmed": Vec::from_iter(absences.keys())}))?;
        } else {
            for (host, it) in &hosts {
                let own =
                    if orders.policy.of(host).is_none() && it.policy_error.is_none() { ", its own file" } else { "" };
                say(&format!("{host}: sha256 {:.12}{own}", it.policy))?;
            }
        }
        let refusals = BTreeMap::from_iter(hosts.into_iter().filter_map(|(host, it)| Some((host, it.policy_error?))));
        let faults = [
            ("not in force", refusals, "such a host keeps the policy before, until the next push or rollback"),
            ("not confirmed", absences, "the order is stored, and a host that is away gets it as soon as it connects"),
        ];
        let faults = faults.iter().filter(|(_, hosts, _)| !hosts.is_empty());
        let faults =
            Vec::from_iter(faults.map(|(what, hosts, help)| format!("{what} on {}\n{help}", describe_absences(hosts))));
        ensure!(faults.is_empty(), "{}", faults.join("\n"));
        Ok(())
    }
}

pub fn push(home: &Home, Push { file, hosts, rest }: &Push) -> Result<()> {
    let policy = PolicyFile::load(file, home, &[], &mut LabelBits::default())?;
    rest.report(rest.connect()?.push_policy(&policy.text, hosts)?, hosts)
}

pub fn roll_back(options: &Rollback) -> Result<()> {
    options.report(options.connect()?.roll_back_policy()?, &[])
}
